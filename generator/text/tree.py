"""Markdown with maths, parsed to the small tree that every exporter walks.

The tree has no node for raw HTML, links or outside images: they stay text.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal, TypeAlias

import pyromark


@dataclass(frozen=True, slots=True)
class Math:
    latex: str


@dataclass(frozen=True, slots=True)
class Styled:
    style: Literal["strong", "emphasis", "code"]
    children: tuple["Inline", ...]


Inline: TypeAlias = str | Math | Styled


@dataclass(frozen=True, slots=True)
class Paragraph:
    children: tuple[Inline, ...]


@dataclass(frozen=True, slots=True)
class Equation:
    """Maths on a line of its own."""

    latex: str


@dataclass(frozen=True, slots=True)
class Table:
    """The first row is the header."""

    alignments: tuple[Literal["left", "center", "right"], ...]
    rows: tuple[tuple[tuple[Inline, ...], ...], ...]


@dataclass(frozen=True, slots=True)
class Items:
    """A list: numbered from `start`, or bulleted where that is None."""

    start: int | None
    items: tuple[tuple["Block", ...], ...]


@dataclass(frozen=True, slots=True)
class Figure:
    """SVG of our own making, drawn in `currentColor`, with its size in px on the root."""

    name: str
    svg: str
    alt: str

    @property
    def size(self) -> tuple[float, float]:
        return svg_size(self.svg)


def svg_size(svg: str) -> tuple[float, float]:
    """The width and height, in px."""
    root = svg.partition("<svg")[2].partition(">")[0]
    size = dict(re.findall(r"""\s(width|height)=["']([0-9.]+)""", root))
    return float(size["width"]), float(size["height"])


Block: TypeAlias = Paragraph | Equation | Table | Items | Figure

_OPTIONS = (
    pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_SMART_PUNCTUATION
)
_ALIGNMENTS: dict[str, Any] = {"Center": "center", "Right": "right"}
_DEEPEST = 16


def parse(markdown: str, figures: Mapping[str, str] | None = None) -> tuple[Block, ...]:
    """Parse a question, prompt or solution. `figures` is its question's."""
    events: Any = pyromark.events(markdown, options=_OPTIONS)
    return _blocks(_children(iter(events), figures or {}, 0))


def parse_inline(markdown: str) -> tuple[Inline, ...]:
    """Parse a phrase, such as an answer or an option, where '1.' or '- 2' starts no list."""
    # Starting with a word joiner keeps the parser inside one paragraph.
    first, *rest = _inlines(parse("\u2060 " + " ".join(markdown.split())))
    assert isinstance(first, str)
    return (first[2:], *rest) if first[2:] else tuple(rest)


def walk(nodes: tuple[Block | Inline, ...]) -> Iterator[Block | Inline]:
    """Every node, parents first."""
    for node in nodes:
        yield node
        if isinstance(node, Paragraph | Styled):
            yield from walk(node.children)
        elif isinstance(node, Table):
            yield from walk(tuple(item for row in node.rows for cell in row for item in cell))
        elif isinstance(node, Items):
            yield from walk(tuple(block for item in node.items for block in item))


def _children(events: Iterator[Any], figures: Mapping[str, str], depth: int) -> list[Any]:
    """Read up to the end of the open element. Elements nested too deep leave only their text."""
    nodes: list[Any] = []
    skipped = 0
    for event in events:
        if isinstance(event, str):
            nodes.append(" ")
            continue
        ((kind, content),) = event.items()
        if kind == "End":
            if not skipped:
                break
            skipped -= 1
        elif kind == "Start" and depth >= _DEEPEST:
            skipped += 1
        elif kind == "Start":
            tag, detail = (content, None) if isinstance(content, str) else content.popitem()
            nodes += _element(tag, detail, _children(events, figures, depth + 1), figures)
        elif kind == "InlineMath":
            nodes.append(Math(content))
        elif kind == "DisplayMath":
            nodes.append(Equation(content.strip()))
        elif kind == "Code":
            nodes.append(Styled("code", (content,)))
        else:
            nodes.append(content.replace("\n", " "))
    return nodes


def _element(tag: str, detail: Any, children: list[Any], figures: Mapping[str, str]) -> list[Any]:
    match tag:
        case "Strong":
            return [Styled("strong", _inlines(children))]
        case "Emphasis":
            return [Styled("emphasis", _inlines(children))]
        case "Heading":
            return [Paragraph((Styled("strong", _inlines(children)),))]
        case "TableCell":
            return [_inlines(children)]
        case "TableHead" | "TableRow":
            return [tuple(cell for cell in children if isinstance(cell, tuple))]
        case "Table":
            alignments = tuple(_ALIGNMENTS.get(name, "left") for name in detail)
            return [Table(alignments, tuple(row for row in children if isinstance(row, tuple)))]
        case "Item":
            return [_blocks(children)]
        case "List":
            items = (item if isinstance(item, tuple) else _blocks([item]) for item in children)
            return [Items(detail, tuple(items))]
        case "Image" if detail["dest_url"] in figures:
            name = detail["dest_url"]
            alt = "".join(node for node in walk(_inlines(children)) if isinstance(node, str))
            return [Figure(name, figures[name], alt)]
        case "Image" | "Link":
            return [*children, f" ({detail['dest_url']})"]
    return list(_blocks(children))


def _inlines(nodes: Iterable[Any]) -> tuple[Inline, ...]:
    """Join neighbouring text, and flatten blocks that stand where only a phrase can."""
    result: list[Inline] = []
    for node in nodes:
        if isinstance(node, Paragraph):
            result += node.children
        elif isinstance(node, Equation):
            result.append(Math(node.latex))
        elif isinstance(node, Figure):
            result.append(node.alt)
        elif isinstance(node, str) and result and isinstance(result[-1], str):
            result[-1] += node
        elif isinstance(node, str | Math | Styled):
            result.append(node)
    return tuple(result)


def _blocks(nodes: list[Any]) -> tuple[Block, ...]:
    """Gather the phrases between blocks into paragraphs."""
    result: list[Block] = []
    for is_block, run in groupby(nodes, lambda node: isinstance(node, Block)):
        if is_block:
            result += run
        elif children := _trimmed(list(_inlines(run))):
            result.append(Paragraph(children))
    return tuple(result)


def _trimmed(children: list[Inline]) -> tuple[Inline, ...]:
    if isinstance(children[0], str):
        children[0] = children[0].lstrip()
    if isinstance(children[-1], str):
        children[-1] = children[-1].rstrip()
    return tuple(child for child in children if child != "")
