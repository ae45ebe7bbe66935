"""Quadrature, root finding and maximising on floats.

Importing scipy would take longer than a whole run, and it is the tests' independent oracle.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise

from generator.base.errors import VerificationError

Function = Callable[[float], float]
Range = tuple[float, float]

FAR = 1e11
_GOLDEN = (3 - math.sqrt(5)) / 2
_NOISE = 1e-12


@cache
def _gauss_legendre(order: int = 10) -> list[tuple[float, float]]:
    rule = []
    for index in range(order):
        x = math.cos(math.pi * (index + 0.75) / (order + 0.5))
        for _ in range(6):
            previous, value = 1.0, x
            for k in range(2, order + 1):
                previous, value = value, ((2 * k - 1) * x * value - (k - 1) * previous) / k
            slope = order * (x * value - previous) / (x * x - 1)
            x -= value / slope
        rule.append((x, 2 / ((1 - x * x) * slope * slope)))
    return rule


def integrate(
    function: Function,
    knots: Sequence[float],
    precision: float = 1e-11,
    weights: Mapping[float, float] | None = None,
) -> float:
    """Integrate from the first knot to the last, halving panels until they agree.

    `weights` scales the stretch that starts at each knot. A knot past FAR stands for infinity.
    """

    def panel(low: float, high: float) -> float:
        middle, half = (low + high) / 2, (high - low) / 2
        return half * sum(weight * function(middle + half * x) for x, weight in _gauss_legendre())

    pending = [
        (low, high, panel(low, high), weight)
        for low, high in pairwise(knots)
        if low < high and (weight := 1.0 if weights is None else float(weights[low]))
    ]
    size = sum(abs(area * weight) for _, _, area, weight in pending)
    for low, high, area, weight in pending[:1] + pending[1:][-1:]:
        while max(-low, high) >= FAR and abs(area) > precision * size:
            if max(-low, high) > 1e120:
                raise VerificationError("An integral has no value, or its tail is too heavy.")
            low, high = (high, 8 * high) if high >= FAR else (8 * low, low)
            pending.append((low, high, area := panel(low, high), weight))
    result = 0.0
    while pending:
        low, high, area, weight = pending.pop()
        middle = (low + high) / 2
        left, right = panel(low, middle), panel(middle, high)
        size = max(size, abs((left + right) * weight))
        too_narrow = high - low < max(1e-13 * abs(middle), 1e-100)
        if too_narrow and abs(area * weight) > 1e-6 * max(size, abs(result)):
            raise VerificationError("A density or quantity is too steep to integrate precisely.")
        if too_narrow or abs(left + right - area) <= precision * max(size / abs(weight), abs(area)):
            result += (left + right) * weight
        else:
            pending += [(low, middle, left, weight), (middle, high, right, weight)]
    return result


def grid(low: float, high: float, steps: int) -> list[float]:
    """Points across a range: evenly spaced, or in ratio from 1e-6 to 1e9 where it is endless."""
    if math.isfinite(low) and math.isfinite(high):
        return [low + (high - low) * step / steps for step in range(steps)] + [high]
    reach = [10 ** (15 * step / steps - 6) for step in range(steps + 1)]
    if math.isfinite(low):
        return [low] + [low + distance for distance in reach]
    if math.isfinite(high):
        return [high - distance for distance in reversed(reach)] + [high]
    return [-distance for distance in reversed(reach[::2])] + [0.0] + reach[::2]


def roots(function: Function, points: Sequence[float]) -> Iterator[float]:
    """Each zero at or between the points. Where the function has no value it returns NaN."""
    values = [function(point) for point in points]
    yield from (point for point, value in zip(points, values, strict=True) if value == 0)
    for (low, at_low), (high, at_high) in pairwise(zip(points, values, strict=True)):
        if math.isnan(at_low) and not math.isnan(at_high):
            low, at_low = _last_defined(function, high, at_high, low)
        elif math.isnan(at_high) and not math.isnan(at_low):
            high, at_high = _last_defined(function, low, at_low, high)
        if at_low * at_high < 0:
            yield _root_between(function, low, at_low, high, at_high)


def _last_defined(function: Function, inside: float, value: float, outside: float) -> Range:
    """Approach the edge of the function's domain, stopping early at a change of sign."""
    for _ in range(20):
        middle = (inside + outside) / 2
        found = function(middle)
        if math.isnan(found):
            outside = middle
        elif found * value < 0:
            return middle, found
        elif found:
            inside, value = middle, found
        else:
            inside = middle
    return inside, value


def _root_between(function: Function, a: float, at_a: float, b: float, at_b: float) -> float:
    """False position, with Anderson and Björck's scaling to keep both ends moving."""
    for _ in range(200):
        guess = (a * at_b - b * at_a) / (at_b - at_a)
        if (
            abs(guess - b) <= 1e-14 * abs(guess)
            or not (value := function(guess))
            or math.isnan(value)
        ):
            return guess
        scale = 1 - value / at_b
        a, at_a = (b, at_b) if scale > 1 else (a, at_a * (scale if scale > 0.1 else 0.5))
        b, at_b = guess, value
    return b


def _climb(function: Function, left: Range, best: Range, right: Range) -> Range:
    """Narrow three (point, value) pairs round a peak: parabolas, with golden steps as a guard."""
    (a, at_a), (x, at_x), (b, at_b) = left, best, right
    widths = [math.inf, math.inf]
    while (width := b - a) > (tolerance := 1e-11 * abs(x) + 1e-13) * 4:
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


