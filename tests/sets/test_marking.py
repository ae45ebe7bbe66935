"""What a part accepts: mistakes, the normal table, tolerances and percentages."""

from collections import Counter
from fractions import Fraction

import pytest
from scipy.stats import norm

import generator
from generator import TemplateError
from generator.base.numbers import fixed
from tests.support.marking_samples import accepts, part, set_from, template

TENTHS = {"p": "between(0.1, 0.9, 0.1)"}


@pytest.fixture
def draw(library):
    def draw(*parts, count=40, **keys):
        made = set_from(library(template(*parts, **keys)), count)
        return [version.questions[0] for version in made.versions]

    return draw


@pytest.fixture
def one(draw):
    return lambda spec, p="0.3", **keys: draw(spec, count=1, params={"p": p}, **keys)[0].parts[0]


def given(question, name):
    return Fraction(question.params[name])


def test_a_near_mistake_costs_a_place_and_an_equal_one_a_draw(draw):
    questions = draw(part(wrong=["p + 1", "1 - p", "p + p / 500"]), params=TENTHS)
    places = {given(q, "p") * 10: q.parts[0].decimals for q in questions}
    assert places == {1: 4, 2: 4, 3: 4, 4: 4, 6: 4, 7: 4, 8: 3, 9: 3}
    for (made,) in (q.parts for q in questions):
        assert len(made.mistakes) == 3
        assert not any(accepts(made, mistake.shown) for mistake in made.mistakes)
        assert f"to {made.decimals} places" in made.instruction


def test_own_numbers_are_shown_without_the_mistake_that_they_make_right(library):
    folder = library(
        template(part(wrong=["p + 1", "1 - p"]), params=TENTHS | {"n": "between(1, 9)"})
    )
    for values in ({"p": "0.5"}, {"p": "0.5", "n": 3}):
        (made,) = generator.show("mine/it", values, libraries=folder).parts
        assert [mistake.shown for mistake in made.mistakes] == ["1.500"]
    for seed in range(30):
        question = generator.show("mine/it", {"n": 3}, seed=seed, libraries=folder)
        assert len(question.parts[0].mistakes) == 2


def test_a_fifth_place_is_asked_only_where_no_draw_does_without(draw):
    sometimes = draw(part(wrong=["2", "p + p / 4000"], decimals=4), params=TENTHS)
    assert {(q.parts[0].decimals, given(q, "p") >= 0.59) for q in sometimes} == {(4, True)}
    always = draw(part(wrong=["2", "p + 0.00003"], decimals=4), params=TENTHS)
    assert {(q.parts[0].decimals, len(q.parts[0].mistakes)) for q in always} == {(5, 2)}


def test_the_solver_is_compared_again_at_the_extra_place(one):
    close = {"steps": {"chance": "sqrt(p) + 0.000005"}}
    assert one(part(ask="sqrt(P(A))", wrong=["2"]), **close).shown == "0.548"
    with pytest.raises(generator.VerificationError):
        one(part(ask="sqrt(P(A))", wrong=["2", "chance + 0.0005"]), **close)


def test_a_count_keeps_its_form(draw):
    spec = part("10 * P(A)", "10 * p", ["99", "5 + p / 10"], decimals=0)
    made = [q.parts[0] for q in draw(spec, params=TENTHS)]
    assert {each.shown for each in made} == set("12346789")
    assert all(each.accept == (each.shown, each.shown) for each in made)


@pytest.mark.parametrize(
    "wrong",
    [
        ["2", "p * 1"],
        ["2", "p + 10**-9"],
        ["2", "3 if odd else 1 * p"],
        ["2", "3 if flag else 1 * p"],
        ["2", "3 if p > 0.5 else chance"],
        ["3 if odd else chance"],
    ],
)
def test_a_mistake_that_does_not_apply_loses_no_variant(draw, wrong):
    params = {"p": "one_of(0.2, 0.4, 0.7)", "flag": "one_of(True, False)"}
    stories = [{"odd": 1}, {"odd": 0}]
    questions = draw(part(wrong=wrong), params=params, stories=stories, count=60)
    assert len({(q.params["p"], q.params["flag"]) for q in questions}) == 6
    assert {q.params["story"] for q in questions} == {"1", "2"}


def test_mistakes_that_are_never_wrong_together_leave_variants(draw):
    questions = draw(part(wrong=["2", "max(p, 0.5)", "min(p, 0.5)"]), params=TENTHS)
    assert {given(q, "p") * 10 for q in questions} == {1, 2, 3, 4}


def test_the_check_warns_of_a_mistake_that_stays_too_near(library):
    text = template(
        part(wrong=["2", "p + (1 if p > 0.985 else 10**-5.9)"], decimals=2),
        params={"p": "between(0.1, 0.99, 0.01)"},
    )
    (report,) = generator.check_templates(library(text))
    assert any("too near" in finding.message for finding in report.findings)


