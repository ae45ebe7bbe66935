"""The continuous distributions."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import Any

from generator.base.errors import Overflow, TemplateError
from generator.base.numbers import Fraction
from generator.language.expression import Expression, Form, Scope
from generator.language.functions import FUNCTIONS
from generator.language.limits import passing_over_faults
from generator.language.operations import Lifted, Quantity, Value, divide, operate
from generator.solver import cuts, numerics, shapes
from generator.solver.distributions.base import (
    DEMANDS,
    Distribution,
    Floats,
    InvalidModel,
    Textbook,
    require,
)
from generator.solver.law import QUADRATURE, Masses
from generator.solver.numerics.feasible import Demand
from generator.solver.random_value import Random, Source, compiled, value_at
from generator.solver.reals import is_pending, log, reals, times_log

_TAIL = [0.0, 2.0, 6.0, 15.0, 40.0, 120.0, 700.0]


class Continuous(Distribution):
    is_continuous = True
    method = QUADRATURE

    def density(self, x: Value) -> Value:
        return reals().operate("exp", self.log_density(x))

    def log_density(self, x: Value) -> Value:
        low, high = self.support()
        inside: Value = True
        if low != -math.inf:
            inside = low <= x
        if high != math.inf:
            inside = operate("and", inside, x <= high)
        if isinstance(inside, Lifted) and isinstance(inside := inside.settled(), Lifted):
            return operate("if", inside, self.log_inside(x), -math.inf)
        return self.log_inside(x) if inside else -math.inf

    def chance(self, low: float, high: float, beside: float = 0.0) -> float:
        """A whole piece between knots is asked for again and again, so it is kept."""
        if (low, high) not in self._pieces:
            return super().chance(low, high, beside)
        if self._pieces[low, high] is None:
            self._pieces[low, high] = super().chance(low, high)
        return self._pieces[low, high] or 0.0

    @cached_property
    def _pieces(self) -> dict[tuple[float, float], float | None]:
        return dict.fromkeys(pairwise(self.span()))

    @abstractmethod
    def log_inside(self, x: Quantity) -> Value:
        """The log of the density at a point of the support."""


class Scaled(Continuous):
    """location + scale * Z, for a Z of fixed shape. Either may itself be random."""

    takes_random = True
    shape_knots: Sequence[float]
    """Where quadrature cuts the shape, out to where its density underflows."""
    shape_support: tuple[float, float] = (-math.inf, math.inf)

    def __init__(self, location: Quantity, scale: Quantity) -> None:
        require("A location", location, -math.inf, math.inf)
        require("A spread", scale, 0, math.inf, strict=True)
        self.location: Value = location
        self.scale: Value = scale

    @abstractmethod
    def shape_log_density(self, z: Quantity) -> Value: ...

    @abstractmethod
    def shape_moment(self, power: int) -> Value: ...

    @abstractmethod
    def shape_sample(self, rng: Any, size: int) -> Any: ...

    def outcomes(self) -> Masses:
        standard = self.standard_normal() or _standard(type(self))  # type: ignore[arg-type]
        return [(self.location + self.scale * Source(standard), 1)]

    def support(self) -> tuple[Value, Value]:
        low, high = self.shape_support
        return (
            low if low == -math.inf else self.location + self.scale * low,
            high if high == math.inf else self.location + self.scale * high,
        )

    def knots(self) -> list[float]:
        return [float(self.location + self.scale * z) for z in self.shape_knots]

    def moment(self, power: int) -> Value:
        return sum(
            math.comb(power, k) * self.location ** (power - k) * self.scale**k * moment
            for k in range(power + 1)
            if (moment := self.shape_moment(k))
        )

    def variance(self) -> Value:
        return self.scale**2 * (self.shape_moment(2) - self.shape_moment(1) ** 2)

    def log_inside(self, x: Quantity) -> Value:
        return self.shape_log_density(divide(x - self.location, self.scale)) - self._log_scale

    @cached_property
    def _log_scale(self) -> Value:
        return log(self.scale)

    def sample(self, rng: Any, size: int, floats: Floats) -> Any:
        return floats(self.location) + floats(self.scale) * self.shape_sample(rng, size)


@cache
def _standard(family: type[Scaled]) -> Scaled:
    """Z itself. The family's own `__init__` is passed over: it may take a rate, or two ends."""
    standard = object.__new__(family)
    Scaled.__init__(standard, 0, 1)
    return standard


