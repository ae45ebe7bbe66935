"""A formula is released only if it holds whatever its symbols are."""

# ruff: noqa: E501

import json

import pytest

from generator.answers.agreement import agree, require_same_key
from generator.authoring.compiling import compile_template
from generator.authoring.template_file import TemplateFile
from generator.base.chance import Stream
from generator.base.errors import TemplateError, UnfitVariant, VerificationError
from generator.base.numbers import Fraction
from generator.language.expression import Expression
from generator.sets.formulas import comparison
from generator.sets.question import draw_question
from generator.sets.variant import Variant
from generator.solver.solver import Solver


def lines(text):
    pairs = (line.split(":", 1) for line in text.split(";") if line)
    return {name.strip(): value.strip() for name, value in pairs}


def template(params, steps, symbols, model, ask, answer, **more):
    part = {"prompt": "Prompt", "kind": "formula", "ask": ask, "answer": "it"}
    entries = {
        "title": "It",
        "params": lines(params),
        "model": lines(model),
        "steps": lines(steps) | {"it": answer},
        "symbols": {name: name for name in symbols.split()},
        "question": "Question",
        "parts": [part | {"mistakes": [{"value": "7 * it + 7", "why": "No."}]}],
        "solution": "Solution",
    }
    return compile_template(TemplateFile("mine/it", "it.yaml", json.dumps(entries | more)))


def refusal(wrong, seed=0):
    with pytest.raises(VerificationError) as caught:
        draw_question(wrong, Stream(seed))
    return str(caught.value)


COUNT = "X: binomial(n, p)"
RATE = "r: unknown(0, inf); D: observed(exponential(r), xs)"
SUMS = "n: len(xs); s: sum(xs)"
FLIPS = "r: unknown(0, 1); D: observed(bernoulli(r), xs)"
N, P = "n: between(3, 30)", "p: between(0.1, 0.9, 0.1)"
WAIT, FAINT = "T: exponential(r)", "r: between(1, 9) / 10**16"
MEANS = "X: normal(a, 1); Y: normal(b, 1)"
CENTRE = "m: unknown(-inf, inf); D: observed(laplace(m, 1), xs)"

