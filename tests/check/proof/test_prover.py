"""The proof: right templates are proved, wrong ones never are, and a refutation is real."""

# ruff: noqa: E501

import itertools
import json
import random

import pytest

from generator import TemplateError
from generator.authoring.compiling import compile_template
from generator.authoring.template_file import TemplateFile
from generator.base.chance import Stream
from generator.base.errors import UnfitVariant
from generator.check.proof import prover
from generator.check.proof.prover import prove
from generator.check.proof.symbolic import algebra
from generator.language import limits
from generator.sets.question import make_question
from generator.sets.variant import Variant


def lines(text):
    pairs = (line.split(":", 1) for line in text.split(";") if line)
    return {name.strip(): value.strip() for name, value in pairs}


def template(params, model, ask, answer, **more):
    """`params` and `model` are `name: expression` lines, separated by semicolons."""
    entries = {
        "title": "It",
        "params": lines(params),
        "model": lines(model),
        "question": "Question",
        "parts": [{"prompt": "Prompt", "ask": ask, "answer": answer}],
        "solution": "Solution",
    }
    return compile_template(TemplateFile("mine/it", "it.yaml", json.dumps(entries | more)))


@limits.budget()
def fails(variant):
    try:
        make_question(variant)
    except UnfitVariant:
        return False
    except TemplateError:
        return True
    return False


def assert_refuted(wrong):
    result = prove(wrong)
    assert result.status == "refuted", result.reason
    assert fails(Variant(wrong, Stream(), result.settings))
    return result


P = "p: between(0.1, 0.9, 0.01)"
PQ = f"{P}; q: between(0.1, 0.9, 0.05)"
AB = "a: between(2, 9); b: between(2, 9)"
DATA = "n: between(2, 3); xs: draws(n, between(1, 9))"
COIN = "A: bernoulli(p)"
RATE = "t: unknown(0, inf); D: observed(exponential(t), xs)"

