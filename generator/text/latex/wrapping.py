"""Long formulas cut into pieces that wrap on a phone: neither MathJax 3 nor MathML breaks lines."""

import re
from collections.abc import Callable

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|[][(){}=+,&%]", re.DOTALL)
_OPENERS = {"{", "(", "[", r"\{", r"\left", r"\begin", r"\langle", r"\lvert", r"\lceil", r"\lfloor"}
_CLOSERS = {"}", ")", "]", r"\}", r"\right", r"\end", r"\rangle", r"\rvert", r"\rceil", r"\rfloor"}
_RELATIONS = {"=", r"\approx", r"\propto", r"\Rightarrow", r"\implies"}
_GAPS = {r"\quad", r"\qquad"}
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
    clauses = _cut_at(latex, before=_RELATIONS, after=_GAPS)
    pieces = [
        piece for clause in clauses for piece in _cut_at(clause, before=set(), after={"+", ","})
    ]
    if len(pieces) > 1 and _SYMBOL.fullmatch(pieces[0]):
        pieces[:2] = [pieces[0] + pieces[1].removeprefix("{}")]
    return pieces


def _cut_at(latex: str, before: set[str], after: set[str]) -> list[str]:
    if len(latex) <= _SHORT:
        return [latex]
    pieces = []
    start = depth = 0
    lead = ""
    for token in _TOKEN.finditer(latex):
        word = token[0]
        depth += (word in _OPENERS) - (word in _CLOSERS)
        if depth < 0 or (depth == 0 and _UNCUTTABLE.fullmatch(word)):
            return [latex]
        if depth or not (word in before or word in after):
            continue
        if word not in _GAPS and not _ends_with_operand(latex[start : token.start()]):
            continue
        # An empty group stands in for the missing neighbour, which keeps TeX's spacing.
        if word in before:
            pieces.append(lead + latex[start : token.start()])
            start, lead = token.start(), "{}"
        elif latex.startswith(" ", token.end()):
            pieces.append(lead + latex[start : token.end()] + "{}")
            start, lead = token.end(), ""
    return [latex] if depth else [*pieces, lead + latex[start:]]


def _ends_with_operand(latex: str) -> bool:
    """False where the next sign is part of something else, as in 'x^+', ':=' and '= +1'."""
    text = latex.rstrip()
    if text in ("", "{}") or text.endswith((*_RELATIONS, r"\times", r"\cdot", r"\mid")):
        return False
    return text[-1] not in "^_:<>+-,\\"
