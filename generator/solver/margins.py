"""Reads a condition as numbers, so that a search can tell how near it is to changing.

A reading is a tree: `and` and `or` over comparisons, each with the amount by which it holds and
the error of that amount.
"""

import ast
import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, islice, pairwise, product
from typing import NamedTuple, TypeAlias, cast

from generator.language.expression import SYMBOLS, Expression, Functions, Scope
from generator.language.limits import passing_over_faults
from generator.language.operations import OPERATIONS, PLAIN_NUMBERS, Value, operate
from generator.language.syntax import called
from generator.solver.numerics.feasible import Demand

SURE = 10**30
"""The margin of a truth that has no measure."""
_ROUNDING = 1e-13
_MOST_WAYS = 64
_OPPOSITES = {">": ">=", ">=": ">", "==": "!=", "!=": "=="}
_SMOOTH = {"abs": 1, "sqrt": 1, "exp": 1, "log": 1, "min": 2, "max": 2}
"""The functions that errors are carried through, and how many arguments each takes."""

Rough: TypeAlias = tuple[Value, float]
"""A number, and how far out it may be."""


class Comparison(NamedTuple):
    """That `lead` is in this relation to zero."""

    relation: str
    lead: Value
    error: float = 0.0
    level: float = 0.0
    """The size of its sides."""

    def negated(self) -> "Comparison":
        return self._replace(relation=_OPPOSITES[self.relation], lead=-self.lead)

    def comparisons(self) -> Iterator["Comparison"]:
        yield self

    def margin(self) -> Value:
        """Above zero where it holds and below where it fails; at zero it may do either."""
        sign = {"==": -1, "!=": 1}.get(self.relation)
        return sign * abs(self.lead) if sign else self.lead

    @property
    def is_tie(self) -> bool:
        return bool(abs(self.lead) <= self.error)

    def verdict(self) -> bool | None:
        """None where floats tie that must differ: they may, as where a tail's chance underflows."""
        if not self.is_tie:
            return bool(self.margin() > 0)
        return self.relation in (">=", "==") or (None if self.error else False)

    def ways(self) -> Iterator[tuple["Comparison", ...]]:
        if self.lead != -SURE:
            yield (self,) * (self.lead != SURE)

    def demand(self, room: float, strict_room: float) -> Demand:
        """That it hold, with this much to spare where it is an inequality."""
        if self.relation == "==":
            return Demand(float(self.lead), is_equation=True)
        spare = (room if self.relation == ">=" else strict_room) * max(self.level, 1)
        return Demand(float(self.margin()) - spare)


class Joined(NamedTuple):
    needs_all: bool
    parts: tuple["Reading", ...]

    def negated(self) -> "Joined":
        return Joined(not self.needs_all, tuple(part.negated() for part in self.parts))

    def comparisons(self) -> Iterator[Comparison]:
        for part in self.parts:
            yield from part.comparisons()

    def margin(self) -> Value:
        margins = (part.margin() for part in self.parts)
        return min(margins, default=SURE) if self.needs_all else max(margins, default=-SURE)

    def verdict(self) -> bool | None:
        verdicts = {part.verdict() for part in self.parts}
        if (decisive := not self.needs_all) in verdicts:
            return decisive
        return None if None in verdicts else self.needs_all

    def ways(self) -> Iterator[tuple[Comparison, ...]]:
        """Each set of comparisons that is enough for it to hold."""
        each = [list(islice(part.ways(), _MOST_WAYS)) for part in self.parts]
        if self.needs_all:
            return (sum(picks, ()) for picks in islice(product(*each), _MOST_WAYS))
        return chain(*each)


class Either(Joined):
    """`then if test else otherwise`. Its opposite keeps the test, and negates the branches."""

    @staticmethod
    def of(test: "Reading", then: "Reading", otherwise: "Reading") -> "Either":
        branches = Joined(True, (test, then)), Joined(True, (test.negated(), otherwise))
        return Either(False, branches)

    def negated(self) -> "Either":
        (test, then), (_, otherwise) = (cast(Joined, branch).parts for branch in self.parts)
        return Either.of(test, then.negated(), otherwise.negated())


Reading: TypeAlias = Comparison | Joined


def _sure(truth: Value) -> Comparison:
    return Comparison(">", SURE if truth else -SURE)


def _compared(relation: str, left: Rough, right: Rough) -> Comparison:
    if "<" in relation:
        return _compared(relation.replace("<", ">"), right, left)
    sides = left[0], right[0]
    if not all(type(side) in PLAIN_NUMBERS and abs(side) < 1e300 for side in sides):
        return _sure(operate(relation, *sides))
    level = float(max(map(abs, sides)))
    return Comparison(relation, operate("-", *sides), left[1] + right[1], level)


def is_condition(node: ast.expr) -> bool:
    is_negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    is_test = isinstance(node, ast.Compare | ast.BoolOp)
    return is_negation or is_test or called(node) in ("independent", "all", "any")


