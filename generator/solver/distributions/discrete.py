"""The discrete distributions: tables of a few values, and endless counts."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from typing import Any

from generator.base.errors import TemplateError, shorten
from generator.base.numbers import EXACT, Fraction, is_whole
from generator.language import limits
from generator.language.expression import Scope
from generator.language.functions import as_list, flatten
from generator.language.operations import PLAIN_NUMBERS, Lifted, Quantity, Value, divide, operate
from generator.solver.distributions.base import (
    DEMANDS,
    Distribution,
    Floats,
    InvalidModel,
    Textbook,
    require,
)
from generator.solver.law import Masses, Method
from generator.solver.numerics.feasible import Demand
from generator.solver.random_value import Random
from generator.solver.reals import Exact, is_pending, log, reals, times_log


class Finite(Distribution):
    """A short list of values. A model line branches on each."""

    is_finite = True
    method = Method("enumeration", 0)

    def __init__(self, masses: Masses) -> None:
        self._masses = masses

    def outcomes(self) -> Masses:
        return self._masses

    masses = outcomes

    def density(self, x: Value) -> Value:
        limits.spend(len(self._masses))
        return sum(mass * operate("==", value, x) for value, mass in self._masses)


def _are_noted(chances: Sequence[Value]) -> bool:
    if (noted := DEMANDS.get()) is None or not all(type(p) in PLAIN_NUMBERS for p in chances):
        return False
    noted += (Demand(float(p)) for p in chances)
    noted.append(Demand(float(operate("-", sum(chances), 1)), is_equation=True))
    return True


class Bernoulli(Finite):
    name = "bernoulli"
    words = "true with probability {p}"
    textbook = Textbook("p**x * (1 - p)**(1 - x)", "0", "1")
    gives = "truth"
    takes_random = True

    def __init__(self, p: Quantity) -> None:
        if DEMANDS.get() is None or type(p) not in PLAIN_NUMBERS or not _are_noted([p, 1 - p]):
            require("A probability", p, 0, 1)
        self._masses = [(True, p), (False, 1 - p)]


class Categorical(Finite):
    name = "categorical"
    words = "one of {values}, all equally likely"
    textbook = None
    values_in = "values"
    takes_random = True

    def __init__(self, values: Value, probabilities: Value = None) -> None:
        if not as_list(values):
            raise InvalidModel("A distribution needs at least one value.")
        if probabilities is None:
            probabilities = (Fraction(1, len(values)),) * len(values)
        if len(as_list(probabilities)) != len(values):
            raise TemplateError(f"There are {len(values)} values but {len(probabilities)} chances.")
        super().__init__(list(zip(values, probabilities, strict=True)))
        if _are_noted(probabilities):
            return
        for probability in probabilities:
            require("A probability", probability, 0, 1)
        mass = sum(probabilities)
        if isinstance(mass, Random):
            require("The total of the probabilities", mass, 1, 1)
        if not is_pending(mass) and not operate("==", mass, 1):
            raise InvalidModel(f"The probabilities add up to {shorten(str(mass))}, not 1.")

    @classmethod
    def words_for(cls, arguments: Scope) -> str:
        if "probabilities" in arguments:
            return "one of {values}, with probabilities {probabilities}"
        values = arguments["values"] or ()  # One that is listed twice is twice as likely.
        return cls.words if len({*values}) == len(values) else "one of {values}, picked at random"


class Empirical(Finite):
    name = "empirical"
    words = "one of {data}, picked at random"
    textbook = None
    values_in = "data"
    takes_random = True

    def __init__(self, data: Value) -> None:
        super().__init__(Categorical(data).masses())


class Joint(Finite):
    """A table of several variables, the last changing fastest. They are yes/no by default."""

    name = "joint"
    words = "drawn from a joint table with the probabilities {probabilities}"
    textbook = None
    takes_random = True

    def __init__(self, probabilities: Value, values: Value = None) -> None:
        cells = flatten(probabilities)
        if values is None:
            values = ((True, False),) * (len(cells) - 1).bit_length()
        size = math.prod(len(as_list(listed)) for listed in as_list(values))
        if size != len(cells):
            raise TemplateError(f"The table needs {size} cells, but has {len(cells)}.")
        super().__init__(Categorical(tuple(product(*values)), cells).masses())


class Counting(Distribution):
    """An endless distribution on the whole numbers from `first` up."""

    first: int = 0
    is_endless = True
    refusal = "The parameter of a count cannot be a continuous or many-valued variable."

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

    def log_density(self, x: Value) -> Value:
        return -math.inf if self._excludes(x) else self.log_inside(x)

    @abstractmethod
    def log_inside(self, x: Quantity) -> Value:
        """The log of the mass at one of its values."""

    def _excludes(self, x: Value) -> bool:
        if isinstance(x, Exact):
            return not (x == operate("floor", x) and x >= self.first)
        return not isinstance(x, Lifted) and not (is_whole(x) and x >= self.first)

    def _earlier_moments(self, power: int) -> Iterable[tuple[int, Value]]:
        limits.spend(2**power)
        return ((k, self.moment(k)) for k in range(power))


class Poisson(Counting):
    name = "poisson"
    words = "a Poisson count with mean {rate}"
    textbook = Textbook("rate**x * exp(-rate) / factorial(x)", "0", "inf")
    takes_random = True  # For observed data.

    def __init__(self, rate: Quantity) -> None:
        require("A rate", rate, 0, math.inf)
        self.rate = rate

    def log_inside(self, x: Quantity) -> Value:
        return times_log(x, self.rate) - self.rate - reals().operate("log_gamma", x + 1)

    def moment(self, power: int) -> Value:
        # Shifting the sum by one term shows that E[X f(X)] = rate E[f(X + 1)].
        shifted = sum(math.comb(power - 1, k) * m for k, m in self._earlier_moments(power))
        return self.rate * shifted if power else 1

    def sample(self, rng: Any, size: int, floats: Floats) -> Any:
        return rng.poisson(floats(self.rate), size)


class Geometric(Counting):
    name = "geometric"
    words = "the number of trials up to and including the first success, each with probability {p}"
    textbook = Textbook("(1 - p)**(x - 1) * p", "1", "inf")
    takes_random = True  # For observed data.
    first = 1

    def __init__(self, p: Quantity) -> None:
        require("A chance of success", p, 0, 1, strict=True)
        self.p = p

    def log_inside(self, x: Quantity) -> Value:
        return times_log(x - 1, 1 - self.p) + log(self.p)

    def density(self, x: Value) -> Value:
        p = self.p
        if type(x) is int and isinstance(p, EXACT) and 0 < x * p.denominator.bit_length() < 400:
            return (1 - p) ** (x - 1) * p
        return super().density(x)

    def moment(self, power: int) -> Value:
        # X is 1 after a success, and otherwise 1 plus a fresh copy of X.
        p = self.p
        restarted = sum(math.comb(power, k) * m for k, m in self._earlier_moments(power))
        return divide(p + (1 - p) * restarted, p) if power else 1

    def sample(self, rng: Any, size: int, floats: Floats) -> Any:
        return rng.geometric(floats(self.p), size)
