"""The solver against scipy, which shares no code with it, on seeded random models."""

import itertools
import math
import random
from fractions import Fraction

import numpy
import pytest
from scipy import integrate, optimize, stats

from generator import TemplateError, VerificationError
from tests.support.models import solve

seeds = pytest.mark.parametrize("seed", range(6))


@pytest.mark.parametrize(
    ("model", "ask", "expected"),
    [
        ("M: mean_of(exponential(1), 30)", "P(M > 1 + 2 / sqrt(30))", stats.gamma(30).sf(30 + 2 * 30**0.5)),
        ("X: normal(5, 2); M: mean_of(X, 400)", "P(M < 5.1)", stats.norm.cdf(1)),
        ("X: uniform(0, 1); S: sum_of(-X, 2)", "P(S < -1.5)", 0.125),
        ("S: sum_of(poisson(1.5), 4)", "P(S <= 5)", stats.poisson(6).cdf(5)),
        ("X: bernoulli(0.3); M: mean_of(X, 20)", "P(M >= 0.4)", stats.binom(20, 0.3).sf(7)),
        ("X: exponential(2); M: mean_of(X, 16); N: normal_approx(M)", "P(N > 0.75)", stats.norm.sf(2)),
        ("X: uniform(0, 1); Y: uniform(0, 1)", "P(X**2 + Y**2 <= 1)", math.pi / 4),
        ("X: normal(1, 2); Y: normal(0, 1)", "P(X - Y > 2)", stats.norm(1, 5**0.5).sf(2)),
        ("X: normal(0, 2); Y: normal(3 * X, 1)", "corr(X, Y)", 12 / (2 * 37**0.5)),
        ("X: normal(0, 1)", "P(abs(X - 1) < 0.001)", stats.norm.cdf(1.001) - stats.norm.cdf(0.999)),
        ("X: normal(0, 1)", "E(exp(X))", math.exp(0.5)),
        ("X: normal(0, 1)", "P(X > 7)", stats.norm.sf(7)),
        ("X: beta(0.5, 2)", "P(X < 0.1)", stats.beta(0.5, 2).cdf(0.1)),
        ("X: poisson(3); Y: bernoulli(0.9 if X > 2 else 0.1)", "P(Y)", 0.1 + 0.8 * stats.poisson(3).sf(2)),
        ("T: beta(2, 3); K: binomial(5, T)", "P(K == 2)", stats.betabinom(5, 2, 3).pmf(2)),
        ("T: beta(2, 3); D: observed(bernoulli(T), [1, 1, 0])", "E(T)", 0.5),
        ("C: bernoulli(0.3); X: normal(2 if C else 0, 1)", "at(P(C), X=1)", 0.3),
        ("H: without_replacement(concat(repeat(1, 4), repeat(0, 48)), 5)", "P(sum(H) == 2)", stats.hypergeom(52, 4, 5).pmf(2)),
        ("H: without_replacement(range(5), 2)", "P(H[1] > H[0], given=H[0] == 1)", 0.75),
        ("X: uniform(0, 100)", "P(floor(X) == 37)", 0.01),
        ("X: normal(0, 2)", "P(round(X, 1) == 3.1)", stats.norm.cdf(3.15 / 2) - stats.norm.cdf(3.05 / 2)),
        ("X: uniform(0, 60); Y: uniform(0, 60)", "P(abs(X - Y) < 10)", 1 - (5 / 6) ** 2),
        ("M: mean_of(exponential(1), 2500)", "P(M > 1)", stats.gamma(2500).sf(2500)),
        ("M: mean_of(exponential(1), 100000)", "P(M > 1)", stats.gamma(100000).sf(100000)),
        ("G: geometric(0.5)", "P(G > 72, given=G > 70)", 0.25),
        ("G: geometric(0.5)", "E(1.9**G)", 19),
        ("G: geometric(0.0001)", "P(G <= 5000)", stats.geom(0.0001).cdf(5000)),
        ("X: geometric(0.2); Y: geometric(0.3)", "P(X < Y)", 0.2 * 0.7 / (1 - 0.8 * 0.7)),
        ("X: poisson(2)", "P(X > 30)", stats.poisson(2).sf(30)),
        ("X: binomial(3000, 0.001)", "P(X <= 2)", stats.binom(3000, 0.001).cdf(2)),
        ("M: mean_of(bernoulli(0.3), 20000)", "P(M >= 0.305)", stats.binom(20000, 0.3).sf(6099)),
        ("X: custom(1.2 / x**2.2, 1, inf)", "E(X)", 6),
        ("X: custom(exp(-x) / (1 + exp(-x))**2, -inf, inf)", "P(X < 1)", stats.logistic.cdf(1)),
        ("m: normal(0, 100); D: observed(normal(m, 0.1), [37.1, 37.2, 37.3])", "E(m)", 37.2),
        ("X: bernoulli(0.3); S: [sum_of(k * X, 2) for k in [1, 10]]", "E(S[1])", 6),
        ("Mu: normal(0, 2); N: mean_of(normal(0, 1), 5); M: Mu + N", "var(M)", 4.2),
        ("D: repeat(categorical(range(12)), 3)", "P(len(unique(D)) < 3)", 1 - 110 / 144),
    ],
)  # fmt: skip
def test_combined_variables(model, ask, expected):
    assert float(solve(model, ask)) == pytest.approx(expected, rel=2e-5, abs=0)