class Reader:
    """`parts` has `$at`, which gives a scope, and `$independent`, which gives the pairs
    of numbers that must be equal. `precision` is that of the queries answered in a scope.
    """

    def __init__(
        self, condition: Expression, parts: Functions, precision: Callable[[Scope], float]
    ) -> None:
        functions = {**condition.functions, **parts}
        self.condition, self.precision = condition, precision

        @cache
        def expression(node: ast.expr, prefix: str = "") -> Expression:
            if prefix and isinstance(node, ast.Call):
                node = ast.Call(ast.Name(prefix + ast.unparse(node.func)), node.args, node.keywords)
            return Expression(node, functions, condition.place)

        self._expression = expression

    def read(self, scope: Scope, node: ast.expr | None = None) -> Reading:
        match node := node or self.condition.node:
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [right]) if all(
                is_condition(side) or type(getattr(side, "value", None)) is bool
                for side in (left, right)
            ):
                other = self.read(scope, right)
                same = Either.of(self.read(scope, left), other, other.negated())
                return same if isinstance(op, ast.Eq) else same.negated()
            case ast.Compare(left, ops, others) if all(type(op) in SYMBOLS for op in ops):
                sides = pairwise(self._rough(scope, side) for side in (left, *others))
                links = zip(ops, sides, strict=True)
                return Joined(True, tuple(_compared(SYMBOLS[type(op)], *two) for op, two in links))
            case ast.BoolOp(op, parts):
                return self._joined(isinstance(op, ast.And), ((scope, part) for part in parts))
            case ast.UnaryOp(ast.Not(), inner):
                return self.read(scope, inner).negated()
            case ast.IfExp(test, then, otherwise):
                premise = self.read(scope, test)
                is_met = bool(premise.verdict())
                first = self._unless(not is_met, scope, then)
                return Either.of(premise, first, self._unless(is_met, scope, otherwise))
            case ast.Call(ast.Name("all" | "any" as name), [ast.List(parts)]) if parts:
                return self._joined(name == "all", ((scope, part) for part in parts))
            case ast.Call(
                ast.Name("all" | "any" as name), [ast.ListComp() | ast.GeneratorExp() as each]
            ):
                turns = self._expression(each).loop_scopes(each.generators, scope)
                return self._joined(name == "all", ((turn, each.elt) for turn in turns))
            case ast.Call(ast.Name("at"), [inner]):
                return self.read(self._expression(node, "$").evaluate(scope), inner)
            case ast.Call(ast.Name("independent")):
                pairs = self._expression(node, "$").evaluate(scope)
                rough = ([_within(side, self.precision(scope)) for side in pair] for pair in pairs)
                return Joined(True, tuple(_compared("==", *pair) for pair in rough))
        return _sure(self._expression(node).evaluate(scope))

    def _joined(self, needs_all: bool, parts: Iterable[tuple[Scope, ast.expr]]) -> Reading:
        read: list[Reading] = []
        is_decided = False
        for scope, part in parts:
            read.append(self._unless(is_decided, scope, part, needs_all))
            is_decided |= read[-1].verdict() is (not needs_all)
        return Joined(needs_all, tuple(read))

    def _unless(
        self, is_idle: bool, scope: Scope, node: ast.expr, neutral: bool = False
    ) -> Reading:
        """A part that a guard keeps from mattering need not have a value."""
        if not is_idle:
            return self.read(scope, node)
        with passing_over_faults():
            return self.read(scope, node)
        return _sure(neutral)

    def _rough(self, scope: Scope, node: ast.expr) -> Rough:
        """Errors are carried through arithmetic, since 1 - p has fewer sure figures than p."""
        match node:
            case ast.BinOp(left, op, right):
                name, parts = SYMBOLS[type(op)], [left, right]
            case ast.UnaryOp(ast.USub(), inner):
                name, parts = "neg", [inner]
            case ast.Call(ast.Name(name), parts) if _SMOOTH.get(name) == len(parts):
                pass
            case _:
                own = self._expression(node)
                return _within(own.evaluate(scope), self.precision(scope) if own.calls else 0)
        values, errors = zip(*(self._rough(scope, part) for part in parts), strict=True)
        try:
            value, error = _within(operate(name, *values), 0)
        except (ArithmeticError, ValueError):
            return self._expression(node).evaluate(scope), 0.0  # It says what is wrong.
        for at, step in enumerate(errors):
            moved = [*values[:at], values[at] + step, *values[at + 1 :]] if step else []
            try:
                error += abs(OPERATIONS[name](*moved) - value) if moved else 0
            except (ArithmeticError, ValueError):
                error += abs(value)
        return value, error if math.isfinite(error) else 0.0


def _within(value: Value, precision: float) -> Rough:
    is_rough = type(value) is float and math.isfinite(value)
    return value, max(precision, _ROUNDING) * abs(value) + 1e-300 if is_rough else 0.0
