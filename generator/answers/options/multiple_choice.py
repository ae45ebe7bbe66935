"""Turn a question's parts into options that only working the question can tell apart."""

import math
import re
from dataclasses import replace

from generator.answers.number import NumberPart
from generator.answers.options.number_line import NumberLine, Relation, nearest, relations, times
from generator.answers.options.wrong_options import WRONG_OPTIONS, Target, wrong_options
from generator.base.chance import Stream
from generator.base.errors import TemplateError
from generator.base.numbers import Fixed, from_units, to_units
from generator.base.records import Option, Question
from generator.text.wording import say

_NUMBER = re.compile(r"(\d{1,15}(?:\.\d{1,15})?)(\\?%)?")
_LINKS = [times(1), *relations(1)]


def with_options(question: Question, stream: Stream) -> Question:
    """The same question, with options for each part that would be typed or written."""
    numbers = [_Number(part, question) for part in question.parts if isinstance(part, NumberPart)]
    for at, number in enumerate(numbers):
        number.choose(numbers[:at], numbers[at + 1 :], stream)
    parts = []
    for part in question.parts:
        if not part.picks:
            is_number = isinstance(part, NumberPart)
            options = numbers.pop(0).options() if is_number else part.alternatives()
            part = replace(part, options=tuple(stream.shuffled(options)), instruction="")
        parts.append(part)
    return replace(question, parts=tuple(parts))


class _Number:
    """A number part, on its way to having options. Values are in units of its last place."""

    def __init__(self, part: NumberPart, question: Question) -> None:
        self.name = f"{question.template}: the answer {part.shown}"
        whole, self.places = part.certainty, part.decimals
        if part.is_probability and not self.places and whole == 1:
            self.places = 2  # No whole number lies between 0 and 1.
        self.one: int = whole * 10**self.places
        self.units = self._units(part.rounded)
        self.answer = self._unrounded(part.value, self.units)
        low, high = map(self._units, part.bounds)

        self.why: dict[int, str] = {}
        self.mistakes: list[float] = []
        for mistake in part.mistakes:
            units = self._units(mistake.rounded)
            # Anyone can rule out an impossible probability, or a value too small to show.
            is_possible = 0 <= units <= self.one or not part.is_probability
            is_plausible = is_possible and (units or not mistake.value)
            if is_plausible and not low <= units <= high and units not in self.why:
                self.why[units] = mistake.why
                self.mistakes.append(self._unrounded(mistake.value, units))

        line = NumberLine(0, self.one)
        if not part.is_probability:
            line = NumberLine.through(self.units, self.why, self.one)
        self.target = Target(self.answer, (low, high), line, self.one)
        self.printed = self._numbers_in(f"{question.question} {part.prompt}")
        self.wrong: list[float] = []

    def _units(self, number: Fixed) -> int:
        return to_units(number.fraction, self.places)

    def _unrounded(self, value: float, units: int) -> float:
        unrounded: float = value * 10**self.places
        return unrounded if nearest(unrounded) == units else units

    def _numbers_in(self, text: str) -> list[int]:
        """Those that an option could equal."""
        found = (
            float(digits) * (self.one / 100 if percent else 10**self.places)
            for digits, percent in _NUMBER.findall(text)
        )
        return sorted({nearest(value) for value in found if abs(value - nearest(value)) < 1e-6})

    def link_to(self, later: "_Number") -> Relation | None:
        """What ties the answer of either part to the answer, or a mistake, of the other."""
        pairs = [(self.answer, value) for value in (later.answer, *later.mistakes)]
        pairs += [(value, later.answer) for value in self.mistakes]
        links = (link.between(self.one, later.one) for link in _LINKS)
        return next((link for link in links if any(link.holds(*pair) for pair in pairs)), None)

    def choose(self, earlier: list["_Number"], later: list["_Number"], stream: Stream) -> None:
        """Linked parts have all of their options linked, or none: one alone would be a clue."""
        avoided: set[int] = set()
        for other in earlier:
            carry = other.link_to(self) or times(self.one / other.one)
            images = map(carry.forward, (other.answer, *other.wrong))
            linked = {nearest(value): value for value in images if math.isfinite(value)}
            wrong = [value for units, value in linked.items() if self._can_offer(units)]
            if self.units in linked and len(wrong) == WRONG_OPTIONS:
                self.wrong = wrong
                return
            avoided.update(linked)

        offered = {
            nearest(value): value for value in self.mistakes if nearest(value) not in avoided
        }
        later_answers = []
        # A printed answer needs printed company.
        is_printed = self.units in self.printed
        for other in later:
            link = self.link_to(other)
            value = link.backward(other.answer) if link else math.nan
            if math.isfinite(value) and self._can_offer(nearest(value)):
                later_answers.append(offered.setdefault(nearest(value), value))
                is_printed |= other.units in other.printed
        target = replace(
            self.target,
            mistakes=list(offered.values()),
            decoys=self.printed if is_printed else (),
            avoided=avoided,
            later_answers=later_answers,
        )
        self.wrong = wrong_options(target, stream)
        if len(self.wrong) < WRONG_OPTIONS:
            raise TemplateError(
                f"{self.name} leaves no room for {WRONG_OPTIONS} wrong options",
                fix="Ask for more decimals in that part.",
            )

    def _can_offer(self, units: int) -> bool:
        return units in self.why or self.target.can_fill(units)

    def options(self) -> list[Option]:
        options = [Option(from_units(self.units, self.places), True)]
        for units in map(nearest, self.wrong):
            why = self.why.get(units, say("answer.no_known_mistake"))
            options.append(Option(from_units(units, self.places), False, why))
        return options
