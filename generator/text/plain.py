"""The text tree as plain Unicode, for a terminal."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, fromstring

from generator.text import tree
from generator.text.latex.mathml import to_mathml
from generator.text.wording import say

_WIDTH = 96
_SPACED = frozenset("=≈≠<>≤≥×·+−±∣∼∝⇒→∩∪∈⊥")
_ACCENTS = {"^": "\u0302", "ˆ": "\u0302", "¯": "\u0304", "‾": "\u0304", "~": "\u0303"}


def plain_text(markdown: str, figures: Mapping[str, str], lead: str = "") -> str:
    """`lead` starts the first line, and the others are indented to match."""
    blocks = tree.parse(markdown, figures)
    lines = [line for block in blocks for line in _lines(block, _WIDTH - len(lead))]
    return lead + f"\n{' ' * len(lead)}".join(lines).strip()


def _lines(block: tree.Block, width: int) -> Iterator[str]:
    match block:
        case tree.Paragraph(children):
            yield from textwrap.wrap(_phrase(children), width, break_long_words=False)
        case tree.Equation(latex):
            yield from ("    " + line.strip() for line in _maths(latex).split("\n"))
        case tree.Figure(alt=alt):
            yield from textwrap.wrap(say("alt.in_text", alt=alt), width)
        case tree.Items(start, items):
            for number, item in enumerate(items, start or 0):
                marker = "- " if start is None else f"{number}. "
                lines = (line for inner in item for line in _lines(inner, width - 3))
                for at, line in enumerate(lines):
                    yield (" " * len(marker) if at else marker) + line
        case tree.Table(alignments, rows):
            cells = [[_phrase(cell) for cell in row] for row in rows]
            widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
            yield ""
            for row in cells:
                columns = zip(row, widths, alignments, strict=True)
                padded = (c.ljust(w) if a == "left" else c.rjust(w) for c, w, a in columns)
                yield "    " + "   ".join(padded)
            yield ""


def _phrase(nodes: tuple[tree.Inline, ...]) -> str:
    return "".join(
        node if isinstance(node, str) else _maths(node.latex)
        for node in tree.walk(nodes)
        if isinstance(node, str | tree.Math)
    )


def _maths(latex: str) -> str:
    text = _linear(fromstring(to_mathml(latex)))
    text = re.sub(r"[\u2061-\u2064\ufe00-\ufe0f]", "", re.sub(r" +", " ", text))
    return re.sub(r"(?<=[(\[]) | (?=[)\],])", "", text).strip()


def _grouped(*elements: Element) -> str:
    text = "".join(map(_linear, elements)).strip()
    return text if re.fullmatch(r"[\d.,]+|[a-zA-Z]+|.|√?\([^()]*\)|√[\d.]+", text) else f"({text})"


def _linear(element: Element) -> str:
    children, text = list(element), element.text or ""
    # Terminal fonts seldom have the mathematical alphabets.
    text = unicodedata.normalize("NFKC", text) if max(text, default="") > "\uffff" else text
    match element.tag:
        case "mo":
            is_sign = element.get("lspace") == "0"
            if element.get("rspace") == "0" and (is_sign or text == ","):
                return text
            return f" {text} " if text in _SPACED and not is_sign else text + " " * (text in ",;")
        case "mi" if len(text) > 1 and text.isascii():
            return f" {text} " if text.islower() else text
        case "mspace":
            return " "
        case "mfrac" if element.get("linethickness") == "0":
            return f"{_linear(children[0])} choose {_linear(children[1])}"
        case "mfrac":
            return f" {_grouped(children[0])}/{_grouped(children[1])} "
        case "msqrt":
            return "√" + _grouped(*children)
        case "mover" if (mark := _linear(children[1]).strip()) in _ACCENTS or unicodedata.combining(
            mark[:1] or " "
        ):
            return _linear(children[0]) + _ACCENTS.get(mark, mark)
        case "msub" | "munder" | "msup" | "mover" | "msubsup" | "munderover":
            marks = "^" if element.tag in ("msup", "mover") else "_^"
            scripts = zip(marks, children[1:], strict=False)
            return _linear(children[0]) + "".join(m + _grouped(x) for m, x in scripts) + " "
        case "mtable":
            return "\n".join(" ".join(map(_linear, row)) for row in children)
    return text + "".join(map(_linear, children))
