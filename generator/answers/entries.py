"""Reads a number as a learner types it. The cards' marking.js does the same in a browser."""

import math
import re
from typing import NamedTuple

from generator.base.numbers import Fraction
from generator.text.wording import say

_LONGEST = 200
_PLAIN_MARKS = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), ord("-")),
    **dict.fromkeys(map(ord, "\u2044\u2215\u00f7"), ord("/")),
}
_DECIMAL = r"(?ai)([+-]?) ?([\d., ]*\d[.,]?)(?:e([+-]?\d{1,3}))?"
_GROUPED = r"([1-9]\d{0,2}([., ])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d*)?"


class Unreadable(ValueError):
    """Its text tells the learner what to type."""


class Entry(NamedTuple):
    value: Fraction
    """Before any % sign."""
    places: float
    """The decimals typed. A fraction has infinitely many."""
    is_percent: bool = False


def read_entry(entry: str) -> Entry:
    """A decimal, a fraction or a percentage.

    >>> [str(read_entry(entry).value) for entry in ("0,25", "= 1 / 4", "1.234,5", "25 %")]
    ['1/4', '1/4', '2469/2', '25']
    """
    text = re.sub("^[=≈]", "", " ".join(entry.translate(_PLAIN_MARKS).split()))
    terms = text.removesuffix("%").split("/")
    if len(terms) > 2 or len(text) > _LONGEST:
        raise Unreadable(say("mark.unreadable"))
    (value, places), *divisors = map(_read_decimal, terms)
    for divisor, _ in divisors:
        if not divisor:
            raise Unreadable(say("mark.zero_divisor"))
        value, places = value / divisor, math.inf
    return Entry(value, places, text.endswith("%"))


def _read_decimal(text: str) -> tuple[Fraction, float]:
    if not (found := re.fullmatch(_DECIMAL, text.strip())):
        raise Unreadable(say("mark.unreadable"))
    sign, digits, exponent = found.groups()
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        whole, decimal = (digits.replace(",", mark) for mark in ("", "."))
        raise Unreadable(say("mark.ambiguous", typed=digits, whole=whole, decimal=decimal))
    if not re.fullmatch(r"\d*[.,]?\d*", digits):
        if not (grouped := re.fullmatch(_GROUPED, digits)):
            raise Unreadable(say("mark.unreadable"))
        digits = re.sub(r"\D", "", grouped[1]) + (grouped[3] or "")
    whole, _, decimals = digits.replace(",", ".").partition(".")
    places = len(decimals) - int(exponent or 0)
    return int(sign + whole + decimals) / Fraction(10) ** places, places
