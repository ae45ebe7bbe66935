"""Adjustments before and after pandoc, so that an equation reads well in Word and in LibreOffice.

LibreOffice parses an equation again as its own language. At a lone bracket, or a sign with nothing
beside it as in P(+), it prints a red mark and drops the rest. It leaves "normal text" alone.
"""

import re
from collections.abc import Callable, Iterator

from generator.base.errors import TemplateError
from generator.export.pdf.typst_math import atoms
from generator.text.latex import tokens
from generator.text.latex.wrapping import cut

# Commands with an argument whose brackets are not ours to pair.
_WHOLE = (
    r"\\(?:text\w*|operatorname\*?)\s*\{[^{}]*\}",
    r"(?:\\sqrt\s*|\\\\)\[[^\]]*\]",
    r"\\(?:left|right|middle)(?![a-zA-Z])\s*(?:\\[a-zA-Z]+|\\?.)",
)
_TALL = re.compile(r"\\(?:d?frac|binom|sum|prod|int|begin)(?![a-z])")
_AFTER_BIG_OPERATOR = re.compile(r"\\(?:sum|prod|i+nt|big\w+)(?![a-z])[^=]*$")
_REWRITES = [
    (r"\{,\}", r"\\text{,}"),
    (r"\\[bB]igg?[lrm]?(?![a-zA-Z])", " "),
    # Pandoc writes "aligned", and an array of r and l in turn, with a visible "&" for LibreOffice.
    (r"\\begin\{(?:aligned|align\*?|split)\}", r"\\begin{array}{rlllll}"),
    (r"\\end\{(?:aligned|align\*?|split)\}", r"\\end{array}"),
]

_UPRIGHT = '<m:r><m:rPr><m:sty m:val="p" /></m:rPr><m:t>'
_AS_TEXT = '<m:r><m:rPr><m:nor /></m:rPr><m:t xml:space="preserve">'
_END = "</m:t></m:r>"
_INFIX = "(?:[=≈≠≤≥×⋅·/∣∼∝⟂⊥∩∪∈→⇒]|&[lg]t;)"
_SIGN = f"(?:[-+−±¬]|{_INFIX})"
_STARTS = f"(^|<m:(?:e|sub|sup|num|den|lim)>|[(,[]{_END})"


def _joined(letters: re.Match[str]) -> str:
    return letters[0].replace(_END + _UPRIGHT, "")


_REPAIRS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    ('<m:r><m:rPr><m:nor /><m:sty m:val="p" /></m:rPr><m:t>', _AS_TEXT),
    (f"{_UPRIGHT}[A-Za-z](?:{_END}{_UPRIGHT}[A-Za-z](?=<))+", _joined),
    # Pandoc writes "n log x" as three runs with nothing between them.
    (rf"({_UPRIGHT}[A-Za-z]{{2,}})(?={_END}<m:(?:r><m:t>\w|sSu[bp]|acc|f>))", "\\1\u2009"),
    (rf"(?<=\w{_END})({_UPRIGHT})(?=[a-z]{{2}})", "\\1\u2009"),
    (rf"{_UPRIGHT}(?=\u2009?[A-Za-z]{{2}}|[|*%#^_~])", _AS_TEXT),
    (f"{_UPRIGHT}({_SIGN})(?={_END}(?:$|</|{_UPRIGHT}(?:[],;)]|{_INFIX})))", rf"{_AS_TEXT}\1"),
    (f"{_STARTS}{_UPRIGHT}({_INFIX})", rf"\1{_AS_TEXT}\2 "),
    ("<m:r><m:t>(?=\u200b)", _AS_TEXT),
    ("<m:e ?/>", f"<m:e>{_AS_TEXT}\u200b{_END}</m:e>"),
    (
        f"<m:limLow>(<m:e>(?:(?!<m:limLow>).)*?</m:e>)<m:lim>{_UPRIGHT}⏟{_END}</m:lim></m:limLow>",
        r'<m:groupChr><m:groupChrPr><m:chr m:val="⏟" /></m:groupChrPr>\1</m:groupChr>',
    ),
    ("&quot;", "”"),
    ('<m:chr m:val="‾" />', '<m:chr m:val="\u0305" />'),
]


def lines(latex: str, room: float) -> list[str]:
    """A formula in pieces that each fit `room` ems. Word would wrap it, but LibreOffice cannot."""
    if len(latex) < room or _width(latex) <= room:
        return [latex]
    found: list[str] = []
    used = room
    for piece in cut(latex):
        if used + (width := _width(piece)) > room:
            found.append("")
            used = 0
        found[-1] += piece
        used += width
    return found


def _width(latex: str) -> float:
    """The PDF's generous estimate serves here too."""
    try:
        return sum(atom.width for atom in atoms(latex, display=True))
    except TemplateError:
        return 0  # Pandoc has the last word on what can be printed here.


def prepared(latex: str) -> str:
    r"""Tie brackets together where a power or a sum takes all that they hold, or they must grow.

    >>> print(prepared(r"f(x) = (x - 1)^2"))
    f(x) = \left(x - 1\right)^2
    """
    for pattern, replacement in _REWRITES:
        latex = re.sub(pattern, replacement, latex)
    parts = tokens.split(latex, *_WHOLE)
    lone = {at for at, token in enumerate(parts) if token in tokens.BRACKETS}
    for start, end in list(_pairs(parts)):
        lone -= {start, end}
        if (
            parts[start] + parts[end] not in ("()", "[]")
            or "".join(parts[end + 1 : end + 3]).lstrip().startswith(("^", "_", "'"))
            or _TALL.search("".join(parts[start:end]))
            or _AFTER_BIG_OPERATOR.search("".join(parts[max(start - 40, 0) : start]))
        ):
            parts[start], parts[end] = rf"\left{parts[start]}", rf"\right{parts[end]}"
    return "".join(rf"\text{{{t}}}" if at in lone else t for at, t in enumerate(parts))


def _pairs(parts: list[str]) -> Iterator[tuple[int, int]]:
    """Where brackets open and close within one group or cell. They may differ, as in [0, 1)."""
    waiting: list[list[int]] = [[]]
    for at, part in enumerate(parts):
        token = tokens.split(part)[0] if len(part) > 2 else part
        if tokens.GROUPS.get(token) == 1:
            waiting.append([])
        elif token in tokens.GROUPS and len(waiting) > 1:
            waiting.pop()
        elif token in ("&", r"\\", r"\middle"):
            waiting[-1].clear()
        elif tokens.BRACKETS.get(token) == 1:
            waiting[-1].append(at)
        elif token in tokens.BRACKETS and waiting[-1]:
            yield waiting[-1].pop(), at


def repaired(omml: str) -> str:
    """The inside of an <m:oMath> from pandoc, tidied."""
    for pattern, replacement in _REPAIRS:
        omml = re.sub(pattern, replacement, omml)
    return omml
