"""Moodle XML: a category for each slot, holding a question for each version."""

import re
from base64 import b64encode
from collections.abc import Iterator

from generator.answers.number import NumberPart
from generator.base.errors import shorten
from generator.base.messages import counted
from generator.base.records import Question, QuestionSet
from generator.export import ExportOptions, Output, answer_labels, labels
from generator.export.html_writer import escape
from generator.export.lms import quiz
from generator.export.lms.moodle_answers import MARKUP, cloze_field, numbers
from generator.export.lms.quiz import Pool, element
from generator.text.wording import say

_IMAGE = re.compile(r'<img src="@@PLUGINFILE@@/([^"]+)"')
# A slash nests categories, and Moodle strips tags from a name. Look-alikes stand in.
_IN_NAME = str.maketrans({"/": "∕", "<": "＜", ">": "＞"})
_OPTIONAL_PERCENT = (
    "<units><unit><multiplier>1</multiplier><unit_name>%</unit_name></unit></units>"
    "<unitgradingtype>0</unitgradingtype><unitpenalty>0</unitpenalty><showunits>0</showunits>"
)


def render(question_set: QuestionSet, options: ExportOptions) -> list[Output]:
    pools = quiz.pools(question_set)
    # Moodle merges categories of one name, so the fingerprint keeps sets apart.
    top = f"$course$/top/{_name(question_set.title, 200)} ({question_set.fingerprint})"
    entries = [_category(top, quiz.instructions(MARKUP, question_set))]
    for pool in pools:
        entries.append(_category(f"{top}/{_pool_name(pool, len(str(len(pools))))}"))
        entries += (_question(pool, index) for index in range(len(pool.questions)))
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<quiz>", *entries, "</quiz>\n"]
    data = "\n".join(lines).encode()
    return [Output("-moodle.xml", data, _summary(question_set, pools), has_answers=True)]


def _summary(question_set: QuestionSet, pools: list[Pool]) -> str:
    questions = [question for pool in pools for question in pool.questions]
    categories = "1 category" if len(pools) == 1 else f"{len(pools):,} categories"
    notes = []
    if labels.total_points(question_set.slots) is not None:
        notes.append("give each random question the points in its category's name")
    if question_set.instructions:
        notes.append("copy the instructions from the top category into the quiz")
    holds = f"Moodle bank, {counted(len(questions), 'question')} in {categories}"
    return quiz.summary(question_set, holds, notes)


def _name(text: str, width: int) -> str:
    return shorten(text, width).translate(_IN_NAME)


def _pool_name(pool: Pool, digits: int) -> str:
    """Only teachers see it. Moodle sorts by name, hence the zeros."""
    section = f"{_name(pool.slot.section, 80)}: " if pool.slot.section else ""
    points = "" if pool.slot.points is None else f" ({labels.points_text(pool.slot.points)})"
    return f"{pool.number:0{digits}} {section}{_name(pool.questions[0].title, 120)}{points}"


def _category(path: str, info: str = "") -> str:
    return (
        f'<question type="category"><category>{element("text", path)}</category>'
        f'<info format="html">{element("text", info)}</info></question>'
    )


def _question(pool: Pool, index: int) -> str:
    question = pool.questions[index]
    points = pool.slot.points or len(question.parts)
    replies, fields = [""] * len(question.parts), []
    if len(question.parts) > 1:
        kind = "cloze"
        weighted = zip(question.parts, _weights(points, len(question.parts)), strict=True)
        replies = [f"<div>{cloze_field(question, *pair)}</div><p></p>" for pair in weighted]
    elif typed := quiz.as_typed(question.parts[0]):
        kind, fields = "numerical", list(_numbers(typed, question))
    else:
        kind, fields = "multichoice", list(_choices(question))
    return "\n".join(
        [
            f'<question type="{kind}">',
            f"<name>{element('text', quiz.name(pool, version=index))}</name>",
            _field("questiontext", _question_text(question, replies), question),
            _field("generalfeedback", quiz.worked_solution(MARKUP, question), question),
            element("defaultgrade", f"{points:.10g}"),
            *fields,
            "</question>",
        ]
    )


def _weights(points: float, count: int) -> list[int]:
    """A cloze question is worth the sum of its weights, which must be whole numbers."""
    if points < count or points % 1:
        return [1] * count
    return [(int(points) + index) // count for index in range(count)]


def _question_text(question: Question, replies: list[str]) -> str:
    pieces = [MARKUP.document(question.question, question.figures)]
    letters = labels.part_letters(question)
    for part, letter, reply in zip(question.parts, letters, replies, strict=True):
        # A cloze field has no units, and calls an entry with one incomplete.
        instruction = quiz.digits_only(part, part.instruction) if reply else part.instruction
        pieces += [quiz.prompt(MARKUP, question, part, letter, instruction), reply]
    if question.needs_normal_table:
        title, table = say("sheet.table_title"), quiz.normal_table(MARKUP)
        pieces.append(f"<details><summary>{title}</summary>{table}</details>")
    return "\n".join(filter(None, pieces))


def _choices(question: Question) -> Iterator[str]:
    part = question.parts[0]
    yield "<single>true</single><shuffleanswers>false</shuffleanswers>"
    yield element("answernumbering", "none" if part.reply == "yes-no" else "ABCD")
    for option in part.options:
        text = MARKUP.phrase(answer_labels.printed(part, option.text))
        yield _answer(text, option.correct, option.why, question)


def _numbers(part: NumberPart, question: Question) -> Iterator[str]:
    for number in numbers(part):
        tolerance = element("tolerance", f"{number.tolerance:f}")
        yield _answer(f"{number.value:f}", number.correct, number.why, question, tolerance)
    if part.unit == "percent":
        yield _OPTIONAL_PERCENT


def _answer(text: str, correct: bool, why: str, question: Question, more: str = "") -> str:
    feedback = _field("feedback", MARKUP.document(why, question.figures), question)
    opening = f'<answer fraction="{100 if correct else 0}" format="html">'
    return f"{opening}{element('text', text)}{more}{feedback}</answer>"


def _field(name: str, html: str, question: Question) -> str:
    """Some HTML with the images that it shows: Moodle keeps each field's files apart."""
    files = (
        f'<file name="{escape(image)}" path="/" encoding="base64">'
        f"{b64encode(question.figures[image].encode()).decode()}</file>"
        for image in dict.fromkeys(_IMAGE.findall(html))
    )
    text = element("text", quiz.styled(html))
    return f'<{name} format="html">{text}{"".join(files)}</{name}>'
