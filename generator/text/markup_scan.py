"""Finds the formulas in an author's text, and the slips that would otherwise print silently."""

import re
from collections.abc import Iterator
from functools import lru_cache

# A text is scanned before it is filled in, with one character standing in for each part that will
# vary. Unicode keeps these two for a program's own use, and a text that holds one is refused.
VALUE = "\ufdd0"
"""Stands for a \\var{...}."""
BLOCK = "\ufdd1"
"""Stands for a \\block{...}."""

_SPANS = re.compile(
    r"\\.|`[^`\n]+`"
    r"|(?P<display>\$\$(?:\\.|[^$\\])+\$\$)"
    r"|(?P<inline>\$(?![\s$])(?:\\.|(?!\n\s*\n)[^$\\])+(?<!\s)\$(?!\d))"
    r"|(?P<stray>\$)",
    re.DOTALL,
)
IMAGE_FIX = "Draw it from the model with a figure such as probability_tree(...), or give a table."
_PROSE_SLIPS = (
    (r"\\includegraphics", "An image cannot be printed.", IMAGE_FIX),
    (r"\\[()\[\]]", r"\( \) and \[ \] do not mark maths here.", "Write $x$ or $$x$$."),
    (
        rf"(?<!\\)\$(?![\d{VALUE}])",
        "A $ opens a formula that is not closed, or has a space just inside it.",
        r"Write $x$, with no space inside the signs, and \$ for a dollar.",
    ),
    (r"\{\{|\{%", "{{ }} and {% %} are not filled in here.", r"Write \var{name} or \block{...}."),
    (
        r"(?<!\\)\\[A-Za-z]+",
        "A LaTeX command stands outside a formula.",
        r"Put maths between $ signs. To print a value, write \var{name}.",
    ),
)
_MATH_SLIPS = (
    (
        r"\\text\w*\{[^{}]*%",
        r"A % inside \text{} prints wrongly on cards.",
        r"Move it outside: 5\% \text{ off}.",
    ),
    (r"(?<!\\)[\^_]\d\d", "Only the first digit is raised or lowered.", "Use braces: x^{12}."),
    (
        r"\{\{\s*[A-Za-z_]\w+\s*(\|[^{}]*)?\}\}",
        "{{ }} is not filled in here.",
        r"Write \var{name}.",
    ),
)


def formulas(text: str) -> Iterator[tuple[int, int, int]]:
    """Each formula's start, its end, and the width of its delimiter."""
    for match in _SPANS.finditer(text):
        if match.lastgroup in ("inline", "display"):
            yield match.start(), match.end(), 1 if match.lastgroup == "inline" else 2


def slip(text: str, in_math: bool) -> tuple[int, str, str] | None:
    """The position, message and fix of the first slip in a stretch of prose or maths."""
    if not in_math:
        text = re.sub(r"`[^`\n]+`", lambda code: " " * len(code[0]), text)
    for pattern, message, fix in _MATH_SLIPS if in_math else _PROSE_SLIPS:
        if match := re.search(pattern, text):
            return match.start(), message, fix
    return None


@lru_cache(maxsize=4096)
def escape_stray_dollars(text: str) -> str:
    return _SPANS.sub(lambda match: r"\$" if match["stray"] else match[0], text)
