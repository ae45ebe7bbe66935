"""Exact numbers, and rounding them half-up for display."""

import math
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from fractions import Fraction as Fraction
else:
    # The standard Fraction, compiled: solving is mostly fraction arithmetic.
    from quicktions import Fraction

Number: TypeAlias = int | Fraction | float
"""A float is always an irrational or numerically found value; the other two are exact."""

EXACT = (int, Fraction)
NUMBERS = (int, Fraction, float)


def from_text(text: str) -> Fraction:
    """A decimal or a ratio, exactly. Text must not reach `Fraction` in any other way."""
    # Given one character, quicktions 1.24 writes over Python's shared b"\0".
    return Fraction(f" {text}")


def to_units(value: Number, places: int) -> int:
    """How many of the last decimal place the value rounds to. Halves go away from zero."""
    top, bottom = value.as_integer_ratio()
    units: int = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return -units if top < 0 else units


def round_half_up(value: Number, places: int) -> Fraction:
    """Round as on paper. `places` may be negative."""
    if places < 0:
        return round_half_up(Fraction(value) / 10**-places, 0) * 10**-places  # type: ignore[no-any-return]
    return Fraction(to_units(value, places), 10**places)


def from_units(units: int, places: int) -> str:
    """Plain ASCII, to exactly `places` decimals: from_units(-130, 3) is '-0.130'."""
    if not places:
        return str(units)
    digits = str(abs(units)).zfill(places + 1)
    return f"{'-' * (units < 0)}{digits[:-places]}.{digits[-places:]}"


def fixed(value: Number, places: int) -> str:
    """Write `value` to exactly `places` decimals: fixed(-1/8, 2) is '-0.13'."""
    return from_units(to_units(value, places), places)


class Fixed(NamedTuple):
    """A decimal, exactly, that knows its places.

    >>> str(Fixed.of(-1 / 8, 2)), Fixed.of(1, 3)
    ('-0.13', Fixed(units=1000, places=3))
    """

    units: int
    places: int

    @classmethod
    def of(cls, value: Number, places: int) -> "Fixed":
        return cls(to_units(value, places), places)

    @property
    def fraction(self) -> Fraction:
        return Fraction(self.units, 10**self.places)

    @property
    def decimal(self) -> Decimal:
        return Decimal(f"{self.units}e-{self.places}")

    def __str__(self) -> str:
        return from_units(self.units, self.places)


def decimal_places(value: Number, most: int = 12) -> int | None:
    """How many decimals write `value` in full, or None if that takes more than `most`."""
    if isinstance(value, float) or 10**most % value.denominator:
        return None
    places, power = 0, 1
    while power % value.denominator:
        places, power = places + 1, power * 10
    return places


def places_for_figures(value: Number, figures: int) -> int:
    """The decimals that show `figures` significant figures, and every whole digit."""
    if not value:
        return 0
    top, bottom = value.as_integer_ratio()
    return max(0, figures - 1 - math.floor(math.log10(abs(top)) - math.log10(bottom) + 1e-12))


def is_whole(value: object) -> bool:
    return isinstance(value, EXACT) and value.denominator == 1
