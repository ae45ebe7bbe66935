"""Finds the value of an unknown that meets a condition: the only one, or the smallest."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise

from generator.base.errors import (
    TemplateError,
    TooFaint,
    UndefinedValue,
    Unsettled,
    VerificationError,
)
from generator.base.numbers import Fraction, Number
from generator.language import limits
from generator.language.operations import Value
from generator.solver.distributions.base import InvalidModel
from generator.solver.law import FAINTEST
from generator.solver.margins import SURE, Reading
from generator.solver.model import Unknown
from generator.solver.numerics import survey
from generator.solver.search.unknowns import Hints, Patchy, attempt, in_floats, listed

_SCAN = 64
"""Up to this many whole values are all tried."""
_FARTHEST = 10**15

OfUnknown = Callable[[Value], Value]
Breaks = Callable[[], Sequence[float]]


def solve(
    holds: OfUnknown, gap: OfUnknown | None, name: str, unknown: Unknown, hints: Hints
) -> Value:
    """The one value that meets a condition. `gap` is an equation's left side minus its right."""
    if unknown.candidates or (unknown.whole and (not gap or unknown.high - unknown.low <= _SCAN)):
        found = [value for value in dict.fromkeys(listed(unknown)) if attempt(holds, value, False)]
    elif not gap:
        raise TemplateError("To solve for a real number, write the condition as left == right.")
    else:
        low, high = float(unknown.low), float(unknown.high)
        seeds = survey.seeds(low, high, hints.landmarks)
        points = survey.distinct({*seeds, *hints.breaks({}, name)}, 1e-12)
        difference = Patchy(in_floats(gap, math.nan), math.nan)
        if unknown.whole:
            wholes = {n for x in points for n in (math.floor(x), math.ceil(x)) if low <= n <= high}
            found = _whole_roots(cache(difference), wholes, low, high)
        else:
            found = _real_roots(difference, points)
        if not found and not unknown.whole:
            found = [x for x in _normalising(hints, name, points) if attempt(holds, x, False)]
        if len(found) < 2:
            difference.require_nothing_missed(lambda miss: -abs(miss))
    if not found:
        raise VerificationError("No value of the unknown meets the condition.")
    if len(found) > 1:
        first, last = (
            x if isinstance(x, str) else f"{float(x):.8g}" for x in (found[0], found[-1])
        )
        raise VerificationError(
            f"More than one value of the unknown meets the condition, such as {first} and {last}, "
            "so the answer is not unique.",
            fix="Narrow the unknown's range, and say so in the question. Far out, both sides may "
            "just be too small to tell apart.",
        )
    return found[0]


def _normalising(hints: Hints, name: str, points: list[float]) -> list[Number]:
    """The lone values at which a table or a density adds up to 1, which samples would miss."""

    def excess(x: float) -> float:
        totals = [own.value for own in hints.validity({name: x}) if own.is_equation]
        return max(totals, key=abs, default=math.nan)

    roots = survey.roots(excess, points, jumps=False)
    near = ((x, Fraction(x).limit_denominator(10**4)) for x in roots[:_SCAN])
    return [plain if math.isclose(plain, x, rel_tol=1e-8) else x for x, plain in near]


def _real_roots(difference: survey.Function, points: list[float]) -> list[float]:
    """One root; or, where there are more or a whole stretch of them, at least two."""
    if not (found := survey.roots(difference, points, jumps=False)):
        cells = pairwise(points)
        finer = sorted({x for low, high in cells for x in survey.grid(low, high, 12)})
        found = survey.roots(difference, finer, jumps=False)
    if not found:
        return []
    root = 0.0 if 0 in found else (found[0] + found[-1]) / 2
    step = 1e-5 * (abs(root) or min(1, points[-1] - points[0]))
    if found[-1] - found[0] > step:
        return found
    misses = {x: difference(x) for x in (root - step, root + step) if points[0] <= x <= points[-1]}
    if len(found) > 1 and any(abs(difference(root)) > abs(miss) / 100 for miss in misses.values()):
        return found
    return [root, *(x for x, miss in misses.items() if miss == 0)]


def _whole_roots(gap: survey.Function, points: set[int], low: float, high: float) -> list[int]:
    found = [n for n, value in _along_wholes(gap, points) if value == 0]
    near = {n + step for n in found[:2] for step in range(-4, 5) if low <= n + step <= high}
    return [int(n) for n, value in _along_wholes(gap, {*points, *map(int, near)}) if value == 0]


