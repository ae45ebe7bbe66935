"""Takes a formula far from its hidden numbers, where one that is only nearly right fails."""

from collections.abc import Collection, Iterator

from generator.base.numbers import Number
from generator.language.definitions import resting_on
from generator.language.expression import Scope
from generator.sets.formulas.far_values import (
    SHARES,
    far_from,
    is_moderate,
    keeps_order,
    moderated,
    numbers_in,
)
from generator.sets.formulas.nudges import set_to
from generator.sets.formulas.points import Point, Points

_TURNS = 2
"""Points with every symbol moderate. Where all others are lost in rounding, these must differ."""


def widen(found: Points, constants: Collection[str]) -> None:
    found.renew()
    base = centre = found.points[-1]
    hidden = movable(found.inputs(base.variant), found.symbols.hidden)
    extreme = [name for name, value in hidden.items() if not is_moderate(value)]
    # Among floats, moderate numbers can still make a term too small to see, as in exp(-9 * 9).
    if extreme or any(isinstance(side, float) for pair in base.results for side in pair):
        for turn in range(_TURNS):
            if found.reach(base, _all_moderate(found, base, turn)):
                centre = found.points[-1]
    for name in extreme:
        found.reach(base, _one_moderate(found, base, name))
    values = found.inputs(centre.variant)
    for name in movable(values, constants):
        for changes in _far(found, centre, name, values):
            found.reach(centre, changes)


def movable(values: Scope, names: Collection[str]) -> Scope:
    """Those that hold numbers, less any that may be the length of a list among the values."""
    lengths = [len(value) for value in values.values() if isinstance(value, tuple)]
    return {
        name: value
        for name, value in values.items()
        if name in names and numbers_in([value]) and value not in lengths
    }


def _landmarks(found: Points, values: Scope, moving: Collection[str]) -> list[Number]:
    still = (value for name, value in values.items() if name not in moving)
    return [*found.symbols.literals, *numbers_in(still)]


def _all_moderate(found: Points, base: Point, turn: int) -> Iterator[Scope]:
    """What is drawn from other params is drawn again from their new values, to stay in step."""
    symbols, values = found.symbols, found.inputs(base.variant)
    later = {
        name for name in values if not (symbols.behind([name]) - {name}).isdisjoint(symbols.hidden)
    }
    earlier = {name: value for name, value in values.items() if name not in later}
    first = movable(earlier, symbols.hidden)
    for share in SHARES:
        change = moderated(first, _landmarks(found, earlier, first), share, turn)
        if later and (variant := found.redrawn(base, change)):
            drawn = found.inputs(variant)
            rest = movable(drawn, later.intersection(symbols.hidden))
            if not all(map(is_moderate, rest.values())):
                new = moderated(rest, _landmarks(found, drawn, rest), share, turn)
                new = {name: found.in_form(variant, name, value) for name, value in new.items()}
                if None not in new.values():
                    yield change | {name: drawn[name] for name in later} | new
        if change != first:
            yield change


def _one_moderate(found: Points, base: Point, name: str) -> Iterator[Scope]:
    values = found.inputs(base.variant)
    others = _landmarks(found, values, resting_on([name], found.symbols.params))
    for share in SHARES:
        change = moderated({name: values[name]}, others, share, 0)
        if change[name] != values[name] and keeps_order(values[name], change[name], others):
            yield change


def _far(found: Points, base: Point, name: str, values: Scope) -> Iterator[Iterator[Scope]]:
    """For each way in which a constant can go, the changes to try."""
    value = values[name]
    if isinstance(value, tuple):
        for other in dict.fromkeys((value[::-1], value[1:] + value[:1])):
            yield iter([{name: other}])
        return
    others = numbers_in(found.value(base.variant, symbol) for symbol in found.names)
    hidden = {key: values[key] for key in found.symbols.hidden}
    for way in far_from(value, others):
        yield (change for far in way for change in set_to(name, far, hidden))