# fmt: off
FORMULAS = {
    # params, steps, symbols, model, ask, the right formula, one that agrees on the hidden numbers
    "constant": (f"{N}; p: 0.5", "", "n p", COUNT, "var(X)", "n * p * (1 - p)", "n * p**2"),
    "left out": (f"{N}; p: 0.5", "", "n p", COUNT, "var(X)", "n * p * (1 - p)", "n / 4"),
    "drawn from one": (f"{N}; p: one_of(0.5)", "", "n p", COUNT, "E(X)", "n * p", "n * (1 - p)"),
    "drawn from two": (f"n: one_of(1, 2); {P}", "", "n p", COUNT, "E(X)", "n * p", "2**(n - 1) * p"),
    "mostly two": (f"n: one_of(2, 2, 2, 2, 2, 2, 2, 3); {P}", "", "n p", COUNT, "E(X)", "n * p", "n**2 * p / 2"),
    "derived": (f"{N}; k: 5; p: k / 10", "", "n p", COUNT, "E(X)", "n * p", "n * (1 - p)"),
    "both at once": ("a: 0; b: 0", "", "a b", "X: normal(a, 1)", "E(X + b)", "a + b", "a + b + a * b"),
    "equal constants": ("a: 2; b: 2", "", "a b", "X: normal(a, b)", "E(X)", "a", "b"),
    "tied": (f"{N}; m: n; {P}", "", "n m p", f"{COUNT}; Y: binomial(m, p)", "E(X + Y)", "(n + m) * p", "2 * n * p"),
    "tied by a sum": (f"{P}; q: 1 - p", "", "p q", "A: bernoulli(p); B: bernoulli(q)", "P(A or B)", "p + q - p * q", "1 - p * q"),
    "abbreviation": (f"{N}; p: 0.5; q: 1 - p", "", "n p q", COUNT, "var(X)", "n * p * q", "n * q**2"),
    "complement": ("p: 0.5; q: 1 - p", "", "p q", "X: categorical([0, 1], [p, q])", "var(X)", "q - q**2", "p**2"),
    "two chances": ("p: 0.5; q: 0.5", "", "p q", "X: categorical([0, 1], [p, q])", "E(X)", "q", "p"),
    "listed chances": ("ps: [0.25, 0.25, 0.5]", "a: ps[0]; b: ps[1]", "a b", "X: categorical([1, 2, 0], ps)", "E(X)", "a + 2 * b", "2 * a + b"),
    "one length": ("xs: draws(2, between(1, 9))", SUMS, "n s", RATE, "argmax(r)", "n / s", "n**2 / (2 * s)"),
    "fixed data": ("xs: [1, 1, 2]", SUMS, "n s", RATE, "argmax(r)", "n / s", "n / (n + 1)"),
    "fixed flips": ("xs: [True, False]", SUMS, "n s", FLIPS, "likelihood(r=0.3)", "0.3**s * 0.7**(n - s)", "0.7**s * 0.3**(n - s)"),
    "counted by hand": ("xs: draws(2, between(1, 9))", "n: 2; s: sum(xs)", "n s", RATE, "argmax(r)", "n / s", "(2 * n - 2) / s"),
    "paired lists": ("xs: [1, 2]; ys: draws(2, between(1, 9))", "n: len(ys); s: sum(y / x for x, y in zip(xs, ys))", "n s", "r: unknown(0, inf); D: observed([exponential(r / x) for x in xs], ys)", "argmax(r)", "n / s", "2 / s"),
    "zero or one": (f"{P}; k: one_of(0, 1)", "", "p k", "X: categorical([1, 0], [p, 1 - p])", "P(X == k)", "p**k * (1 - p)**(1 - k)", "p**k * (1 - p)"),
    "tiny": ("xs: draws(6, between(300, 900)); t: between(0.001, 0.003, 0.0005)", SUMS, "n s t", RATE, "likelihood(r=t)", "t**n * exp(-t * s)", "t**n * exp(-t)"),
    "at its zero": ("xs: draws(3, between(1, 9)); t: 3 / sum(xs)", SUMS, "n s t", RATE, "3 / t - sum(xs) + 0 * likelihood(r=t) + (len(xs) - 3) / t", "n / t - s", "s - n / t"),
    "tiny rate": ("r: between(1, 9) / 10**9; t: between(1, 20)", "", "r t", WAIT, "P(T <= t)", "1 - exp(-r * t)", "r * t"),
    "steps that cancel": ("r: between(1, 9) / 10**12; t: between(1, 20)", "", "r t", WAIT, "P(T <= t)", "1 - exp(-r * t)", "r * t"),
    "lost altogether": (FAINT, "", "r", WAIT, "P(T <= 3)", "1 - exp(-3 * r)", "1 - exp(-4 * r)"),
    "an ask that cancels": ("r: between(5, 6); t: between(5, 6)", "", "r t", WAIT, "1 - P(T <= t)", "exp(-r * t)", "exp(-r * t - 1)"),
    "both tiny": ("r: between(1, 9) / 10**9; t: between(1, 9) / 10**8", "", "r t", WAIT, "P(T <= t)", "1 - exp(-r * t)", "r * t"),
    "tiny constant": ("n: 100; p: 0.000001", "", "n p", COUNT, "sd(X)", "sqrt(n * p * (1 - p))", "sqrt(n * p)"),
    "all but sure": (f"{N}; p: 1 - between(1, 9) / 10**8", "", "n p", COUNT, "sd(X)", "sqrt(n * p * (1 - p))", "sqrt(n * (1 - p))"),
    "huge": ("n: between(2, 9) * 10**6; s: between(2, 20)", "", "n s", "X: mean_of(normal(0, s), n)", "sd(X)", "s / sqrt(n)", "s / sqrt(n - 1)"),
    "drawn from a huge one": ("n: between(2, 9) * 10**7; m: n + between(1, 9)", "", "n m", "X: normal(0, sqrt(n + m))", "sd(X)", "sqrt(n + m)", "sqrt(2 * n)"),
    "a vanishing term": ("r: between(5, 9); t: between(5, 9)", "", "r t", WAIT, "E(min(T, t))", "(1 - exp(-r * t)) / r", "1 / r"),
    "tiny data": ("xs: draws(3, between(1, 9) / 10**9); t: between(1, 3)", SUMS, "n s t", RATE, "likelihood(r=t)", "t**n * exp(-t * s)", "t**n * (1 - t * s)"),
    "below": ("p: 0.5", "", "p", "A: bernoulli(p)", "min(P(A), P(not A))", "min(p, 1 - p)", "1 - p"),
    "far above": ("p: 0.1", "", "p", "A: bernoulli(p)", "min(P(A), P(not A))", "min(p, 1 - p)", "p"),
    "reversed": ("a: 500; b: 3", "", "a b", MEANS, "abs(E(X) - E(Y))", "abs(a - b)", "a - b"),
    "reversed chances": ("p: 0.2; q: 0.8", "", "p q", "X: categorical([0, 1], [p, q])", "max(P(X == 0), P(X == 1))", "max(p, q)", "q"),
    "reversed list": ("ps: [0.1, 0.2, 0.7]", "a: ps[0]; b: ps[2]", "a b", "X: categorical([0, 1, 2], ps)", "max(P(X == 0), P(X == 2))", "max(a, b)", "b"),
}
# fmt: on
formulas = pytest.mark.parametrize("row", FORMULAS.values(), ids=FORMULAS)


