"""Makes a finished formula say ≈ wherever a value in it was rounded."""

import re

ROUNDED = "\ue003"
"""Stands before a rounded value."""
ROUNDED_WORKING = "\ue004"
"""Stands before working on rounded values, which brings its own relations."""

_TOKEN = re.compile(
    rf"(?P<value>{ROUNDED})|(?P<working>{ROUNDED_WORKING})"
    r"|(?P<equals>(?<![<>:])=)|(?P<approx>\\approx(?![a-z]))"
    r"|(?P<clause>[<>;]|(?<!\{),|\\\\|\\(?:q?quad|[lg]eq?|neq?|sim|propto|Rightarrow|implies)\b)"
    r"|(?P<open>[({\[]|\\\{)|(?P<close>[)}\]]|\\\})|\\.|[^\\]"
)


def mark_rounding(latex: str, *, hedged: bool) -> str:
    """The nearest = of a rounded value becomes ≈. With none, the value itself gets the sign.

    `hedged` says that the prose before the formula already says "about".
    """
    tokens = list(_TOKEN.finditer(latex))
    written = ["" if token.lastgroup in ("value", "working") else token[0] for token in tokens]
    relations: list[int | None] = [None]
    """For each open bracket, where its current relation is."""
    waiting: dict[int, int] = {}
    """Values that have no relation before them, and how many brackets are still open round them."""
    for at, token in enumerate(tokens):
        kind, depth = token.lastgroup, len(relations)
        if kind == "open":
            relations.append(None)
        elif kind == "close" and depth > 1:
            relations.pop()
            waiting = {value: min(level, depth - 1) for value, level in waiting.items()}
        elif kind == "clause":
            relations[-1] = None
            waiting = {
                value: level for value, level in waiting.items() if level < depth or depth > 1
            }
        elif kind in ("equals", "approx"):
            relations[-1] = at
            for value in [value for value, level in waiting.items() if level == depth]:
                written[value], written[at] = "", r"\approx "
                del waiting[value]
        elif kind in ("value", "working"):
            if before := [relation for relation in relations if relation is not None]:
                written[before[-1]] = r"\approx "
            elif kind == "value":
                written[at], waiting[at] = "" if hedged else r"{\approx}", depth
    return "".join(written)
