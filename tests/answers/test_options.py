import random
import re
import runpy
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from types import SimpleNamespace

import pytest

from generator.answers.options.multiple_choice import with_options
from generator.base.chance import Stream
from generator.base.errors import TemplateError
from generator.base.numbers import fixed
from generator.base.records import Mistake, Option, Question
from generator.export.answer_labels import wrong_answers
from generator.text.wording import say
from tests.support import parts as samples
from tests.support.paths import ROOT

guessing = SimpleNamespace(**runpy.run_path(ROOT / "benchmarks/guessing.py"))


def number(shown, *mistakes, probability=False, **fields):
    listed = [(text, f"why {text}") for text in mistakes]
    fields |= {"instruction": "Give a decimal.", "is_probability": probability}
    return samples.number(shown, mistakes=listed, **fields)


def exactly(answer, *mistakes, probability=False):
    """A part whose numbers are known to more than the three places shown."""
    part = number(*(fixed(value, 3) for value in (answer, *mistakes)), probability=probability)
    listed = (replace(m, value=value) for m, value in zip(part.mistakes, mistakes, strict=True))
    return replace(part, value=answer, mistakes=tuple(listed))


def question(*parts, story="Story"):
    return Question("topic/name", "Title", 1, "v", {}, story, parts, "Working", {})


def converted(part, seed=0):
    return with_options(question(part), Stream(seed)).parts[0]


def by_size(part, seed):
    return sorted(converted(part, seed).options, key=lambda option: Fraction(option.text))


def place_of_answer(options):
    return [option.correct for option in options].index(True)


CASES = {
    "base rate": number("0.161", "0.950", "0.900", "0.842", probability=True),
    "near 0": number("0.0041", "0.9500", probability=True),
    "near 1": number("0.975", "0.850", probability=True),
    "round": number("0.50", probability=True),
    "small count": number("6", "9"),
    "large count": number("9604", "98", "2401"),
    "negative": number("-12.47", "-5.42"),
    "zero": number("0.00", "0.25"),
}


@pytest.mark.parametrize("part", CASES.values(), ids=CASES)
def test_every_rank_and_position_is_about_as_likely(part):
    ranks, positions = Counter(), Counter()
    for seed in range(300):
        options = converted(part, seed).options
        ranks[sum(Fraction(option.text) < Fraction(part.shown) for option in options)] += 1
        positions[place_of_answer(options)] += 1
    for counts in ranks, positions:
        assert len(counts) == 4
        assert max(counts.values()) < 0.35 * 300


def test_ranks_that_a_probability_has_no_room_for_are_left_out():
    part = number("0.997", probability=True)
    assert {place_of_answer(by_size(part, seed)) for seed in range(60)} <= {2, 3}


def test_options_are_fair_for_any_number():
    rng = random.Random(1)
    for seed in range(1000):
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
                assert option.why == say("answer.no_known_mistake")
                assert value >= 0 or min(map(Fraction, texts)) <= 0
                assert 0 < value < 1 or not probability
            elif not option.correct:
                assert option.why == f"why {option.text}"


def test_the_first_mistake_is_offered_most():
    part = number("0.413", "0.871", "0.120", "0.552", "0.694", probability=True)
    used = Counter(option.why for seed in range(200) for option in converted(part, seed).options)
    first, *rest = (used[mistake.why] for mistake in part.mistakes)
    assert first > 120
    assert first > max(rest) >= min(rest) > 0


def test_mistakes_that_anyone_can_rule_out_are_not_offered():
    part = exactly(0.2204, 4.493, -0.31, 0.0002, probability=True)
    assert all(0 < float(o.text) < 1 for seed in range(50) for o in converted(part, seed).options)


def test_a_lopsided_range_holds_no_wrong_option():
    part = number("2.00", "2.30", accept=("1.99", "2.60"))
    for seed in range(100):
        assert [o.text for o in by_size(part, seed) if 1.99 <= float(o.text) <= 2.6] == ["2.00"]


def complements(rng):
    x = rng.uniform(0.1, 0.9)
    return question(exactly(x, 1 - x, probability=True))


def one_mistake(function):
    return lambda rng: question(exactly(x := rng.uniform(1.3, 6), function(x)))


def swapped_parts(rng):
    x, y = rng.uniform(0.1, 0.45), rng.uniform(0.55, 0.9)
    return question(exactly(x, y, probability=True), exactly(y, x, probability=True))


def carried_over(rng):
    x = rng.uniform(2, 9)
    return question(exactly(x), exactly(x / rng.uniform(2.2, 3), x))


def complementary_parts(rng):
    x = rng.uniform(0.1, 0.9)
    return question(exactly(x, probability=True), exactly(1 - x, probability=True))


def midway(rng):
    x, gap = rng.uniform(3, 6), rng.uniform(0.3, 1)
    return question(exactly(x, x - gap, x + gap))


def printed_answer(rng):
    texts = [f"0.{hundredths}0" for hundredths in rng.sample(range(11, 90), 8)]
    return question(number(texts[0], probability=True), story=" and ".join(texts))


