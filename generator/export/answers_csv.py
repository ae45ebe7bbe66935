"""Every version's answers as a spreadsheet, with a row for each part."""

import csv
import io
import re
from collections.abc import Iterator

from generator.base.messages import counted
from generator.base.records import Part, QuestionSet
from generator.export import ExportOptions, Output, answer_labels, labels
from generator.text import tree

_COLUMNS = "sheet,question,part,answer,option,accept_from,accept_to,points,template"
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
# Excel would make a formula, a date, or a different number of these: =A1, 1/2, 007, 12e345.
_MISREAD = re.compile(r"\s*[-+=@＝＋－＠]|[\t\r\n]|(?![1-9]\d{0,10}$)[\d.][\d\s/:.,eE+-]*$")


def render(question_set: QuestionSet, options: ExportOptions) -> list[Output]:
    who = ["student", "id"] if question_set.from_roster else ["version"]
    rows = list(_rows(question_set))
    text = io.StringIO()
    csv.writer(text).writerows([who + _COLUMNS.split(","), *rows])
    # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
    data = text.getvalue().encode("utf-8-sig", errors="replace")
    summary = f"spreadsheet, {counted(len(rows), 'answer')}"
    return [Output("-answers.csv", data, summary, has_answers=True)]


def _rows(question_set: QuestionSet) -> Iterator[list[str]]:
    slots, numbers = question_set.slots, labels.question_numbers(question_set.slots)
    for version in question_set.versions:
        who = [version.label, version.student_id] if question_set.from_roster else [version.label]
        sheet = [_as_text(cell) for cell in (*who, version.code)]
        for slot, question, number in zip(slots, version.questions, numbers, strict=True):
            if number is None:
                continue
            # Points belong to the whole question, so they stand once and the column adds up.
            points = "" if slot.points is None else f"{slot.points:.10g}"
            for letter, part in labels.labelled(question, "{}"):
                accept = part.accept if part.accept and not part.options else ("", "")
                answer = [_answer(part), answer_labels.correct_letter(part), *accept]
                yield [*sheet, str(number), letter, *answer, points, _as_text(question.template)]
                points = ""


def _answer(part: Part) -> str:
    if _NUMBER.fullmatch(part.shown):
        return part.shown  # With a % sign, a spreadsheet would put it on another scale.
    words = (
        node.latex if isinstance(node, tree.Math) else node
        for node in tree.walk(tree.parse_inline(part.shown))
        if isinstance(node, str | tree.Math)
    )
    return _as_text("".join(words))


def _as_text(cell: str) -> str:
    """Put an apostrophe wherever a spreadsheet might start to run or reinterpret the text.

    Where the list separator is a semicolon, Excel starts a new cell after each one.
    """
    cell = re.sub(r"([;\t\r\n][\s\"]*)(?=[-+=@])", r"\1'", cell)
    return "'" + cell if _MISREAD.match(cell) else cell
