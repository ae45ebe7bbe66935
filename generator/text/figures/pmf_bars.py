"""A discrete distribution as bars: upright on a number line, or in rows for named values."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from generator.base.numbers import NUMBERS, Number, is_whole
from generator.language import limits
from generator.language.expression import Expression, Scope
from generator.language.operations import Value
from generator.solver import SOLVER
from generator.solver.shapes import truth
from generator.text.figures.canvas import END, MIDDLE, PLAIN, Canvas, px, tint
from generator.text.figures.lettering import (
    BOLD,
    chance,
    equation,
    number,
    round_numbers,
    shortened,
    width,
    words,
)
from generator.text.figures.plot import HEIGHT, LENGTH, Plot
from generator.text.page import PAGE, Page, Printed
from generator.text.wording import listing, say

_MOST_BARS = 500
_MOST_ROWS = 30
_FEW = 12
_DARK, _PALE = ".85", ".28"


class _Bar(NamedTuple):
    value: Value
    mass: Number
    chosen: Number
    """The part of its mass that lies in the highlighted event."""


def pmf_bars(scope: Scope, x: Expression, highlight: Expression | None = None) -> Printed:
    page: Page = scope[PAGE]
    name = x.name.replace("_", " ") if x.name else ast.unparse(x.node)
    found: dict[Value, _Bar] = {}
    table = scope[SOLVER].table(scope, [x, highlight] if highlight else [x])
    for (value, *event), mass in table.items():
        _, so_far, chosen = found.get(value, (value, 0, 0))
        if mass:
            found[value] = _Bar(value, so_far + mass, chosen + mass * any(map(truth, event)))
    bars, total = list(found.values()), ""
    if highlight and not page.is_question:
        total = chance(page, sum(bar.chosen for bar in bars))
    if is_numeric := all(type(value) in NUMBERS for value in found):
        bars = _without_tails(sorted(bars))
    if len(bars) > (most := _MOST_BARS if is_numeric else _MOST_ROWS):
        raise limits.LimitError(f"This chart would have more than {most} bars.")
    gap = min((b.value - a.value for a, b in pairwise(bars)), default=1) if is_numeric else 0
    if gap and (len(bars) > _FEW or bars[-1].value - bars[0].value <= 30 * gap):
        canvas: Canvas = _upright(page, name, bars, float(gap), total)
    else:
        canvas = _rows(page, bars, total)
    alt = _described(page, name, bars, total, is_cut=len(bars) < len(found))
    return page.figure(canvas.svg(), " ".join(alt))


def _label(page: Page, value: Value) -> str:
    return number(page, value) if type(value) in NUMBERS else words(page, value)


def _without_tails(bars: list[_Bar]) -> list[_Bar]:
    """Keeps enough of a tail to show where a highlighted event in it begins."""
    if len(bars) <= _FEW + 1:
        return bars
    least = float(max(bar.mass for bar in bars)) * 0.0071
    seen = [at for at, bar in enumerate(bars) if bar.mass > least]
    edges = [at for at in _edges(bars) if seen[0] - _FEW <= at <= seen[-1] + _FEW]
    return bars[min(seen + edges) : max(seen + edges) + 1]


def _edges(bars: list[_Bar]) -> list[int]:
    """The highlighted bars that stand next to a plain one."""
    return [
        at
        for at, bar in enumerate(bars)
        if bar.chosen and not all(other.chosen for other in bars[max(at - 1, 0) : at + 2])
    ]


def _upright(page: Page, name: str, bars: list[_Bar], gap: float, total: str) -> Plot:
    span = float(bars[-1].value - bars[0].value)
    margin = max(gap * 0.7, span / 60)
    plot = Plot(page, float(bars[0].value) - margin, float(bars[-1].value) + margin)
    slot = gap / (plot.high - plot.low) * LENGTH
    top = float(max(bar.mass for bar in bars))
    chances = [] if page.is_question or len(bars) > _FEW else [number(page, b.mass) for b in bars]
    if chances and max(map(width, chances)) + 2 <= slot:
        for bar, text in zip(bars, chances, strict=True):
            y = -round(bar.mass / top * HEIGHT + 0.013) - 8
            plot.text(round(plot.x(bar.value) + 0.013), y, text, MIDDLE)
    elif not page.is_question:
        for level in round_numbers(0, top, 4)[1:]:
            y = -round(level / top * HEIGHT + 0.013)
            plot.path('stroke-width=".5" opacity=".25"', f"M0 {y}H{LENGTH}")
            plot.text(-4, y, number(page, level), END)
    thick = f'stroke-width="{px(min(max(slot * 0.76, 0.5), 34))}"'
    for bar in bars:
        x, split, whole = (
            px(plot.x(bar.value)),
            px(-bar.chosen / top * HEIGHT),
            px(-bar.mass / top * HEIGHT),
        )
        if split != "0":
            plot.path(f'{thick} opacity="{_DARK}"', f"M{x} 0V{split}")
        if whole != split:
            plot.path(f'{thick} opacity="{_PALE}"', f"M{x} {split}V{whole}")
    if total:
        plot.legend(-HEIGHT - 24, tint(_DARK), equation(say("figure.total"), total), is_area=True)
    values, edges = [bar.value for bar in bars], [bars[at].value for at in _edges(bars)]
    if (
        len(bars) <= _FEW + 1
        and max(width(number(page, value)) for value in values) * BOLD + 4 <= slot
    ):
        plot.axis(name, values)
    else:
        ticks = plot.ticks(whole=all(map(is_whole, values)))
        plot.axis(name, ticks, edges if len(edges) <= 2 else ())
    return plot


def _rows(page: Page, bars: list[_Bar], total: str) -> Canvas:
    canvas, row = Canvas(), 22 if len(bars) <= 6 else 16
    scale = 140 / float(max(bar.mass for bar in bars))
    canvas.path(PLAIN, f"M0 -10v{row * (len(bars) - 1) + 20}")
    canvas.hold(0, -10, 140, row * (len(bars) - 1) + 10)
    for at, bar in enumerate(bars):
        y, split, whole = at * row, px(bar.chosen * scale), px(bar.mass * scale)
        canvas.text(-6, y, shortened(_label(page, bar.value), 124), END)
        for start, end, opacity in (("0", split, _DARK), (split, whole, _PALE)):
            if start != end:
                canvas.path(
                    f'stroke-width="{row * 2 // 3}" opacity="{opacity}"', f"M{start} {y}H{end}"
                )
        if not page.is_question:
            text = number(page, bar.mass)
            canvas.text(round(float(whole)) + 5, y, text, bold=bar.chosen == bar.mass)
    if total and [bar.mass for bar in bars if bar.chosen] != [sum(bar.chosen for bar in bars)]:
        canvas.legend(-22, tint(_DARK), equation(say("figure.total"), total), is_area=True)
    return canvas


def _described(page: Page, name: str, bars: list[_Bar], total: str, is_cut: bool) -> Iterator[str]:
    def values(some: list[_Bar]) -> str:
        if len(some) <= 6:
            return listing(_label(page, bar.value) for bar in some)
        first, last = _label(page, some[0].value), _label(page, some[-1].value)
        return say("alt.many_values", count=len(some), first=first, last=last)

    yield say("alt.some_bars" if is_cut else "alt.bars", name=name, values=values(bars))
    if not page.is_question:
        top = float(max(bar.mass for bar in bars))
        tallest = [bar for bar in bars if bar.mass > top * (1 - 1e-9)]
        yield say("alt.tallest", chance=number(page, tallest[0].mass), values=values(tallest))
    if chosen := [bar for bar in bars if bar.chosen]:
        yield say("alt.highlighted_bars", values=values(chosen))
    if total:
        yield say("alt.highlighted_chance", chance=total)
