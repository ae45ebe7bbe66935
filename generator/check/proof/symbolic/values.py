"""Numbers held as sympy expressions, on which the engine's own expressions and solver run.

Rational results go back to plain numbers. Comparisons give plain truth values, valid throughout
the current region, so an operation fails here exactly where it fails on numbers.
"""

import math
import operator
from collections.abc import Callable
from typing import NoReturn

import sympy

from generator.base.errors import UndefinedValue
from generator.base.numbers import EXACT, Fraction, is_whole
from generator.check.proof.errors import OverBudget, Unprovable
from generator.check.proof.symbolic.bounds import (
    NEGATIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    Floor,
    Gamma,
    Phi,
    enclosure,
)
from generator.check.proof.symbolic.region import Split, here, symbols_in
from generator.check.proof.symbolic.ring import Expr, primes
from generator.language import limits
from generator.language.operations import OPERATIONS, Value, divide, operate, whole
from generator.solver.reals import Exact, is_pending

_MOST_NODES = 50_000
_MOST_POWER = 1_000


class Symbolic(Exact):
    __slots__ = ("expr",)

    def __init__(self, expr: Expr) -> None:
        self.expr = expr

    def apply(self, name: str, *operands: Value) -> Value:
        here().algebra.spend(25)
        if name in _COMPARISONS:
            return _compare(name, *operands)
        if name in ("and", "or", "not", "if", "min", "max"):
            return OPERATIONS[name](*operands)
        if any(isinstance(operand, float) for operand in operands):
            return _with_infinity(name, *operands)
        return _OPERATIONS[name](*operands)

    def settled(self) -> bool:
        return here().holds(self.expr, NONZERO)

    __bool__ = settled

    def __eq__(self, other: object) -> bool:
        return not is_pending(other) and _compare("==", self, other)

    def __index__(self) -> NoReturn:
        """One definite value is needed, so the work starts again for each that it can take."""
        if symbols_in(self.expr) & here().reals.keys():
            raise Unprovable("its structure depends on the unknown")
        raise Split(self.expr)

    def __hash__(self) -> NoReturn:
        """A dict or a set needs a definite value too. Hashing the formula would keep a and b as two
        keys even where the params make them equal, and a table of outcomes would be wrong there.
        """
        self.__index__()

    def __float__(self) -> NoReturn:
        raise Unprovable("it needs a numerical method")


PI = Symbolic(sympy.pi)


def expr_of(value: Value) -> Expr:
    if isinstance(value, Symbolic):
        return value.expr
    if not isinstance(value, EXACT):
        raise Unprovable("it needs a numerical method")
    return sympy.Rational(value.numerator, value.denominator)


