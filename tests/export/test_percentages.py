"""A percentage keeps its sign and its scale in every format."""

import csv
import io
import json
from zipfile import ZipFile

import pytest

from generator.export import ExportOptions, answers_csv
from generator.export import json as json_export
from generator.export.cards import page as html
from generator.export.pdf import files as pdf
from generator.export.word import files as docx
from tests.support.lms_importers import canvas_quiz, moodle_bank, seen
from tests.support.marking_samples import part, set_from, template
from tests.support.pdf_records import page_texts

PERCENT = part(wrong=["1 - p", "1 / 6"], unit="percent")


@pytest.fixture
def make(library):
    return lambda *parts, p="0.0825", **options: set_from(
        library(template(*parts, params={"p": p})), **options
    )


def rendered(module, made, suffix=""):
    return next(o.data for o in module.render(made, ExportOptions()) if o.suffix.endswith(suffix))


def in_moodle(made):
    ((imported,),) = moodle_bank(made).values()
    return imported


def test_a_box_takes_the_percent_sign_or_says_to_leave_it_out(make):
    alone, cloze = in_moodle(make(PERCENT)), in_moodle(make(PERCENT, PERCENT))
    assert alone.fields[0].is_complete("8.25%") and "Leave out" not in alone.text
    assert not cloze.fields[0].is_complete("8.25%") and "Leave out the % sign" in cloze.text
    ((_, (item,)),) = canvas_quiz(make(PERCENT)).groups
    assert "Leave out the % sign" in item.text
    assert "91.75%" in item.feedback["general_incorrect_fb"]


def test_keys_show_the_percent_sign_and_data_stays_plain(make):
    made = make(PERCENT)
    word = ZipFile(io.BytesIO(rendered(docx, made, "key.docx"))).read("word/document.xml")
    for key in (" ".join(page_texts(rendered(pdf, made, "key.pdf"))), word.decode()):
        assert all(text in key for text in ("8.25%", "8.24% to 8.26%", "91.75%"))
    (row,) = csv.DictReader(io.StringIO(rendered(answers_csv, made).decode("utf-8-sig")))
    assert (row["answer"], row["accept_from"]) == ("8.25", "8.24")
    (data,) = json.loads(rendered(json_export, made))["versions"][0]["questions"][0]["parts"]
    assert (data["shown"], data["unit"]) == ("8.25", "percent")


def test_options_show_the_percent_sign(make):
    made = make(PERCENT, multiple_choice=True)
    ((_, (item,)),) = canvas_quiz(made).groups
    for answers in (in_moodle(made).fields[0].answers, item.answers):
        assert all(0 < float(seen(answer.text).removesuffix("%")) < 100 for answer in answers)
        assert [seen(answer.text) for answer in answers if answer.right] == ["8.25%"]
    assert ">8.25%</button>" in rendered(html, made).decode()
    assert " ".join(page_texts(rendered(pdf, made, "worksheet.pdf"))).count("%") == 4
