"""Makes a finished formula say ≈ wherever a value in it was rounded."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from generator.text.latex import tokens

Rounded: TypeAlias = Literal["value", "working"]
"""Working on rounded values brings its own relations, so it never needs a sign of its own."""

_NESTING = tokens.BRACES | tokens.BRACKETS
_ENDS_EQUATION = tokens.SEPARATORS | tokens.COMPARISONS | tokens.LINKS | {"<=", ">="}


def mark_rounding(latex: str, rounded: Mapping[int, Rounded], *, hedged: bool) -> str:
    r"""The nearest = of a rounded value becomes ≈. With none, the value itself gets the sign.

    `rounded` says where each starts. `hedged` says that the prose before already says "about".

    >>> print(mark_rounding("p=0.33, q>0.67", {2: "value", 10: "value"}, hedged=False))
    p\approx 0.33, q>{\approx}0.67
    """
    written = tokens.split(latex, "[<>:]=")
    relations: list[int | None] = [None]
    """For each open bracket, where its current relation is."""
    waiting: dict[int, int] = {}
    """Values that have no relation before them, and how many brackets are still open round them."""
    start = 0
    for at, token in enumerate(written):
        depth, step = len(relations), _NESTING.get(token)
        if start in rounded:
            if before := [relation for relation in relations if relation is not None]:
                written[before[-1]] = r"\approx "
            elif rounded[start] == "value":
                written[at], waiting[at] = token if hedged else r"{\approx}" + token, depth
        start += len(token)
        if step == 1:
            relations.append(None)
        elif step == -1 and depth > 1:
            relations.pop()
            waiting = {value: min(level, depth - 1) for value, level in waiting.items()}
        elif token in _ENDS_EQUATION:
            relations[-1] = None
            if depth == 1:
                waiting.clear()
        elif token in tokens.EQUALITIES:
            relations[-1] = at
            for value in [value for value, level in waiting.items() if level == depth]:
                written[value], written[at] = written[value].removeprefix(r"{\approx}"), r"\approx "
                del waiting[value]
    return "".join(written)
