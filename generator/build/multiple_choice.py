"""Turn a question's parts into options that only working the question can tell apart.

Numbers are handled as whole units of the last shown place, so that distinct means distinct
as shown.
"""

import math
from dataclasses import dataclass, replace
from itertools import count, islice, pairwise, takewhile

from generator.base.chance import Stream
from generator.base.errors import TemplateError
from generator.base.numbers import Fraction, fixed, round_half_up
from generator.base.records import Option, Part, Question

WRONG_OPTIONS = 3
FILLER_WHY = "This matches no known mistake."
_BELOW, _ABOVE = -1, 1
_TRIES = 12


def with_options(question: Question, stream: Stream) -> Question:
    """The same question, with its number and formula parts answered by picking an option."""
    parts = []
    for part in question.parts:
        options = []
        if part.kind == "number":
            options = _number_options(part, stream, question.template)
        elif part.kind == "formula":
            options = _formula_options(part)
        if options:
            part = replace(part, options=tuple(stream.shuffled(options)), instruction="")
        parts.append(part)
    return replace(question, parts=tuple(parts))


def _formula_options(part: Part) -> list[Option]:
    listed = [Option(mistake.shown, False, mistake.why) for mistake in part.mistakes]
    distinct: dict[str, Option] = {}
    for option in (Option(part.shown, True), *listed):
        distinct.setdefault("".join(option.text.split()), option)
    return list(distinct.values())


def _number_options(part: Part, stream: Stream, template: str) -> list[Option]:
    places = part.decimals or 0
    if part.is_probability and not places:
        places = 2  # No whole number lies between 0 and 1.
    line = _NumberLine.of(part, places)

    # The rank comes first: mistakes lean one way, and would otherwise give the answer away.
    room_below, room_above = line.room(_BELOW), line.room(_ABOVE)
    ranks = range(max(0, WRONG_OPTIONS - room_above), min(WRONG_OPTIONS, room_below) + 1)
    if not ranks:
        raise TemplateError(
            f"{template}: the answer {part.shown} leaves no room for {WRONG_OPTIONS} wrong options",
            fix="Ask for more decimals in that part.",
        )
    rank = ranks[stream.below(len(ranks))]

    options = [Option(fixed(Fraction(line.answer, 10**places), places), True)]
    for side, wanted in (_BELOW, rank), (_ABOVE, WRONG_OPTIONS - rank):
        chosen = line.mistakes_on(side)[:wanted]
        while len(chosen) < wanted:
            chosen.append(_filler(line, side, chosen, stream))
        for units in chosen:
            text = fixed(Fraction(units, 10**places), places)
            options.append(Option(text, False, line.mistakes.get(units, FILLER_WHY)))
    return options


