"""Seeks values of the unknowns at which a claim fails: by trial, and then as its worst case."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from generator.base.chance import Stream
from generator.base.errors import TemplateError, Unsettled, VerificationError
from generator.base.numbers import Fraction
from generator.base.operations import Value, operate
from generator.solver.model import Unknown
from generator.solver.numerics.landscape import Landscape, Point
from generator.solver.unknowns import Pins, attempt, in_floats, listed

_ALL_TRIED = 5_000
"""Up to this many combinations of listed values."""
_MOST_ON_AN_AXIS = 200
_EXTREMES = (0, 1, *(Fraction(a, b) for b in (997, 23) for a in (1, b - 1)), Fraction(1, 2))


class Margin(NamedTuple):
    """How far a claim is from failing."""

    at: Callable[[Pins], Value]
    fails_on_a_tie: bool
    landmarks: Sequence[float]


def counterexample(
    holds: Callable[[Pins], Value], unknowns: Mapping[str, Unknown], margin: Margin | None = None
) -> Pins | None:
    """Round numbers are tried first, so that a counterexample is fit to print."""
    claim = _Claim(holds, unknowns, margin)
    sizes = [len(listed(unknown)) for unknown in unknowns.values()]
    if all(sizes) and math.prod(sizes) <= _ALL_TRIED:
        rows = product(*map(listed, unknowns.values()))
        found = claim.first_failure(dict(zip(unknowns, row, strict=True)) for row in rows)
    elif (found := claim.first_failure(_trial_points(unknowns))) is None and margin:
        found = claim.first_failure(claim.worst_cases(margin))
    if found is None and not claim.passed:
        raise VerificationError("No value of the unknowns makes the model possible.")
    if found is None and claim.too_close:
        where = ", ".join(f"{name} = {float(x):.6g}" for name, x in claim.too_close.items())
        raise Unsettled(
            f"The two sides of the claim are too close to tell apart at {where}.",
            fix="Allow for equality, with <= or >=, or keep that value out of the range.",
        )
    return found


class _Claim:
    def __init__(
        self, holds: Callable[[Pins], Value], unknowns: Mapping[str, Unknown], margin: Margin | None
    ) -> None:
        self.holds, self.unknowns, self.margin = holds, unknowns, margin
        self.real = [name for name, unknown in unknowns.items() if not listed(unknown)]
        self.passed: list[tuple[Value, Pins]] = []
        """Where it held, each with its margin."""
        self.too_close: Pins = {}

    def first_failure(self, points: Iterable[Pins]) -> Pins | None:
        for pins in points:
            lead = attempt(self.margin.at, pins, None) if self.margin else None
            verdict = lead > 0 if lead else attempt(self.holds, pins, None)
            if verdict is None:
                continue
            if not verdict and not (type(lead) is float and lead == 0):
                return pins
            # Floats that tie may differ in truth, as where a tail's chance underflows.
            self.too_close = self.too_close or ({} if verdict else self._real_part(pins))
            if not verdict and not self.too_close:
                return pins
            self.passed.append((lead, pins))
        return None

    def _real_part(self, pins: Pins) -> Pins:
        return {name: pins[name] for name in self.real}

    def worst_cases(self, margin: Margin) -> Iterator[Pins]:
        """Exact points at and near the least margin. Each listed unknown is scanned in turn."""
        if len(self.unknowns) > 2 and self.passed and not any(lead for lead, _ in self.passed):
            return  # An identity: level at all the trial points, irregular and extreme.
        for _ in range(2 if len(self.real) < len(self.unknowns) else 1):
            for name, unknown in self.unknowns.items():
                values, start = listed(unknown), self._worst_so_far()
                sparse = values[_MOST_ON_AN_AXIS :: len(values) // _MOST_ON_AN_AXIS + 1]
                for value in (*values[:_MOST_ON_AN_AXIS], *sparse):
                    yield start | {name: value}
            if self.real:
                yield from self._least_margin(margin, self._worst_so_far())

    def _worst_so_far(self) -> Pins:
        measured = [(lead, pins) for lead, pins in self.passed if lead is not None]
        if not measured:
            return any_values(self.unknowns)
        return min(measured, key=lambda pair: pair[0])[1]

    def _least_margin(self, margin: Margin, start: Pins) -> Iterator[Pins]:
        def shortfall(point: Point) -> Value:
            return -margin.at(start | dict(zip(self.real, point, strict=True)))

        ranges = [self.unknowns[name] for name in self.real]
        bounds = [(float(unknown.low), float(unknown.high)) for unknown in ranges]
        usual = max((abs(float(lead)) for lead, _ in self.passed if lead), default=0.0)
        landscape = Landscape(in_floats(shortfall, -math.inf), bounds, margin.landmarks, usual)
        landscape.highest(tuple(float(start[name]) for name in self.real))
        for point, height in sorted(landscape.summits, key=lambda spot: -spot[1])[:4]:
            for digits in (1, 2, 3, 5, 8, 40):
                near = (Fraction(x).limit_denominator(10**digits) for x in point)
                exact = [
                    min(max(x, own.low), own.high) for x, own in zip(near, ranges, strict=True)
                ]
                yield (pins := start | dict(zip(self.real, exact, strict=True)))
            is_inside = all(
                min(x - low, high - x) > 1e-4 * (high - low)
                for x, (low, high) in zip(point, bounds, strict=True)
            )
            if margin.fails_on_a_tie and is_inside and abs(height) <= 1e-9 * usual:
                self.too_close = self.too_close or self._real_part(pins)


def any_values(unknowns: Mapping[str, Unknown]) -> Pins:
    return next(_trial_points(unknowns))


def _trial_points(unknowns: Mapping[str, Unknown]) -> Iterator[Pins]:
    """Tenths of each range, then irregular shares, then its ends and their neighbourhoods."""
    stream = Stream("trial points")

    def share(trial: int) -> Value:
        if trial < 12:
            steps = 10 if trial < 8 else 1_000_003
            return Fraction(1 + stream.below(steps - 1), steps)
        return _EXTREMES[stream.below(len(_EXTREMES) if trial % 3 else 2)]

    for trial in range(12 + 8 * min(len(unknowns), 4)):
        pins = {}
        for name, unknown in unknowns.items():
            if values := listed(unknown):
                pins[name] = values[round(share(trial) * (len(values) - 1))]
            elif math.isfinite(width := unknown.high - unknown.low):
                pins[name] = unknown.low + operate("*", width, share(trial))
            else:
                raise TemplateError(f"`{name}` needs a range with two ends to be tried out.")
        yield pins
