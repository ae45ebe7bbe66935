"""Samples a function, ever more closely wherever something could hide between the samples."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from generator.base.errors import UndefinedValue, Unsettled

Function = Callable[[float], float]
Sample = tuple[float, float]
"""A point, and the function's value there. That is not finite where the function has none."""

NO_VALUE = (UndefinedValue, ArithmeticError, ValueError)
"""What a function raises outside its domain."""

_FINEST = 1e-9
_MOST_SAMPLES = 3_000
_MOST_LANDMARKS = 24
_UNEVEN = (0.0943, 0.2071, 0.3262, 0.4191, 0.5, 0.6049, 0.7187, 0.8115, 0.9029)
"""Shares of a range, in step with no period."""


class Cell(NamedTuple):
    """The stretch between two samples, and what its neighbours suggest about the inside."""

    low: float
    high: float
    at_low: float
    at_high: float
    bulge: float
    """How far the function may stray from the chord: four times what its bend would give."""
    is_steady: bool
    """It and its neighbours all rise or all fall, and bend the same way."""
    is_parabolic: bool


def probed(function: Function, x: float) -> float:
    """NaN where it has no value."""
    try:
        return float(function(x))
    except NO_VALUE:
        return math.nan


def grid(low: float, high: float, steps: int) -> list[float]:
    return [low + (high - low) * step / steps for step in range(steps)] + [high]


def spread(low: float, high: float) -> list[float]:
    return [low, *(low + (high - low) * share for share in _UNEVEN), high]


def distinct(points: Iterable[float], closest: float) -> list[float]:
    """In order, and without any that is relatively closer than this to the one before."""
    kept: list[float] = []
    for x in sorted(points):
        if not kept or x - kept[-1] > closest * abs(x):
            kept.append(x)
    return kept


