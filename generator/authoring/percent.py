"""Tells from an ask whether its answer is a proportion, or a percentage already."""

import ast
from collections.abc import Mapping

from generator.base.numbers import EXACT
from generator.language.expression import Expression
from generator.solver.model import Model


def is_proportion(node: ast.expr, model: Model) -> bool:
    """True for chances and unknown chances, for `x / 100`, and for plain arithmetic on them."""
    match node:
        case ast.Constant(value):
            return type(value) is int and value <= 10
        case ast.Call(ast.Name("P")) | ast.BinOp(_, ast.Div(), ast.Constant(100)):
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


def is_percentage(node: ast.expr, steps: Mapping[str, Expression] = {}) -> bool:
    """Whether it is a proportion times 100, as `100 * a / b` and `100 - 100 * p` are."""
    match node:
        case ast.Constant(value):
            return bool(value == 100)
        case ast.Name(name) if name in steps:
            others = {key: step for key, step in steps.items() if key != name}
            return is_percentage(steps[name].node, others)
        case ast.BinOp(left, ast.Mult(), right):
            return is_percentage(left, steps) != is_percentage(right, steps)
        case ast.BinOp(left, ast.Div(), right):
            return is_percentage(left, steps) and not is_percentage(right, steps)
        case ast.BinOp(left, ast.Add() | ast.Sub(), right) | ast.IfExp(_, left, right):
            return is_percentage(left, steps) or is_percentage(right, steps)
        case ast.UnaryOp(_, inner) | ast.Call(ast.Name("at" | "abs" | "E" | "sd"), [inner, *_]):
            return is_percentage(inner, steps)
    return False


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
