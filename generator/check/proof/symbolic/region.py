"""A set of values of the params, and what can be decided for all of them at once."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce

import sympy

from generator.base.numbers import Number
from generator.check.proof.errors import Unprovable
from generator.check.proof.symbolic.algebra import Algebra
from generator.check.proof.symbolic.bounds import (
    ANY_SIGN,
    NEGATIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    Box,
    Gamma,
    Interval,
    Phi,
    Signs,
    enclosure,
    power_signs,
    product_signs,
    sign_of,
    signs_within,
    sum_signs,
)
from generator.check.proof.symbolic.ring import Expr

Domains = dict[Expr, tuple[Number, ...]]
"""The values open to each drawn symbol, ascending."""
Fact = tuple[Expr, Signs]

_MOST_BOXES = 300
"""After this many, a search for values that meet a condition says that there may be some."""

REGION: ContextVar["Region"] = ContextVar("region")
here = REGION.get


class Split(Exception):
    """The evaluation differs within the region, so it starts again on each part."""

    def __init__(self, subject: Expr, signs: Signs | None = None) -> None:
        self.subject = subject
        self.signs = signs
        """Part it by whether the subject has one of these; if None, by the subject's values."""


@lru_cache(maxsize=20_000)
def symbols_in(expr: Expr) -> frozenset[Expr]:
    if expr.is_Symbol:
        return frozenset({expr})
    return frozenset().union(*map(symbols_in, expr.args))


@dataclass
class Trail:
    """How decisions were made, to tell a proof from a run through the numbers."""

    searched: set[Expr] = field(default_factory=set)
    """Expressions whose sign was found by going through their values."""
    is_reasoned: bool = False
    """Whether the latest decision about symbols did without that."""