class Normal(Scaled):
    name = "normal"
    words = "normal with mean {mean} and standard deviation {sd}"
    textbook = Textbook("exp(-((x - mean)**2 / (2 * sd**2))) / (sd * sqrt(2 * pi))", "-inf", "inf")
    implies = ("variance", "sd**2")
    shape_knots = (-38.0, -12.0, -6.0, -3.0, 0.0, 3.0, 6.0, 12.0, 38.0)

    def __init__(self, mean: Quantity, sd: Quantity) -> None:
        super().__init__(mean, sd)

    def standard_normal(self) -> Distribution:
        return _standard(Normal)

    def shape_log_density(self, z: Quantity) -> Value:
        return divide(z * z, -2) - reals().log_root_two_pi

    def shape_moment(self, power: int) -> Value:
        return 0 if power % 2 else math.prod(range(1, power, 2))

    def shape_sample(self, rng: Any, size: int) -> Any:
        return rng.standard_normal(size)


class Uniform(Scaled):
    name = "uniform"
    words = "continuous and uniform from {low} to {high}"
    textbook = Textbook("1 / (high - low)", "low", "high")
    shape_knots = (0.0, 1.0)
    shape_support = (0, 1)

    def __init__(self, low: Quantity, high: Quantity) -> None:
        super().__init__(low, high - low)

    def shape_log_density(self, z: Quantity) -> Value:
        return 0

    def shape_moment(self, power: int) -> Value:
        return Fraction(1, power + 1)

    def shape_sample(self, rng: Any, size: int) -> Any:
        return rng.random(size)


class Exponential(Scaled):
    name = "exponential"
    words = "exponential with rate {rate}"
    textbook = Textbook("rate * exp(-(rate * x))", "0", "inf")
    implies = ("mean", "1 / rate")
    shape_knots = _TAIL
    shape_support = (0, math.inf)

    def __init__(self, rate: Quantity) -> None:
        require("A rate", rate, 0, math.inf, strict=True)
        super().__init__(0, divide(1, rate))

    def shape_log_density(self, z: Quantity) -> Value:
        return -z

    def shape_moment(self, power: int) -> Value:
        return math.factorial(power)

    def shape_sample(self, rng: Any, size: int) -> Any:
        return rng.standard_exponential(size)


class Laplace(Scaled):
    name = "laplace"
    words = "Laplace with mean {mean} and scale {scale}"
    textbook = Textbook("exp(-(abs(x - mean) / scale)) / (2 * scale)", "-inf", "inf")
    shape_knots = sorted({*_TAIL, *(-z for z in _TAIL)})

    def __init__(self, mean: Quantity, scale: Quantity) -> None:
        super().__init__(mean, scale)

    def shape_log_density(self, z: Value) -> Value:
        return -abs(z) - reals().log_two

    def shape_moment(self, power: int) -> Value:
        return 0 if power % 2 else math.factorial(power)

    def shape_sample(self, rng: Any, size: int) -> Any:
        return rng.laplace(size=size)


def _beta_function(a: float, b: float) -> float:
    return math.exp(math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b))


class Beta(Continuous):
    name = "beta"
    words = "beta with a = {a} and b = {b}"
    textbook = Textbook(
        "x**(a - 1) * (1 - x)**(b - 1) / B(a, b)",
        "0",
        "1",
        functions={**FUNCTIONS, "B": _beta_function},
    )
    refusal = "The shape of a beta cannot be a continuous or many-valued variable."

    def __init__(self, a: Quantity, b: Quantity) -> None:
        for shape in (a, b):
            require("The shape of a beta", shape, 0, math.inf, strict=True)
        self.a, self.b = a, b
        of_a, of_b, of_both = (reals().operate("log_gamma", shape) for shape in (a, b, a + b))
        self._log_area = of_a + of_b - of_both

    def support(self) -> tuple[Value, Value]:
        return 0, 1

    def knots(self) -> list[float]:
        mean = float(self.moment(1))
        sd = math.sqrt(mean * (1 - mean) / float(self.a + self.b + 1))
        bulk = [mean + k * sd for k in (-12, -5, -2, 0, 2, 5, 12)] if sd < 0.05 else []
        return sorted({*numerics.grid(0, 1, 4), *(x for x in bulk if 0 < x < 1)})

    def log_inside(self, x: Quantity) -> Value:
        return times_log(self.a - 1, x) + times_log(self.b - 1, 1 - x) - self._log_area

    def moment(self, power: int) -> Value:
        return math.prod(divide(self.a + k, self.a + self.b + k) for k in range(power))

    def sample(self, rng: Any, size: int, floats: Floats) -> Any:
        return rng.beta(floats(self.a), floats(self.b), size)


