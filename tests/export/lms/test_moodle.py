import re
from dataclasses import replace
from decimal import Decimal
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.base.records import Option, Slot
from generator.export import ExportOptions
from generator.export.lms import moodle
from tests.support import lms_samples as samples
from tests.support.lms_importers import moodle_bank, seen, seen_phrase
from tests.support.pdf_records import CHOICE, YES_NO, number_part, question, set_of


def only(*parts, points=None, **changes):
    made = set_of(question(parts=parts, **changes), slots=(Slot("a/b", points),))
    ((imported,),) = moodle_bank(made).values()
    return imported


def check_marking(field, part):
    if part.kind == "number" and not part.options:
        right, wrong = samples.right_and_wrong(part)
        assert all(field.match(value).right for value in right)
        assert not any(field.match(value).right for value in wrong)
        assert Decimal(field.answers[0].text) == Decimal(part.shown)
        assert all(field.match(mistake.shown).feedback for mistake in part.mistakes)
    else:
        expected = [(part.shown, True), *((text, False) for text in samples.wrong_texts(part))]
        marks = [(seen(answer.text), answer.right) for answer in field.answers]
        assert sorted(marks) == sorted((seen_phrase(text), right) for text, right in expected)


@pytest.mark.parametrize("name", samples.SETS)
def test_the_key_is_right_every_mistake_is_wrong_and_every_image_is_there(name):
    question_set = samples.SETS[name]()
    bank = moodle_bank(question_set)
    assert list(bank) == sorted(bank)
    for pool, (_, questions) in zip(bank.values(), samples.asked(question_set), strict=True):
        for imported, source in zip(pool, questions, strict=True):
            assert (imported.kind == "cloze") == (len(source.parts) > 1)
            for field, part in zip(imported.fields, source.parts, strict=True):
                check_marking(field, part)
                assert part.instruction in seen(imported.text)
            used = samples.figures_of(source.question + source.solution, source)
            assert {source.figures[n].encode() for n in used} <= set(imported.images)
            for image in imported.images:
                assert ElementTree.fromstring(image).tag == "{http://www.w3.org/2000/svg}svg"
            assert seen_phrase(source.parts[-1].shown) in seen(imported.solution)


def test_each_mistake_has_its_own_feedback_even_beside_another():
    mistakes = tuple((shown, f"Not {shown}.") for shown in ("0.163", "0.164", "0.900"))
    for parts in [(number_part(mistakes=mistakes),) * count for count in (1, 2)]:
        field = only(*parts).fields[0]
        typed = ["0.163", "0.164", "0.9", "0.901", "0.5"]
        feedback = ["Not 0.163.", "Not 0.164.", "Not 0.900.", "", ""]
        assert [seen(field.match(value).feedback) for value in typed] == feedback


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(-(10**9), 10**9), st.integers(0, 9), st.integers(0, 9), st.integers(0, 9))
def test_any_range_is_marked_exactly(units, decimals, below, above):
    low, shown, high = (f"{Decimal(units + n).scaleb(-decimals):f}" for n in (-below, 0, above))
    part = number_part(shown, accept=(low, high), mistakes=())
    for field in [*only(part).fields, *only(part, part).fields]:
        check_marking(field, part)


def test_text_stays_text():
    for path, (imported,) in moodle_bank(samples.awkward()).items():
        assert len(path) == 4
        assert samples.AWKWARD in seen(imported.text)
        assert samples.AWKWARD in seen(imported.solution)
        assert not re.search(r"\\[(\[]|\$\$|\{(?!#0\})", imported.text + imported.solution)
        for field in imported.fields:
            assert samples.AWKWARD in seen(field.answers[-1].feedback)


def test_maths_survives_in_a_cloze_option_and_reads_plainly_in_a_pop_up():
    latex = r"\left\{\frac{a}{b}\right\} < x~\#{1:NM:2}"
    choice = replace(CHOICE, options=(Option(f"${latex}$", True), Option("=", False, "$a^{2}$")))
    picked, typed = only(choice, samples.COUNT).fields
    assert [seen(answer.text) for answer in picked.answers] == [rf"\({latex}\)", "="]
    assert seen(picked.answers[1].feedback) == r"\(a^{2}\)"
    assert seen(typed.match(20).feedback) == "That is √n."


@pytest.mark.parametrize(
    ("points", "parts", "mark"), [(None, 1, 1), (None, 3, 3), (2.5, 1, 2.5), (6, 3, 6), (5, 2, 5)]
)
def test_points(points, parts, mark):
    assert only(*[number_part()] * parts, points=points).mark == mark


def test_the_category_names_the_section_and_the_points():
    top, name = list(moodle_bank(samples.every_kind()))[-1][2:]
    assert top == "Bayes' rule (3f9a1c)"
    assert name == "9 Longer problems: What a positive result means (10 points)"


def test_the_normal_table_comes_with_the_question_that_needs_it():
    assert "<td>0.9750</td>" in only(number_part(), needs_normal_table=True).text
    assert "0.9750" not in only(number_part()).text


@pytest.mark.parametrize(("part", "numbering"), [(YES_NO, "none"), (CHOICE, "ABCD")])
def test_options_are_lettered_but_yes_and_no_are_not(part, numbering):
    (output,) = moodle.render(set_of(question(parts=(part,))), ExportOptions())
    assert f"<answernumbering>{numbering}<" in output.data.decode()
