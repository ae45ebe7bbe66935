"""The text tree as Typst markup that fits its column. Sizes are in ems."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from generator.export.pdf.typst_lines import aligned, glued, joined, runs, unbroken_width
from generator.export.pdf.typst_literal import literal, text_width, word_width, wrappable
from generator.export.pdf.typst_math import atoms
from generator.export.table_layout import fit_columns
from generator.text import tree

ROOM = 40.0
"""The narrowest column that print.typ sets text in."""
LINE = 1.35
_PAGE = 54.0
"""A height that is sure to fit on any of its pages."""
_SHORT_FORMULA = 13.0
_GUTTER = 0.9
_CELL_PADDING = _GUTTER + 0.5
_STYLES = {"strong": "strong", "emphasis": "emph", "code": "mono-text"}
_PX = 0.066


class Passage(NamedTuple):
    """Typst markup, and a generous estimate of its height."""

    code: str
    height: float


class Phrase(NamedTuple):
    """Inline markup, its width on one line, and the height that tall formulas add."""

    code: str
    width: float
    extra: float = 0.0

    def height(self, room: float = ROOM) -> float:
        return LINE * (1 + self.width * (self.width > room) // (0.9 * room)) + self.extra


@lru_cache(maxsize=4096)
def plain(text: str) -> Phrase:
    return Phrase("#" + wrappable(text), text_width(text))


@lru_cache(maxsize=4096)
def inline(markdown: str, room: float = ROOM) -> Phrase:
    if re.fullmatch(r"[−0-9A-Z][0-9.a-z]*", markdown):
        return plain(markdown)
    return _phrase(tree.parse_inline(markdown), room)


def prose(markdown: str, figures: Mapping[str, str]) -> Passage:
    return _prose(markdown, tuple(figures.items()) if "![" in markdown else ())


@lru_cache(maxsize=2048)
def _prose(markdown: str, figures: tuple[tuple[str, str], ...]) -> Passage:
    return _blocks(tree.parse(markdown, dict(figures)), ROOM)


def stacked(parts: Iterable[Passage]) -> Passage:
    kept = [part for part in parts if part.code]
    return Passage("\n\n".join(part.code for part in kept), sum(part.height for part in kept))


def surely_fits(height: float, page: float = _PAGE) -> str:
    """A Typst boolean. What may not fit on a page is measured before it is kept whole."""
    return "true" if height <= page else "false"


def _blocks(nodes: Iterable[tree.Block], room: float) -> Passage:
    return stacked(_block(node, room) for node in nodes)


def _block(node: tree.Block, room: float) -> Passage:
    match node:
        case tree.Paragraph():
            phrase = _phrase(node.children, room)
            return Passage(phrase.code, phrase.height(room) + 0.3)
        case tree.Equation():
            return _equation(node.latex, room)
        case tree.Table():
            return stacked(_tables(node, room))
        case tree.Items():
            items = [_blocks(item, room - 2.5) for item in node.items]
            opening = "list(" if node.start is None else f"enum(start:{node.start},"
            code = f"#{opening}{','.join(f'[{item.code}]' for item in items)})"
            return Passage(code, sum(max(item.height, LINE) for item in items) + 0.5)
        case tree.Figure():
            width, height = (_PX * side for side in node.size)
            scale = 1 / max(1, width / room, height / (0.8 * _PAGE))
            dimensions = f"{width * scale:.2f}em,{height * scale:.2f}em"
            code = f"#drawing({literal(node.svg)},{literal(node.alt)},{dimensions})"
            return Passage(code, height * scale + 1)


def _phrase(nodes: Iterable[tree.Inline], room: float) -> Phrase:
    code, width, extra = "", 0.0, 0.0
    for node in nodes:
        if isinstance(node, str):
            part = plain(node)
        elif isinstance(node, tree.Math):
            part = _formula(node.latex, room)
        else:
            inner = _phrase(node.children, room)
            part = Phrase(f"#{_STYLES[node.style]}[{inner.code}]", 1.15 * inner.width, inner.extra)
        code, width, extra = code + part.code, width + part.width, extra + part.extra
    return Phrase(code, width, extra)


@lru_cache(maxsize=4096)
def _formula(latex: str, room: float) -> Phrase:
    """Maths in a line of text. A short formula stays whole; a long one breaks like a sentence."""
    parts = atoms(latex)
    whole = joined(parts)
    if unbroken_width(parts) > room or whole.height > _PAGE / 2:
        code = f"#box(shrink({room:.1f}em,${whole.code}$))"
    elif whole.width > min(room, _SHORT_FORMULA):
        kept = list(glued(parts)) if whole.width <= room else parts
        lists = runs(kept, ("comma", "gap")) if whole.width > room / 2 else [kept]
        code = " ".join(f"${joined(run).code}$" for run in lists)
    elif any(atom.role in ("relation", "operator") for atom in parts):
        code = f"#box(${whole.code}$)"
    else:
        code = f"${whole.code}$"
    return Phrase(code, whole.width, max(0, whole.height - 1.7) * (1 + whole.width // room))


@lru_cache(maxsize=1024)
def _equation(latex: str, room: float) -> Passage:
    parts = atoms(latex, display=True)
    whole = joined(parts)
    if whole.width <= room and whole.height <= _PAGE / 2:
        return Passage(f"$ {whole.code} $", whole.height + 0.6)
    lines = aligned(parts, room)
    height = sum(line.height + 0.7 for line in lines)
    # Pieces of a very long equation may go on different pages.
    pieces = (
        " \\ ".join(line.code for line in lines[start : start + 12])
        for start in range(0, len(lines), 12)
    )
    return Passage(f"#fit($ {whole.code} $,{','.join(f'$ {p} $' for p in pieces)})", height)


def _narrowest(cell: tuple[tree.Inline, ...]) -> float:
    widths = (
        1.15 * word_width(node) if isinstance(node, str) else unbroken_width(atoms(node.latex))
        for node in tree.walk(cell)
        if isinstance(node, str | tree.Math)
    )
    return max(widths, default=0.0)


def _tables(table: tree.Table, room: float) -> Iterator[Passage]:
    """A table too wide for the page wraps its cells, then repeats its first column on others."""
    count = len(table.alignments)
    rows = [(*row, *[()] * count)[:count] for row in table.rows]
    phrases = [[_phrase(cell, room) for cell in row] for row in rows]
    natural = [max(row[i].width for row in phrases) + _CELL_PADDING for i in range(count)]
    if sum(natural) <= room:
        yield _table(phrases, natural, table.alignments)
        return
    least = [max(3, *(_narrowest(row[i]) for row in rows)) + _CELL_PADDING for i in range(count)]
    for widths in fit_columns(least, natural, room):
        cells = [
            [_phrase(row[i], widths[i] - _CELL_PADDING + 0.01) for i in widths] for row in rows
        ]
        yield _table(cells, list(widths.values()), [table.alignments[i] for i in widths])


def _table(rows: list[list[Phrase]], widths: list[float], alignments: Sequence[str]) -> Passage:
    inner = [max(width - _CELL_PADDING + 0.01, 1) for width in widths]
    heights = [max(map(Phrase.height, row, inner)) for row in rows]
    height = sum(heights) + 0.3 * len(rows) + 1
    layout = [
        surely_fits(height),
        str(max(heights) == LINE).lower(),
        f"({''.join(f'{width - _GUTTER:.2f}em,' for width in widths)})",
        f"({','.join(alignments)},)",
    ]
    cells = (f"[{cell.code}]" for row in rows for cell in row)
    return Passage(f"#data({','.join([*layout, *cells])})", height)