FAMILIES = {
    "complement": complements,
    "square": one_mistake(lambda x: x * x),
    "root": one_mistake(lambda x: x**0.5),
    "negative": lambda rng: question(exactly(x := rng.choice([-1, 1]) * rng.uniform(1, 3), -x)),
    "reciprocal": one_mistake(lambda x: 1 / x),
    "double": one_mistake(lambda x: 2 * x),
    "tenth": one_mistake(lambda x: x / 10),
    "near miss": one_mistake(lambda x: 1.01 * x),
    "swapped parts": swapped_parts,
    "carried over": carried_over,
    "complementary parts": complementary_parts,
    "midway": midway,
    "round": lambda rng: question(number(f"{rng.randint(3, 17) / 20:.3f}", probability=True)),
    "printed": printed_answer,
}
ABOUT_USUAL_SIZES = re.compile("a half|digits")
"""These reward knowing what answers tend to be, and each family's answers are much alike."""


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_no_kind_of_mistake_gives_the_answer_away(family):
    rng = random.Random(1)
    sample = guessing.Sample([with_options(family(rng), Stream(seed)) for seed in range(200)])
    for name, scores in sample.scores.items():
        _, _, (on_a_part, _) = sample.results(scores)
        assert on_a_part < 0.55 or ABOUT_USUAL_SIZES.search(name), name
    if any(part.mistakes for part in sample.parts):
        assert sample.first_mistake_share() > 0.3


def test_the_guesser_sees_a_plain_giveaway():
    options = tuple(Option(text, text == "0.213") for text in ["0.213", "0.350", "0.520", "0.787"])
    sample = guessing.Sample([question(replace(number("0.213"), options=options))])
    assert sample.results(sample.scores["its complement is offered"])[0] == 0.5
    assert sample.results(sample.scores["NOT largest"])[0] == 1


def test_the_course_cannot_be_guessed():
    sample = guessing.course("test", versions=25)

    def allowing_for_luck(goal, count):
        return goal + 2 * (3 / 16 / count) ** 0.5

    for name, scores in sample.scores.items():
        overall, (on_a_topic, topic), _ = sample.results(scores)
        assert overall < allowing_for_luck(0.30, len(sample.parts)), name
        assert on_a_topic < allowing_for_luck(0.35, sample.topics.count(topic)), (name, topic)
    assert sample.first_mistake_share() > 0.55
    assert sample.real_mistake_share() > 0.35


def test_a_certain_probability_shown_whole_gets_decimals():
    options = by_size(number("1", probability=True), 0)
    assert options[-1] == Option("1.00", True)
    assert all(re.fullmatch(r"0\.\d\d", option.text) for option in options[:3])


def test_a_key_expects_the_offered_mistakes_and_no_filler():
    for seed in range(10):
        part = with_options(question(CASES["base rate"]), Stream(seed)).parts[0]
        offered = [option.why for option in part.options if option.why.startswith("why")]
        assert [why for _, why in wrong_answers(part)] == offered


def test_no_room_is_an_error():
    with pytest.raises(TemplateError, match=r"topic/name.*no room"):
        converted(number("0.5", probability=True, accept=("0.1", "0.8")))


def test_formulas_offer_their_mistakes():
    mistakes = tuple(Mistake(text, f"${text}$", text) for text in ["n/k", "k / n", "k", "n/k"])
    part = samples.formula("Which?", "k/n", mistakes=mistakes)
    assert set(converted(part).options) == {
        Option("$k/n$", True),
        Option("$n/k$", False, "n/k"),
        Option("$k$", False, "k"),
    }
    assert {place_of_answer(converted(part, seed).options) for seed in range(30)} == {0, 1, 2}


def test_boolean_and_choice_parts_stay():
    choices = (Option("a", True), Option("b", False))
    for part in (
        samples.boolean("Is it?", True),
        samples.choice("Which?", *choices),
    ):
        assert converted(part) == part


def test_the_stream_alone_decides():
    part = CASES["large count"]
    assert converted(part, 7) == converted(part, 7) != converted(part, 8)


def test_a_percentage_has_the_options_of_its_proportion():
    proportion = number("0.213", "0.787", "0.350", "1.400", probability=True)
    percentage = replace(number("21.3", "78.7", "35.0", "140.0", probability=True), unit="percent")
    for seed in range(30):
        expected = [100 * Fraction(option.text) for option in converted(proportion, seed).options]
        assert [Fraction(option.text) for option in converted(percentage, seed).options] == expected


def test_linked_parts_are_each_fair():
    rng = random.Random(2)
    for seed in range(600):
        x = rng.choice([0, 1, 2, 0.5, 0.25, -3, 1e14, 1e90, rng.random(), rng.uniform(-9, 9)])
        pool = [x, 1 - x, -x, x * x, abs(x) ** 0.5, 1 / (x or 1), 2 * x]
        parts = []
        for _ in range(3):
            places = rng.choice([0, 2, 3, 3, 10])
            parts.append(number(*(fixed(value, places) for value in rng.sample(pool, 3))))
        for part in with_options(question(*parts, story=f"{x} 0.5 2%"), Stream(seed)).parts:
            least, most = map(Fraction, part.accept)
            assert len({Fraction(option.text) for option in part.options}) == 4
            assert all((least <= Fraction(o.text) <= most) == o.correct for o in part.options)


def test_a_seed_gives_the_same_options_on_every_machine():
    texts = [option.text for option in by_size(CASES["base rate"], 1)]
    assert texts == ["0.102", "0.124", "0.138", "0.161"]
