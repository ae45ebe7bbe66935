"""The distribution of a sum of independent copies, by convolution."""

import math
from collections import defaultdict
from typing import Any, NamedTuple

from generator.base import limits
from generator.base.numbers import EXACT, NUMBERS
from generator.base.operations import Value, divide, operate
from generator.solver.distributions import Distribution, Masses
from generator.solver.reals import is_numerical

_GRID_POINTS = 2**16
_MOST_EXACT_STEPS = 40_000


class Gridded(NamedTuple):
    """A density at evenly spaced points."""

    start: float
    step: float
    heights: list[float]


def of_masses(single: Masses, count: int) -> Masses:
    """Exactly, unless the sum is long and its values are evenly spaced."""
    is_long = (count * len(single)) ** 2 > 4 * _MOST_EXACT_STEPS and is_numerical()
    if is_long and all(isinstance(x, EXACT) and isinstance(mass, NUMBERS) for x, mass in single):
        return _in_floats(single, count)
    # Whole-number weights spare a gcd at every addition.
    exact = all(isinstance(mass, EXACT) for _, mass in single)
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


def _in_floats(single: Masses, count: int) -> Masses:
    """By repeated doubling, dropping the tails that a float cannot hold."""
    import numpy

    least = min(x for x, _ in single)
    unit = math.lcm(*((x - least).denominator for x, _ in single))
    spacing = math.gcd(*(int((x - least) * unit) for x, _ in single)) or 1
    places = [int((x - least) * unit) // spacing for x, _ in single]
    limits.spend(max(places))
    one = numpy.bincount(places, [float(mass) for _, mass in single])

    def add(first: int, masses: Any, other_first: int, others: Any) -> tuple[int, Any]:
        limits.spend(len(masses) * len(others) // 500 + 20)
        both = numpy.convolve(masses, others)
        held = numpy.flatnonzero(both > 1e-150)
        return first + other_first + int(held[0]), both[held[0] : held[-1] + 1]

    first, masses = 0, numpy.ones(1)
    for bit in f"{count:b}":
        first, masses = add(first, masses, first, masses)
        if bit == "1":
            first, masses = add(first, masses, 0, one)
    step = spacing if unit == 1 else divide(spacing, unit)
    return [
        (count * least + (first + at) * step, mass)
        for at, mass in enumerate(masses.tolist())
        if mass
    ]


def on_a_grid(source: Distribution, intercept: float, slope: float, count: int) -> Gridded:
    """The density of a sum of copies of `intercept + slope * source`, by FFT."""
    import numpy

    limits.spend(_GRID_POINTS * 2)
    mean = float(source.moment(1))
    sd = math.sqrt(source.moment(2) - source.moment(1) ** 2)
    knots = source.knots()
    low, high = max(knots[0], mean - 25 * sd), min(knots[-1], mean + 25 * sd)
    cells = int(_GRID_POINTS * (high - low) / (2 * (high - low) + 20 * sd * count**0.5))
    if cells < 40:
        raise limits.LimitError("That is too many copies to convolve.", fix="Use normal_approx.")
    places = numpy.arange(cells)
    single = numpy.array(
        [source.density(x) for x in (low + (places + 0.5) * (high - low) / cells).tolist()], float
    )
    single /= single.sum()
    # Cells shift the mean and spread a little, which many copies would magnify. So the grid is
    # placed and spaced to keep both exact.
    centre = single @ places
    step = sd / math.sqrt(single @ (places - centre) ** 2)
    spectrum = numpy.fft.rfft(single, _GRID_POINTS) ** count
    # The FFT wraps round, so turn the result until its mean is in the middle.
    first = round(count * centre) - _GRID_POINTS // 2
    masses = numpy.roll(numpy.fft.irfft(spectrum, _GRID_POINTS), -first).clip(0)
    start = count * intercept + slope * (count * mean + (first - count * centre) * step)
    if slope < 0:
        start, masses = start + slope * step * (_GRID_POINTS - 1), masses[::-1]
    return Gridded(float(start), abs(slope) * step, (masses / (abs(slope) * step)).tolist())
