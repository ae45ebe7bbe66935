"""Arithmetic on exact numbers, and on values that stand in for numbers."""

import math
import operator
from abc import abstractmethod
from collections.abc import Callable, Iterable
from functools import partial, reduce
from typing import Any, TypeAlias

from generator.base.errors import TemplateError, UndefinedValue, shorten
from generator.base.numbers import Fraction, Number, is_whole, round_half_up
from generator.language import limits

Value: TypeAlias = Any
"""A number, a bool, a str, a tuple of values, a distribution, or a Lifted.

It stays open because a template decides the type, when it runs: `operate`, `whole` and `as_list`
check it then, in words for its author. Where Python code decides, use Number, Quantity or bool.
"""

_LIST_FIX = "To draw one of several values for a param, write one_of(3, 4, 5)."

_NOISE = 1e-13
"""Floats this close, relative to their size, are the same number: sqrt(2)**2 is 2."""

PLAIN_NUMBERS = frozenset({int, bool, Fraction, float})


def _forward(name: str) -> Callable[..., Value]:
    return lambda *operands: operate(name, *operands)


def _reflected(name: str) -> Callable[..., Value]:
    return lambda right, left: operate(name, left, right)


class Lifted:
    """Stands for a number or truth value that is not known yet: random, symbolic or sampled.

    Every operation on one is handed to `apply`, so one expression serves all interpreters.
    It is not an ABC because `isinstance` on those is slow.
    """

    __slots__ = ()
    rank = 0
    """Where two kinds meet in one operation, the higher rank handles it."""

    @abstractmethod
    def apply(self, name: str, *operands: Value) -> Value:
        """Carry out the operation of that name in OPERATIONS. `self` is among the operands."""

    def settled(self) -> Value:
        """The truth value, where it can be told, so that only one branch need be evaluated."""
        return self

    __add__, __radd__ = _forward("+"), _reflected("+")
    __sub__, __rsub__ = _forward("-"), _reflected("-")
    __mul__, __rmul__ = _forward("*"), _reflected("*")
    __truediv__, __rtruediv__ = _forward("/"), _reflected("/")
    __pow__, __rpow__ = _forward("**"), _reflected("**")
    __lt__, __le__, __gt__, __ge__ = map(_forward, ("<", "<=", ">", ">="))
    __neg__, __abs__ = _forward("neg"), _forward("abs")


Quantity: TypeAlias = Number | Lifted
"""A number that may not be known yet. It takes operators and `operate`, but not `math`."""


def operate(name: str, *operands: Value) -> Value:
    """Carry out a named operation on numbers, truth values or Lifted values."""
    if (
        len(operands) == 2
        and type(operands[0]) in PLAIN_NUMBERS
        and type(operands[1]) in PLAIN_NUMBERS
    ):
        return OPERATIONS[name](*operands)
    lifted: Lifted | None = None
    for operand in operands:
        if type(operand) in PLAIN_NUMBERS:
            continue
        if isinstance(operand, Lifted):
            if lifted is None or operand.rank > lifted.rank:
                lifted = operand
        elif name not in ("==", "!=", "if"):
            raise TemplateError(
                f"`{name}` works on numbers, but was given {describe(operand)}.",
                fix=_LIST_FIX * (type(operand) is tuple),
            )
    return lifted.apply(name, *operands) if lifted is not None else OPERATIONS[name](*operands)


def fold(name: str, items: Iterable[Value], *start: Value) -> Value:
    """Join the items with one operation, from the left."""
    return reduce(partial(operate, name), items, *start)


def describe(value: Value) -> str:
    if isinstance(value, str):
        return f"the text '{shorten(value)}'"
    if isinstance(value, tuple):
        return "a list" if type(value) is tuple else "text that is already formatted"
    if type(value) in PLAIN_NUMBERS:
        return f"the value {shorten(str(value))}"
    return "a random quantity"


def _bounded(operation: Callable[[Value, Value], Value]) -> Callable[[Value, Value], Value]:
    """The operation, refusing a result that has grown past the limit on a number's size."""
    cancels = operation in (operator.add, operator.sub)

    def checked(left: Value, right: Value) -> Value:
        result = operation(left, right)
        if type(result) is float:
            if result != result:
                raise UndefinedValue("The result is not a number.")
            if cancels and abs(result) < _NOISE * abs(left):
                return 0.0
        elif (bits := (result.numerator * result.denominator).bit_length()) > 256:
            _allow_bits(bits)
        return result

    return checked


def _allow_bits(bits: float) -> None:
    if bits > limits.NUMBER_BITS:
        raise limits.LimitError(
            f"A number grows past the limit of about {limits.NUMBER_BITS * 3 // 10:,} digits."
        )
    limits.spend(int(bits * bits) >> 16)


