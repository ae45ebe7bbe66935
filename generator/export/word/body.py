"""The text tree as Word's paragraphs, tables and pictures. Their look is in styles.xml.

Lengths are in twips, of which 20 make a point.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import TypeAlias

from generator.base.chance import digest
from generator.export.html_writer import escape
from generator.export.table_layout import fit_columns
from generator.export.word.maths import lines
from generator.text import tree

STEP = 440
"""One level of indentation."""
TAB = "<w:r><w:tab/></w:r>"

_FORMATS = {
    "code": '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/>',
    "strong": "<w:b/>",
    "emphasis": "<w:i/>",
}
_CENTRED = ("Equation", "Figure")
_TWIPS_PER_PX = 15
_TWIPS_PER_EM = 220
_EMU_PER_TWIP = 635
_MOST_UNBROKEN_ROWS = 12
_TALLEST_FIGURE = 10_000
_DRAWING = "http://schemas.openxmlformats.org/drawingml/2006"


@dataclass(frozen=True, slots=True)
class Paragraph:
    runs: str
    style: str = "BodyText"
    indent: int = 0
    hangs: bool = False
    """Whether it opens with a marker, which stands in the margin."""
    height: int = 0

    def xml(self, with_next: bool = False) -> str:
        hanging = f' w:hanging="{STEP}"' if self.hangs else ""
        properties = [
            f'<w:pStyle w:val="{self.style}"/>',
            "<w:keepNext/>" if with_next else "",
            f'<w:spacing w:line="{self.height}" w:lineRule="exact"/>' if self.height else "",
            f'<w:ind w:left="{self.indent}"{hanging}/>' if self.indent else "",
        ]
        return f"<w:p><w:pPr>{''.join(properties)}</w:pPr>{self.runs}</w:p>"


@dataclass(frozen=True, slots=True)
class Table:
    """The first row is the header."""

    rows: Sequence[Sequence[Sequence[Paragraph]]]
    widths: Sequence[int]
    style: str = "DataTable"
    side: str = "center"

    def xml(self, with_next: bool = False) -> str:
        grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in self.widths)
        is_kept_whole = with_next or len(self.rows) <= _MOST_UNBROKEN_ROWS
        rows = "".join(self._row(row, at == 0, is_kept_whole) for at, row in enumerate(self.rows))
        properties = (
            f'<w:tblStyle w:val="{self.style}"/><w:tblW w:w="{sum(self.widths)}" w:type="dxa"/>'
            f'<w:jc w:val="{self.side}"/><w:tblLook w:val="0620" w:firstRow="1"/>'
        )
        table = f"<w:tbl><w:tblPr>{properties}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"
        # Word joins tables that touch, and gives a table no space of its own.
        return table + Paragraph("", "Space", height=160).xml(with_next)

    def _row(self, row: Sequence[Sequence[Paragraph]], is_header: bool, with_next: bool) -> str:
        cells = "".join(
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/><w:vAlign w:val="center"/></w:tcPr>'
            f"{''.join(line.xml(with_next or is_header) for line in cell)}</w:tc>"
            for cell, width in zip(row, self.widths, strict=True)
        )
        header = "<w:tblHeader/>" if is_header else ""
        return f"<w:tr><w:trPr><w:cantSplit/>{header}</w:trPr>{cells}</w:tr>"


@dataclass(frozen=True, slots=True)
class Together:
    """Blocks that stay on one page, if they fit on one."""

    blocks: Sequence["Block"]

    def xml(self, with_next: bool = False) -> str:
        *others, last = self.blocks
        return "".join(block.xml(True) for block in others) + last.xml(with_next)


Block: TypeAlias = Paragraph | Table | Together


def run(text: str, style: str = "", formats: Iterable[str] = ()) -> str:
    """The only way that text enters a document."""
    properties = f'<w:rStyle w:val="{style}"/>' if style else ""
    properties += "".join(xml for name, xml in _FORMATS.items() if name in formats)
    properties = properties and f"<w:rPr>{properties}</w:rPr>"
    return f'<w:r>{properties}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>' if text else ""


def loose(blocks: Sequence[Block]) -> str:
    """Pages may break between these blocks, but not between a table or equation and its lead-in."""
    return "".join(
        block.xml(_is_prose(block) and _is_display(after))
        for block, after in zip_longest(blocks, blocks[1:])
    )


def _is_prose(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.style not in _CENTRED


def _is_display(block: Block | None) -> bool:
    return isinstance(block, Table) or (isinstance(block, Paragraph) and block.style in _CENTRED)


def opened(runs: str, blocks: Sequence[Block], indent: int = 0) -> list[Block]:
    """Start the first block with these runs. Given its indent, they hang in the margin."""
    first = blocks[0] if blocks else None
    if isinstance(first, Paragraph) and not first.hangs and first.style not in _CENTRED:
        return [replace(first, runs=runs + first.runs, hangs=bool(indent)), *blocks[1:]]
    return [Paragraph(runs, indent=indent, hangs=bool(indent)), *blocks]


def _stand_ins(nodes: tuple[tree.Inline, ...]) -> Iterator[str]:
    """Text about as wide as each piece. LaTeX is about twice as long as it looks."""
    for node in tree.walk(nodes):
        if isinstance(node, str | tree.Math):
            yield node if isinstance(node, str) else "x" * (len(node.latex) // 2 + 1)


def text_length(nodes: tuple[tree.Inline, ...]) -> int:
    return sum(map(len, _stand_ins(nodes)))


def _longest_word(nodes: tuple[tree.Inline, ...]) -> int:
    return max((len(word) for text in _stand_ins(nodes) for word in text.split(" ")), default=0)


def column_width(length: int, longest: int = 40) -> int:
    return 300 + 120 * min(max(length, 3), longest)


class Body:
    """Writes Markdown for a page `width` wide, noting the formulas and figures that it meets."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.formulas: dict[tuple[str, bool], int] = {}
        """The number of the place that is kept for each, by its LaTeX and if it is displayed."""
        self.figures: dict[str, str] = {}
        """SVG by the name that its pictures refer to."""
        self._pictures = 0

    def document(
        self, markdown: str, figures: Mapping[str, str], indent: int = 0, style: str = "BodyText"
    ) -> list[Block]:
        return self._blocks(tree.parse(markdown, figures), indent, style)

    def phrase(self, markdown: str, *formats: str) -> str:
        return self._runs(tree.parse_inline(markdown), formats)

    def _runs(self, nodes: Iterable[tree.Inline], formats: tuple[str, ...] = ()) -> str:
        return "".join(self._inline(node, formats) for node in nodes)

    def _inline(self, node: tree.Inline, formats: tuple[str, ...]) -> str:
        if isinstance(node, str):
            return run(node, formats=formats)
        if isinstance(node, tree.Math):
            return run(" ").join(self._formula(node.latex, False, STEP))
        return self._runs(node.children, (*formats, node.style))

    def _formula(self, latex: str, display: bool, indent: int) -> list[str]:
        """A place for each line. No text can forge one: escaping removes its NUL characters."""
        keys = ((line, display) for line in lines(latex, (self.width - indent) / _TWIPS_PER_EM))
        return [f"\0{self.formulas.setdefault(key, len(self.formulas))}\0" for key in keys]

    def _blocks(self, nodes: Iterable[tree.Block], indent: int, style: str) -> list[Block]:
        return [block for node in nodes for block in self._block(node, indent, style)]

    def _block(self, node: tree.Block, indent: int, style: str) -> list[Block]:
        match node:
            case tree.Paragraph():
                return [Paragraph(self._runs(node.children), style, indent)]
            case tree.Equation():
                return [
                    Paragraph(f"<m:oMathPara>{line}</m:oMathPara>", "Equation", indent)
                    for line in self._formula(node.latex, True, indent)
                ]
            case tree.Figure():
                return [Paragraph(self._picture(node, self.width - indent), "Figure", indent)]
            case tree.Table():
                return [*self._tables(node)]
            case tree.Items():
                blocks, inner = [], indent + STEP
                for number, item in enumerate(node.items, node.start or 0):
                    marker = run("•" if node.start is None else f"{number}.")
                    blocks += opened(marker + TAB, self._blocks(item, inner, style), inner)
                return blocks

    def _tables(self, table: tree.Table) -> Iterator[Table]:
        rows = [
            [
                [Paragraph(self._runs(cell), f"Cell{side.title()}")]
                for cell, side in zip(row, table.alignments, strict=True)
            ]
            for row in table.rows
        ]
        least, natural = (
            [column_width(max(map(measure, column))) for column in zip(*table.rows, strict=True)]
            for measure in (_longest_word, text_length)
        )
        for widths in fit_columns(least, natural, self.width):
            yield Table([[row[i] for i in widths] for row in rows], [*map(int, widths.values())])

    def _picture(self, figure: tree.Figure, room: int) -> str:
        name = f"figure{digest(figure.svg, size=8)}"
        self.figures[name] = figure.svg
        self._pictures += 1
        width, height = (side * _TWIPS_PER_PX for side in figure.size)
        scale = _EMU_PER_TWIP * min(1, room / width, _TALLEST_FIGURE / height)
        size = f'cx="{width * scale:.0f}" cy="{height * scale:.0f}"'
        label = f'id="{self._pictures}" name="Figure" descr="{escape(figure.alt)}"'
        return (
            f'<w:r><w:drawing><wp:inline xmlns:wp="{_DRAWING}/wordprocessingDrawing">'
            f'<wp:extent {size}/><wp:docPr {label}/><a:graphic xmlns:a="{_DRAWING}/main">'
            f'<a:graphicData uri="{_DRAWING}/picture"><pic:pic xmlns:pic="{_DRAWING}/picture">'
            f"<pic:nvPicPr><pic:cNvPr {label}/><pic:cNvPicPr/></pic:nvPicPr>"
            f'<pic:blipFill><a:blip r:embed="{name}"/><a:stretch><a:fillRect/></a:stretch>'
            f'</pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm>'
            '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>'
            "</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
        )
