"""Forms of a random quantity that allow a shorter way to its expectation."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, islice, pairwise, permutations, product

from generator.base.errors import TemplateError
from generator.language.operations import Value, divide, fold, operate
from generator.solver.cuts import RELATIONS, features_of, plain_zeros
from generator.solver.numerics import survey
from generator.solver.random_value import CONSTANT, Random, Source, coefficients, polynomial
from generator.solver.reals import is_pending, reals


def is_event(value: Value) -> bool:
    names = (*RELATIONS, "and", "or", "not")
    return value.name in names if isinstance(value, Random) else isinstance(value, bool)


def truth(value: Value) -> Value:
    """Whether an event holds. A list of events means all of them."""
    if type(value) is bool:
        return value
    if isinstance(value, tuple):
        return fold("and", map(truth, value), True)
    if isinstance(value, Random):
        if is_event(value) or value.name == "if":
            return value
    elif is_pending(value):
        return value.settled()
    elif value in (0, 1):
        return bool(value)
    raise TemplateError(
        "An event must be true or false, but this is a quantity.",
        fix="Compare it with something, as in P(X == 3) or P(X > 3).",
    )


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


def _comparisons(value: Value) -> Iterator[Random]:
    """The outermost comparisons; and, as themselves, the sources that stand outside any."""
    if isinstance(value, Source) or (isinstance(value, Random) and value.name in RELATIONS):
        yield value
    elif isinstance(value, Random):
        for operand in value.operands:
            yield from _comparisons(operand)


def is_stepwise(value: Random) -> bool:
    """Whether it depends on its one source only through relations that `cuts` solves exactly."""
    return (
        len(value.sources) == 1
        and all(part.name in RELATIONS for part in _comparisons(value))
        and all(coefficients(feature, 2) for feature in features_of(value))
    )


def thresholds(value: Random) -> tuple[list[float], bool]:
    """Where its plain comparisons change, and whether it is level between and beyond them."""
    found, is_level = [], len(value.sources) == 1
    for part in _comparisons(value):
        gap = None if isinstance(part, Source) else part.operands[0] - part.operands[1]
        if not (gap is not None and len(gap.sources) == 1 and (line := coefficients(gap, 1))):
            is_level = False
        elif line[1]:
            found.append(divide(-line[0], line[1]))
    return found, is_level


def log_size(value: Value, point: dict[Source, Value]) -> float:
    """The log of its size, even where it is too large for a float. NaN where that is unknown."""
    try:
        if not isinstance(value, Random):
            return math.log(abs(value)) if value else -math.inf
        first, *_, last = 2 * value.operands or (value, value)
        if value.name in ("*", "/", "+", "-", "max", "min"):
            a, b = log_size(first, point), log_size(last, point)
            return {"*": a + b, "/": a - b, "min": min(a, b)}.get(value.name, max(a, b))
        if value.name == "if":
            return log_size(value.operands[1 if first.at(point) else 2], point)
        if value.name in ("exp", "**"):
            base = log_size(first, point) if value.name == "**" else 1
            return base * _far_value(last, point)
        if value.name == "factorial":
            return math.lgamma(_far_value(last, point) + 1)
        return log_size(value.at(point), point)
    except (*survey.NO_VALUE, TemplateError):
        return math.nan


def _far_value(value: Value, point: dict[Source, Value]) -> float:
    if getattr(value, "name", "") == "exp":
        return math.exp(min(_far_value(value.operands[0], point), 700))
    if getattr(value, "name", "") in ("*", "/"):
        return float(operate(value.name, *(_far_value(part, point) for part in value.operands)))
    return float(value.at(point) if isinstance(value, Random) else value)


def holds_far_out(event: Value) -> bool:
    """Whether it holds beside its thresholds, at values that its sources can take."""
    if not isinstance(event, Random):
        return False
    if merged := one_normal_for(event):
        return holds_far_out(event.at(merged))
    places = [
        [usual_value(source, at), *_beside(event, source)]
        for at, source in enumerate(event.sources)
    ]
    # The first is ordinary in every source, so it has been weighed already.
    for row in islice(product(*places), 1, 500):
        with suppress(*survey.NO_VALUE):
            if event.at(dict(zip(event.sources, row, strict=True))):
                return True
    return False


def usual_value(source: Source, turn: int) -> Value:
    """An ordinary value; for a continuous source, another in each turn and none that is round."""
    if source.distribution.is_endless:
        return math.floor(source.distribution.moment(1))
    if not source.distribution.is_continuous:
        return max(source.distribution.masses(), key=lambda pair: pair[1])[0]
    low, high = list(pairwise(knots := source.distribution.knots()))[len(knots) // 2 - 1]
    return low + (high - low) / (math.e + turn)


def _beside(event: Random, source: Source) -> Iterator[Value]:
    for x in plain_zeros(features_of(event), source):
        near: Iterable[Value] = range(math.floor(x) - 1, math.floor(x) + 3)
        if source.distribution.is_continuous:
            near = (x + side * 1e-9 * (abs(x) or 1) for side in (-1, 1))
        yield from filter(source.distribution.can_take, near)


def _linear_forms(value: Value) -> Iterator[dict[Source, Value]]:
    """The weights of the sources in each linear form through which the value depends on them."""
    if not isinstance(value, Random):
        return
    inner = value.operands[0] - value.operands[1] if value.name in RELATIONS else value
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
    for form, (a, b) in product(forms, combinations(value.sources, 2)):
        if operate("!=", form.get(a, 0) * weights.get(b, 0), form.get(b, 0) * weights.get(a, 0)):
            return {}
    means = {source: source.distribution.moment(1) for source in value.sources}
    variances = {source: source.distribution.variance() for source in value.sources}
    spread = reals().operate("sqrt", sum(w**2 * variances[s] for s, w in weights.items()))
    if not spread or not shapes[0]:
        return {}
    standard = Source(shapes[0])
    return {
        source: mean + divide(weights.get(source, 0) * variances[source], spread) * standard
        for source, mean in means.items()
    }
