"""Where a random quantity jumps, bends, peaks or has a pole, read from its shape."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise

from generator.language import limits
from generator.language.operations import Value, divide, operate
from generator.solver.numerics import survey
from generator.solver.numerics.peaks import Top, peaks
from generator.solver.random_value import (
    CONSTANT,
    Random,
    Source,
    coefficients,
    compiled,
    is_square,
    polynomial,
)
from generator.solver.reals import is_pending

_CORNERS = ("min", "max", "if", "neg", "abs")
_STAIRS = ("floor", "ceil", "round", "//", "mod")
RELATIONS = ("<", "<=", ">", ">=", "==", "!=")


def edges(value: Random) -> Iterator[Random]:
    """Quantities at whose zeros `value` may jump or bend."""
    for node in value.nodes():
        if node.name in (*RELATIONS, "min", "max"):
            if not any(isinstance(side, str | tuple) for side in node.operands):
                yield node.operands[0] - node.operands[1]
        elif node.name == "abs":
            yield node.operands[0]


def features_of(value: Random) -> list[Random]:
    """Quantities among whose zeros are its jumps, corners, poles and narrow peaks."""
    found = list(edges(value))
    for node in value.nodes():
        if is_square(node) or node.name in ("/", "**", "log", "sqrt"):
            found.append(node.operands[node.name == "/"])
    tops = (top for edge in dict.fromkeys(found) for top, _ in _ratios(edge))
    # Inner ones come first, so that the survey of an outer one cannot step over them.
    return sorted(dict.fromkeys(filter(_varies, tops)), key=lambda edge: edge.size)


def _ratios(value: Value) -> list[tuple[Value, Value]]:
    """Tops and bottoms, one of which gives the value wherever it is, with corners taken apart."""
    if polynomial(value) is not None or value.name not in (*_RATIONAL, *_CORNERS):
        return [(value, 1)]
    *_, first, second = 2 * [_ratios(operand) for operand in value.operands]
    if value.name in ("min", "max", "if"):
        found = first + second
    elif value.name in ("neg", "abs"):
        found = [(-top, bottom) for top, bottom in first] + first * (value.name == "abs")
    else:
        found = [_RATIONAL[value.name](*a, *b) for a in first for b in second]
    return found if len(found) <= 16 else [(value, 1)]


def _times(a: Value, b: Value) -> Value:
    return b if type(a) is int and a == 1 else a if type(b) is int and b == 1 else a * b


_RATIONAL: dict[str, Callable[..., tuple[Value, Value]]] = {
    "+": lambda a, b, c, d: (_times(a, d) + _times(c, b), _times(b, d)),
    "-": lambda a, b, c, d: (_times(a, d) - _times(c, b), _times(b, d)),
    "*": lambda a, b, c, d: (_times(a, c), _times(b, d)),
    "/": lambda a, b, c, d: (_times(a, d), _times(b, c)),
}


def divisors(value: Random) -> Iterator[Random]:
    for node in value.nodes():
        is_reciprocal = (
            node.name == "**" and not is_pending(node.operands[1]) and node.operands[1] < 0
        )
        below = node.operands[node.name == "/"] if is_reciprocal or node.name == "/" else None
        if isinstance(below, Random):
            yield below


def can_jump(value: Random) -> bool:
    return any(node.name in (*RELATIONS, *_STAIRS) for node in value.nodes())


def plain_zeros(quantities: Iterable[Random], source: Source) -> Iterator[float]:
    """Of those that are lines or parabolas in this source, however far out they lie."""
    for quantity in quantities:
        if quantity.sources == (source,) and (parabola := coefficients(quantity, 2)):
            c, b, a = map(float, parabola)
            yield from _quadratic_roots(c, b, a) if b * b * (1 + 1e-12) >= 4 * a * c else ()


def cuts(value: Random, source: Source, span: list[float]) -> list[float]:
    """The knots, and each value of the source between them where `value` has a feature."""
    found = crossings(value, source, span)
    for exponent in _exponents(value) if len(value.sources) == 1 else ():
        found += _humps(exponent, _within(span, found))
    return sorted([*_within(span, found), *filter(math.isinf, span)])


def _within(span: list[float], points: Iterable[float]) -> list[float]:
    inside = (x for x in points if span[0] < x < span[-1])
    return survey.distinct({*filter(math.isfinite, span), *inside}, 1e-14)


def crossings(value: Random, source: Source, span: list[float]) -> list[float]:
    """Its features' zeros. Where there are other sources, those of their expectation."""
    features = features_of(value)
    for other in reversed(value.sources):
        if other is not source:
            features = list(_projected(features, other))
    knots = _within(span, ())
    found = list(_stairs(value, source, knots[0], knots[-1], _STAIRS))
    for edge in features:
        if parabola := coefficients(edge, 2):
            found += _quadratic_roots(*map(float, parabola))
            continue
        turns = _stairs(edge, source, knots[0], knots[-1], ("sin", "cos"))
        height = partial(survey.probed, compiled(edge))
        for start, end in pairwise(_within(span, (*found, *turns))):
            points = survey.spread(start, end)
            inset = max(1e-12 * (end - start), 1e-12 * max(-start, end) * bool(start * end))
            points[0], points[-1] = start + inset, end - inset
            if points[0] < points[1] and (zeros := survey.roots(height, points)):
                # It may be zero all along a stretch, whose ends are all that matter.
                found += zeros if len(zeros) < len(points) else (zeros[0], zeros[-1])
            if start not in knots and height(start - inset) * height(start + inset) <= 0:
                found.append(start)
    return found


