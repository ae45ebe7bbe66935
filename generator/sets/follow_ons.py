"""What the steps come to for a learner who reads the table, or carries on from rounded answers."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from generator.base import normal_table
from generator.base.numbers import NUMBERS, Number, round_half_up
from generator.language.expression import Expression, Form, Scope
from generator.language.functions import FUNCTIONS
from generator.language.limits import passing_over_faults
from generator.language.operations import Value
from generator.sets.variant import Variant

Phi = Callable[[Number], Value]

_PHI = "$phi"
_SEARCH = 20
"""Working that looks up more values of z than this is searching the table for a chance."""


class Rounded(NamedTuple):
    """An earlier part's answer."""

    steps: tuple[str, ...]
    places: dict[Value, int]
    """Its true value in each form that a step may hold, and the places asked of that form."""


def follow_ons(
    variant: Variant, expression: Expression, earlier: Sequence[Rounded] = ()
) -> list[Value]:
    """The expression's value for each way to read the table and to carry answers on."""
    steps = variant.case.needs(expression)
    earlier = [one for one in earlier if any(name in steps for name in one.steps)]
    if not earlier and not variant.case.needs_normal_table:
        return []
    sizes = sorted({0, 1, 2, len(earlier)})
    carried = [chosen for size in sizes for chosen in combinations(earlier, size)]
    readings = _readings(variant, expression) if variant.case.needs_normal_table else []
    ways = list(product([None, *readings], carried))
    results = []
    for phi, chosen in ways[1:]:  # The first is the exact working.
        with passing_over_faults():  # A rounded value may lead nowhere, as where a count is needed.
            results.append(_rework(variant, expression, phi, chosen))
    return results


def _readings(variant: Variant, expression: Expression) -> list[Phi]:
    """The ways to read the table that differ on this working."""
    looked_up: set[Number] = set()

    def record(z: Number) -> Value:
        looked_up.add(z)
        return FUNCTIONS["phi"](z)

    _rework(variant, expression, record, ())
    if len(looked_up) > _SEARCH:
        return [way for way in normal_table.BACKWARDS if way.past_the_end == 1]
    distinct = {tuple(map(way, looked_up)): way for way in normal_table.FORWARDS}
    return list(distinct.values()) if looked_up else []


def _rework(
    variant: Variant, expression: Expression, phi: Phi | None, carried: Sequence[Rounded]
) -> Value:
    scope = {**variant.params, _PHI: phi}

    def evaluate(own: Expression) -> Value:
        return (_by_table(own) if phi and "phi" in own.calls else own).evaluate(scope)

    for name in variant.case.needs(expression):
        places = {k: v for one in carried if name in one.steps for k, v in one.places.items()}
        found = evaluate(variant.case.steps[name])
        scope[name] = _carried(variant.values[name], found, places) if places else found
    return evaluate(expression)


def _carried(true: Value, found: Value, places: dict[Value, int]) -> Value:
    if isinstance(true, tuple) and len(true) == len(found):
        return tuple(_carried(*pair, places) for pair in zip(true, found, strict=True))
    if true in places and isinstance(found, NUMBERS):
        return round_half_up(found, places[true])
    return found


def _look_up(scope: Scope, x: Expression) -> Value:
    return scope[_PHI](x.evaluate(scope))


@lru_cache(maxsize=1024)
def _by_table(expression: Expression) -> Expression:
    return Expression(expression.node, {**FUNCTIONS, "phi": Form(_look_up)}, expression.place)