def test_later_mistakes_do_not_skew_yes_and_no(draw):
    spec = part("P(A) > 0.5", "p > 0.5", ["not p > 0.5", "p > 0.15"])
    questions = draw(spec, params={"p": "between(0.05, 0.95, 0.1)"}, count=10)
    assert Counter(q.parts[0].shown for q in questions) == {"Yes": 5, "No": 5}


def test_mistakes_that_round_alike_give_both_reasons(one):
    (mistake,) = one(part(wrong=["0.01", "0.0098"])).mistakes
    assert mistake.shown == "0.010"
    assert mistake.why.startswith("Slip 0.") and mistake.why.endswith("Slip 1.")


@pytest.mark.parametrize("p", ["0.001", "0.002", "0.009"])
def test_an_answer_of_one_figure_is_exact(one, p):
    assert one(part(), p).accept == (p, p)


def test_carrying_on_never_reaches_zero(draw):
    gap = part("1000 * P(A) - 333", "1000 * chance - 333", decimals=2)
    (question,) = draw(part(), gap, params={"p": "1/3"}, count=1)
    assert question.parts[1].accept == ("0.32", "0.34")
    mixed = draw(part(), gap, params={"p": "one_of(1/3, 2/3)"})
    assert {q.params["p"] for q in mixed} == {"2/3"}


def test_a_mistake_stays_wrong_when_it_carries_an_answer_on(draw):
    later = part("900 * P(A)", "900 * chance", ["9", "900 * chance + 0.2"], decimals=2)
    questions = draw(part(), later, params={"p": "one_of(1/3, 1/4)"})
    assert {q.params["p"] for q in questions} == {"1/4"}


def table(z):
    """A learner's look-up, from scipy."""
    entry = Fraction(fixed(norm.cdf(float(fixed(abs(z), 2))), 4))
    return entry if z >= 0 else 1 - entry


NORMAL = {
    "params": {"sd": "one_of(3, 7, 8, 11)", "a": "between(-7, -1)", "b": "between(1, 7)"},
    "model": {"X": "normal(0, sd)"},
    "steps": {"left": "phi(a / sd)", "tail": "1 - phi(b / sd)"},
}


@pytest.mark.parametrize(
    ("ask", "answer", "decimals", "by_table"),
    [
        ("P(X < a)", "left", 4, lambda a, b: table(a)),
        ("P(X > b)", "tail", 3, lambda a, b: 1 - table(b)),
        ("P(a < X < b)", "1 - tail - left", 4, lambda a, b: table(b) - table(a)),
        ("2 * P(X > b)", "2 * tail", 4, lambda a, b: 2 - 2 * table(b)),
        ("5000 * P(X > b)", "5000 * tail", 0, lambda a, b: 5000 * (1 - table(b))),
    ],
)
def test_what_the_table_gives_is_accepted_and_little_else(draw, ask, answer, decimals, by_table):
    for question in draw(part(ask, answer, decimals=decimals), **NORMAL):
        (made,), sd = question.parts, given(question, "sd")
        read = by_table(given(question, "a") / sd, given(question, "b") / sd)
        assert accepts(made, read) and accepts(made, fixed(read, decimals))
        if sd != 8:  # Eighths are ties, which may be read either way.
            low, high = map(float, made.accept)
            assert high - low < abs(read - made.value) + 4 * 10**-decimals


def test_a_later_part_carries_on_from_the_rounded_reading(draw):
    later = part("900 * P(X > b)", "900 * tail", decimals=2)
    for question in draw(part("P(X > b)", "tail"), later, **NORMAL):
        read = 1 - table(given(question, "b") / given(question, "sd"))
        assert accepts(question.parts[1], 900 * Fraction(fixed(read, 3)))
        assert accepts(question.parts[1], 900 * read)


def test_the_table_never_makes_a_mistake_right(draw):
    spec = part("P(X > b)", "tail", ["left + 1", "1 - phi(b / (sd + 0.1))"])
    for question in draw(spec, **NORMAL):
        (made,) = question.parts
        slipped = 1 - table(given(question, "b") / (given(question, "sd") + Fraction(1, 10)))
        assert len(made.mistakes) == 2 and not accepts(made, fixed(slipped, made.decimals))


def test_the_table_never_changes_a_yes_to_a_no(draw):
    keys = NORMAL | {"params": {"sd": "1000", "a": "-1", "b": "between(1276, 1290)"}}
    questions = draw(part("P(X > b) < 0.1", "tail < 0.1"), **keys)
    assert {given(q, "b") for q in questions} == {*range(1276, 1291)} - {1282, 1283, 1284, 1285}


