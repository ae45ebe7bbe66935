"""How far from a number answer an entry may lie, at any number of decimal places."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeGuard

from generator.base.errors import Place, UnfitVariant
from generator.base.numbers import (
    NUMBERS,
    Fraction,
    Number,
    fixed,
    is_whole,
    round_half_up,
    to_units,
)
from generator.base.records import Unit

_HUGE = 1e100


@dataclass(frozen=True)
class Tolerance:
    amount: Fraction
    is_relative: bool
    """Whether `amount` is a share of the answer."""
    place: Place


class Leeway:
    def __init__(
        self,
        value: Number,
        decimals: int,
        unit: Unit,
        tolerance: Tolerance | None,
        place: Place | None,
    ) -> None:
        self.value, self.unit, self.tolerance, self._place = value, unit, tolerance, place
        self.is_count = decimals == 0 and is_whole(value)
        self.follow_ons: Sequence[object] = ()
        """What fair working comes to: from the normal table, or an earlier rounded answer."""
        self._ranges: dict[int, tuple[Fraction, Fraction]] = {}
        self.ask_for(decimals)

    def ask_for(self, decimals: int) -> None:
        """Raises UnfitVariant where the answer does not round well to that many places."""
        self.decimals, value = decimals, self.value
        units = to_units(value, decimals)
        if value == Fraction(units, 10**decimals):
            return
        certainty = 100 if self.unit else 1
        problem = ""
        if abs(units) < 10:
            problem = "has fewer than two significant figures"
        elif units == certainty * 10**decimals and value < certainty:
            problem = "would read as a certainty"
        elif isinstance(value, float) and abs(abs(value) * 10**decimals % 1 - 0.5) < 1e-6:
            problem = "is too near a tie to round surely"
        if problem:
            message = (
                f"The answer {float(value):.6g}, rounded to {fixed(value, decimals)}, {problem}."
            )
            raise UnfitVariant(message, self._place, "Give the part more `decimals`.")

    def accepted(self, decimals: int) -> tuple[Fraction, Fraction]:
        """The bounds, which are included. They never reach zero or double the answer."""
        if decimals not in self._ranges:
            ends = [*self._margin(decimals)]
            followed = self._around(self.follow_ons, decimals)
            ends += (end for end in followed if self._is_near(end, decimals))
            self._ranges[decimals] = min(ends), max(ends)
        return self._ranges[decimals]

    def strays(self, values: Iterable[object], decimals: int) -> bool:
        """Whether any of these is too far from the answer for the bounds to take it in."""
        return not all(self._is_near(end, decimals) for end in self._around(values, decimals))

    def _margin(self, decimals: int) -> Iterator[Fraction]:
        units = to_units(self.value, decimals)
        shown = Fraction(units, 10**decimals)
        if tolerance := self.tolerance:
            reach = tolerance.amount * (abs(shown) if tolerance.is_relative else 1)
            if not all(self._is_near(shown + side * reach, decimals) for side in (-1, 1)):
                message = f"The tolerance would accept 0, or double, for {fixed(shown, decimals)}."
                fix = "Make it smaller, or relative, as in `tolerance: 2%`."
                raise UnfitVariant(message, tolerance.place, fix)
            yield from _either_side(self.value, decimals + 2)
        else:
            # An answer of one figure is exact, and one unit would be much of it.
            reach = Fraction(0 if self.is_count or 0 < abs(units) < 10 else 1, 10**decimals)
        yield from (shown - reach, shown + reach)

    def _around(self, values: Iterable[object], decimals: int) -> Iterator[Fraction]:
        """Bounds that hold each value, whether it is typed rounded or in full."""
        for value in filter(is_number, values):
            yield round_half_up(value, decimals)
            if not self.is_count:
                yield from _either_side(value, decimals + bool(self.tolerance))

    def _is_near(self, other: Number, decimals: int) -> bool:
        answers = (self.value, round_half_up(self.value, decimals))
        return not self.value or all(0 < other / answer < 2 for answer in answers)


def passes(value: Number, decimals: int, low: Fraction, high: Fraction) -> bool:
    """Whether the bounds hold that value, either in full or rounded as asked."""
    return low <= value <= high or low <= round_half_up(value, decimals) <= high


def is_number(value: object) -> TypeGuard[Number]:
    return isinstance(value, NUMBERS) and -_HUGE < value < _HUGE


def _either_side(value: Number, places: int) -> tuple[Fraction, Fraction]:
    scaled = round_half_up(value, places + 6) * 10**places
    return Fraction(math.floor(scaled), 10**places), Fraction(math.ceil(scaled), 10**places)
