"""Comparisons in an ask that plain floats would get wrong.

A normal tail underflows at 38 sd, so a chance that is compared with a given number is worked out
from its smaller side. And an estimate of 2.999999999999 is 3: sides tie within their errors.
"""

import ast
import copy
from functools import cache
from itertools import pairwise

from generator.base.errors import Unsettled
from generator.base.numbers import Fraction, Number
from generator.language.expression import Expression, Form, Scope
from generator.language.functions import FUNCTIONS
from generator.language.operations import Value, operate
from generator.language.syntax import called, comparisons_in
from generator.solver import SOLVER, margins, shapes
from generator.solver.distributions.convolution import Gridded
from generator.solver.query import holds_a_query

_CHANCE, _JUDGED = "$chance", "$judged"
_FAINT = 1e-290
"""Stands for any chance that is too small to compute."""


def _chance(scope: Scope, event: Expression, *, given: Expression | None = None) -> Number:
    """As P, but 0 only if the event cannot happen, and 1 only if it cannot fail."""
    chance = _of_outcome(scope, event, given, wanted=True)
    if chance == 1 or (type(chance) is float and chance > 1 - 1e-6):
        return 1 - Fraction(_of_outcome(scope, event, given, wanted=False))
    return chance


def _of_outcome(scope: Scope, event: Expression, given: Expression | None, wanted: bool) -> Number:
    solver = scope[SOLVER]

    def outcome(world: Scope) -> Value:
        holds = shapes.truth(event.evaluate(world))
        return holds if wanted else operate("not", holds)

    chance: Number = solver.mean(scope, [event], lambda world: [outcome(world)], given)[0]
    if chance:
        return max(chance, _FAINT) if type(chance) is float else chance
    for world, _ in solver.worlds(event.names | (given.names if given else set())):
        condition = shapes.truth(given.evaluate(scope | world)) if given else True
        if condition is not False and shapes.holds_far_out(
            operate("and", condition, outcome(scope | world))
        ):
            return _FAINT
    return 0


def _chances_in(node: ast.AST) -> list[ast.Name]:
    calls = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
    return [name for name in calls if isinstance(name, ast.Name) and name.id == "P"]


class _Judging(ast.NodeTransformer):
    """Wraps each comparison of queries. Those inside a query are events, or a search's own."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        return self.generic_visit(node) if called(node) in (*FUNCTIONS, "at") else node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        is_of_numbers = not any(map(margins.is_condition, (node.left, *node.comparators)))
        if is_of_numbers and holds_a_query(node):
            return ast.Call(ast.Name(_JUDGED), [node], [])
        return node


@cache
def _reader(test: Expression) -> margins.Reader:
    return margins.Reader(test, {}, lambda scope: scope[SOLVER].precision())


def _judged(scope: Scope, test: Expression) -> bool:
    reading = _reader(test).read(scope)
    if Gridded.method in scope[SOLVER].methods and any(
        own.error / 1000 < abs(own.lead) <= own.error for own in reading.comparisons()
    ):
        raise Unsettled("The two sides of a comparison are too close for a grid to tell apart.")
    return bool(reading.verdict())


def is_short_of_one(query: Expression, scope: Scope) -> bool:
    test = ast.Compare(query.node, [ast.Lt()], [ast.Constant(1)])
    return bool(_exact(Expression(test, query.functions, query.place)).evaluate(scope))


def _exact(ask: Expression) -> Expression:
    node = copy.deepcopy(ask.node)
    for test in comparisons_in(node):
        for pair in pairwise([test.left, *test.comparators]):
            for side, other in (pair, pair[::-1]):
                # Two chances that are equal may still differ in the last digit of their tails.
                if isinstance(other, ast.Constant | ast.Name) and len(_chances_in(side)) == 1:
                    _chances_in(side)[0].id = _CHANCE
    node = _Judging().visit(node)
    if ast.dump(node) == ast.dump(ask.node):
        return ask
    forms = {_CHANCE: Form(_chance), _JUDGED: Form(_judged)}
    return Expression(node, {**ask.functions, **forms}, ask.place)


made_exact = cache(_exact)
