"""Filters that change how a value is worded. Each takes the Page, then the value."""

import re
from collections.abc import Callable

from generator.base.errors import TemplateError, UnfitVariant
from generator.base.numbers import NUMBERS, Number, decimal_places, fixed, places_for_figures
from generator.language.functions import as_list
from generator.language.operations import Value, describe, whole
from generator.text.page import Page, Printed
from generator.text.wording import numbers, say
from generator.text.wording.numbers import fraction, minus


def _number(value: Value) -> Number:
    if not isinstance(value, NUMBERS):
        raise TemplateError(f"This filter needs a number, but is given {describe(value)}.")
    return value


def percent(page: Page, value: Value) -> Printed:
    amount = _number(value) * 100
    places = decimal_places(amount, 10 if page.is_question else 3)
    if places is None:
        places = places_for_figures(amount, 3)
        if value in page.answer_places:
            places = max(page.answer_places[value] - 2, places_for_figures(amount, 2))
        while fixed(amount, places).rstrip("0") == "100." and places < 12:
            places += 1
        places = max(places, 1) if 99 < amount < 100 else places
    printed = page.rounded(amount, places)
    return printed._replace(text=numbers.percent(printed.text, page.in_math))


def to_places(page: Page, value: Value, places: Value = 0) -> Printed:
    count = whole(places, "The number of places")
    if not 0 <= count <= 20:
        raise TemplateError("The number of places must be from 0 to 20.")
    if type(value) is tuple:
        return page.joined(tuple(to_places(page, item, count) for item in value), ", ")
    return page.rounded(_number(value), count)


def as_fraction(page: Page, value: Value) -> Printed:
    if isinstance(_number(value), float):
        raise UnfitVariant(f"{value:.12g} is not a fraction.")
    return Printed(fraction(value, True), True)


def words(page: Page, values: Value, conjunction: Value = None) -> Printed:
    items = as_list(values)
    if len(items) < 2:
        return page.show(items)
    conjunction = say("value.and") if conjunction is None else conjunction
    link = rf"\text{{ {conjunction} }}" if page.in_math else f" {conjunction} "
    return page.joined((page.show(items[:-1]), items[-1]), link)


def join(page: Page, values: Value, separator: Value = ", ") -> Printed:
    return page.joined(as_list(values), page.show(separator).text)


def capitalize(page: Page, value: Value) -> Printed:
    printed = page.show(value)
    return printed._replace(text=printed.text[:1].upper() + printed.text[1:])


def plural(page: Page, count: Value, one: Value, several: Value = None) -> Printed:
    """'1 egg', '3 eggs'."""
    noun = one if _number(count) == 1 else several or f"{one}s"
    return page.joined((count, noun), " ")


def article(page: Page, value: Value) -> Printed:
    """'a 5%', 'an 8%', 'an alarm'."""
    printed = page.show(value)
    vowel = re.match(r"8|1[18](?!\d)|[aeio]|u(?!ni|s[eu])|hour|honest", printed.text.lower())
    return printed._replace(text=("an " if vowel else "a ") + printed.text)


def signed(page: Page, value: Value) -> Printed:
    """'+ 3' or '- 3', for a term that follows another."""
    size = page.show(abs(_number(value)))
    return size._replace(text=f"{'+' if value >= 0 else minus(page.in_math)} {size.text}")


def coefficient(page: Page, value: Value) -> Printed:
    """Leaves out a factor of 1."""
    printed = page.show(_number(value))
    return printed._replace(text=printed.text[:-1]) if abs(value) == 1 else printed


FILTERS: dict[str, Callable[..., Printed]] = {
    "pct": percent,
    "round": to_places,
    "frac": as_fraction,
    "words": words,
    "join": join,
    "capitalize": capitalize,
    "plural": plural,
    "article": article,
    "signed": signed,
    "coef": coefficient,
}
