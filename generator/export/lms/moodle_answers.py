"""A part's answers as Moodle marks them, and written as a cloze field."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from generator.answers.number import NumberPart
from generator.base.records import Part, Question
from generator.export import answer_labels, html_writer
from generator.export.lms import quiz
from generator.text import tree

# Moodle reads "{1:NM:" as a field and "{#1}" as its place. Its MathJax filter escapes any tags
# between braces, so a brace that may have no partner is hidden from it too.
_RISKY_BRACE = re.compile(r"(?<=\\)\{|\{(?=\d*:|#)")
_CLOZE = str.maketrans({"&": "&amp;", "#": r"\#", "}": r"\}"})


class Answer(NamedTuple):
    """An option's HTML, or a typed value with its absolute tolerance. The first to match wins."""

    text: str
    correct: bool
    why: str
    tolerance: str = ""


def _math(latex: str, display: bool) -> str:
    return _RISKY_BRACE.sub("&#123;", html_writer.mathjax(latex, display))


def _text(text: str) -> str:
    html = html_writer.escape_beside_mathjax(text)
    return html.replace("{", "&#123;").replace("@@", "&#64;&#64;")


def _image(figure: tree.Figure) -> str:
    alt = html_writer.escape(figure.alt).replace("{", "&#123;").replace("\\", "&#92;")
    return (
        f'<img src="@@PLUGINFILE@@/{figure.name}" alt="{alt}" '
        'style="max-width:100%;height:auto;background:#fff"/>'
    )


MARKUP = html_writer.HtmlWriter(_math, _image, _text, quiz.CELL_STYLE)


def answers(part: Part) -> Iterator[Answer]:
    if typed := quiz.as_typed(part):
        yield from _numbers(typed)
    for option in part.picks:
        text = MARKUP.phrase(answer_labels.printed(part, option.text))
        yield Answer(text, option.correct, option.why)


def _numbers(part: NumberPart) -> Iterator[Answer]:
    """The part's spans, in their order."""
    shown = part.rounded.decimal
    for span in part.spans():
        low, high = span.low.decimal, span.high.decimal
        if not span.mistake:
            # Moodle shows the first answer as the right one, so a lopsided range takes a second.
            yield Answer(f"{shown:f}", True, "", f"{min(shown - low, high - shown):f}")
            if shown - low == high - shown:
                continue
        is_one_value = low == high and span.low.places == part.decimals
        centre, reach = (low, Decimal(0)) if is_one_value else ((low + high) / 2, (high - low) / 2)
        why = span.mistake.why if span.mistake else ""
        yield Answer(f"{centre:f}", not span.mistake, why, f"{reach:f}")


def cloze_field(question: Question, part: Part, weight: int) -> str:
    # The plain MULTICHOICE is a dropdown, which cannot show maths.
    kind = "MULTICHOICE_V" if part.picks else "NUMERICAL"
    alternatives = (
        ("=" if correct else "%0%")
        + _quoted(f"{text}:{tolerance}" if tolerance else text)
        + (f"#{_quoted(_feedback(why, question, part))}" if why else "")
        for text, correct, why, tolerance in answers(part)
    )
    return f"{{{weight}:{kind}:{'~'.join(alternatives)}}}"


def _feedback(why: str, question: Question, part: Part) -> str:
    """A field's feedback can hold no file, and a number's is a pop-up that MathJax never sees."""
    if "![" in why or ("$" in why and not part.picks):
        from generator.text.plain import plain_text

        return _text(" ".join(plain_text(why, question.figures).split()))
    return MARKUP.document(why)


def _quoted(html: str) -> str:
    """Moodle decodes entities once, and then removes the backslash before '}' and '#'."""
    return html.replace("~", "&#126;").translate(_CLOZE)
