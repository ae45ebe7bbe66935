"""An entry earns the same in Python, on a card in Chromium, in Moodle and in Canvas.

support/marking_vectors.json lists parts, and for each "verdict: why" the entries that earn it.
"""

# ruff: noqa: F811
import json
import random
import re
from decimal import Decimal
from fractions import Fraction

import pytest

from generator.base.numbers import fixed
from generator.base.records import Mark, Mistake, Option
from generator.export import ExportOptions
from generator.export.cards import card
from generator.export.cards import page as practice_page
from tests.support import parts
from tests.support.browser import chromium, page  # noqa: F401
from tests.support.lms_importers import canvas_quiz, moodle_bank, seen
from tests.support.paths import ROOT
from tests.support.pdf_records import question, set_of

VECTORS = json.loads((ROOT / "tests/support/marking_vectors.json").read_text(encoding="utf-8"))
ON_THE_PAGE = """(entries) => entries.map((entry) => {
  document.getElementById("next").click();
  const box = document.querySelector(".part input");
  box.value = entry;
  box.dispatchEvent(new Event("input"));
  document.getElementById("check").click();
  const panel = document.querySelector(".verdict");
  if (!panel) return ["unread", document.querySelector(".warning").textContent];
  const why = panel.querySelector(".note, .diagnosis");
  return [panel.classList[1], why ? why.textContent.trim() : ""];
})"""


@pytest.fixture(params=VECTORS)
def case(request):
    vector = VECTORS[request.param]
    marks = {
        entry: Mark(*said.split(": ", 1))
        for said, entries in vector["marks"].items()
        for entry in entries
    }
    return parts.number(**vector["part"]), marks


@pytest.fixture
def on_the_page(page, tmp_path):
    def mark(part, entries):
        (output,) = practice_page.render(set_of(question(parts=(part,))), ExportOptions())
        (path := tmp_path / "page.html").write_bytes(output.data)
        page.goto(path.as_uri())
        said = page.evaluate(ON_THE_PAGE, list(entries))
        return {entry: Mark(*mark) for entry, mark in zip(entries, said, strict=True)}

    return mark


def plain(part, marks):
    """The entries that an LMS reads: decimals that a float holds."""
    pattern = r"-?\d+(\.\d{1,8})?" + "%?" * bool(part.unit)
    return {entry: mark for entry, mark in marks.items() if re.fullmatch(pattern, entry, re.ASCII)}


def test_in_python(case):
    part, marks = case
    assert {entry: part.mark(entry) for entry in marks} == marks


def test_on_a_card(case, on_the_page):
    part, marks = case
    assert on_the_page(part, marks) == marks


@pytest.mark.parametrize("count", [1, 2], ids=["numerical", "cloze"])
def test_in_moodle(case, count):
    part, marks = case
    ((imported,),) = moodle_bank(set_of(question(parts=(part,) * count))).values()
    reasons = {mistake.why for mistake in part.mistakes}
    for entry, mark in plain(part, marks).items():
        match = imported.fields[0].match(entry)
        expected = mark.verdict == "right", mark.why if mark.why in reasons else ""
        assert (match.right, seen(match.feedback)) == expected, entry


def test_in_canvas(case):
    part, marks = case
    ((_, (item,)),) = canvas_quiz(set_of(question(parts=(part,)))).groups
    for entry, mark in plain(part, marks).items():
        assert item.accepts(Decimal(entry.rstrip("%"))) == (mark.verdict == "right"), entry


def test_python_and_the_card_agree_on_any_typing(case, on_the_page):
    part, marks = case
    draw, entries = random.Random(part.shown), set()
    for _ in range(150):
        letters = list(draw.choice([*marks]))
        for _ in range(draw.randint(1, 2)):
            at = draw.randrange(len(letters) + 1)
            letters[at : at + draw.randrange(2)] = draw.choice("0015.,, %/-+e=")
        entries.add("".join(letters).strip() or "0")
    assert on_the_page(part, entries) == {entry: part.mark(entry) for entry in entries}


def test_marks_agree_with_exact_arithmetic(on_the_page):
    draw = random.Random(5)
    for _ in range(8):
        places = draw.randrange(6)
        unit = Fraction(1, 10**places)
        answer = draw.randrange(-3000, 3000) * unit
        low, high = answer - unit, answer + draw.randrange(1, 4) * unit
        part = parts.number(fixed(answer, places), [fixed(low, places), fixed(high, places)])
        expected = {
            entry: low <= value <= high
            for value in (answer + step * unit / 10 for step in range(-15, 35))
            for entry in (
                str(value),
                fixed(value, 8).replace(".", ","),
                fixed(100 * value, 6) + "%",
            )
        }
        assert {entry: part.mark(entry).verdict == "right" for entry in expected} == expected
        assert {e: m.verdict == "right" for e, m in on_the_page(part, expected).items()} == expected


def test_a_released_card_that_holds_only_rounded_mistakes_matches_those(page):
    page.add_script_tag(content=card.script("marking.js"))
    key = {"accept": ["0.160", "0.162"], "shown": "0.161", "mistakes": ["0.950", "0.010", "1.200"]}
    entries = {"0.95": 0, "95%": 0, "19/20": 0, "0.949": None, "0.01": 1, "1.2": 2}
    script = "([key, entries]) => entries.map((entry) => markNumber(entry, key).mistake)"
    assert page.evaluate(script, [key, [*entries]]) == [*entries.values()]


def test_a_pick_is_named_by_its_text_or_letter():
    urns = parts.choice("Which?", Option("Urn A", False, "The prior."), Option("Urn B", True))
    assert urns.mark("b") == urns.mark(" urn b ") == Mark("right")
    assert urns.mark("A") == Mark("wrong", "The prior.")
    assert urns.mark("C").verdict == urns.mark("").verdict == "unread"
    no = parts.boolean("Is it?", False, mistakes=(Mistake(True, "Yes", "The product differs."),))
    assert (no.mark("no"), no.mark("YES")) == (Mark("right"), Mark("wrong", "The product differs."))
    assert no.mark("A").verdict == "unread"


def test_an_entry_that_could_name_either_of_two_options_is_not_guessed():
    assert parts.choice("?", Option("B", True), Option("A", False)).mark("A").verdict == "unread"
    assert parts.choice("?", Option("A", True), Option("B", False)).mark("A").verdict == "right"


def test_a_formula_is_left_to_a_person():
    assert parts.formula("Find it.", "k/n").mark("k/n").verdict == "unread"


def test_a_number_names_its_option_however_it_is_typed():
    options = (Option("-0.340", True), Option("0.500", False, "Half."))
    part = parts.number("-0.340", options=options)
    assert {part.mark(entry) for entry in ("−0.340", "-.34", "-34%", -0.34, "a")} == {Mark("right")}
    assert part.mark("1/2") == Mark("wrong", "Half.")
    assert part.mark("-0.3401").verdict == part.mark("x").verdict == "unread"
