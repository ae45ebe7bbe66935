"""Seeks values of the unknowns at which a claim fails.

First by trial, then as its worst case, and then by solving for where its opposite holds. The
searches run in floats and only propose points: each is judged again at exact values.
"""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, product

from generator.base.chance import Stream
from generator.base.errors import TemplateError, Unsettled, VerificationError
from generator.base.numbers import Fraction, Number, round_half_up
from generator.language import limits
from generator.language.operations import Value, operate
from generator.solver.margins import SURE, Reading
from generator.solver.model import Unknown
from generator.solver.numerics.feasible import Demand, Demands, feasible
from generator.solver.numerics.landscape import Landscape, Point
from generator.solver.numerics.survey import seeds
from generator.solver.search.unknowns import Hints, Pins, attempt, beside, in_floats, listed
from generator.solver.search.validity import Region

_ALL_TRIED = 5_000
"""Up to this many combinations of listed values."""
_MOST_ON_AN_AXIS = 200
_NEAR_ENDS = [Fraction(a, b) for b in (997, 23) for a in (1, b - 1)]
_EXTREMES: Sequence[Number] = (0, 1, *_NEAR_ENDS, Fraction(1, 2))
_MOST_AXES = 3
"""Past this, climbing the ridges of a claim with several parts costs too much."""
_PRIME, _IRREGULAR, _MOST_DRAWS = 1_000_003, 4, 300
_STARTS = 8
_ROOMS = ((1e-3, 1e-3), (0.0, 1e-6))
"""By how much the opposite's loose and strict inequalities are made to hold, in turn."""


def _short(value: Number | str) -> str:
    return value if isinstance(value, str) else f"{float(value):.6g}"


def _is_at_a_limit(reading: Reading) -> bool:
    """A chance that only nears 0 or 1 ties with it in floats."""
    levels = (own.level for own in reading.comparisons() if own.is_tie)
    return any(level < 1e-12 or math.isclose(level, 1, rel_tol=1e-6) for level in levels)


