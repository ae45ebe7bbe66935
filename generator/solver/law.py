"""What the solver needs to know of a distribution to take an expectation over it."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.language import limits
from generator.language.operations import Value, operate
from generator.solver.numerics import integrate
from generator.solver.reals import log

Masses = Sequence[tuple[Value, Value]]
"""(value, probability) pairs."""

FAINTEST = 1e-280
"""Not far below this, floats run out."""


class Method(NamedTuple):
    """A way of finding a result."""

    name: str
    precision: float
    """How far out a result may be, as a share of its size, beyond the rounding of floats."""


QUADRATURE = Method("quadrature", 1e-10)


class Law:
    is_continuous = False
    is_finite = False
    is_endless = False
    first: int | None = None
    """The least value of a count that has a formula for its masses, which the proof can sum."""
    method = Method("summation", 0)
    """How probabilities of events on it are found."""
    precision = 1e-11
    """How closely its density bears integrating."""
    faintest = FAINTEST
    """Its masses or densities are cut off not far below this, so no result may rest on them."""

    def masses(self) -> Masses:
        """A discrete distribution's values; an endless one stops where the rest is negligible."""
        raise NotImplementedError

    def all_masses(self) -> Iterator[tuple[int, Value]]:
        """An endless distribution's values, without end."""
        raise NotImplementedError

    def standard_normal(self) -> "Law | None":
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
