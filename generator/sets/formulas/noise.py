"""How far float rounding may have moved a value, as when 1 - exp(-x) cancels for a tiny x."""

import ast
import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

from generator.answers.agreement import agree
from generator.base.errors import UndefinedValue
from generator.language.expression import SYMBOLS, Expression, Scope
from generator.language.operations import OPERATIONS, Value, operate
from generator.sets.formulas.nudges import is_number

if TYPE_CHECKING:
    from generator.sets.variant import Variant

_ROUNDING = 1e-13
"""Relative. A difference smaller than this is taken for 0 when it is worked out."""


def is_swamped(
    variant: "Variant", ask: Expression, own: Expression, value: Value, expected: Value
) -> bool:
    """Whether the steps and the solver differ, but by no more than rounding may explain."""
    if not (is_number(value) and is_number(expected)) or agree(value, expected, None):
        return False
    if not (isinstance(value, float) or isinstance(expected, float)):
        return False
    bound = noise_in(variant, own) + _bound(ask, variant.solver.scope, {})
    return bool(abs(value - expected) <= bound)


def noise_in(variant: "Variant", *expressions: Expression) -> float:
    """A bound on the error of expressions that have been worked out, in all."""
    errors: dict[str, float] = {}
    for name in variant.case.steps_behind(name for each in expressions for name in each.names):
        errors[name] = _bound(variant.case.steps[name], variant.values, errors)
    return sum(_bound(each, variant.values, errors) for each in expressions)


def _bound(expression: Expression, scope: Scope, errors: Mapping[str, float]) -> float:
    try:
        bound = _follow(expression, expression.node, scope, errors)[1]
    except (UndefinedValue, ArithmeticError, ValueError):
        return 0.0
    return bound if math.isfinite(bound) else 0.0


def _follow(
    expression: Expression, node: ast.expr, scope: Scope, errors: Mapping[str, float]
) -> tuple[Value, float]:
    """A node's value, and the bound on its error."""
    name, inner = "", []
    match node:
        case ast.Name(step) if step in errors:
            return scope[step], errors[step]
        case ast.IfExp(test, body, orelse):
            taken = body if expression.evaluators[test](scope) else orelse
            return _follow(expression, taken, scope, errors)
        case ast.BinOp(left, op, right):
            name, inner = SYMBOLS[type(op)], [left, right]
        case ast.UnaryOp(ast.USub(), operand):
            name, inner = "neg", [operand]
        case ast.Call(ast.Name(called), [argument], []) if called in OPERATIONS:
            name, inner = (called, [argument]) if argument in expression.evaluators else ("", [])
    operands = [_follow(expression, each, scope, errors) for each in inner]
    is_arithmetic = name not in ("", "min", "max") and all(is_number(v) for v, _ in operands)
    values = [value for value, _ in operands]
    value = operate(name, *values) if is_arithmetic else expression.evaluators[node](scope)
    if not isinstance(value, float) or math.isinf(value):
        return value, 0.0
    error = _ROUNDING * abs(value)
    for at, (own, own_error) in enumerate(operands if is_arithmetic else ()):
        try:
            moved = own + math.copysign(own_error + _ROUNDING * abs(own), -own)
            error += 2 * abs(operate(name, *values[:at], moved, *values[at + 1 :]) - value)
        except (ArithmeticError, ValueError):
            continue  # As with a negative number's power, which must stay whole.
    return value, error