def value_of(expr: Expr) -> Value:
    if expr.is_Rational:
        return expr.p if expr.q == 1 else Fraction(expr.p, expr.q)
    size = enclosure(expr)[1]
    if size > _MOST_NODES:
        raise OverBudget
    here().algebra.spend(size // 10)
    return Symbolic(expr)


def tidied(value: Value) -> Value:
    """The same number, with all that cancels cancelled."""
    return value_of(here().algebra.canonical(value.expr)) if isinstance(value, Symbolic) else value


def exactly(name: str, *operands: Value) -> Value:
    """Like `operate`, but a root or a log of a plain number stays exact."""
    if name in IRRATIONAL and all(isinstance(operand, EXACT) for operand in operands):
        return _OPERATIONS[name](*operands)
    return operate(name, *operands)


def substituted(value: Value, variable: Expr, point: Value) -> Value:
    """The value with `point` in place of the variable."""

    def rebuilt(expr: Expr) -> Value:
        if variable not in symbols_in(expr):
            return value_of(expr)
        if expr == variable:
            return point
        parts = [rebuilt(part) for part in expr.args]
        if expr.is_Add or expr.is_Mul:
            return value_of(expr.func(*map(expr_of, parts)))
        if expr.func not in _REBUILDERS:
            raise Unprovable("it needs the slope of a factorial")
        return _REBUILDERS[expr.func](*parts)

    return rebuilt(value.expr) if isinstance(value, Symbolic) else value


def sign(value: Value) -> int:
    return 1 if value > 0 else -1 if value < 0 else 0


_COMPARISONS = {
    "<": NEGATIVE,
    "<=": NEGATIVE | ZERO,
    ">": POSITIVE,
    ">=": POSITIVE | ZERO,
    "==": ZERO,
    "!=": NONZERO,
}


def _compare(name: str, left: Value, right: Value) -> bool:
    if not all(isinstance(side, (Symbolic, float, *EXACT)) for side in (left, right)):
        return name == "!="
    if any(isinstance(side, float) and math.isinf(side) for side in (left, right)):
        sides = (side if isinstance(side, float) else 0 for side in (left, right))
        return bool(OPERATIONS[name](*sides))
    return here().holds(expr_of(left) - expr_of(right), _COMPARISONS[name])


def _with_infinity(name: str, *operands: Value) -> Value:
    """Beside an infinity, only a finite number's sign matters."""
    finite = any(isinstance(operand, float) and math.isfinite(operand) for operand in operands)
    if finite or name not in ("+", "-", "*", "/"):
        raise Unprovable("it needs a numerical method")
    plain = [
        operand if isinstance(operand, float) else sign(operand) if name in "*/" else 0
        for operand in operands
    ]
    return OPERATIONS[name](*plain) or 0


def _arithmetic(function: Callable[..., Expr]) -> Callable[..., Value]:
    return lambda *operands: value_of(function(*map(expr_of, operands)))


def _divide(top: Value, bottom: Value) -> Value:
    if not bottom:
        raise UndefinedValue("This divides by zero.")
    return value_of(expr_of(top) / expr_of(bottom))


def _positive_factors(value: Value) -> list[tuple[Expr, Expr]]:
    """Positive bases, with powers, whose product is this positive number."""
    constant, factors = here().algebra.factors(expr_of(value))
    if not constant:
        raise UndefinedValue("This has no value.")
    found = [(prime, sympy.Integer(power)) for prime, power in primes(abs(constant)).items()]
    for factor, power in factors.items():
        base, root = factor.args if factor.is_Pow else (factor, sympy.S.One)
        if base.is_Rational:
            found += [(prime, times * root * power) for prime, times in primes(base).items()]
        else:
            found.append((base if here().holds(base, POSITIVE | ZERO) else -base, root * power))
    return found


def _power(base: Value, exponent: Value) -> Value:
    exponent = tidied(exponent)
    if is_whole(exponent):
        if not isinstance(base, Symbolic):
            return operate("**", base, exponent)
        size = base.expr.as_coeff_Mul()[0]
        bits = (size.p * size.q).bit_length() * abs(exponent)
        if abs(exponent) > _MOST_POWER or bits > limits.NUMBER_BITS:
            raise OverBudget
        raised = value_of(base.expr ** abs(int(exponent)))
        return raised if exponent >= 0 else _divide(1, raised)
    if base <= 0:
        if base < 0 and _floor(exponent) == exponent:
            whole(exponent)
        if base < 0 or exponent < 0:
            raise UndefinedValue("This power has no value.")
        return 0 if exponent else 1
    if isinstance(exponent, Symbolic):
        return _exp(exponent * _log(base))
    if max(abs(exponent.numerator), exponent.denominator) > _MOST_POWER:
        raise OverBudget
    powers = (
        _exp(value_of(factor.as_base_exp()[1] * power) * exponent)
        if factor.as_base_exp()[0] is sympy.E
        else value_of(factor ** (power * expr_of(exponent)))
        for factor, power in _positive_factors(base)
    )
    return math.prod(powers)


def _log(value: Value) -> Value:
    if value <= 0:
        raise UndefinedValue("This log has no value.")
    logs = (
        power * (base.as_base_exp()[1] if base.as_base_exp()[0] is sympy.E else sympy.log(base))
        for base, power in _positive_factors(value)
    )
    return value_of(sympy.Add(*logs))


def _exp(value: Value) -> Value:
    result: Value = 1
    for term in here().algebra.terms(expr_of(value)):
        power, rest = term.as_coeff_Mul()
        if isinstance(rest, sympy.log):
            result = result * _power(value_of(rest.args[0]), value_of(power))
        else:
            result = result * value_of(sympy.exp(term))
    return result


def _is_whole(expr: Expr) -> bool:
    """Is each term a whole number, given the spacing of its symbols' values?"""
    region = here()
    for term in region.algebra.terms(expr):
        size, rest = term.as_coeff_mul()
        for base, power in (factor.as_base_exp() for factor in rest):
            if not power.is_Integer or power < 0:
                return False
            if values := region.domains.get(base):
                tops, bottoms = zip(*(value.as_integer_ratio() for value in values), strict=True)
                region.algebra.spend(len(values) // 4)
                size *= sympy.Rational(math.gcd(*tops), math.lcm(*bottoms)) ** power
            elif not (isinstance(base, Floor) or region.reals.get(base)):
                return False
        if not size.is_Integer:
            return False
    return True


def _floor(value: Value) -> Value:
    value = tidied(value)
    if not isinstance(value, Symbolic):
        return math.floor(value)
    if _is_whole(value.expr):
        return value
    if symbols_in(value.expr) & here().reals.keys():
        raise Unprovable("it rounds a continuous quantity")
    low, high = here().bounds(rounded := Floor(value.expr))
    return low if low == high else Symbolic(rounded)


def _round(value: Value, places: Value) -> Value:
    scale = Fraction(10) ** whole(places)
    if _is_whole(expr_of(value * scale)):
        return value
    direction = 1 if value >= 0 else -1
    return divide(direction * _floor(direction * value * scale + Fraction(1, 2)), scale)


def _gamma(value: Value) -> Value:
    value = tidied(value)
    if value <= 0:
        raise UndefinedValue("This has no value.")
    return operate("factorial", value - 1) if is_whole(value) else Symbolic(Gamma(expr_of(value)))


def _count(value: Value) -> Value:
    if _floor(value) != value:
        whole(value, "A count")
    if value < 0:
        raise UndefinedValue("A count is negative.")
    return value


def _comb(size: Value, chosen: Value) -> Value:
    size, chosen = _count(tidied(size)), tidied(chosen)
    if chosen < 0:
        return 0
    for few in (_count(chosen), tidied(size - chosen)):
        if is_whole(few) and 0 <= few <= 60:
            return divide(math.prod(size - k for k in range(int(few))), math.factorial(int(few)))
    if chosen > size:
        return 0
    return divide(_gamma(size + 1), _gamma(chosen + 1) * _gamma(size - chosen + 1))


def _phi(value: Value) -> Value:
    constant, _ = here().algebra.factors(expr_of(value))
    if not constant:
        return Fraction(1, 2)
    if constant < 0:
        return 1 - Symbolic(Phi(expr_of(tidied(-value))))
    return Symbolic(Phi(expr_of(tidied(value))))


def _trigonometric(function: Callable[[Expr], Expr]) -> Callable[[Value], Value]:
    return lambda value: value_of(function(expr_of(tidied(value))))


IRRATIONAL: dict[str, Callable[..., Value]] = {
    "**": _power,
    "sqrt": lambda value: _power(value, Fraction(1, 2)),
    "exp": _exp,
    "log": _log,
    "log_gamma": lambda value: _log(_gamma(value)),
    "phi": _phi,
    "sin": _trigonometric(sympy.sin),
    "cos": _trigonometric(sympy.cos),
    "atan": _trigonometric(sympy.atan),
}
_OPERATIONS: dict[str, Callable[..., Value]] = {
    **IRRATIONAL,
    "+": _arithmetic(operator.add),
    "-": _arithmetic(operator.sub),
    "*": _arithmetic(operator.mul),
    "neg": _arithmetic(operator.neg),
    "/": _divide,
    "//": lambda top, bottom: _floor(_divide(top, bottom)),
    "mod": lambda top, bottom: top - bottom * _floor(_divide(top, bottom)),
    "abs": lambda value: value if value >= 0 else -value,
    "floor": _floor,
    "ceil": lambda value: -_floor(-value),
    "round": _round,
    "factorial": lambda value: _gamma(_count(value) + 1),
    "comb": _comb,
}
_REBUILDERS: dict[type, Callable[..., Value]] = {
    sympy.Pow: _power,
    sympy.exp: _exp,
    sympy.log: _log,
    Phi: _phi,
    Gamma: _gamma,
    **{getattr(sympy, name): IRRATIONAL[name] for name in ("sin", "cos", "atan")},
}
