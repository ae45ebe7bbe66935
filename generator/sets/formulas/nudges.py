"""Small changes to a number or a list, the likeliest to leave a model valid first."""

from collections.abc import Iterator
from itertools import pairwise

from generator.base.numbers import NUMBERS, Fraction, is_whole
from generator.language.expression import Expression, Scope
from generator.language.operations import Value


def is_number(value: Value) -> bool:
    return isinstance(value, NUMBERS) and not isinstance(value, bool)


def nudged(value: Value, odd: int) -> Iterator[Value]:
    """Values near this one. A fraction moves by one part in `odd`; a list, an item at a time."""
    if is_number(value):
        if is_whole(value):
            # It may be a count, so it stays whole for as long as there is hope.
            yield from (value + step for step in (1, 2, -1, -2, value, 10, 100))
        share = Fraction(1, odd)
        yield from (value * (1 + share), value * (1 - share)) if value else (share,)
    elif isinstance(value, tuple):
        for at, item in enumerate(value):
            for other in nudged(item, odd):
                yield _with(value, {at: other})
                if is_number(item) and is_number(value[at - 1]) and len(value) > 1:
                    yield _with(value, {at: other, at - 1: value[at - 1] + item - other})
            if not is_number(item):
                yield from (_with(value, {at: other}) for other in dict.fromkeys(value))


def _with(items: tuple[Value, ...], changes: dict[int, Value]) -> tuple[Value, ...]:
    changed = list(items)
    for at, item in changes.items():
        changed[at] = item
    return tuple(changed)


def balanced(name: str, values: Scope, odd: int) -> Iterator[Scope]:
    """One fraction up and another down, for chances that must still add up to 1."""
    for other in _fellow_fractions(name, values):
        shift = min(values[name], values[other]) * Fraction(1, odd)
        yield {name: values[name] + shift, other: values[other] - shift}


def set_to(name: str, value: Value, values: Scope) -> Iterator[Scope]:
    """That change alone, then with each other fraction making up for it."""
    yield {name: value}
    for other in _fellow_fractions(name, values):
        if 0 < (rest := values[other] + values[name] - value) < 1:
            yield {name: value, other: rest}


def _fellow_fractions(name: str, values: Scope) -> list[str]:
    fractions = [key for key, value in values.items() if is_number(value) and 0 < value < 1]
    return [key for key in fractions if key != name] if name in fractions else []


def lengthened(values: Scope, length: int, extra: int) -> Scope:
    """Each list of that length with its first items again, or with zeros if it adds up to 1."""
    return {
        name: value + ((0,) * extra if _are_shares(value) else (value * extra)[:extra])
        for name, value in values.items()
        if isinstance(value, tuple) and len(value) == length > 0
    }


def _are_shares(items: tuple[Value, ...]) -> bool:
    return all(map(is_number, items)) and sum(items) == 1


def in_form(new: Value, old: Value, definition: Expression | None, values: Scope) -> Value:
    """A changed list with what its definition promises, such as being sorted; None if it cannot."""
    if not (definition and isinstance(old, tuple) and all(map(is_number, (*old, *new)))):
        return new
    calls, rises = definition.calls, [later - item for item, later in pairwise(old)]
    if len(new) == len(old):
        is_shared_out = "split" in calls and sum(old) in map(values.get, definition.names)
        if is_shared_out and sum(new) != sum(old):
            return None
        if calls & {"distinct", "unique"} and len(set(new)) < len(set(old)) == len(old):
            return None
    is_written_in_order = not calls and len(old) > 2 and min(rises) > 0 and not _are_shares(old)
    if is_written_in_order or ("sorted" in calls and min(rises, default=0) >= 0):
        return tuple(sorted(new))
    return new
