"""The special functions that a proof meets, and bounds that are sure to hold an expression."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from itertools import product
from typing import TypeAlias

import sympy

from generator.base.numbers import Fraction, Number
from generator.check.proof.symbolic.ring import Expr
from generator.language import limits
from generator.language.operations import OPERATIONS

Interval: TypeAlias = tuple[Number, Number]
"""Both ends are exact or infinite."""
Box: TypeAlias = Mapping[Expr, Interval]
Signs: TypeAlias = frozenset[int]

NEGATIVE, ZERO, POSITIVE = (frozenset({sign}) for sign in (-1, 0, 1))
NONZERO = NEGATIVE | POSITIVE
ANY_SIGN = NONZERO | ZERO
EVERYTHING: Interval = (-math.inf, math.inf)


class Phi(sympy.Function):  # type: ignore[misc]
    """The standard normal CDF."""

    def fdiff(self, argindex: int = 1) -> Expr:
        return sympy.exp(-(self.args[0] ** 2) / 2) / sympy.sqrt(2) / sympy.sqrt(sympy.pi)


class Floor(sympy.Function):  # type: ignore[misc]
    """Unlike sympy's own, never evaluated numerically."""


class Gamma(sympy.Function):  # type: ignore[misc]
    """Of a positive number. Unlike sympy's own, never multiplied out."""


def signs_within(interval: Interval) -> Signs:
    low, high = interval
    if low > 0 or high < 0:
        return POSITIVE if low > 0 else NEGATIVE
    return ZERO.union(NEGATIVE if low else (), POSITIVE if high else ())


def product_signs(left: Signs, right: Signs) -> Signs:
    return frozenset(a * b for a, b in product(left, right))


def sum_signs(left: Signs, right: Signs) -> Signs:
    if (left | right) >= NONZERO:
        return ANY_SIGN
    return frozenset(a or b for a, b in product(left, right))


def power_signs(signs: Signs, power: int) -> Signs:
    return frozenset(sign ** abs(power) for sign in signs if sign or power > 0)


def sign_of(number: Expr) -> Signs:
    return frozenset({(number.p > 0) - (number.p < 0)})


def _sum(a: Number, b: Number) -> Number:
    return a if isinstance(a, float) else b if isinstance(b, float) else a + b


def _times(a: Number, b: Number) -> Number:
    """A fraction must not meet a float, which could round it to 0 or overflow."""
    if isinstance(a, float) or isinstance(b, float):
        return 0 if not a or not b else math.inf if (a > 0) == (b > 0) else -math.inf
    return a * b


def _add(left: Interval, right: Interval) -> Interval:
    return _sum(left[0], right[0]), _sum(left[1], right[1])


def _multiply(left: Interval, right: Interval) -> Interval:
    corners = [_times(a, b) for a in left for b in right]
    return min(corners), max(corners)


def _whole_power(base: Interval, power: int) -> Interval:
    low, high = base
    if power < 0:
        if low < 0 < high or low == high == 0:
            return EVERYTHING
        return _whole_power((_inverse(high, -math.inf), _inverse(low, math.inf)), -power)
    if power * max(map(bits, base)) > limits.NUMBER_BITS:
        return EVERYTHING
    least, most = sorted((low**power, high**power))
    return (0 if power % 2 == 0 and low < 0 < high else least), most


def bits(number: Number) -> int:
    return 1 if isinstance(number, float) else (number.numerator * number.denominator).bit_length()


def _inverse(end: Number, at_zero: float) -> Number:
    return at_zero if not end else 0 if isinstance(end, float) else 1 / Fraction(end)


def _rising(function: Callable[[Number], Number], within: Interval, reach: Interval) -> Interval:
    """An increasing function's values. A float is widened by far more than it can be out."""
    ends = []
    for end, outward, limit in zip(within, (-1, 1), reach, strict=True):
        try:
            value = limit if isinstance(end, float) else function(end)
            if isinstance(value, float):
                value = Fraction(value + outward * (1e-11 * abs(value) + 1e-300))
        except (ValueError, OverflowError, ZeroDivisionError):
            value = limit
        ends.append(value)
    return max(ends[0], reach[0]), min(ends[1], reach[1])


def _log(x: Number) -> Number:
    if x == 1:
        return 0
    return math.log1p(x - 1) if 2 * x > 1 else math.log(x)


_RISING: dict[type, tuple[Callable[[Number], Number], Interval]] = {
    sympy.exp: (OPERATIONS["exp"], (0, math.inf)),
    sympy.log: (_log, EVERYTHING),
    sympy.atan: (math.atan, (-2, 2)),
    Phi: (OPERATIONS["phi"], (0, 1)),
    Floor: (math.floor, EVERYTHING),
}
_FIXED: dict[Expr, Interval] = {
    sympy.sin: (-1, 1),
    sympy.cos: (-1, 1),
    Gamma: (Fraction(22, 25), math.inf),
    type(sympy.pi): (Fraction("3.14159265358"), Fraction("3.14159265359")),
    type(sympy.E): (Fraction("2.71828182845"), Fraction("2.71828182846")),
}


@lru_cache(maxsize=20_000)
def enclosure(expr: Expr) -> tuple[Callable[[Box], Interval], int]:
    """A function from its symbols' bounds to its own, wherever it is defined; and its cost."""
    if expr.is_Symbol:
        return (lambda box: box.get(expr, EVERYTHING)), 1
    if expr.is_Rational:
        number = Fraction(expr.p, expr.q)
        return (lambda box: (number, number)), 1 + bits(number) // 16
    parts = [enclosure(part)[0] for part in expr.args]
    cost = 1 + sum(enclosure(part)[1] for part in expr.args)
    if expr.is_Add or expr.is_Mul:
        combine = _add if expr.is_Add else _multiply
        return (lambda box: reduce(combine, [part(box) for part in parts])), cost
    if expr.is_Pow and expr.exp.is_Rational:
        top, bottom = expr.exp.p, expr.exp.q
        cost += abs(top) + bottom - 1

        def root(x: Number) -> Number:
            return x and OPERATIONS["**"](x, Fraction(1, bottom))

        if bottom == 1:
            return (lambda box: _whole_power(parts[0](box), top)), cost
        return (lambda box: _whole_power(_rising(root, parts[0](box), (0, math.inf)), top)), cost
    if type(expr) in _RISING:
        function, reach = _RISING[type(expr)]
        return (lambda box: _rising(function, parts[0](box), reach)), cost
    fixed = _FIXED.get(type(expr), EVERYTHING)
    return (lambda box: fixed), 1