def _along_wholes(gap: survey.Function, points: Iterable[int]) -> list[survey.Sample]:
    """Samples at whole numbers, with none left out where the gap could reach zero."""

    def doubtful(cells: list[survey.Cell]) -> Iterable[survey.Cell]:
        yield from survey.near_misses(cells)
        for cell in cells:
            a, b = cell.at_low, cell.at_high
            if a < 0 <= b or a > 0 >= b or survey.may_hide_a_root(cell):
                yield cell

    return survey.survey(gap, [(n, gap(n)) for n in sorted(points)], doubtful, 200, whole=True)


def smallest(read: Callable[[Value], Reading], unknown: Unknown, breaks: Breaks | None) -> Value:
    """The first whole value that meets a condition. Without its breaks, each is tried in turn."""

    def holds(n: Value) -> bool:
        return bool(read(n).verdict())

    if unknown.candidates:
        return _first(holds, sorted(unknown.candidates))
    if not math.isfinite(unknown.low):
        raise TemplateError("`smallest` needs an unknown with a lower bound.")
    first, last = math.ceil(unknown.low), math.floor(min(unknown.high, _FARTHEST))
    best = None
    if breaks and last - first > _SCAN:
        with suppress(_NoMeasure):
            best = _by_margins(read, holds, first, last, breaks)
    if best is None:
        best = _first(holds, range(first, last + 1))
    # A search passes over what is too faint to compute, so the value before must be sure.
    with suppress(InvalidModel, UndefinedValue):
        if best - 1 >= unknown.low:
            holds(best - 1)
    if _draws_level(read, best):
        raise Unsettled(
            f"Near {best}, the two sides of the condition are too close to tell apart.",
            fix="Keep the unknown's range to where the chances are not next to 0, and ask for "
            "no level that a quantity only nears.",
        )
    return best


class _NoMeasure(Exception):
    """Part of a condition gives no sign of how near it is to changing."""


def _sure_margin(reading: Reading) -> Value:
    """Zero where it lies within its error."""
    margin = reading.margin()
    ties = (abs(own.lead) for own in reading.comparisons() if own.error and own.is_tie)
    return 0.0 if abs(margin) in ties else margin


def _draws_level(read: Callable[[Value], Reading], best: int) -> bool:
    """Whether the sides only drew so close, or grew so small, that floats lost the difference."""
    here = read(best)
    if any(own.error and own.level < FAINTEST for own in here.comparisons()):
        return True
    if type(margin := _sure_margin(here)) is not float or margin:
        return False
    before, after = (attempt(lambda n: _sure_margin(read(n)), best + way, 1) for way in (-1, 1))
    return bool(after == 0 and abs(before) < 1e-6)


def _by_margins(
    read: Callable[[Value], Reading], holds: OfUnknown, first: int, last: int, breaks: Breaks
) -> Value:
    def margin(n: Value) -> Value:
        reading = read(n)
        if any(abs(own.lead) == SURE for own in reading.comparisons()):
            raise _NoMeasure
        return _sure_margin(reading)

    lead = cache(in_floats(margin, math.nan))

    def meets(n: float) -> bool:
        return lead(n) > 0 or (not lead(n) < 0 and bool(attempt(holds, n, False)))

    tried = set()
    for n in [*(first + step for step in _ladder(last - first)), last]:
        tried.add(n)
        if meets(n):
            break
    if len(jumps := breaks()) <= _SCAN:
        near = (math.floor(x) + step for x in jumps for step in (0, 1))
        tried.update(each for each in near if first <= each < n)
    while True:
        samples = _along_wholes(lead, tried)
        best = next((int(n) for n, _ in samples if meets(n)), None)
        if best is None:
            return _first(holds, range(first, last + 1)[: limits.LIST_ITEMS])
        tried, length = {int(n) for n, _ in samples if n <= best}, best - first
        # A chance for a count rises in teeth, and the tip of an earlier one may do.
        is_jagged = any(a > b + 1e-12 * abs(b) for a, b in pairwise(map(lead, sorted(tried))))
        each = min(length, max(_SCAN, length // 3)) if is_jagged else 0
        below = {best - step for step in (*range(each + 1), *_ladder(length))}
        if below <= tried:
            return best
        tried |= below


def _ladder(length: int) -> Iterable[int]:
    """0, 1, 2, ... with steps that grow, odd and even alike."""
    step = 0
    while step < length:
        yield step
        step += step // 2 | 1


def _first(holds: OfUnknown, values: Iterable[Value]) -> Value:
    problem = VerificationError("No value of the unknown meets the condition.")
    for value in values:
        limits.spend(20)
        try:
            if holds(value):
                return value
        except TooFaint as faint:
            problem = faint
        except (InvalidModel, UndefinedValue):
            continue
    raise problem
