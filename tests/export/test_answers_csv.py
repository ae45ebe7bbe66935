import csv
import io

import pytest

from generator.base.records import Slot
from generator.export import ExportOptions, answers_csv
from tests.support import parts as samples
from tests.support.pdf_records import (
    CHOICE,
    YES_NO,
    answer_for,
    class_set,
    number_part,
    question,
    set_of,
    tag_for,
)


def text_of(question_set):
    (output,) = answers_csv.render(question_set, ExportOptions())
    assert output.data.startswith(b"\xef\xbb\xbf")
    return io.StringIO(output.data.decode("utf-8-sig"), newline="")


def rows_of(question_set):
    return list(csv.DictReader(text_of(question_set)))


def test_a_row_for_each_student_and_question():
    names = ["Byron, Ada", "张伟"]
    rows = rows_of(class_set(names, 2))
    assert [(row["student"], row["sheet"], row["question"], row["answer"]) for row in rows] == [
        (name, f"c{v:04}f", str(i + 1), answer_for(tag_for(v, i)))
        for v, name in enumerate(names)
        for i in range(2)
    ]
    assert rows[0]["id"] == "'007"


def test_parts_ranges_options_and_points():
    formula = samples.formula("Find it.", "-k/n")
    parts = (number_part("-0.250"), YES_NO, CHOICE, formula)
    slots = (Slot("a", 5, is_example=True), Slot("a", 2.5))
    rows = rows_of(set_of(question(), question(parts=parts), slots=slots))
    columns = [
        "version",
        "question",
        "part",
        "answer",
        "option",
        "accept_from",
        "accept_to",
        "points",
    ]
    assert [[row[column] for column in columns] for row in rows] == [
        ["1", "1", "a", "-0.250", "", "-0.251", "-0.249", "2.5"],
        ["1", "1", "b", "Yes", "", "", "", ""],
        ["1", "1", "c", "the north line", "B", "", "", ""],
        ["1", "1", "d", "'-k/n", "", "", "", ""],
    ]


@pytest.mark.parametrize(
    "name", ["=1+1", " +A1", "-A1", "@SUM(A1)", "\t=1", "x;=1+1", 'x;"=1', "x\n=1"]
)
@pytest.mark.parametrize("separator", ",;")
def test_no_cell_runs_as_a_formula(name, separator):
    rows = list(csv.reader(text_of(class_set([name], 1)), delimiter=separator))
    assert len(rows) > 1
    assert not [cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@"))]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("1/2", "'1/2"),
        ("12e345", "'12e345"),
        ("1" * 16, "'" + "1" * 16),
        ("42", "42"),
        ("3f9a", "3f9a"),
    ],
)
def test_text_is_not_turned_into_a_date_or_another_number(text, cell):
    assert rows_of(class_set([text], 1))[0]["student"] == cell
