"""Definite integrals of powers times exponentials, from a short table."""

import math

import sympy

from generator.check.proof.errors import Unprovable
from generator.check.proof.symbolic.calculus import (
    Function,
    Piece,
    by_monomial,
    derivative,
    is_endless,
    pieces,
    value_at,
    variable,
)
from generator.check.proof.symbolic.region import Split, here, symbols_in
from generator.check.proof.symbolic.ring import Expr
from generator.check.proof.symbolic.values import (
    PI,
    Symbolic,
    exactly,
    expr_of,
    sign,
    tidied,
    value_of,
)
from generator.language.operations import Value, divide

_NO_SIMPLE_FORM = "an integral in it has no simple form"


def integrate(function: Function, low: Value, high: Value) -> Value:
    with variable() as x:
        total: Value = 0
        for piece in pieces(function, x, low, high):
            if piece.value is None:
                raise Unprovable("a density in it may be impossible")
            for part, size in by_monomial(piece.value, x).items():
                total = total + size * _integrate_term(part, x, piece)
    return total


def _elasticity(term: Expr, x: Symbolic) -> Value:
    """x times the slope of the term's log: for a power of x, the exponent."""
    return tidied(derivative(value_of(term), x) * value_of(x.expr / term))


def _integrate_term(term: Expr, x: Symbolic, piece: Piece) -> Value:
    """Of a power of x times an exponential, whose constants its elasticity reveals."""
    shape = by_monomial(_elasticity(term, x), x)
    power = shape.pop(sympy.S.One, 0)
    ends = [piece.low, piece.high]
    if shape.keys() <= {x.expr, x.expr**2} and (isinstance(power, int) or x.expr**2 not in shape):
        b, a = (shape.get(x.expr**degree, 0) for degree in (1, 2))
        area = _standard_integral(power, b, a, *ends) * exactly("exp", -b - divide(a, 2))
        return value_at(value_of(term), x, 1) * area
    (part, size), *others = shape.items()
    order = _elasticity(part, x)
    if others or x.expr in symbols_in(expr_of(order)) or piece.low < 0 or order <= 0:
        _fix_exponents(term)
        raise Unprovable(_NO_SIMPLE_FORM)
    # With u = x**order, it is a power of u times a plain exponential.
    b = divide(size * value_at(value_of(part), x, 1), order)
    ends = [end if is_endless(end) else exactly("**", end, order) for end in ends]
    area = _standard_integral(tidied(divide(power + 1, order) - 1), b, 0, *ends)
    return divide(value_at(value_of(term), x, 1) * area * exactly("exp", -b), order)


def _fix_exponents(term: Expr) -> None:
    """Take each value of a drawn exponent in turn: (1 - x)**k can then be multiplied out."""
    for function in sorted(term.atoms(sympy.exp), key=str):
        size = function.exp.as_independent(sympy.log, as_Add=False)[0]
        if (
            function.has(sympy.log)
            and symbols_in(size)
            and symbols_in(size) <= here().domains.keys()
        ):
            raise Split(size)


def _standard_integral(power: Value, b: Value, a: Value, low: Value, high: Value) -> Value:
    """Of x**power * exp(b * x + a * x**2 / 2)."""
    is_polynomial = isinstance(power, int) and 0 <= power <= 12
    if not (is_polynomial or low >= 0):
        raise Unprovable(_NO_SIMPLE_FORM)

    def change(power: Value) -> Value:
        """In x**power times the exponential, from one end to the other."""
        return _limit(high, power, b, a) - _limit(low, power, b, a)

    if not a and not b:
        if power != -1:
            return divide(change(power + 1), power + 1)
        if low > 0 and not is_endless(high):
            return exactly("log", divide(high, low))
    elif is_polynomial and a <= 0:
        # By parts, each power's integral follows from those of the lower ones.
        integrals = [_bell_area(b, a, low, high) if a else divide(change(0), b)]
        for k in range(1, power + 1):
            if a:
                lower = b * integrals[-1] + ((k - 1) * integrals[-2] if k > 1 else 0)
                integrals.append(divide(change(k - 1) - lower, a))
            else:
                integrals.append(divide(change(k) - k * integrals[-1], b))
        return integrals[-1]
    elif not a and b < 0 and power > -1 and low == 0 and is_endless(high):
        gamma = exactly("exp", exactly("log_gamma", power + 1))
        return divide(gamma, exactly("**", -b, power + 1))
    raise Unprovable(_NO_SIMPLE_FORM)


def _limit(end: Value, power: Value, b: Value, a: Value) -> Value:
    if not is_endless(end):
        if end == 0 and power < 0:
            raise Unprovable("an integral in it is infinite")
        exponent = b * end + divide(a * end * end, 2)
        return exactly("**", end, power) * exactly("exp", exponent)
    if (sign(a) or sign(b) * sign(end) or sign(power)) >= 0:
        raise Unprovable("an integral in it is infinite")
    return 0


def _bell_area(b: Value, a: Value, low: Value, high: Value) -> Value:
    """The integral of exp(b * x + a * x**2 / 2), for a below 0, by the definition of phi."""
    steepness = exactly("sqrt", -a)
    below, above = (
        int(end == math.inf)
        if is_endless(end)
        else exactly("phi", (end + divide(b, a)) * steepness)
        for end in (low, high)
    )
    whole_area = exactly("exp", divide(-b * b, 2 * a)) * exactly("sqrt", 2 * PI)
    return divide((above - below) * whole_area, steepness)
