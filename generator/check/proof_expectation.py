"""Expectations over symbols: sums in closed form, and integrals done exactly."""

import math
from collections.abc import Iterator
from itertools import combinations

from generator.base.operations import Value, divide, operate, whole
from generator.check import symbolic_calculus as calculus
from generator.check.proof_errors import Unprovable
from generator.check.symbolic import exactly
from generator.check.symbolic_integral import integrate
from generator.check.symbolic_region import here
from generator.solver.continuous import Custom, Normal
from generator.solver.distributions import Counting, Distribution, InvalidModel
from generator.solver.expectation import expectation as numerical_expectation
from generator.solver.random_value import CONSTANT, Random, Source, polynomial
from generator.solver.solver import Solver
from generator.solver.sums import Binomial, Sum

_RELATIONS = ("<", "<=", ">", ">=", "==", "!=")


class SymbolicSolver(Solver):
    def expectation(self, value: Value) -> Value:
        return expectation(value)


class SymbolicCustom(Custom):
    def moment(self, power: int) -> Value:
        return integrate(lambda x: x**power * self.density(x), self.low, self.high)

    def check_area(self) -> None:
        if self.moment(0) != 1:
            raise InvalidModel("The area under the density is not 1.")


def expectation(value: Value) -> Value:
    if not isinstance(value, Random):
        return value
    if polynomial(value) is not None:
        return numerical_expectation(value, set())  # Which needs only moments here.
    value = _with_one_normal(value)
    source = min(value.sources, key=lambda source: source.distribution.is_continuous)
    distribution = source.distribution

    def given(x: Value) -> Value:
        return expectation(_at(value, {source: x}))

    if isinstance(distribution, Counting | Binomial):
        return _sum_over_counts(given, distribution)
    if isinstance(distribution, Sum):
        if not distribution.is_finite:
            raise Unprovable("it needs the exact distribution of a sum")
        return sum(mass * given(x) for x, mass in distribution.masses())
    return integrate(lambda x: _weighted(given(x), distribution, x), *distribution.support())


def _at(value: Value, values: dict[Source, Value]) -> Value:
    """As `Random.at`, but keeping roots and logs exact."""
    if not isinstance(value, Random):
        return value
    if isinstance(value, Source):
        return values.get(value, value)
    if value.name == "if" and not isinstance(test := _at(value.operands[0], values), Random):
        return _at(value.operands[1 if test else 2], values)
    return exactly(value.name, *(_at(operand, values) for operand in value.operands))


def _weighted(height: Value, distribution: Distribution, x: Value) -> Value:
    return 0 if isinstance(height, int) and not height else height * distribution.density(x)


def _sum_over_counts(given: calculus.Function, distribution: Distribution) -> Value:
    """Far enough out the quantity is a polynomial: take its mean, and correct the first terms."""
    first = distribution.first if isinstance(distribution, Counting) else 0
    with calculus.variable() as x:
        tail = calculus.pieces(given, x, first, math.inf)[-1]
        terms = {} if tail.value is None else calculus.by_monomial(tail.value, x)
    factors = {k: terms.pop(x.expr**k) for k in range(8) if x.expr**k in terms}
    if terms or tail.value is None:
        raise Unprovable("a sum in it has no simple form")
    total = sum(factor * distribution.moment(k) for k, factor in factors.items())
    for count in range(first, whole(operate("floor", tail.low)) + 1):
        here().algebra.spend(100)
        correction = given(count) - sum(factor * count**k for k, factor in factors.items())
        total = total + _weighted(correction, distribution, count)
    return total


def _linear_forms(value: Value) -> Iterator[dict[Source, Value]]:
    """The weights of the sources in each linear form through which the value depends on them."""
    if not isinstance(value, Random):
        return
    inner = value.operands[0] - value.operands[1] if value.name in _RELATIONS else value
    terms = polynomial(inner) or {}
    weights = {source: terms.get(frozenset({(source, 1)}), 0) for source in value.sources}
    if terms and terms.keys() <= {CONSTANT, *(frozenset({(source, 1)}) for source in weights)}:
        yield weights
    else:
        for operand in value.operands:
            yield from _linear_forms(operand)


def _is_normal(distribution: Distribution) -> bool:
    if not isinstance(distribution, Sum):
        return isinstance(distribution, Normal)
    (value, weight), *others = distribution.copy.branches
    if others or isinstance(weight, Random) or not isinstance(value, Random):
        return False
    degrees = (sum(power for _, power in monomial) for monomial in polynomial(value) or ())
    return max(degrees, default=0) == 1 and all(map(_is_normal, distribution.copy.sources))


def _with_one_normal(value: Random) -> Random:
    """A weighted sum of independent normals is normal, so one source can stand for them all."""
    first, *others = value.sources
    is_simple = not others and isinstance(first.distribution, Normal)
    if is_simple or not all(_is_normal(source.distribution) for source in value.sources):
        return value
    weights, *forms = _linear_forms(value)
    for form in forms:
        for a, b in combinations(value.sources, 2):
            if form.get(a, 0) * weights.get(b, 0) != form.get(b, 0) * weights.get(a, 0):
                return value
    means = {source: source.distribution.moment(1) for source in value.sources}
    variances = {source: source.distribution.moment(2) - mean**2 for source, mean in means.items()}
    spread = exactly("sqrt", sum(weight**2 * variances[s] for s, weight in weights.items()))
    if not spread:
        return value
    standard = Source(Normal(0, 1))
    shares = {s: divide(weights.get(s, 0) * variances[s], spread) for s in value.sources}
    merged: Random = _at(value, {s: means[s] + shares[s] * standard for s in value.sources})
    return merged
