"""Whether a chance is exactly 0 or 1. Floats cannot say: a normal tail underflows at 38 sd.

So where an ask compares one chance with a given number, it is worked out from its smaller side.
"""

import ast
import copy
from functools import cache
from itertools import pairwise

from generator.base.expression import Expression, Form, Scope
from generator.base.numbers import Fraction
from generator.base.operations import Value, operate
from generator.solver import shapes
from generator.solver.model import SOLVER

_CHANCE = "$chance"
_FAINT = 1e-290
"""Stands for any chance that is too small to compute."""


def _chance(scope: Scope, event: Expression, *, given: Expression | None = None) -> Value:
    """As P, but 0 only if the event cannot happen, and 1 only if it cannot fail."""
    chance = _of_outcome(scope, event, given, wanted=True)
    if chance == 1 or (type(chance) is float and chance > 1 - 1e-6):
        return 1 - Fraction(_of_outcome(scope, event, given, wanted=False))
    return chance


def _of_outcome(scope: Scope, event: Expression, given: Expression | None, wanted: bool) -> Value:
    solver = scope[SOLVER]

    def outcome(world: Scope) -> Value:
        holds = shapes.truth(event.evaluate(world))
        return holds if wanted else operate("not", holds)

    if chance := solver.mean(scope, [event], lambda world: [outcome(world)], given)[0]:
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


def is_short_of_one(query: Expression, scope: Scope) -> bool:
    test = ast.Compare(query.node, [ast.Lt()], [ast.Constant(1)])
    return bool(_exact(Expression(test, query.functions, query.place)).evaluate(scope))


def _exact(ask: Expression) -> Expression:
    node, is_changed = copy.deepcopy(ask.node), False
    for test in ast.walk(node):
        sides = [test.left, *test.comparators] if isinstance(test, ast.Compare) else []
        for pair in pairwise(sides):
            for side, other in (pair, pair[::-1]):
                # Two chances that are equal may still differ in the last digit of their tails.
                if (
                    isinstance(other, ast.Constant | ast.Name)
                    and len(own := _chances_in(side)) == 1
                ):
                    own[0].id, is_changed = _CHANCE, True
    if not is_changed:
        return ask
    return Expression(node, {**ask.functions, _CHANCE: Form(_chance)}, ask.place)


made_exact = cache(_exact)
