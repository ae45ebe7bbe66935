"""When the steps' value counts as the solver's."""

import math

from generator.base.errors import UnfitVariant, VerificationError
from generator.base.numbers import EXACT, NUMBERS, Number, decimal_places, fixed, to_units
from generator.language.expression import Expression
from generator.language.operations import Value

UNDERFLOW = 1e-300
"""Below this, a float loses its figures."""
_SIX_FIGURES = 1e-6
_THREE_FIGURES = 1e-3
_NOISE = 1e-12
"""What float arithmetic may leave of an exact 0."""


def agree(value: Value, expected: Value, decimals: int | None) -> bool:
    """Exactly where both are rational; else to 1/100 of the last place, or 6 figures if none."""
    if isinstance(value, tuple) and isinstance(expected, tuple):
        pairs = zip(value, expected, strict=False)
        return len(value) == len(expected) and all(agree(*pair, decimals) for pair in pairs)
    if not isinstance(value, NUMBERS) or not isinstance(expected, NUMBERS):
        return bool(value == expected)
    if isinstance(value, EXACT) and isinstance(expected, EXACT):
        return value == expected
    if decimals is None:
        return math.isclose(value, expected, rel_tol=_SIX_FIGURES, abs_tol=UNDERFLOW)
    return bool(abs(value - expected) <= 10 ** -(decimals + 2))


def compare(value: Value, expected: Value, decimals: int | None, source: Expression) -> None:
    same_kind = isinstance(value, bool) == isinstance(expected, bool)
    if not (same_kind and agree(value, expected, decimals)):
        raise VerificationError(_both(value, expected), source.place)


def require_same_key(value: Number, expected: Number, decimals: int, source: Expression) -> None:
    """Numbers within a hundredth of a place may still be far apart in size, or round apart."""
    if agree(value, expected, None) or (value == 0 and -_NOISE < expected < _NOISE):
        return
    if not math.isclose(value, expected, rel_tol=_THREE_FIGURES):
        message = f"{_both(value, expected)} That is too small to check at {decimals} places."
        raise UnfitVariant(message, source.place, "Give the part more `decimals`.")
    if to_units(value, decimals) != to_units(expected, decimals):
        raise UnfitVariant(f"{_both(value, expected)} They round differently.", source.place)


def _both(value: Value, expected: Value) -> str:
    steps, solver = map(_readable, (value, expected))
    return f"The steps give {steps}, but the solver finds {solver} from the model."


def _readable(value: Value) -> str:
    text = written(value)
    if isinstance(value, EXACT) and "/" in text:
        return f"{text} ({float(value):.8g})" if len(text) < 30 else f"{float(value):.15g}"
    return text


def written(value: Value) -> str:
    """A value as it is typed in a template or after --set."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, str):
        return repr(value)
    if not isinstance(value, int) and isinstance(value, EXACT):
        places = decimal_places(value)
        return str(value) if places is None else fixed(value, places)
    return str(value)
