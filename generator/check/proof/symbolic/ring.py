"""Turns sympy expressions into quotients of sparse polynomials, counting the work."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeAlias

import sympy

from generator.check.proof.errors import OverBudget, Unprovable

Expr: TypeAlias = Any
Polynomial: TypeAlias = Any
Factors: TypeAlias = tuple[Expr, dict[Expr, int]]
"""A rational constant, and polynomials with their powers, which may be negative."""
Quotient: TypeAlias = tuple[Polynomial, Counter[Polynomial]]
"""A polynomial over a product of others."""

_MOST_TO_FACTOR = 600
"""Terms times variables times degree. Past this, sympy's factoring can take minutes."""
_LARGEST_PRIME = 10_000
_MOST_BITS = 1_000


def primes(number: Expr) -> dict[Expr, int]:
    """A positive rational's prime factors. A large one may stay unsplit."""
    if (number.p * number.q).bit_length() > _MOST_BITS:
        raise OverBudget
    found: dict[Expr, int] = {}
    for part, sign in ((number.p, 1), (number.q, -1)):
        small = sympy.factorint(part, _LARGEST_PRIME, use_rho=False, use_pm1=False, use_ecm=False)
        found |= {sympy.Integer(prime): sign * int(power) for prime, power in small.items()}
    return found


@cache
def _polynomial_ring(*places: int) -> Any:
    return sympy.ring([f"x{at}" for at in places], sympy.QQ)[0]


