"""Finds values of unknowns by solving the model again and again."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import TypeVar

from generator.base import limits
from generator.base.chance import Stream
from generator.base.errors import TemplateError, UndefinedValue, VerificationError
from generator.base.numbers import Fraction
from generator.base.operations import Value, operate
from generator.solver import numerics
from generator.solver.distributions import InvalidModel
from generator.solver.model import Unknown

T = TypeVar("T")
Pins = dict[str, Value]

_SCAN = 64
"""Up to this many whole values are all tried."""
TRIAL_POINTS = 12


def attempt(function: Callable[[T], Value], argument: T, otherwise: Value) -> Value:
    """The function's value, or `otherwise` where this value of the unknown is impossible."""
    limits.spend(20)
    try:
        return function(argument)
    except (InvalidModel, UndefinedValue, ZeroDivisionError, OverflowError):
        return otherwise


def _listed(unknown: Unknown) -> Sequence[Value]:
    if unknown.candidates or not unknown.whole:
        return unknown.candidates
    if unknown.high - unknown.low > limits.OUTCOMES:
        raise limits.LimitError(f"An unknown has more than {limits.OUTCOMES:,} values to try.")
    return range(math.ceil(unknown.low), math.floor(unknown.high) + 1)


def maximise(
    function: Callable[[Pins], Value],
    unknowns: Mapping[str, Unknown],
    *,
    unique: bool,
    is_log: bool = False,
) -> tuple[Pins, Value]:
    """The values at which the function is greatest, and its value there."""
    listed = {name: values for name, unknown in unknowns.items() if (values := _listed(unknown))}
    real = [name for name in unknowns if name not in listed]
    bounds = [(float(unknowns[name].low), float(unknowns[name].high)) for name in real]

    def best_given(pins: Pins) -> tuple[Pins, Value]:
        if not real:
            return pins, attempt(function, pins, -math.inf)

        def height(point: list[float]) -> float:
            value = float(attempt(function, pins | dict(zip(real, point, strict=True)), -math.inf))
            return -math.inf if math.isnan(value) else value

        point, value = numerics.Landscape(height, bounds, is_log).highest(unique)
        return pins | dict(zip(real, point, strict=True)), value

    results = [
        best_given(dict(zip(listed, values, strict=True))) for values in product(*listed.values())
    ]
    best, *others = sorted(results, key=lambda result: -result[1])
    if best[1] == -math.inf:
        raise VerificationError("No value of the unknown makes the model and data possible.")
    if unique and any(pins != best[0] and numerics.ties(v, best[1], is_log) for pins, v in others):
        raise VerificationError("The best value is not unique: several do equally well.")
    return best


def solve(
    holds: Callable[[Value], Value], gap: Callable[[Value], Value] | None, unknown: Unknown
) -> Value:
    """The one value that meets a condition. `gap` is an equation's left side minus its right."""
    found: list[Value]
    if unknown.candidates or (unknown.whole and (not gap or unknown.high - unknown.low <= 12)):
        found = [value for value in _listed(unknown) if attempt(holds, value, False)]
    elif not gap:
        raise TemplateError("To solve for a real number, write the condition as left == right.")
    else:

        def difference(x: float) -> float:
            return float(attempt(gap, x, math.nan))

        for steps in (10, 200):
            points = numerics.grid(float(unknown.low), float(unknown.high), steps)
            # A sign also changes across a pole or a jump, where nothing is solved.
            found = [x for x in numerics.roots(difference, points) if abs(difference(x)) < 1e-7]
            if found:
                break
        if unknown.whole:
            found = [x for x in {round(x) for x in found} if attempt(holds, x, False)]
    if len(found) != 1:
        amount = "More than one value" if found else "No value"
        raise VerificationError(f"{amount} of the unknown meets the condition.")
    return found[0]


def smallest(holds: Callable[[Value], Value], unknown: Unknown) -> Value:
    """The first whole value that meets a condition which, past a short range, stays met."""
    if unknown.candidates or (unknown.whole and unknown.high - unknown.low <= _SCAN):
        for value in sorted(_listed(unknown)):
            if attempt(holds, value, False):
                return value
        raise VerificationError("No value of the unknown meets the condition.")
    if not math.isfinite(unknown.low):
        raise TemplateError("`smallest` needs an unknown with a lower bound.")
    last = math.floor(min(unknown.high, 10**15))
    failing, meeting, stride = math.ceil(unknown.low) - 1, math.ceil(unknown.low), 1
    while not attempt(holds, meeting, False):
        if meeting >= last:
            raise VerificationError("No value of the unknown meets the condition.")
        failing, meeting, stride = meeting, min(meeting + stride, last), stride * 4
    while meeting - failing > 1:
        middle = (failing + meeting) // 2
        failing, meeting = (failing, middle) if attempt(holds, middle, False) else (middle, meeting)
    return meeting


def counterexample(holds: Callable[[Pins], Value], unknowns: Mapping[str, Unknown]) -> Pins | None:
    """Values at which a claim fails, sought at round numbers first and then at irregular ones."""
    tried = 0
    for pins in _trial_points(unknowns):
        verdict = attempt(holds, pins, None)
        if verdict is not None and not verdict:
            return pins
        tried += verdict is not None
    if not tried:
        raise VerificationError("No value of the unknowns makes the model possible.")
    return None


def _trial_points(unknowns: Mapping[str, Unknown]) -> Iterator[Pins]:
    stream = Stream("trial points")
    for trial in range(TRIAL_POINTS):
        steps = 10 if trial < TRIAL_POINTS * 2 // 3 else 1_000_003
        pins = {}
        for name, unknown in unknowns.items():
            if values := _listed(unknown):
                pins[name] = values[stream.below(len(values))]
            elif math.isfinite(width := unknown.high - unknown.low):
                share = Fraction(1 + stream.below(steps - 1), steps)
                pins[name] = unknown.low + operate("*", width, share)
            else:
                raise TemplateError(f"`{name}` needs a range with two ends to be tried out.")
        yield pins
