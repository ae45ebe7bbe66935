"""How a random quantity depends on its sources: where it jumps, and what can stand in for them."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import combinations, pairwise, permutations

from generator.base import limits
from generator.base.operations import Value, divide, operate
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
from generator.solver.reals import is_pending, reals

_CORNERS = ("min", "max", "if", "neg", "abs")
_RELATIONS = ("<", "<=", ">", ">=", "==", "!=")


def edges(value: Random) -> Iterator[Random]:
    """Quantities at whose zeros `value` may jump or bend."""
    for node in value.nodes():
        if node.name in (*_RELATIONS, "min", "max"):
            if not any(isinstance(side, str | tuple) for side in node.operands):
                yield node.operands[0] - node.operands[1]
        elif node.name == "abs":
            yield node.operands[0]


def is_event(value: Value) -> bool:
    names = (*_RELATIONS, "and", "or", "not")
    return value.name in names if isinstance(value, Random) else isinstance(value, bool)


def without_extremes(event: Random) -> Random:
    """max(a, b) < c as a < c and b < c, and the like. Anything else stays as it is."""
    if event.name in ("<", "<=", ">", ">="):
        for at, (side, bound) in enumerate(permutations(event.operands)):
            if getattr(side, "name", "") in ("min", "max") and not isinstance(bound, Random):
                pairs = ((bound, item) if at else (item, bound) for item in side.operands)
                is_below = ("<" in event.name) != bool(at)
                join = "and" if is_below == (side.name == "max") else "or"
                return Random(join, tuple(operate(event.name, *pair) for pair in pairs))
    return event


def _features(value: Random) -> list[Random]:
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


def in_a_denominator(value: Random, source: Source) -> bool:
    for node in value.nodes():
        is_reciprocal = (
            node.name == "**" and not is_pending(node.operands[1]) and node.operands[1] < 0
        )
        below = node.operands[node.name == "/"] if is_reciprocal or node.name == "/" else None
        if isinstance(below, Random) and source in below.sources:
            return True
    return False


def cuts(value: Random, source: Source, span: list[float]) -> list[float]:
    """The knots, and each value of the source between them where `value` has a feature.

    Where there are other sources, it is their expectation that has the features.
    """
    ends = {knot for knot in span if math.isinf(knot)}
    knots = [knot for knot in span if knot not in ends]

    def within(points: Iterable[float]) -> list[float]:
        return survey.distinct({*knots, *(x for x in points if span[0] < x < span[-1])}, 1e-14)

    features = _features(value)
    for other in reversed(value.sources):
        if other is not source:
            features = list(_projected(features, other))
    found = list(_stairs(value, source, knots[0], knots[-1]))
    for edge in features:
        if parabola := coefficients(edge, 2):
            found += _quadratic_roots(*map(float, parabola))
            continue
        stretches, height = list(pairwise(within(found))), _heights(edge)
        for start, end in stretches:
            points = survey.spread(start, end)
            inset = max(1e-12 * (end - start), 1e-12 * max(-start, end) * bool(start * end))
            points[0], points[-1] = start + inset, end - inset
            if points[0] < points[1] and (zeros := survey.roots(height, points)):
                # It may be zero all along a stretch, whose ends are all that matter.
                found += zeros if len(zeros) < len(points) else (zeros[0], zeros[-1])
    for exponent in _exponents(value) if len(value.sources) == 1 else ():
        found += _humps(exponent, within(found))
    return sorted([*within(found), *ends])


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
    inside = _heights(exponent)

    def height(x: float) -> float:
        y = inside(x) if knots[0] <= x <= knots[-1] else math.nan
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


def _heights(edge: Random) -> survey.Function:
    function = compiled(edge)

    def height(x: float) -> float:
        try:
            return float(function(x))
        except survey.NO_VALUE:
            return math.nan

    return height


def _quadratic_roots(c: float, b: float, a: float) -> list[float]:
    """Or, where it has none, its vertex: a pole may be near."""
    if not a:
        return [-c / b] if b else []
    if (discriminant := b * b - 4 * a * c) <= 0:
        return [-b / (2 * a)]
    far = -(b + math.copysign(math.sqrt(discriminant), b)) / 2
    return [far / a, c / far]


def _comparisons(value: Value) -> Iterator[Random]:
    """The outermost comparisons; and, as themselves, the sources that stand outside any."""
    if isinstance(value, Source) or (isinstance(value, Random) and value.name in _RELATIONS):
        yield value
    elif isinstance(value, Random):
        for operand in value.operands:
            yield from _comparisons(operand)


def is_stepwise(value: Random) -> bool:
    """Whether it depends on its one source only through relations that `cuts` solves exactly."""
    return (
        len(value.sources) == 1
        and all(part.name in _RELATIONS for part in _comparisons(value))
        and all(coefficients(feature, 2) for feature in _features(value))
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
