"""One part of a question as a QTI 1.2 item that stands alone, in the form that Canvas exports."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial

from generator.answers.number import NumberPart
from generator.base.errors import TemplateError
from generator.base.numbers import Fixed
from generator.base.records import Part, Question
from generator.export import answer_labels
from generator.export.html_writer import HtmlWriter, escape
from generator.export.lms import quiz
from generator.export.lms.quiz import element
from generator.text.wording import say
from generator.text.wording.numbers import amount, say_count, styled

_MOST_DECIMALS = 4
"""Canvas rounds typed answers to this many places."""
_LONGEST_TEXT = 15_000
"""Canvas throws away a question's text at 16,384 characters, after lengthening styles and links."""
_NUMBER = re.compile(r"(\d[\d,]*(?:\.\d+)?)\s*(\\?%)?")
_FRACTION = re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}")
_SCORE = '<decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/>'
_FULL_MARKS = '<setvar action="Set" varname="SCORE">100</setvar>'
_NUMBER_BOX = (
    '<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal">'
    '<response_label ident="answer1"/></render_fib></response_str>'
)
_CHOICES = (
    '<response_lid ident="response1" rcardinality="Single">'
    "<render_choice>{}</render_choice></response_lid>"
)
_FIRST_ID = 1001


def item(
    markup: HtmlWriter, question: Question, index: int, ident: str, title: str, points: float
) -> Iterator[str]:
    part = question.parts[index]
    others = [other for at, other in enumerate(question.parts) if at != index]
    feedback = {"general_fb": _general_feedback(markup, question, part)}
    instruction = part.instruction
    if typed := quiz.as_typed(part):
        kind, response = "numerical_question", _NUMBER_BOX
        conditions = _marking(_range(typed))
        instruction = quiz.digits_only(part, _what_to_type(typed))
        # Canvas gives full marks for every numeric answer that it imports, so these are prose.
        if mistakes := _mistakes(markup, question, typed, others):
            feedback["general_incorrect_fb"] = mistakes
            conditions += _showing("<other/>", "general_incorrect_fb")
    else:
        kind, choices = "multiple_choice_question", ""
        right = next(at for at, option in enumerate(part.picks, _FIRST_ID) if option.correct)
        conditions = _marking(_entry_is("equal", right))
        for at, option in enumerate(part.picks, _FIRST_ID):
            shown = answer_labels.printed(part, option.text)
            material = _material(markup.phrase(shown))
            choices += f'<response_label ident="{at}">{material}</response_label>'
            if option.why and not _tells(f"{shown} {option.why}", others):
                feedback[f"{at}_fb"] = markup.document(option.why, question.figures)
                conditions = _showing(_entry_is("equal", at), f"{at}_fb") + conditions
        response = _CHOICES.format(choices)
    asked = quiz.prompt(markup, question, part, "", instruction)
    text = f"<div>{markup.document(question.question, question.figures)}\n{asked}</div>"
    if len(quiz.styled(text)) > _LONGEST_TEXT:
        message = f"{question.template} is too long for Canvas: over {_LONGEST_TEXT:,} characters."
        raise TemplateError(message, fix="Shorten its question, or make its tables smaller.")
    facts = metadata(question_type=kind, points_possible=f"{points:.10g}")
    yield f'<item ident="{ident}" title="{escape(title)}"><itemmetadata>{facts}</itemmetadata>'
    yield f"<presentation>{_material(text)}{response}</presentation>"
    yield f"<resprocessing><outcomes>{_SCORE}</outcomes>"
    yield f"{_showing('<other/>', 'general_fb')}{conditions}</resprocessing>"
    for name, html in feedback.items():
        yield f'<itemfeedback ident="{name}"><flow_mat>{_material(html)}</flow_mat></itemfeedback>'
    yield "</item>"


def metadata(**fields: str) -> str:
    entries = (
        f"<qtimetadatafield>{element('fieldlabel', label)}{element('fieldentry', entry)}"
        "</qtimetadatafield>"
        for label, entry in fields.items()
    )
    return f"<qtimetadata>{''.join(entries)}</qtimetadata>"


def _material(html: str) -> str:
    text = escape(quiz.styled(html))
    return f'<material><mattext texttype="text/html">{text}</mattext></material>'


