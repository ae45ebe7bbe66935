"""The same entries get the same marks in Chromium, Moodle and Canvas, and the keys agree."""

# ruff: noqa: F811
import csv
import io
import json
from decimal import Decimal
from zipfile import ZipFile

import pytest

from generator.export import ExportOptions, answers_csv
from generator.export import json as json_export
from generator.export.cards import page as html
from generator.export.pdf import files as pdf
from generator.export.word import files as docx
from tests.support.browser import chromium, page  # noqa: F401
from tests.support.lms_importers import canvas_quiz, moodle_bank, seen
from tests.support.marking_samples import part, set_from, template
from tests.support.pdf_records import page_texts

MARK = """(entry) => {
  document.getElementById("next").click();
  const box = document.querySelector(".part input");
  box.value = entry;
  box.dispatchEvent(new Event("input"));
  document.getElementById("check").click();
  const diagnosis = document.querySelector(".diagnosis");
  if (document.querySelector("div.right")) return "right";
  return diagnosis ? diagnosis.textContent.trim() : "";
}"""
PERCENT = part(wrong=["1 - p", "1 / 6"], unit="percent")
# Each outcome's entries: right, blamed on a mistake, or just not right.
CASES = {
    "decimal": (
        part(wrong=["0.95", "1 / 6", "0.0095"]),
        "0.3",
        {
            "right": "0.299 0.3 0.301",
            "Slip 0.": "0.95 0.9500",
            "Slip 1.": "0.167 0.1667 0.166667",
            "Slip 2.": "0.010 0.01 0.0095",
            "": "0.298 0.3011 0.949 0.951 0.9504 0.17 0.166 0.1672 0.009 0.011",
        },
    ),
    "count": (
        part("100 * P(A)", "100 * p", ["20"], decimals=0),
        "0.3",
        {"right": "30 30.0", "Slip 0.": "20", "": "29 31 30.2 19 21 20.2"},
    ),
    "small": (part(), "0.001", {"right": "0.001", "": "0 0.002"}),
    "tolerance": (
        part(wrong=["0.31"], tolerance="2%"),
        "0.3",
        {"right": "0.294 0.3055 0.306", "Slip 0.": "0.31", "": "0.2939 0.3061"},
    ),
    "percent": (
        PERCENT,
        "0.0825",
        {
            "right": "8.25 8.25% 8.26%",
            "Slip 0.": "91.75 91.75%",
            "Slip 1.": "16.67% 16.667",
            "": "0.0825 0.0825% 8.27% 825% 16.66",
        },
    ),
}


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


@pytest.fixture
def in_chromium(page, tmp_path):
    def mark(made, entries):
        path = tmp_path / "page.html"
        path.write_bytes(rendered(html, made))
        page.goto(path.as_uri())
        return {entry: page.evaluate(MARK, entry) for entry in entries}

    return mark


@pytest.mark.parametrize("name", CASES)
def test_every_format_gives_the_same_marks(make, in_chromium, name):
    spec, p, outcomes = CASES[name]
    expected = {entry: said for said, entries in outcomes.items() for entry in entries.split()}
    made = make(spec, p=p)
    assert in_chromium(made, expected) == expected
    for field in (in_moodle(made).fields[0], in_moodle(make(spec, spec, p=p)).fields[0]):
        matches = {entry: field.match(entry) for entry in expected}
        assert {e: "right" if m.right else seen(m.feedback) for e, m in matches.items()} == expected
    ((_, (item,)),) = canvas_quiz(made).groups
    for entry, said in expected.items():
        assert item.accepts(Decimal(entry.rstrip("%"))) == (said == "right"), entry


def test_a_fraction_is_blamed_only_if_it_is_the_mistake(make, in_chromium):
    expected = {"1/6": "Slip 1.", "19/20": "Slip 0.", "19/2000": "Slip 2.", "50/299": ""}
    assert in_chromium(make(CASES["decimal"][0], p="0.3"), expected) == expected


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