@dataclass(frozen=True, slots=True)
class _NumberLine:
    """A part's answer and mistakes, and the open range from `floor` to `ceiling` for fillers."""

    answer: int
    accept: tuple[int, int]
    mistakes: dict[int, str]
    floor: int | None
    ceiling: int | None

    @classmethod
    def of(cls, part: Part, places: int) -> "_NumberLine":
        one: int = 10**places

        def units(shown: str) -> int:
            return int(round_half_up(Fraction(shown), places) * one)

        answer = units(part.shown)
        low, high = map(units, part.accept or (part.shown, part.shown))
        mistakes: dict[int, str] = {}
        for mistake in part.mistakes:
            if not low <= (value := units(mistake.shown)) <= high:
                mistakes.setdefault(value, mistake.why)

        known = [answer, *mistakes]
        if part.is_probability:
            return cls(answer, (low, high), mistakes, 0, one)
        # What stays below 1 in size, with room to spare, may be a correlation or a proportion.
        is_small = max(map(abs, known)) <= one and max(-low, high) + 2 * WRONG_OPTIONS < one
        floor, ceiling = (-one, one) if is_small else (None, None)
        if answer > 0 and min(known) >= 0:
            floor = 0 if low > WRONG_OPTIONS else -1  # Zero is offered only where room is short.
        elif answer < 0 and max(known) <= 0:
            ceiling = 0
        return cls(answer, (low, high), mistakes, floor, ceiling)

    def mistakes_on(self, side: int) -> list[int]:
        return [units for units in self.mistakes if (units - self.answer) * side > 0]

    def holds(self, units: int) -> bool:
        return (self.floor is None or units > self.floor) and (
            self.ceiling is None or units < self.ceiling
        )

    def nearest_free(self, side: int, taken: list[int]) -> list[int]:
        """The first few values beyond the accepted range that could be fillers."""
        outward = takewhile(self.holds, count(self.accept[side == _ABOVE] + side, side))
        return list(islice((units for units in outward if units not in taken), 2 * WRONG_OPTIONS))

    def room(self, side: int) -> int:
        mistakes = self.mistakes_on(side)
        return len(mistakes) + len(self.nearest_free(side, mistakes))

    def position(self, units: int) -> float:
        """Where a value lies on a scale without ends: log odds, log size or relative size."""
        if self.floor is None and self.ceiling is None:
            return units / self._size()
        from_floor = 1 if self.floor is None else max(units - self.floor, 1)
        to_ceiling = 1 if self.ceiling is None else max(self.ceiling - units, 1)
        return math.log(from_floor) - math.log(to_ceiling)

    def value_at(self, position: float) -> float:
        if self.floor is None:
            if self.ceiling is None:
                return position * self._size()
            return self.ceiling - math.exp(-position)
        if self.ceiling is None:
            return self.floor + math.exp(position)
        return self.floor + (self.ceiling - self.floor) / (1 + math.exp(-position))

    def _size(self) -> int:
        return max(WRONG_OPTIONS, *(abs(units) for units in (self.answer, *self.mistakes)))

    def usual_gap(self) -> float:
        """How far apart options stand: about as far as the first mistake is from the answer."""
        if not self.mistakes:
            return 0.4
        gap = abs(self.position(next(iter(self.mistakes))) - self.position(self.answer))
        return min(max(gap, 0.1), 0.6)


def _filler(line: _NumberLine, side: int, chosen: list[int], stream: Stream) -> int:
    """A value on one side of the answer, as round as the answer and spaced like the rest.

    It goes between two neighbours or beyond the last, never at a set distance from the answer,
    which would leave the answer in the middle of a cluster.
    """
    taken = sorted([line.answer, *chosen], reverse=side == _BELOW)
    gap = line.usual_gap()
    # A wider space is likelier to be filled, or far-off mistakes would leave the answer alone.
    wide = [
        (near, far)
        for near, far in pairwise(taken)
        for _ in range(min(8, int(abs(line.position(far) - line.position(near)) / gap + 1e-9)))
    ]
    low, high = line.accept
    # Fillers keep as clear of the other options as they must of the answer.
    margin = min(line.answer - low, high - line.answer)
    for grain in _grains(line.answer):
        for attempt in range(_TRIES):
            share = stream.below(1001) / 1000
            if (pick := stream.below(len(wide) + 1)) < len(wide):
                near, far = wide[pick]
                value = near + (far - near) * (0.05 + 0.45 * share)
            else:
                value = line.value_at(line.position(taken[-1]) + side * gap * (0.4 + 1.2 * share))
            # Six figures hide the last bits of exp and log, which differ between systems.
            target = Fraction(f"{value:.5e}")
            units = round(target / grain) * grain
            if (spare := abs(units) // grain // 10**5) > 1:
                units += stream.below(spare) * grain
            if (
                line.holds(units)
                and (units - line.answer) * side > 0
                and not low <= units <= high
                and all(abs(units - other) > margin for other in chosen)
                and (attempt >= _TRIES // 2 or _zeros(units) == _zeros(line.answer))
            ):
                return units
    free = line.nearest_free(side, chosen)
    return free[stream.below(len(free))]


def _zeros(units: int) -> int:
    return len(str(units)) - len(str(units).rstrip("0"))


def _grains(answer: int) -> list[int]:
    """The round steps that the answer is a multiple of, coarsest first: 250 gives 50, 10, 5, 1."""
    steps = [lead * 10**power for power in range(_zeros(answer), -1, -1) for lead in (5, 1)]
    return [step for step in steps if step == 1 or (answer % step == 0 and step < abs(answer))]
