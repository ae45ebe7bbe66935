"""Values far from a hidden number: of moderate size, on either side, or past another symbol."""

import math
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from generator.base.numbers import Fraction, is_whole, places_for_figures, round_half_up
from generator.language.expression import Scope
from generator.language.functions import flatten
from generator.language.operations import Value
from generator.sets.formulas.nudges import is_number

SHARES = (1.0, 0.75, 0.5, 0.25, 0.125, 0.03)
"""Of the way to a far value, for where `require` or the model does not allow all of it."""
_TENTH = Fraction(1, 10)
_LARGEST_MODERATE = 20
_LOW_CHANCE = Fraction(7, 100)


def numbers_in(values: Iterable[Value]) -> list[Value]:
    return [item for item in flatten(tuple(values)) if is_number(item) and abs(item) != math.inf]


def is_moderate(value: Value) -> bool:
    return all(
        size in (0, 1) or (_TENTH <= size <= _LARGEST_MODERATE and abs(size - 1) >= _TENTH)
        for size in map(abs, numbers_in([value]))
    )


def moderated(values: Scope, landmarks: Collection[Value], share: float, turn: int) -> Scope:
    """The values brought to a moderate size, which differs for each turn.

    Signs are kept, and so is their order among themselves and the landmarks, which a formula may
    rightly take for granted. A landmark of extreme size would defeat the purpose, and is passed.
    """
    sizes = {abs(number) for number in numbers_in(values.values())}
    fixed: set[Value] = {0, Fraction(1, 2), 1, math.inf}
    fixed |= {abs(mark) for mark in landmarks if 0.01 <= abs(mark) <= 1000}
    fixed |= {size for size in sizes if size < 1 and is_moderate(size)}
    new: dict[Value, Value] = {}
    for low, group in groupby(sorted(sizes - fixed), lambda s: max(m for m in fixed if m < s)):
        between, high = list(group), min(mark for mark in fixed if mark > low)
        for rank, size in enumerate(between, 1):
            if low < 1:
                target = low + (high - low) * Fraction(3 * rank + turn, 3 * len(between) + 3)
            else:
                target = min(size, math.floor(low) + rank + turn)
            new[size] = toward(size, target, share)
    return {name: _mapped(value, new) for name, value in values.items()}


def _mapped(value: Value, sizes: dict[Value, Value]) -> Value:
    if isinstance(value, tuple):
        return tuple(_mapped(item, sizes) for item in value)
    if is_number(value) and abs(value) in sizes:
        return sizes[abs(value)] * (-1 if value < 0 else 1)
    return value


def toward(size: Value, target: Value, share: float) -> Value:
    """Part of the way, in orders of magnitude; between two chances, in those of their odds."""
    if share == 1 or size == target:
        return target
    are_chances = 0 < size < 1 and target < 1
    start, end = (x / (1 - x) if are_chances else x for x in (size or 1, target))
    blend = math.exp((1 - share) * _log(start) + share * _log(end))
    if is_whole(size) and is_whole(target):
        return round(blend)
    short = round_half_up(blend, places_for_figures(blend, 3))
    return short / (1 + short) if are_chances else short


def _log(size: Value) -> float:
    top, bottom = size.as_integer_ratio()
    return math.log(top) - math.log(bottom)


def far_from(value: Value, others: Iterable[Value]) -> Iterator[list[Value]]:
    """Each way to go, with its farthest value first: down, up, and past each of the others.

    The sign is kept, since a formula may be meant only for natural values. So is being whole.
    """
    sign, size = -1 if value < 0 else 1, abs(value)
    if 0 < size < 1:
        targets = [min(size / 4, _LOW_CHANCE), 1 - min((1 - size) / 4, _LOW_CHANCE)]
    else:
        targets = [max(size // 5, min(size - 1, 2)) if is_whole(size) else size / 5, 5 * size + 3]
    for other in (sign * other for other in others if sign * other > 0 and other != value):
        beyond = other * (Fraction(4, 3) if other > size else Fraction(2, 3))
        if is_whole(size):
            beyond = math.ceil(beyond) if other > size else math.floor(beyond)
        elif size < other < 1:
            beyond = min(beyond, (1 + other) / 2)
        targets.append(beyond)
    for target in dict.fromkeys(targets):
        if target > 0:
            steps = dict.fromkeys(sign * toward(size, target, share) for share in SHARES)
            yield [step for step in steps if step != value]


def keeps_order(old: Value, new: Value, others: Iterable[Value]) -> bool:
    """Whether a number stays on its side of each of the others. It may leave one that it equals."""
    if not is_number(old):
        return True
    return all(other == old or (old - other) * (new - other) > 0 for other in others)