def _showing(condition: str, feedback: str) -> str:
    return (
        f'<respcondition continue="Yes"><conditionvar>{condition}</conditionvar>'
        f'<displayfeedback feedbacktype="Response" linkrefid="{feedback}"/></respcondition>'
    )


def _marking(condition: str) -> str:
    test = f"<conditionvar>{condition}</conditionvar>"
    return f'<respcondition continue="No">{test}{_FULL_MARKS}</respcondition>'


def _entry_is(relation: str, value: int | str) -> str:
    return f'<var{relation} respident="response1">{value}</var{relation}>'


def _shift(part: NumberPart) -> int:
    """The power of ten that the student multiplies by: 0, or that of 1,000, 1,000,000 ..."""
    excess = max(part.decimals - _MOST_DECIMALS, 0)
    return excess + -excess % 3


def _typed(number: Fixed, part: NumberPart) -> str:
    return f"{number.decimal.scaleb(_shift(part)):f}"


def _what_to_type(part: NumberPart) -> str:
    if not (shift := _shift(part)):
        return part.instruction
    multiply = say_count("quiz.multiply", part.decimals - shift, factor=amount(10**shift))
    return f"{say('quiz.in_percent')} {multiply}" if part.unit else multiply


def _range(part: NumberPart) -> str:
    """Canvas takes an exact answer's margin from its upper bound, so a lopsided one is a range."""
    (low, high), shown = part.bounds, part.rounded
    bounds = _entry_is("gte", _typed(low, part)) + _entry_is("lte", _typed(high, part))
    if low.fraction + high.fraction != 2 * shown.fraction:
        return bounds
    return f"<or>{_entry_is('equal', _typed(shown, part))}<and>{bounds}</and></or>"


def _general_feedback(markup: HtmlWriter, question: Question, part: Part) -> str:
    """The worked solution answers every part, so only a question of one part can show it."""
    is_whole = len(question.parts) == 1
    html = quiz.worked_solution(markup, question) if is_whole else quiz.answer(markup, part)
    if (typed := quiz.as_typed(part)) and (shift := _shift(typed)):
        note = say("quiz.multiplied", factor=amount(10**shift), typed=_typed(typed.rounded, typed))
        html += f"<p>{note}</p>"
    return html


def _mistakes(
    markup: HtmlWriter, question: Question, part: NumberPart, others: Sequence[Part]
) -> str:
    show = partial(styled, grouped=False) if _shift(part) else partial(answer_labels.printed, part)
    items = "".join(
        f"<li><strong>{show(_typed(mistake.rounded, part))}</strong>"
        f"{markup.document(mistake.why, question.figures)}</li>"
        for mistake in part.mistakes
        if not _tells(f"{answer_labels.printed(part, mistake.shown)} {mistake.why}", others)
    )
    return items and f"<p>{say('quiz.one_of_these')}</p><ul>{items}</ul>"


def _tells(markdown: str, others: Sequence[Part]) -> bool:
    """Whether this text holds another part's answer."""
    values = _values(markdown) if others else set()
    for other in others:
        if isinstance(other, NumberPart):
            low, high = (bound.decimal for bound in other.bounds)
            half = Decimal(5).scaleb(-other.decimals - 1) if low != high else 0
            scales = (1, -1, 100, -100) if other.unit else (1, -1)
            if any(low - half <= scale * x <= high + half for x in values for scale in scales):
                return True
        elif other.reply != "yes-no":
            answer = re.escape(other.shown.strip("$"))
            if re.search(rf"(?<!\w){answer}(?!\w)", markdown, re.IGNORECASE):
                return True
    return False


def _values(markdown: str) -> set[Decimal]:
    """The size of each number, percentage and plain fraction in some text."""
    text = re.sub(r"(?i)\bzero\b", "0", markdown.replace("{,}", ","))
    pairs = _FRACTION.findall(text) + re.findall(r"(\d+)/(\d+)", text)
    return {Decimal(top) / Decimal(bottom) for top, bottom in pairs if int(bottom)} | {
        Decimal(digits.replace(",", "")).scaleb(-2 if percent else 0)
        for digits, percent in _NUMBER.findall(text)
    }
