"""Integrals, with an estimate of their error.

Gauss-Legendre panels are halved until the halves agree with the whole. The rule never looks at a
panel's ends, so a probe there checks that nothing hides beside them. A pole or an endless tail is
followed on a log scale, where its rate of decay tells a finite remainder from an infinite one.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from operator import mul
from typing import NamedTuple

from generator.base.errors import Unsettled
from generator.solver.numerics.survey import Function, probed

_ORDER = 10
_LARGEST_ERROR = 1e-6
_MOST_HALVINGS = 1_000
_HALVINGS_TO_A_POLE = 6
_STRIDE = 2.0
"""Between probes on the log scale."""


def infinite() -> Unsettled:
    return Unsettled(
        "A mean, variance or integral here is infinite or has no value: its tail or a pole holds "
        "too much.",
        fix="Ask for something finite, or keep to params for which this is.",
    )


@cache
def _gauss_legendre() -> tuple[list[float], list[float], list[float]]:
    """Nodes, their weights, and weights that give the value at 1 of the polynomial through them."""
    nodes, weights = [], []
    for index in range(_ORDER):
        x = math.cos(math.pi * (index + 0.75) / (_ORDER + 0.5))
        for _ in range(6):
            previous, value = 1.0, x
            for k in range(2, _ORDER + 1):
                previous, value = value, ((2 * k - 1) * x * value - (k - 1) * previous) / k
            slope = _ORDER * (x * value - previous) / (x * x - 1)
            x -= value / slope
        nodes.append(x)
        weights.append(2 / ((1 - x * x) * slope * slope))
    to_end = [math.prod((1 - y) / (x - y) for y in nodes if y != x) for x in nodes]
    return nodes, weights, to_end


class _Area(NamedTuple):
    signed: float
    size: float
    unseen: float = 0.0
    """What may lie between the outermost nodes and the ends."""


def _area(function: Function, low: float, high: float, *, probe: bool = True) -> _Area:
    nodes, weights, to_end = _gauss_legendre()
    middle, half = (low + high) / 2, (high - low) / 2
    heights = [function(middle + half * x) for x in nodes]
    size = half * sum(map(mul, weights, map(abs, heights)))
    if not math.isfinite(size):
        raise infinite()
    unseen, gap = 0.0, half * (1 - nodes[0])
    inset = max(1e-9 * half, 1e-12 * abs(middle))
    if probe and inset < gap:
        for end, side, toward in ((high, -1, heights), (low, 1, heights[::-1])):
            surprise = abs(probed(function, end + side * inset) - sum(map(mul, to_end, toward)))
            if abs(toward[0]) >= 100 * abs(toward[1]):
                # The foot of a peak, perhaps, of something that is zero at the end itself.
                nearer = (end + side * gap / 8**k for k in range(1, 8) if gap / 8**k > inset)
                surprise = max([surprise, *(abs(probed(function, x)) for x in nearer)])
            if surprise * half > 1e-5 * size:
                unseen += min(surprise, 1e300) * gap
    return _Area(half * sum(map(mul, weights, heights)), size, unseen)


class _Panel(NamedTuple):
    error: float
    signed: float
    size: float
    function: Function
    ends: tuple[float, float]
    halves: tuple[_Area, _Area]
    knots: tuple[float, ...]
    """Those of its ends that are knots, where a pole may be."""
    depth: int


class _Integral:
    def __init__(self, precision: float, beside: float) -> None:
        self.precision = precision
        self.panels: list[_Panel] = []
        self.rest = _Area(0.0, 0.0)
        """What cannot be refined further, with its error."""
        self.beside = beside

    def size(self) -> float:
        return self.beside + self.rest.size + sum(panel.size for panel in self.panels)

    def add(
        self,
        function: Function,
        ends: tuple[float, float],
        knots: tuple[float, ...] = (),
        whole: _Area | None = None,
        depth: int = 0,
    ) -> None:
        low, high = ends
        whole = whole or _area(function, low, high, probe=False)
        middle = (low + high) / 2
        halves = _area(function, low, middle), _area(function, middle, high)
        signed, size, unseen = map(sum, zip(*halves, strict=True))
        error = abs(signed - whole.signed) + unseen
        if high - low < 1e-10 * abs(middle) or high - low < 1e-200:
            self._keep(signed, size, error)
        else:
            own = tuple(knot for knot in knots if knot in ends)
            self.panels.append(_Panel(error, signed, size, function, ends, halves, own, depth))

    def _keep(self, *area: float) -> None:
        self.rest = _Area(*map(sum, zip(self.rest, area, strict=True)))

    def follow(self, function: Function, origin: float, reach: float, *, outward: bool) -> None:
        """From origin + reach, out to infinity or in to the origin."""
        sign = 1 if outward else -1

        def stretched(t: float) -> float:
            x = origin + reach * math.exp(sign * t)
            return function(x) * abs(x - origin)

        # Nearer than this to the origin, x has too few digits left.
        deepest = math.log(abs(reach) / (1e-8 * abs(origin))) if origin and not outward else 200
        heights, has_faded = self._walk(stretched, deepest, abs(reach) if outward else 0)
        last = _STRIDE * max(len(heights) - 1, 0)
        stops = [t for t in (0, 2, 4, 8, 12, 18, 26, 36, 50, 70, 100, 140) if t < last]
        for ends in pairwise([*stops, last]):
            self.add(stretched, ends)
        if has_faded or self._extrapolate(heights[-3:], fastest=math.inf if outward else 0.9):
            return
        if outward:
            raise Unsettled("A tail is too heavy to add up surely; the result may be infinite.")
        near = origin + reach * math.exp(-last)
        self.add(function, (min(origin, near), max(origin, near)))

    def _walk(self, stretched: Function, deepest: float, start: float) -> tuple[list[float], bool]:
        """Its heights for as far as they matter or floats last; and whether they faded."""
        heights: list[float] = []
        size = self.size()
        while (t := _STRIDE * len(heights)) <= deepest:
            height = probed(stretched, t)
            # So far out, a sudden zero is a formula's overflow.
            is_lost = not height and any(heights[-1:]) and start * math.exp(t) > 1e20
            if is_lost or not math.isfinite(height):
                break
            heights.append(height)
            size = max(size, abs(height))
            recent = list(map(abs, heights[-3:]))
            is_falling = len(recent) == 3 and 4 * recent[2] <= 2 * recent[1] <= recent[0]
            if is_falling and recent[1] <= self.precision * size and (start or recent[0]):
                return heights, True
        return heights, not any(heights[-2:]) and len(heights) > 2

    def _extrapolate(self, heights: list[float], fastest: float) -> bool:
        """Add the remainder, if these last heights follow a power law. At a rate of 1 there is no
        pole, and plain panels do better.
        """
        if len(heights) < 3 or not (min(heights) > 0 or max(heights) < 0):
            return False
        before, rate = (math.log(a / b) / _STRIDE for a, b in pairwise(heights))
        if abs(rate - before) > 0.01 * abs(rate) + 1e-6 or rate > fastest:
            return False
        if rate < 1e-5:
            raise infinite()
        remainder = heights[-1] / rate
        self._keep(remainder, abs(remainder), abs(remainder * (rate - before) / rate))
        return True

    def settle(self) -> float:
        for halvings in range(_MOST_HALVINGS):
            worst = max(self.panels, key=lambda panel: panel.error, default=None)
            # A function that needs many halvings is usually noisy, and cannot give every digit.
            if not worst or worst.error <= self.precision * (1 + halvings / 50) ** 2 * self.size():
                break
            self.panels.remove(worst)
            self._refine(worst)
        error = self.rest.unseen + sum(panel.error for panel in self.panels)
        if not error <= _LARGEST_ERROR * self.size() + 1e-300:
            raise Unsettled(
                "A density or quantity is too steep or too irregular to integrate surely; "
                "the result may be infinite."
            )
        total = math.fsum([self.rest.signed, *(panel.signed for panel in self.panels)])
        own_size = self.size() - self.beside
        has_cancelled = abs(total) <= min(error + 1e-14 * own_size, _LARGEST_ERROR * own_size)
        return 0.0 if has_cancelled else total

    def _refine(self, panel: _Panel) -> None:
        low, high = panel.ends
        if panel.knots and panel.depth >= _HALVINGS_TO_A_POLE:
            origin = panel.knots[0]
            reach = high - low if origin == low else low - high
            self.follow(panel.function, origin, reach, outward=False)
            return
        for ends, area in zip(pairwise((low, (low + high) / 2, high)), panel.halves, strict=True):
            self.add(panel.function, ends, panel.knots, area, panel.depth + 1)


def integrate(
    function: Function, knots: Sequence[float], precision: float = 1e-11, beside: float = 0.0
) -> float:
    """From the first knot to the last, which may be infinite.

    Any narrow peak needs a knot in it. `beside` is the size of what the result will be added to.
    """
    integral = _Integral(precision, beside)
    finite = [knot for knot in knots if math.isfinite(knot)]
    for ends in pairwise(finite):
        if ends[0] < ends[1]:
            integral.add(function, ends, ends)
    for end, last in ((knots[0], finite[0]), (knots[-1], finite[-1])):
        if math.isinf(end):
            reach = math.copysign(max(abs(last), 1.0), end)
            integral.follow(function, last - reach, reach, outward=True)
    return integral.settle()
