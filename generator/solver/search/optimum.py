"""Finds the values of the unknowns at which a quantity is greatest."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from itertools import product

from generator.base.errors import Unsettled, VerificationError
from generator.language.operations import Value
from generator.solver.model import Unknown
from generator.solver.numerics.landscape import NOISE, Landscape, Point, not_unique
from generator.solver.search.unknowns import Hints, Patchy, Pins, attempt, beside, in_floats, listed
from generator.solver.search.validity import Region


def maximise(
    function: Callable[[Pins], Value],
    unknowns: Mapping[str, Unknown],
    hints: Hints,
    *,
    unique: bool,
    is_log: bool = False,
) -> tuple[Pins, Value]:
    """The values at which the function is greatest, and its value there."""
    fixed = {name: values for name, unknown in unknowns.items() if (values := listed(unknown))}
    real = [name for name in unknowns if name not in fixed]
    bounds = [(float(unknowns[name].low), float(unknowns[name].high)) for name in real]

    def best_given(pins: Pins) -> tuple[Value, Pins, Callable[[], Point]]:
        if not real:
            return attempt(function, pins, -math.inf), pins, tuple

        def height(point: Point) -> Value:
            return function(pins | dict(zip(real, point, strict=True)))

        floats = in_floats(height, -math.inf)
        line = Patchy(lambda x: floats((x,)), -math.inf)
        heights = floats if len(real) > 1 else lambda point: line(point[0])
        landscape = Landscape(heights, bounds, hints.landmarks, is_log)
        for axis, name in enumerate(real):
            if points := hints.breaks(pins | dict(zip(real, landscape.middle, strict=True)), name):
                landscape.include(axis, points, partial(beside, unknown=unknowns[name]))
        region = Region({name: unknowns[name] for name in real}, pins, hints.validity)
        is_slanted, spot = region.is_slanted(), (landscape.middle, -math.inf)
        with suppress(*[Unsettled] * is_slanted):  # Along the axes it may creep without end.
            spot = landscape.highest()
        line.require_nothing_missed(lambda height: height)
        if is_slanted:
            start = pins | dict(zip(real, spot[0], strict=True)) if spot[1] > -math.inf else None
            top, value = region.highest(function, start)
            if value > spot[1] + 1e-9 * max(abs(value), 1) or region.is_at_an_edge(top):
                return value, pins, lambda: region.vouched(function, top, value, unique=unique)
        return spot[1], pins, lambda: landscape.vouched(spot, unique=unique)

    results = [best_given(dict(zip(fixed, row, strict=True))) for row in product(*fixed.values())]
    (value, pins, locate), *others = sorted(results, key=lambda result: -result[0])
    if value == -math.inf:
        raise VerificationError("No value of the unknown makes the model and data possible.")
    if any(unknowns[name].is_cut_short and pins[name] == fixed[name][-1] for name in fixed):
        raise Unsettled("The best value lies too far out in the tail of its prior to be found.")
    best = pins | dict(zip(real, map(_plain, locate()), strict=True))
    noise = NOISE * max(is_log, abs(value)) * (1e3 if real else 1) if type(value) is float else 0
    if unique and any(rival != pins and height >= value - noise for height, rival, _ in others):
        raise not_unique()
    return best, value


def _plain(x: float) -> float:
    """A peak found next to a whole number or a half is there, so that it rounds as that does."""
    half = round(2 * x) / 2
    return half if math.isclose(x, half, rel_tol=1e-10) else x
