"""The expected value of a random quantity: by moments, by summing, or by quadrature."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING

from generator.base import limits
from generator.base.operations import Value
from generator.solver import numerics, shapes
from generator.solver.random_value import Random, Source, polynomial

if TYPE_CHECKING:
    from generator.solver.distributions import Distribution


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
    if merged := shapes.one_normal_for(value):
        return expectation(value.at(merged), methods)
    source = min(value.sources, key=lambda source: source.distribution.is_continuous)
    distribution = source.distribution
    methods.add(distribution.method)

    def given(x: Value) -> Value:
        limits.spend(4 * value.size + 8)
        return expectation(value.at({source: x}), methods)

    if distribution.is_continuous:
        return _integral(value, source, given)
    if distribution.is_endless:
        return _series(distribution, given, shapes.last_change(value))
    return sum(mass * height for x, mass in distribution.masses() if (height := given(x)))


def _series(distribution: "Distribution", given: Callable[[Value], Value], last: float) -> Value:
    """Add terms until they are negligible; or, past `last`, take all the rest in one."""
    total: Value = 0
    covered: Value = 0
    for x, mass in distribution.all_masses():
        height, rest = given(x), 1 - covered
        if x > last and (not height or not isinstance(rest, float) or rest > 1e-4):
            return total + height * rest if height else total
        if height:
            total += height * (mass if last < math.inf else float(mass))
        covered += mass if last < math.inf else float(mass)
        is_far_out = covered > 0.999 and mass < 1e-18 and (x > last or last == math.inf)
        if is_far_out and abs(height * mass) <= 1e-17 * abs(total) and (total or mass < 1e-40):
            break
    return total


def _integral(value: Random, source: Source, given: Callable[[Value], Value]) -> float:
    density, knots = source.distribution.density, source.distribution.knots()
    cuts = sorted({*knots, *shapes.kinks(value, source, knots)})
    if shapes.is_stepwise(value):
        heights = [given((low + high) / 2) for low, high in pairwise(cuts)]
        level = dict(zip(cuts, heights, strict=False))
        limits.spend(100 * len(cuts))
        return numerics.integrate(lambda x: float(density(x)), cuts, weights=level)

    def integrand(x: float) -> float:
        return float(height * density(x)) if (height := given(x)) else 0.0

    # An outer integral adds up inner ones, so it cannot be as precise as they are.
    precision = 1e-11 if len(value.sources) == 1 else 1e-8
    if (total := numerics.integrate(integrand, cuts, precision)) or len(value.sources) > 1:
        return total
    # A narrow peak, as of a likelihood under a vague prior, can lie between the first samples.
    scan = sorted({x for pair in pairwise(knots) for x in numerics.grid(*pair, 300)})
    seen = [at for at in range(1, len(scan) - 1) if integrand(scan[at])]
    return numerics.integrate(integrand, scan[seen[0] - 1 : seen[-1] + 2]) if seen else 0.0
