"""A quantity as an array of draws, on which a template's own expressions can work."""

import math
from collections.abc import Callable
from typing import Any, NoReturn, TypeAlias

import numpy

from generator.language import limits
from generator.language.operations import PLAIN_NUMBERS, Lifted, Value

Array: TypeAlias = Any

RARE = 10
"""An outcome drawn fewer times than this may hide much of a mean."""
_SLACK = 1e-12
"""Averages of whole numbers fall exactly on boundaries, which floats just miss."""


class Unsampleable(Exception):
    """Says why a query cannot be estimated by sampling."""


class Rarity:
    """Notes that some outcome was drawn too seldom for a mean to be trusted."""

    seen = False

    def note(self, event: Array) -> None:
        hits = int(numpy.count_nonzero(event))
        self.seen |= min(hits, len(event) - hits) < RARE


def _margin(a: Array, b: Array) -> Array:
    size = numpy.minimum(numpy.abs(a), numpy.abs(b))
    return _SLACK * (size + numpy.minimum(size, 1e3) + 1e-3)


def _each(function: Callable[..., float]) -> Callable[..., Array]:
    def apply(*operands: Array) -> Array:
        limits.spend(max(map(numpy.size, operands)) // 4)
        return numpy.vectorize(function, otypes=[float])(*operands)

    return apply


def _round(x: Array, places: Array) -> Array:
    return numpy.sign(x) * numpy.floor(numpy.abs(x) * 10**places + 0.5 + _SLACK) / 10**places


_TESTS: dict[str, Callable[..., Array]] = {
    "<": lambda a, b: a < b - _margin(a, b),
    "<=": lambda a, b: a <= b + _margin(a, b),
    ">": lambda a, b: a > b + _margin(a, b),
    ">=": lambda a, b: a >= b - _margin(a, b),
    "==": lambda a, b: numpy.abs(a - b) <= _margin(a, b),
    "!=": lambda a, b: numpy.abs(a - b) > _margin(a, b),
    "and": numpy.logical_and,
    "or": numpy.logical_or,
    "not": numpy.logical_not,
}
_OPERATIONS: dict[str, Callable[..., Array]] = {
    "+": numpy.add,
    "-": numpy.subtract,
    "*": numpy.multiply,
    "/": numpy.divide,
    "//": lambda a, b: numpy.floor(a / b + _margin(a / b, a / b)),
    "**": numpy.power,
    "neg": numpy.negative,
    "if": numpy.where,
    "abs": numpy.abs,
    "min": numpy.minimum,
    "max": numpy.maximum,
    "mod": lambda a, b: a - b * _OPERATIONS["//"](a, b),
    "floor": lambda x: numpy.floor(x + _margin(x, x)),
    "ceil": lambda x: numpy.ceil(x - _margin(x, x)),
    "round": _round,
    "sqrt": numpy.sqrt,
    "exp": numpy.exp,
    "log": numpy.log,
    "sin": numpy.sin,
    "cos": numpy.cos,
    "atan": numpy.arctan,
    "phi": _each(lambda z: math.erfc(-z / math.sqrt(2)) / 2),
    "log_gamma": _each(math.lgamma),
    "factorial": _each(lambda n: math.factorial(min(round(n), 171))),
    "comb": _each(lambda n, k: math.comb(round(n), round(k)) if 0 <= k <= n < 1000 else 0),
}


class Sampled(Lifted):
    """One float for each draw. True is 1."""

    __slots__ = ("draws", "rarity")
    rank = 1

    def __init__(self, draws: Array, rarity: Rarity) -> None:
        self.draws = numpy.asarray(draws, dtype=float)
        self.rarity = rarity

    def apply(self, name: str, *operands: Value) -> Value:
        limits.spend(20 + len(self.draws) // 100)
        arrays = [as_floats(operand) for operand in operands]
        if name == "comb" and numpy.max(arrays[0]) >= 1000:
            raise Unsampleable("a count of combinations is too large")
        if name in _TESTS:
            self.rarity.note(result := _TESTS[name](*arrays))
        elif name in _OPERATIONS:
            result = _OPERATIONS[name](*arrays)
        else:
            raise Unsampleable(f"`{name}` does not work on draws")
        if name in ("min", "max"):
            self.rarity.note(result == arrays[0])
        return Sampled(result, self.rarity)

    def __bool__(self) -> NoReturn:
        raise Unsampleable("a many-valued variable is used as one definite value")

    __index__ = __float__ = __bool__


def as_floats(value: Value) -> Array:
    if isinstance(value, Sampled):
        return value.draws
    if type(value) not in PLAIN_NUMBERS:
        raise Unsampleable("a many-valued variable meets text or a list")
    return float(value)
