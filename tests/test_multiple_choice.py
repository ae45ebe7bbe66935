import random
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from scipy.stats import chisquare

from generator.base.chance import Stream
from generator.base.errors import TemplateError
from generator.base.numbers import fixed
from generator.base.records import Mistake, Option, Part, Question
from generator.build.multiple_choice import FILLER_WHY, with_options


def number(shown, *mistakes, probability=False):
    places = len(shown.partition(".")[2])
    unit = Fraction(1, 10**places) if places else 0
    return Part(
        "number",
        "How much?",
        float(shown),
        shown,
        "enumeration",
        instruction="Give a decimal.",
        decimals=places,
        accept=(fixed(Fraction(shown) - unit, places), fixed(Fraction(shown) + unit, places)),
        is_probability=probability,
        mistakes=tuple(Mistake(float(text), text, f"why {text}") for text in mistakes),
    )


def converted(part, seed=0):
    question = Question("topic/name", "Title", 1, "v", {}, "Story", (part,), "Working", {})
    return with_options(question, Stream(seed)).parts[0]


def by_size(part, seed):
    return sorted(converted(part, seed).options, key=lambda option: Fraction(option.text))


def place_of_answer(options):
    return [option.correct for option in options].index(True)


CASES = {
    "base rate": number("0.161", "0.950", "0.900", "0.842", probability=True),
    "near 0": number("0.0011", "0.9500", probability=True),
    "near 1": number("0.995", "0.005", probability=True),
    "one place": number("0.5", probability=True),
    "small count": number("3", "9"),
    "large count": number("9604", "98", "2401"),
    "negative": number("-12.47", "-5.42"),
    "zero": number("0.00", "0.25"),
}


@pytest.mark.parametrize("part", CASES.values(), ids=CASES)
def test_rank_and_position_are_uniform_and_independent(part):
    cells = Counter()
    for seed in range(1200):
        options = converted(part, seed).options
        rank = sum(Fraction(option.text) < Fraction(part.shown) for option in options)
        cells[rank, place_of_answer(options)] += 1
    assert len(cells) == 16
    assert chisquare(list(cells.values())).pvalue > 0.001


def test_ranks_that_a_probability_has_no_room_for_are_left_out():
    part = number("0.997", probability=True)
    assert {place_of_answer(by_size(part, seed)) for seed in range(60)} == {2, 3}


def test_options_are_fair_for_any_number():
    rng = random.Random(1)
    for seed in range(3000):
        probability = rng.random() < 0.5
        places = rng.randint(1, 5) if probability else rng.randint(0, 3)
        top = 10**places if probability else 10 ** rng.choice([1, 2, 4, 9, 20])
        low = 0 if probability else rng.choice([1, -top])
        texts = [
            fixed(
                Fraction(rng.choice([low, top, *[rng.randint(low, top)] * 5]), 10**places), places
            )
            for _ in range(rng.randint(1, 6))
        ]
        part = converted(number(*texts, probability=probability), seed)
        least, most = map(Fraction, part.accept)
        assert part.instruction == ""
        assert len({Fraction(option.text) for option in part.options}) == 4
        assert [option.text for option in part.options if option.correct] == [part.shown]
        for option in part.options:
            value = Fraction(option.text)
            assert re.fullmatch(r"-?\d+" + (rf"\.\d{{{places}}}" if places else ""), option.text)
            assert (least <= value <= most) == option.correct
            if option.text not in texts:
                assert option.why == FILLER_WHY
                assert value >= 0 or min(map(Fraction, texts)) <= 0
                assert 0 < value < 1 or not probability
            elif not option.correct:
                assert option.why == f"why {option.text}"


def test_as_many_mistakes_as_the_rank_allows_first_listed_first():
    part = number("0.400", "0.900", "0.100", "0.401", "0.600", "0.900", "0.700", probability=True)
    used = {}
    for seed in range(60):
        options = by_size(part, seed)
        used[place_of_answer(options)] = [o.text for o in options if o.why.startswith("why")]
    assert used == {
        0: ["0.600", "0.700", "0.900"],
        1: ["0.100", "0.600", "0.900"],
        2: ["0.100", "0.900"],
        3: ["0.100"],
    }


def test_a_lopsided_range_holds_no_wrong_option():
    part = replace(number("2.00", "2.30"), accept=("1.99", "2.60"))
    for seed in range(100):
        assert [o.text for o in by_size(part, seed) if 1.99 <= float(o.text) <= 2.6] == ["2.00"]


def zeros(text):
    return len(text) - len(text.rstrip("0"))


def distances(text, texts):
    return [abs(float(text) - float(other)) for other in texts if other != text]


GUESSES = {
    "roundest": lambda text, texts: zeros(text),
    "least round": lambda text, texts: -zeros(text),
    "in the closest pair": lambda text, texts: -min(distances(text, texts)),
    "loneliest": lambda text, texts: min(distances(text, texts)),
    "nearest the mean": lambda text, texts: -abs(float(text) - sum(map(float, texts)) / 4),
}


def realistic_part(family, rng):
    if family == "base rate":
        answer, mistakes = rng.randint(50, 600), [10 * rng.randint(80, 99), rng.randint(5, 40)]
    elif family == "round":
        answer, mistakes = 50 * rng.randint(2, 18), []
    else:
        answer = rng.randint(200, 5000)
        mistakes = [round(answer * rng.choice([0.2, 0.5, 2, 5]) * rng.uniform(0.9, 1.1))]
    texts = [fixed(Fraction(units, 1000), 3) for units in (answer, *mistakes)]
    return number(*texts, probability=family != "size")


@pytest.mark.parametrize("family", ["base rate", "round", "size"])
def test_look_and_spacing_do_little_for_a_guesser(family):
    rng, wins, runs = random.Random(1), Counter(), 1500
    for seed in range(runs):
        part = converted(realistic_part(family, rng), seed)
        texts = [option.text for option in part.options]
        for name, score in GUESSES.items():
            wins[name] += max(texts, key=lambda text: score(text, texts)) == part.shown
    assert max(wins.values()) / runs < 0.35, wins


def test_a_certain_probability_shown_whole_gets_decimals():
    options = by_size(number("1", probability=True), 0)
    assert options[-1] == Option("1.00", True)
    assert all(re.fullmatch(r"0\.\d\d", option.text) for option in options[:3])


def test_no_room_is_an_error():
    with pytest.raises(TemplateError, match=r"topic/name.*no room"):
        converted(replace(number("0.5", probability=True), accept=("0.1", "0.8")))


def test_formulas_offer_their_mistakes():
    mistakes = tuple(Mistake(text, f"${text}$", text) for text in ["n/k", "k / n", "k", "n/k"])
    part = Part("formula", "Which?", "k/n", "$k/n$", "calculus", mistakes=mistakes)
    assert set(converted(part).options) == {
        Option("$k/n$", True),
        Option("$n/k$", False, "n/k"),
        Option("$k$", False, "k"),
    }
    assert {place_of_answer(converted(part, seed).options) for seed in range(30)} == {0, 1, 2}


def test_boolean_and_choice_parts_stay():
    choices = (Option("a", True), Option("b", False))
    for part in (
        Part("boolean", "Is it?", True, "Yes", "graph"),
        Part("choice", "Which?", "a", "a", "graph", options=choices),
    ):
        assert converted(part) == part


def test_the_stream_alone_decides():
    part = CASES["large count"]
    assert converted(part, 7) == converted(part, 7) != converted(part, 8)
