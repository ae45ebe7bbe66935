"""Draws over symbols. A number becomes a symbol with its list of values; the rest is branched on."""

import ast
import math
from dataclasses import dataclass, replace
from itertools import combinations

import sympy

from generator.base.expression import Expression, Form, Functions, Scope
from generator.base.functions import FUNCTIONS, allow_length, as_list
from generator.base.numbers import EXACT, Number
from generator.base.operations import Value, divide, operate, whole
from generator.build.draws import CHOOSER, DRAWS
from generator.check.symbolic import Symbolic, expr_of
from generator.check.symbolic_algebra import Unprovable
from generator.check.symbolic_bounds import NONZERO, POSITIVE, ZERO, Signs
from generator.check.symbolic_region import Split, here

_MOST_VALUES = 20_000
_MOST_RELATED = 12
"""Items of one draw that are kept as symbols, with a fact about each pair."""


class Impossible(Exception):
    """No variant lies in this region."""


@dataclass
class SymbolChooser:
    """Names each draw of one param by its turn, so that every evaluation names it alike."""

    param: str
    turn: int = 0

    def symbol(self, values: tuple[Number, ...]) -> Value:
        self.turn += 1
        symbol = sympy.Symbol(f"{self.param} {self.turn}")
        values = here().declare(symbol, values)
        return Symbolic(symbol) if len(values) > 1 else values[0]

    def below(self, count: int) -> int:
        return whole(self.symbol(_steps(0, count - 1, 1)))


def _steps(first: Number, last: Number, stride: Number) -> tuple[Number, ...]:
    count = math.floor(divide(last - first, stride)) + 1
    if count > _MOST_VALUES:
        raise Unprovable(f"a param has more than {_MOST_VALUES:,} values")
    here().algebra.spend(count // 4)
    return tuple(first + stride * step for step in range(count))


def _original(name: str, scope: Scope, *arguments: Expression | None) -> Value:
    form = DRAWS[name]
    assert isinstance(form, Form)
    return form.function(scope, *arguments)


def _assume(value: Value, signs: Signs) -> None:
    if signs.isdisjoint(here().signs(expr_of(value))):
        raise Impossible
    if isinstance(value, Symbolic):
        here().assume(value.expr, signs)


def _are_numbers(values: Value) -> bool:
    return all(isinstance(value, EXACT) and not isinstance(value, bool) for value in values)


def _possible_values(scope: Scope, option: Expression, listed: bool) -> tuple[Value, ...]:
    """All that one option of `one_of` can give, or (None,) where that is no fixed list."""
    trial = replace(here())
    try:
        with trial.entered():
            value = option.evaluate(scope | {CHOOSER: SymbolChooser(f"trial {len(trial.domains)}")})
    except Split:
        return (None,)
    fresh = trial.domains.keys() - here().domains.keys()
    if isinstance(value, Symbolic) and fresh == {value.expr} and trial.facts == here().facts:
        return trial.domains[value.expr]
    return (None,) if fresh else value if listed and isinstance(value, tuple) else (value,)


def _one_of(scope: Scope, first: Expression, *others: Expression) -> Value:
    values = [v for option in (first, *others) for v in _possible_values(scope, option, not others)]
    if values and _are_numbers(values):
        return scope[CHOOSER].symbol(tuple(sorted(set(values))))
    return _original("one_of", scope, first, *others)


def _fixed(value: Value) -> Value:
    if isinstance(value, Symbolic):
        raise Split(value.expr)
    return value


def _most(value: Value) -> Number:
    if isinstance(most := here().bounds(expr_of(value))[1], float):
        raise Split(expr_of(value))
    return most


def _between(
    scope: Scope, low: Expression, high: Expression, step: Expression | None = None
) -> Value:
    first, last = low.evaluate(scope), high.evaluate(scope)
    stride = _fixed(step.evaluate(scope)) if step else 1
    width = last - first
    if stride <= 0 or width < 0 or (not step and width != operate("floor", width)):
        raise Unprovable("the range of a param may be invalid")
    start, offset = (0, first) if isinstance(first, Symbolic) else (first, 0)
    value = offset + scope[CHOOSER].symbol(_steps(start, start + _most(width), stride))
    _assume(last - value, POSITIVE | ZERO)
    return value


def _distinct(scope: Scope, count: Expression, items: Expression) -> Value:
    size = whole(count.evaluate(scope))
    listed = list(as_list(items.evaluate(scope)))
    chooser: SymbolChooser = scope[CHOOSER]
    if not 0 <= size <= len(listed):
        raise Unprovable("it may draw more items than there are")
    if size > _MOST_RELATED:
        raise Unprovable("it draws too many different items")
    if not _are_numbers(listed) or len(set(listed)) < len(listed):
        return tuple(listed.pop(chooser.below(len(listed))) for _ in range(size))
    drawn = tuple(chooser.symbol(tuple(sorted(listed))) for _ in range(size))
    for a, b in combinations(drawn, 2):
        _assume(a - b, NONZERO)
    return drawn


def _split(
    scope: Scope, total: Expression, parts: Expression, step: Expression | None = None
) -> Value:
    stride = _fixed(step.evaluate(scope)) if step else 1
    amount, count = total.evaluate(scope), allow_length(whole(parts.evaluate(scope)))
    units = divide(amount, stride)
    if stride <= 0 or units != operate("floor", units) or not 0 < count <= units:
        raise Unprovable("a total may be impossible to split")
    values = _steps(stride, _most(amount) - (count - 1) * stride, stride)
    shares = [scope[CHOOSER].symbol(values) for _ in range(count - 1)]
    _assume((last := amount - sum(shares)) - stride, POSITIVE | ZERO)
    return (*shares, last)


def _sorted(scope: Scope, items: Expression) -> Value:
    """Where any order of a draw is as possible as another, its sorted form is itself a draw."""
    listed = as_list(items.evaluate(scope))
    name = getattr(items.node.func, "id", "") if isinstance(items.node, ast.Call) else ""
    if name not in ("draws", "distinct", "split") or len(listed) > _MOST_RELATED:
        return FUNCTIONS["sorted"](listed)
    if not all(isinstance(item, (Symbolic, *EXACT)) for item in listed):
        return FUNCTIONS["sorted"](listed)
    for earlier, later in combinations(listed, 2):
        _assume(later - earlier, POSITIVE | ZERO)
    return listed


SYMBOLIC_DRAWS: Functions = {
    **DRAWS,
    "one_of": Form(_one_of),
    "between": Form(_between),
    "distinct": Form(_distinct),
    "split": Form(_split),
    "sorted": Form(_sorted),
}
