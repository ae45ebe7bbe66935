"""Every registered distribution against scipy, which shares no code with it."""

import ast
import math
import random
from fractions import Fraction

import pytest
from scipy import stats

from generator import TemplateError
from generator.check.simulation.estimates import columns
from generator.check.simulation.sampler import Sampler
from generator.language.expression import Expression
from generator.solver.distributions.base import DISTRIBUTIONS, Distribution
from generator.solver.model import MODEL_FUNCTIONS
from tests.support.models import model_of, solve

seeds = pytest.mark.parametrize("seed", range(6))
LISTS = ("joint", "without_replacement")


def tenths(rng, low, high):
    return rng.randint(round(low * 10), round(high * 10)) / 10


def oracles(rng):
    """A line for each distribution. One that gives a list is judged by its sum."""
    a, b, p, n = tenths(rng, 1.1, 6), tenths(rng, 1.1, 6), tenths(rng, 0.1, 0.9), rng.randint(3, 30)
    return {
        f"bernoulli({p})": stats.bernoulli(p),
        f"categorical([1, {n}], [{p}, 1 - {p}])": stats.rv_discrete(values=([1, n], [p, 1 - p])),
        f"empirical([1, {n}, {n}])": stats.rv_discrete(values=([1, n], [1 / 3, 2 / 3])),
        f"joint([{p}**2, {p} - {p}**2, {p} - {p}**2, (1 - {p})**2])": stats.binom(2, p),
        f"without_replacement([1, 1, 1, 0, 0, 0, 0], {n % 3 + 2})": stats.hypergeom(
            7, 3, n % 3 + 2
        ),
        f"sum_of(bernoulli({p}), {n})": stats.binom(n, p),
        f"mean_of(normal({a}, {b}), {n})": stats.norm(a, b / math.sqrt(n)),
        f"normal_approx(poisson({a}))": stats.norm(a, math.sqrt(a)),
        f"binomial({n}, {p})": stats.binom(n, p),
        f"hypergeometric({n}, 12, 9)": stats.hypergeom(n + 12, n, 9),
        f"poisson({a})": stats.poisson(a),
        f"geometric({p})": stats.geom(p),
        f"uniform({-a}, {b})": stats.uniform(-a, a + b),
        f"normal({a}, {b})": stats.norm(a, b),
        f"exponential({a})": stats.expon(scale=1 / a),
        f"laplace({a}, {b})": stats.laplace(a, b),
        f"beta({a}, {b})": stats.beta(a, b),
        f"custom({a} * x**({a} - 1), 0, 1)": stats.powerlaw(a),
        f"custom(({a} + 5) / x**({a} + 6), 1, inf)": stats.pareto(a + 5),
    }


def line(text):
    return f"L: {text}; X: sum(L)" if text.startswith(LISTS) else f"X: {text}"


def test_every_distribution_has_an_oracle():
    assert {text.partition("(")[0] for text in oracles(random.Random(0))} == DISTRIBUTIONS.keys()


@seeds
def test_moments_chances_and_densities(seed):
    rng = random.Random(seed)
    for text, oracle in oracles(rng).items():
        low, high = sorted(round(float(oracle.ppf(rng.uniform(0.05, 0.95))), 3) for _ in range(2))
        at = oracle.pmf if hasattr(oracle, "pmf") else oracle.pdf
        expected = {
            "E(X)": oracle.mean(),
            "var(X)": oracle.var(),
            "E(X**3)": oracle.moment(3),
            f"P(X > {high})": oracle.sf(high),
            f"P({low} < X <= {high})": oracle.cdf(high) - oracle.cdf(low),
            f"P(X > {high}, given=X > {low} - 1)": oracle.sf(high) / oracle.sf(low - 1),
            f"density(X, {low})": at(low),
            "sd(M)": oracle.std() / math.sqrt(7),
        }
        if text.startswith(LISTS):
            del expected[f"density(X, {low})"]
        for ask, value in expected.items():
            found = solve(f"{line(text)}; M: mean_of(X, 7)", ask)
            assert float(found) == pytest.approx(value, rel=1e-7, abs=1e-10), (text, ask)


@seeds
@pytest.mark.usefixtures("budget")
def test_samples_follow_their_distribution(seed):
    for text, oracle in oracles(random.Random(seed)).items():
        sampler = Sampler(model_of(line(text)), {}, {}, 20_000, seed)
        groups = sampler.evaluate({}, [Expression("X")])
        (draws,) = columns(groups, is_event=False, has_condition=False)
        assert abs(draws.mean() - oracle.mean()) < 7 * oracle.std() / math.sqrt(20_000), text
        assert draws.std() == pytest.approx(oracle.std(), rel=0.1), text


def numbers_in(call):
    return [node for node in ast.walk(call) if type(getattr(node, "value", None)) in (int, float)]


@pytest.mark.parametrize("text", oracles(random.Random(0)))
def test_a_random_parameter_is_refused_or_followed(text):
    """A coin U shifts each number in turn. The solver branches on a bernoulli, so that is sure."""
    for at in range(len(numbers_in(ast.parse(text)))):
        number = numbers_in(call := ast.parse(text))[at]
        step = 1 if type(number.value) is int else 0.05
        number.value = f"<({number.value} + {step} * U)>"
        model = line(ast.unparse(call).replace("'<", "").replace(">'", ""))
        try:
            found = solve(f"U: binomial(1, 0.5); {model}", "cov(X**2, U)")
        except TemplateError:
            continue
        assert found == pytest.approx(solve(f"U: bernoulli(0.5); {model}", "cov(X**2, U)")), model


@pytest.mark.parametrize("claims_to_cope", [False, True])
def test_a_distribution_that_checks_nothing_still_refuses(claims_to_cope, monkeypatch):
    class Careless(Distribution):
        takes_random = claims_to_cope

        def __init__(self, value):
            self.value = value

        def masses(self):
            return [(self.value, 1)]

    monkeypatch.setitem(MODEL_FUNCTIONS, "careless", Careless.function())
    assert solve("X: careless(0.5)", "E(X)") == Fraction(1, 2)
    with pytest.raises(TemplateError, match="many-valued"):
        solve("U: normal(0, 1); X: careless(U)", "E(X)")
    if not claims_to_cope:
        with pytest.raises(TemplateError, match="many-valued"):
            solve("U: normal(0, 1); D: observed(careless([U]), 1)", "E(U)")


def test_a_distribution_without_its_words_or_formula_is_not_registered():
    with pytest.raises(TypeError, match="needs a name, words and a textbook"):
        type("Mute", (Distribution,), {"name": "mute", "textbook": None})
    assert "mute" not in DISTRIBUTIONS


def test_a_huge_urn_meets_the_limit_on_work():
    with pytest.raises(TemplateError, match="limit"):
        solve("X: hypergeometric(0, 10**400, 20000)", "E(X)")