# fmt: off
CLAIMS = [
    # params, model, ask, the right answer, a wrong one
    (PQ, f"{COIN}; B: bernoulli(q if A else 0.1)", "P(A, given=B)", "p*q / (p*q + (1-p)/10)", "p*q / (p*q + 0.1)"),
    (PQ, f"{COIN}; B: bernoulli(q)", "P(A or B)", "1 - (1-p) * (1-q)", "1 - (1-p) * (1+q)"),
    (f"{P}; n: between(5, 500)", f"{COIN}; M: mean_of(A, n)", "sd(M)", "sqrt(p - p**2) / n**0.5", "sqrt(p - p**2) / n"),
    ("xs: draws(5, between(1, 50))", "X: empirical(xs)", "var(X)", "mean([(x - mean(xs))**2 for x in xs])", "sum((x - mean(xs))**2 for x in xs) / 4"),
    ("ps: split(1, 3, 0.05)", "X: categorical([0, 1, 2], ps); Y: X**2", "corr(X, -X)", "-1 + ps[0] - ps[0]", "1"),
    ("ps: shuffled([0.1, 0.2, 0.3, 0.4])", "X: categorical(range(4), ps)", "P(X > 0)", "1 - ps[0]", "1 - ps[1]"),
    (f"{P}; n: between(4, 30); k: between(0, 3)", "X: binomial(n, p)", "P(X > k)", "1 - sum(comb(n, i) * p**i * (1-p)**(n-i) for i in range(k + 1))", "1 - sum(comb(n, i) * p**i * (1-p)**(n-i) for i in range(k))"),
    (f"{P}; n: between(4, 7)", "X: binomial(n, p)", "P(X >= 3)", "sum(comb(n, i) * p**i * (1-p)**(n-i) for i in range(3, n + 1))", "sum(comb(n, i) * p**i * (1-p)**(n-i) for i in range(3, n))"),
    (f"{P}; k: between(1, 4)", "X: geometric(p)", "P(X > k)", "(1 - p)**k", "(1 - p)**(k - 1)"),
    (AB, "X: poisson(a / b)", "E(X, given=X >= 1)", "a / b / (1 - exp(-a / b))", "a / b"),
    (P, f"{COIN}; S: sum_of(2 * A, 3)", "P(S == 4)", "3 * p**2 * (1 - p)", "p**2 * (1 - p)"),
    (AB, "X: normal(a, b)", "P(X > 5)", "phi((a - 5) / b)", "phi((5 - a) / b)"),
    (AB, "X: normal(0, b)", "P(abs(X) < a)", "2 * phi(a / b) - 1", "phi(a / b)"),
    (AB, "X: normal(a, b); Y: normal(1, 2)", "P(X > Y)", "phi((a - 1) / sqrt(b**2 + 4))", "phi((a - 1) / (b + 2))"),
    (AB, "M: mean_of(normal(0, a), b)", "P(M < 1)", "phi(sqrt(b) / a)", "phi(b / a)"),
    (AB, "X: normal(a, b)", "density(X, 1)", "exp(-(1-a)**2 / (2 * b**2)) / sqrt(2 * pi * b**2)", "exp(-(1-a)**2 / (2 * b**2)) / sqrt(6.283 * b)"),
    (AB, "X: normal(0, b)", "E(abs(X))", "b * sqrt(2 / pi)", "b * sqrt(1 / pi)"),
    (AB, "X: exponential(1 / a)", "P(X > b + 1, given=X > 1)", "exp(-b / a)", "exp(-(b + 1) / a)"),
    (AB, "X: laplace(0, a)", "P(X < b)", "1 - exp(-b / a) / 2", "1 - exp(-b / a)"),
    (AB, "X: uniform(0, a)", "P(X < b)", "min(1, b / a)", "b / a"),
    (P, "X: uniform(0, 1); Y: uniform(0, 1)", "P(X + Y < p)", "p**2 / 2", "p**2"),
    (P, "X: beta(2, 3)", "P(X < p)", "6 * p**2 - 8 * p**3 + 3 * p**4", "6 * p**2 - 8 * p**3 + 4 * p**4"),
    (f"{AB}; {P}", "X: custom(a * x**(a - 1) / b**a, 0, b)", "P(X < p * b)", "p**a", "p**b"),
    (AB, "X: custom(a / x**(a + 1), 1, inf)", "E(X)", "a / (a - 1)", "a / (a + 1)"),
    (f"{AB}; {P}", "X: custom(a * b * x**(a - 1) * exp(-b * x**a), 0, inf)", "P(X > p)", "exp(-b * p**a)", "exp(-b * p * a)"),
    (f"k: between(1, 3); {P}", "X: custom((k + 1) * (1 - x)**k, 0, 1)", "P(X > p)", "(1 - p)**(k + 1)", "(1 - p)**k"),
    (AB, "u: unknown(0, inf)", "integral(u**a * exp(-b * u), over=u)", "factorial(a) / b**(a + 1)", "factorial(a) / b**a"),
    (AB, "u: unknown(1, a)", "integral(b / u, over=u)", "b * log(a)", "log(a * b)"),
    (DATA, RATE, "argmax(t)", "n / sum(xs)", "sum(xs) / n"),
    (DATA, RATE, "log_likelihood(t=2)", "n * log(2) - 2 * sum(xs)", "n * 0.69 - 2 * sum(xs)"),
    (DATA, RATE, "slope(log_likelihood(), over=t, at=3)", "n / 3 - sum(xs)", "sum(xs) - n / 3"),
    (DATA, "s: unknown(0, inf); D: observed(normal(0, s), xs)", "argmax(s)", "sqrt(mean([x**2 for x in xs]))", "mean(xs)"),
    (f"{AB}; k: between(1, 9)", "t: beta(a, b); D: observed(binomial(10, t), k)", "argmax(t)", "(k + a - 1) / (8 + a + b)", "(k + a) / (10 + a + b)"),
    ("ys: draws(3, between(1, 9))", "a: unknown(-inf, inf); b: unknown(-inf, inf); D: observed([normal(a + b * x, 1) for x in range(3)], ys)", "argmax(b)", "(ys[2] - ys[0]) / 2", "ys[1] - ys[0]"),
    (PQ, "x: unknown(0, 1); A: bernoulli(x); B: bernoulli(q if A else 0.1)", "solve(x, P(A, given=B) == p)", "p / (p + 10 * q * (1 - p))", "p / (p + 10 * q)"),
    (f"{AB}; {P}", "t: unknown(0, inf); X: exponential(t)", "solve(t, P(X > a) == p)", "-log(p) / a", "-log(1 - p) / a"),
    (f"{AB}; {P}", "n: unknown(1, inf, whole=True); M: mean_of(normal(0, a), n)", "smallest(n, sd(M) <= p)", "ceil((a / p)**2)", "floor((a / p)**2) + 1"),
    (f"{AB}; {P}", "n: unknown(1, inf, whole=True); M: mean_of(normal(0, a), n)", "smallest(n, sd(M) < p)", "floor((a / p)**2) + 1", "ceil((a / p)**2)"),
    ("p: between(0.01, 0.3, 0.01); q: one_of(0.93, 0.97)", "n: unknown(1, inf, whole=True); X: binomial(n, p)", "smallest(n, P(X >= 1) >= q)", "ceil(log(1 - q) / log(1 - p))", "floor(log(1 - q) / log(1 - p))"),
    (PQ, "x: unknown(0, 1); A, B: joint([x, p - x, q - x, 1 - p - q + x])", "minimum(P(A and B), over=x)", "max(0, p + q - 1)", "p + q - 1"),
    (AB, "w: unknown(0, 1); X: normal(0, a); Y: normal(0, b)", "argmin(var(w * X + (1 - w) * Y), over=w)", "b**2 / (a**2 + b**2)", "b / (a + b)"),
    (AB, "t: unknown(0, pi); X: normal(0, a); Y: normal(0, b)", "maximum(var(cos(t) * X + sin(t) * Y), over=t)", "max(a, b)**2", "min(a, b)**2"),
    ("c: draws(4, between(1, 30))", "A, B: joint(shares(c))", "independent(A, B)", "c[0] / (c[0] + c[1]) == c[2] / (c[2] + c[3])", "c[0] * c[1] == c[2] * c[3]"),
    (PQ, f"{COIN}; B: bernoulli(q)", "P(A) > P(B)", "p > q", "p >= q"),
]
# fmt: on
claims = pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: claim[2])


