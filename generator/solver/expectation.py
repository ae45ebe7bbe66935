"""The expected value of a random quantity: by moments, by summing, or by quadrature."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise

from generator.base.errors import Overflow, TooFaint, Unsettled
from generator.base.numbers import Fraction
from generator.language import limits
from generator.language.operations import Value
from generator.solver import cuts, numerics, shapes
from generator.solver.law import QUADRATURE, Law, Method
from generator.solver.numerics.quadrature import infinite
from generator.solver.numerics.survey import NO_VALUE
from generator.solver.random_value import (
    Polynomial,
    Random,
    Source,
    compiled,
    is_square,
    polynomial,
)

Given = Callable[[Value], Value]
"""The expectation over the other sources, for a value of one."""

_MOMENTS = Method("moments", 1e-9)
"""A custom density's are integrals, whose error a variance magnifies."""
_CURVES = ("sin", "cos", "exp", "log", "sqrt", "atan")
_QUIET_TERMS = 13
"""A series ends after this many negligible terms in a row, since some are zero by turns."""


def expectation(value: Value, methods: set[Method]) -> Value:
    """E[value]. Adds each method used to `methods`."""
    if not isinstance(value, Random):
        return value
    if (terms := polynomial(value)) is not None:
        methods.add(_MOMENTS)
        if (result := _by_moments(value, terms)) is not None:
            return result
    if merged := shapes.one_normal_for(value):
        return expectation(value.at(merged), methods)
    if len(value.sources) > 1 and (result := _by_pieces(value, methods)) is not None:
        return result
    if _may_cancel_a_pole(value):
        expectation(abs(value), methods)
    source = _outermost(value)
    distribution = source.distribution
    methods.add(distribution.method)
    if stand_ins := distribution.stand_ins():
        looks = [expectation(value.at({source: each}), methods) for each in stand_ins]
        if len(looks) > 1 and not any(looks) and shapes.holds_far_out(value):
            raise _rests_on_the_tail(0)
        return agreed(looks)

    def given(x: Value) -> Value:
        limits.spend(4 * value.size + 8)
        return expectation(value.at({source: x}), methods)

    try:
        _require_tame(value, source, given)
        if distribution.is_continuous:
            return _integral(value, source, compiled(value) if len(value.sources) == 1 else given)
        if distribution.is_endless:
            thresholds, is_level = shapes.thresholds(value)
            in_floats = compiled(value) if len(value.sources) == 1 and not is_level else given
            return _series(distribution, in_floats, thresholds, is_level)
        return _sum(distribution, given)
    except (OverflowError, Overflow):
        message = "A number on the way is too large: this may be infinite, or rest on much data."
        raise Unsettled(message) from None
    except limits.LimitError:
        if (count := sum(each.distribution.is_continuous for each in value.sources)) < 3:
            raise
        raise limits.LimitError(
            f"This ties {count} continuous variables together, and the solver can take only two "
            "at once, or any number of normal ones in a weighted sum.",
            fix="Use fewer variables, or sum_of for copies of one.",
        ) from None


def _by_pieces(value: Random, methods: set[Method]) -> Value:
    """Where it joins two pieces that share no source, and so are independent; otherwise None."""
    value = shapes.without_extremes(value)
    if value.name not in ("*", "and", "or"):
        return None
    own, other = (getattr(piece, "sources", ()) for piece in value.operands)
    are_events = all(map(shapes.is_event, value.operands))
    if set(own) & set(other) or not (are_events or value.name == "*"):
        return None
    a, b = (expectation(piece, methods) for piece in value.operands)
    return a + b - a * b if value.name == "or" else a * b


def _may_cancel_a_pole(value: Random) -> bool:
    """Integrating one source at a time can give a mean to what has none, if its sign changes."""
    is_shared = any(len(below.sources) > 1 for below in cuts.divisors(value))
    is_signed = any(node.name in ("-", "neg") for node in value.nodes())
    return is_shared and is_signed and value.name in ("*", "/") and not is_square(value)


def _outermost(value: Random) -> Source:
    """A divisor is integrated first: averaging the rest first could cancel its pole unseen."""
    if len(value.sources) == 1:
        return value.sources[0]
    events = (node for node in value.nodes() if node.name in cuts.RELATIONS)
    compared = {below for event in events for below in cuts.divisors(event)}
    dividing = {s for below in set(cuts.divisors(value)) - compared for s in below.sources}
    # An inner integral is exact and quick where an event is plain in its variable.
    curved = {s for node in value.nodes() if node.name in _CURVES for s in node.sources}
    curved.update(source for below in compared for source in below.sources)
    return min(
        value.sources,
        key=lambda each: (each.distribution.is_continuous, each in dividing, each not in curved),
    )


def _require_tame(value: Random, source: Source, given: Given) -> None:
    """A pole or a runaway growth makes it infinite, even where the density is too faint to add."""
    distribution = source.distribution
    knots = distribution.knots() if distribution.is_continuous else []
    for pole in cuts.plain_zeros(cuts.divisors(value), source):
        if not distribution.is_continuous:
            if distribution.can_take(exact := Fraction(pole).limit_denominator(10**6)):
                given(exact)
        elif distribution.log_density(pole) > -math.inf:
            near = 1e-6 * (abs(pole) or min(knots[-1] - knots[0], 1))
            for step in (-near, near):
                with suppress(*NO_VALUE):
                    is_inside = distribution.can_take(pole + step)
                    if is_inside and abs(given(pole + step / 100)) > 90 * abs(given(pole + step)):
                        raise infinite()
    can_run_away = any(node.name in ("exp", "**", "factorial") for node in value.nodes())
    if len(value.sources) > 1 or not can_run_away:
        return
    if distribution.is_continuous:
        far, least = [end * times for end in (knots[0], knots[-1]) for times in (10, 1e3)], 1000
    else:
        scale = math.ceil(distribution.moment(1) + 1) if distribution.is_endless else 0
        far, least = [scale * times for times in (10**4, 10**6) if scale], -200
    if any(shapes.log_size(value, {source: x}) + distribution.log_density(x) > least for x in far):
        raise _rests_on_the_tail(1)


