"""The discrete distributions: tables of a few values, and endless counts."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from typing import Any

from generator.base.errors import TemplateError, shorten
from generator.base.numbers import EXACT, Fraction, is_whole
from generator.language import limits
from generator.language.functions import as_list, flatten
from generator.language.operations import PLAIN_NUMBERS, Lifted, Value, divide, operate
from generator.solver.distributions.base import (
    DEMANDS,
    Distribution,
    InvalidModel,
    Masses,
    log,
    require,
    times_log,
)
from generator.solver.numerics.feasible import Demand
from generator.solver.random_value import Random
from generator.solver.reals import Exact, is_pending, reals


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