@claims
@pytest.mark.usefixtures("budget")
def test_right_answers_are_proved(claim):
    right = template(*claim[:4])
    assert prove(right) == prover.Proof("proved")
    assert not fails(Variant(right, Stream(claim)))


@claims
def test_wrong_answers_are_refuted_on_a_real_variant(claim):
    assert_refuted(template(*claim[:3], claim[4]))


@pytest.mark.parametrize(
    "answer",
    [
        "p if n != 617 else 1 - p / 2",
        "p + (n == 617)",
        "p * (n - 617) / (n - 617)",
        "p + max(0, 1 - abs(n - 617))",
        "p + floor(1 / (1 + (n - 617)**2))",
        "p + 0 * log(abs(n - 617))",
        "p + (n == 617 and p == 0.37)",
    ],
)
def test_a_fault_at_one_value_is_found(answer):
    wrong = template(f"{P}; n: between(1, 1000)", COIN, "P(A)", answer)
    assert assert_refuted(wrong).settings["n"] == 617


@pytest.mark.parametrize(
    ("params", "model", "ask", "answer"),
    [
        ("a: between(-1, 99)", "X: normal(0, 1)", "sd(a * X)", "a"),
        ("p: between(0, 1.001, 0.001)", COIN, "P(A)", "p"),
        ("p: between(0, 0.99, 0.01)", COIN, "outcomes() + P(A)", "2 + p"),
        (P, f"{COIN}; Unused: bernoulli(p + 0.11)", "P(A)", "p"),
        (PQ, "X: categorical([0, 1], [p, q])", "P(X == 0)", "p / (p + q)"),
        (AB, "X: custom(x / a, 0, a)", "P(X < 1)", "1 / a**2"),
        (AB, "x: unknown(-9, 9); X: normal(x, a)", "solve(x, E(X)**2 == b**2)", "b"),
        (AB, "x: unknown(0, 9, whole=True); X: normal(x, 1)", "solve(x, b * E(X) == a)", "a / b"),
        (P, "x: unknown(0, 0.89); A: bernoulli(x)", "solve(x, P(A) == p)", "p"),
        (P, COIN, "P(A) > 0", "1"),
    ],
)
def test_a_model_that_can_fail_is_refuted(params, model, ask, answer):
    assert_refuted(template(params, model, ask, answer))


