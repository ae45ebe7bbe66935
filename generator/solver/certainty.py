"""Whether a chance is exactly 0 or 1. Floats cannot say: a normal tail underflows at 38 sd.

So in an ask, a comparison of P(...) with 0 or 1 is replaced by one about what can happen.
"""

import ast
import copy
from functools import cache

from generator.base.expression import Expression, Form, Scope
from generator.base.operations import Value, operate
from generator.solver import shapes
from generator.solver.model import SOLVER

_CHANCE = "$chance"
_FAINT = 1e-290
"""Stands for any chance that is too small to compute. It is only ever compared with 0."""


def _chance(
    scope: Scope, wanted: Expression, event: Expression, *, given: Expression | None = None
) -> Value:
    """Of the event's coming out as wanted, true or false. Exactly 0 only if it cannot."""
    solver = scope[SOLVER]

    def outcome(world: Scope) -> Value:
        holds = shapes.truth(event.evaluate(world))
        return holds if wanted.evaluate(scope) else operate("not", holds)

    if chance := solver.mean(scope, [event], lambda world: [outcome(world)], given)[0]:
        return max(chance, _FAINT) if type(chance) is float else chance
    for world, _ in solver.worlds(event.names | (given.names if given else set())):
        condition = shapes.truth(given.evaluate(scope | world)) if given else True
        if condition is not False and shapes.holds_far_out(
            operate("and", condition, outcome(scope | world))
        ):
            return _FAINT
    return 0


class _Rewriter(ast.NodeTransformer):
    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """P(A) < 1 becomes -P(not A) < 0."""
        self.generic_visit(node)
        for way in (1, -1):
            match [node.left, *node.comparators][::way]:
                case [ast.Call(ast.Name("P"), arguments, named), ast.Constant(0 | 1 as limit)]:
                    call = ast.Call(ast.Name(_CHANCE), [ast.Constant(not limit), *arguments], named)
                    sides: list[ast.expr] = [
                        ast.UnaryOp(ast.USub(), call) if limit else call,
                        ast.Constant(0),
                    ]
                    return ast.Compare(sides[::way][0], node.ops, sides[::way][1:])
        return node


def is_short_of_one(query: Expression, scope: Scope) -> bool:
    test = ast.Compare(query.node, [ast.Lt()], [ast.Constant(1)])
    return bool(_exact(Expression(test, query.functions, query.place)).evaluate(scope))


def _exact(ask: Expression) -> Expression:
    node = _Rewriter().visit(copy.deepcopy(ask.node))
    if ast.dump(node) == ast.dump(ask.node):
        return ask
    return Expression(node, {**ask.functions, _CHANCE: Form(_chance)}, ask.place)


made_exact = cache(_exact)