def divide(top: Value, bottom: Value) -> Value:
    """True division that keeps whole numbers exact."""
    if isinstance(top, int) and isinstance(bottom, int):
        return Fraction(top, bottom)
    return top / bottom


def _power(base: Number, exponent: Number) -> Number:
    if type(exponent) is not int and 2 * exponent == 1:
        return _sqrt(base)
    if isinstance(base, float) or not is_whole(exponent):
        return math.pow(base, exponent)
    size = math.log2(max(abs(base.numerator), 1)) + math.log2(base.denominator)
    _allow_bits(size * min(abs(int(exponent)), 10**12))
    result: Number = (Fraction(base) if exponent < 0 else base) ** int(exponent)
    return result


def _sqrt(value: Number) -> Number:
    if not isinstance(value, float) and value >= 0:
        top, bottom = math.isqrt(value.numerator), math.isqrt(value.denominator)
        if top * top == value.numerator and bottom * bottom == value.denominator:
            return Fraction(top, bottom)
    return math.sqrt(value)


def _log(value: Number) -> Number:
    if isinstance(value, float):
        return math.log(value)
    # Apart, so that a tiny exact product does not underflow.
    return 0 if value == 1 else math.log(value.numerator) - math.log(value.denominator)


def whole(value: Value, what: str = "This") -> int:
    """`value` as an int, where it has to be a whole number."""
    if is_whole(value):
        return int(value)
    if isinstance(value, Lifted):
        return operator.index(value)  # type: ignore[arg-type]
    fix = "If it is an unknown, declare it with whole=True." * (type(value) is float)
    raise TemplateError(f"{what} must be a whole number, but is {describe(value)}.", fix=fix)


def _factorial(value: Number) -> int:
    count = whole(value, "The argument of factorial")
    _allow_bits(count * max(count.bit_length() - 2, 0))
    return math.factorial(count)


def _comb(size: Number, chosen: Number) -> int:
    n, k = whole(size, "The first argument of comb"), whole(chosen, "The second argument of comb")
    _allow_bits(max(0, min(n, min(k, n - k) * n.bit_length())))
    return math.comb(n, k) if k >= 0 else 0


def _round(value: Number, places: Number) -> Number:
    count = whole(places, "The number of places")
    _allow_bits(abs(count) * 4)
    if isinstance(value, float) and abs(count) < 20:
        halves = Fraction(2) * Fraction(10) ** count
        value = _settled(value * halves) / halves
    rounded = round_half_up(value, count)
    return int(rounded) if count <= 0 else rounded


def _equal(left: Value, right: Value) -> Value:
    if isinstance(left, tuple) and isinstance(right, tuple):
        matches = (operate("==", *pair) for pair in zip(left, right, strict=False))
        return fold("and", matches, len(left) == len(right))
    if isinstance(left, float) or isinstance(right, float):
        numbers = type(left) in PLAIN_NUMBERS and type(right) in PLAIN_NUMBERS
        return numbers and math.isclose(left, right, rel_tol=_NOISE)
    return left == right


def _ordering(compare: Callable[[Number, Number], bool]) -> Callable[[Number, Number], bool]:
    def ordered(left: Number, right: Number) -> bool:
        if (type(left) is float or type(right) is float) and _equal(left, right):
            return compare(0, 0)
        return compare(left, right)

    return ordered


def _settled(value: Number) -> Number:
    """A float within noise of a whole number, as that number."""
    return round(value) if isinstance(value, float) and _equal(value, round(value)) else value


OPERATIONS: dict[str, Callable[..., Value]] = {
    "+": _bounded(operator.add),
    "-": _bounded(operator.sub),
    "*": _bounded(operator.mul),
    "/": _bounded(divide),
    "//": lambda a, b: math.floor(_settled(divide(a, b))),
    "**": _power,
    "neg": operator.neg,
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "==": _equal,
    "!=": lambda a, b: operate("not", _equal(a, b)),
    "and": lambda a, b: bool(a and b),
    "or": lambda a, b: bool(a or b),
    "not": operator.not_,
    "if": lambda test, then, otherwise: then if test else otherwise,
    "abs": abs,
    "min": min,
    "max": max,
    "mod": operator.mod,
    "floor": lambda x: math.floor(_settled(x)),
    "ceil": lambda x: math.ceil(_settled(x)),
    "round": _round,
    "sqrt": _sqrt,
    "exp": lambda x: math.exp(x) if x else 1,
    "log": _log,
    "log_gamma": math.lgamma,
    "sin": math.sin,
    "cos": math.cos,
    "atan": math.atan,
    "phi": lambda z: math.erfc(-z / math.sqrt(2)) / 2 if z else Fraction(1, 2),
    "factorial": _factorial,
    "comb": _comb,
}
