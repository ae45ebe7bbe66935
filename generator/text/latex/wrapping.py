"""Long formulas cut into pieces that wrap on a phone: neither MathJax 3 nor MathML breaks lines."""

import re
from collections.abc import Callable, Container

from generator.text.latex import tokens

_NESTING = tokens.GROUPS | tokens.BRACKETS | tokens.FENCES
_RELATIONS = tokens.EQUALITIES | tokens.LINKS
# Each of these acts on the rest of its formula, or on both sides of itself.
_UNCUTTABLE = re.compile(r"[&%]|\\(\\|over|choose|atop|color|tag|not|rm|bf|it|\w+style)")
# A lone symbol, which would look stranded at the end of a line.
_SYMBOL = re.compile(r"(\\hat ?)?(\\[a-zA-Z]+|\w)([_^]\w)? *")
_SHORT = 28
"""LaTeX of up to this many characters fits any line."""


def wrapping(write: Callable[[str, bool], str]) -> Callable[[str, bool], str]:
    """Make a writer of maths whose long formulas can break across lines."""

    def write_pieces(latex: str, display: bool) -> str:
        pieces = cut(latex)
        if len(pieces) == 1:
            return write(latex, display)
        style = r"\displaystyle " if display else ""
        return "".join(f'<span class="piece">{write(style + p, False)}</span>' for p in pieces)

    return write_pieces


def cut(latex: str) -> list[str]:
    """Cut before relations and after gaps, then within any sum or list that is still long."""
    clauses = _cut_at(latex, before=_RELATIONS, after=tokens.GAPS)
    pieces = [piece for own in clauses for piece in _cut_at(own, before=(), after=("+", ","))]
    if len(pieces) > 1 and _SYMBOL.fullmatch(pieces[0]):
        pieces[:2] = [pieces[0] + pieces[1].removeprefix("{}")]
    return pieces


def _cut_at(latex: str, before: Container[str], after: Container[str]) -> list[str]:
    if len(latex) <= _SHORT:
        return [latex]
    pieces = []
    start = end = depth = 0
    lead = ""
    for token in tokens.split(latex):
        end += len(token)
        if token in _NESTING:
            depth += _NESTING[token]
        if depth < 0 or (not depth and token[0] in "&%\\" and _UNCUTTABLE.fullmatch(token)):
            return [latex]
        if depth or not (token in before or token in after):
            continue
        at = end - len(token)
        if token not in tokens.GAPS and not _ends_with_operand(latex[start:at]):
            continue
        # An empty group stands in for the missing neighbour, which keeps TeX's spacing.
        if token in before:
            pieces.append(lead + latex[start:at])
            start, lead = at, "{}"
        elif latex.startswith(" ", end):
            pieces.append(lead + latex[start:end] + "{}")
            start, lead = end, ""
    return [latex] if depth else [*pieces, lead + latex[start:]]


def _ends_with_operand(latex: str) -> bool:
    """False where the next sign is part of something else, as in 'x^+', ':=' and '= +1'."""
    text = latex.rstrip()
    if text in ("", "{}") or text.endswith((*_RELATIONS, r"\times", r"\cdot", r"\mid")):
        return False
    return text[-1] not in "^_:<>+-,\\"