def _polish(function: Function, x: float, value: float) -> float:
    """Values alone locate a smooth peak to 8 digits. One Newton step on its slope gives 11."""
    h = 1e-3 * abs(x) or 1e-6
    far_left, left, right, far_right = (function(x + k * h) for k in (-2, -1, 1, 2))
    bend = left - 2 * value + right
    if not math.isfinite(far_left + far_right) or not bend < 0:
        return x
    better = x - h * (far_left - 8 * left + 8 * right - far_right) / (12 * bend)
    return better if function(better) >= value - 1e-14 * abs(value) else x


def peaks(function: Function, low: float, high: float) -> list[Range]:
    """Local maxima as (point, value), highest first. -inf marks a point that is ruled out."""
    for steps in (10, 100, 1000):
        samples = [(point, function(point)) for point in grid(low, high, steps)]
        if any(value > -math.inf for _, value in samples):
            break
    else:
        return []
    padded = [samples[0], *samples, samples[-1]]
    found = [
        _climb(function, left, here, right)
        for left, here, right in zip(padded, padded[1:], padded[2:], strict=False)
        if here[1] > -math.inf and left[1] <= here[1] >= right[1]
    ]
    return sorted(found, key=lambda peak: -peak[1])


def ties(value: float, best: float, scale: float) -> bool:
    """Rounding noise is relative to the best value, or to `scale` if that is larger."""
    return value >= best - _NOISE * max(scale, abs(best))


def _improve(function: Function, x: float, value: float, bounds: Range, step: float) -> Range:
    """Climb the peak nearest to x, widening the bracket until it holds one."""
    here, sides = (x, value), []
    for direction in (-1, 1):
        reach, behind = step, None
        while True:
            point = min(max(here[0] + direction * reach, bounds[0], -1e12), bounds[1], 1e12)
            ahead = (point, function(point))
            if not ahead[1] > here[1]:
                break
            behind, here, reach = here, ahead, reach * 3
        if behind:
            return _climb(function, min(behind, ahead), here, max(behind, ahead))
        sides.append(ahead)
    return _climb(function, sides[0], here, sides[1])


class Landscape:
    """A function of one or more bounded coordinates, to be maximised."""

    def __init__(
        self, function: Callable[[list[float]], float], bounds: list[Range], scale: float
    ) -> None:
        self.scale = scale
        self.function = function
        self.bounds = bounds

    def highest(self, unique: bool) -> tuple[list[float], float]:
        """The best point and its value. With `unique`, a tie or a flat top is an error."""
        point = [_inside(*bounds) for bounds in self.bounds]
        value, rivals = -math.inf, []
        for axis, bounds in enumerate(self.bounds):
            if found := peaks(self._along(point, axis), *bounds):
                (point[axis], value), *others = found
                gap = 1e-4 * max(abs(point[axis]), 1e-3)
                rivals = [height for x, height in others if abs(x - point[axis]) > gap]
        if value == -math.inf:
            raise VerificationError("No value of the unknown makes the model and data possible.")
        axes = list(range(len(point)))
        if len(axes) > 1:
            point, value = self._ascend(point, value, axes)
        if value == math.inf or max(map(abs, point)) >= 1e8:
            raise VerificationError("There is no best value: the function grows without end.")
        if unique and (
            any(ties(rival, value, self.scale) for rival in rivals) or self._is_flat(point, value)
        ):
            raise VerificationError("The best value is not unique: several do equally well.")
        for axis in axes:
            point[axis] = _polish(self._along(point, axis), point[axis], value)
        return point, value

    def _at(self, point: list[float]) -> float:
        inside = all(low <= x <= high for x, (low, high) in zip(point, self.bounds, strict=True))
        return self.function(point) if inside else -math.inf

    def _along(self, point: list[float], axis: int) -> Function:
        return lambda x: self._at([*point[:axis], x, *point[axis + 1 :]])

    def _ascend(
        self, point: list[float], value: float, axes: list[int]
    ) -> tuple[list[float], float]:
        """Improve one coordinate at a time, then follow the ridge that the sweeps reveal."""
        earlier: list[float] | None = None
        for _ in range(200):
            before = value
            for axis in axes:
                step = 1e-3 * max(abs(point[axis]), 1e-3)
                line = self._along(point, axis)
                point[axis], value = _improve(line, point[axis], value, self.bounds[axis], step)
            if len(axes) == 1 or value - before <= 1e-14 * abs(value):
                break
            swept = list(point)
            if earlier:
                point, value = self._extrapolate(earlier, point, value)
            earlier = swept
        return point, value

    def _extrapolate(
        self, start: list[float], end: list[float], value: float
    ) -> tuple[list[float], float]:
        def at(t: float) -> list[float]:
            return [b + t * (b - a) for a, b in zip(start, end, strict=True)]

        t, value = _improve(lambda t: self._at(at(t)), 0.0, value, (-1e6, 1e6), 1.0)
        return at(t), value

    def _is_flat(self, point: list[float], value: float) -> bool:
        """Can one coordinate move, with the others free to follow, at no loss?"""
        for axis in range(len(point)):
            others = list(range(axis + 1, len(point)))
            low, high = self.bounds[axis]
            nudge = min(max(1e-4 * abs(point[axis]), 1e-2), (high - low) / 100)
            for direction in (-1, 1):
                moved = list(point)
                moved[axis] += direction * nudge
                height = self._at(moved)
                if others and height > -math.inf:
                    _, height = self._ascend(moved, height, others)
                if ties(height, value, self.scale):
                    return True
        return False


def _inside(low: float, high: float) -> float:
    if math.isfinite(low):
        return (low + high) / 2 if math.isfinite(high) else low + 1
    return high - 1 if math.isfinite(high) else 0.0
