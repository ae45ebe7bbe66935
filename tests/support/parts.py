"""Parts of each kind, made without a template."""

from fractions import Fraction

from generator.answers.boolean import BooleanPart
from generator.answers.choice import ChoicePart
from generator.answers.formula import FormulaPart
from generator.answers.number import NumberPart, WrongNumber
from generator.base.numbers import Fixed


def written(text):
    whole, _, decimals = text.partition(".")
    return Fixed(int(whole + decimals), len(decimals))


def number(shown, accept=None, mistakes=(), exact=None, **fields):
    """By default it accepts one unit either way. `mistakes` are (value, why)."""
    rounded = units, places = written(shown)
    margin = (Fixed(units + side * bool(places), places) for side in (-1, 1))
    return NumberPart(
        **{"prompt": "How much?", "solver": "enumeration", "value": float(shown)} | fields,
        rounded=rounded,
        bounds=tuple(map(written, accept) if accept else margin),
        ratio=exact and Fraction(exact).as_integer_ratio(),
        mistakes=tuple(WrongNumber.of(Fraction(value), places, why) for value, why in mistakes),
    )


def boolean(prompt, value, **fields):
    return BooleanPart(prompt, value, "Yes" if value else "No", "enumeration", **fields)


def choice(prompt, *options):
    right = next(option.text for option in options if option.correct)
    return ChoicePart(prompt, right, right, "enumeration", options=options)


def formula(prompt, latex, **fields):
    return FormulaPart(prompt, latex, f"${latex}$", "search", **fields)
