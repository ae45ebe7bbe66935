"""Compares a result of the solver with draws, in standard errors.

Each comparison returns the estimate and its distance from the result, or raises Unsampleable
where the draws are too few to say anything.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

import numpy

from generator.check.simulation.arrays import RARE, Array, Sampled, Unsampleable, as_floats
from generator.language import limits
from generator.language.functions import flatten
from generator.language.operations import Value

STANDARD_ERRORS = 7
"""A right probability is this far off less than once in 10**10 times, however small it is."""
FEWEST_DRAWS = 200
_FEWEST_EFFECTIVE = 40
_ROUNDING = 1e-7

Groups = Sequence[tuple[tuple[Value, ...], int]]
"""The values of a query's arguments in each group of draws, and the group's size."""


class Gap(NamedTuple):
    estimate: str
    errors: float


def _holds(event: Value) -> Array:
    return numpy.prod(numpy.broadcast_arrays(*map(as_floats, flatten(event)), 1.0), axis=0) != 0


def columns(groups: Groups, *, is_event: bool, has_condition: bool) -> list[Array]:
    """An array for each argument, of the draws that meet the last one if that is a condition."""

    def column(at: int, read: Callable[[Value], Array]) -> Array:
        return numpy.concatenate([numpy.broadcast_to(read(own[at]), size) for own, size in groups])

    count = len(groups[0][0]) - has_condition
    found = [column(at, _holds if is_event else as_floats) for at in range(count)]
    if has_condition:
        is_met = column(count, _holds)
        found = [draws[is_met] for draws in found]
    if len(found[0]) < FEWEST_DRAWS:
        raise Unsampleable("its condition is too rare")
    return found


def _share_errors(hits: int, draws: int, chance: float) -> float:
    """The root of the likelihood ratio statistic: Chernoff's bound on it needs no large sample."""
    chance = min(max(chance, 1e-300), 1 - 1e-16)
    pairs = ((hits, chance), (draws - hits, 1 - chance))
    return math.sqrt(max(0, 2 * sum(k * math.log(k / draws / p) for k, p in pairs if k)))


def share_gap(event: Array, chance: float) -> Gap:
    hits = int(numpy.count_nonzero(event))
    errors = _share_errors(hits, len(event), chance) if -1e-6 < chance < 1 + 1e-6 else math.inf
    if errors <= STANDARD_ERRORS and min(hits, len(event) - hits) < RARE and 0 < chance < 1:
        raise Unsampleable("its event is too rare or too sure")
    return Gap(f"{hits / len(event):.4g}", errors)


def moment_gap(query: str, value: float, x: Array, y: Array = None) -> Gap:
    """For E, var, sd, cov and corr. Each is an average of terms, whose spread gives its error."""
    y = x if y is None else y
    if not (numpy.isfinite(x).all() and numpy.isfinite(y).all()):
        raise Unsampleable("some draws have no value")
    dx, dy = x - x.mean(), y - y.mean()
    scale, size = float(dx.std() * dy.std()), float(numpy.abs(x).max() * numpy.abs(y).max())
    if query == "E":
        estimate, terms, scale, size = x.mean(), dx, 0, math.sqrt(size)
    elif query == "corr":
        if not scale:
            raise Unsampleable("a variable did not vary")
        dx, dy = dx / dx.std(), dy / dy.std()
        estimate = (dx * dy).mean()
        terms, scale, size = dx * dy - estimate / 2 * (dx * dx + dy * dy), 2, size / scale
    else:
        estimate = (dx * dy).mean()
        terms = dx * dy - estimate
    target = math.copysign(value * value, value) if query == "sd" else value
    # Centring on the sample's own mean adds an error that shrinks faster, but never to nothing.
    floor = STANDARD_ERRORS * scale / len(x) + _ROUNDING * abs(target) + 1e-13 * size + 1e-300
    error = float(terms.std()) / math.sqrt(len(x))
    squares = terms * terms
    if error > floor and squares.sum() ** 2 < _FEWEST_EFFECTIVE * (squares * squares).sum():
        raise Unsampleable("a few large draws outweigh the rest")
    shown = math.sqrt(estimate) if query == "sd" else estimate
    return Gap(f"{shown:.4g}", float(abs(estimate - target) / (error + floor)))


def dependence(groups: Groups) -> float:
    """How far the first two arguments are from independent, given any third, in the worst cell."""
    strata: dict[Value, Counter[tuple[Value, Value]]] = defaultdict(Counter)
    for values, size in groups:
        for (a, b, *given), count in _tallied(values, size):
            strata[tuple(given)][a, b] += count
    worst = 0.0
    for cells in strata.values():
        rows, across = Counter[Value](), Counter[Value]()
        for (a, b), count in cells.items():
            rows[a] += count
            across[b] += count
        limits.spend(10 * len(rows) * len(across))
        total = cells.total()
        for a, b in product(rows, across):
            worst = max(worst, _share_errors(cells[a, b], rows[a], across[b] / total))
    return worst


def _tallied(values: tuple[Value, ...], size: int) -> list[tuple[tuple[Value, ...], int]]:
    """Each combination of the arguments' values in one group, and how often it was drawn."""
    lists = [flatten(value) for value in values]
    many = [item.draws for items in lists for item in items if isinstance(item, Sampled)]
    if not many:
        return [(tuple(lists), size)]
    limits.spend(size * len(many))
    tallied = []
    for row, count in Counter(map(tuple, numpy.round(many, 9).T.tolist())).items():
        drawn = iter(row)
        combination = (
            tuple(next(drawn) if isinstance(item, Sampled) else item for item in items)
            for items in lists
        )
        tallied.append((tuple(combination), count))
    return tallied