@formulas
def test_a_right_formula_is_released(row):
    right = template(*row[:6])
    assert len({draw_question(right, Stream(seed))[1].parts[0].value for seed in range(4)}) == 1


@formulas
def test_a_formula_that_holds_only_for_its_hidden_numbers_is_refused(row):
    wrong = template(*row[:5], row[6])
    for seed in range(4):
        assert "The steps give" in refusal(wrong, seed)


# fmt: off
HONEST = {
    # Each is right for the values that its author means.
    "past the range": ("b: 5; c: 4", "", "b c", "X: uniform(0, b)", "P(X < c)", "c / b"),
    "a natural sign": ("a: 3; s: 2", "", "a s", "X: normal(0, s)", "sd(a * X)", "a * s"),
    "a drawn order": ("a: between(500, 600); b: between(100, 400)", "", "a b", MEANS, "abs(E(X) - E(Y))", "a - b"),
    "an order by definition": ("c: between(100, 400); b: c + between(100, 200)", "", "b c", "X: uniform(0, b)", "E(min(X, c))", "c - c**2 / (2 * b)"),
    "above a given": ("c: between(60, 90)", "", "c", "X: uniform(50, 100)", "E(max(X, c))", "75 + (c - 50)**2 / 100"),
    "a drawn side": ("p: between(0.95, 0.99, 0.01)", "", "p", "A: bernoulli(p)", "min(P(A), P(not A))", "1 - p"),
    "a whole cut": ("n: 12; k: 4", "", "n k", "X: empirical(range(1, n + 1))", "P(X <= k)", "k / n"),
    "shared out": ("n: between(100, 200); ks: split(n, 2)", "a: ks[0]", "n a", "X: categorical([1, 0], shares(ks)); Y: normal(n, 1)", "E(X) + 0 * E(Y)", "a / n"),
    "too long a fraction": ("n: 1000; p: 0.001", "", "n p", COUNT, "P(X >= 1)", "1 - (1 - p)**n"),
    "all but certain": ("r: 40", "", "r", "X: poisson(r)", "P(X >= 2)", "1 - exp(-r) * (1 + r)"),
    "the largest": ("xs: draws(4, between(90, 110))", "top: max(xs)", "top", "w: unknown(0, inf); D: observed(uniform(0, w), xs)", "argmax(w)", "top"),
    "a median": ("xs: draws(5, between(1, 90))", "mid: sorted(xs)[2]", "mid", CENTRE, "argmax(m)", "mid"),
    "sorted data": ("xs: sorted(draws(5, between(1, 90)))", "mid: xs[2]", "mid", CENTRE, "argmax(m)", "mid"),
    "sorted constants": ("xs: sorted([3, 1, 4, 2, 5])", "mid: xs[2]", "mid", CENTRE, "argmax(m)", "mid"),
    "written in order": ("xs: [1, 2, 3, 4, 5]", "mid: xs[2]", "mid", CENTRE, "argmax(m)", "mid"),
}
# fmt: on


@pytest.mark.parametrize("row", HONEST.values(), ids=HONEST)
def test_a_formula_is_not_held_to_values_that_are_not_meant(row):
    assert draw_question(template(*row), Stream())


def test_an_answer_may_be_a_step_with_a_symbol_of_its_own():
    claim = ("xs: sorted(draws(5, between(1, 20)))", "", "it", CENTRE, "argmax(m)")
    assert draw_question(template(*claim, "xs[2]"), Stream())[1].parts[0].value == "it"
    assert "The steps give" in refusal(template(*claim, "xs[3]"))


@pytest.mark.parametrize(
    ("question", "is_stated"),
    [
        ("It has $0 < c < b$.", True),
        (r"It has $$b \geq c, \quad c > 0.$$", True),
        (r"It has $\frac{c}{b} \le 1$.", True),
        (r"It has $c \in (0, b)$.", True),
        (r"It has $[0, c] \subseteq \left[0, b\right]$.", True),
        (r"It has $2c<2b$.", True),
        ("Think of $P(X < c < b)$.", False),
        ("Suppose $c > 9 b$ instead.", False),
        ("It has $c > 0$.", False),
    ],
)
def test_points_keep_to_an_inequality_that_the_question_states(question, is_stated):
    claim = ("b: 5; c: 4", "", "b c", "X: uniform(0, b)", "E(min(X, c))", "c - c**2 / (2 * b)")
    if is_stated:
        assert draw_question(template(*claim, question=question), Stream())
    else:
        assert "fails at" in refusal(template(*claim, question=question))