def _projected(features: list[Random], inner: Source) -> Iterator[Random]:
    """Where the expectation over one source has features: where an edge meets that source's
    knots, turns back, or crosses another edge.
    """
    own = [edge for edge in features if inner in edge.sources]
    yield from (edge for edge in features if inner not in edge.sources)
    shared = [edge for edge in own if len(edge.sources) > 1]
    places = inner.distribution.knots() if shared else []
    # A source with many knots has them close together, so some stand for the rest.
    places = [*places[: -1 : len(places) // 20 + 1], *places[-1:]]
    meetings: list[tuple[Random, Value]] = [(edge, x) for edge in shared for x in places]
    for edge in own:
        terms = polynomial(edge) or {}
        degree = max((dict(monomial).get(inner, 0) for monomial in terms), default=0)
        if degree not in (1, 2):
            continue
        below, c, above = (edge.at({inner: x}) for x in (-1, 0, 1))
        a, b = divide(above + below, 2) - c, divide(above - below, 2)
        if degree == 2:
            yield from filter(_varies, [b * b - 4 * a * c])
            continue
        if not _varies(b):
            b = (polynomial(b) or {}).get(CONSTANT, 0)
        if isinstance(b, Random) or b:
            meetings += [(other, divide(-c, b)) for other in own if other is not edge]
    for edge, x in meetings:
        limits.spend(2 * edge.size)
        with suppress(*survey.NO_VALUE):
            yield from filter(_varies, [edge.at({inner: x})])


def _varies(value: Value) -> bool:
    terms = polynomial(value)
    return terms is None or any(factor for monomial, factor in terms.items() if monomial)


def _exponents(value: Value) -> Iterator[Random]:
    """The logs of the products of exponentials and high powers in it, such as a likelihood."""
    if not isinstance(value, Random):
        return
    logs: list[Random] = []
    others: list[Value] = []
    pending: list[tuple[Value, Value]] = [(value, 1)]
    while pending:
        node, power = pending.pop()
        if not isinstance(node, Random):
            continue
        first, second = node.operands[:1], node.operands[-1:]
        if node.name in ("*", "/"):
            pending += [(*first, power), (*second, power if node.name == "*" else -power)]
        elif node.name == "**" and not isinstance(second[0], Random):
            pending.append((*first, power * second[0]))
        elif node.name == "exp":
            logs.append(power * first[0])
        else:
            logs += [power * operate("log", abs(node))] * (abs(power) > 8)
            others += node.operands
    if logs:
        yield sum(logs[1:], logs[0])
    for other in others:
        yield from _exponents(other)


def _humps(exponent: Random, knots: list[float]) -> Iterator[float]:
    """Where the exponent peaks, and its flanks. On that scale even a needle is a broad hill."""
    function = compiled(exponent)

    def height(x: float) -> float:
        y = survey.probed(function, x) if knots[0] <= x <= knots[-1] else math.nan
        return y if math.isfinite(y) else -math.inf

    if parabola := coefficients(exponent, 2):
        _, b, a = parabola
        if a < 0:
            yield from (float(-b / (2 * a)) + k / math.sqrt(-a) for k in (-8, -3, 0, 3, 8))
        return
    points = {x for pair in pairwise(knots) for x in survey.grid(*pair, 3)}
    points.update(survey.seeds(knots[0], knots[-1]))
    tops = peaks(height, [(x, height(x)) for x in sorted(points)])
    for x, y in tops[:12]:
        if y > tops[0][1] - 100:
            top = Top(height, x, y, noise=1e-4)
            yield from (x + side * k * top.reach(side) for side in (-1, 1) for k in (0, 0.2, 1))


def _stairs(
    value: Random, source: Source, low: float, high: float, names: tuple[str, ...]
) -> Iterator[float]:
    """Where rounding or a remainder jumps; for a wave, about once in each turn."""
    for node in value.nodes():
        if node.name in names and node.sources == (source,):
            inner, *others = node.operands
            if others:
                inner = inner * 10 ** others[0] + 0.5 if node.name == "round" else inner / others[0]
            elif node.name not in _STAIRS:
                inner = inner / 5
            if (line := coefficients(inner, 1)) and line[1]:
                start, slope = map(float, line)
                first, last = sorted(start + slope * x for x in (low, high))
                limits.spend(int(last - first) * 20)
                yield from ((k - start) / slope for k in range(math.ceil(first), int(last) + 1))


def _quadratic_roots(c: float, b: float, a: float) -> list[float]:
    """Or, where it has none, its vertex: a pole may be near."""
    if not a:
        return [-c / b] if b else []
    if (discriminant := b * b - 4 * a * c) <= 0:
        return [-b / (2 * a)]
    far = -(b + math.copysign(math.sqrt(discriminant), b)) / 2
    return [far / a, c / far]
