"""Compares a formula with the model at several values of its symbols.

A number answer is right for one set of numbers, but a formula claims to hold for all. So the
hidden numbers are drawn again a few times, and a symbol that drawing does not vary is nudged.
Each such point is a Variant. They depend only on the formula's shape, and are checked once.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, islice
from typing import TYPE_CHECKING, NoReturn

from generator.base import limits
from generator.base.chance import Stream
from generator.base.errors import TemplateError, UndefinedValue, VerificationError
from generator.base.expression import Expression, Scope
from generator.base.numbers import NUMBERS
from generator.base.operations import Value
from generator.build.agreement import UNDERFLOW, agree, compare, written
from generator.build.draws import is_drawn
from generator.build.nudges import balanced, is_number, lengthened, nudged
from generator.build.symbols import Symbols, symbols_of
from generator.text.page import Page
from generator.text.working import formula

if TYPE_CHECKING:
    from generator.build.variant import Variant

_DRAWN_POINTS = 4
_MOST_DRAWS = 200
_VALUES = 3
"""Sought for each symbol: 2n and 2**n agree at both 1 and 2."""
_MOST_NUDGES = 300
_MOST_SOLVED = 12
"""Nudges of one symbol that may turn out to make the model invalid."""
_ALLOWANCE = 4 * limits.WORK
_MOST_SHAPES = 2_000


@dataclass(frozen=True)
class Point:
    variant: "Variant"
    forced: Scope
    """The values that were nudged to reach it."""
    results: list[tuple[Value, Value]]
    """For each claim, the steps' value and the solver's."""


_checked: dict[tuple[object, ...], list[Point]] = {}


def checked_points(variant: "Variant") -> list[Point]:
    """The points at which this variant's formulas hold. Raises if they fail, or tell nothing."""
    if not variant.case.symbols:
        return []
    symbols = symbols_of(variant.case, variant.template.stories[variant.story_number - 1])
    if not symbols.names:
        return []
    kept = {name: variant.params[name] for name in symbols.kept}
    if (shape := (symbols, *kept.values())) not in _checked:
        if len(_checked) > _MOST_SHAPES:
            _checked.clear()
        # Paid for apart, so that the first question of a shape is no nearer its limit than most.
        left = limits.budget_left()
        limits.renew_budget(_ALLOWANCE)
        try:
            _checked[shape] = _Survey(variant, symbols, kept).run()
        finally:
            limits.renew_budget(left - min(_ALLOWANCE - limits.budget_left(), left // 4))
    return _checked[shape]


def same_formula(variant: "Variant", first: Expression, second: Expression) -> bool:
    places = [variant, *(point.variant for point in checked_points(variant))]
    verdicts = []
    for place in places:
        with suppress(UndefinedValue):
            verdicts.append(agree(place.work_out(first), place.work_out(second), None))
    return bool(verdicts) and all(verdicts)


class _Survey:
    def __init__(self, variant: "Variant", symbols: Symbols, kept: Scope) -> None:
        self.variant, self.symbols, self.kept = variant, symbols, kept
        self.stream = Stream("formula", *map(written, kept.values()))
        self.points: list[Point] = []
        self.names = [name for name in symbols.names if is_number(self._value(variant, name))]

    def run(self) -> list[Point]:
        self._draw()
        fixed = self._lacking()
        fixed += [name for name in self.names if name not in fixed and self._twin(name)]
        for turn in range(_VALUES - 1):
            for name in self.names:
                if name in fixed:
                    self._nudge(name, self._changes(name))
                if self.symbols.is_tied_unseen(name) and not turn:
                    value = self._value(self.points[-1].variant, name)
                    self._nudge(name, ({name: other} for other in nudged(value, self._odd())))
        self._require_varied()
        self._require_telling()
        self._require_one_text()
        return self.points

    def _draw(self) -> None:
        """Past the first few, a draw is wanted only for a symbol that still has too few values."""
        seen = set()
        for attempt in range(_MOST_DRAWS):
            lacking = self._lacking()
            is_enough = len(self.points) >= _DRAWN_POINTS
            if (is_enough and not lacking) or (attempt > _MOST_DRAWS // 5 and self.points):
                break
            with suppress(UndefinedValue):
                drawn = self.variant.redrawn(self.stream, self.kept)
                key = tuple(map(drawn.params.get, self.symbols.inputs))
                is_new = (self._value(drawn, name) not in self._values(name) for name in lacking)
                if key not in seen and (not is_enough or any(is_new)):
                    seen.add(key)
                    if point := self._point(drawn, {}):
                        self._add(point)
        if not self.points:
            self.points.append(Point(self.variant, {}, self._results(self.variant)))

    def _results(self, variant: "Variant") -> list[tuple[Value, Value]]:
        claims = self.symbols.claims
        results = [(variant.work_out(own), variant.solver.answer(ask)[0]) for ask, own in claims]
        variant.solver.validate()
        return results

    def _point(self, variant: "Variant", forced: Scope) -> Point | None:
        """None where `require` fails, or the model or the steps have no value."""
        try:
            variant.check_requirements()
            return Point(variant, forced, self._results(variant))
        except limits.LimitError:
            raise
        except (TemplateError, ArithmeticError):
            return None

    def _add(self, point: Point) -> None:
        for (_, own), (value, expected) in zip(self.symbols.claims, point.results, strict=True):
            try:
                compare(value, expected, self._decimals(own), own)
            except VerificationError as error:
                values = (f"{n} = {_short(self._value(point.variant, n))}" for n in self.names)
                error.message = (
                    f"A formula must hold whatever its symbols are, but fails at "
                    f"{', '.join(values)}. {error.message}"
                )
                error.fix = self._fix(point)
                raise
        self.points.append(point)

    def _decimals(self, answer: Expression) -> int | None:
        """A number answer that a formula feeds is held to its own places, as in any variant."""
        for part in self.variant.case.parts:
            if part.answer is answer and part.kind not in ("formula", "choice"):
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

    def _odd(self) -> int:
        """Another for each point, so that no two symbols move in step."""
        return 13 + 4 * len(self.points)

    def _changes(self, name: str) -> Iterator[Scope]:
        """Changes to what lies behind a symbol. What the question prints is changed last."""
        symbols, base = self.symbols, self.points[-1].variant
        values = {key: self._value(base, key) for key in symbols.inputs}
        behind, seen = symbols.behind([name]), symbols.behind(symbols.asked)
        sources = [key for key in values if key in behind]
        # A count that the model never reads can only stand for the length of its lists.
        counts = {
            key: values[key] for key in values if key not in seen and type(values[key]) is int
        }
        for source in sorted(sources, key=lambda key: (key in self.kept, key in base.case.givens)):
            value = values[source]
            length = len(value) if isinstance(value, tuple) else counts.get(source, 0)
            growths = [
                grown | {key: length + extra for key in counts if counts[key] == length}
                for extra in (1, 2)
                if (grown := lengthened(values, length, extra))
            ]
            if source in counts:
                yield from growths
            yield from islice(({source: each} for each in nudged(value, self._odd())), _MOST_NUDGES)
            if isinstance(value, tuple):
                if self._twin(name):
                    yield lengthened({source: value}, length, 1)
                yield from growths
            yield from balanced(source, values, self._odd())

    def _nudge(self, name: str, changes: Iterator[Scope]) -> None:
        """Adds a point, next to the latest, at which the symbol has a new value."""
        base, taken = self.points[-1], self._values(name)
        moved = ((change, self._moved(base, change)) for change in changes)
        fresh = (
            (change, variant)
            for change, variant in moved
            if variant and self._value(variant, name) not in (None, *taken)
        )
        for change, variant in islice(fresh, _MOST_SOLVED):
            point = self._point(variant, base.forced | change)
            if point and not _is_impossible(point, base):
                self._add(point)
                return

    def _moved(self, base: Point, change: Scope) -> "Variant | None":
        """Params that rest on the change are worked out or drawn again; the others stay."""
        symbols = self.symbols
        stale = symbols.resting_on(change)
        names = {*symbols.inputs, *base.forced, *filter(self._is_drawn, symbols.params)} - stale
        same = {name: self._value(base.variant, name) for name in names}
        limits.spend(50)
        try:
            variant = base.variant.redrawn(self.stream, same | change)
            variant.check_requirements()
        except limits.LimitError:
            raise
        except TemplateError:
            return None
        return variant

    def _is_drawn(self, name: str) -> bool:
        return is_drawn(self.symbols.params[name])

    def _value(self, variant: "Variant", name: str) -> Value:
        """None where a step has no value."""
        if name not in variant.values:
            try:
                variant.values[name] = variant.work_out(variant.case.steps[name])
            except limits.LimitError:
                raise
            except TemplateError:
                return None
        return variant.values[name]

    def _values(self, name: str) -> set[Value]:
        return {self._value(point.variant, name) for point in self.points}

    def _lacking(self) -> list[str]:
        return [name for name in self.names if len(self._values(name)) < _VALUES]

    def _twin(self, name: str) -> str | None:
        """Another symbol that has had the same value at every point."""
        for other in self.names:
            pairs = ([self._value(p.variant, key) for key in (name, other)] for p in self.points)
            if other != name and all(first == second for first, second in pairs):
                return other
        return None

    def _require_varied(self) -> None:
        for name in self.names:
            if len(values := self._values(name)) == 1:
                self._refuse(
                    f"The symbol `{name}` is always {_short(*values)}: no value near it meets "
                    "`require` and leaves the model valid. So its formulas cannot be checked.",
                    name,
                    "Draw it from several values, or take it out of `symbols` to print its number.",
                )
        for name in self.names:
            twin = self._twin(name)
            if twin and not (self.symbols.is_stated(name) or self.symbols.is_stated(twin)):
                self._refuse(
                    f"The symbols `{name}` and `{twin}` are always equal, so a formula that mixes "
                    "them up would pass.",
                    name,
                    "Draw each as a param of its own, or use one symbol for both.",
                )

    def _refuse(self, message: str, name: str, fix: str) -> NoReturn:
        raise VerificationError(message, self.variant.case.symbols[name].place, fix)

    def _require_telling(self) -> None:
        """Floats that underflow to 0, or round to 1, agree whatever the formula is."""
        printed = {own.name or own for own in self.symbols.printed}
        for at, (_, own) in enumerate(self.symbols.claims):
            pairs = [point.results[at] for point in self.points]
            values = [value for value, _ in pairs]
            if (
                (own.name or own) in printed
                and not self.symbols.behind(own.names).isdisjoint(self.names)
                and all(isinstance(value, NUMBERS) for value in values)
                and any(isinstance(side, float) for pair in pairs for side in pair)
                and (len(set(values)) > 1 or isinstance(values[0], float))
                and not any(map(_are_told_apart, combinations(values, 2)))
            ):
                raise VerificationError(
                    f"This formula comes to {_short(values[0])} at every value of its symbols that "
                    "was tried, so a wrong one would pass too.",
                    own.place,
                    "Give the symbols hidden numbers of moderate size, and keep lists short.",
                )

    def _require_one_text(self) -> None:
        """The same question must print the same formula, whatever is hidden."""
        texts: dict[tuple[str, Expression], str] = {}
        for point in self.points:
            variant = point.variant
            page = Page(variant.values, variant.case.steps)
            page.symbols = {name: name for name in variant.case.symbols}
            for own in self.symbols.printed:
                try:
                    text = formula(page.scope, own).text
                except TemplateError:
                    continue  # It is reported where the page prints it.
                if texts.setdefault((variant.identity, own), text) != text:
                    raise VerificationError(
                        "This formula prints a number, or takes a branch, that depends on the "
                        "hidden values of its symbols.",
                        own.place,
                        "Write it with the names under `symbols`, or with steps made of them.",
                    )


def _is_impossible(point: Point, base: Point) -> bool:
    """A nudge out of a variable's range gives a chance of exactly 0, where no formula is meant."""
    pairs = zip(point.results, base.results, strict=True)
    return any(
        expected is not False and expected == 0 and before != 0 and value != 0
        for (value, expected), (_, before) in pairs
    )


def _are_told_apart(pair: tuple[Value, Value]) -> bool:
    first, second = pair
    return bool(
        min(abs(first), abs(second)) > UNDERFLOW or not any(isinstance(v, float) for v in pair)
    ) and not abs(first - second) <= 1e-4 * max(abs(first), abs(second))


def _short(value: Value) -> str:
    text = written(value)
    return text if len(text) < 10 or not is_number(value) else f"{float(value):.6g}"