def _by_moments(value: Random, terms: Polynomial) -> Value:
    """None where the terms cancel beyond what floats hold, and the long way round is open."""
    result, size = 0, 0.0
    for monomial, factor in terms.items():
        for source, power in sorted(monomial, key=lambda pair: value.sources.index(pair[0])):
            factor = factor * source.distribution.moment(power)
        result = result + factor
        size += abs(factor) if type(factor) is float else 0
    if type(result) is not float or abs(result) >= 1e-5 * size:
        return result
    first = value.sources[0].distribution
    if len(value.sources) == 1 and (first.method is QUADRATURE or not first.is_continuous):
        return None
    if is_square(value) and abs(result) < 1e-10 * size:
        raise TooFaint(
            "A spread is so small beside its mean that rounding loses it.",
            fix="Measure from a point near the mean.",
        )
    return result if abs(result) > 1e-13 * size else 0.0


def agreed(looks: Sequence[Value]) -> Value:
    """The first of some approximations, if the others bear it out."""
    best = looks[0]
    if all(abs(other - best) <= 1e-4 * abs(best) for other in looks[1:]):
        return best
    raise (TooFaint if max(map(abs, looks)) < 1e-7 else Unsettled)(
        "The distribution of this sum cannot be found surely enough here: its copies have a heavy "
        "tail or a pole, or the event is very rare.",
        fix="Use normal_approx(...) if the question asks for an approximation.",
    )


def _rests_on_the_tail(size: float) -> Unsettled:
    return (TooFaint if size < 1e-12 else Unsettled)(
        "This rests on outcomes too far out in a tail to compute; it may be infinite."
    )


def _sum(distribution: Law, given: Given) -> Value:
    masses = distribution.masses()
    total, size, fringe = 0 * masses[0][1], 0.0, 0.0  # A sum of no floats is still no exact zero.
    for x, mass in masses:
        if height := given(x):
            total += (term := mass * height)
            if type(mass) is float:
                size += abs(term)
                fringe += abs(term) * (mass < distribution.faintest)
    if fringe > 1e-5 * size:
        raise _rests_on_the_tail(size)
    return 0.0 if size and abs(total) < 1e-13 * size else total


def _series(distribution: Law, given: Given, thresholds: list[float], is_level: bool) -> Value:
    """Add terms until they are negligible; or, if it is level past them, the rest in one."""
    mean = distribution.moment(1)
    reached = (x for x in thresholds if x <= mean or distribution.log_density(int(x)) > -720)
    last = max(reached, default=-math.inf)
    # What lies beyond reach is left out, so the result is then not exact.
    total: Value = 0 if last == max(thresholds, default=last) else 0.0
    covered: Value = 0
    size, quiet = 0.0, 0
    for x, mass in distribution.all_masses():
        height, rest = given(x), 1 - covered
        if is_level and x > last and (not height or not isinstance(rest, float) or rest > 1e-4):
            return total + height * rest if height else total
        mass = mass if is_level else float(mass)
        total += (term := height * mass if height else 0)
        covered += mass
        size += abs(term)
        quiet = quiet + 1 if abs(term) <= 1e-16 * size else 0
        if covered < 0.999 or mass > 1e-18:
            continue
        if mass < distribution.faintest:
            if size > 1e-200 and quiet < _QUIET_TERMS and mass:
                raise _rests_on_the_tail(size)
            break
        if quiet >= _QUIET_TERMS and x > last and size:
            break
    return 0.0 if size and abs(total) < 1e-13 * size else total


def _integral(value: Random, source: Source, given: Given) -> float:
    distribution = source.distribution
    points = cuts.cuts(value, source, distribution.span())
    if shapes.is_stepwise(value):
        return _over_steps(distribution, points, given)
    fringe = 0.0

    def integrand(x: float) -> float:
        nonlocal fringe
        if not (density := distribution.density(x)):
            return 0.0
        term = float(given(x) * density)
        if density < distribution.faintest:
            fringe = max(fringe, abs(term * x))
        return term

    # An outer integral adds up inner ones, so it cannot be as precise as they are.
    precision = distribution.precision if len(value.sources) == 1 else 1e-8
    total = numerics.integrate(integrand, points, precision)
    if fringe > 1e-9 * abs(total) + 1e-200:
        raise _rests_on_the_tail(fringe)
    return total


def _over_steps(distribution: Law, points: list[float], given: Given) -> float:
    """Whole pieces between knots come first: they set how precise the others need be."""
    knots, total, size = set(distribution.span()), 0.0, 0.0
    for low, high in sorted(pairwise(points), key=lambda ends: not knots.issuperset(ends)):
        inside = (low + high) / 2
        if math.isinf(inside):
            inside = low + 1 + abs(low) if inside > 0 else high - 1 - abs(high)
        if height := float(given(inside)):
            total += (term := height * distribution.chance(low, high, size / abs(height)))
            size += abs(term)
    return 0.0 if abs(total) < 1e-13 * size else total