class Ring:
    """Polynomials in the symbols, functions and roots that some expressions hold."""

    def __init__(self, spend: Callable[[int], None], exprs: Iterable[Expr]) -> None:
        self.spend = spend
        self.orders: dict[Expr, int] = {}
        """For each base, which root of it is the variable: 1 for the base itself."""
        self._seen: set[Expr] = set()
        self._quotients: dict[Expr, Quotient] = {}
        for expr in exprs:
            self._collect(expr)
        self.bases = sorted(self.orders, key=sympy.default_sort_key)
        self.spend(100 + 20 * len(self._seen) + len(self.bases) ** 2)
        self.ring = _polynomial_ring(*range(len(self.bases) or 1))
        self.variables = dict(zip(self.bases, self.ring.gens, strict=False))

    def _collect(self, expr: Expr) -> None:
        if expr.is_Rational or expr in self._seen:
            return
        self._seen.add(expr)
        if expr.is_Add or expr.is_Mul or (expr.is_Pow and expr.exp.is_Integer):
            for part in expr.args:
                self._collect(part)
            return
        for base, power in _as_powers(expr):
            self.orders[base] = math.lcm(self.orders.get(base, 1), power.q)
            if base.is_Add:
                self._collect(base)

    def times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        self.spend(_size(left) * _size(right))
        return left * right

    def _multiplied(self, top: Polynomial, powers: Counter[Polynomial]) -> Polynomial:
        for factor, power in powers.items():
            if len(factor) == 1 and factor.LC == 1:
                top = self.times(top, factor**power)
                continue
            self.spend(power * power)
            for _ in range(power):
                top = self.times(top, factor)
        return top

    def quotient(self, expr: Expr) -> Quotient:
        if expr not in self._quotients:
            self._quotients[expr] = self._convert(expr)
        top, bottom = self._quotients[expr]
        return top, bottom.copy()

    def _convert(self, expr: Expr) -> Quotient:
        if expr.is_Rational:
            return self.ring.ground_new(sympy.QQ(expr.p, expr.q)), Counter()
        if expr.is_Add:
            parts = [self.quotient(part) for part in expr.args]
            top, common = self.ring.zero, Counter[Polynomial]()
            for _, bottom in parts:
                common |= bottom
            for part, bottom in parts:
                top += self._multiplied(part, common - bottom)
            return top, common
        if expr.is_Pow and expr.exp.is_Integer:
            return self._power(self.quotient(expr.base), int(expr.exp))
        if expr.is_Mul:
            parts = [self.quotient(part) for part in expr.args]
        else:
            parts = [
                self._power((self.variables[base], Counter()), int(power * self.orders[base]))
                for base, power in _as_powers(expr)
            ]
        top, below = self.ring.one, Counter[Polynomial]()
        for part, bottom in parts:
            top, below = self.times(top, part), below + bottom
        return top, below

    def _power(self, base: Quotient, power: int) -> Quotient:
        top, bottom = base
        if power < 0:
            if not top:
                raise Unprovable("it divides by zero")
            monomial, rest = self._monomial_part(top)
            top = self._multiplied(self.ring.one.quo_ground(rest.LC), bottom)
            bottom = monomial + Counter({rest.monic(): int(not rest.is_ground)})
        raised = Counter({factor: times * abs(power) for factor, times in bottom.items()})
        return self._multiplied(self.ring.one, Counter({top: abs(power)})), raised

    def _monomial_part(self, top: Polynomial) -> tuple[Counter[Polynomial], Polynomial]:
        least = top.tail_degrees()
        monomial = +Counter(dict(zip(self.ring.gens, least, strict=True)))
        return monomial, top.quo_term((least, sympy.QQ.one))

    def reduced(self, top: Polynomial) -> Polynomial:
        """Put back what is under a root wherever its power allows, outermost roots first."""
        roots = [base for base in self.bases if base.is_Add or base.is_Rational]
        for base in sorted(roots, key=lambda base: -len(base.atoms(sympy.Pow))):
            at, order = self.bases.index(base), self.orders[base]
            if top.degree(at) < order or (under := self.quotient(base))[1]:
                continue
            groups: dict[int, Polynomial] = {}
            for powers, coefficient in top.items():
                times, left = divmod(powers[at], order)
                group: Polynomial = groups.setdefault(times, self.ring.zero.copy())
                group[(*powers[:at], left, *powers[at + 1 :])] = coefficient
            parts = (self._multiplied(part, Counter({under[0]: n})) for n, part in groups.items())
            top = sum(parts, self.ring.zero)
        return top

    def divided(self, top: Polynomial, *divisors: Polynomial) -> Polynomial | None:
        """Long division, given up at the first remainder. Of several, the quotients are added."""
        quotient = self.ring.zero
        while top:
            self.spend(len(top) + len(divisors))
            for divisor in divisors:
                if (powers := self.ring.monomial_div(top.LM, divisor.LM)) is not None:
                    term = self.ring({powers: top.LC / divisor.LC})
                    top, quotient = top - self.times(term, divisor), quotient + term
                    break
            else:
                return None
        return quotient

    def factors(self, top: Polynomial) -> Factors:
        if not top:
            return sympy.S.Zero, {}
        powers, rest = self._monomial_part(top)
        constant = rest.LC
        if self._is_worth_factoring(rest):
            # sympy factors densely, so the variables that it does not hold must go.
            used = [at for at, degree in enumerate(rest.degrees()) if degree]
            for factor, power in rest.set_ring(_polynomial_ring(*used)).factor_list()[1]:
                powers[factor.set_ring(self.ring)] += power
        elif not rest.is_ground:
            powers[rest] += 1
        found = Counter[Expr]()
        for factor, power in powers.items():
            whole = factor.monic().clear_denoms()[1]
            constant /= whole.LC**power
            found[self.expr(whole)] += power
        return sympy.QQ.to_sympy(constant), dict(found)

    def _is_worth_factoring(self, top: Polynomial) -> bool:
        degrees = top.degrees()
        for at, degree in enumerate(degrees):
            # With no monomial factor, a*x + b cannot be split if a or b is a single term.
            if degree == 1 and sum(key[at] for key in top) in (1, len(top) - 1):
                return False
        size = len(top) * sum(map(bool, degrees)) * max(map(sum, top))
        if not 0 < size <= _MOST_TO_FACTOR or max(degrees) > 12:
            return False
        self.spend(size * 40)
        return True

    def expr(self, top: Polynomial) -> Expr:
        self.spend(30 * len(top))
        roots = [base ** sympy.Rational(1, self.orders[base]) for base in self.bases]
        return top.as_expr(*roots)


def _size(polynomial: Polynomial) -> int:
    """Its terms, each counted more than once where the numbers are long."""
    first = next(iter(polynomial.values()), sympy.QQ.one)
    return len(polynomial) * (1 + int(first.numerator * first.denominator).bit_length() // 500)


def _as_powers(expr: Expr) -> list[tuple[Expr, Expr]]:
    """Bases with rational powers, so that sqrt(6) meets sqrt(2), and exp(x / 2) meets exp(x)."""
    if expr.is_Pow and expr.exp.is_Rational:
        if expr.base.is_Rational:
            return [(prime, power * expr.exp) for prime, power in primes(expr.base).items()]
        return [(expr.base, expr.exp)]
    if isinstance(expr, sympy.exp):
        pairs = (term.as_coeff_Mul() for term in sympy.Add.make_args(expr.exp))
        return [(sympy.exp(rest), power) for power, rest in pairs]
    return [(expr, sympy.S.One)]