def test_a_symbol_goes_as_far_as_require_lets_it():
    claim = ("n: 100; p: 10**-8", "", "n p", COUNT, "sd(X)", "sqrt(n * p)")
    assert "fails at" in refusal(template(*claim, require=["p < 0.001"]))
    claim = ("p: 0.5", "", "p", "A: bernoulli(p)", "min(P(A), P(not A))", "1 - p")
    assert "fails at" in refusal(template(*claim, require=["0.45 < p < 0.7"]))


def test_a_checked_step_is_tried_at_moderate_values():
    changes = {
        "parts": [{"prompt": "Prompt", "ask": "E(T)", "answer": "1 / r"}],
        "checks": {"it": "P(T <= t)"},
        "solution": r"$\var{it | formula}$",
    }
    claim = ("r: between(1, 9) / 10**12; t: between(1, 20)", "", "r t", WAIT, "")
    assert draw_question(template(*claim, "1 - exp(-r * t)", **changes), Stream())
    assert "fails at" in refusal(template(*claim, "r * t", **changes))


def test_noise_excuses_no_number():
    changes = {"parts": [{"prompt": "Prompt", "ask": "10**16 * P(T <= 1)", "answer": "it"}]}
    changes["solution"] = r"$\var{it | formula}$"
    claim = (FAINT, "", "r", WAIT, "", "10**16 * (1 - exp(-r))")
    assert "The steps give" in refusal(template(*claim, **changes))


@pytest.mark.parametrize(
    ("claim", "more"),
    [
        (("k: between(0, 2); s: between(1, 3)", "", "s", "X: normal(0, s)", "E(exp((k + 0.0001) * X))", "exp((k + 0.0001)**2 * s**2 / 2)"), {}),
        ((f"k: between(0, 2); {P}", "", "p", "A: bernoulli(p)", "k * E(A)", "k * p"), {"require": ["k > 0 or p == 0.5"]}),
        ((f"k: between(0, 2); {N}; {P}", "m: n + k", "n m p", COUNT, "E(X) + k * p", "m * p + k - k"), {}),
    ],
)  # fmt: skip
@pytest.mark.usefixtures("budget")
def test_printed_numbers_that_leave_nothing_to_check_are_drawn_again(claim, more):
    rare = template(*claim, **more)
    for _ in range(2):
        with pytest.raises(UnfitVariant):
            Variant(rare, Stream(), {"k": 0} | ({"p": Fraction(1, 2)} if more else {})).verify()
    assert all(draw_question(rare, Stream(seed))[0].params["k"] != "0" for seed in range(10))


def test_a_number_of_the_story_is_varied():
    claim = (N, "", "n p", COUNT, "E(X)")
    stories = [{"p": 0.5}]
    assert draw_question(template(*claim, "n * p", stories=stories), Stream())
    assert "fails at" in refusal(template(*claim, "n - n * p", stories=stories))


def test_a_formula_in_the_solution_is_varied():
    changes = {
        "parts": [{"prompt": "Prompt", "ask": "sd(X)", "answer": "sqrt(it)"}],
        "solution": r"$\var{it | formula}$",
    }
    claim = (f"{N}; p: 0.5", "", "n p", COUNT, "")
    assert draw_question(template(*claim, "n * p * (1 - p)", **changes), Stream())
    assert "fails at" in refusal(template(*claim, "n * p * p", **changes))


def test_a_tie_that_the_question_states_is_kept():
    claim = ("a: between(1, 9); b: between(1, 9); N: a + b", "", "a b N", "A: bernoulli(a / N)")
    assert "state the relation" in refusal(template(*claim, "P(not A)", "b / N"))
    stated = template(*claim, "P(not A)", "b / N", question="There are $N = a + b$ in all.")
    assert draw_question(stated, Stream())


def test_points_keep_to_require():
    claim = ("a: 5; b: 5", "", "a b", "X: uniform(0, a)", "P(X < b)", "b / a")
    assert draw_question(template(*claim, require=["b <= a"]), Stream())


