"""Which typed numbers are put down to a listed mistake. Cards and Moodle share the rule."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from generator.base.records import Mistake, Part


def unrounded(part: Part, mistake: Mistake) -> tuple[Decimal, Decimal] | None:
    """The bounds of the mistake typed to more places than asked, or as a fraction.

    An entry is blamed if it equals `shown` or lies within these. None where `shown` is in full.
    """
    value, places = Decimal(str(mistake.value)), part.decimals or 0
    if not 0 < abs(value - Decimal(mistake.shown)) < Decimal(1).scaleb(-places):
        return None
    finer = value.scaleb(places + 1)
    low, high = (finer.to_integral_value(way) for way in (ROUND_FLOOR, ROUND_CEILING))
    return low.scaleb(-places - 1), high.scaleb(-places - 1)