def test_past_the_end_of_the_table(one):
    keys = {"model": {"X": "normal(0, 1)"}, "steps": {"below": "phi(p)"}}
    inside = one(part("P(-1 < X < p)", "below - phi(-1)", decimals=5), "3.7", **keys)
    assert inside.accept == ("0.84110", "0.84130")
    tail = one(part("P(X > p)", "1 - below", decimals=6), "3.7", **keys)
    assert tail.accept == ("0.000107", "0.000200")


@pytest.mark.parametrize(
    ("ask", "answer", "z", "is_told"),
    [
        ("1000 * P(X > p)", "1000 * (1 - phi(p))", "3.8", True),
        ("1000 * P(X > p)", "1000 * (1 - phi(p))", "1.8", False),
        ("9 * P(p < X < p + 0.003)", "9 * (phi(p + 0.003) - phi(p))", "0.47", True),
        ("P(X > p) > 0.00001", "1 - phi(p) > 0.00001", "3.8", True),
    ],
)
def test_a_part_says_so_where_the_table_cannot_answer_it(one, ask, answer, z, is_told):
    made = one(part(ask, "found"), z, model={"X": "normal(0, 1)"}, steps={"found": answer})
    assert ("use a calculator" in made.prompt) == is_told


def test_the_table_read_backwards(one):
    search = "min(k for k in range(1200, 1400) if phi(k / 1000) >= p)"
    model = {"X": "normal(0, 1000)", "n": "unknown(0, 3000, whole=True)"}
    spec = part("smallest(n, P(X < n) >= p)", "least")
    made = one(spec, "0.9", model=model, steps={"least": search})
    assert (made.shown, made.accept) == ("1282", ("1280", "1290"))


@pytest.mark.parametrize(
    ("tolerance", "p", "accept"),
    [
        ("0.05", "0.3", ("0.250", "0.350")),
        ("+/- 0.05", "0.3", ("0.250", "0.350")),
        ("2%", "0.161", ("0.15778", "0.16422")),
        ("0", "0.3", ("0.300", "0.300")),
        ("0.0001", "1/3", ("0.3329", "0.33334")),
    ],
)
def test_a_tolerance_holds_the_shown_and_the_exact_answer(one, tolerance, p, accept):
    assert one(part(tolerance=tolerance), p).accept == accept


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (part(tolerance="-0.1"), "0 or more"),
        (part(tolerance="some"), "0 or more"),
        (part(tolerance="100%"), "would accept 0"),
        (part(tolerance="0.3"), "would accept 0"),
        (part(tolerance="0.1", wrong=["2", "p + 0.05"]), "`tolerance` smaller"),
        (part(tolerance="0.1", wrong=["2"], kind="formula"), "Only a number part"),
        (part("P(A) > 0", "p > 0", tolerance="0.1"), "does not suit"),
        (part("P(A) > 0", "p > 0", unit="percent"), "does not suit"),
        (part(unit="cm"), "in the prompt"),
        (part("var(A)", "p * (1 - p)", unit="percent"), r"write 100 \*"),
        (part("sd(A) / E(A)", "sqrt((1 - p) / p)", unit="percent"), "not clear whether"),
        (part("P(A) / p + 1", "2", unit="percent"), "not clear whether"),
        (part("P(100 * A > 1) / p", "1", unit="percent"), "not clear whether"),
    ],
)
def test_nonsense_is_refused_with_its_line(one, spec, words):
    with pytest.raises(TemplateError, match=words) as raised:
        one(spec)
    assert raised.value.place.line


@pytest.mark.parametrize(
    ("ask", "answer", "wrong", "model"),
    [
        ("100 * P(A)", "100 * p", "50", None),
        ("P(A) * 100", "100 * p", "50", None),
        ("P(A)", "p", "0.5", None),
        ("P(A)", "100 * p", "50", None),
        ("1 - P(not A)", "p", "0.5", None),
        ("P(A) - P(A and not A)", "p", "0.5", None),
        ("P(A)", "p", "100 * (1 / 2)", None),
        ("100 - 100 * P(not A)", "100 * p", "50", None),
        ("100 * E(A) / E(1)", "100 * p", "50", None),
        ("E(R) / 100", "p", "0.5", {"R": "normal(100 * p, 1)"}),
        ("solve(q, P(A) == p)", "p", "0.5", {"q": "unknown(0, 1)", "A": "bernoulli(q)"}),
    ],
)
def test_a_percentage_is_the_same_however_it_is_asked(one, ask, answer, wrong, model):
    made = one(part(ask, answer, [wrong], unit="percent"), "0.0825", model=model)
    assert (made.unit, made.shown, made.accept) == ("percent", "8.25", ("8.24", "8.26"))
    assert made.mistakes[0].shown == "50.00"
    assert made.instruction.startswith("Answer as a percentage, to 2 decimal places")


