"""The highest point of a function of one or more numbers, and whether it is the only one."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, pairwise, permutations
from operator import itemgetter

from generator.base.chance import Stream
from generator.base.errors import Unsettled, VerificationError
from generator.solver.numerics.peaks import Top, nearest_peak, peaks
from generator.solver.numerics.survey import Function, distinct, grid, seeds

Point = tuple[float, ...]
Spot = tuple[Point, float]
"""A point, and the height there."""

NOISE = 1e-12
_SCATTERED = 24
_OTHER_STARTS = 6
_MOST_RIDGES = 30
_height = itemgetter(1)


def not_unique(*places: object) -> VerificationError:
    where = f" ({' and '.join(map(str, places))})" if places else ""
    return VerificationError(f"The best value is not unique: several do equally well{where}.")


def _without_end() -> VerificationError:
    return VerificationError("There is no best value: the function grows without end.")


def _moved(point: Point, axis: int, x: float) -> Point:
    return (*point[:axis], x, *point[axis + 1 :])


def _between(start: Point, end: Point, share: float) -> Point:
    return tuple(a + share * (b - a) for a, b in zip(start, end, strict=True))


class Landscape:
    """The function returns -inf at a point that is ruled out."""

    def __init__(
        self,
        function: Callable[[Point], float],
        bounds: Sequence[tuple[float, float]],
        landmarks: Sequence[float],
        scale: float = 0.0,
    ) -> None:
        """Noise is relative to the best height, or to `scale` if that is larger."""
        self.function, self.bounds, self.scale = function, bounds, scale
        self.seeds = [seeds(low, high, landmarks) for low, high in bounds]
        self.axes = range(len(bounds))
        self.middle = tuple(inside(*ends) for ends in bounds)
        self._jumps: dict[int, Sequence[float]] = {}
        self._nearby = 0.0
        self.summits: list[Spot] = []
        """Every peak met, the best among them."""

    def include(
        self, axis: int, jumps: Sequence[float], around: Callable[[list[float]], Iterable[float]]
    ) -> None:
        """Also looks at the highest of these jumps, on whichever side of each it is higher."""
        line = cache(self._along(self.middle, axis))
        near = sorted(map(float, around(sorted(jumps, key=line)[-10:])), key=line)
        self._jumps[axis] = jumps
        best = (x for x in near[-4:] if line(x) > -math.inf)
        self.seeds[axis] = distinct({*self.seeds[axis], *best}, 1e-12)

    def highest(self, start: Point | None = None) -> Spot:
        """The height is -inf if every point tried is ruled out."""
        spot = self._scan(start or self.middle)
        if len(self.axes) == 1:
            return spot
        scattered = self._scattered()
        if (spot := max(spot, scattered[0], key=_height))[1] == -math.inf:
            return spot
        spot = self._summit(spot)
        # A second look, for other hills: along each axis, at mirror images, and from afar.
        others = [self._scan(spot[0], first_look=False), *self._mirrored(spot[0])]
        for other in others + scattered[:_OTHER_STARTS]:
            if other[1] > -math.inf and not self._leads_up(other, spot):
                spot = max(spot, self._summit(other), key=_height)
        return spot

    def vouched(self, spot: Spot, *, unique: bool) -> Point:
        """The highest point, refined. A pole is an error, and with `unique` so is a tie."""
        point, value = spot
        if value == math.inf:
            raise _without_end()
        for axis in self.axes:
            self._require_an_end(spot, axis)
            self._require_reached(spot, axis)
        if not unique:
            return point
        for rival, height in self.summits:
            is_level = height >= value - 1e3 * self._noise(value)
            if is_level and rival != point and not self._leads_up((rival, height), spot):
                raise not_unique(*sorted(", ".join(f"{x:.6g}" for x in p) for p in (point, rival)))
        for axis in self.axes:
            plain = self._plainest(point, value, axis)
            top = self._top(point := _moved(point, axis, plain), value, axis)
            level = value - 1e3 * self._noise(value)  # A sharp ridge is climbed only so closely.
            if top.is_flat() or self._beside(point, value, axis)[1] >= level:
                raise not_unique()
            if plain not in (0, *self.bounds[axis]):
                point = _moved(point, axis, top.polished())
        return point

    def _noise(self, value: float) -> float:
        """Where the best height is about zero, noise is relative to the heights nearby."""
        size = 1e-3 * self._nearby if abs(value) < 1e-9 * self._nearby else abs(value)
        return NOISE * max(self.scale, size)

    def _at(self, point: Point) -> float:
        for x, (low, high) in zip(point, self.bounds, strict=True):
            if not low <= x <= high:
                return -math.inf
        return self.function(point)

    def _along(self, point: Point, axis: int) -> Function:
        return lambda x: self._at(_moved(point, axis, x))

    def _top(self, point: Point, value: float, axis: int) -> Top:
        return Top(self._along(point, axis), point[axis], value, self._noise(value))

    def _scan(self, point: Point, *, first_look: bool = True) -> Spot:
        """Survey the whole of each axis in turn, and move to its highest peak."""
        value = -math.inf
        for axis in self.axes:
            line, places = self._along(point, axis), self.seeds[axis]
            samples = [(x, line(x)) for x in sorted({*places, point[axis]})]
            if first_look and all(height == -math.inf for _, height in samples):
                cells = pairwise(places)
                finer = {x for low, high in cells for x in grid(low, high, 40 // len(self.axes))}
                samples = [(x, line(x)) for x in sorted(finer)]
            found = [(_moved(point, axis, x), height) for x, height in peaks(line, samples)]
            self.summits += found
            point, value = found[0] if found else (point, value)
            lower = sorted({height for _, height in samples if -math.inf < height < value})
            self._nearby = self._nearby or (abs(lower[-3:][0]) if lower else 0.0)
        return point, value

    def _scattered(self) -> list[Spot]:
        stream = Stream("scattered")
        middles = [places[2:-2] or places for places in self.seeds]
        points = [
            tuple(places[stream.below(len(places))] for places in middles)
            for _ in range(_SCATTERED * len(self.axes))
        ]
        return sorted(((point, self._at(point)) for point in points), key=_height, reverse=True)

    def _mirrored(self, point: Point) -> Iterator[Spot]:
        """Where a symmetry would put a twin: with signs, shares or labels exchanged."""
        flipped = tuple(
            low + high - x if math.isfinite(high - low) else -x
            for x, (low, high) in zip(point, self.bounds, strict=True)
        )
        images = {*islice(permutations(point), 24), flipped}
        images |= {_moved(image, axis, flipped[axis]) for image in images for axis in self.axes}
        spots = sorted(((image, self._at(image)) for image in images - {point}), key=_height)
        yield from spots[-2:]

    def _leads_up(self, low: Spot, high: Spot) -> bool:
        """Whether the way from one to the other has no dip, so that they are on one hill."""
        floor = low[1]
        for share in (0.13, 0.38, 0.62, 0.9):
            height = self._at(_between(low[0], high[0], share))
            if height < floor - 1e3 * self._noise(high[1]):
                return False
            floor = max(floor, height)
        return low[1] <= high[1] + self._noise(high[1])

    def _summit(self, spot: Spot) -> Spot:
        """Climb until no coordinate gains by moving, even with the others free to follow."""
        for _ in range(_MOST_RIDGES):
            point, value = spot = self._ascend(spot, self.axes)
            nearby = (self._beside(point, value, axis, closely=True) for axis in self.axes)
            beside = max(nearby, key=_height)
            if not beside[1] > value + self._noise(value) or value == math.inf:
                self.summits.append(spot)
                return spot
            spot = self._extrapolate(point, beside)
        raise Unsettled("The search for the best values does not come to rest.")

    def _beside(self, point: Point, value: float, axis: int, *, closely: bool = False) -> Spot:
        """The best to be had with this coordinate moved a little, and the later ones free."""
        best: Spot = (point, -math.inf)
        if later := self.axes[axis + 1 :]:
            top = self._top(point, value, axis)
            for side in (-1, 1):
                # A sharp ridge may end within a long step.
                for factor in (64, 1, 1 / 64) if closely and top.is_a_corner(side) else (64,):
                    step = factor * top.reach(side)
                    moved = _moved(point, axis, point[axis] + side * step)
                    if self.bounds[axis][0] <= moved[axis] <= self.bounds[axis][1]:
                        found = self._ascend((moved, self._at(moved)), later, step)
                        best = max(best, found, key=_height)
        return best

    def _ascend(self, spot: Spot, axes: Sequence[int], least_step: float = 1e-6) -> Spot:
        """Improve one coordinate at a time, then follow the ridge that the sweeps reveal."""
        earlier: Point | None = None
        point, value = spot
        for _ in range(200):
            before = value
            for axis in axes:
                step, places = max(1e-3 * abs(point[axis]), least_step), self.seeds[axis]
                line = self._along(point, axis)
                x, value = nearest_peak(line, (point[axis], value), places[0], places[-1], step)
                point = _moved(point, axis, x)
            if len(axes) == 1 or not value - before > 1e-14 * abs(value):
                break
            swept = point
            if earlier:
                point, value = self._extrapolate(earlier, (point, value))
            earlier = swept
        return point, value

    def _extrapolate(self, start: Point, end: Spot) -> Spot:
        def line(share: float) -> float:
            return self._at(_between(start, end[0], share))

        share, value = nearest_peak(line, (1.0, end[1]), -1e9, 1e9, 1.0)
        return _between(start, end[0], share), value

    def _require_an_end(self, spot: Spot, axis: int) -> None:
        (point, value), places = spot, self.seeds[axis]
        x, (low, high) = point[axis], self.bounds[axis]
        is_far_up = math.isinf(high) and x >= places[-1] / 2
        is_far = is_far_up or (math.isinf(low) and x <= places[0] / 2)
        if is_far and value - self._at(_moved(point, axis, x / 10)) > 1e3 * self._noise(value):
            raise _without_end()
        if x not in places and self._top(point, value, axis).is_a_pole():
            raise _without_end()

    def _require_reached(self, spot: Spot, axis: int) -> None:
        """It may rise all the way to a jump, and be lower at the jump itself."""
        (point, value), line = spot, self._along(spot[0], axis)
        for jump in self._jumps.get(axis, ()):
            scale, offset = abs(jump) or 1, point[axis] - jump
            if (
                0 < abs(offset) < 1e-6 * scale
                and line(jump) < value - 1e-5 * abs(value)
                and line(jump + math.copysign(1e-4 * scale, offset)) < value - self._noise(value)
            ):
                raise VerificationError(
                    f"There is no best value: it is neared at {jump:.6g}, but never reached.",
                    fix="Check whether the comparison should allow equality.",
                )

    def _plainest(self, point: Point, value: float, axis: int) -> float:
        """Zero or an end of the range, where the peak cannot be told from there."""
        x, line = point[axis], self._along(point, axis)
        level = value - self._noise(value) / (100 if len(self.axes) == 1 else 1)
        plain = min((0.0, *self.bounds[axis]), key=lambda end: abs(end - x))
        return plain if line(plain) >= level and line((plain + x) / 2) >= level else x


def inside(low: float, high: float) -> float:
    if math.isfinite(low):
        return (low + high) / 2 if math.isfinite(high) else low + 1
    return high - 1 if math.isfinite(high) else 0.0
