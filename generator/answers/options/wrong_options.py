"""Three wrong numbers among which the answer does not stand out.

A pattern is a tree of four numbers, joined by steps. Each step is what one of the part's mistakes
does to the answer (square it, or move it this far up), or else a plain gap. The answer is put at a
corner drawn at random, and the other three numbers follow from the steps. So whatever marks out
one corner, such as its rank, a close neighbour or its square, marks the answer one time in four.

A step that leaves the answer forwards arrives at a real mistake, and a gap that ends near one is
stretched to meet it. Of several patterns, the one that offers most mistakes and is least bent by
stretching is used. It is judged over all four corners, before the corner is drawn, so that the
choice gives nothing away.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, count, islice, takewhile
from typing import TypeAlias

from generator.answers.options.number_line import (
    NumberLine,
    Relation,
    grain,
    nearest,
    relations,
    times,
)
from generator.base.chance import Stream

WRONG_OPTIONS = 3
_CORNERS = range(WRONG_OPTIONS + 1)
_FACTORS = [times(factor) for whole in (2, 10, 100) for factor in (whole, 1 / whole)]
_PATTERNS = 10
_PLAIN_GAP, _WIDEST_GAP, _REACH = 0.2, 0.55, 1.1
_STRETCH_TO_MISTAKE, _STRETCH_TO_DECOY = 2.5, 8.0
_FIRST_MISTAKE_WORTH, _DECOY_WORTH, _RELATED_BONUS = 3.0, 4.0, 1.7
_BIAS_COSTS = 1.5, 1.3, 1.4, 0.4, 0.4
"""One for each of `_orders`. benchmarks/guessing.py shows what these weights trade."""

Step: TypeAlias = Relation | float
Pattern: TypeAlias = list[list[tuple[int, Step]]]
"""For each corner, its neighbours and the steps to them."""
Options: TypeAlias = list[float]
"""The answer, then the wrong options."""


@dataclass(frozen=True, slots=True)
class Target:
    """What is known of a part, in units of its last place. Floats are not yet rounded."""

    answer: float
    accept: tuple[int, int]
    line: NumberLine
    one: int
    mistakes: Sequence[float] = ()
    """The most telling first."""
    decoys: Sequence[int] = ()
    """Numbers to prefer as fillers."""
    avoided: Collection[int] = ()
    """Numbers that would tie an option to an earlier part's."""
    later_answers: Sequence[float] = ()
    """Options that lead to a later part's answer, and so must not stand out either."""

    def can_fill(self, units: int) -> bool:
        low, high = self.accept
        return self.line.floor < units < self.line.ceiling and not low <= units <= high


def wrong_options(target: Target, stream: Stream) -> list[float]:
    """Fewer than three only where the range has no room for them."""
    layout = _Layout(target, stream)
    best: list[Options] = []
    best_merit = (0, 0.0)
    for tried in range(3 * _PATTERNS):
        if tried >= _PATTERNS and len(best) == len(_CORNERS):
            break
        pattern = layout.pattern(only_plain=tried >= 2 * _PATTERNS)
        found = (layout.follow(pattern, corner) for corner in _CORNERS)
        # Near the end of the range, no pattern may have room for the answer at every corner.
        sets = list(takewhile(bool, found) if len(best) == len(_CORNERS) else filter(bool, found))
        # Unlike `sum`, `fsum` gives the same last bit in every version of Python.
        worth = math.fsum(map(layout.worth, sets))
        if sets and (len(sets), worth) > best_merit:
            merit = len(sets), worth - _bias(target, sets)
            if merit > best_merit:
                best, best_merit = sets, merit
    return best[stream.below(len(best))][1:] if best else _nearest_wrong(target, stream)


def _nearest_wrong(target: Target, stream: Stream) -> list[float]:
    low, high = target.accept
    sides = (takewhile(target.can_fill, side) for side in (count(low - 1, -1), count(high + 1)))
    free: list[float] = list(chain.from_iterable(islice(side, WRONG_OPTIONS) for side in sides))
    return stream.shuffled(free)[:WRONG_OPTIONS]


def _bias(target: Target, sets: list[Options]) -> float:
    """How unevenly the answers come first, second, third and last in each order of the options."""
    bias = 0.0
    by_order = zip(*(_orders(options, target.one) for options in sets), strict=True)
    for cost, orders in zip(_BIAS_COSTS, by_order, strict=True):
        for answer in target.answer, *target.later_answers:
            places = [0.0 for _ in _CORNERS]
            for options, order in zip(sets, orders, strict=True):
                if answer in options:
                    own = order[options.index(answer)]
                    first, ties = sorted(order).index(own), order.count(own)
                    for place in range(first, first + ties):
                        places[place] += 1 / ties
            bias += cost * max(0, math.fsum([share * (share - 1) for share in places]))
    return bias


def _orders(options: Options, one: int) -> list[list[float]]:
    """By size, and by distance from the mean, from a half and from the nearest neighbour."""
    mean = math.fsum(options) / len(options)
    return [
        options,
        [abs(x - mean) for x in options],
        [abs(x - one / 2) for x in options],
        [sorted([abs(x - y) for y in options])[1] for x in options],
        [sorted([abs(x - y) / (abs(x) + abs(y) + 1) for y in options])[1] for x in options],
    ]


