"""Tells from an ask whether its answer is a proportion, or a percentage already."""

import ast

from generator.base.numbers import EXACT
from generator.solver.model import Model


def is_proportion(node: ast.expr, model: Model) -> bool:
    """True for chances and unknown chances, and for plain arithmetic on them."""
    match node:
        case ast.Constant(value):
            return type(value) is int and value <= 10
        case ast.Call(ast.Name("P")):
            return True
        case ast.Call(ast.Name("argmax" | "argmin"), _, [*keywords]) if over := [
            keyword.value for keyword in keywords if keyword.arg == "over"
        ]:
            return _lies_in_0_to_1(over[0], model)
        case ast.Call(ast.Name("argmax" | "solve"), [unknown, *_]):
            return _lies_in_0_to_1(unknown, model)
        case ast.Call(ast.Name("at" | "minimum" | "maximum" | "abs" | "sum"), [inner, *_]):
            return is_proportion(inner, model)
        case ast.UnaryOp(_, inner) | ast.GeneratorExp(inner) | ast.ListComp(inner):
            return is_proportion(inner, model)
        case ast.BinOp(left, ast.Pow(), _):
            return not isinstance(left, ast.Constant) and is_proportion(left, model)
        case (
            ast.BinOp(left, _, right)
            | ast.IfExp(_, left, right)
            | ast.Call(ast.Name("min" | "max"), [left, right])
        ):
            return is_proportion(left, model) and is_proportion(right, model)
    return False


def _lies_in_0_to_1(node: ast.expr, model: Model) -> bool:
    line = model.variables.get(node.id) if isinstance(node, ast.Name) else None
    match line and line.expression.node:
        case ast.Call(ast.Name("unknown" | "uniform"), [ast.Constant(_), ast.Constant(high)]):
            return isinstance(high, EXACT) and high <= 1
        case ast.Call(ast.Name("beta")):
            return True
    return False


def may_be_a_proportion(node: ast.expr) -> bool:
    """False where the ask multiplies by 100."""
    return not any(map(proportion_in, ast.walk(node)))


def is_times_100(node: ast.expr) -> bool:
    """Whether working ends by turning a proportion into a percentage, as `100 * a / b` does."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        return is_times_100(node.left) and may_be_a_proportion(node.right)
    return proportion_in(node) is not None


def times_100(node: ast.expr) -> ast.expr:
    return ast.BinOp(ast.Constant(100), ast.Mult(), node)


def proportion_in(node: ast.AST) -> ast.expr | None:
    """The x of `100 * x` or `x * 100`."""
    match node:
        case ast.BinOp(ast.Constant(100), ast.Mult(), x) | ast.BinOp(
            x, ast.Mult(), ast.Constant(100)
        ):
            return x
    return None
