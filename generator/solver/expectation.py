"""The expected value of a random quantity: by moments, by summing, or by quadrature."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from generator.base import limits
from generator.base.operations import Value
from generator.solver import numerics
from generator.solver.random_value import Random, Source, coefficients, polynomial

_KINKS = frozenset({"<", "<=", ">", ">=", "min", "max"})


def expectation(value: Value, methods: set[str]) -> Value:
    """E[value]. Adds the name of each method used to `methods`."""
    if not isinstance(value, Random):
        return value
    if (terms := polynomial(value)) is not None:
        methods.add("moments")
        result = 0
        for monomial, factor in terms.items():
            for source, power in sorted(monomial, key=lambda pair: value.sources.index(pair[0])):
                factor = factor * source.distribution.moment(power)
            result = result + factor
        return result
    source = min(value.sources, key=lambda source: source.distribution.is_continuous)
    distribution = source.distribution
    methods.add(distribution.method)

    def given(x: Value) -> Value:
        limits.spend(4 * value.size + 8)
        return expectation(value.at({source: x}), methods)

    if not distribution.is_continuous:
        return sum(mass * given(x) for x, mass in distribution.masses())
    knots = distribution.knots()
    return numerics.integrate(
        lambda x: float(height * distribution.density(x)) if (height := given(x)) else 0.0,
        sorted({*knots, *_kinks(value, source, knots)}),
    )


def edges(value: Random) -> Iterator[Random]:
    """Quantities at whose zeros `value` may jump or bend."""
    for node in value.nodes():
        if node.name in _KINKS:
            yield node.operands[0] - node.operands[1]
        elif node.name == "abs":
            yield node.operands[0]


def _kinks(value: Random, source: Source, knots: list[float]) -> list[float]:
    """Inner edges come first, so that the scan of an outer one cannot step over them."""
    found: list[float] = []
    for edge in reversed(list(edges(value))):
        if edge.sources != (source,):
            continue
        if parabola := coefficients(edge, 2):
            found += _quadratic_roots(*map(float, parabola))
            continue
        limits.spend(2_000 * edge.size)
        points = {x for pair in pairwise(knots) for x in numerics.grid(*pair, 40)}.union(found)
        found += numerics.roots(partial(_height, edge, source), sorted(points)[1:-1])
    return [x for x in found if knots[0] < x < knots[-1]]


def _height(edge: Random, source: Source, x: float) -> float:
    return float(edge.at({source: x}))


def _quadratic_roots(c: float, b: float, a: float) -> list[float]:
    if not a:
        return [-c / b] if b else []
    if (discriminant := b * b - 4 * a * c) < 0:
        return []
    return [(-b + sign * math.sqrt(discriminant)) / (2 * a) for sign in (-1, 1)]