def test_a_mistake_left_as_a_proportion_draws_a_warning(library):
    spec = part("100 * P(A)", "100 * chance", ["100 - 100 * p", "1 - p"], unit="percent")
    text = template(spec, params={"p": "between(0.1, 0.4, 0.01)"}, solution=r"\var{chance | pct}")
    ((finding,),) = (report.findings for report in generator.check_templates(library(text)))
    assert "looks like a proportion" in finding.message
    assert "1 - p" in finding.place.text


def test_a_tolerance_that_costs_most_variants_draws_a_warning(library):
    params, solution = {"p": "between(0.01, 0.4, 0.01)"}, r"\var{chance}"
    text = template(part(tolerance="0.25"), params=params, solution=solution)
    ((finding,),) = (report.findings for report in generator.check_templates(library(text)))
    assert finding.message.startswith("63% of draws are unfit")


def test_a_verdict_never_differs_from_what_the_rounded_answer_before_it_gives(draw):
    params = {"p": "between(0.281, 0.319, 0.001)"}
    for question in draw(part(decimals=2), part("P(A) > 0.3", "chance > 0.3"), params=params):
        first, second = question.parts
        assert (Fraction(first.shown) > Fraction("0.3")) == second.value


def test_an_answer_that_is_in_percent_already_is_carried_on(draw):
    first = part("sd(M) / 100", "se / 100", unit="percent")
    questions = draw(
        first,
        part("500 * sd(M)", "500 * se", decimals=1),
        params={"s": "between(2, 9, 0.1)", "n": "one_of(2, 3, 5, 7)"},
        model={"M": "mean_of(normal(5, s), n)"},
        steps={"se": "s / sqrt(n)"},
        count=100,
    )
    assert all(accepts(q.parts[1], 500 * Fraction(q.parts[0].shown)) for q in questions)


@pytest.mark.parametrize(
    ("ask", "solution", "checks", "warned"),
    [
        ("P(A) > 0.3", r"\var{chance}", {}, []),
        ("P(A) > 0.3", r"\var{twice}", {}, ["`twice`"]),
        ("P(A) > 0.3", r"\var{twice}", {"twice": "2 * P(A)"}, []),
        ("2 * P(A) > 0.6", r"\var{twice}", {}, []),
        ("P(A) > 0.3", r"\var{pair[0]}", {}, []),
        ("P(A) > 0.3", r"\var{pair[1]}", {}, ["`pair[1]`"]),
    ],
)
def test_a_printed_step_that_only_tips_a_verdict_draws_a_warning(
    library, ask, solution, checks, warned
):
    steps = {"pair": "[p, p * p]", "chance": "pair[0]", "twice": "2 * chance"}
    text = template(
        part(ask, "twice > 0.6"),
        params={"p": "between(0.11, 0.49, 0.02)"},
        steps=steps,
        solution=solution,
        **({"checks": checks} if checks else {}),
    )
    (report,) = generator.check_templates(library(text))
    wording = [finding for finding in report.findings if finding.check == "wording"]
    assert [finding.message.split()[0] for finding in wording] == warned


def test_a_rounded_percentage_is_carried_on_as_a_proportion(draw):
    later = part("900 * P(A)", "900 * chance", decimals=2)
    (question,) = draw(part(unit="percent", decimals=0), later, params={"p": "1/3"}, count=1)
    assert [made.accept for made in question.parts] == [("32", "34"), ("297.00", "300.01")]


def test_a_scaled_part_is_proved(library):
    params, solution = {"p": "between(0.01, 0.4, 0.01)"}, r"It is \var{chance | pct}."
    text = template(part(wrong=["1 - p"], unit="percent"), params=params, solution=solution)
    (report,) = generator.check_templates(library(text))
    assert (report.proof, list(report.findings)) == ("proved", [])


@pytest.mark.parametrize(
    ("spec", "p", "accept"),
    [
        (part(), "0.3", ("0.299", "0.301")),
        (part("100 * P(A)", "100 * p", decimals=0), "0.3", ("30", "30")),
        (part(), "0.001", ("0.001", "0.001")),
        (part(tolerance="2%"), "0.3", ("0.294", "0.306")),
        (part(unit="percent"), "0.0825", ("8.24", "8.26")),
    ],
)
def test_a_part_marks_by_the_range_that_it_shows(library, spec, p, accept):
    made = set_from(library(template(spec, params={"p": p}))).versions[0].questions[0].parts[0]
    assert made.accept == accept
    assert {made.mark(end).verdict for end in accept} == {"right"}
    assert made.mark(accept[1] + ".1" if not made.decimals else accept[1] + "1").verdict == "wrong"
