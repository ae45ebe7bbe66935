"""What every search over an unknown needs: its values, and the numbers near which to look."""

import ast
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import TypeVar

from generator.base import limits
from generator.base.errors import TemplateError, TooFaint, UndefinedValue
from generator.base.expression import Expression, Scope
from generator.base.functions import FUNCTIONS, flatten
from generator.base.operations import PLAIN_NUMBERS, Value
from generator.solver.distributions import InvalidModel
from generator.solver.model import Unknown

T = TypeVar("T")
Pins = dict[str, Value]


def attempt(function: Callable[[T], Value], argument: T, otherwise: Value) -> Value:
    """The function's value, or `otherwise` where this value of the unknown gives none."""
    limits.spend(20)
    try:
        return function(argument)
    except (InvalidModel, TooFaint, UndefinedValue, ZeroDivisionError, OverflowError):
        return otherwise


def in_floats(function: Callable[[T], Value], otherwise: float) -> Callable[[T], float]:
    def height(argument: T) -> float:
        try:
            value = float(attempt(function, argument, otherwise))
        except OverflowError:
            return otherwise
        return otherwise if math.isnan(value) else value

    return height


def listed(unknown: Unknown) -> Sequence[Value]:
    """All its values, or none if it is a real number."""
    if unknown.candidates or not unknown.whole:
        return unknown.candidates
    if unknown.high - unknown.low > limits.OUTCOMES:
        raise limits.LimitError(f"An unknown has more than {limits.OUTCOMES:,} values to try.")
    return range(math.ceil(unknown.low), math.floor(unknown.high) + 1)


def landmarks(params: Scope, expressions: Iterable[Expression]) -> list[float]:
    """The fixed numbers in these expressions, such as data and means. Narrow peaks lie by them."""
    found: set[float] = set()
    for expression in expressions:
        for part in _fixed_parts(expression, frozenset(expression.names & params.keys())):
            with suppress(TemplateError, OverflowError):
                values = flatten(part.evaluate(params))
                found.update(float(x) for x in values if type(x) in PLAIN_NUMBERS)
    return sorted(x for x in found if 1e-100 < abs(x) < 1e100)


@cache
def _fixed_parts(expression: Expression, params: frozenset[str]) -> list[Expression]:
    def largest(node: ast.AST) -> Iterator[Expression]:
        inner = list(ast.walk(node))
        names = {name.id for name in inner if isinstance(name, ast.Name)}
        calls = {getattr(call.func, "id", "") for call in inner if isinstance(call, ast.Call)}
        is_fixed = calls <= FUNCTIONS.keys() and names - calls <= params
        if is_fixed and isinstance(node, ast.expr) and not isinstance(node, ast.Slice):
            yield Expression(node)
        else:
            for child in ast.iter_child_nodes(node):
                yield from largest(child)

    return list(largest(expression.node))
