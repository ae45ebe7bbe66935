"""The values of a formula's symbols at which it is compared with the model."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from generator.answers.agreement import agree, compare, written
from generator.base.chance import Stream
from generator.base.errors import UndefinedValue, VerificationError
from generator.base.numbers import EXACT
from generator.language import limits
from generator.language.definitions import resting_on
from generator.language.expression import Expression, Scope
from generator.language.operations import Value
from generator.sets.formulas.noise import is_swamped
from generator.sets.formulas.nudges import in_form, is_number
from generator.sets.formulas.symbols import Symbols

if TYPE_CHECKING:
    from generator.sets.variant import Variant

VALUES = 3
"""Sought for each symbol: 2n and 2**n agree at both 1 and 2."""
_DRAWN_POINTS = 4
_MOST_DRAWS = 200
_SPARE_WORK = 4 * limits.WORK
_ALL_BUT_ZERO = 1e-8
"""What a numerical search may leave of an exact 0."""


@dataclass(frozen=True)
class Point:
    variant: "Variant"
    forced: Scope
    """The values that were changed to reach it."""
    results: list[tuple[Value, Value]]
    """For each claim, the steps' value and the solver's."""
    swamped: frozenset[int] = frozenset()
    """The claims of which it tells nothing, since rounding noise parts their two values."""


class Points:
    """Those found so far. Adding one at which a claim fails raises VerificationError."""

    demand = "A formula must hold whatever its symbols are"

    def __init__(self, variant: "Variant", symbols: Symbols, kept: Scope) -> None:
        self.variant, self.symbols, self.kept = variant, symbols, kept
        self.stream = Stream("formula", *map(written, kept.values()))
        self.points: list[Point] = []
        self.names = [name for name in symbols.names if is_number(self.value(variant, name))]
        self.loose: dict[str, None] = {}
        """The inputs that drawing does not vary enough, so that a proof has to."""
        self._spare = _SPARE_WORK

    def draw(self) -> None:
        """Past the first few, a draw is wanted only for a symbol that still has too few values."""
        seen = set()
        for attempt in range(_MOST_DRAWS):
            lacking = self.lacking()
            is_enough = len(self.points) >= _DRAWN_POINTS
            if (is_enough and not lacking) or (attempt > _MOST_DRAWS // 5 and self.points):
                break
            with suppress(UndefinedValue):
                drawn = self.variant.redrawn(self.stream, self.kept)
                key = tuple(map(drawn.params.get, self.symbols.inputs))
                is_new = (self.value(drawn, name) not in self.values(name) for name in lacking)
                if key not in seen and (not is_enough or any(is_new)):
                    seen.add(key)
                    if point := self._point(drawn, {}):
                        self._add(point)
        if not self.points:
            self.points.append(Point(self.variant, {}, self._results(self.variant)))

    def constants(self) -> list[str]:
        """The inputs that have had one value so far, behind a symbol that has too."""
        behind = self.symbols.behind(name for name in self.names if len(self.values(name)) == 1)
        return [key for key in self.symbols.inputs if key in behind and len(self.values(key)) == 1]

    def _results(self, variant: "Variant") -> list[tuple[Value, Value]]:
        claims = self.symbols.claims
        results = [(variant.work_out(own), variant.solver.answer(ask)[0]) for ask, own in claims]
        variant.solver.validate()
        return results

    def _point(self, variant: "Variant", forced: Scope) -> Point | None:
        """None where `require` fails, or the model or the steps have no value."""
        with limits.passing_over_faults(), suppress(ArithmeticError):
            variant.check_requirements()
            return Point(variant, forced, self._results(variant))
        return None

    def _add(self, point: Point) -> None:
        swamped = set()
        for at, (ask, own) in enumerate(self.symbols.claims):
            value, expected = point.results[at]
            decimals = self._decimals(own)
            if is_swamped(point.variant, ask, own, value, expected):
                swamped.add(at)
            elif not (point.forced and decimals is not None and self._is_as_close(point, at)):
                try:
                    compare(value, expected, decimals, own)
                except VerificationError as error:
                    values = (f"{n} = {short(self.value(point.variant, n))}" for n in self.names)
                    error.message = (
                        f"{self.demand}, but fails at {', '.join(values)}. {error.message}"
                    )
                    error.fix = self._fix(point)
                    raise
        self.points.append(replace(point, swamped=frozenset(swamped)))

    def _is_as_close(self, point: Point, at: int) -> bool:
        """A number worked with 1.96 is a little off in proportion, which shows as it grows."""
        drawn = [each.results[at] for each in self.points if not each.forced]
        gaps = [abs(a / b - 1) for a, b in drawn if isinstance(b, float) and b and is_number(a)]
        allowed = min(2 * max(gaps, default=0), 1e-3)
        return bool(allowed) and math.isclose(*point.results[at], rel_tol=allowed)

    def _decimals(self, answer: Expression) -> int | None:
        """A number answer that a formula feeds is held to its own places, as in any variant."""
        for part in self.variant.case.parts:
            if part.answer is answer and part.shows_its_value:
                return 3 if part.decimals is None else part.decimals
        return None

    def _fix(self, point: Point) -> str:
        seen = self.symbols.behind(self.symbols.asked)
        for name in reversed(point.forced):
            if name not in seen:
                return (
                    f"The model does not use `{name}`. Make it a param, and write it in the model "
                    "in place of its number."
                )
            if name not in self.symbols.inputs:
                return (
                    f"`{name}` follows from other params, which a learner cannot know. Draw it on "
                    f"its own, or state the relation in the question, as ${name} = ...$."
                )
        return "Mend the formula. If it holds only for some values, say which under `require`."

    def odd(self) -> int:
        """Another for each point, so that no two symbols move in step."""
        return 13 + 4 * len(self.points)

    def renew(self) -> None:
        """Allows more work for `reach`."""
        self._spare = _SPARE_WORK

    def reach(self, base: Point, changes: Iterable[Scope]) -> bool:
        """Adds a point for the first change that allows one. One that costs too much does not."""
        for change in changes:
            if (allowed := min(self._spare, limits.WORK)) <= 0:
                break
            point = None
            with limits.budget(allowed) as own, suppress(limits.LimitError):
                if variant := self.moved(base, change):
                    point = self._point(variant, base.forced | change)
            self._spare -= allowed - own.left
            if point and not self._is_out_of_range(point, base):
                self._add(point)
                return True
        return False

    def _is_out_of_range(self, point: Point, base: Point) -> bool:
        """Past the end of a variable's range, a chance is 0 or 1 and a mean may be infinite."""
        for at, (ask, _) in enumerate(self.symbols.claims):
            (value, expected), before = point.results[at], base.results[at][1]
            if not (is_number(value) and is_number(expected)) or agree(value, expected, None):
                continue
            ends = (0, math.inf, -math.inf, *(1,) * ("P" in ask.calls))
            if any(_is_at(expected, end) and not _is_at(before, end) for end in ends):
                return True
            is_zero = isinstance(value, EXACT) and value == 0
            if is_zero and isinstance(expected, float) and abs(expected) < _ALL_BUT_ZERO:
                return True
        return False

    def redrawn(self, base: Point, change: Scope) -> "Variant | None":
        """Params that rest on the change are worked out or drawn again; the others stay."""
        symbols, old = self.symbols, base.variant
        stale = resting_on(change, symbols.params)
        names = {*symbols.inputs, *base.forced, *symbols.drawn} - stale
        fixed = {name: self.value(old, name) for name in names}
        limits.spend(50)
        for name, value in change.items():
            definition = symbols.params.get(name)
            is_own = not definition or definition.names.isdisjoint(change)
            fixed[name] = self.in_form(old, name, value) if is_own else value
            if fixed[name] is None:
                return None
        with limits.passing_over_faults():
            return old.redrawn(self.stream, fixed)
        return None

    def in_form(self, variant: "Variant", name: str, value: Value) -> Value:
        definition = self.symbols.params.get(name)
        return in_form(value, self.value(variant, name), definition, variant.values)

    def moved(self, base: Point, change: Scope) -> "Variant | None":
        """None where the change breaks `require`, or an inequality that the question states."""
        variant = self.redrawn(base, change)
        conditions = (*self.variant.case.require, *self.stated(base))
        return variant if variant and all(tried(variant, each) for each in conditions) else None

    def stated(self, point: Point) -> list[Expression]:
        """One that fails at the hidden numbers is no limit on them, but something to decide."""
        return [limit for limit in self.symbols.stated if tried(point.variant, limit)]

    def inputs(self, variant: "Variant") -> Scope:
        return {name: self.value(variant, name) for name in self.symbols.inputs}

    def value(self, variant: "Variant", name: str) -> Value:
        """None where a step has no value."""
        if name not in variant.values:
            with limits.passing_over_faults():
                variant.values[name] = variant.work_out(variant.case.steps[name])
        return variant.values.get(name)

    def values(self, name: str) -> set[Value]:
        return {self.value(point.variant, name) for point in self.points}

    def lacking(self) -> list[str]:
        return [name for name in self.names if len(self.values(name)) < VALUES]


def _is_at(value: Value, end: float) -> bool:
    return math.isclose(value, end, rel_tol=1e-12) if isinstance(value, float) else value == end


def tried(variant: "Variant", expression: Expression) -> Value:
    """Its value, or None where it has none."""
    with limits.passing_over_faults():
        return variant.work_out(expression)
    return None


def short(value: Value) -> str:
    text = written(value)
    return text if len(text) < 10 or not is_number(value) else f"{float(value):.6g}"