@pytest.mark.parametrize(
    ("model", "ask"),
    [
        ("x: unknown(0, 20); X: normal(x - a, 1)", "argmax(E(X**2), over=x)"),
        ("x: unknown(0, 20); D: observed(normal(0, 1), 1 / (1 + (x - a)**2))", "argmax(x)"),
        ("x: unknown(0, 99); X: normal(x - a, 1)", "argmax(E(X)**3 - 9 * E(X)**2, over=x)"),
        ("x: unknown(0, 20); X: normal(x - a, 1)", "argmax(9 * (x == 0) - E(X)**2 / 99, over=x)"),
    ],
)
def test_a_stationary_point_that_is_not_the_highest_is_refuted(model, ask):
    assert_refuted(template("a: between(2, 9)", model, ask, "a"))


def test_identities_are_told_from_coincidences():
    model = "x: unknown(0, 1); y: unknown(0, 1); A: bernoulli(x); B: bernoulli(y)"
    assert (
        prove(template("", model, "always(P(A and B) == P(A) * P(B))", "True")).status == "proved"
    )
    assert_refuted(template("", model, "always(P(A or B) == P(A) + P(B))", "True"))
    assert prove(template("", model, "always(P(A) != 0.123)", "True")).status != "proved"


@pytest.mark.parametrize(
    ("model", "claim", "holds"),
    [
        ("", "P(A) < 1", False),
        ("", "P(A) <= 1", True),
        ("", "P(A) != p / 7", False),
        ("; B: bernoulli(0.9 if A else p / 999)", "P(A, given=B) > 0.5", False),
        ("; B: bernoulli(0.95 if A else p)", "P(A, given=B) >= P(A)", True),
        ("; y: unknown(0, 1); B: bernoulli(y)", "P(A and B) < P(A)", False),
    ],
)
def test_always_is_decided_on_the_whole_range_with_its_ends(model, claim, holds):
    model = f"x: unknown(0, 1); A: bernoulli(x){model}"
    assert prove(template(P, model, f"always({claim})", str(not holds))).status == "refuted"
    assert prove(template(P, model, f"always({claim})", str(holds))).status != "refuted"


UNIFORM = f"{DATA}; {PQ}", f"t: unknown(0, inf); D: observed(uniform(0, t), xs); {COIN}"
BOUNDARY = {"prompt": "It", "ask": "argmax(t)", "answer": "max(xs)"}


def test_an_unprovable_part_does_not_end_the_proof_of_the_others():
    def with_answer(answer):
        parts = [BOUNDARY, {"prompt": "It", "ask": "P(A) > q", "answer": answer}]
        return template(*UNIFORM, "", "", parts=parts)

    assert prove(with_answer("p > q")) == prover.Proof(
        "swept", "(a): its best value is at a boundary or a corner. The rest is proved."
    )
    assert_refuted(with_answer("p >= q"))


