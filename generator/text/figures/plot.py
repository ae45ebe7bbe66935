"""What the bars and the curves share: an axis, and tracing a function."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from generator.base.numbers import Number
from generator.solver.numerics import Function, grid
from generator.text.figures.canvas import MIDDLE, PLAIN, Canvas, Point, px
from generator.text.figures.lettering import (
    BOLD,
    LINE,
    number,
    round_numbers,
    round_step,
    shortened,
    spread,
    width,
)
from generator.text.page import Page

LENGTH = 270
HEIGHT = 84


class Plot(Canvas):
    """A canvas with a horizontal axis at y = 0. Heights go up from it, so are negative."""

    def __init__(self, page: Page, low: float, high: float) -> None:
        super().__init__()
        self.page, self.low, self.high = page, low, high
        self.hold(0, -HEIGHT - 2, LENGTH, 4)

    def x(self, value: Number) -> float:
        return (float(value) - self.low) / (self.high - self.low) * LENGTH

    def ticks(self, whole: bool = False) -> Sequence[Number]:
        return round_numbers(self.low, self.high, 7, whole)

    def axis(self, name: str, ticks: Sequence[Number], marks: Sequence[Number] = ()) -> None:
        """The marks are labelled in bold, and the ticks wherever that leaves room."""
        self.path(PLAIN, f"M0 0H{LENGTH}")
        marks = sorted(marks)
        taken = self.row(13, [(mark, number(self.page, mark)) for mark in marks], bold=True)
        for mark in marks:
            self.path(PLAIN, f"M{px(self.x(mark))} 0v5")
        labels = [(self.x(tick), number(self.page, tick)) for tick in ticks]
        size = max((width(text) for _, text in labels), default=0) + 4
        apart = min((b[0] - a[0] for a, b in pairwise(labels)), default=LENGTH)
        for x, text in labels[:: math.ceil(size / apart)]:
            if all(abs(x - other) > (width(text) + room) / 2 + 5 for other, room in taken):
                self.path(PLAIN, f"M{px(x)} 0v3")
                self.text(round(x + 0.013), 13, text, MIDDLE)
        if width(name) <= 30:
            self.text(LENGTH + 6, -1, name)
        else:
            self.text(LENGTH // 2, 14 + LINE, shortened(name, LENGTH), MIDDLE)

    def row(self, y: int, labels: Sequence[tuple[Number, str]], bold: bool = False) -> list[Point]:
        """Label these values, which are in order. Returns each label's x and the room it takes."""
        sizes = [width(text) * (BOLD if bold else 1) + 8 for _, text in labels]
        places = spread([self.x(value) for value, _ in labels], sizes, -24)
        for x, (_, text) in zip(places, labels, strict=True):
            self.text(round(x + 0.013), y, text, MIDDLE, bold)
        return list(zip(places, sizes, strict=True))

    def trace(self, height: Function, breaks: Iterable[float] = ()) -> list[Point]:
        """Points of a curve scaled to the plot's height, closest where it bends most."""
        near = (self.high - self.low) / LENGTH
        inside = [x for x in breaks if self.low <= x <= self.high]
        even = (
            x for x in grid(self.low, self.high, 13) if all(abs(x - b) > near / 9 for b in inside)
        )
        coarse = [(x, height(x)) for x in sorted({*even, *inside})]
        top = max(y for _, y in coarse if y < math.inf) or 1.0
        # A density may be unbounded at the end of its range, and is then cut off.
        ceiling = 1.6 * top
        points = [(x, min(y, ceiling)) for x, y in coarse]
        traced = points[:1]

        def refine(start: Point, end: Point) -> None:
            if end[0] - start[0] > near * 0.3 and max(start[1], end[1]) > top * 0.0031:
                x = (start[0] + end[0]) / 2
                middle = x, min(height(x), ceiling)
                rise = (end[1] - start[1]) / top * HEIGHT
                run = (end[0] - start[0]) / near
                sag = abs(middle[1] - (start[1] + end[1]) / 2) / top * HEIGHT
                # A steep stretch may be an S, whose middle lies on the straight line.
                if sag * run > 0.67 * math.hypot(run, rise) or abs(rise) > 23 or sag > 9:
                    refine(start, middle)
                    refine(middle, end)
                    return
                if sag > 0.07:
                    traced.append(middle)
            traced.append(end)

        for start, end in pairwise(points):
            refine(start, end)
        scale = -HEIGHT / (max(y for _, y in traced) or 1.0)
        return [(self.x(x), y * scale) for x, y in traced]


def window(height: Function, peak: float, low: float, high: float) -> Point:
    """The part of a range, round a peak, outside which the curve is too low to matter."""
    top = height(peak)
    # Distances come from a fixed ladder, so that noise in a peak near 0 cannot change the window.
    scale = 4.0 ** round(math.log(max(abs(peak), 0.01), 4) + 0.013)

    def side(sign: int, room: float) -> float:
        return _reach(lambda d: height(peak + sign * d) / top if d < room else 0, scale)

    before, after = side(-1, peak - low), side(1, high - peak)
    margin = max(before, after) / 5 or 1
    start, end = max(peak - max(before, margin), low), min(peak + max(after, margin), high)
    return (low, high) if end - start > 0.55 * (high - low) else (start, end)


def _reach(share: Callable[[float], float], scale: float) -> float:
    """How far to draw a falling curve: till it is flat, but not all the way along a long tail."""
    if share(scale * 1e-9) < 0.49:
        return 0
    near, far = 0.0, scale / 4
    while share(far) > 0.49 and far < scale * 1e12:
        near, far = far, far * 4
    while far - near > 0.3 * far:
        middle = (near + far) / 2 if near else far / 4
        near, far = (middle, far) if share(middle) > 0.49 else (near, middle)
    half = (near + far) / 2
    return next((half * times for times in (2.2, 2.9, 4) if share(half * times) < 0.011), half * 6)


def rounded_out(start: float, end: float, low: float, high: float) -> Point:
    """Widen a window to round numbers, within the range."""
    step = round_step((end - start) / 30)
    start, end = step * math.floor(start / step + 1e-4), step * math.ceil(end / step - 1e-4)  # type: ignore[assignment]
    return max(float(start), low), min(float(end), high)
