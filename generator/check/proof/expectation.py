"""Expectations over symbols: sums in closed form, and integrals done exactly."""

import math
from collections.abc import Callable
from functools import wraps

from generator.check.proof.errors import Unprovable
from generator.check.proof.symbolic import calculus
from generator.check.proof.symbolic.integral import integrate
from generator.check.proof.symbolic.region import here
from generator.check.proof.symbolic.values import exactly
from generator.language.functions import flatten
from generator.language.operations import Value, operate, whole
from generator.solver.distributions.base import Distribution, InvalidModel
from generator.solver.distributions.continuous import Custom
from generator.solver.distributions.sums import Sum
from generator.solver.expectation import expectation as numerical_expectation
from generator.solver.law import Law
from generator.solver.random_value import Random, Source, polynomial
from generator.solver.shapes import one_normal_for
from generator.solver.solver import Solver


class SymbolicSolver(Solver):
    def expectation(self, value: Value) -> Value:
        return expectation(value)


class SymbolicCustom(Custom):
    def moment(self, power: int) -> Value:
        return integrate(lambda x: x**power * self.density(x), self.low, self.high)

    def check_area(self) -> None:
        if self.moment(0) != 1:
            raise InvalidModel("The area under the density is not 1.")


def always_valid(make: Callable[..., Distribution]) -> Callable[..., Distribution]:
    """A distribution whose random arguments must be in range wherever their sources can be."""

    @wraps(make)
    def checked(*arguments: Value, **named: Value) -> Distribution:
        given = flatten((*arguments, *named.values()))
        sources = {s: None for value in given if isinstance(value, Random) for s in value.sources}
        if sources:
            laws = (source.distribution for source in sources)
            ranges = ((*law.support(), law.first is not None) for law in laws)
            doubt = "a random argument in its model may be out of range"
            with calculus.anywhere(ranges, doubt) as values:
                point = dict(zip(sources, values, strict=True))
                make(*_at(arguments, point), **{k: _at(v, point) for k, v in named.items()})
        return make(*arguments, **named)

    return checked


def expectation(value: Value) -> Value:
    if not isinstance(value, Random):
        return value
    if polynomial(value) is not None:
        return numerical_expectation(value, set())  # Which needs only moments here.
    if merged := one_normal_for(value):
        value = _at(value, merged)
    source = min(value.sources, key=lambda source: source.distribution.is_continuous)
    distribution = source.distribution

    def given(x: Value) -> Value:
        return expectation(_at(value, {source: x}))

    if distribution.first is not None:
        return _sum_over_counts(given, distribution, distribution.first)
    if isinstance(distribution, Sum):
        if not distribution.is_finite:
            raise Unprovable("it needs the exact distribution of a sum")
        return sum(mass * given(x) for x, mass in distribution.masses())
    return integrate(lambda x: _weighted(given(x), distribution, x), *distribution.support())


def _at(value: Value, values: dict[Source, Value]) -> Value:
    """As `Random.at`, but keeping roots and logs exact."""
    if isinstance(value, tuple):
        return tuple(_at(item, values) for item in value)
    if not isinstance(value, Random):
        return value
    if isinstance(value, Source):
        return values.get(value, value)
    if value.name == "if" and not isinstance(test := _at(value.operands[0], values), Random):
        return _at(value.operands[1 if test else 2], values)
    return exactly(value.name, *(_at(operand, values) for operand in value.operands))


def _weighted(height: Value, distribution: Law, x: Value) -> Value:
    return 0 if isinstance(height, int) and not height else height * distribution.density(x)


def _sum_over_counts(given: calculus.Function, distribution: Law, first: int) -> Value:
    """Far enough out the quantity is a polynomial: take its mean, and correct the first terms."""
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