class Claim:
    def __init__(
        self, read: Callable[[Pins], Reading], unknowns: Mapping[str, Unknown], hints: Hints
    ) -> None:
        self.read, self.unknowns = read, unknowns
        self.landmarks, self.validity, self.breaks = hints
        self.real = {name: unknown for name, unknown in unknowns.items() if not listed(unknown)}
        self.passed: list[tuple[Reading, Pins]] = []
        self.ties: list[tuple[Reading, Pins]] = []
        """Where floats cannot tell."""
        self.suspects: list[Pins] = []
        """Where it fails in floats, but at no exact point nearby."""

    def counterexample(self) -> Pins | None:
        """Round numbers are tried first, so that a counterexample is fit to print."""
        if (found := self.first_failure(self.points())) is not None:
            return found
        if self.ties and not self.passed and not _is_at_a_limit(self.ties[0][0]):
            return self.ties[0][1]  # The sides are the same thing.
        if doubts := [pins for _, pins in self.ties] + self.suspects:
            where = ", ".join(f"{name} = {_short(x)}" for name, x in doubts[0].items())
            raise Unsettled(
                f"The two sides of the claim are too close to tell apart at {where}.",
                fix="Allow for equality, with <= or >=, or keep that value out of the range.",
            )
        if not self.passed:
            raise VerificationError("No value of the unknowns makes the model possible.")
        return None

    def first_failure(self, points: Iterable[Pins]) -> Pins | None:
        for pins in points:
            if (reading := self._at(pins)) is None:
                continue
            verdict = reading.verdict()
            if verdict is False or (verdict is None and self._sides_meet(reading, pins)):
                return pins
            (self.passed if verdict else self.ties).append((reading, pins))
        return None

    def _sides_meet(self, reading: Reading, pins: Pins) -> bool:
        """Floats that tie here, and part on both sides, are equal and not just drawing close."""
        if any(own.error * 1e-5 < abs(own.lead) <= own.error for own in reading.comparisons()):
            return False
        for name, own in self.unknowns.items():
            if not own.candidates:
                step = 1 if own.whole else operate("/", own.high - own.low, 1000)
                sides = (pins | {name: pins[name] + way * step} for way in (-1, 1))
                verdicts = [near.verdict() for side in sides if (near := self._at(side))]
                if True in verdicts and None not in verdicts:
                    return True
        return False

    def _at(self, pins: Pins) -> Reading | None:
        return attempt(self.read, pins, None)

    def points(self) -> Iterator[Pins]:
        """What is tried next depends on how the earlier points fared."""
        lists = [listed(unknown) for unknown in self.unknowns.values()]
        rows = (dict(zip(self.unknowns, row, strict=True)) for row in product(*lists))
        if not self.real and math.prod(map(len, lists)) <= _ALL_TRIED:
            yield from rows
            return
        yield from trial_points(self.unknowns)
        if (yield from self._enough_irregular()) and self._is_an_identity():
            yield from self._along_axes()
            return
        yield from self._corners()
        region = Region(self.real, self._worst_so_far(), self.validity)
        for point in region.valid_points() if region.is_slanted() else ():
            yield from self._exact_near(region.pins(point))
        comparisons = [own for reading, _ in self.passed[:1] for own in reading.comparisons()]
        is_simple = len(comparisons) == 1 and comparisons[0].relation in (">", ">=")
        if not self.real and not is_simple:
            yield from rows  # It may fail at one alone, with no sign of that nearby.
            return
        for _ in range(2 if len(self.real) < len(self.unknowns) else 1):
            for name, unknown in self.unknowns.items():
                start = self._worst_so_far()
                for values in (self._jumps(start, name), listed(unknown)):
                    sparse = values[_MOST_ON_AN_AXIS :: len(values) // _MOST_ON_AN_AXIS + 1]
                    yield from (start | {name: x} for x in (*values[:_MOST_ON_AN_AXIS], *sparse))
            if len(self.real) > is_simple:
                yield from self._opposites()
            if self.real and (is_simple or len(self.real) <= _MOST_AXES):
                yield from self._least_margin(self._worst_so_far())

    def _enough_irregular(self) -> Generator[Pins, None, bool]:
        """Where few values make the model valid, a claim may hold at those by coincidence."""
        stream, found = Stream("irregular points"), 0
        for _ in range(_MOST_DRAWS):
            before = len(self.passed) + len(self.ties)
            yield _at_shares(self.unknowns, lambda: Fraction(1 + stream.below(_PRIME - 1), _PRIME))
            if (found := found + len(self.passed) + len(self.ties) - before) == _IRREGULAR:
                return True
        return False

    def _corners(self) -> Iterator[Pins]:
        """Each end and middle with each other, where the unknowns are few."""
        if len(self.real) <= _MOST_AXES:
            ranges = self.real.values()
            marks = ((own.low, operate("/", own.low + own.high, 2), own.high) for own in ranges)
            start = self._worst_so_far()
            yield from (start | dict(zip(self.real, row, strict=True)) for row in product(*marks))

    def _jumps(self, start: Pins, name: str) -> list[Value]:
        own = self.unknowns[name]
        near = [] if own.candidates else beside(self.breaks(start, name), own)
        if not own.whole:
            return near
        wholes = {n for x in near for n in (math.floor(x), math.ceil(x))}
        return sorted(n for n in wholes if own.low <= n <= own.high)

    def _is_an_identity(self) -> bool:
        """Level at all the trial points, irregular and extreme."""
        readings = [reading for reading, _ in self.passed + self.ties]
        return bool(readings) and all(own.is_tie for r in readings for own in r.comparisons())

    def _along_axes(self) -> Iterator[Pins]:
        """A second look at an identity, for a stretch on which it breaks, as far as work allows."""
        reserve, (_, start) = limits.current_budget().left * 3 // 4, (self.passed + self.ties)[0]
        for name, own in self.unknowns.items():
            values = self._jumps(start, name)
            if len(self.unknowns) <= 2:
                values += listed(own) or map(
                    Fraction, seeds(float(own.low), float(own.high), self.landmarks)[1:-1]
                )
            for value in values:
                if limits.current_budget().left < reserve:
                    return
                yield start | {name: value}

    def _worst_so_far(self) -> Pins:
        if not self.passed:
            return next(trial_points(self.unknowns))
        return min(self.passed, key=lambda pair: pair[0].margin())[1]

    def _least_margin(self, start: Pins) -> Iterator[Pins]:
        def pins_at(point: Point) -> Pins:
            return start | dict(zip(self.real, point, strict=True))

        bounds = [(float(own.low), float(own.high)) for own in self.real.values()]
        margins = (abs(reading.margin()) for reading, _ in self.passed)
        usual = float(max((margin for margin in margins if margin < SURE), default=0))

        def shortfall(point: Point) -> Value:
            return -self.read(pins_at(point)).margin()

        landscape = Landscape(in_floats(shortfall, -math.inf), bounds, self.landmarks, usual)
        landscape.highest(tuple(float(start[name]) for name in self.real))
        for point, height in sorted(landscape.summits, key=lambda spot: -spot[1])[:4]:
            yield from self._exact_near(pins_at(point))
            is_inside = all(
                min(x - low, high - x) > 1e-4 * (high - low)
                for x, (low, high) in zip(point, bounds, strict=True)
            )
            reading = self._at(pins_at(point))
            if is_inside and abs(height) <= 1e-9 * usual and reading and not reading.verdict():
                self.suspects.append(pins_at(point))

    def _exact_near(self, pins: Pins) -> Iterator[Pins]:
        """Simple fractions first."""
        for digits in (1, 2, 3, 5, 8, 40):
            near = {name: Fraction(pins[name]).limit_denominator(10**digits) for name in self.real}
            yield pins | {n: min(max(near[n], own.low), own.high) for n, own in self.real.items()}

    def _opposites(self) -> Iterator[Pins]:
        """Where a premise holds and its conclusion does not may be a sliver, or only a curve."""
        inner = (
            pins
            for _, pins in self.passed
            if all(own.low < pins[name] < own.high for name, own in self.real.items())
        )
        starts = [self._worst_so_far(), *islice(inner, _STARTS)]
        ways = len([*self.passed[0][0].negated().ways()]) if self.passed else 0
        turns = range(max(len(starts), 3 * ways) if ways else 0)
        for room, turn in product(_ROOMS, turns):
            start = starts[turn // ways % len(starts)]
            region = Region(self.real, start, self.validity)
            demands = region.with_validity(partial(self._demands, turn % ways, room))
            if point := feasible(demands, region.point(start), region.axes):
                point = _rounded(demands, point)
                yield from self._exact_near(pins := region.pins(point))
                # Right beside an end, a condition's chance may be vanishing along with the rest.
                if not any(0 < min(share, 1 - share) < 1e-4 for share in point):
                    self.suspects.append(pins)

    def _demands(self, way: int, room: tuple[float, float], pins: Pins) -> list[Demand] | None:
        """Those of one way for the claim to fail."""
        reading = self._at(pins)
        needed = next(islice(reading.negated().ways(), way, None), None) if reading else None
        return None if needed is None else [own.demand(*room) for own in needed]


def _rounded(demands: Demands, point: Point) -> Point:
    """Rounds each coordinate that the others can make up for. The rest are then often fractions."""
    free = set(range(len(point)))
    for places, at in product((1, 2, 4), range(len(point))):
        start = (*point[:at], float(round_half_up(point[at], places)), *point[at + 1 :])
        if at in free and (found := feasible(demands, start, free - {at})):
            point, free = found, free - {at}
    return point


def trial_points(unknowns: Mapping[str, Unknown]) -> Iterator[Pins]:
    """Tenths of each range, then its ends and their neighbourhoods."""
    stream = Stream("trial points")

    def one_of(marks: Sequence[Number]) -> Number:
        return marks[stream.below(len(marks))]

    for _ in range(8):
        yield _at_shares(unknowns, lambda: Fraction(1 + stream.below(9), 10))
    for trial in range(8 * min(len(unknowns), 4)):
        yield _at_shares(unknowns, partial(one_of, _EXTREMES if trial % 3 else _EXTREMES[:2]))


def _at_shares(unknowns: Mapping[str, Unknown], share: Callable[[], Number]) -> Pins:
    pins = {}
    for name, unknown in unknowns.items():
        if values := listed(unknown):
            pins[name] = values[round(share() * (len(values) - 1))]
        elif math.isfinite(width := unknown.high - unknown.low):
            pins[name] = unknown.low + operate("*", width, share())
        else:
            raise TemplateError(f"`{name}` needs a range with two ends to be tried out.")
    return pins