def random_network(rng, size=5):
    """The model's text, and its joint table built with numpy."""
    lines, table = [], numpy.ones([2] * size)
    for child in range(size):
        parents = [parent for parent in range(child) if rng.random() < 0.45]
        chances = [rng.randint(1, 996) for _ in range(2 ** len(parents))]
        index = " + ".join([f"{2**at} * V{parent}" for at, parent in enumerate(parents)] or ["0"])
        lines.append(f"V{child}: bernoulli({chances}[{index}] / 997)")
        for cell in itertools.product((0, 1), repeat=size):
            chance = chances[sum(cell[parent] << at for at, parent in enumerate(parents))] / 997
            table[cell] *= chance if cell[child] else 1 - chance
    return "; ".join(lines), table


@pytest.mark.parametrize("seed", range(25))
def test_random_networks(seed):
    rng = random.Random(seed)
    model, table = random_network(rng)
    a, b, c, *_ = order = rng.sample(range(5), 5)
    three = table.transpose(order).sum(axis=(3, 4))
    found = solve(model, f"P(V{a}, given=V{b} and not V{c})")
    assert float(found) == pytest.approx(three[1, 1, 0] / three[:, 1, 0].sum())
    for given, layers in (("", [three.sum(axis=2)]), (f", given=[V{c}]", three.transpose(2, 0, 1))):
        expected = all(
            numpy.allclose(t, stats.contingency.expected_freq(t), 1e-10, 0) for t in layers
        )
        # With irregular numbers, independence holds only where the graph forces it.
        assert solve(model, f"independent(V{a}, V{b}{given})") == expected
        assert solve(model, f"d_separated(V{a}, V{b}{given})") == expected


@seeds
def test_estimates(seed):
    rng = random.Random(seed)
    data = [rng.randint(1, 9) * rng.choice([1, 10, 60]) for _ in range(7)]
    xs, fitted = list(range(1, 8)), stats.norm.fit(data)
    line = stats.linregress(xs, data)
    gaussian = f"m: unknown(-inf, inf); v: unknown(0, inf); D: observed(normal(m, sqrt(v)), {data})"
    regression = "a: unknown(-inf, inf); b: unknown(-inf, inf);"
    regression += f"D: observed([normal(a + b * x, 3) for x in {xs}], {data})"

    def one(distribution, prior="unknown(0, inf)"):
        return f"t: {prior}; D: observed({distribution}, {data})"

    shrunk = optimize.minimize_scalar(
        lambda t: -stats.norm.logpdf(data, t, 20).sum() - stats.laplace.logpdf(t, 0, 2)
    )
    for model, ask, expected in [
        (gaussian, "argmax(m)", fitted[0]),
        (gaussian, "argmax(v)", fitted[1] ** 2),
        (regression, "argmax(a)", line.intercept),
        (regression, "argmax(b)", line.slope),
        (one("exponential(t)"), "argmax(t)", 1 / stats.expon.fit(data, floc=0)[1]),
        (one("poisson(t)"), "argmax(t)", numpy.mean(data)),
        (one("geometric(t)", "unknown(0, 1)"), "argmax(t)", 1 / numpy.mean(data)),
        (one("uniform(0, t)"), "argmax(t)", stats.uniform.fit(data, floc=0)[1]),
        (one("laplace(t, 2)", "unknown(-inf, inf)"), "argmax(t)", stats.laplace.fit(data)[0]),
        (one("normal(t, 20)", "laplace(0, 2)"), "argmax(t)", shrunk.x),
        (one("normal(t, 20)", "laplace(0, 2)"), "argmax(t, prior=False)", fitted[0]),
        (one("poisson(t)"), "log_likelihood(t=40)", stats.poisson.logpmf(data, 40).sum()),
    ]:
        assert solve(model, ask) == pytest.approx(expected, rel=1e-7, abs=1e-5), model


