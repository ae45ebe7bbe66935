"""The simulation confirms a right solver, catches a wrong one, and says what it left out."""

import math
import re

import numpy
import pytest
from scipy import stats

import generator
from generator.authoring.compiling import compile_template
from generator.authoring.template_file import TemplateFile
from generator.base.chance import Stream
from generator.check.choices import Picks
from generator.check.simulation import estimates
from generator.check.simulation.arrays import Unsampleable
from generator.check.simulation.audit import simulate
from generator.check.sweep import Trial
from generator.language import limits
from generator.sets.variant import Variant
from generator.solver import graph
from generator.solver.distributions.sums import Sum
from generator.solver.solver import Solver


def source(model, ask, answer="0"):
    lines = "".join(f"  {line.strip()}\n" for line in model.split(";"))
    parts = f"parts:\n  - prompt: Find it.\n    ask: {ask}\n    answer: {answer}\n"
    return f"title: T\nmodel:\n{lines}question: Q\nsolution: S\n{parts}"


@limits.budget()
def simulated(model, ask, seed=""):
    template = compile_template(TemplateFile("mine/it", "it.yaml", source(model, ask)))
    return simulate([Trial(Picks(), Variant(template, Stream()), None, seed)])


BAYES = "A: bernoulli(0.1); B: bernoulli(0.9 if A else 0.2)"
DIE = "X: categorical([1, 2, 3, 4, 5, 6])"
QUERIES = [
    (BAYES, "P(A, given=B)"),
    (BAYES, "P([A, B])"),
    (BAYES, "corr(A, B)"),
    (BAYES, "at(P(A), B=True)"),
    ("A: bernoulli(0.5)", "var(A)"),
    ("A, B: joint([0.1, 0.2, 0.3, 0.4])", "cov(A, B)"),
    ('C: categorical(["a", "b"], [0.3, 0.7])', 'P(C == "a")'),
    ("Xs: [bernoulli(0.3), bernoulli(0.6), normal(0, 1)]", "P(Xs[0] + Xs[1] > Xs[2])"),
    (f"{DIE}; M: mean_of(X, 10)", "P(M >= 3.3)"),
    (f"{DIE}; M: mean_of(X, 1000000)", "sd(M)"),
    (f"{DIE}; Y: X**2; S: sum_of(Y, 5)", "var(S)"),
    (f"{DIE}; M: mean_of(X, 30); N: normal_approx(M)", "P(N > 3.6)"),
    (DIE, "P(X > E(X))"),
    ("M: mean_of(exponential(2), 40)", "P(M > 0.5)"),
    ("X: normal(1, 2); Y: normal(X, 1)", "corr(X, Y)"),
    ("X: normal(1, 2)", "E(X, given=X > 2)"),
    ("X: uniform(0, 1); Y: uniform(0, 1)", "E(max(X, Y))"),
    ("X: laplace(1, 2)", "sd(X)"),
    ("X: custom(3 * x**2, 0, 1)", "E(X)"),
    ("X: poisson(3); Y: geometric(0.4)", "P(X == Y)"),
    ("X: binomial(10, 0.3)", "density(X, 3)"),
    ("T: beta(2, 3); A: bernoulli(T)", "E(T, given=A)"),
    ("T: beta(2, 3); K: binomial(5, T)", "P(K == 2)"),
    ("T: beta(2, 3); D: observed(bernoulli(T), [1, 1, 0, 1])", "E(T)"),
    ("T: categorical([1, 2]); D: observed(normal(T, 1), [1.2, 1.9])", "P(T == 1)"),
    ("p: unknown(0, 1); A: bernoulli(p); B: bernoulli(p)", "solve(p, P(A or B) == 0.64)"),
    ("p: unknown(0, 1); A: bernoulli(p); B: bernoulli(p)", "argmax(P(A and not B), over=p)"),
    ("p: unknown(0, 1); A: bernoulli(p); B: bernoulli(p)", "maximum(P(A and not B), over=p)"),
    ("n: unknown(1, inf, whole=True); M: mean_of(normal(0, 2), n)", "smallest(n, sd(M) <= 0.3)"),
]


@pytest.mark.parametrize(("model", "ask"), QUERIES)
def test_a_right_solver_is_confirmed_and_one_a_tenth_out_is_not(model, ask, monkeypatch):
    result = simulated(model, ask)
    assert (result.findings, result.note) == ([], "")
    assert result.confirmed

    mean, worlds = Solver.mean, Solver.worlds
    if "density" in ask:
        monkeypatch.setattr(
            Solver,
            "worlds",
            lambda s, n: [(w, p * (1.1 if s.pins else 1)) for w, p in worlds(s, n)],
        )
    else:
        # Only the last moment is spoilt, so that the error cannot cancel in a correlation.
        def spoilt(self, scope, of, *rest):
            *first, last = mean(self, scope, of, *rest)
            return [*first, last + (last - math.prod(first) * (len(first) == 2)) * 0.1 * len(of)]

        monkeypatch.setattr(Solver, "mean", spoilt)
    (finding,) = simulated(model, ask).findings
    assert finding.fails


