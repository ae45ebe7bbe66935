"""How a random quantity depends on its sources: where it jumps, and what can stand in for them."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import combinations, pairwise

from generator.base import limits
from generator.base.operations import Value, divide, operate
from generator.solver import numerics
from generator.solver.random_value import CONSTANT, Random, Source, coefficients, polynomial
from generator.solver.reals import reals

_ORDERINGS = ("<", "<=", ">", ">=")
_RELATIONS = (*_ORDERINGS, "==", "!=")


def edges(value: Random) -> Iterator[Random]:
    """Quantities at whose zeros `value` may jump or bend."""
    for node in value.nodes():
        if node.name in (*_ORDERINGS, "min", "max"):
            yield node.operands[0] - node.operands[1]
        elif node.name == "abs":
            yield node.operands[0]


def kinks(value: Random, source: Source, knots: list[float]) -> list[float]:
    """Inner edges come first, so that the scan of an outer one cannot step over them."""
    found = list(_stairs(value, source, knots[0], knots[-1]))
    for edge in reversed(list(edges(value))):
        if edge.sources != (source,):
            continue
        if parabola := coefficients(edge, 2):
            found += _quadratic_roots(*map(float, parabola))
            continue
        points = {x for pair in pairwise(knots) for x in numerics.grid(*pair, 16)}.union(found)
        inside = sorted(x for x in points if knots[0] <= x <= knots[-1])
        inside[0] += (inside[1] - inside[0]) * 1e-12
        inside[-1] -= (inside[-1] - inside[-2]) * 1e-12
        limits.spend(2 * len(inside) * edge.size)
        found += numerics.roots(partial(_height, edge, source), inside)
    return [x for x in found if knots[0] < x < knots[-1]]


def _stairs(value: Random, source: Source, low: float, high: float) -> Iterator[float]:
    """Where rounding or a remainder jumps."""
    for node in value.nodes():
        if node.name in ("floor", "ceil", "round", "//", "mod") and node.sources == (source,):
            inner, *others = node.operands
            if others:
                inner = inner * 10 ** others[0] + 0.5 if node.name == "round" else inner / others[0]
            if (line := coefficients(inner, 1)) and line[1]:
                start, slope = map(float, line)
                first, last = sorted(start + slope * x for x in (low, high))
                limits.spend(int(last - first) * 20)
                yield from ((k - start) / slope for k in range(math.ceil(first), int(last) + 1))


def _height(edge: Random, source: Source, x: float) -> float:
    return float(edge.at({source: x}))


def _quadratic_roots(c: float, b: float, a: float) -> list[float]:
    if not a:
        return [-c / b] if b else []
    if (discriminant := b * b - 4 * a * c) < 0:
        return []
    return [(-b + sign * math.sqrt(discriminant)) / (2 * a) for sign in (-1, 1)]


def _comparisons(value: Value) -> Iterator[Random]:
    """The outermost comparisons; and, as themselves, the sources that stand outside any."""
    if isinstance(value, Source) or (isinstance(value, Random) and value.name in _RELATIONS):
        yield value
    elif isinstance(value, Random):
        for operand in value.operands:
            yield from _comparisons(operand)


def is_stepwise(value: Random) -> bool:
    """Whether it depends on its one source only through orderings that `kinks` finds exactly."""
    return len(value.sources) == 1 and all(
        part.name in _ORDERINGS and _is_piecewise_linear(part.operands[0] - part.operands[1])
        for part in _comparisons(value)
    )


def _is_piecewise_linear(value: Value) -> bool:
    if not isinstance(value, Random) or coefficients(value, 2):
        return True
    return value.name in ("+", "-", "neg", "abs", "min", "max") and all(
        not isinstance(operand, Random)
        or (coefficients(operand, 1) if polynomial(operand) else _is_piecewise_linear(operand))
        for operand in value.operands
    )


def last_change(value: Random) -> float:
    """Beyond this value of its one source the quantity is constant. Infinite if none is known."""
    last = -math.inf
    for part in _comparisons(value):
        if isinstance(part, Source) or len(value.sources) > 1:
            return math.inf
        if not (line := coefficients(part.operands[0] - part.operands[1], 1)):
            return math.inf
        last = max(last, divide(-line[0], line[1])) if line[1] else last
    return last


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


def one_normal_for(value: Random) -> dict[Source, Value]:
    """A weighted sum of independent normals is normal, so one source can stand for them all.

    Returns what to put in for each source, or nothing where that does not apply.
    """
    shapes = [source.distribution.standard_normal() for source in value.sources]
    if not all(shapes) or shapes == [value.sources[0].distribution]:
        return {}
    weights, *forms = _linear_forms(value)
    for form in forms:
        for a, b in combinations(value.sources, 2):
            if operate(
                "!=", form.get(a, 0) * weights.get(b, 0), form.get(b, 0) * weights.get(a, 0)
            ):
                return {}
    means = {source: source.distribution.moment(1) for source in value.sources}
    variances = {source: source.distribution.moment(2) - mean**2 for source, mean in means.items()}
    spread = reals().operate("sqrt", sum(w**2 * variances[s] for s, w in weights.items()))
    if not spread or not shapes[0]:
        return {}
    standard = Source(shapes[0])
    return {
        source: mean + divide(weights.get(source, 0) * variances[source], spread) * standard
        for source, mean in means.items()
    }
