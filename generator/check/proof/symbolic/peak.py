"""Where a function of one variable is greatest, shown by the sign of its slope."""

import math

from generator.check.proof.errors import Unprovable
from generator.check.proof.symbolic.calculus import (
    Function,
    Piece,
    at_cuts,
    derivative,
    is_endless,
    pieces,
    value_at,
    variable,
)
from generator.check.proof.symbolic.values import Symbolic, sign
from generator.language.operations import Value
from generator.solver.distributions.base import InvalidModel


def peak(function: Function, low: Value, high: Value, *, stationary: bool) -> tuple[Value, Value]:
    """The one place where a function is greatest, and its value: it rises to there, then falls."""

    def height(point: Value) -> Value:
        value = function(point)
        if value == math.inf:
            raise Unprovable("the function rises without end")
        return None if is_endless(value) else value

    def trend(point: Value) -> tuple[Value, int] | None:
        value = height(point)
        return None if value is None else (value, sign(derivative(value, point)))

    with variable() as x:
        found = pieces(trend, x, low, high)
        cuts = at_cuts(height, x, found)
        if not any(piece.value for piece in found) and all(each is None for _, each in cuts):
            raise InvalidModel("No value of the unknown makes the model and data possible.")
        top = _turning_point(found)
        best, at_best = cuts[top]
        if at_best is None:
            raise Unprovable("the function never reaches its best value")
        if stationary:
            sides = _beside(found, top)
            if len(sides) < 2 or any(value_at(derivative(s, x), x, best) != 0 for s in sides):
                raise Unprovable("its best value is at a boundary or a corner")
        for at, (cut, formula) in enumerate(cuts):
            _check_unbroken(formula, _beside(found, at), x, cut)
        return best, value_at(at_best, x, best)


def _turning_point(found: list[Piece]) -> int:
    """How many pieces come before the peak."""
    possible = [at for at, piece in enumerate(found) if piece.value]
    if not possible or len(possible) <= possible[-1] - possible[0]:
        raise Unprovable("the values open to its unknown do not form one interval")
    trends = [found[at].value[1] for at in possible]
    if 0 in trends or trends != sorted(trends, reverse=True):
        raise Unprovable("the function does not simply rise to one peak and then fall")
    return possible[0] + trends.count(1)


def _beside(found: list[Piece], cut: int) -> list[Value]:
    """The function's formulas just below and above a cut, where it has any."""
    return [piece.value[0] for piece in found[max(cut - 1, 0) : cut + 1] if piece.value]


def _check_unbroken(formula: Value, sides: list[Value], x: Symbolic, cut: Value) -> None:
    """A jump, or a lone possible value among impossible ones, could hide a higher point."""
    if formula is None:
        is_unbroken = len(sides) < 2
    else:
        height = value_at(formula, x, cut)
        is_unbroken = bool(sides) and all(value_at(side, x, cut) == height for side in sides)
    if not is_unbroken:
        raise Unprovable("the function jumps")
