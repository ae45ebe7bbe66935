"""Tells a proportion from a percentage, and scales a part that asks for a percentage."""

import ast
from collections.abc import Mapping
from dataclasses import replace

from generator.authoring.template import PartSpec, Wrong
from generator.base.errors import TemplateError
from generator.base.numbers import EXACT
from generator.language.expression import Expression
from generator.solver.model import Model

_DECIMALS = 2


def in_percent(part: PartSpec, model: Model, steps: Mapping[str, Expression]) -> PartSpec:
    """A proportion is scaled here, so that every check sees the number that is asked for."""

    def scaled(own: Expression) -> Expression:
        times_100 = ast.BinOp(ast.Constant(100), ast.Mult(), own.node)
        is_scaled = is_percentage(own.node, steps)
        return own if is_scaled else Expression(times_100, own.functions, own.place)

    decimals = _DECIMALS if part.decimals is None else part.decimals
    part = replace(part, unit="percent", decimals=decimals)
    if is_percentage(part.ask.node) or isinstance(part.ask.node, ast.Compare):
        return part  # A comparison is refused later, as no number at all.
    if not is_proportion(part.ask.node, model):
        raise TemplateError(
            "With `unit: percent`, it is not clear whether this ask is a proportion or a "
            "percentage.",
            part.ask.place,
            "If it is a proportion, write 100 * (...) round the ask, the answer and each mistake. "
            "If it is a percentage already, write (...) / 100 round them.",
        )
    part = replace(part, ask=scaled(part.ask))
    if is_percentage(part.answer.node, steps):
        return part
    mistakes = tuple(Wrong(scaled(mistake.value), mistake.why) for mistake in part.mistakes)
    return replace(part, answer=scaled(part.answer), mistakes=mistakes)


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


def proportion_in(node: ast.AST) -> ast.expr | None:
    """The x of `100 * x` or `x * 100`."""
    match node:
        case ast.BinOp(ast.Constant(100), ast.Mult(), x) | ast.BinOp(
            x, ast.Mult(), ast.Constant(100)
        ):
            return x
    return None
