"""Quantities built from random sources that are too many-valued to branch on."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import NoReturn, TypeAlias

from generator.base.errors import TemplateError
from generator.base.numbers import Fraction, is_whole
from generator.language import limits
from generator.language.operations import OPERATIONS, Lifted, Value, divide, operate
from generator.solver.law import Law

Monomial: TypeAlias = frozenset[tuple["Source", int]]
Polynomial: TypeAlias = dict[Monomial, Value]
CONSTANT: Monomial = frozenset()


def not_definite() -> TemplateError:
    return TemplateError(
        "A continuous or many-valued variable is used where one definite value is needed.",
        fix="For a few equally likely values, use categorical(range(1, 7)). Or decide first, "
        "on a line of its own: High: bernoulli(1 if X > 3 else 0).",
    )


class Random(Lifted):
    """An operation on sources, kept as a tree until an expectation is taken."""

    __slots__ = ("expansion", "name", "operands", "size", "sources")
    rank = 2

    def __init__(self, name: str, operands: tuple[Value, ...]) -> None:
        self.name = name
        self.operands = operands
        self.expansion: Polynomial | None = None
        """Kept once found, as a tree often holds one quantity many times."""
        self.sources: tuple[Source, ...] = ()
        self.size: int = 1
        for operand in operands:
            if isinstance(operand, Random):
                self.size += operand.size
                self.sources += tuple([s for s in operand.sources if s not in self.sources])
        if self.size > limits.LIST_ITEMS:
            raise limits.LimitError("A random quantity is built from too many operations.")

    def apply(self, name: str, *operands: Value) -> Value:
        if name == "if" and any(isinstance(branch, tuple | str) for branch in operands[1:]):
            self.__bool__()
        return Random(name, operands)

    def at(self, values: Mapping["Source", Value]) -> Value:
        """Put in values for some or all of the sources."""
        if self.name == "if":
            test = value_at(self.operands[0], values)
            if not isinstance(test, Lifted):
                return value_at(self.operands[1 if test else 2], values)
        return operate(self.name, *[value_at(operand, values) for operand in self.operands])

    def nodes(self) -> Iterator["Random"]:
        yield self
        for operand in self.operands:
            if isinstance(operand, Random):
                yield from operand.nodes()

    def __bool__(self) -> NoReturn:
        raise not_definite()

    __index__ = __bool__


class Source(Random):
    """One draw from a distribution, independent of every other source."""

    __slots__ = ("distribution",)

    def __init__(self, distribution: Law) -> None:
        super().__init__("source", ())
        self.sources = (self,)
        self.distribution = distribution

    def at(self, values: Mapping["Source", Value]) -> Value:
        return values.get(self, self)


def value_at(value: Value, values: Mapping[Source, Value]) -> Value:
    return value.at(values) if isinstance(value, Random) else value


def compiled(value: Random) -> Callable[[float], Value]:
    """A quantity with one source as a function of it, for quadrature's many calls."""
    function, cost = _compiled(value), value.size + 8

    def paid_for(x: float) -> Value:
        limits.spend(cost)
        return function(x)

    return paid_for


def _compiled(value: Value) -> Callable[[float], Value]:
    if isinstance(value, Source):
        return lambda x: x
    if not isinstance(value, Random):
        fixed = float(value) if type(value) is Fraction and not is_whole(value) else value
        return lambda x: fixed
    operation, (a, *others) = OPERATIONS[value.name], map(_compiled, value.operands)
    if not others:
        return lambda x: operation(a(x))
    b, c = others[0], others[-1]
    if value.name == "if":
        return lambda x: b(x) if a(x) else c(x)
    if value.name in ("<", "<=", ">", ">=", "min"):
        a, b = map(_saturating, value.operands, (a, b))
    if is_square(value):
        return lambda x: operation(y := a(x), y)
    if value.name == "*":  # What is given comes first, and the rest matters only where it holds.
        return lambda x: operation(y, b(x)) if (y := a(x)) else 0
    return lambda x: operation(a(x), b(x))


def _saturating(side: Value, function: Callable[[float], Value]) -> Callable[[float], Value]:
    """An exponential too large for a float can still be compared."""

    def or_endless(x: float) -> Value:
        try:
            return function(x)
        except OverflowError:
            return math.inf

    return or_endless if getattr(side, "name", "") == "exp" else function


def is_square(value: Random) -> bool:
    return value.name == "*" and value.operands[0] is value.operands[1]


def polynomial(value: Value) -> Polynomial | None:
    """Expand in powers of the sources, or return None where that is impossible."""
    if not isinstance(value, Random):
        return {CONSTANT: value}
    if value.expansion is None:
        value.expansion = _expand(value)
    return value.expansion


def _expand(value: Random) -> Polynomial | None:
    if isinstance(value, Source):
        return {frozenset({(value, 1)}): 1}
    if value.name not in ("+", "-", "*", "/", "**", "neg"):
        return None
    left, second = polynomial(value.operands[0]), value.operands[-1]
    if left is None:
        return None
    if value.name == "neg":
        return {monomial: -factor for monomial, factor in left.items()}
    if value.name == "/":
        if isinstance(second, Random):
            return None
        return {monomial: divide(factor, second) for monomial, factor in left.items()}
    if value.name == "**":
        if not is_whole(second) or not 0 <= second <= 60:
            return None
        result: Polynomial = {CONSTANT: 1}
        for _ in range(int(second)):
            result = _product(result, left)
        return result
    if (right := polynomial(second)) is None:
        return None
    if value.name == "*":
        return _product(left, right)
    combined = {term: operate(value.name, left.get(term, 0), right[term]) for term in right}
    return left | combined


def _product(left: Polynomial, right: Polynomial) -> Polynomial:
    limits.spend(10 * len(left) * len(right))
    result: Polynomial = {}
    for first, a in left.items():
        for second, b in right.items():
            monomial = _merged(first, second) if first and second else first or second
            result[monomial] = result.get(monomial, 0) + operate("*", a, b)
    return result


def _merged(first: Monomial, second: Monomial) -> Monomial:
    powers = dict(first)
    for source, power in second:
        powers[source] = powers.get(source, 0) + power
    return frozenset(powers.items())


def coefficients(value: Random, degree: int) -> list[Value] | None:
    """From the constant up, where the value is a polynomial of that degree in its one source."""
    terms = polynomial(value)
    powers = [CONSTANT, *(frozenset({(value.sources[0], k + 1)}) for k in range(degree))]
    if terms is None or not terms.keys() <= set(powers):
        return None
    return [terms.get(power, 0) for power in powers]
