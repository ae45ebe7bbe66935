"""The peaks of a function of one number. It returns -inf at a point that is ruled out."""

import math
from collections.abc import Iterable
from functools import cache

from generator.solver.numerics.survey import Cell, Function, Sample, survey

_GOLDEN = (3 - math.sqrt(5)) / 2


def peaks(function: Function, samples: list[Sample]) -> list[Sample]:
    """Local maxima, highest first, sought from these samples."""

    def doubtful(cells: list[Cell]) -> Iterable[Cell]:
        best = max(max(cell.at_low, cell.at_high) for cell in cells)
        for cell in cells:
            could_win = max(cell.at_low, cell.at_high) + cell.bulge >= best
            is_plain = cell.is_steady or cell.is_parabolic or cell.bulge <= 1e-12 * abs(best)
            if could_win and not is_plain:
                yield cell

    samples = survey(function, samples, doubtful, rounds=8) if len(samples) > 1 else samples
    padded = [samples[0], *samples, samples[-1]]
    found = [
        _climb(function, left, here, right)
        for left, here, right in zip(padded, padded[1:], padded[2:], strict=False)
        if here[1] > -math.inf and left[1] <= here[1] >= right[1]
    ]
    return sorted(found, key=lambda peak: -peak[1])


def _climb(function: Function, left: Sample, best: Sample, right: Sample) -> Sample:
    """Narrow three samples round a peak: parabolas, with golden steps as a guard."""
    (a, at_a), (x, at_x), (b, at_b) = left, best, right
    widths, finest = [math.inf, math.inf], min(1e-13, 1e-9 * (b - a)) if a <= 0 <= b else 0
    while (width := b - a) > (tolerance := 1e-11 * abs(x) + finest) * 4 and at_x < math.inf:
        noise = 4e-15 * abs(at_x)
        if at_x - at_a <= noise and at_x - at_b <= noise:
            break
        step = _GOLDEN * (b - x if b - x > x - a else a - x)
        p, q = (x - a) * (at_x - at_b), (b - x) * (at_x - at_a)
        if x in (a, b) and len(widths) < 6:
            step *= 1e-3  # At an end of the range, a short step soon shows that the peak is there.
        elif width < widths[-2] / 2 and math.isfinite(p + q) and p + q > 0:
            vertex = ((b - x) * q - (x - a) * p) / (2 * (p + q))
            least = max(tolerance, width * 1e-3)
            step = vertex if abs(vertex) > least else math.copysign(least, step)
        widths.append(width)
        value = function(point := x + step)
        if value > at_x:
            (a, at_a), (b, at_b) = ((x, at_x), (b, at_b)) if step > 0 else ((a, at_a), (x, at_x))
            x, at_x = point, value
        elif step > 0:
            b, at_b = point, value
        else:
            a, at_a = point, value
    return x, at_x


def nearest_peak(function: Function, start: Sample, low: float, high: float, step: float) -> Sample:
    """Climb from a sample, widening the bracket until it holds a peak."""
    here, sides = start, []
    for direction in (-1, 1):
        reach, behind = step, None
        while True:
            point = min(max(here[0] + direction * reach, low), high)
            ahead = (point, function(point))
            if not ahead[1] > here[1]:
                break
            behind, here, reach = here, ahead, reach * 3
        if behind:
            return _climb(function, min(behind, ahead), here, max(behind, ahead))
        sides.append(ahead)
    return _climb(function, sides[0], here, sides[1])


class Top:
    """The shape of a function round its highest point. Heights within `noise` are level."""

    def __init__(self, function: Function, x: float, value: float, noise: float) -> None:
        self.x, self.noise = x, noise
        self.drop = cache(lambda offset: value - function(x + offset))
        self.finest = 1e-9 * abs(x) or 1e-12

    def reach(self, side: int) -> float:
        """About how far away on this side it is clearly lower."""
        step, clearly = 1e-4 * abs(self.x) or 1e-4, 1e5 * self.noise
        while step < 1e30 and self.drop(side * step) <= clearly:
            step *= 8
        while step / 8 >= self.finest and self.drop(side * step / 8) > clearly:
            step /= 8
        return step

    def is_flat(self) -> bool:
        """Even the bluntest peak falls away gradually; a plateau stays level, and then drops."""
        steps = (side * self.reach(side) / 8 for side in (-1, 1))
        return any(abs(step) >= self.finest and self.drop(step) <= self.noise for step in steps)

    def is_a_corner(self, side: int) -> bool:
        step = side * self.reach(side)
        return self.drop(step / 8) > self.drop(step) / 20

    def is_a_pole(self) -> bool:
        """Near a true peak the drop vanishes with the distance."""
        step = self.finest if abs(self.x) > 1e-11 else 1e-11
        side = min((-1, 1), key=lambda side: self.drop(side * step))
        near = self.drop(side * step)
        if not 1e3 * self.noise < near < math.inf:
            return False
        return near > 0.05 * self.drop(side * 1e4 * step)

    def polished(self) -> float:
        """Heights alone locate a smooth peak to 8 digits. One Newton step on its slope gives 11."""
        h = max(self.reach(-1), self.reach(1))
        far_left, left, right, far_right = (self.drop(k * h) for k in (-2, -1, 1, 2))
        if not math.isfinite(far_left + far_right) or not left + right > 0:
            return self.x
        offset = -h * (far_left - 8 * left + 8 * right - far_right) / (12 * (left + right))
        return self.x + offset if self.drop(offset) <= self.noise / 100 else self.x