def test_an_unprovable_case_or_region_does_not_end_the_proof_of_the_others():
    rare = {"prompt": "It", "ask": "P(A)", "answer": "p + (p == 0.37)"}
    cases = [{"parts": [BOUNDARY]}, {"parts": [rare]}]
    assert assert_refuted(template(*UNIFORM, "", "", cases=cases)).settings["case"] == 2
    for test in ("q < 0.5", "q > 0.5"):
        ask, answer = f"argmax(t) if {test} else P(A)", f"max(xs) if {test} else {rare['answer']}"
        assert_refuted(template(*UNIFORM, ask, answer))


def test_what_else_stops_a_run_is_refuted():
    claim = (PQ, COIN, "P(A)", "p")
    sign = {"prompt": "It", "ask": "(P(A) > q) - (P(A) < q)", "answer": "(p > q) - (p < q)"}
    choices = [{"value": value, "text": f"Is {value}"} for value in (1, -1, 0)]
    assert prove(template(*claim, parts=[sign | {"choices": choices}])).status == "proved"
    assert_refuted(template(*claim, parts=[sign | {"choices": choices[:2]}]))
    assert_refuted(template(*claim, require=["1 / (p - q) != 0"]))
    assert_refuted(template(*claim, yields={"y": "1 / (P(A) - q)"}))
    mistakes = [{"value": "[2][1 * (p == q)]", "why": "No."}]
    part = {"prompt": "It", "ask": "P(A)", "answer": "p", "mistakes": mistakes}
    assert_refuted(template(*claim, parts=[part]))


def test_a_formula_is_proved_with_its_constants_as_symbols():
    def formula(answer):
        mistakes = [{"value": "7 * n", "why": "No."}]
        part = {"prompt": "It", "kind": "formula", "ask": "var(X)", "answer": answer}
        more = {"symbols": {"n": "n", "p": "p"}, "parts": [part | {"mistakes": mistakes}]}
        return template("n: between(2, 30); p: 0.5", "X: binomial(n, p)", "", "", **more)

    assert prove(formula("n * p * (1 - p)")).status == "proved"
    assert_refuted(formula("n * p**2"))


def in_symbols(params, model, ask, answer, **more):
    part = {"prompt": "It", "kind": "formula", "ask": ask, "answer": answer}
    part["mistakes"] = [{"value": f"7 + 7 * ({answer})", "why": "No."}]
    symbols = {name: name for name in lines(params)}
    return template(params, model, "", "", symbols=symbols, parts=[part], **more)


def test_a_proof_covers_more_than_the_values_that_were_tried():
    claim = ("p: 0.5", "A: bernoulli(p)")
    assert prove(in_symbols(*claim, "max(P(A), 0.01)", "p")).status == "swept"
    assert prove(in_symbols(*claim, "max(P(A), 0.01)", "max(p, 0.01)")).status == "proved"
    assert prove(in_symbols("a: 3", "X: normal(a, 1)", "min(E(X), 900)", "a")).status == "swept"


def test_a_formula_is_proved_within_what_the_question_states():
    claim = ("b: 5; c: 4", "X: uniform(0, b)", "P(X < c)", "c / b")
    assert prove(in_symbols(*claim, question="It has $0 < c < b$.")).status == "proved"
    assert prove(in_symbols(*claim)).status == "swept"


def test_a_formula_need_not_hold_where_there_is_no_model():
    claim = ("a: 2; b: 9", "X: uniform(a, b)", "var(X)", "(b - a)**2 / 12")
    assert prove(in_symbols(*claim)).status == "proved"


def ruled(params, model, ask, steps, answer="it", **more):
    solution = r"$\var{it | rule}$"
    return template(params, model, ask, answer, steps=lines(steps), solution=solution, **more)


