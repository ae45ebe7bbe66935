"""Writes a figure as a small SVG in the colour of the text around it."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from itertools import pairwise

from generator.text.figures.lettering import BOLD, LINE, SIZE, width

WIDEST = 340
Point = tuple[float, float]

THIN = 'stroke-width=".6" opacity=".6"'
PLAIN = ""
HEAVY = 'stroke-width="1.8"'
START, MIDDLE, END = 0.0, 0.5, 1.0
"""Which part of a text stands at its x."""

_ANCHORS = {START: "", MIDDLE: ' text-anchor="middle"', END: ' text-anchor="end"'}
_SYMBOL = re.compile(r"^(not )?([A-Za-z])(?=\d*$|[₀-₉²³]|: | [=≈] )")


def tint(opacity: str) -> str:
    return f'fill="currentColor" stroke="none" opacity="{opacity}"'


def tenths(value: float) -> int:
    """Rounds a little off centre, so that a float's last bits cannot tip a natural tie."""
    return math.floor(value * 10 + 0.5137)


@lru_cache(maxsize=4096)
def px(value: float) -> str:
    return f"{tenths(value) / 10:g}"


def polyline(points: Iterable[Point]) -> str:
    """Path data in relative steps, which are shorter."""
    corners = [(tenths(x), tenths(y)) for x, y in points]
    steps: list[tuple[int, int]] = []
    for (x, y), (next_x, next_y) in pairwise(corners):
        across, down = next_x - x, next_y - y
        if steps and steps[-1][0] * down == steps[-1][1] * across and steps[-1][0] > 0:
            steps[-1] = steps[-1][0] + across, steps[-1][1] + down
        else:
            steps.append((across, down))
    data = "".join([f" {across / 10:g} {down / 10:g}" for across, down in steps])
    x, y = corners[0]
    return f"M{x / 10:g} {y / 10:g}l" + data.replace(" 0.", " .").replace(" -", "-").strip()


@lru_cache(maxsize=4096)
def _markup(text: str) -> str:
    # Anki would act on [sound:...], and MathJax on \( if it lay within one text node.
    safe = escape(text, quote=False).replace("[", "&#91;").replace("\\", "\\<tspan/>")
    return _SYMBOL.sub(r'\1<tspan font-style="italic">\2</tspan>', safe)


class Canvas:
    """Grows to hold whatever is put on it. Paths of one style become one element."""

    def __init__(self) -> None:
        self._paths: dict[str, str] = {}
        self._texts: dict[float, str] = {}
        self._xs: list[float] = []
        self._ys: list[float] = []
        self._legend_end = 0

    def hold(self, left: float, top: float, right: float, bottom: float) -> None:
        """Keep this box in the picture. Texts see to that themselves; paths do not."""
        self._xs += left, right
        self._ys += top, bottom

    def path(self, style: str, data: str) -> None:
        self._paths[style] = self._paths.get(style, "") + data

    def text(self, x: int, y: int, text: str, anchor: float = START, bold: bool = False) -> None:
        """One line, with its middle at height y."""
        room = width(text) * BOLD if bold else width(text)
        self._xs += x - anchor * room, x + (1 - anchor) * room
        self._ys += y - 7, y + 7
        weight = ' font-weight="bold"' if bold else ""
        element = f'<text x="{x}" y="{y + 4}"{weight}>{_markup(text)}</text>'
        self._texts[anchor] = self._texts.get(anchor, "") + element

    def lines(self, x: int, y: int, lines: tuple[str, ...], anchor: float = START) -> None:
        """Several lines, with their middle at height y."""
        y -= (len(lines) - 1) * LINE // 2
        for line in lines:
            self.text(x, y, line, anchor)
            y += LINE

    def legend(self, y: int, style: str, text: str, *, is_area: bool = False) -> None:
        """Add an entry to a legend that starts at x = 0."""
        x, sample = self._legend_end, 10 if is_area else 20
        self.path(style, f"M{x} {y - 5}h10v10h-10z" if is_area else f"M{x} {y}h20")
        self.text(x + sample + 5, y, text)
        self._legend_end += sample + width(text) + 18

    def svg(self) -> str:
        left, top = math.floor(min(self._xs) - 1.99), math.floor(min(self._ys) - 1.99)
        wide, high = math.ceil(max(self._xs) + 1.99) - left, math.ceil(max(self._ys) + 1.99) - top
        shown = min(wide, WIDEST)
        paths = "".join(
            [f'<path {style}{" " * bool(style)}d="{d}"/>' for style, d in self._paths.items()]
        )
        texts = "".join(
            [f"<g{_ANCHORS[at]}>{text}</g>" if at else text for at, text in self._texts.items()]
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{shown}" '
            f'height="{math.ceil(high * shown / wide)}" viewBox="{left} {top} {wide} {high}" '
            f'font-family="Libertinus Serif, Georgia, serif" font-size="{SIZE}" '
            'fill="currentColor"><g fill="none" stroke="currentColor" stroke-linejoin="round">'
            f"{paths}</g>{texts}</svg>"
        )