def seeds(low: float, high: float, landmarks: Sequence[float] = ()) -> list[float]:
    """Where a survey starts: across the range, at every scale from its ends and from zero, and at
    the landmarks, which are the problem's own numbers.
    """
    sizes = [1.0, *(abs(x) for x in landmarks if x)]
    least, most = math.log10(min(sizes)) - 1, math.log10(max(sizes)) + 1
    steps = min(math.ceil(2 * (most - least)), 40)
    powers = [least - 6, least - 2, *grid(least, most, steps), most + 1, most + 3, most + 8]
    reach = [10**power for power in powers if 10**power < (high - low) / 12]
    anchors = {end for end in (low, high, min(max(0.0, low), high)) if math.isfinite(end)}
    points = {at + side * far for at in anchors for side in (-1, 0, 1) for far in (0, *reach)}
    points.update(spread(low, high) if math.isfinite(high - low) else ())
    own = sorted({x for x in landmarks if low < x < high})
    points.update(own[:: len(own) // _MOST_LANDMARKS + 1], own[-1:])
    inside = distinct((x for x in points if low <= x <= high), _FINEST)
    return [*inside[:-1], high] if math.isfinite(high) and len(inside) > 1 else inside


def _cells(samples: Sequence[Sample]) -> list[Cell]:
    slopes = [(b - a) / (y - x) for (x, a), (y, b) in pairwise(samples)]
    bends = [
        (right - left) / (samples[at + 2][0] - samples[at][0])
        for at, (left, right) in enumerate(pairwise(slopes))
    ]
    cells = []
    for at, ((low, at_low), (high, at_high)) in enumerate(pairwise(samples)):
        near = [bend for bend in bends[max(at - 1, 0) : at + 1] if math.isfinite(bend)] or [0.0]
        run = [slope for slope in slopes[max(at - 1, 0) : at + 2] if math.isfinite(slope)] or [0.0]
        bend = max(map(abs, near))
        is_steady = (min(run) > 0 or max(run) < 0) and (min(near) >= 0 or max(near) <= 0)
        is_parabolic = abs(near[0] - near[-1]) <= bend / 2
        bulge = bend * (high - low) ** 2
        cells.append(Cell(low, high, at_low, at_high, bulge, is_steady, is_parabolic))
    return cells


def _middle(low: float, high: float) -> float:
    if low * high > 0 and not 0.25 < low / high < 4:
        return math.copysign(math.sqrt(low * high), low)
    return (low + high) / 2


def survey(
    function: Function,
    samples: list[Sample],
    doubtful: Callable[[list[Cell]], Iterable[Cell]],
    rounds: int = 45,
    *,
    whole: bool = False,
) -> list[Sample]:
    """These samples and more, from halving the doubtful cells until none is left."""
    most = len(samples) + _MOST_SAMPLES
    for _ in range(rounds):
        fresh = [
            min(max(round(_middle(low, high)), low + 1), high - 1) if whole else _middle(low, high)
            for low, high, *_ in set(doubtful(_cells(samples)))
            if high - low > (1 if whole else _FINEST * max(-low, high))
        ]
        if not fresh:
            break
        if len(samples) + len(fresh) > most:
            raise Unsettled(
                "A quantity goes up and down too often to be searched surely.",
                fix="Give the unknown a narrower range.",
            )
        samples = sorted(samples + [(x, function(x)) for x in fresh])
    return samples


def may_hide_a_root(cell: Cell) -> bool:
    """Beyond the one that a change of sign shows."""
    a, b = cell.at_low, cell.at_high
    if math.isnan(a) or math.isnan(b):
        return math.isnan(a) != math.isnan(b)
    if _opposed(a, b) or not a or not b:
        return 0 < abs(b - a) < 2 * cell.bulge
    return min(abs(a), abs(b)) < cell.bulge


def near_misses(cells: list[Cell]) -> Iterable[Cell]:
    """Those beside the nearest approaches to zero, which may be the foot of a narrow dip."""
    turns = [
        (abs(left.at_high), left, right)
        for left, right in pairwise(cells)
        for a, b, c in [(left.at_low, left.at_high, right.at_high)]
        if 0 < b < min(a, c) or 0 > b > max(a, c)
    ]
    for miss, *beside in sorted(turns)[:2]:
        yield from (cell for cell in beside if not cell.is_parabolic and cell.bulge > 1e-7 * miss)


def _opposed(a: float, b: float) -> bool:
    return a < 0 < b or b < 0 < a


def roots(function: Function, points: Sequence[float], *, jumps: bool = True) -> list[float]:
    """Each zero from the first point to the last. Where the function has no value it returns NaN.

    With `jumps`, also where its sign changes at a jump or a pole.
    """

    def doubtful(cells: list[Cell]) -> Iterable[Cell]:
        yield from near_misses(cells)
        # The points lie close to the ends already, which often have no value themselves.
        first, last = math.isnan(cells[0].at_low), len(cells) - math.isnan(cells[-1].at_high)
        for cell in cells[first:last]:
            is_edge = math.isnan(cell.at_low + cell.at_high)
            if (is_edge or not cell.is_steady) and may_hide_a_root(cell):
                yield cell

    def is_zero(x: float, value: float) -> bool:
        at = bisect_left(points, x)
        around = [abs(y) for _, y in start[max(at - 1, 0) : at + 2] if math.isfinite(y)]
        return abs(value) <= 1e-7 * max(around, default=0)

    start = [(x, function(x)) for x in points]
    samples = survey(function, start, doubtful) if len(start) > 1 else start
    found = [x for x, value in samples if value == 0]
    for (low, at_low), (high, at_high) in pairwise(samples):
        if _opposed(at_low, at_high):
            x, value = _root_between(function, low, at_low, high, at_high)
            found += [x] * (jumps or is_zero(x, value))
    for (low, a), (x, value), (high, b) in zip(samples, samples[1:], samples[2:], strict=False):
        is_dip = 0 < value <= min(a, b) or 0 > value >= max(a, b)
        if is_dip and high - low <= 1e-7 * max(abs(x), 1e-5) and is_zero(x, value):
            found.append(x)  # It touches zero without crossing.
    return sorted(found)


def _root_between(function: Function, a: float, at_a: float, b: float, at_b: float) -> Sample:
    """False position, with Anderson and Björck's scaling, and halving where that is slow."""
    widths = [math.inf] * 3
    while (width := abs(b - a)) > 1e-15 * abs(b) and len(widths) < 400:
        guess = (a * at_b - b * at_a) / (at_b - at_a)
        if width > widths[-3] / 2 or not min(a, b) < guess < max(a, b):
            guess = (a + b) / 2
        widths.append(width)
        if not (value := function(guess)) or math.isnan(value):
            return guess, value
        scale = 1 - value / at_b
        shrunk = at_a * (scale if scale > 0.1 else 0.5)
        a, at_a = (b, at_b) if _opposed(value, at_b) else (a, shrunk)
        b, at_b = guess, value
    return b, at_b