def test_a_fault_that_steps_and_solver_share_fails_the_check(library, monkeypatch):
    right = Sum.moment
    monkeypatch.setattr(Sum, "moment", lambda self, power: right(self, power) * power)
    folder = library(source("M: mean_of(normal(0, 2), 4)", "var(M)", answer="2"))
    (report,) = generator.check_templates(folder)
    (finding,) = (finding for finding in report.findings if finding.fails)
    assert (report.swept, finding.check) == (1, "simulation")
    assert re.search(r"var\(M\) = 2, but 400,000 draws .* give (1|1\.00\d|0\.99\d+):", str(finding))


def test_independence(monkeypatch):
    collider = "A: bernoulli(0.4); B: poisson(1); C: bernoulli(0.9 if A or B > 0 else 0.1)"
    for ask in ("independent(A, B > 1)", "d_separated(A, B)", "d_separated(A, B, given=[C])"):
        result = simulated(collider, ask)
        assert (result.confirmed, result.findings) == (1, [])
    monkeypatch.setattr(graph, "d_separated", lambda *_: True)
    assert simulated(collider, "d_separated(A, B, given=[C])").findings


@pytest.mark.parametrize(
    ("model", "ask", "reason"),
    [
        ("A: bernoulli(0.000001)", "P(A)", "too rare"),
        ("A: bernoulli(0.000001)", "E(1000000 * A)", "too rare"),
        ("A: bernoulli(0.0001); B: bernoulli(0.5)", "P(B, given=A)", "too rare"),
        ("X: normal(0, 1)", "E(X + 10**9 * (X > 6))", "too rare"),
        ("X: normal(0, 1)", "E(max(X - 6, 0))", "too rare"),
        ("X: poisson(0.000001)", "E(X)", "too rare"),
        ("X: normal(0, 1)", "E(exp(4 * X))", "few large draws"),
        ("X: custom(0.5 / sqrt(x), 0, 1)", "E(X)", "no upper bound"),
        ("X: normal(0, 1)", "density(X, 1)", "not a share"),
        ("M: mean_of(normal(0, 1), 10**7)", "var(M)", "too many draws"),
        ("t: unknown(0, 1); D: observed(bernoulli(t), [1, 0])", "argmax(t)", "asks for nothing"),
    ],
)
def test_what_draws_cannot_estimate_is_said_and_never_alarms(model, ask, reason):
    result = simulated(model, ask)
    assert (result.confirmed, result.findings) == (0, [])
    assert reason in result.note


@pytest.mark.parametrize("query", ["outcomes", "free_parameters", "likelihood"])
def test_a_query_beyond_draws_is_named_beside_those_confirmed(query):
    result = simulated("A: bernoulli(0.5); D: observed(bernoulli(0.3), 1)", f"P(A) + {query}()")
    assert result.confirmed == 1
    assert result.note.startswith(f"{query}: ")


@pytest.mark.parametrize("ask", ["argmax(t) + P(A)", "at(P(B), t=argmax(t))"])
def test_an_estimate_is_named_beside_the_queries_confirmed(ask):
    model = "t: unknown(0, 1); D: observed(bernoulli(t), [1, 0]); B: bernoulli(t)"
    result = simulated(f"A: bernoulli(0.5); {model}", ask)
    assert result.confirmed == 1
    assert result.note == "argmax: draws do not check a maximum-likelihood or MAP estimate"


def test_many_skipped_queries_do_not_crowd_out_one_beyond_draws():
    rare = " + ".join(f"P(X > {far})" for far in range(6, 10))
    model = "X: normal(0, 1); t: unknown(0, 1); D: observed(bernoulli(t), [1, 0])"
    assert "argmax: " in simulated(model, f"{rare} + argmax(t)").note


@pytest.mark.parametrize("chance", [1e-9, 1e-5, 1e-3, 0.5, 0.9999])
@pytest.mark.parametrize("draws", [200, 5_000])
def test_the_chance_of_a_false_alarm_on_a_probability(chance, draws):
    def alarms(hits):
        try:
            gap = estimates.share_gap(numpy.arange(draws) < hits, chance)
        except Unsampleable:
            return False
        return gap.errors > estimates.STANDARD_ERRORS

    alarming = [hits for hits in range(draws + 1) if alarms(hits)]
    assert alarming
    assert stats.binom.pmf(alarming, draws, chance).sum() < 1e-10


@pytest.mark.parametrize("query", ["E", "sd", "cov", "corr"])
def test_the_standard_errors_of_moments_are_the_true_ones(query):
    truth = {"E": 0.5, "sd": math.sqrt(1 / 12), "cov": 1 / 12, "corr": math.sqrt(0.5)}[query]
    rng, errors = numpy.random.default_rng(1), []
    for _ in range(200):
        x = rng.random(5_000)
        y = [x + rng.random(5_000)] if query in ("cov", "corr") else []
        errors.append(estimates.moment_gap(query, truth, x, *y).errors)
    assert 0.6 < math.sqrt(numpy.mean(numpy.square(errors))) < 1.15
