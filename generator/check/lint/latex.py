"""Reads plain arithmetic back from LaTeX, so that a typed formula can be tried on numbers."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from typing import TypeAlias

from generator.check.lint.traced import MARK
from generator.text.latex import tokens
from generator.text.latex.letters import GREEK, plain_letter

Formula: TypeAlias = Callable[[Mapping[str, float]], float]

_SPACING = re.compile(r"\\(?:[,;:! ]|left|right|[bB]igg?[lr]?|displaystyle)|\s")
_BARE = rf"(?:\\(?:{GREEK.replace(' ', '|')})(?![a-z])|[A-Za-z])"
_LETTER = (
    rf"{MARK}|P\([^()]*\)|\\text\{{[^{{}}]*\}}"
    rf"|(?:\\(?:hat|bar) ?(?:\{{{_BARE}\}}|{_BARE})|{_BARE})(?:_(?:\w|\{{[^{{}}]*\}}))?"
)
"""Whatever stands for one number: a printed value, P(A), a word, or a letter and its marks."""
_PAIRS: dict[str, Callable[[float, float], float]] = {
    **dict.fromkeys((r"\frac", r"\dfrac", r"\tfrac"), operator.truediv),
    r"\binom": lambda n, k: math.gamma(n + 1) / math.gamma(k + 1) / math.gamma(n - k + 1),
}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    r"\sqrt": math.sqrt,
    r"\exp": math.exp,
    r"\ln": math.log,
}
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_TIMES = (r"\times", r"\cdot")


class Unreadable(Exception):
    """It holds more than arithmetic on letters, or could be read in two ways."""


def _of(function: Callable[..., float], *parts: Formula) -> Formula:
    return lambda values: function(*(part(values) for part in parts))


class Arithmetic:
    r"""Recursive descent. `letters` lists each letter, as often as it stands in the formula.

    >>> Arithmetic(r"\frac{2\sigma}{\sqrt{n}} - 1").evaluate({r"\sigma": 3, "n": 4})
    2.0
    """

    def __init__(self, latex: str) -> None:
        found = tokens.split(latex, _LETTER, r"\d+(?:\.\d+)?")
        self._tokens = [token for token in reversed(found) if not _SPACING.fullmatch(token)]
        self.letters: list[str] = []
        if len(self._tokens) > 120:
            raise Unreadable
        self.evaluate = self._sum()
        if self._tokens:
            raise Unreadable

    def _next(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def _takes(self, *tokens: str) -> bool:
        return self._next() in tokens and bool(self._tokens.pop())

    def _sum(self) -> Formula:
        total: Formula = (lambda values: 0.0) if self._next() == "-" else self._product()
        while (sign := self._next()) in ("+", "-") and self._takes(sign):
            total = _of(operator.add if sign == "+" else operator.sub, total, self._product())
        return total

    def _product(self) -> Formula:
        product, has_divided = self._power(), False
        while self._next() not in ("", "+", "-", *_CLOSERS.values()):
            if self._takes("/"):
                product, has_divided = _of(operator.truediv, product, self._power()), True
            elif not self._takes(*_TIMES) and has_divided:
                raise Unreadable
            else:
                product = _of(operator.mul, product, self._power())
        return product

    def _power(self) -> Formula:
        base = self._atom()
        if self._takes("!"):
            return _of(lambda n: math.gamma(n + 1), base)
        return _of(math.pow, base, self._atom()) if self._takes("^") else base

    def _atom(self) -> Formula:
        if not self._tokens:
            raise Unreadable
        text = self._tokens.pop()
        if text == r"\pi" or (text == "e" and self._next() == "^"):
            return lambda values: math.e if text == "e" else math.pi
        if re.fullmatch(_LETTER, text):
            if re.fullmatch(r"[A-OQ-Zfg](_.*)?|P", text) and self._next() in ("(", "["):
                raise Unreadable  # A function, not a factor.
            self.letters.append(letter := plain_letter(text))
            return lambda values: values[letter]
        if text[0].isascii() and text[0].isdigit():
            return lambda values: float(text)
        if text in _PAIRS:
            return _of(_PAIRS[text], self._atom(), self._atom())
        if text in _FUNCTIONS and self._next() != "[":
            return _of(_FUNCTIONS[text], self._atom())
        if text in _CLOSERS:
            inner = self._sum()
            if self._takes(_CLOSERS[text]):
                return inner
        raise Unreadable
