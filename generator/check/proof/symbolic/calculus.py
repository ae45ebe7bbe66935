"""Functions of one real variable: cut into smooth pieces at the roots of their comparisons."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise

import sympy

from generator.base.errors import UndefinedValue
from generator.check.proof.errors import Unprovable
from generator.check.proof.symbolic.bounds import NEGATIVE, POSITIVE, Signs, enclosure
from generator.check.proof.symbolic.region import Region, Split, here, symbols_in
from generator.check.proof.symbolic.ring import Expr
from generator.check.proof.symbolic.values import (
    Symbolic,
    exactly,
    expr_of,
    sign,
    substituted,
    tidied,
    value_of,
)
from generator.language.operations import Value, divide
from generator.solver.distributions.base import InvalidModel

Function = Callable[[Value], Value]

_MOST_CUTS = 40
_NO_CLOSED_FORM = "it needs an equation solved that has no simple solution"


@dataclass(frozen=True)
class Piece:
    """An open interval, and the one formula that a function has on it."""

    low: Value
    high: Value
    value: Value
    """None where the model is impossible."""


@contextmanager
def variable(whole: bool = False) -> Iterator[Symbolic]:
    """A fresh real. With `whole`, formulas that hold only at whole values of it may be used."""
    region = here()
    symbol = sympy.Symbol(f"real {len(region.reals)}")
    with replace(region, reals={**region.reals, symbol: whole}).entered():
        yield Symbolic(symbol)


@contextmanager
def anywhere(
    ranges: Iterable[tuple[Value, Value, bool]], if_it_varies: str
) -> Iterator[list[Value]]:
    """A fresh variable strictly inside each range, for work that must go one way throughout."""
    with ExitStack() as stack:
        variables = []
        for low, high, whole in ranges:
            variables.append(x := stack.enter_context(variable(whole)))
            stack.enter_context(_between(here(), x, low, high).entered())
        try:
            yield variables
        except Split as split:
            if symbols_in(split.subject).isdisjoint(here().reals):
                raise
            raise Unprovable(if_it_varies) from None


def attempt(function: Function, x: Value) -> Value:
    try:
        return function(x)
    except (InvalidModel, UndefinedValue):
        return None


def is_endless(end: Value) -> bool:
    return isinstance(end, float)


def _between(region: Region, x: Symbolic, low: Value, high: Value) -> Region:
    region = replace(region)
    for end, signs in ((low, POSITIVE), (high, NEGATIVE)):
        if not is_endless(end):
            region.assume(x.expr - expr_of(end), signs)
            if here().signs(expr_of(end)) <= signs | {0}:
                region.assume(x.expr, signs)
    return region


def pieces(function: Function, x: Symbolic, low: Value, high: Value) -> list[Piece]:
    """The function from low to high, cut wherever one of its comparisons changes."""
    found: list[Piece] = []
    pending = [(low, high, _between(here(), x, low, high))]
    for _ in range(_MOST_CUTS):
        low, high, region = pending.pop()
        with region.entered():
            try:
                found.append(Piece(low, high, attempt(function, x)))
            except Split as split:
                if x.expr not in symbols_in(split.subject):
                    raise
                for start, end, signs in reversed(_cut(split.subject, x, low, high)):
                    inside = _between(region.given(split.subject, signs), x, start, end)
                    pending.append((start, end, inside))
        if not pending:
            return found
    raise Unprovable("a function in it has too many pieces")


def _cut(edge: Expr, x: Symbolic, low: Value, high: Value) -> list[tuple[Value, Value, Signs]]:
    """Intervals on each of which the edge keeps one sign."""
    try:
        roots, direction = _roots(Symbolic(edge), x)
    except (Split, UndefinedValue) as problem:
        if isinstance(problem, Split) and x.expr not in symbols_in(problem.subject):
            raise
        raise Unprovable(_NO_CLOSED_FORM) from None
    ends = [low]
    for root in map(tidied, roots):
        if root <= low:
            direction = -direction
        elif root < high:
            ends.append(root)
    return [
        (start, end, frozenset({direction * (-1) ** at}))
        for at, (start, end) in enumerate(pairwise([*ends, high]))
    ]


def by_monomial(value: Value, x: Symbolic) -> dict[Expr, Value]:
    """The value as a sum of parts that hold x, each with a coefficient that does not."""
    groups: dict[Expr, Expr] = {}
    for term in here().algebra.terms(expr_of(value)):
        coefficient, part = term.as_independent(x.expr, as_Add=False)
        groups[part] = groups.get(part, 0) + coefficient
    return {part: tidied(value_of(total)) for part, total in groups.items() if total}


def _roots(edge: Value, x: Symbolic) -> tuple[list[Value], int]:
    """Where the edge changes sign, ascending, and its sign before the first of them."""
    groups, one, plain = by_monomial(edge, x), sympy.S.One, x.expr
    if groups.keys() <= {one, plain, plain**2}:
        c, b, a = (groups.get(plain**power, 0) for power in range(3))
        if not a:
            return ([divide(-c, b)], -sign(b)) if b else ([], sign(c))
        if (discriminant := b * b - 4 * a * c) < 0:
            return [], sign(a)
        reach = divide(exactly("sqrt", discriminant), 2 * abs(a))
        return [divide(-b, 2 * a) - reach, divide(-b, 2 * a) + reach], sign(a)
    groups = {part: size for part, size in groups.items() if part == one or size}
    if groups.keys() <= {one}:
        return [], sign(groups.get(one, 0))
    if groups.keys() <= {one, logarithm := sympy.log(plain)}:
        size = groups[logarithm]
        return [exactly("exp", divide(-groups.get(one, 0), size))], -sign(size)
    if len(groups) == 2:
        (first, a), (second, b) = ((value_of(part), size) for part, size in groups.items())
        if first > 0 and second > 0:
            if sign(a) * sign(b) >= 0:
                return [], sign(a) or sign(b)
            logs = exactly("log", first * abs(a)) - exactly("log", second * abs(b))
            if any(by_monomial(logs, x).keys() <= {one, part} for part in (plain, logarithm)):
                roots, direction = _roots(logs, x)
                return roots, direction * sign(a)
    raise Unprovable(_NO_CLOSED_FORM)


def at_point(function: Function, x: Symbolic, point: Value, *, smooth: bool = False) -> Value:
    """The formula in x that holds at the point; with `smooth`, on both sides of it as well."""
    region = here()
    for _ in range(_MOST_CUTS):
        try:
            with region.entered():
                return attempt(function, x)
        except Split as split:
            if x.expr not in symbols_in(split.subject):
                raise
            side = sign(value_at(Symbolic(split.subject), x, point))
            if smooth and not side:
                raise Unprovable("it takes a slope at a corner") from None
            region = region.given(split.subject, frozenset({side}))
    raise Unprovable("a function in it has too many pieces")


def at_cuts(function: Function, x: Symbolic, found: list[Piece]) -> list[tuple[Value, Value]]:
    """Each end of a piece, with the formula that holds there. An endless one has None."""
    cuts = [found[0].low, *(piece.high for piece in found)]
    return [(cut, None if is_endless(cut) else at_point(function, x, cut)) for cut in cuts]


def value_at(formula: Value, x: Symbolic, point: Value) -> Value:
    try:
        return substituted(formula, x.expr, point)
    except UndefinedValue:
        raise Unprovable("it needs a limit") from None


def derivative(formula: Value, x: Symbolic) -> Value:
    expr = expr_of(formula)
    here().algebra.spend(50 * enclosure(expr)[1])
    slope = expr.diff(x.expr)
    if slope.has(sympy.Derivative):
        raise Unprovable("it needs the slope of a factorial")
    return value_of(slope)
