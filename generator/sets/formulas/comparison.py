"""Compares a formula with the model at several values of its symbols.

A number answer is right for one set of numbers, but a formula claims to hold for all. So the
hidden numbers are drawn again a few times, and a symbol that drawing does not vary is nudged.
Then all are brought to a moderate size, and the constants are taken far to either side.
Each such point is a Variant. They depend only on the formula's shape, and are checked once.
"""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import TYPE_CHECKING, NoReturn

from generator.answers.agreement import UNDERFLOW, agree
from generator.base.chance import Stream
from generator.base.errors import Place, TemplateError, UnfitVariant, VerificationError
from generator.base.numbers import NUMBERS
from generator.language import limits
from generator.language.definitions import resting_on
from generator.language.expression import Expression, Scope
from generator.language.operations import Value
from generator.sets.formulas.noise import is_swamped, noise_in
from generator.sets.formulas.nudges import balanced, lengthened, nudged
from generator.sets.formulas.points import VALUES, Points, short, tried
from generator.sets.formulas.symbols import Symbols, symbols_of
from generator.sets.formulas.widening import widen
from generator.text.latex.typeset import InSymbols
from generator.text.latex.working import formula
from generator.text.page import Page

if TYPE_CHECKING:
    from generator.sets.variant import Variant

_MOST_NUDGES = 300
_MOST_SOLVED = 12
"""Nudges of one symbol that may turn out to make the model invalid."""
_ALLOWANCE = 4 * limits.WORK
_MOST_SHAPES = 2_000
_checked: dict[tuple[object, ...], Points | UnfitVariant] = {}
"""By shape. Threads share it, and any of them may empty it at any time."""