@pytest.mark.parametrize(
    ("claim", "more", "cause"),
    [
        ((N, "p: 0.5", "n p", "X: binomial(n, 0.5)", "var(X)", "n * p**2"), {}, "does not use `p`"),
        ((f"{N}; {P}", "", "n p", COUNT, "var(X)", "n * p**2"), {"require": ["p == 0.5"]}, "`p` is always 0.5"),
        ((f"{N}; {P}", "m: n", "n m p", COUNT, "E(X)", "m * p"), {}, "always equal"),
        ((f"{N}; p: 0.5; q: 1 - p", "", "n p", COUNT, "var(X)", "n * p * q"), {}, "prints a number"),
        (("xs: [1, 2]", SUMS, "n s", RATE, "argmax(r)", "len(xs) / s"), {}, "prints a number"),
        (("xs: draws(3, between(500, 900)); t: between(1, 3)", SUMS, "n s t", RATE, "likelihood(r=t)", "t * exp(-s)"), {"require": ["s > 1500 and t >= 1"]}, "a wrong one would pass"),
        (("a: between(20, 30); t: between(2, 5)", "", "a t", "X: exponential(a)", "P(X < t)", "1 - exp(-2 * a * t)"), {"require": ["a * t >= 40"]}, "a wrong one would pass"),
        ((f"{FAINT}; t: between(1, 9)", "", "r t", WAIT, "P(T <= t)", "1 - exp(-2 * r * t)"), {"require": ["r * t < 10**-13"]}, "lost in rounding"),
    ],
)  # fmt: skip
def test_points_that_tell_nothing_are_refused_with_the_cause(claim, more, cause):
    assert cause in refusal(template(*claim, **more))


def test_a_mistake_is_the_same_formula_only_at_every_point():
    mistakes = [{"value": value, "why": value} for value in ("n * p**2", "n * (p - p**2)")]
    part = {"prompt": "It", "kind": "formula", "ask": "var(X)", "answer": "it"}
    right = template(*FORMULAS["constant"][:6], parts=[part | {"mistakes": mistakes}])
    (listed,) = draw_question(right, Stream())[1].parts[0].mistakes
    assert listed.shown == r"$n\,p^{2}$"


def test_a_mistake_is_compared_with_the_numbers_that_it_prints():
    mistakes = [
        {"value": value, "why": "No."} for value in ("n", "n * p * k + n * (1 - k) * p * p")
    ]
    part = {"prompt": "It", "kind": "formula", "ask": "E(X)", "answer": "it", "mistakes": mistakes}
    right = template(f"{N}; {P}; k: between(1, 2)", "", "n p", COUNT, "", "n * p", parts=[part])
    for k in (1, 2):
        assert len(draw_question(right, Stream(), {"k": k})[1].parts[0].mistakes) == k


def test_points_are_solved_once_for_each_shape(monkeypatch):
    right = template(f"{N}; p: 0.25", "", "n p", COUNT, "E(X)", "p * n")
    draw_question(right, Stream())
    solved, answer = [], Solver.answer
    monkeypatch.setattr(Solver, "answer", lambda *given: solved.append(1) or answer(*given))
    for seed in range(5):
        draw_question(right, Stream(seed))
    assert len(solved) == 5


def test_another_thread_may_empty_the_remembered_points(monkeypatch):
    class EmptiedAtOnce(dict):
        def __setitem__(self, shape, points):
            super().__setitem__(shape, points)
            self.clear()

    monkeypatch.setattr(comparison, "_checked", EmptiedAtOnce())
    *claim, right, wrong = FORMULAS["constant"]
    assert draw_question(template(*claim, right), Stream())[1].parts[0].shown
    assert "must hold whatever its symbols are" in refusal(template(*claim, wrong))


def test_tiny_values_are_told_apart():
    assert not agree(1e-12, 2e-12, None)
    assert not agree(0, 1e-12, None)
    assert agree(1e-12, 1.0000001e-12, None)


@pytest.mark.parametrize(
    ("steps", "solver", "problem"),
    [
        (Fraction(1, 1000), 0.001009, "too small"),
        (0, 0.000009, "too small"),
        (0.123504, 0.123498, "round differently"),
        (Fraction(625, 10000), 0.06249999999, ""),
        (Fraction(196, 100), 1.959996, ""),
        (0, 1e-17, ""),
    ],
)
def test_a_number_must_be_the_same_key_for_the_solver(steps, solver, problem):
    assert agree(steps, solver, 3)
    try:
        require_same_key(steps, solver, 3, Expression("1"))
    except TemplateError as error:
        assert isinstance(error, UnfitVariant)
        assert problem
        assert problem in error.message
    else:
        assert not problem
