"""How one question shows its numbers: in full where short, otherwise rounded and marked so."""

import ast
import math
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from generator.base.chance import digest
from generator.base.errors import TemplateError, UnfitVariant
from generator.base.numbers import (
    NUMBERS,
    Fraction,
    Number,
    decimal_places,
    fixed,
    from_units,
    places_for_figures,
)
from generator.language.expression import Expression, Scope
from generator.language.operations import Value, describe
from generator.text.markup_scan import escape_stray_dollars
from generator.text.wording import say
from generator.text.wording.numbers import fraction, styled

PAGE = "$page"
"""The scope key under which filters, tables and figures find their Page."""

FIGURES = 4
"""Significant figures of a rounded value, unless the working needs more."""


class Printed(NamedTuple):
    """Text ready for the page: LaTeX if `is_math`, otherwise Markdown."""

    text: str
    is_math: bool = False
    rounded: bool = False


def short_decimal(value: Number) -> str | None:
    """The value in full, in ASCII, if that takes at most 6 figures or it is whole."""
    return None if isinstance(value, float) else _short_decimal(value.numerator, value.denominator)


@lru_cache(maxsize=8192)  # By its integers, since a fraction is slow to hash.
def _short_decimal(top: int, bottom: int) -> str | None:
    if (places := decimal_places(Fraction(top, bottom), 10)) is None:
        return None
    text = from_units(top * 10**places // bottom, places)
    return text if not places or len(text.replace(".", "").lstrip("-0")) <= 6 else None


def is_short_fraction(value: Number) -> bool:
    return not isinstance(value, float) and value.denominator <= 60 and abs(value.numerator) < 1000


class Page:
    """What the texts of one question share while they are filled in."""

    def __init__(self, scope: Scope, steps: Mapping[str, Expression]) -> None:
        self.scope: Scope = {**scope, PAGE: self}
        self.steps = steps
        self.symbols: Mapping[str, str] = {}
        self.is_question = True
        """While true, nothing may be rounded: what is printed is given."""
        self.in_math = False
        self.answer_places: dict[Number, int] = {}
        self.raised_places: dict[Number, int] = {}
        """Rounded values that some line of working needs more digits of."""
        self.figures: dict[str, str] = {}
        self.legends: list[tuple[ast.expr, Mapping[Value, Value]]] = []
        """The author's labels so far: for each value of a variable, or under None for a list."""
        self.population: int | None = None

    def places(self, value: Number) -> int:
        """The decimals to which a long value is rounded inside working."""
        usual = max(places_for_figures(value, FIGURES), self.answer_places.get(value, 0))
        return self.raised_places.get(value, usual)

    def result_places(self, value: Number) -> int:
        """The decimals to which a long value is rounded where it stands alone."""
        return self.answer_places[value] if value in self.answer_places else self.places(value)

    def rounded(self, value: Number, places: int) -> Printed:
        full = decimal_places(value, places) is not None
        if self.is_question and not full:
            raise UnfitVariant(f"The given {float(value):.12g} would be printed rounded.")
        return Printed(styled(fixed(value, places), self.in_math), self.in_math, not full)

    def number(self, value: Number) -> Printed:
        if (digits := short_decimal(value)) is not None:
            return Printed(styled(digits, self.in_math), self.in_math)
        is_given = self.is_question and not isinstance(value, float)
        if is_given and (places := decimal_places(value, 20)) is not None:
            return self.rounded(value, places)
        if is_given or (is_short_fraction(value) and value not in self.answer_places):
            return Printed(fraction(value, self.in_math), self.in_math)
        return self.rounded(value, self.result_places(value))

    def show(self, value: Value) -> Printed:
        """Any printable value, in the form that suits prose or maths."""
        if isinstance(value, Printed):
            return value
        if isinstance(value, str):
            return Printed(value if self.in_math else escape_stray_dollars(value), self.in_math)
        if isinstance(value, bool):
            word = say("value.yes" if value else "value.no")
            return Printed(rf"\text{{{word}}}" if self.in_math else word, self.in_math)
        if isinstance(value, float) and math.isinf(value):
            return Printed("-" * (value < 0) + r"\infty", True)
        if isinstance(value, NUMBERS):
            return self.number(value)
        if isinstance(value, tuple):
            return self.joined(value, ", ")
        raise TemplateError(f"This is {describe(value)}, which cannot be printed.")

    def joined(self, values: tuple[Value, ...], separator: str) -> Printed:
        items = [self.show(value) for value in values]
        text = separator.join(
            f"${item.text}$" if item.is_math and not self.in_math else item.text for item in items
        )
        return Printed(text, self.in_math, any(item.rounded for item in items))

    def block(self, markdown: str) -> Printed:
        if self.in_math:
            raise TemplateError("A table or figure cannot stand inside a formula.")
        return Printed(f"\n\n{markdown}\n\n")

    def figure(self, svg: str, alt: str) -> Printed:
        name = f"figure-{digest(svg, size=6)}.svg"
        self.figures[name] = svg
        plain = re.sub(r"[\\\[\]*_`$<&]", r"\\\g<0>", alt)
        return self.block(f"![{' '.join(plain.split())}]({name})")