HALF = ("n: between(5, 60); p: 0.5", "X: binomial(n, p)")


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ((*HALF, "var(X)", "it: n * p * (1 - p)"), "proved"),
        ((*HALF, "var(X)", "it: n * p**2"), "refuted"),
        ((*HALF, "var(X)", "it: n / 4"), "proved"),
        ((*HALF, "var(X)", "q: 1 - p; it: n * q**2"), "refuted"),
        ((*HALF, "var(X)", "v: n * p**2; it: v"), "refuted"),
        ((*HALF, "2 * var(X)", "it: n * p**2", "2 * it"), "refuted"),
        ((*HALF, "min(E(X), n - E(X))", "it: n * (1 - p)"), "refuted"),
        (("n: between(5, 60); p: one_of(0.5)", HALF[1], "E(X)", "it: n * (1 - p)"), "refuted"),
        (("n: between(5, 60); p: 0.5; q: 0.5", "X: categorical([0, n], [p, q])", "E(X)", "it: n * p"), "refuted"),
        (("n: between(5, 60); xs: [1, 1]", "X: normal(n * xs[0], 1)", "E(X)", "it: n * xs[1]"), "refuted"),
        # Right as far as they go, but not for every value of their letters.
        ((*HALF, "var(X)", "q: 0.5; it: n * p * q"), "swept"),
        ((HALF[0], "X: binomial(n, 0.5)", "var(X)", "it: n * p**2"), "swept"),
        (("a: 50; b: between(10, 49)", "X: normal(a - b, 1)", "abs(E(X))", "it: a - b"), "swept"),
    ],
)  # fmt: skip
def test_a_rule_is_held_to_other_values_of_its_constants(claim, status):
    assert prove(ruled(*claim)).status == status


def test_a_rule_is_held_to_other_values_of_a_number_of_the_story():
    claim = ("n: between(5, 60)", HALF[1], "var(X)", "it: n * p**2")
    assert "A rule must hold" in prove(ruled(*claim, stories=[{"p": 0.5}])).reason


def test_a_rule_that_is_an_answer_does_not_answer_for_later_steps():
    asks = {"E(X)": "it", "E(X) + var(X)": "it + n / 4"}
    parts = [{"prompt": "It", "ask": ask, "answer": answer} for ask, answer in asks.items()]
    assert prove(ruled(*HALF, "", "it: n * p", parts=parts)).status == "proved"


def test_a_difference_too_small_for_the_sweep_is_not_proved():
    assert prove(template(AB, "X: normal(0, a)", "sd(X)", "a + exp(-99)")).status == "swept"
    assert (
        prove(template(AB, "X: normal(0, a)", "sd(X) * pi", "a * 3.141592653589793")).status
        == "swept"
    )


def test_require_leaves_out_what_is_never_drawn():
    claim = (AB, "X: uniform(0, a)", "P(X < b)", "b / a")
    assert prove(template(*claim, require=["b != 4", "b <= a"])).status == "proved"
    assert_refuted(template(*claim, require=["b <= a + 1"]))


def test_every_story_case_part_and_check_counts():
    claim = ("a: between(2, 9)", "X: normal(0, 1)", "sd(a * X)", "a")
    stories = [{"a": "between(1, 5)"}, {"a": "one_of(4, -4)"}]
    assert assert_refuted(template(*claim, stories=stories)).settings["story"] == 2
    words = template(*claim[:3], "a * k", stories=[{"k": 1}, {"k": 1}, {"k": 2}])
    assert assert_refuted(words).settings["story"] == 3
    cases = [{"steps": {"s": "a"}}, {"steps": {"s": "-a"}}]
    assert assert_refuted(template(*claim[:3], "s", cases=cases)).settings["case"] == 2
    parts = [{"prompt": "It", "ask": "sd(a * X)", "answer": answer} for answer in ("a", "2")]
    assert_refuted(template(*claim, parts=parts))
    assert_refuted(template(*claim, steps={"s": "a"}, checks={"s": "var(a * X)"}))


