"""The text tree as HTML, for every format that holds some. The result is also well-formed XML."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from html import escape as _escape_html

from generator.text import tree
from generator.text.latex.mathml import to_mathml

_TAGS = {"strong": "strong", "emphasis": "em", "code": "code"}
# XML cannot hold these, and Anki separates a note's fields with one of them.
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DELIMITER_START = re.compile(r"\\|\$(?=\$)")


def escape(text: str) -> str:
    """Plain text, fit for an element or a double-quoted attribute."""
    return _escape_html(_CONTROLS.sub(" ", text), quote=False).replace('"', "&quot;")


def escape_beside_mathjax(text: str) -> str:
    """Plain text for an element that MathJax will read: no delimiter spans two elements."""
    return _DELIMITER_START.sub(r"<span>\g<0></span>", escape(text))


def mathjax(latex: str, display: bool) -> str:
    return rf"\[{escape(latex)}\]" if display else rf"\({escape(latex)}\)"


def inline_svg(figure: tree.Figure) -> str:
    return f'<span role="img" aria-label="{escape(figure.alt)}">{figure.svg}</span>'


@dataclass(frozen=True, slots=True)
class HtmlWriter:
    """A writer of HTML. Equations, tables and figures sit in elements of those class names.

    >>> HtmlWriter(mathjax, inline_svg, escape_beside_mathjax).phrase("**If** $a<b$")
    '<strong>If</strong> \\\\(a&lt;b\\\\)'
    """

    math: Callable[[str, bool], str]
    """Called with the LaTeX, and whether it stands on a line of its own."""
    figure: Callable[[tree.Figure], str]
    text: Callable[[str], str] = escape
    cell_style: str = ""
    """CSS for every table cell, for a page whose style sheet is not ours."""

    def document(self, markdown: str, figures: Mapping[str, str] | None = None) -> str:
        """A question, prompt, solution or reason."""
        return self.blocks(tree.parse(markdown, figures))

    def phrase(self, markdown: str) -> str:
        """An answer or an option, with no paragraph round it."""
        return self.inlines(tree.parse_inline(markdown))

    def blocks(self, nodes: Iterable[tree.Block]) -> str:
        return "\n".join(map(self._block, nodes))

    def inlines(self, nodes: Iterable[tree.Inline]) -> str:
        return "".join(map(self._inline, nodes))

    def _checked_math(self, latex: str, display: bool) -> str:
        # MathJax knows commands that make links and set styles. Our converter refuses them.
        to_mathml(latex, display)
        return self.math(latex, display)

    def _inline(self, node: tree.Inline) -> str:
        if isinstance(node, str):
            return self.text(node)
        if isinstance(node, tree.Math):
            return self._checked_math(node.latex, False)
        tag = _TAGS[node.style]
        return f"<{tag}>{self.inlines(node.children)}</{tag}>"

    def _block(self, node: tree.Block) -> str:
        match node:
            case tree.Paragraph():
                return f"<p>{self.inlines(node.children)}</p>"
            case tree.Equation():
                return f'<p class="equation">{self._checked_math(node.latex, True)}</p>'
            case tree.Figure():
                return f'<p class="figure">{self.figure(node)}</p>'
            case tree.Table():
                return self._table(node)
            case tree.Items():
                items = "".join(f"<li>{self.blocks(item)}</li>" for item in node.items)
                if node.start is None:
                    return f"<ul>{items}</ul>"
                return f'<ol start="{node.start}">{items}</ol>'

    def _table(self, table: tree.Table) -> str:
        def row(tag: str, cells: Iterable[Iterable[tree.Inline]]) -> str:
            written = (
                f'<{tag} style="text-align:{side};{self.cell_style}">{self.inlines(cell)}</{tag}>'
                for side, cell in zip(table.alignments, cells, strict=False)
            )
            return f"<tr>{''.join(written)}</tr>"

        head = row("th", table.rows[0])
        body = "\n".join(row("td", cells) for cells in table.rows[1:])
        return f'<div class="table"><table><thead>{head}</thead><tbody>{body}</tbody></table></div>'
