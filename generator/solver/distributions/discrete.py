"""What a distribution offers the solver, the proof and the simulation; and the discrete ones."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar
from itertools import count, product
from typing import Any

from generator.base.errors import TemplateError, VerificationError, shorten
from generator.base.numbers import EXACT, Fraction, is_whole
from generator.language import limits
from generator.language.functions import as_list, flatten
from generator.language.operations import PLAIN_NUMBERS, Lifted, Value, describe, divide, operate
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


class Finite(Distribution):
    """A short list of values. A model line branches on each."""

    is_finite = True
    method = "enumeration"

    def __init__(self, masses: Masses) -> None:
        self._masses = masses

    def outcomes(self) -> Masses:
        return self._masses

    masses = outcomes

    def density(self, x: Value) -> Value:
        limits.spend(len(self._masses))
        return sum(mass * operate("==", value, x) for value, mass in self._masses)

    def sample(self, rng: Any, size: int) -> Any:
        import numpy

        values, masses = zip(*self._masses, strict=True)
        numeric = all(type(value) in PLAIN_NUMBERS for value in values)
        choices = numpy.fromiter(values, dtype=float if numeric else object)
        return choices[rng.choice(len(values), size, p=[float(mass) for mass in masses])]


def _are_noted(chances: Sequence[Value]) -> bool:
    if (noted := DEMANDS.get()) is None or not all(type(p) in PLAIN_NUMBERS for p in chances):
        return False
    noted += (Demand(float(p)) for p in chances)
    noted.append(Demand(float(operate("-", sum(chances), 1)), is_equation=True))
    return True


def bernoulli(p: Value) -> Finite:
    if DEMANDS.get() is None or type(p) not in PLAIN_NUMBERS or not _are_noted([p, 1 - p]):
        require("A probability", p, 0, 1)
    return Finite([(True, p), (False, 1 - p)])


def categorical(values: Value, probabilities: Value = None) -> Finite:
    """The values, with these probabilities or else equally likely."""
    if not as_list(values):
        raise InvalidModel("A distribution needs at least one value.")
    if probabilities is None:
        probabilities = (Fraction(1, len(values)),) * len(values)
    if len(as_list(probabilities)) != len(values):
        raise TemplateError(f"There are {len(values)} values but {len(probabilities)} chances.")
    if _are_noted(probabilities):
        return Finite(list(zip(values, probabilities, strict=True)))
    for probability in probabilities:
        require("A probability", probability, 0, 1)
    mass = sum(probabilities)
    if isinstance(mass, Random):
        require("The total of the probabilities", mass, 1, 1)
    if not is_pending(mass) and not operate("==", mass, 1):
        raise InvalidModel(f"The probabilities add up to {shorten(str(mass))}, not 1.")
    return Finite(list(zip(values, probabilities, strict=True)))


def empirical(data: Value) -> Finite:
    return categorical(data)


def joint(probabilities: Value, values: Value = None) -> Finite:
    """A table of several variables, the last changing fastest. They are yes/no by default."""
    cells = flatten(probabilities)
    if values is None:
        values = ((True, False),) * (len(cells) - 1).bit_length()
    size = math.prod(len(as_list(listed)) for listed in as_list(values))
    if size != len(cells):
        raise TemplateError(f"The table needs {size} cells, but has {len(cells)}.")
    return categorical(tuple(product(*values)), cells)


class Counting(Distribution):
    """An endless distribution on the whole numbers from `first` up."""

    first = 0
    is_endless = True

    def __init__(self, parameter: Value) -> None:
        self.parameter = parameter

    def outcomes(self) -> Masses:
        if isinstance(self.parameter, Random):
            raise TemplateError("The parameter of a count cannot be a continuous variable.")
        return super().outcomes()

    def support(self) -> tuple[Value, Value]:
        return self.first, math.inf

    def all_masses(self) -> Iterator[tuple[int, Value]]:
        for x in count(self.first):
            limits.spend(20)
            yield x, self.density(x)

    def masses(self) -> Masses:
        masses, covered = [], 0.0
        for x, mass in self.all_masses():
            masses.append((x, mass))
            covered += mass
            if covered > 0.999 and mass < 1e-22:
                break
        return masses

    def density(self, x: Value) -> Value:
        return reals().operate("exp", self.log_density(x))

    def _excludes(self, x: Value) -> bool:
        if isinstance(x, Exact):
            return not (x == operate("floor", x) and x >= self.first)
        return not isinstance(x, Lifted) and not (is_whole(x) and x >= self.first)

    def _earlier_moments(self, power: int) -> Iterable[tuple[int, Value]]:
        limits.spend(2**power)
        return ((k, self.moment(k)) for k in range(power))


class Poisson(Counting):
    def __init__(self, rate: Value) -> None:
        require("A rate", rate, 0, math.inf)
        super().__init__(rate)

    def log_density(self, x: Value) -> Value:
        if self._excludes(x):
            return -math.inf
        return times_log(x, self.parameter) - self.parameter - reals().operate("log_gamma", x + 1)

    def moment(self, power: int) -> Value:
        # Shifting the sum by one term shows that E[X f(X)] = rate E[f(X + 1)].
        shifted = sum(math.comb(power - 1, k) * m for k, m in self._earlier_moments(power))
        return self.parameter * shifted if power else 1

    def sample(self, rng: Any, size: int) -> Any:
        return rng.poisson(float(self.parameter), size)


class Geometric(Counting):
    """The number of trials up to and including the first success."""

    first = 1

    def __init__(self, p: Value) -> None:
        require("A chance of success", p, 0, 1, strict=True)
        super().__init__(p)

    def log_density(self, x: Value) -> Value:
        if self._excludes(x):
            return -math.inf
        return times_log(x - 1, 1 - self.parameter) + log(self.parameter)

    def density(self, x: Value) -> Value:
        p = self.parameter
        if type(x) is int and isinstance(p, EXACT) and 0 < x * p.denominator.bit_length() < 400:
            return (1 - p) ** (x - 1) * p
        return super().density(x)

    def moment(self, power: int) -> Value:
        # X is 1 after a success, and otherwise 1 plus a fresh copy of X.
        p = self.parameter
        restarted = sum(math.comb(power, k) * m for k, m in self._earlier_moments(power))
        return divide(p + (1 - p) * restarted, p) if power else 1

    def sample(self, rng: Any, size: int) -> Any:
        return rng.geometric(float(self.parameter), size)
