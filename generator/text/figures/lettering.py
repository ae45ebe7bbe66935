"""The words and numbers on a figure, and the room that they need."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from generator.base.numbers import EXACT, Fraction, Number, fixed
from generator.language.operations import Value
from generator.text.markup_scan import escape_stray_dollars
from generator.text.page import Page
from generator.text.plain import plain_text
from generator.text.wording import say
from generator.text.wording.numbers import styled

SIZE = 12
LINE = 14
BOLD = 1.17
"""How much wider bold type can be."""

# Thousandths of an em. The reader's font is unknown, so they allow for the widest common serif.
_EMS = {
    mark: ems
    for marks, ems in (
        (" ijl.,:;'|/\\-\u00a0", 340),
        ("ftI()[]!", 410),
        ('rsJz?"*_', 530),
        ("acevxyk", 600),
        ("0123456789bdghnopqu$", 645),
        ("ABCEFKLPRSTVXYZ", 760),
        ("DGHNOQUw&=≈+−<>≤≥×", 890),
    )
    for mark in marks
}
_WIDEST = 1060
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_MARKDOWN = re.compile(r"[$*_`\\]")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SCRIPT = re.compile(r"([_^])(\d+)\b")
_LONGEST_NUMBER = 10


@lru_cache(maxsize=4096)
def width(text: str) -> int:
    return math.ceil(SIZE * sum([_EMS.get(mark, _WIDEST) for mark in text]) / 1000)


@lru_cache(maxsize=1024)
def plain(markdown: str) -> str:
    """A story's words on one line, with any maths in Unicode."""
    text = _UNPRINTABLE.sub(" ", markdown)
    if _MARKDOWN.search(text):
        text = plain_text(escape_stray_dollars(text), {})
    if "$" in markdown:
        text = _SCRIPT.sub(
            lambda m: m[2].translate(_SUPERSCRIPTS if m[1] == "^" else _SUBSCRIPTS), text
        )
    return " ".join(text.split())


def words(page: Page, value: Value) -> str:
    return plain(value if isinstance(value, str) else page.show(value).text)


def shortened(text: str, room: float) -> str:
    if width(text) <= room:
        return text
    text = text[: int(room) // 4]
    while len(text) > 1 and width(text + "…") > room:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=1024)
def wrapped(text: str, room: float, most: int = 2) -> tuple[str, ...]:
    """At most `most` lines. Whatever still does not fit is cut short."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and (len(lines) == most or width(f"{lines[-1]} {word}") <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(shortened(line, room) for line in lines)


def number(page: Page, value: Number) -> str:
    """With the digits that the text gives it, and ≈ where they are rounded."""
    if isinstance(value, float) and (page.is_question or not value or value == 1):
        return "≈ " + _scientific_or_plain(value)
    text, _, rounded = page.number(value)
    point = say("number.decimal_mark")
    if rounded and 0.9 < value < 1 and text[0] == "1":
        text = styled(fixed(value, min(2 - math.floor(math.log10(1 - value)), 10)))
    elif isinstance(value, float) and point in text and value not in page.answer_places:
        text = text.rstrip("0").rstrip(point)
    if rounded and len(text) > _LONGEST_NUMBER:
        text = _scientific_or_plain(value)
    return "≈ " + text if rounded else text


def _scientific_or_plain(value: Number) -> str:
    digits, _, power = f"{float(value):.4g}".partition("e")
    scale = f" × 10{str(int(power)).translate(_SUPERSCRIPTS)}" if power else ""
    return styled(digits) + scale


def equation(name: str, digits: str) -> str:
    return f"{name} {digits}" if digits[0] == "≈" else f"{name} = {digits}"


def recognised(page: Page, found: Number, figures: int = 11, near: float = 0.0) -> Number:
    """The answer or step that a numerical result stands for, so that both print alike.

    Any other is cut to the figures that can be trusted, as the last bits differ between systems.
    """
    if not isinstance(found, float):
        return found
    steps = (page.scope[name] for name in page.steps if type(page.scope.get(name)) in EXACT)
    candidates: list[Number] = [*page.answer_places, *steps, 0]
    for known in candidates:
        if math.isclose(known, found, rel_tol=20 / 10**figures, abs_tol=near):
            return known
    return float(f"{found:.{figures}g}")


def chance(page: Page, found: Number) -> str:
    """A probability found numerically, which may come very near to 0 or 1 without being either."""
    return number(page, recognised(page, found) if 0 < found < 1 - 1e-9 else min(found, 1.0))


def round_numbers(low: float, high: float, most: int, whole: bool = False) -> list[Fraction]:
    """The multiples in a range of 1, 2 or 5 times a power of ten: as many as `most` steps allow."""
    step = round_step((high - low) / most)
    step = max(step, Fraction(1)) if whole else step
    first, last = math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6)
    return [step * count for count in range(first, last + 1)]


def round_step(least: float) -> Fraction:
    power = Fraction(10) ** math.floor(math.log10(least))
    return next(power * lead for lead in (1, 2, 5, 10, 20) if power * lead >= least * (1 - 1e-6))


def spread(centres: Sequence[float], sizes: Sequence[float], low: float) -> list[float]:
    """Move labels in a row just far enough apart, and not below `low`. Centres are in order."""
    runs: list[tuple[float, float, int]] = []  # Where it wants to start, its length, its labels.
    for centre, size in zip(centres, sizes, strict=True):
        start, length, count = centre - size / 2, size, 1
        while runs and max(runs[-1][0], low) + runs[-1][1] > start:
            before, gone, others = runs.pop()
            start = (before * others + (start - gone) * count) / (others + count)
            length, count = gone + length, others + count
        runs.append((start, length, count))
    placed: list[float] = []
    for start, _, count in runs:
        edge = max(start, low)
        for size in sizes[len(placed) : len(placed) + count]:
            placed.append(edge + size / 2)
            edge += size
    return placed
