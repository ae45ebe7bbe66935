"""The standard normal table that learners are given, and the fair ways to read it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from generator.base.numbers import Fraction, Number, round_half_up

PLACES = 4
ROWS = 35
"""One for each tenth of z, from 0."""
_LAST = 10 * ROWS - 1
_HALF = Fraction(1, 2)


@cache
def entry(hundredths: int) -> Fraction:
    return round_half_up(math.erfc(-hundredths / 100 / math.sqrt(2)) / 2, PLACES)


@dataclass(frozen=True)
class Reading:
    """One learner's way with the table: a stand-in for phi."""

    locate: Callable[[Fraction], int | Fraction]
    """From z in hundredths to the place read. A fraction lies between two entries."""
    past_the_end: Fraction

    def __call__(self, z: Number) -> Fraction:
        if z < 0:
            return 1 - self(-z)
        # Rounding first keeps a float's last bits from deciding a tie.
        place = self.locate(round_half_up(min(z, ROWS), 10) * 100)
        if place > _LAST:
            return self.past_the_end
        below = math.floor(place)
        return entry(below) + (place - below) * (entry(below + 1) - entry(below))


def _readings(*ways: Callable[[Fraction], int | Fraction]) -> tuple[Reading, ...]:
    return tuple(Reading(way, end) for way in ways for end in (entry(_LAST), Fraction(1)))


FORWARDS = _readings(
    lambda place: math.floor(place + _HALF),
    lambda place: math.ceil(place - _HALF),
    lambda place: place,
)
"""The nearest entry, either one at a tie, or interpolation."""
BACKWARDS = FORWARDS + _readings(math.floor, lambda place: math.floor(place) + _HALF)
"""A search for a chance may also stop at the first entry that reaches it, or at the nearest."""