@pytest.mark.parametrize(
    ("params", "value", "only"),
    [
        ("n: between(5, 7); k: between(n, 9)", "k", 9),
        ("n: between(5, 7); k: one_of(n, 2)", "k", 2),
        ("n: between(5, 7); ks: distinct(2, [n, 8, 9])", "ks[1]", 9),
        ("n: between(5, 7); ks: sorted(distinct(2, [n, 6.5, 1]))", "ks[0]", 6),
        ("n: between(5, 7); ks: split(n, 2)", "ks[0]", 6),
    ],
)
def test_draws_keep_their_values_when_an_earlier_one_is_fixed(params, value, only):
    answer = f"p + 0 * len(range(n)) + ({value} == {only})"
    assert_refuted(template(f"{P}; {params}", COIN, "P(A)", answer))
    never = answer.replace(f"== {only}", "> 9")
    assert prove(template(f"{P}; {params}", COIN, "P(A)", never)).status == "proved"


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ((DATA, "t: unknown(0, inf); D: observed(uniform(0, t), xs)", "argmax(t)", "max(xs)"), "boundary"),
        (("n: between(2, 6)", "X: categorical(range(n))", "P(X == 0)", "1 / n"), "each variant"),
        (("n: 3", "X: normal(0, sqrt(n))", "sd(X)", "sqrt(n)"), "each variant"),
        ((f"{P}; n: between(2, 4)", "X: repeat(bernoulli(p), n)", "outcomes()", "2**n"), "each variant"),
        ((AB, "X: uniform(0, 1)", "E(a / (1 + X**2))", "a * pi / 4"), "integral"),
    ],
)  # fmt: skip
def test_what_algebra_does_not_settle_is_swept(claim, reason):
    result = prove(template(*claim))
    assert (result.status, result.settings) == ("swept", None)
    assert reason in result.reason


def test_budgets_are_counts(monkeypatch):
    shapes = template(f"{P}; n: between(1, 12)", COIN, "n * P(A)", "sum(repeat(p, n))")
    assert prove(shapes).status == "proved"
    monkeypatch.setattr(prover, "RUNS", 12)
    assert prove(shapes) == prover.Proof("swept", "it takes too many shapes to prove each one")
    monkeypatch.setattr(algebra, "WORK", 100)
    assert prove(shapes) == prover.Proof("swept", "its algebra is too large")


