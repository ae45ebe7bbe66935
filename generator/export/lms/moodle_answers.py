"""A part's answers as Moodle marks them, and written as a cloze field."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from generator.base.records import Part, Question
from generator.export import answer_labels, blame, html_writer
from generator.export.lms import quiz
from generator.text import tree

# Moodle reads "{1:NM:" as a field and "{#1}" as its place. Its MathJax filter escapes any tags
# between braces, so a brace that may have no partner is hidden from it too.
_RISKY_BRACE = re.compile(r"(?<=\\)\{|\{(?=\d*:|#)")
_CLOZE = str.maketrans({"&": "&amp;", "#": r"\#", "}": r"\}"})


class Number(NamedTuple):
    """A typed value and its absolute tolerance. The first that matches wins."""

    value: Decimal
    tolerance: Decimal
    correct: bool
    why: str = ""


def _math(latex: str, display: bool) -> str:
    return _RISKY_BRACE.sub("&#123;", html_writer.mathjax(latex, display))


def _text(text: str) -> str:
    return (
        html_writer.escape_beside_mathjax(text).replace("{", "&#123;").replace("@@", "&#64;&#64;")
    )


def _image(figure: tree.Figure) -> str:
    alt = html_writer.escape(figure.alt).replace("{", "&#123;").replace("\\", "&#92;")
    return (
        f'<img src="@@PLUGINFILE@@/{figure.name}" alt="{alt}" '
        'style="max-width:100%;height:auto;background:#fff"/>'
    )


MARKUP = html_writer.HtmlWriter(_math, _image, _text, quiz.CELL_STYLE)


def numbers(part: Part) -> Iterator[Number]:
    low, shown, high = quiz.accepted(part)
    # Moodle shows the first answer as the right one, so a lopsided range takes a second.
    yield Number(shown, min(shown - low, high - shown), True)
    if shown - low != high - shown:
        yield _between(low, high, True)
    for mistake in part.mistakes:
        yield Number(Decimal(mistake.shown), Decimal(0), False, mistake.why)
    for mistake in part.mistakes:
        if bounds := blame.unrounded(part, mistake):
            yield _between(*bounds, False, mistake.why)


def _between(low: Decimal, high: Decimal, correct: bool, why: str = "") -> Number:
    return Number((low + high) / 2, (high - low) / 2, correct, why)


def cloze_field(question: Question, part: Part, weight: int) -> str:
    if part.options:
        # The plain MULTICHOICE is a dropdown, which cannot show maths.
        kind = "MULTICHOICE_V"
        answers = [
            (MARKUP.phrase(answer_labels.printed(part, option.text)), option.correct, option.why)
            for option in part.options
        ]
    else:
        kind = "NUMERICAL"
        answers = [(f"{n.value:f}:{n.tolerance:f}", n.correct, n.why) for n in numbers(part)]
    alternatives = (
        ("=" if correct else "%0%")
        + _quoted(text)
        + (f"#{_quoted(_feedback(why, question, part))}" if why else "")
        for text, correct, why in answers
    )
    return f"{{{weight}:{kind}:{'~'.join(alternatives)}}}"


def _feedback(why: str, question: Question, part: Part) -> str:
    """A field's feedback can hold no file, and a number's is a pop-up that MathJax never sees."""
    if "![" in why or ("$" in why and not part.options):
        from generator.text.plain import plain_text

        return _text(" ".join(plain_text(why, question.figures).split()))
    return MARKUP.document(why)


def _quoted(html: str) -> str:
    """Moodle decodes entities once, and then removes the backslash before '}' and '#'."""
    return html.replace("~", "&#126;").translate(_CLOZE)