@dataclass
class Region:
    """Holds every variant that it stands for, and perhaps more."""

    algebra: Algebra
    domains: Domains = field(default_factory=dict)
    facts: dict[Expr, Signs] = field(default_factory=dict)
    reals: dict[Expr, bool] = field(default_factory=dict)
    """Variables being integrated or searched over, and whether each stands for whole numbers."""
    trail: Trail = field(default_factory=Trail)
    _signs: dict[Expr, Signs] = field(default_factory=dict, init=False)
    _possible: dict[Fact, bool] = field(default_factory=dict, init=False)
    _box: dict[Expr, Interval] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        self.domains, self.facts = dict(self.domains), dict(self.facts)
        self._box = _box_of(self.domains)

    @contextmanager
    def entered(self) -> Iterator[None]:
        token = REGION.set(self)
        try:
            yield
        finally:
            REGION.reset(token)

    def declare(self, symbol: Expr, values: tuple[Number, ...]) -> tuple[Number, ...]:
        """The values that are left to a draw here."""
        values = self.domains.setdefault(symbol, values)
        self._box[symbol] = values[0], values[-1]
        return values

    def bounds(self, expr: Expr, box: Box | None = None) -> Interval:
        function, cost = enclosure(expr)
        self.algebra.spend(cost)
        return function(box or self._box)

    def assume(self, expr: Expr, signs: Signs) -> None:
        """Take as known that the expression has one of these signs."""
        constant, factors = self.algebra.factors(expr)
        unsure = [factor for factor in factors if self.signs(factor) not in (POSITIVE, NEGATIVE)]
        if len(unsure) == 1:
            expr, signs = unsure[0], self._fitting(constant, factors, unsure[0], signs)
        self._note(expr, signs)

    def _note(self, expr: Expr, signs: Signs) -> None:
        if not self.facts.get(expr, ANY_SIGN) <= signs:
            self.facts[expr] = self.facts.get(expr, ANY_SIGN) & signs
            self._signs.clear()
            self._possible.clear()

    def given(self, expr: Expr, signs: Signs) -> "Region":
        region = replace(self)
        region._note(expr, signs)
        return region

    def vanishes(self, expr: Expr) -> bool:
        zeros = [fact for fact, signs in self.facts.items() if signs == ZERO]
        return self.algebra.vanishes(expr) or self.algebra.vanishes(expr, *zeros)

    def holds(self, expr: Expr, wanted: Signs) -> bool:
        """Whether the expression has one of these signs. Raises Split where that varies."""
        if symbols_in(expr):
            self.trail.is_reasoned = expr not in self.trail.searched
        signs = self.signs(expr)
        if signs <= wanted or signs.isdisjoint(wanted):
            return signs <= wanted
        if ZERO in self.facts.values() and self.vanishes(expr):
            return 0 in wanted
        constant, factors = self.algebra.factors(expr)
        known = {factor: self.signs(factor) for factor in factors}
        for refine in (self._by_facts, self._by_squares, self._by_search, None):
            parts = (power_signs(known[factor], power) for factor, power in factors.items())
            signs &= reduce(product_signs, parts, sign_of(constant))
            if signs <= wanted or signs.isdisjoint(wanted):
                self.trail.is_reasoned &= self.trail.searched.isdisjoint(factors)
                return signs <= wanted
            for factor in factors if refine else ():
                if len(known[factor]) > 1:
                    known[factor] = self._signs[factor] = refine(factor, known[factor])  # type: ignore[misc]
        unsure = [f for f, power in factors.items() if len(power_signs(known[f], power)) > 1]
        factor = min(unsure, key=lambda factor: len(symbols_in(factor) & self.reals.keys()))
        if self._by_conjugate(factor):
            return self.holds(expr, wanted)
        if len(unsure) == 1:
            raise Split(factor, self._fitting(constant, factors, factor, wanted))
        raise Split(factor, ZERO if 0 in known[factor] else POSITIVE)

    def _fitting(self, constant: Expr, factors: dict[Expr, int], one: Expr, wanted: Signs) -> Signs:
        """The signs of one factor that give a product a wanted sign, the others' being settled."""
        others = (power_signs(self.signs(f), power) for f, power in factors.items() if f != one)
        rest = reduce(product_signs, others, sign_of(constant))
        return frozenset(
            sign
            for sign in ANY_SIGN
            if wanted & product_signs(rest, power_signs(frozenset({sign}), factors[one]))
        )

    def signs(self, expr: Expr) -> Signs:
        """The signs that it may have, told at a glance."""
        if expr.is_Rational:
            return sign_of(expr)
        if expr not in self._signs:
            signs = self.facts.get(expr, ANY_SIGN) & signs_within(self.bounds(expr))
            self._signs[expr] = signs & self._by_form(expr) if len(signs) > 1 else signs
        return self._signs[expr]

    def _by_form(self, expr: Expr) -> Signs:
        if expr.is_Add:
            negated = product_signs(self.facts.get(-expr, ANY_SIGN), NEGATIVE)
            signs: Signs = reduce(sum_signs, map(self.signs, expr.args))
            signs &= negated
            is_linear = all(term.as_coeff_Mul()[1].is_Atom for term in expr.args)
            return self._by_facts(expr, signs) if is_linear else signs
        if expr.is_Mul:
            return reduce(product_signs, map(self.signs, expr.args))
        if expr.is_Pow and expr.exp.is_Rational:
            base = self.signs(expr.base)
            return power_signs(base if expr.exp.is_Integer else base - NEGATIVE, expr.exp.p)
        if isinstance(expr, sympy.log):
            return self.signs(expr.args[0] - 1)
        return POSITIVE if isinstance(expr, sympy.exp | Phi | Gamma) else ANY_SIGN

    def _by_facts(self, factor: Expr, signs: Signs) -> Signs:
        """Take away a multiple of a known fact, and look at what is left."""
        terms = factor.as_coefficients_dict()
        for fact, known in self.facts.items():
            if len(signs) > 1 and known != NONZERO and symbols_in(fact) & symbols_in(factor):
                shared = fact.as_coefficients_dict().items()
                ratios = {
                    terms[term] / size for term, size in shared if term != 1 and term in terms
                }
                for ratio in sorted(ratios)[:3]:
                    self.algebra.spend(10 * len(shared))
                    rest = factor - ratio * fact
                    left = signs_within(self.bounds(rest)) & self.facts.get(rest, ANY_SIGN)
                    signs &= sum_signs(left, product_signs(sign_of(ratio), known))
        return signs

    def _by_squares(self, factor: Expr, signs: Signs) -> Signs:
        """Complete the square in each symbol in turn, as shows that a variance is not negative."""
        found = ZERO
        for symbol in sorted(symbols_in(factor), key=str):
            a, b = factor.coeff(symbol, 2), factor.coeff(symbol, 1)
            if not a or not a.is_Rational:
                continue
            shift = symbol + b / (2 * a)
            factor = self.algebra.expanded(factor - a * shift**2)
            constant, factors = self.algebra.factors(shift)
            is_zero = (0 in self._by_facts(part, self.signs(part)) for part in factors)
            square = sign_of(a) | ZERO if any(is_zero) or not constant else sign_of(a)
            if (found := sum_signs(found, square)) == ANY_SIGN:
                return signs
        return signs & sum_signs(found, self.signs(factor))

    def _by_conjugate(self, factor: Expr) -> bool:
        """Where a and b * sqrt(c) pull apart, note the sign of their sum from their squares."""
        roots = [p for p in factor.atoms(sympy.Pow) if p.exp == sympy.S.Half and p.base.is_Add]
        if len(roots) != 1 or symbols_in(factor) & self.reals.keys():
            return False
        plain, rooted = factor.as_independent(roots[0], as_Add=True)
        if {self.signs(plain), self.signs(-rooted) - ZERO} not in ({POSITIVE}, {NEGATIVE}):
            return False
        gap = self.algebra.canonical(plain**2 - rooted**2)
        if gap.has(roots[0]):
            return False
        larger = next(signs for signs in (POSITIVE, ZERO, ANY_SIGN) if self.holds(gap, signs))
        self._note(
            factor, product_signs(NEGATIVE if larger == ANY_SIGN else larger, self.signs(plain))
        )
        return True

    def _by_search(self, factor: Expr, signs: Signs) -> Signs:
        if symbols_in(factor) & self.reals.keys():
            return signs
        left = frozenset(sign for sign in signs if self._is_possible(factor, frozenset({sign})))
        if left != signs:
            self.trail.searched.add(factor)
        return left

    def _is_possible(self, expr: Expr, signs: Signs) -> bool:
        if (expr, signs) not in self._possible:
            found = self.candidates([(expr, signs), *self._facts_about(symbols_in(expr))])
            self._possible[expr, signs] = next(found, None) is not None
        return self._possible[expr, signs]

    def _facts_about(self, symbols: frozenset[Expr]) -> list[Fact]:
        facts = [fact for fact in self.facts.items() if symbols_in(fact[0]).isdisjoint(self.reals)]
        while (
            more := {s for f, _ in facts if symbols_in(f) & symbols for s in symbols_in(f)}
            - symbols
        ):
            symbols |= more
        return [fact for fact in facts if symbols_in(fact[0]) & symbols]

    def is_empty(self) -> bool:
        return next(self.candidates(self.facts.items(), 10 * _MOST_BOXES), None) is None

    def candidates(self, facts: Iterable[Fact], boxes: int = _MOST_BOXES) -> Iterator[Domains]:
        """Boxes that between them hold all values that meet the facts, found by halving."""
        pending = [(self.domains, list(facts))]
        while pending and (boxes := boxes - 1):
            domains, facts = pending.pop()
            box, unsure = _box_of(domains), []
            self.algebra.spend(len(box))
            for expr, wanted in facts:
                signs = signs_within(self.bounds(expr, box))
                if signs.isdisjoint(wanted):
                    break
                if not signs <= wanted:
                    unsure.append((expr, wanted))
            else:
                for expr, _ in unsure:
                    wide = [s for s in domains if s in symbols_in(expr) and len(domains[s]) > 1]
                    if wide:
                        symbol = max(wide, key=lambda symbol: len(domains[symbol]))
                        middle = len(values := domains[symbol]) // 2
                        halves = values[middle:], values[:middle]
                        pending += [({**domains, symbol: half}, unsure) for half in halves]
                        break
                else:
                    yield domains
        yield from (domains for domains, _ in pending)

    def parts(self, split: Split) -> list["Region"]:
        """Regions that between them hold all of this one."""
        symbols = [symbol for symbol in self.domains if symbol in symbols_in(split.subject)]
        if len(symbols) < len(symbols_in(split.subject)):
            raise Unprovable("its structure depends on the unknown")
        if split.signs is not None:
            parts = [self.given(split.subject, s) for s in (split.signs, ANY_SIGN - split.signs)]
            narrowed = (part.narrowed(symbols[0]) if len(symbols) == 1 else part for part in parts)
            return [part for part in narrowed if part]
        if not symbols:
            raise Unprovable("it needs a whole number where it has an irrational one")
        symbol = min(symbols, key=lambda symbol: len(self.domains[symbol]))
        pinned = (self.pinned(symbol, value) for value in self.domains[symbol])
        return [part for part in pinned if part]

    def narrowed(self, symbol: Expr) -> "Region | None":
        """Without the values of the symbol that the facts about it alone rule out."""
        facts = [fact for fact in self.facts.items() if symbols_in(fact[0]) == {symbol}]
        boxes = self.candidates(facts)
        values = tuple(sorted(value for domains in boxes for value in domains[symbol]))
        if len(values) > 1:
            return replace(self, domains={**self.domains, symbol: values})
        return self.pinned(symbol, values[0]) if values else None

    def pinned(self, symbol: Expr, value: Number) -> "Region | None":
        """With the symbol set to the value; or None if the facts rule that out."""
        self.algebra.spend(200)
        region = replace(self, domains={**self.domains, symbol: (value,)}, facts={})
        number = sympy.Rational(*value.as_integer_ratio())
        for expr, signs in self.facts.items():
            if symbol not in symbols_in(expr):
                region._note(expr, signs)
            elif signs.isdisjoint(signs_within(region.bounds(expr))):
                return None
            elif not (rest := expr.xreplace({symbol: number})).has(sympy.zoo, sympy.nan, sympy.I):
                if not rest.is_Rational:
                    region.assume(rest, signs)
                elif signs.isdisjoint(sign_of(rest)):
                    return None
        return region


def _box_of(domains: Domains) -> dict[Expr, Interval]:
    return {symbol: (values[0], values[-1]) for symbol, values in domains.items()}