class _Layout:
    """Draws patterns for one part, and turns them into numbers."""

    def __init__(self, target: Target, stream: Stream) -> None:
        self.target, self.stream, self.line = target, stream, target.line
        units, origin = nearest(target.answer), self.line.position(target.answer)
        self.origin = origin
        self.is_exact = abs(target.answer - units) < 1e-6
        self.grain = grain(units) if self.is_exact else 1
        telling = [*target.mistakes[:1], *target.later_answers]
        self.mistake_worth = {
            nearest(value): _FIRST_MISTAKE_WORTH if value in telling else 1.0
            for value in target.mistakes
        }

        self.steps: list[Step] = []
        # What a gap may stretch to: its value and position, and by what factor at most.
        self.stops: list[tuple[float, float, float]] = []
        known = [*relations(target.one), *_FACTORS]
        gaps = []
        for value in target.mistakes:
            position = self.line.position(value)
            relation = next((each for each in known if each.holds(target.answer, value)), None)
            self.steps.append(relation or position - origin)
            gaps.append(abs(position - origin))
            if relation:
                # Only an exact step reaches it, so it would seldom win a place otherwise.
                self.mistake_worth[nearest(value)] *= _RELATED_BONUS
            else:
                self.stops.append((value, position, _STRETCH_TO_MISTAKE))
        # Two mistakes that make the answer between them are not offered together.
        self.clashes = {
            frozenset([nearest(x), nearest(y)])
            for x, y in combinations(target.mistakes, 2)
            for made in (x + y, abs(x - y), (x + y) / 2, x / target.one * y)
            if math.isclose(made, target.answer)
        }
        for decoy in stream.shuffled(filter(target.can_fill, target.decoys)):
            self.stops.append((decoy, self.line.position(decoy), _STRETCH_TO_DECOY))

        # Fillers keep as clear of the other options as they must of the answer.
        self.margin = min(units - target.accept[0], target.accept[1] - units)
        least = abs(self.line.position(target.answer + self.margin + 1) - origin)
        self.plain_gaps = [max(min(gap or 1, _PLAIN_GAP), least) for gap in gaps or [1]]
        self.closest = min(self.plain_gaps) / 3
        reach = max(_REACH, 4 * least, *gaps) + _REACH
        low, high = self.line.plausible_ends(units)
        self.low, self.high = max(low, origin - reach), min(high, origin + reach)

    def pattern(self, only_plain: bool) -> Pattern:
        below = self.stream.below
        steps = [self._step(only_plain) for _ in range(WRONG_OPTIONS)]
        if below(3):
            edges = [(new, below(new)) if below(2) else (below(new), new) for new in _CORNERS[1:]]
        else:
            # Two numbers, and the same mistake made on each.
            edges, steps[2] = [(0, 1), (0, 2), (1, 3)], steps[1]
        pattern: Pattern = [[] for _ in _CORNERS]
        for (start, end), step in zip(edges, steps, strict=True):
            pattern[start].append((end, step))
            pattern[end].append((start, step.inverse() if isinstance(step, Relation) else -step))
        return pattern

    def _step(self, only_plain: bool) -> Step:
        below = self.stream.below
        if self.steps and not only_plain and below(3):
            return self.steps[below(len(self.steps)) if below(2) else 0]
        return self.plain_gaps[below(len(self.plain_gaps))] * self._between(0.6, 1.6)

    def follow(self, pattern: Pattern, corner: int) -> Options:
        """The options when the answer is at this corner, or none if they do not all fit."""
        values = {corner: self.target.answer}
        taken = {nearest(self.target.answer): self.origin}
        reached = [(corner, self.origin)]
        for start, position in reached:
            for end, step in pattern[start]:
                if end in values:
                    continue
                for value in self._arrivals(values[start], position, step):
                    units, arrival = nearest(value), self.line.position(value)
                    if self._fits(units, arrival, taken):
                        break
                else:
                    return []
                values[end], taken[units] = value, arrival
                reached.append((end, arrival))
        return list(values.values())

    def worth(self, options: Options) -> float:
        """Mistakes and decoys count for a set, and options less round than the answer against."""
        total = 0.0
        for units in map(nearest, options[1:]):
            total += self.mistake_worth.get(units, 0) + _DECOY_WORTH * (units in self.target.decoys)
            if self.grain > 1 and grain(units) < self.grain:
                total -= 0.5
        return total

    def _fits(self, units: int, position: float, taken: dict[int, float]) -> bool:
        is_mistake = units in self.mistake_worth
        if is_mistake:
            if any(units in clash and clash - {units} <= taken.keys() for clash in self.clashes):
                return False
        elif units in self.target.avoided or not (
            self.target.can_fill(units) and self.low <= position <= self.high
        ):
            return False
        for other, there in taken.items():
            if abs(units - other) <= self.margin or (
                abs(position - there) < self.closest and units * other > 0 and not is_mistake
            ):
                return False
        return True

    def _arrivals(self, start: float, position: float, step: Step) -> Iterator[float]:
        """Where a step may end, the best place first."""
        if isinstance(step, Relation):
            if math.isfinite(value := step.forward(start)):
                yield value
            return
        for value, stop, stretch in self.stops:
            if step and 1 / stretch < (stop - position) / step < stretch:
                yield value
        room = min(self.high - position if step > 0 else position - self.low, _WIDEST_GAP)
        if room > 0:
            gap = step if abs(step) <= room else math.copysign(room * self._between(0.5, 1), step)
            yield self._like_the_answer(self.line.value_at(position + gap, start), start)

    def _like_the_answer(self, value: float, neighbour: float) -> float:
        """With as many figures as the answer; and as round, if that needed no rounding."""
        if abs(value) > 1e9:
            value += self.stream.below(int(abs(value) / 1e9))
        if not self.is_exact:
            return value
        size, gap = self.grain, abs(value - neighbour)
        while size > max(1, 2 * gap):
            size //= 5 if str(size)[0] == "5" else 2
        units = nearest(value / size) * size
        if grain(units) > size and gap > 1.5 * size:
            units += size if value > units else -size
        return units

    def _between(self, low: float, high: float) -> float:
        return low + (high - low) * self.stream.below(10**6) / 10**6
