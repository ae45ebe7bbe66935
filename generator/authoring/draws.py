"""The functions that draw a template's params. Each choice is an index from the scope's chooser."""

import math
from itertools import pairwise
from typing import Protocol

from generator.base.errors import TemplateError
from generator.base.numbers import EXACT
from generator.language.expression import Expression, Form, Functions, Scope
from generator.language.functions import FUNCTIONS, allow_length, as_list, make_list
from generator.language.operations import Value, divide, whole

CHOOSER = "$chooser"


class Chooser(Protocol):
    def below(self, count: int) -> int:
        """A whole number from 0 to count - 1."""


def _one_of(scope: Scope, first: Expression, *others: Expression) -> Value:
    if others:
        return (first, *others)[scope[CHOOSER].below(len(others) + 1)].evaluate(scope)
    values = first.evaluate(scope)
    if not isinstance(values, tuple):
        return values
    if not values:
        raise TemplateError("There is nothing to draw from an empty list.")
    return values[scope[CHOOSER].below(len(values))]


def _between(
    scope: Scope, low: Expression, high: Expression, step: Expression | None = None
) -> Value:
    first, last = low.evaluate(scope), high.evaluate(scope)
    stride = step.evaluate(scope) if step else 1
    if not all(isinstance(number, EXACT) for number in (first, last, stride)):
        raise TemplateError("`between` needs exact numbers.")
    if stride <= 0 or last < first:
        raise TemplateError("`between` needs low <= high, and a step above 0.")
    if not step and (last - first) % 1:
        raise TemplateError("`between` needs a step here.", fix="Write between(0.1, 0.5, 0.01).")
    return first + stride * scope[CHOOSER].below(math.floor(divide(last - first, stride)) + 1)


def _draws(scope: Scope, count: Expression, each: Expression) -> Value:
    size = allow_length(whole(count.evaluate(scope), "The number of draws"))
    return make_list([each.evaluate(scope) for _ in range(size)])


def _take(scope: Scope, count: int, items: list[Value]) -> tuple[Value, ...]:
    if not 0 <= count <= len(items):
        raise TemplateError(f"{count} different items cannot be drawn from {len(items)}.")
    return tuple(items.pop(scope[CHOOSER].below(len(items))) for _ in range(count))


def _distinct(scope: Scope, count: Expression, items: Expression) -> Value:
    size = whole(count.evaluate(scope), "The number of draws")
    return _take(scope, size, list(as_list(items.evaluate(scope))))


def _shuffled(scope: Scope, items: Expression) -> Value:
    listed = list(as_list(items.evaluate(scope)))
    return _take(scope, len(listed), listed)


def _split(
    scope: Scope, total: Expression, parts: Expression, step: Expression | None = None
) -> Value:
    """Positive multiples of `step` that add up to `total`."""
    stride = step.evaluate(scope) if step else 1
    units = allow_length(whole(divide(total.evaluate(scope), stride), "total / step"))
    count = whole(parts.evaluate(scope), "The number of parts")
    cuts = sorted(_take(scope, count - 1, list(range(1, units))))
    return tuple((high - low) * stride for low, high in pairwise([0, *cuts, units]))


DRAWS: Functions = {
    "one_of": Form(_one_of),
    "between": Form(_between),
    "draws": Form(_draws),
    "distinct": Form(_distinct),
    "shuffled": Form(_shuffled),
    "split": Form(_split),
}
PARAM_FUNCTIONS: Functions = {**FUNCTIONS, **DRAWS}


def is_drawn(definition: Expression) -> bool:
    return not definition.calls.isdisjoint(DRAWS)


def is_derived(definition: Expression) -> bool:
    return bool(definition.names) and not is_drawn(definition)
