"""What every search over an unknown needs: its values, and the numbers near which to look."""

import ast
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from generator.base.errors import TemplateError, TooFaint, UndefinedValue, Unsettled
from generator.base.numbers import Fraction
from generator.language import limits
from generator.language.expression import Expression, Scope
from generator.language.functions import flatten
from generator.language.operations import PLAIN_NUMBERS, Value
from generator.language.syntax import calls_in
from generator.solver.distributions.base import InvalidModel
from generator.solver.model import Unknown
from generator.solver.numerics.feasible import Demand
from generator.solver.query import holds_a_query

T = TypeVar("T")
R = TypeVar("R")
Pins = dict[str, Value]
Validity = Callable[[Pins], list[Demand]]


class Hints(NamedTuple):
    """What a search knows of the model, beyond the function that it samples."""

    landmarks: Sequence[float]
    validity: Validity
    breaks: Callable[[Pins, str], Sequence[float]] = lambda pins, name: ()
    """Where a query jumps as the named unknown moves, with the others at these values."""


def attempt(function: Callable[[T], R], argument: T, otherwise: R) -> R:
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


def beside(points: Iterable[float], unknown: Unknown) -> list[Value]:
    """Each point as a plain fraction, and a little to each side of it."""
    exact = (Fraction(x).limit_denominator(10**9) for x in points)
    near = (x + side * (abs(x) or 1) / Fraction(10**7) for x in exact for side in (0, -1, 1))
    return [x for x in near if unknown.low <= x <= unknown.high]


class Patchy:
    """A function of one unknown that the solver cannot settle everywhere, as where a mean is
    infinite. A search may pass over such a stretch, if the function turns away from its goal there.
    """

    def __init__(self, function: Callable[[float], float], otherwise: float) -> None:
        self.function, self.otherwise = function, otherwise
        self.met: dict[float, float | Unsettled] = {}

    def __call__(self, x: float) -> float:
        try:
            self.met[x] = height = self.function(x)
        except Unsettled as problem:
            self.met[x], height = problem, self.otherwise
        return height

    def require_nothing_missed(self, merit: Callable[[float], float]) -> None:
        """Raises what was passed over, unless merit falls on the way to each such stretch."""
        if not (problems := [own for own in self.met.values() if isinstance(own, Unsettled)]):
            return
        for _ in range(8):
            for a, b in pairwise(sorted(self.met)):
                if self._is_gap(a) != self._is_gap(b) and b - a > 1e-3 * max(-a, b):
                    self((a + b) / 2)
        settled = [own for own in self.met.values() if not isinstance(own, Unsettled)]
        if sum(map(math.isfinite, settled)) < 3:
            raise problems[0]
        for pair in pairwise(sorted(self.met)):
            near, gap = sorted(pair, key=self._is_gap)
            if self._is_gap(gap) and not self._is_gap(near):
                back = near + math.copysign(max(2e-3 * abs(near), abs(near - gap)), near - gap)
                here, before = merit(self(near)), merit(self(back))
                if math.isfinite(before) and here > before + 1e-6 * abs(before):
                    raise problems[0]

    def _is_gap(self, x: float) -> bool:
        return isinstance(self.met[x], Unsettled)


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
        names = {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
        is_fixed = not holds_a_query(node) and names - calls_in(node) <= params
        if is_fixed and isinstance(node, ast.expr) and not isinstance(node, ast.Slice):
            yield Expression(node)
        else:
            for child in ast.iter_child_nodes(node):
                yield from largest(child)

    return list(largest(expression.node))
