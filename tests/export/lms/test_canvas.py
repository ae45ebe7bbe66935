import re
import struct
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.base.errors import TemplateError
from generator.base.records import Slot, Version
from tests.support import lms_samples as samples
from tests.support.lms_importers import canvas_quiz, image_sources, seen, seen_phrase
from tests.support.pdf_records import CHOICE, number_part, question, set_of


def items(*parts, **changes):
    return [item for _, (item,) in canvas_quiz(set_of(question(parts=parts, **changes))).groups]


def check_marking(item, part):
    if part.kind == "number" and not part.options:
        right, wrong = samples.right_and_wrong(part)
        assert all(map(item.accepts, right))
        assert not any(map(item.accepts, wrong))
    else:
        assert item.kind == "multiple_choice_question"
        expected = dict.fromkeys(samples.wrong_texts(part), False) | {part.shown: True}
        marks = sorted((seen(answer.text), answer.right) for answer in item.answers)
        assert marks == sorted((seen_phrase(text), right) for text, right in expected.items())


@pytest.mark.parametrize("name", samples.SETS)
def test_the_key_is_right_every_mistake_is_wrong_and_every_image_is_there(name):
    question_set = samples.SETS[name]()
    quiz = canvas_quiz(question_set)
    expected = [
        [(source, source.parts[index]) for source in questions if index < len(source.parts)]
        for _, questions in samples.asked(question_set)
        for index in range(max(len(source.parts) for source in questions))
    ]
    used = set()
    for (_, group), sources in zip(quiz.groups, expected, strict=True):
        for item, (source, part) in zip(group, sources, strict=True):
            check_marking(item, part)
            figures = samples.figures_of(source.question + part.prompt, source)
            assert len(image_sources(item.text)) == len(figures)
            used.update(*map(image_sources, [item.text, *item.feedback.values()]))
    assert used == set(quiz.images)
    assert all(png.startswith(b"\x89PNG") for png in quiz.images.values())


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(-(10**7), 10**7), st.integers(0, 12), st.integers(0, 9), st.integers(0, 9))
def test_any_range_survives_four_decimals(units, decimals, below, above):
    low, shown, high = (f"{Decimal(units + n).scaleb(-decimals):f}" for n in (-below, 0, above))
    part = number_part(shown, accept=(low, high), mistakes=())
    check_marking(*items(part), part)


def test_a_small_answer_says_what_to_type():
    (item,) = items(samples.TINY)
    assert "Multiply your answer by 1,000 and type the result, to 3 decimal places" in item.text
    assert samples.TINY.instruction not in item.text
    assert "that is 0.032." in item.feedback["general_fb"]
    assert "0.041That leaves out a factor." in seen(item.feedback["general_incorrect_fb"])


def test_each_part_stands_alone_and_only_a_whole_question_shows_the_solution():
    first, second = items(number_part(), samples.LOPSIDED, solution="Both are worked.")
    assert all("In batch 1000" in item.text for item in (first, second))
    assert "second flag" in second.text
    assert "second flag" not in first.text
    assert seen(first.feedback["general_fb"]) == "Answer: 0.161"
    (whole,) = items(number_part(), solution="It is worked.")
    assert "It is worked." in whole.feedback["general_fb"]


@pytest.mark.parametrize(
    ("shown", "why"),
    [
        ("0.161", "That is for one flag."),
        ("0.700", "Start from $0.16102$."),
        ("0.700", r"Start from $16.1\%$."),
        ("0.700", r"Start from $\frac{19}{118}$."),
        ("0.700", "The north line made it."),
        ("0.700", "Zero covariance is not enough."),
        ("0.700", r"Use $\lambda = \frac{n}{\sum_i x_i}$."),
    ],
)
def test_feedback_that_holds_another_answer_is_left_out(shown, why):
    mistakes = [(shown, why), ("0.050", "That is the 5% given.")]
    later = number_part("0.412", accept=samples.LOPSIDED.accept, mistakes=mistakes)
    others = number_part(), number_part("0.000"), CHOICE, samples.FORMULA
    *_, item = items(*others, later, question="Of the welds, 0.161 are cracked.")
    listed = seen(item.feedback["general_incorrect_fb"])
    assert listed == "Is your answer one of these?0.050That is the 5% given."


@pytest.mark.parametrize("multiple_choice", [False, True])
def test_no_built_in_part_has_the_number_of_another_in_its_feedback(multiple_choice):
    question_set = samples.built_in(multiple_choice)
    first_version = replace(question_set, versions=question_set.versions[:1])
    found = (item for _, (item,) in canvas_quiz(first_version).groups)
    for source in first_version.versions[0].questions:
        for part in source.parts:
            numbers = re.findall(r"\d+\.\d+", " ".join(map(seen, next(found).feedback.values())))
            secrets = {other.shown for other in source.parts} - {part.shown}
            assert not secrets.intersection(numbers), source.template


def test_an_option_has_its_reason():
    (item,) = items(CHOICE)
    assert [seen(answer.feedback) for answer in item.answers] == [o.why for o in CHOICE.options]


@pytest.mark.parametrize(
    ("points", "shares"),
    [(None, "1 1 1"), (6, "2 2 2"), (1, "0.33 0.33 0.34"), (0.03, "0.01 0.01 0.01")],
)
def test_parts_share_the_points(points, shares):
    made = set_of(question(parts=(number_part(),) * 3), slots=(Slot("a/b", points),))
    quiz = canvas_quiz(made)
    assert [share for share, _ in quiz.groups] == list(map(Decimal, shares.split()))
    assert float(quiz.settings["points_possible"]) == (points or 3)


def test_versions_with_more_parts_lose_none():
    short, long = question(), question(parts=(number_part(), CHOICE))
    made = set_of(short, versions=(Version("1", "a", (short,)), Version("2", "b", (long,))))
    assert [[item.title for item in group] for _, group in canvas_quiz(made).groups] == [
        ["Question 1(a), version 1", "Question 1(a), version 2"],
        ["Question 1(b), version 2"],
    ]


def test_text_stays_text():
    quiz = canvas_quiz(samples.awkward())
    assert quiz.settings["title"].strip() == samples.AWKWARD
    assert seen(quiz.settings["description"]) == samples.AWKWARD
    for _, (item,) in quiz.groups:
        assert samples.AWKWARD in seen(item.text)
        assert not re.search(r"\\[(\[]|\$\$", item.text + "".join(item.feedback.values()))


def test_a_displayed_equation_uses_the_delimiter_that_canvas_looks_for():
    (item,) = items(number_part(), question="$$x^2$$")
    assert r"\(\displaystyle x^2\)" in item.text


def test_the_description_holds_the_normal_table_and_figures_are_drawn_at_twice_their_size():
    quiz = canvas_quiz(samples.every_kind())
    assert "<td>0.9750</td>" in quiz.settings["description"]
    assert [struct.unpack(">II", png[16:24]) for png in quiz.images.values()] == [(480, 180)]


def test_a_question_that_canvas_would_throw_away_is_refused():
    with pytest.raises(TemplateError, match="bayes/positive-test is too long for Canvas"):
        items(number_part(), question="| a | b |\n|-|-|\n" + "| 1 | 2 |\n" * 100)
