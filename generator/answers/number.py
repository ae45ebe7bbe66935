"""An answer that is a number, rounded to stated places; and what each typed number earns."""

from dataclasses import dataclass, field
from typing import NamedTuple

from generator.answers.entries import Entry, Unreadable, read_entry
from generator.answers.kind import Draft, Kind, merged
from generator.answers.leeway import Leeway, is_number
from generator.base.numbers import (
    Fixed,
    Fraction,
    Number,
    decimal_places,
    from_text,
    from_units,
    to_units,
)
from generator.base.records import Mark, Mistake, Part
from generator.language.operations import Value
from generator.text.wording import say
from generator.text.wording.numbers import percent, say_count


@dataclass(frozen=True)
class WrongNumber(Mistake):
    value: float
    units: int = field(repr=False)
    places: int = field(repr=False)

    @classmethod
    def of(cls, value: Number, decimals: int, why: str) -> "WrongNumber":
        units = to_units(value, decimals)
        return cls(_as_float(value), from_units(units, decimals), why, units, decimals)

    @property
    def rounded(self) -> Fixed:
        return Fixed(self.units, self.places)

    @property
    def unrounded(self) -> tuple[Fixed, Fixed] | None:
        """Its bounds when typed to more places, or as a fraction. None if rounding lost nothing."""
        finer = self.places + 1
        # The float's shortest digits, so that 0.0095 is not taken for a shade less.
        units = from_text(repr(self.value)) * 10**finer
        if not 0 < abs(units - 10 * self.units) < 10:
            return None
        return Fixed(units // 1, finer), Fixed(-(-units // 1), finer)


class Span(NamedTuple):
    """Entries from `low` to `high`, both included, are right; or else are put down to a mistake."""

    low: Fixed
    high: Fixed
    mistake: Mistake | None = None

    def holds(self, value: Fraction) -> bool:
        return self.low.fraction <= value <= self.high.fraction


@dataclass(frozen=True, kw_only=True)
class NumberPart(Kind):
    """It holds exact values. `shown`, `accept`, `exact` and `decimals` are written from them."""

    name = "number"
    needs_a_mistake = False
    has_decimals = True

    value: float
    rounded: Fixed = field(repr=False)
    bounds: tuple[Fixed, Fixed] = field(repr=False)
    ratio: tuple[int, int] | None = field(default=None, repr=False)
    """The answer in full, where it is rational."""
    mistakes: tuple[WrongNumber, ...] = ()
    shown: str = field(init=False)
    accept: tuple[str, str] = field(init=False)
    exact: str | None = field(init=False)
    decimals: int = field(init=False)

    def __post_init__(self) -> None:
        vars(self).update(
            kind=self.name,
            shown=str(self.rounded),
            accept=tuple(map(str, self.bounds)),
            exact=self.ratio and str(Fraction(*self.ratio)),
            decimals=self.rounded.places,
        )

    @staticmethod
    def suits(value: Value) -> bool:
        return is_number(value) and not isinstance(value, bool)

    @classmethod
    def make(cls, draft: Draft) -> Part:
        assert draft.leeway, "A kind with decimals is given one."
        value, decimals = draft.answer.value, draft.leeway.decimals
        low, high = (
            Fixed.of(bound, max(decimals, decimal_places(bound, 40) or 0))
            for bound in draft.leeway.accepted(decimals)
        )
        return cls(
            prompt=draft.prompt,
            solver=draft.solver,
            instruction=_instruction(draft.leeway),
            value=_as_float(value),
            rounded=Fixed.of(value, decimals),
            bounds=(low, high),
            ratio=None if isinstance(value, float) else value.as_integer_ratio(),
            is_probability=draft.is_probability,
            mistakes=merged(WrongNumber.of(m.value, decimals, m.why) for m in draft.mistakes),
            unit=draft.leeway.unit,
        )

    @property
    def certainty(self) -> int:
        """A probability of 1, on this part's scale."""
        return 100 if self.unit == "percent" else 1

    def spans(self) -> list[Span]:
        """The first that holds an entry decides its mark. Outside them all, it is just wrong."""
        return [
            Span(*self.bounds),
            *(Span(mistake.rounded, mistake.rounded, mistake) for mistake in self.mistakes),
            *(Span(*ends, mistake) for mistake in self.mistakes if (ends := mistake.unrounded)),
        ]

    def _read(self, entry: str) -> Entry:
        """Where the part is in percent, an entry is too, with or without its sign."""
        typed = read_entry(entry)
        if typed.is_percent and not self.unit:
            return Entry(typed.value / 100, typed.places + 2, is_percent=True)
        return typed

    def spellings(self, entry: str) -> set[str]:
        try:
            value = self._read(entry).value
        except Unreadable:
            return set()
        forms = (Fixed.of(value, places) for places in range(self.decimals + 3))
        return {str(form) for form in forms if form.fraction == value}

    def mark_typed(self, entry: str) -> Mark:
        try:
            typed = self._read(entry)
        except Unreadable as problem:
            return Mark("unread", str(problem))
        for span in self.spans():
            if span.holds(typed.value):
                return Mark("wrong", span.mistake.why) if span.mistake else Mark("right")
        return self._missed(typed)

    def _missed(self, typed: Entry) -> Mark:
        """A slip of scale is not marked, so that the learner can say what they meant."""
        value, right = typed.value, Span(*self.bounds)
        if right.holds(value * 100):
            if self.unit and not typed.is_percent:
                return Mark("unread", say("mark.is_a_proportion"))
            if typed.is_percent and not self.unit and not self.is_probability:
                return Mark("unread", say("mark.needless_sign"))
        if self.is_probability and not 0 <= value <= self.certainty:
            if not self.unit and not typed.is_percent and right.holds(value / 100):
                return Mark("unread", say("mark.missing_sign"))
            return Mark("wrong", say("mark.impossible", most=percent("100") if self.unit else 1))
        is_short = value and 0 < typed.places < self.decimals
        if is_short and 2 * abs(value - self.rounded.fraction) * 10**typed.places <= 1:
            return Mark("wrong", say("mark.too_few_places", places=self.decimals))
        return Mark("wrong")


def _as_float(value: Number) -> float:
    """An irrational value's last digits differ between machines, so they are dropped."""
    return float(f"{value:.12g}") if isinstance(value, float) else float(value)


def _instruction(leeway: Leeway) -> str:
    if leeway.decimals:
        return say_count(f"answer.instruction_{leeway.unit or 'decimal'}", leeway.decimals)
    form = "whole_percent" if leeway.unit else "count" if leeway.is_count else "whole"
    return say(f"answer.instruction_{form}")