class Custom(Continuous):
    """A density given as a formula on a range."""

    name = "custom"
    words = "continuous with density {formula}, for x from {low} to {high}"
    textbook = Textbook("formula", "low", "high")

    def __init__(self, formula: Callable[[Value], Value], low: Value, high: Value) -> None:
        require("The width of a density's range", high - low, 0, math.inf, strict=True)
        self.formula, self.low, self.high = formula, low, high
        self._in_floats = formula
        """The same, and quicker once its shape has been read."""
        self._moments: dict[int, float] = {}

    @classmethod
    def function(cls) -> Form:
        def custom(scope: Scope, formula: Expression, low: Expression, high: Expression) -> Custom:
            fixed, ends = dict(scope), (low.evaluate(scope), high.evaluate(scope))
            return cls(lambda x: formula.evaluate({**fixed, "x": x}), *ends)

        return Form(custom, binds="x")

    def outcomes(self) -> Masses:
        self.check_area()
        return super().outcomes()

    def check_area(self) -> None:
        area = self.moment(0)
        if (noted := DEMANDS.get()) is not None:
            noted.append(Demand(area - 1, is_equation=True))
        elif abs(area - 1) > 1e-6:
            raise InvalidModel(f"The area under the density is {area:.6g}, not 1.")

    def check_areas(self) -> None:
        """Where its formula or range rests on continuous variables, at two values of those."""
        x = Source(self)
        parts: list[Value] = [self.low, self.high]
        with suppress(TemplateError):
            parts.append(self.formula(x))
        randoms = (part for part in parts if isinstance(part, Random))
        others = list({s: None for part in randoms for s in part.sources if s is not x})
        if not others:
            return self.check_area()
        for turn in range(2):
            point = {s: shapes.usual_value(s, turn + 2 * at) for at, s in enumerate(others)}
            low, high = (value_at(end, point) for end in (self.low, self.high))
            if low < high:
                Custom(partial(self._formula_at, point), low, high).check_area()
        return None

    def _formula_at(self, point: dict[Source, Value], x: Value) -> Value:
        return value_at(self.formula(x), point)

    def support(self) -> tuple[Value, Value]:
        return self.low, self.high

    def knots(self) -> list[float]:
        return self._knots

    @cached_property
    def _knots(self) -> list[float]:
        """With the formula's own corners and peaks, read from its shape."""
        knots, x = knots_across(float(self.low), float(self.high)), Source(self)
        height = None
        with passing_over_faults():  # It may need a definite number, as to index a list.
            height = self.formula(x)
        if not isinstance(height, Random):
            return knots
        if height.sources == (x,):
            self._in_floats = compiled(height)
        span = sorted({float(self.low), *knots, float(self.high)})
        return [knot for knot in cuts.cuts(height, x, span) if math.isfinite(knot)]

    def span(self) -> list[float]:
        return sorted({float(self.low), *self.knots(), float(self.high)})

    def density(self, x: Value) -> Value:
        if is_pending(x) or is_pending(self.high - self.low):
            return super().density(x)
        return self._height(x) if self.low <= x <= self.high else 0

    def log_inside(self, x: Quantity) -> Value:
        return log(self._height(x))

    def _height(self, x: Value) -> Value:
        try:
            height = (self._in_floats if type(x) is float else self.formula)(x)
        except (Overflow, OverflowError):
            # Far out, a formula such as exp(-x) / (1 + exp(-x))**2 overflows on its way to 0.
            if not isinstance(x, float) or abs(x) < 100:
                raise
            return 0.0
        require("A density", height, 0, math.inf)
        return height

    def moment(self, power: int) -> Value:
        def weighted(x: float) -> float:
            return height * x**power if (height := float(self.density(x))) else 0.0

        if power not in self._moments:
            precision = self.precision if power else 1e-8
            self._moments[power] = numerics.integrate(weighted, self.span(), precision)
        return self._moments[power]

    def sample(self, rng: Any, size: int, floats: Floats) -> Any:
        import numpy

        knots = self.knots()
        steps = numpy.linspace(0, len(knots) - 1, 8001)
        edges = numpy.interp(steps, range(len(knots)), knots)
        heights = [float(self.density(float(x))) for x in (edges[1:] + edges[:-1]) / 2]
        areas = numpy.concatenate([[0], numpy.cumsum(heights * numpy.diff(edges))])
        return numpy.interp(rng.random(size) * areas[-1], areas, edges)


def knots_across(low: float, high: float) -> list[float]:
    """Where quadrature starts its panels, on a range that may be endless."""
    if math.isfinite(high - low):
        return numerics.grid(low, high, 2)
    reach = [0.0, *(8.0**power for power in range(-2, 14))]
    if math.isfinite(low):
        return [low + distance for distance in reach]
    if math.isfinite(high):
        return [high - distance for distance in reversed(reach)]
    return sorted({*reach, *(-distance for distance in reach)})