@pytest.mark.parametrize(
    "extra",
    [
        "(sum(xs) + 1)**40 - (sum(xs)**2 + 2 * sum(xs) + 1)**20",
        "0 * (((p / 3)**999)**999)**999",
        "0 * ((((p + 1)**999 - 2)**999 - 2)**999 > 0)",
    ],
)
def test_huge_algebra_is_given_up(extra, monkeypatch):
    monkeypatch.setattr(algebra, "WORK", algebra.WORK // 20)
    huge = template(f"{P}; xs: draws(12, between(1, 9))", COIN, "P(A)", f"p + {extra}")
    assert prove(huge) == prover.Proof("swept", "its algebra is too large")


@pytest.mark.usefixtures("budget")
def test_the_engine_uses_floats_again_afterwards():
    normal = template(AB, "X: normal(0, sqrt(2))", "a * sd(X)", "a * sqrt(2)")
    assert prove(normal).status == "proved"
    variant = Variant(normal, Stream())
    assert isinstance(variant.solver.answer(variant.case.parts[0].ask)[0], float)


SHAPES = [
    "({} + {})", "({} - {})", "({} * {})", "({} / {})", "abs({})", "min({}, {})", "max({}, {})",
    "floor({} / 2)", "round({} / 4, 1)", "mod({}, 2)", "({})**2", "sqrt(({})**2)", "(1 * ({} < {}))",
    "({} if {} >= {} else {})", "(1 * ({} == {}))", "exp(log(1 + abs({})))", "comb(floor(abs({})), 2)",
]  # fmt: skip
GRID = {"a": range(-2, 3), "b": range(1, 4), "c": range(-1, 2)}


def random_expression(rng, depth):
    if not depth:
        return rng.choice(["a", "a", "b", "b", "c", "0", "1", "2"])
    parts = (random_expression(rng, rng.randrange(depth)) for _ in range(4))
    return rng.choice(SHAPES).format(*parts)


def random_claim(seed):
    """A condition that may or may not hold on the whole grid, under one that narrows it."""
    rng = random.Random(seed)
    claim, require = (
        f"{random_expression(rng, depth)} {rng.choice(['<', '<=', '!=', '>='])} {random_expression(rng, 1)}"
        for depth in (3, 1)
    )
    params = "; ".join(f"{name}: between({r[0]}, {r[-1]})" for name, r in GRID.items())
    narrowing = [require.replace("/", "-")]
    return template(f"{P}; {params}", COIN, "P(A)", f"p if {claim} else 2", require=narrowing)


def fails_somewhere(claim):
    points = (dict(zip(GRID, values, strict=True)) for values in itertools.product(*GRID.values()))
    return any(fails(Variant(claim, Stream(), point)) for point in points)


def test_verdicts_match_trying_every_value():
    verdicts = [
        (prove(claim).status, fails_somewhere(claim)) for claim in map(random_claim, range(120))
    ]
    assert not {("proved", True), ("refuted", False)} & set(verdicts)
    assert verdicts.count(("proved", False)) >= 10
    assert verdicts.count(("refuted", True)) >= 50


@pytest.mark.parametrize(
    ("model", "ask", "answer"),
    [
        ("X: uniform(0, 1); Y: bernoulli(X / a)", "P(Y)", "1 / (2 * a)"),
        ("X: normal(a, 1); Y: normal(X, b)", "var(Y)", "1 + b**2"),
    ],
)
def test_a_random_argument_that_stays_in_range_is_proved(model, ask, answer):
    assert prove(template(AB, model, ask, answer)).status == "proved"


@pytest.mark.parametrize(
    ("model", "ask", "answer"),
    [
        ("X: uniform(0, 1); Y: bernoulli(a * X / 8)", "P(Y)", "a / 16"),
        ("X: normal(a, 1); Y: normal(0, X)", "var(Y)", "a**2 + 1"),
        ("X: poisson(a); Y: bernoulli(X / 20)", "P(Y)", "a / 20"),
        ("X: custom(1 + a * (x - 0.5), 0, 1)", "E(X)", "0.5 + a / 12"),
        ("X: custom((a - 1.5) / x**(a - 0.5), 1, inf)", "E(X)", "(a - 1.5) / (a - 2.5)"),
        ("X: exponential(a)", "E(exp(2.5 * X))", "a / (a - 2.5)"),
        ("X: uniform(-a, a)", "E(1 / X) + a", "a"),
        ("X: normal(0, a); Y: custom(1 / x**2, 1, inf)", "E(X * Y) + a", "a"),
        ("u: unknown(-1, 1)", "integral(a / u**2, over=u)", "-2 * a"),
        ("x: unknown(0, 20); X: normal(x, 1)", "solve(x, (E(X) - a) * (E(X) - 15)**2 == 0)", "a"),
        ("n: unknown(1, inf, whole=True); X: normal(n, 1)", "smallest(n, E(X) >= a + 5 or E(X) == 2)", "a + 5"),
        ("x: unknown(0, 20); X: normal(x, 1)", "argmax(min(E(X), a), over=x)", "a"),
    ],
)  # fmt: skip
def test_what_is_invalid_infinite_or_not_unique_is_never_proved(model, ask, answer):
    assert prove(template("a: between(2, 9)", model, ask, answer)).status != "proved"
