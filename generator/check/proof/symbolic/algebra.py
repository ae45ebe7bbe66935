"""Normal forms of sympy expressions, by polynomial arithmetic alone, within a budget.

A log, an exponential or a root counts as one more variable. So "this vanishes" is always true,
though an identity between such functions can be missed.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache

import sympy

from generator.check.proof.errors import OverBudget, Unprovable
from generator.check.proof.symbolic.ring import Expr, Factors, Ring

WORK = 6_000_000
"""Elementary operations for one duty of a proof. A count, so that the verdict never flakes."""


class Algebra:
    """One proof's budget and results. Sharing results would make a budget depend on the order."""

    def __init__(self) -> None:
        self.work_left = WORK
        self.factors, self.vanishes = cache(self._factors), cache(self._vanishes)

    def spend(self, operations: int) -> None:
        self.work_left -= operations
        if self.work_left < 0:
            raise OverBudget

    def _vanishes(self, expr: Expr, *zeros: Expr) -> bool:
        """Is it 0 wherever it is defined and all of `zeros` are 0?"""
        ring = Ring(self.spend, (expr, *zeros))
        top, *divisors = (ring.reduced(ring.quotient(each)[0]) for each in (expr, *zeros))
        return ring.divided(top, *filter(None, divisors)) is not None

    def _factors(self, expr: Expr) -> Factors:
        """Each factor has whole coefficients with no common divisor, and a fixed sign."""
        if expr.is_Rational:
            return expr, {}
        if expr.is_Mul:
            return _product((self.factors(part), 1) for part in expr.args)
        if expr.is_Pow and expr.exp.is_Integer:
            return _product([(self.factors(expr.base), int(expr.exp))])
        if not expr.is_Add:
            return sympy.S.One, {expr: 1}
        ring = Ring(self.spend, [expr])
        top, bottom = ring.quotient(expr)
        if not (top := ring.reduced(top)):
            return sympy.S.Zero, {}
        for divisor in bottom:
            while bottom[divisor] and (smaller := ring.divided(top, divisor)):
                top, bottom[divisor] = smaller, bottom[divisor] - 1
        parts = [(top, 1), *((ring.reduced(part), -power) for part, power in bottom.items())]
        return _product((ring.factors(part), power) for part, power in parts if power)

    def terms(self, expr: Expr) -> list[Expr]:
        """The numerator multiplied out, with each of its terms over the denominator."""
        constant, factors = self.factors(expr)
        top = sympy.Mul(*(factor**power for factor, power in factors.items() if power > 0))
        rest = sympy.Mul(*(factor**power for factor, power in factors.items() if power < 0))
        return [sympy.Mul(constant, term, rest) for term in sympy.Add.make_args(self.expanded(top))]

    def expanded(self, polynomial: Expr) -> Expr:
        ring = Ring(self.spend, [polynomial])
        top, bottom = ring.quotient(polynomial)
        return ring.expr(top) / sympy.Mul(*(ring.expr(f) ** power for f, power in bottom.items()))

    def canonical(self, expr: Expr) -> Expr:
        """A form that equal quotients of polynomials share."""
        constant, factors = self.factors(expr)
        return sympy.Mul(constant, *(factor**power for factor, power in factors.items()))


def _product(parts: Iterable[tuple[Factors, int]]) -> Factors:
    constant, powers = sympy.S.One, Counter[Expr]()
    for (number, factors), times in parts:
        if not number and times < 0:
            raise Unprovable("it divides by zero")
        constant *= number**times
        for factor, power in factors.items():
            powers[factor] += power * times
    return constant, {factor: power for factor, power in powers.items() if power and constant}
