"""Exact numbers, and rounding them half-up for display."""

import math
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from fractions import Fraction as Fraction
else:
    # The standard Fraction, compiled: solving is mostly fraction arithmetic.
    from quicktions import Fraction

Number: TypeAlias = int | Fraction | float
"""A float is always an irrational or numerically found value; the other two are exact."""

EXACT = (int, Fraction)
NUMBERS = (int, Fraction, float)


def round_half_up(value: Number, places: int) -> Fraction:
    """Round as on paper, with halves going away from zero. `places` may be negative."""
    top, bottom = value.as_integer_ratio()
    up, down = (10**places, 1) if places >= 0 else (1, 10**-places)
    units = (2 * abs(top) * up + bottom * down) // (2 * bottom * down)
    return Fraction((units if top >= 0 else -units) * down, up)


def fixed(value: Number, places: int) -> str:
    """Write `value` to exactly `places` decimals, in plain ASCII: fixed(-1/8, 2) is '-0.13'."""
    top, bottom = value.as_integer_ratio()
    units = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    digits = str(units).zfill(places + 1)
    sign = "-" if top < 0 and units else ""
    return f"{sign}{digits[:-places]}.{digits[-places:]}" if places else sign + digits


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
