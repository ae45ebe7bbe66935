"""A point in a box that meets several equations and inequalities, by Gauss and Newton's method."""

import math
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from generator.solver.numerics.landscape import Point


class Demand(NamedTuple):
    """That a value be zero, or else at least zero."""

    value: float
    is_equation: bool = False

    @property
    def shortfall(self) -> float:
        return self.value if self.is_equation else min(self.value, 0.0)


Demands = Callable[[Point], Sequence[Demand] | None]
"""None at a point that is ruled out."""

_STEP = 1e-7
_CLOSE = 1e-12


def _distance(demands: Sequence[Demand] | None) -> float:
    return math.inf if demands is None else math.hypot(*(own.shortfall for own in demands))


def feasible(demands: Demands, start: Point, free: Collection[int]) -> Point | None:
    """Moves only the free coordinates, each between 0 and 1. None where it comes to rest short."""
    point, here = start, demands(start)
    for _ in range(25):
        if here is None or _distance(here) <= _CLOSE:
            return None if here is None else point
        move = _move(demands, point, here, free)
        for share in (1, 0.5, 0.2, 0.05):
            moved = tuple(min(max(x + share * move.get(at, 0), 0), 1) for at, x in enumerate(point))
            if _distance(there := demands(moved)) < 0.98 * _distance(here):
                point, here = moved, there
                break
        else:
            return None
    return None


def _move(
    demands: Demands, point: Point, here: Sequence[Demand], free: Collection[int]
) -> dict[int, float]:
    """The shortest move that would meet the demands if they were straight lines."""
    import numpy

    values, slopes = numpy.array([own.value for own in here]), {}
    for at in free:
        step = _STEP if point[at] < 0.5 else -_STEP
        there = demands((*point[:at], point[at] + step, *point[at + 1 :]))
        if there is not None and len(there) == len(here):
            slopes[at] = (numpy.array([own.value for own in there]) - values) / step
    binding = numpy.array([own.is_equation or own.value < 0 for own in here])
    stopped: dict[int, float] = {}
    while slopes:
        matrix = numpy.array([*slopes.values()]).T
        lengths = numpy.linalg.lstsq(matrix[binding], -values[binding], rcond=1e-6)[0]
        move = dict(zip(slopes, lengths.tolist(), strict=True))
        if outside := [at for at in move if not 0 <= point[at] + move[at] <= 1]:
            at = max(outside, key=lambda at: abs(point[at] + move[at] - 0.5))
            stopped[at] = (move[at] > 0) - point[at]
            values = values + stopped[at] * slopes.pop(at)
        elif (broken := (values + matrix @ lengths < 0) & ~binding).any():
            binding |= broken
        else:
            return move | stopped
    return stopped
