"""The distribution of a sum of independent copies, by convolution."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from generator.base.numbers import EXACT, NUMBERS
from generator.language import limits
from generator.language.operations import Value, divide, operate
from generator.solver.distributions.base import Distribution
from generator.solver.law import Law, Masses, Method
from generator.solver.numerics import grid
from generator.solver.reals import is_numerical

_GRID_POINTS = 2**16
_MOST_EXACT_STEPS = 40_000


class Gridded(Distribution):
    """A density known at evenly spaced points, and straight between them."""

    is_continuous = True
    method = Method("convolution on a grid", 3e-4)
    precision = 1e-8

    def __init__(self, places: Any, heights: Any, support: tuple[float, float]) -> None:
        self.places, self.heights, self.reach = places, heights, support
        self.low, self.high = max(support[0], float(places[0])), min(support[1], float(places[-1]))

    def support(self) -> tuple[Value, Value]:
        return self.low, self.high

    def can_take(self, x: Value) -> bool:
        return bool(self.reach[0] < x < self.reach[1])

    def knots(self) -> list[float]:
        return grid(self.low, self.high, 32)

    def density(self, x: Value) -> Value:
        import numpy

        inside = self.low <= x <= self.high
        return float(numpy.interp(float(x), self.places, self.heights)) if inside else 0.0

    def chance(self, low: float, high: float, beside: float = 0.0) -> float:
        import numpy

        limits.spend(60)
        first, last = numpy.searchsorted(self.places, (low, high))
        places = numpy.concatenate([[low], self.places[first:last], [high]])
        heights = numpy.interp(places, self.places, self.heights)
        return float(numpy.diff(places) @ (heights[1:] + heights[:-1]) / 2)

    def moment(self, power: int) -> Value:
        return float((self.places**power @ self.heights) / self.heights.sum())


def of_masses(single: Masses, count: int) -> Masses:
    """Exactly, unless the sum is long."""
    exact = all(isinstance(mass, EXACT) for _, mass in single)
    if is_numerical() and all(isinstance(x, EXACT) and isinstance(m, NUMBERS) for x, m in single):
        if (count * len(single)) ** 2 > 4 * _MOST_EXACT_STEPS:
            return _on_a_lattice(single, count, _in_floats)
        if exact and len(single) == 2:
            return _on_a_lattice(single, count, _in_one_number)
    # Whole-number weights spare a gcd at every addition.
    unit = math.lcm(*(mass.denominator for _, mass in single)) if exact else 1
    weights = [(value, int(mass * unit) if exact else mass) for value, mass in single]
    denominator = operate("**", unit, count)
    totals: dict[Value, Value] = {0: 1}
    for _ in range(count):
        limits.spend(len(totals) * len(weights))
        earlier, totals = totals, defaultdict(int)
        for so_far, a in earlier.items():
            for value, b in weights:
                totals[so_far + value] += a * b
    return [(value, divide(totals[value], denominator)) for value in sorted(totals)]


def _on_a_lattice(
    single: Masses, count: int, convolve: Callable[[list[Value], int], Iterable[tuple[int, Value]]]
) -> Masses:
    """Numbers the values from 0 in even steps, which is all that `convolve` sees of them."""
    least = min(x for x, _ in single)
    unit = math.lcm(*((x - least).denominator for x, _ in single))
    spacing = math.gcd(*(int((x - least) * unit) for x, _ in single)) or 1
    places = [int((x - least) * unit) // spacing for x, _ in single]
    limits.spend(max(places))
    one: list[Value] = [0] * (max(places) + 1)
    for place, (_, mass) in zip(places, single, strict=True):
        one[place] += mass
    step = spacing if unit == 1 else divide(spacing, unit)
    return [(count * least + at * step, mass) for at, mass in convolve(one, count) if mass]


def _in_one_number(one: list[Value], count: int) -> Iterable[tuple[int, Value]]:
    """Long multiplication is convolution, with the weights as digits too wide to carry."""
    unit = math.lcm(*(mass.denominator for mass in one))
    denominator = operate("**", unit, count)
    width, places = denominator.bit_length() // 8 + 1, count * (len(one) - 1) + 1
    limits.spend(places * (10 + width // 8))
    packed = sum(int(mass * unit) << (8 * width * at) for at, mass in enumerate(one)) ** count
    digits = packed.to_bytes(width * places, "little")
    pieces = (digits[at * width : (at + 1) * width] for at in range(places))
    return enumerate(divide(int.from_bytes(piece, "little"), denominator) for piece in pieces)


def _in_floats(one: list[Value], count: int) -> Iterable[tuple[int, Value]]:
    """By repeated doubling, dropping the tails that a float cannot hold."""
    import numpy

    def add(first: int, masses: Any, other_first: int, others: Any) -> tuple[int, Any]:
        limits.spend(len(masses) * len(others) // 500 + 20)
        both = numpy.convolve(masses, others)
        held = numpy.flatnonzero(both > 1e-150)
        return first + other_first + int(held[0]), both[held[0] : held[-1] + 1]

    first, masses = 0, numpy.ones(1)
    for bit in f"{count:b}":
        first, masses = add(first, masses, first, masses)
        if bit == "1":
            first, masses = add(first, masses, 0, numpy.array(one, float))
    return enumerate(masses.tolist(), first)


def _bulk(source: Law, mean: float, sd: float, tail: float) -> tuple[float, float]:
    """The range that leaves about this much chance on each side."""
    ends = []
    for side, end in zip((-1, 1), source.support(), strict=True):
        reach = 6 * sd
        while (
            side * (mean + side * reach - end) < 0
            and source.density(mean + side * reach) * reach > tail
        ):
            reach *= 1.1
        ends.append(side * min(side * (mean + side * reach), side * float(end)))
    return ends[0], ends[1]


def on_a_grid(source: Law, intercept: float, slope: float, count: int, *, is_fine: bool) -> Gridded:
    """The density of a sum of copies of `intercept + slope * source`, by FFT.

    The coarse grid differs in both of the things that can go wrong: its step and its reach.
    """
    import numpy

    points = _GRID_POINTS if is_fine else _GRID_POINTS // 2
    limits.spend(points * 2)
    mean = float(source.moment(1))
    sd = math.sqrt(source.variance())
    low, high = _bulk(source, mean, sd, 1e-14 if is_fine else 1e-11)
    cells = int(points * (high - low) / (2 * (high - low) + 20 * sd * count**0.5))
    if cells < 40:
        raise limits.LimitError("That is too many copies to convolve.", fix="Use normal_approx.")
    places = numpy.arange(cells)
    middles = low + (places + 0.5) * (high - low) / cells
    single = numpy.array([source.density(x) for x in middles.tolist()], float)
    single /= single.sum()
    # Cells shift the mean and spread a little, which many copies would magnify. So the grid is
    # placed and spaced to keep both exact.
    centre = single @ places
    step = sd / math.sqrt(single @ (places - centre) ** 2)
    spectrum = numpy.fft.rfft(single, points) ** count
    # The FFT wraps round, so turn the result until its mean is in the middle.
    first = round(count * centre) - points // 2
    masses = numpy.roll(numpy.fft.irfft(spectrum, points), -first)
    masses[masses < masses.max() * (1e-14 if is_fine else 1e-12)] = 0  # Below this it is noise.
    sums = count * mean + (numpy.arange(points) + first - count * centre) * step
    order = slice(None, None, 1 if slope > 0 else -1)
    least, most = sorted(count * (intercept + slope * float(end)) for end in source.support())
    heights = masses / (abs(slope) * step)
    # A sum's density falls to zero at an end, though the cell there holds a little.
    places = count * intercept + slope * sums
    for end in (least, most):
        heights[abs(places - end) < abs(slope) * step] = 0
    return Gridded(places[order].copy(), heights[order].copy(), (least, most))
