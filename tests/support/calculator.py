"""Works printed LaTeX as a learner's calculator would. It shares no code with the typesetter."""

import math
import re
from fractions import Fraction
from functools import cache

from scipy.stats import norm


def _root(x):
    near = Fraction(math.sqrt(x)).limit_denominator(10**6)
    return near if near * near == x else math.sqrt(x)


_NAMES = {
    "F": Fraction,
    "sqrt": _root,
    "ln": math.log,
    "exp": math.exp,
    "min": min,
    "max": max,
    "Phi": lambda z: float(norm.cdf(float(z))),
    "ceil": math.ceil,
    "abs": abs,
    "e": math.e,
    "binom": lambda n, k: math.comb(int(n), int(k)),
    "factorial": lambda n: math.factorial(int(n)),
}
_GROUP = r"\{([^{}]*)\}"
_REWRITES = (
    (r"\\frac" + _GROUP * 2, r"((\1)/(\2))"),
    (r"\\binom" + _GROUP * 2, r"binom(\1,\2)"),
    (r"\\sqrt" + _GROUP, r"sqrt(\1)"),
    (r"\^" + _GROUP, r"**(\1)"),
)


@cache
def calculate(latex):
    """The value, or None where the text holds a symbol."""
    text = re.sub(r"\\left|\\right", "", latex.replace("{,}", "").replace(r"\times", "*"))
    text = re.sub(r"\\ln ([\d.]+)", r"ln(\1)", re.sub(r"(\d+)!", r"factorial(\1)", text))
    text = re.sub(r"\\(ln|exp|Phi|min|max)", r"\1", text)
    before = None
    while text != before:
        before = text
        for pattern, replacement in _REWRITES:
            text = re.sub(pattern, replacement, text)
    if re.search(r"[\\{_^|]", text) or not set(re.findall(r"[A-Za-z]+", text)) <= _NAMES.keys():
        return None
    if text.count("(") != text.count(")"):
        return None
    return eval(re.sub(r"[\d.]+", r"F('\g<0>')", text), dict(_NAMES))
