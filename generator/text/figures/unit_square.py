"""A square of area 1, cut into columns by one variable and then across by another."""

from typing import NamedTuple

from generator.language.expression import Expression, Scope
from generator.text.figures.branches import Branch, branches, described
from generator.text.figures.canvas import END, MIDDLE, START, THIN, Canvas, px
from generator.text.figures.lettering import LINE, spread, width, wrapped
from generator.text.page import PAGE, Page, Printed
from generator.text.wording import say

_SIDE = 110
_GAP = 4
"""Between columns, so that the thinnest still stands out."""
_LEADER = 11
_LABEL_ROOM = 94
_CELL = 'fill="currentColor" stroke-width=".5" fill-opacity="{}"'
_HIGHLIGHTED, _FIRST, _OTHER = _CELL.format(".5"), _CELL.format(".16"), _CELL.format(".03")
_SLIVER = 'fill="currentColor"'


class _Note(NamedTuple):
    """A cell's label, and the point of the cell that it leads to."""

    y: float
    x: float
    lines: tuple[str, ...]
    bold: bool


def unit_square(
    scope: Scope,
    a: Expression,
    b: Expression,
    labels: Expression | None = None,
    highlight: Expression | None = None,
) -> Printed:
    page: Page = scope[PAGE]
    columns = branches(scope, (a, b), labels, highlight)
    canvas = Canvas()
    right = _SIDE + _GAP * (len(columns) - 1)
    canvas.hold(0, 0, right, _SIDE)
    notes: tuple[list[_Note], list[_Note]] = ([], [])
    rows = list(dict.fromkeys([cell.label for column in columns for cell in column.onward]))
    x, centres = 0.0, []
    for at, column in enumerate(columns):
        wide, y = column.share * _SIDE, 0.0
        centres.append(x + wide / 2)
        target = x if at == 0 else right if at == len(columns) - 1 else centres[-1]
        left, across = px(x), f"{wide + 1e-7:.2f}"
        for cell in column.onward:
            high = cell.share * _SIDE
            style = _OTHER if rows.index(cell.label) % 2 else _FIRST
            if cell.highlighted:
                style = _SLIVER if min(wide, high) < 1.5 else _HIGHLIGHTED
            canvas.path(style, f"M{left} {px(y)}h{across}V{px(y + high)}H{left}z")
            note = _Note(y + high / 2, target, _caption(cell), cell.highlighted)
            notes[2 * at >= len(columns)].append(note)
            y += high
        x += wide + _GAP
    _headings(canvas, columns, centres)
    _margin(canvas, notes[0], -_LEADER, END)
    _margin(canvas, notes[1], right + _LEADER, START)
    alt = say("alt.square", routes=described(columns, say("figure.area")))
    return page.figure(canvas.svg(), alt)


def _named(branch: Branch, room: int) -> tuple[str, ...]:
    """The label, with its chance on the same line if there is room."""
    lines = wrapped(branch.label, room)
    if not branch.chance:
        return lines
    last = f"{lines[-1]}: {branch.chance}"
    return (*lines[:-1], last) if width(last) <= room + 18 else (*lines, branch.chance)


def _caption(cell: Branch) -> tuple[str, ...]:
    lines = _named(cell, _LABEL_ROOM)
    return (*lines, f"{say('figure.area')} {cell.joint}") if cell.joint else lines


def _headings(canvas: Canvas, columns: list[Branch], centres: list[float]) -> None:
    headings = [_named(column, max(280 // len(columns), 60)) for column in columns]
    sizes = [max(map(width, lines)) + 12 for lines in headings]
    for lines, centre, x in zip(headings, centres, spread(centres, sizes, -110), strict=True):
        canvas.lines(round(x), -11 - len(lines) * LINE // 2, lines, MIDDLE)
        canvas.path(THIN, f"M{round(x)}-10L{px(centre)}-2")


def _margin(canvas: Canvas, notes: list[_Note], x: int, anchor: float) -> None:
    notes.sort()
    sizes = [len(note.lines) * LINE + 6 for note in notes]
    # Spread upwards from the bottom edge first, so that labels leave the square only if they must.
    centres = [
        min(note.y, _SIDE + 6 - sum(sizes[at:]) + sizes[at] / 2) for at, note in enumerate(notes)
    ]
    for note, centre in zip(notes, spread(centres, sizes, -6), strict=True):
        y = round(centre + 0.013)
        top = y - (len(note.lines) - 1) * LINE // 2
        for at, line in enumerate(note.lines, 1):
            canvas.text(x, top + (at - 1) * LINE, line, anchor, note.bold and at == len(note.lines))
        canvas.path(THIN, f"M{x + (3 if anchor else -3)} {y}L{px(note.x)} {px(note.y)}")