@pytest.mark.parametrize(
    ("model", "ask", "expected"),
    [
        ("p: unknown(0, 1); D: observed(bernoulli(p), [0, 0, 0])", "argmax(p)", 0),
        ("p: unknown(0, 1); D: observed(binomial(900, p), [300])", "argmax(p)", 1 / 3),
        ("p: unknown(0, 1); D: observed(binomial(100000, p), [30000])", "argmax(p)", 0.3),
        ("p: unknown(0, 1); D: observed(bernoulli(p), concat(repeat(1, 20), repeat(0, 30)))", "argmax(likelihood(), over=p)", 0.4),
        ("n: unknown(1, inf); M: mean_of(normal(0, sqrt(2)), n)", "smallest(n, sd(M) <= 0.1)", 200),
        ("X: normal(0, sqrt(2))", "var(X) > 2", False),
        ("n: unknown(1, 99, whole=True); G: geometric(0.1)", "smallest(n, P(G <= n) >= 0.40951)", 5),
        ("p: beta(3, 5); D: observed(binomial(10, p), [7])", "argmax(p)", 9 / 16),
        ("p: unknown([0.2, 0.5, 0.9]); D: observed(bernoulli(p), [1, 1, 0])", "argmax(p)", 0.5),
        ("p: categorical([0.5, 0.9], [0.1, 0.9]); D: observed(bernoulli(p), [1, 1, 0])", "argmax(p)", 0.9),
        ("N: unknown(1, 50, whole=True); D: observed(categorical(range(1, N + 1)), [4, 17])", "argmax(N)", 17),
        ("t: unknown(0, inf); D: observed(custom(t * x**(t - 1), 0, 1), [0.5, 0.25])", "argmax(t)", 2 / math.log(8)),
        ("w: laplace(0, 1); D: observed(normal(w, 2), [1, 2])", "argmax(w)", 0),
        ("x: unknown(0, 1); A: bernoulli(x); B: bernoulli(0.9 if A else 0.1)", "solve(x, P(A, given=B) == 0.5)", 0.1),
        ("x: unknown(0, 500, whole=True); A, B: joint(shares([x, 30, 14, 6]))", "solve(x, P(A, given=B) == P(A))", 70),
        ("x: unknown(0, 40, whole=True); A, B: joint(shares([x, 3, 14, 6]))", "solve(x, independent(A, B))", 7),
        ("x: unknown(0, 1); A, B: joint([x, 0.97 - x, 0.64 - x, x - 0.61])", "minimum(P(A and B), over=x)", 0.61),
        ("x: unknown(0, 1); A, B: joint([x, 0.97 - x, 0.64 - x, x - 0.61])", "maximum(P(A and B), over=x)", 0.64),
        ("t: unknown(0, pi); X: normal(0, 2); Y: normal(X, 1)", "maximum(var(cos(t)*X + sin(t)*Y), over=t)", max(numpy.linalg.eigvalsh([[4, 4], [4, 5]]))),
        ("x: unknown(1, 3)", "integral(x * exp(-x), over=x)", integrate.quad(lambda x: x * math.exp(-x), 1, 3)[0]),
        ("t: unknown(0, inf); D: observed(exponential(t), [2, 3])", "slope(log_likelihood(), over=t, at=0.5)", -1),
        ("a: unknown(0, 1); b: unknown(0, 1); A: bernoulli(a); B: bernoulli(b)", "always(P(A or B) == P(A) + P(B))", False),
        ("a: unknown(0, 1); A: bernoulli(a)", "always(P(A) + P(not A) == 1)", True),
        ("C: bernoulli(0.5); F: [bernoulli(0.2 if C else 0.3) for i in range(4)]", "free_parameters()", 9),
    ],
)  # fmt: skip
def test_boundaries_and_inverse_questions(model, ask, expected):
    assert solve(model, ask) == pytest.approx(expected, abs=1e-7)


