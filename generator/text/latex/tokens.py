"""LaTeX cut into tokens, and what those tokens do: which of them nest, relate or separate."""

import re
from functools import cache

# How each token changes the depth. Pairs may be mixed, as in [0, 1).
BRACES = {"{": 1, "}": -1}
GROUPS = BRACES | {r"\left": 1, r"\right": -1, r"\begin": 1, r"\end": -1}
"""What TeX itself requires to be paired."""
BRACKETS = {"(": 1, "[": 1, r"\{": 1, ")": -1, "]": -1, r"\}": -1}
FENCES = {
    rf"\{side}{name}": step
    for name in ("angle", "vert", "ceil", "floor")
    for side, step in (("l", 1), ("r", -1))
}

EQUALITIES = frozenset({"=", r"\approx"})
LINKS = frozenset({r"\propto", r"\Rightarrow", r"\implies"})
"""The other relations that lead from one stage of working to the next."""
COMPARISONS = frozenset({"<", ">", r"\le", r"\leq", r"\ge", r"\geq", r"\ne", r"\neq", r"\sim"})
GAPS = frozenset({r"\quad", r"\qquad"})
SEPARATORS = GAPS | {",", ";", r"\\"}


@cache
def _pattern(whole: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join([*whole, r"\\[a-zA-Z]+|\\?."]), re.DOTALL)


def split(latex: str, *whole: str) -> list[str]:
    r"""Commands and single characters, as TeX reads them. They join back to the source.

    A match of a pattern in `whole` stays in one piece. The patterns must capture nothing.

    >>> split(r"\{x\leq 10")
    ['\\{', 'x', '\\leq', ' ', '1', '0']
    >>> split(r"\{x\leq 10", r"\d+")
    ['\\{', 'x', '\\leq', ' ', '10']
    """
    return _pattern(whole).findall(latex)
