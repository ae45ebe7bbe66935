"""Where a part's options may lie, and the relations between numbers that catch the eye.

Numbers are in units of the last shown place, so that distinct means distinct as shown.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

Function: TypeAlias = Callable[[float], float]


@dataclass(frozen=True, slots=True)
class Relation:
    """A function and its inverse. They give nan where they have no value."""

    forward: Function
    backward: Function

    def inverse(self) -> "Relation":
        return Relation(self.backward, self.forward)

    def between(self, source_one: int, image_one: int) -> "Relation":
        """A relation of plain numbers, as one between the units of two parts."""
        return Relation(
            lambda x: self.forward(x / source_one) * image_one,
            lambda x: self.backward(x / image_one) * source_one,
        )

    def holds(self, source: float, image: float) -> bool:
        return math.isclose(self.forward(source), image, rel_tol=1e-9)


def relations(one: int) -> list[Relation]:
    """Complement, negative, reciprocal, square and square root."""
    mirrors: list[Function] = [
        lambda x: one - x if 0 < x < one else math.nan,
        lambda x: -x,
        lambda x: one / x * one if x else math.nan,
    ]
    square = Relation(
        lambda x: x / one * x if x > 0 else math.nan,
        lambda x: math.sqrt(x * one) if x > 0 else math.nan,
    )
    return [*(Relation(mirror, mirror) for mirror in mirrors), square, square.inverse()]


def times(factor: float) -> Relation:
    return Relation(lambda x: x * factor, lambda x: x / factor)


def nearest(value: float) -> int:
    """Halves go away from zero, even where floats have left one a little short."""
    if isinstance(value, int):
        return value
    return int(value + 0.500001 if value > 0 else value - 0.500001)


def grain(units: int) -> int:
    """How round a number looks: the largest of 1, 5, 10, 50, 100 and so on that divides it."""
    step = 1
    while units and units % (10 * step) == 0:
        step *= 10
    return 5 * step if units % (5 * step) == 0 else step


@dataclass(frozen=True, slots=True)
class NumberLine:
    """The open range from `floor` to `ceiling`, and a scale on which equal gaps look alike."""

    floor: float
    ceiling: float
    size: float = 0
    """The unit of a line that runs through zero. Elsewhere it is 0, and gaps are ratios."""

    @classmethod
    def through(cls, answer: int, mistakes: Iterable[int], one: int) -> "NumberLine":
        known = [answer, *mistakes]
        largest = max(map(abs, known))
        # What stays below 1 in size, with room to spare, may be a correlation or a proportion.
        end = one if largest <= one and abs(answer) + 7 < one else math.inf
        if not answer or any(value * answer < 0 and value != -answer for value in known):
            return cls(-end, end, max(largest, 10))
        return cls(-end if min(known) < 0 else 0, end if max(known) > 0 else 0)

    def plausible_ends(self, answer: int) -> tuple[float, float]:
        """The positions beyond which a filler has too few figures to pass for an answer."""
        if self.size:
            return self.position(self.floor), self.position(self.ceiling)
        end = max(self.ceiling, -self.floor)
        low, high = (min(10, room / 8) for room in (abs(answer), end - abs(answer)))
        return self.position(low), math.inf if end == math.inf else self.position(end - high)

    def position(self, value: float) -> float:
        """Log odds, log size or relative size. Rounding hides how systems differ in `log`."""
        if self.size:
            return value / self.size
        size, end = max(abs(value), 0.5), max(self.ceiling, -self.floor)
        return round(math.log(size if end == math.inf else size / max(end - size, 0.5)), 10)

    def value_at(self, position: float, sign: float) -> float:
        if self.size:
            return position * self.size
        odds, end = float(f"{math.exp(position):.9e}"), max(self.ceiling, -self.floor)
        return math.copysign(odds if end == math.inf else end * odds / (1 + odds), sign)
