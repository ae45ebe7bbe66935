"""Draws over symbols. A number becomes a symbol with a list of values; the rest is branched on."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations

import sympy

from generator.authoring.draws import CHOOSER, DRAWS
from generator.base.numbers import EXACT, Number
from generator.check.proof.errors import Impossible, Unprovable, Unsupported
from generator.check.proof.symbolic.bounds import NONZERO, POSITIVE, ZERO, Signs
from generator.check.proof.symbolic.region import Split, here
from generator.check.proof.symbolic.ring import Expr
from generator.check.proof.symbolic.values import Symbolic, expr_of
from generator.language.expression import Expression, Form, Functions, Scope
from generator.language.functions import allow_length, as_list
from generator.language.operations import Value, divide, operate, whole
from generator.language.syntax import called

_MOST_VALUES = 20_000
_MOST_RELATED = 12
"""Items of one draw that are kept as symbols, with a fact about each pair."""


@dataclass
class SymbolChooser:
    """Names draws by their place and role, so that a symbol means the same in every evaluation."""

    place: str
    calls: int = 0

    def inner(self) -> "SymbolChooser":
        self.calls += 1
        return SymbolChooser(f"{self.place}.{self.calls}")

    def _symbol(self, role: str) -> Expr:
        return sympy.Symbol(f"{self.place} {role}")

    def has_drawn(self, role: str) -> bool:
        return self._symbol(role) in here().domains

    def number(self, role: str, values: tuple[Number, ...]) -> Value:
        values = here().declare(symbol := self._symbol(role), values)
        return Symbolic(symbol) if len(values) > 1 else values[0]

    def index(self, role: str, count: int) -> int:
        if not count:
            raise Unprovable("it may draw from an empty list")
        return whole(self.number(role, _steps(0, count - 1, 1)))


def _steps(first: Number, last: Number, stride: Number) -> tuple[Number, ...]:
    count = math.floor(divide(last - first, stride)) + 1
    if count > _MOST_VALUES:
        raise Unsupported(f"a param has more than {_MOST_VALUES:,} values")
    here().algebra.spend(count // 4)
    return tuple(first + stride * step for step in range(count))


def _assume(value: Value, signs: Signs) -> None:
    possible = here().signs(expr_of(value))
    if signs.isdisjoint(possible):
        raise Impossible
    if not possible <= signs:
        here().assume(value.expr, signs)


def _are_numbers(values: Value) -> bool:
    return all(isinstance(value, EXACT) and not isinstance(value, bool) for value in values)


def _possible_values(scope: Scope, option: Expression, listed: bool) -> tuple[Value, ...]:
    """All that one option of `one_of` can give, or (None,) where that is no fixed list."""
    trial = replace(here())
    try:
        with trial.entered():
            value = option.evaluate(scope | {CHOOSER: SymbolChooser(f"{scope[CHOOSER].place}?")})
    except (Split, Impossible):
        return (None,)
    fresh = trial.domains.keys() - here().domains.keys()
    if isinstance(value, Symbolic) and fresh == {value.expr} and trial.facts == here().facts:
        return trial.domains[value.expr]
    return (None,) if fresh else value if listed and isinstance(value, tuple) else (value,)


def _one_of(scope: Scope, first: Expression, *others: Expression) -> Value:
    chooser, options = scope[CHOOSER], (first, *others)
    if not chooser.has_drawn("option"):
        values = [v for option in options for v in _possible_values(scope, option, not others)]
        if values and _are_numbers(values):
            return chooser.number("value", tuple(sorted(set(values))))
    if others:
        return options[chooser.index("option", len(options))].evaluate(scope)
    listed = first.evaluate(scope)
    return listed[chooser.index("option", len(listed))] if isinstance(listed, tuple) else listed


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
    chooser, first, last = scope[CHOOSER], low.evaluate(scope), high.evaluate(scope)
    stride = _fixed(step.evaluate(scope)) if step else 1
    width = last - first
    if stride <= 0 or width < 0 or (not step and width != operate("floor", width)):
        raise Unprovable("the range of a param may be invalid")
    if isinstance(first, Symbolic) or chooser.has_drawn("offset"):
        value = first + chooser.number("offset", _steps(0, _most(width), stride))
    else:
        value = chooser.number("value", _steps(first, _most(last), stride))
    _assume(last - value, POSITIVE | ZERO)
    return value


def _take(chooser: SymbolChooser, size: int, items: Value) -> Value:
    listed = list(as_list(items))
    if not 0 <= size <= len(listed):
        raise Unprovable("it may draw more items than there are")
    is_plain = _are_numbers(listed) and len(set(listed)) == len(listed)
    if not is_plain or size > _MOST_RELATED or chooser.has_drawn("pick 0"):
        return tuple(listed.pop(chooser.index(f"pick {k}", len(listed))) for k in range(size))
    values = tuple(sorted(listed))
    drawn = [chooser.number(f"item {k}", values) for k in range(min(size, len(values) - 1))]
    if len(drawn) < size:
        drawn.append(sum(values) - sum(drawn))
        _assume(drawn[-1] - values[0], POSITIVE | ZERO)
        _assume(values[-1] - drawn[-1], POSITIVE | ZERO)
    for a, b in combinations(drawn, 2):
        _assume(a - b, NONZERO)
    return tuple(drawn)


def _distinct(scope: Scope, count: Expression, items: Expression) -> Value:
    return _take(scope[CHOOSER], whole(count.evaluate(scope)), items.evaluate(scope))


def _shuffled(scope: Scope, items: Expression) -> Value:
    listed = as_list(items.evaluate(scope))
    return _take(scope[CHOOSER], len(listed), listed)


def _split(
    scope: Scope, total: Expression, parts: Expression, step: Expression | None = None
) -> Value:
    stride = _fixed(step.evaluate(scope)) if step else 1
    amount, count = total.evaluate(scope), allow_length(whole(parts.evaluate(scope)))
    units = divide(amount, stride)
    if stride <= 0 or units != operate("floor", units) or not 0 < count <= units:
        raise Unprovable("a total may be impossible to split")
    values = _steps(stride, _most(amount) - (count - 1) * stride, stride)
    shares = [scope[CHOOSER].number(f"share {k}", values) for k in range(count - 1)]
    _assume((last := amount - sum(shares)) - stride, POSITIVE | ZERO)
    return (*shares, last)


def _sorted(scope: Scope, items: Expression) -> Value:
    """Where any order of a draw is as possible as another, its sorted form is itself a draw."""
    listed = as_list(items.evaluate(scope))
    is_unordered = called(items.node) in ("draws", "distinct", "split")
    is_numeric = all(isinstance(item, (Symbolic, *EXACT)) for item in listed)
    if not is_unordered or len(listed) > _MOST_RELATED or not is_numeric:
        return tuple(sorted(listed))
    for earlier, later in combinations(listed, 2):
        _assume(later - earlier, POSITIVE | ZERO)
    return listed


def _placed(draw: Callable[..., Value]) -> Form:
    """Gives each call a chooser of its own."""

    def placed(scope: Scope, *arguments: Expression, **named: Expression) -> Value:
        return draw(scope | {CHOOSER: scope[CHOOSER].inner()}, *arguments, **named)

    return Form(placed)


SYMBOLIC_DRAWS: Functions = {
    "draws": DRAWS["draws"],
    "one_of": _placed(_one_of),
    "between": _placed(_between),
    "distinct": _placed(_distinct),
    "shuffled": _placed(_shuffled),
    "split": _placed(_split),
    "sorted": Form(_sorted),
}
