"""A part's answer, range and wrong answers, as every format prints them."""

import re
from collections.abc import Iterator

from generator.answers.number import NumberPart
from generator.base.numbers import Fraction
from generator.base.records import Part, option_letter
from generator.text.wording import say
from generator.text.wording.numbers import fraction, minus, percent, styled

_LONGEST_FRACTION = 9


def correct_letter(part: Part) -> str:
    """The right option's letter, or '' where the part has no options."""
    return next((option_letter(i) for i, option in enumerate(part.options) if option.correct), "")


def with_unit(part: Part, shown: str) -> str:
    return percent(shown) if part.unit == "percent" else shown


def printed(part: Part, shown: str) -> str:
    """One of a part's answers, mistakes, bounds or options, as people read it."""
    if isinstance(part, NumberPart):
        return with_unit(part, styled(shown, grouped=False))
    return re.sub(r"^-(?=\d)", minus(), shown)


def key_answer(part: Part) -> str:
    """Inline Markdown for the answer in a key: '0.161', or 'B: 0.161' among options."""
    letter, shown = correct_letter(part), printed(part, part.shown)
    return f"{letter}: {shown}" if letter else shown


def brief_answer(part: Part) -> str:
    """Inline Markdown for the answer in a key's grid: '0.161', or just 'B' among options."""
    return correct_letter(part) or printed(part, part.shown)


def exact_answer(part: Part) -> str:
    """'19/118', or '' where the fraction is long or would be of a percentage."""
    if not isinstance(part, NumberPart) or not part.ratio or part.ratio[1] == 1 or part.unit:
        return ""
    exact = fraction(Fraction(*part.ratio), in_math=False)
    return exact if len(exact) <= _LONGEST_FRACTION else ""


def notes(part: Part) -> Iterator[str]:
    """For the marker: 'accept 0.160 to 0.162', unless only one entry is right; 'exactly 19/118'."""
    if not part.options and part.accept and part.accept[0] != part.accept[1]:
        low, high = (printed(part, bound) for bound in part.accept)
        yield say("answer.accept", low=low, high=high)
    if exact := exact_answer(part):
        yield say("answer.exactly", exact=exact)


def wrong_answers(part: Part) -> list[tuple[str, str]]:
    """The wrong answers to expect, as (inline Markdown, Markdown saying what it reveals)."""
    if not part.options:
        return [(printed(part, mistake.shown), mistake.why) for mistake in part.mistakes]
    return [
        (f"{option_letter(index)}: {printed(part, option.text)}", option.why)
        for index, option in enumerate(part.options)
        if option.why not in ("", say("answer.no_known_mistake")) and not option.correct
    ]