def checked_points(variant: "Variant") -> Points | None:
    """The points at which this variant's formulas hold. Raises if they fail, or tell nothing."""
    if not (symbols := _symbols(variant)):
        return None
    kept = {name: variant.params[name] for name in symbols.kept}
    if (found := _checked.get(shape := (symbols, *kept.values()))) is None:
        # Paid for apart, so that the first question of a shape is no nearer its limit than most.
        outer = limits.current_budget()
        with limits.budget(_ALLOWANCE) as own:
            try:
                found = _Survey(variant, symbols, kept).run()
            except UnfitVariant as unfit:
                found = unfit
            finally:
                outer.left -= min(_ALLOWANCE - own.left, outer.left // 4)
        if len(_checked) > _MOST_SHAPES:
            _checked.clear()
        _checked[shape] = found
    if isinstance(found, UnfitVariant):
        raise UnfitVariant(found.message, found.place, found.fix)
    return found


def _symbols(variant: "Variant") -> Symbols | None:
    symbols = symbols_of(variant.case, variant.story) if variant.case.symbols else None
    return symbols if symbols and symbols.names else None


def is_left_to_points(variant: "Variant", ask: Expression, value: Value, expected: Value) -> bool:
    """Whether this is a formula that the hidden numbers cannot judge, for rounding noise."""
    symbols = _symbols(variant)
    return symbols is not None and any(
        is_swamped(variant, ask, own, value, expected)
        for asked, own in symbols.claims
        if asked is ask and symbols.is_formula(own)
    )


def same_formula(variant: "Variant", first: Expression, second: Expression) -> bool:
    """Whether two expressions agree at every point where both have a value."""
    for place in _places(variant):
        one, other = tried(place, first), tried(place, second)
        if one is None or other is None or agree(one, other, None):
            continue
        if abs(one - other) > noise_in(place, first, second):
            return False
    return True


def _places(variant: "Variant") -> Iterator["Variant"]:
    """This variant, then each point with the numbers that this one prints."""
    yield variant
    if found := checked_points(variant):
        for point in found.points:
            varied = found.symbols.free | resting_on(point.forced, found.symbols.params)
            values = {name: point.variant.values[name] for name in varied}
            yield variant.redrawn(Stream(), variant.params | values)


class _Survey(Points):
    def run(self) -> Points:
        self.draw()
        constants, fixed = self.constants(), self.lacking()
        fixed += [name for name in self.names if name not in fixed and self._twin(name)]
        for turn in range(VALUES - 1):
            for name in self.names:
                if name in fixed:
                    self._nudge(name, self._changes(name))
                if self.symbols.is_tied_unseen(name) and not turn:
                    value = self.value(self.points[-1].variant, name)
                    self._nudge(name, ({name: other} for other in nudged(value, self.odd())))
        constants = [name for name in constants if name in self.symbols.hidden]
        self.loose = dict.fromkeys((*self.points[-1].forced, *constants))
        widen(self, constants)
        self._require_varied()
        self._require_telling()
        self._require_one_text()
        return self

    def _changes(self, name: str) -> Iterator[Scope]:
        """Changes to what lies behind a symbol. What the question prints is changed last."""
        symbols, base = self.symbols, self.points[-1].variant
        values = self.inputs(base)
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
            yield from islice(({source: each} for each in nudged(value, self.odd())), _MOST_NUDGES)
            if isinstance(value, tuple):
                if self._twin(name):
                    yield lengthened({source: value}, length, 1)
                yield from growths
            yield from balanced(source, values, self.odd())

    def _nudge(self, name: str, changes: Iterator[Scope]) -> None:
        """Adds a point, next to the latest, at which the symbol has a new value."""
        base, taken = self.points[-1], self.values(name)

        def is_fresh(change: Scope) -> bool:
            variant = self.moved(base, change)
            return variant is not None and self.value(variant, name) not in (None, *taken)

        self.reach(base, islice(filter(is_fresh, changes), _MOST_SOLVED))

    def _twin(self, name: str) -> str | None:
        """Another symbol that has had the same value at every point."""
        for other in self.names:
            pairs = ([self.value(p.variant, key) for key in (name, other)] for p in self.points)
            if other != name and all(first == second for first, second in pairs):
                return other
        return None

    def _require_varied(self) -> None:
        for name in self.names:
            if len(values := self.values(name)) == 1:
                self._refuse(
                    f"The symbol `{name}` is always {short(*values)}: no value near it meets "
                    "`require` and leaves the model valid. So its formulas cannot be checked.",
                    self.variant.case.symbols[name].place,
                    "Draw it from several values, or take it out of `symbols` to print its number.",
                )
        for name in self.names:
            twin = self._twin(name)
            if twin and not (self.symbols.is_stated(name) or self.symbols.is_stated(twin)):
                self._refuse(
                    f"The symbols `{name}` and `{twin}` are always equal, so a formula that mixes "
                    "them up would pass.",
                    self.variant.case.symbols[name].place,
                    "Draw each as a param of its own, or use one symbol for both.",
                )

    def _refuse(self, message: str, place: Place | None, fix: str) -> NoReturn:
        """For want of evidence, which may be the fault of the numbers that were drawn to print."""
        may_differ = not self.symbols.drawn.isdisjoint(self.kept)
        raise (UnfitVariant if may_differ else VerificationError)(message, place, fix)

    def _require_telling(self) -> None:
        """Floats that underflow to 0, or round to 1, agree whatever the formula is."""
        printed = {own.name or own for own in self.symbols.printed}
        for at, (_, own) in enumerate(self.symbols.claims):
            pairs = [point.results[at] for point in self.points]
            values = [value for value, _ in pairs]
            clear = [point.results[at][0] for point in self.points if at not in point.swamped]
            is_lost = len(clear) < len(values)
            if (
                (own.name or own) in printed
                and (is_lost or not self.symbols.behind(own.names).isdisjoint(self.names))
                and all(isinstance(value, NUMBERS) for value in values)
                and any(isinstance(side, float) for pair in pairs for side in pair)
                and (len(set(values)) > 1 or isinstance(values[0], float))
                and not any(map(_are_told_apart, combinations(clear, 2)))
            ):
                outcome = "is lost in rounding" if is_lost else f"comes to {short(values[0])}"
                self._refuse(
                    f"This formula {outcome} at every value of its symbols that was tried, so a "
                    "wrong one would pass too.",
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
                    if own in self.symbols.answers:
                        text = InSymbols(page).term(own, own.node, page.scope).latex
                    else:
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


def _are_told_apart(pair: tuple[Value, Value]) -> bool:
    first, second = pair
    return bool(
        min(abs(first), abs(second)) > UNDERFLOW or not any(isinstance(v, float) for v in pair)
    ) and not abs(first - second) <= 1e-4 * max(abs(first), abs(second))
