"""Where a function of one variable is greatest, shown by the sign of its slope."""

from generator.base.operations import Value
from generator.check.symbolic import sign
from generator.check.symbolic_algebra import Unprovable
from generator.check.symbolic_calculus import (
    Function,
    at_point,
    derivative,
    is_endless,
    pieces,
    value_at,
    variable,
)


def peak(function: Function, low: Value, high: Value, *, stationary: bool) -> tuple[Value, Value]:
    """The one place where a function is greatest, and its value: it rises to there, then falls."""
    with variable() as x:

        def trend(point: Value) -> tuple[Value, int] | None:
            height = function(point)
            return None if is_endless(height) else (height, sign(derivative(height, x)))

        found = pieces(trend, x, low, high)
        possible = [at for at, piece in enumerate(found) if piece.value]
        trends = [found[at].value[1] for at in possible]
        if not possible or len(possible) <= possible[-1] - possible[0]:
            raise Unprovable("the values open to its unknown do not form one interval")
        if 0 in trends or trends != sorted(trends, reverse=True):
            raise Unprovable("the function does not simply rise to one peak and then fall")
        run = [found[at] for at in possible]
        ends = [run[0].low, *(piece.high for piece in run)]
        best = ends[rising := trends.count(1)]
        if is_endless(best):
            raise Unprovable("the function rises without end")
        if stationary and (
            rising in (0, len(run)) or value_at(derivative(run[rising].value[0], x), x, best) != 0
        ):
            raise Unprovable("its best value is at a boundary or a corner")
        # No jump may hide a higher point, nor may a lone possible value among impossible ones.
        for at, end in enumerate([low, *(piece.high for piece in found)]):
            formula = None if is_endless(end) else at_point(function, x, end)
            beside = [piece.value[0] for piece in found[max(at - 1, 0) : at + 1] if piece.value]
            if formula is None or is_endless(formula):
                if end is best or len(beside) > 1:
                    raise Unprovable("the function has no value at a point where it needs one")
                continue
            height = value_at(formula, x, end)
            if not beside or any(value_at(side, x, end) != height for side in beside):
                raise Unprovable("the function jumps")
            if end is best:
                highest = height
    return best, highest
