"""What a distribution offers the solver, the proof and the simulation."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from typing import Any

from generator.base.errors import TemplateError, VerificationError, shorten
from generator.language import limits
from generator.language.operations import PLAIN_NUMBERS, Lifted, Value, describe, operate
from generator.solver.expectation import expectation
from generator.solver.numerics import integrate
from generator.solver.numerics.feasible import Demand
from generator.solver.random_value import Random, Source
from generator.solver.reals import Exact, is_numerical, is_pending, reals

Masses = Sequence[tuple[Value, Value]]
"""(value, probability) pairs."""

FAINTEST = 1e-280
"""Not far below this, floats run out."""


DEMANDS: ContextVar[list[Demand] | None] = ContextVar("demands", default=None)
"""Where it is set, what a table or a density needs is noted there instead of being required."""


class InvalidModel(VerificationError):
    """The numbers describe no possible situation."""


def require(what: str, value: Value, low: float, high: float, *, strict: bool = False) -> None:
    """Check a distribution's argument. A random one must never fall outside the range."""
    if type(value) in PLAIN_NUMBERS:
        if low < value < high:
            return
    elif not isinstance(value, Exact):
        if isinstance(value, Random) and (low, high) != (-math.inf, math.inf) and is_numerical():
            _require_always(what, value, low, high)
        if isinstance(value, Lifted):
            return
        raise TemplateError(f"{what} must be a number, but is {describe(value)}.")
    slack = 1e-13 if type(value) is float else 0
    if not (low < value if strict else low - slack <= value) or not value <= high + slack:
        wanted = f"{'above' if strict else 'at least'} {low}"
        wanted += f" and at most {high}" if high < math.inf else ""
        raise InvalidModel(f"{what} must be {wanted}, but is {shorten(str(value))}.")


def _require_always(what: str, value: Random, low: float, high: float) -> None:
    for bound, side, outside in (
        (low, "below", value < low - 1e-9),
        (high, "above", value > high + 1e-9),
    ):
        if math.isfinite(bound) and expectation(outside, set()) > 1e-12:
            raise InvalidModel(f"{what} is random here, and can be {side} {bound}.")


def log(value: Value) -> Value:
    if type(value) is float:
        return math.log(value) if value > 0 else -math.inf
    if not is_pending(value) and value <= 0:
        return -math.inf
    return reals().operate("log", value)


def times_log(factor: Value, value: Value) -> Value:
    """factor * log(value), taking 0 log 0 as 0."""
    if type(factor) not in PLAIN_NUMBERS and (is_pending(factor) or is_pending(value) or value > 0):
        return factor * log(value)
    return factor * log(value) if factor else 0


class Distribution:
    is_continuous = False
    is_finite = False
    is_endless = False
    method = "summation"
    """How probabilities of events on it are found."""
    precision = 1e-11
    """How closely its density bears integrating."""
    faintest = FAINTEST
    """Its masses or densities are cut off not far below this, so no result may rest on them."""

    def outcomes(self) -> Masses:
        """The branches that a model line splits into. By default one, holding a fresh source."""
        return [(Source(self), 1)]

    def masses(self) -> Masses:
        """A discrete distribution's values; an endless one stops where the rest is negligible."""
        raise NotImplementedError

    def all_masses(self) -> Iterator[tuple[int, Value]]:
        """An endless distribution's values, without end."""
        raise NotImplementedError

    def standard_normal(self) -> "Distribution | None":
        """The standard normal distribution, if this one is normal."""
        return None

    def knots(self) -> list[float]:
        """A continuous distribution's range, in pieces on which its density is smooth."""
        raise NotImplementedError

    def span(self) -> list[float]:
        """The knots, and infinity where there is more beyond them."""
        return self.knots()

    def chance(self, low: float, high: float, beside: float = 0.0) -> float:
        """Of a stretch that holds no knot. `beside` is what it will be added to."""
        limits.spend(60)
        return integrate(lambda x: float(self.density(x)), (low, high), beside=beside)

    def stand_ins(self) -> Sequence[Value]:
        """Where it has no exact density: a quantity like it, then any other as a second look."""
        return ()

    def support(self) -> tuple[Value, Value]:
        return -math.inf, math.inf

    def moment(self, power: int) -> Value:
        """E[X ** power]."""
        return sum(mass * operate("**", value, power) for value, mass in self.masses())

    def can_take(self, x: Value) -> bool:
        """Even where its chance or density is too small for a float."""
        return bool(self.log_density(x) > -math.inf)

    def variance(self) -> Value:
        return self.moment(2) - self.moment(1) ** 2

    @abstractmethod
    def density(self, x: Value) -> Value:
        """The probability of x, or the density there."""

    def log_density(self, x: Value) -> Value:
        return log(self.density(x))

    @abstractmethod
    def sample(self, rng: Any, size: int) -> Any:
        """`size` draws from a numpy Generator, as an array."""