def test_a_target_met_exactly_counts_as_met():
    model = "n: unknown(1, inf, whole=True); M: mean_of(normal(0, 0.3), n)"
    assert solve(model, "smallest(n, sd(M) <= 0.01)") == 900
    assert solve(model, "at(var(M), n=900)") == Fraction(1, 10_000)


@pytest.mark.parametrize(
    ("model", "ask", "message"),
    [
        ("A: bernoulli(1.2)", "P(A)", "at most 1"),
        ("A: bernoulli(0.2); Unused: bernoulli(-0.1)", "P(A)", "at least 0"),
        ("A: categorical([1, 2], [0.5, 0.6])", "E(A)", "add up to 11/10"),
        ("A: bernoulli(0); B: bernoulli(0.5)", "P(B, given=A)", "never happen"),
        ("N: binomial(10, 0.5); B: bernoulli(0.3 * N)", "P(B)", "can be above 1"),
        ("U: normal(0.5, 1); B: bernoulli(U)", "P(B)", "can be below 0"),
        ("U: uniform(0, 1); C: categorical([1, 2], [U, U])", "E(C)", "total"),
        ("D: observed(custom(1.25, 0, 1), [0.5])", "likelihood()", "area"),
        ("X: custom(1 / (pi * (1 + x**2)), -inf, inf)", "E(X)", "has no value"),
        ("X: normal(0, 0)", "E(X)", "above 0"),
        ("X: custom(x, 0, 1)", "E(X)", "area"),
        ("X: custom(6 * x - 2, 0, 1)", "E(X)", "density must be at least 0"),
        ("t: unknown(0, inf); D: observed(custom(t * exp(-t * x) * 2, 0, inf), [1])", "argmax(t)", "area"),
        ("m: unknown(-inf, inf); D: observed(laplace(m, 1), [1, 2, 5, 9])", "argmax(m)", "not unique"),
        ("p: unknown([0.3, 0.7]); D: observed(bernoulli(p), [1, 0])", "argmax(p)", "not unique"),
        ("m: unknown(-9, 9); D: observed(normal(m**2, 1), [4])", "argmax(m)", "not unique"),
        ("a: unknown(-9, 9); b: unknown(-9, 9); D: observed(normal(a + b, 1), [1, 2])", "argmax(a)", "not unique"),
        ("t: unknown(0, inf); D: observed(exponential(t), [0])", "argmax(t)", "without end"),
        ("x: unknown(0, 1); A: bernoulli(x)", "solve(x, var(A) == 0.16)", "More than one"),
        ("x: unknown(0, 1); A: bernoulli(x)", "solve(x, P(A) == 2)", "No value"),
    ],
)  # fmt: skip
def test_invalid_models_are_refused(model, ask, message):
    with pytest.raises(VerificationError, match=message):
        solve(model, ask)


@pytest.mark.parametrize(
    ("model", "ask", "message"),
    [
        ("X: categorical([1, 2, 3])", "P(X)", "true or false"),
        ("Mu: normal(0, 2); M: mean_of(normal(Mu, 1), 5)", "var(M)", "cannot share `Mu`"),
        ("X: poisson(2)", "outcomes()", "finitely many"),
        ("X: normal(0, 1)", "P(X)", "true or false"),
        ("X: normal(0, 1); Y: normal(0, 1)", "independent(X, Y)", "continuum"),
        ("p: unknown(0, 1); A: bernoulli(p)", "P(A)", "is unknown"),
        ("A: bernoulli(0.5)", "P(A) + A", "only inside a query"),
    ],
)
def test_meaningless_queries_are_refused(model, ask, message):
    with pytest.raises(TemplateError, match=message):
        solve(model, ask)


@pytest.mark.parametrize(
    "ask", ["always(argmax(m) >= 2.000001)", "argmax(m) > 0 and always(P(Z < 0) >= 0.5000004)"]
)
def test_an_estimate_does_not_widen_a_claims_ties(ask):
    model = "m: normal(0, 1); D: observed(normal(m, 1), [1, 2, 5]); Z: normal(0, 1)"
    assert solve(model, ask) is False
