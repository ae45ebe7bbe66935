"""Sums and averages of independent copies: moments by expanding, chances by convolution."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, cast

from generator.base.errors import TemplateError
from generator.base.numbers import EXACT, is_whole
from generator.language import limits
from generator.language.expression import Expression, Scope
from generator.language.functions import flatten
from generator.language.operations import Lifted, Quantity, Value, divide, operate, whole
from generator.language.syntax import called
from generator.solver import SOLVER
from generator.solver.distributions import convolution
from generator.solver.distributions.base import (
    DISTRIBUTIONS,
    Distribution,
    Floats,
    Textbook,
    require,
)
from generator.solver.distributions.continuous import Normal
from generator.solver.distributions.discrete import Bernoulli
from generator.solver.expectation import agreed
from generator.solver.law import Law, Masses, Method
from generator.solver.random_value import Random, Source, coefficients, polynomial, value_at
from generator.solver.reals import Exact, is_numerical, log, reals, times_log


class Copy:
    """One copy of what is summed: its branches, and how to take an expectation on one."""

    def __init__(self, branches: Masses, expectation: Callable[[Value], Value]) -> None:
        self.branches = branches
        self.expectation = expectation
        self._moments: dict[int, Value] = {}

    @property
    def sources(self) -> list[Law]:
        randoms = [part for branch in self.branches for part in branch if isinstance(part, Random)]
        return [source.distribution for part in randoms for source in part.sources]

    def moment(self, power: int) -> Value:
        if power not in self._moments:
            self._moments[power] = sum(
                self.expectation(weight * operate("**", value, power))
                for value, weight in self.branches
            )
        return self._moments[power]

    def variance(self) -> Value:
        """Measured from the mean, so that a small spread far from zero keeps its figures."""
        mean = self.moment(1)
        return Copy([(v - mean, w) for v, w in self.branches], self.expectation).moment(2)

    def masses(self) -> Masses:
        rows = spell_out([((value,), weight) for value, weight in self.branches])
        return [(value, weight) for (value,), weight in rows]


def _copy(scope: Scope, x: Expression) -> Copy:
    """Of a quantity in the model, or of a distribution written in its place."""
    solver = scope[SOLVER]
    if called(x.node) not in DISTRIBUTIONS:
        return cast(Copy, solver.copy_of(x, scope))
    for name in sorted(x.names):
        if any(isinstance(value, Random) for value in flatten(scope.get(name))):
            raise TemplateError(
                f"Copies cannot share `{name}`, which is continuous or many-valued.",
                fix="Average the noise alone, as Noise: mean_of(normal(0, 1), n), and add it on a "
                "line of its own. For a count, use binomial(n, p).",
            )
    return Copy(x.evaluate(scope).outcomes(), solver.expectation)


def spell_out(branches: Masses) -> Masses:
    """Replace each discrete source in (values, weight) pairs by its own values."""
    pending, result = list(reversed(branches)), []
    while pending:
        values, weight = pending.pop()
        random = next((part for part in (*values, weight) if isinstance(part, Random)), None)
        if random is None:
            result.append((values, weight))
            continue
        source = random.sources[0]
        if source.distribution.is_continuous:
            raise TemplateError("This needs variables that take separate values, not a continuum.")
        for x, mass in reversed(source.distribution.masses()):
            limits.spend(10 * random.size)
            *known, share = (value_at(part, {source: x}) for part in (*values, weight))
            pending.append((tuple(known), share * mass))
    return result


class Sum(Distribution):
    method = Method("convolution", 0)
    refusal = "The number of copies cannot be a many-valued variable."

    def __init__(self, copy: Copy, count: Value) -> None:
        require("The number of copies", count, 0, math.inf)
        self.refuse_random([count])
        is_fractional = isinstance(count, Exact) and count != operate("floor", count)
        if is_fractional or isinstance(count, EXACT):
            whole(count, "The number of copies")
        self.copy = copy
        self.count = count
        self.is_continuous = any(source.is_continuous for source in copy.sources)
        self.is_finite = all(source.is_finite for source in copy.sources)
        self.faintest = 1e-140 if self.is_finite else 1e-20

    def outcomes(self) -> Masses:
        return [(0, 1)] if isinstance(self.count, EXACT) and not self.count else super().outcomes()

    def moment(self, power: int) -> Value:
        """Multiply out (X1 + ... + Xn) ** power, grouping terms by how many copies they use."""
        limits.spend(power**3)
        using: list[Value] = [1] + [0] * power
        result: Value = 0 if power else 1
        ways: Value = 1
        for used in range(1, power + 1):
            using = [
                sum(
                    math.comb(degree, last) * using[degree - last] * self.copy.moment(last)
                    for last in range(1, degree - used + 2)
                )
                for degree in range(power + 1)
            ]
            ways = divide(ways * (self.count - used + 1), used)
            result = result + ways * using[power]
        return result

    def can_take(self, x: Value) -> bool:
        """Far out, where its masses are dropped, any value in reach of the copies may be taken."""
        if self.standard_normal():
            return True
        if self.is_continuous:
            return self._forms[0].can_take(x)
        values = [value for value, _ in self.copy.masses()]
        most = max(values) if self.is_finite else math.inf
        is_dropped = not self.masses()[0][0] <= x <= self.masses()[-1][0]
        return is_dropped and bool(self.count * min(values) <= x <= self.count * most)

    def variance(self) -> Value:
        return self.count * self.copy.variance()

    def standard_normal(self) -> Law | None:
        (value, weight), *others = self.copy.branches
        if others or isinstance(weight, Random) or not isinstance(value, Random):
            return None
        degrees = (sum(power for _, power in monomial) for monomial in polynomial(value) or ())
        shapes = [source.standard_normal() for source in self.copy.sources]
        return shapes[0] if max(degrees, default=0) == 1 and all(shapes) else None

    def masses(self) -> Masses:
        return self._convolved

    @cached_property
    def _convolved(self) -> Masses:
        single, count = self.copy.masses(), whole(self.count, "The number of copies")
        masses = convolution.of_masses(single, count)
        # Endless copies are cut short, so their sum is not exact.
        return masses if self.is_finite else [(x, float(mass)) for x, mass in masses]

    def density(self, x: Value) -> Value:
        if not self.is_continuous:
            return sum(mass * operate("==", value, x) for value, mass in self.masses())
        return agreed([form.density(x) for form in self._forms])

    def knots(self) -> list[float]:
        return self._forms[0].knots()

    def stand_ins(self) -> Sequence[Value]:
        if not self.is_continuous:
            return ()
        (value, weight), *others = self.copy.branches
        is_plain = isinstance(value, Random) and not others and not isinstance(weight, Random)
        if is_plain and len(value.sources) * self.count <= 2 and not self.standard_normal():
            fresh = (
                {s: Source(s.distribution) for s in value.sources} for _ in range(whole(self.count))
            )
            return [sum(map(value.at, fresh))]
        return [form.outcomes()[0][0] for form in self._forms]

    @cached_property
    def _forms(self) -> Sequence[Distribution]:
        """A continuous sum's distribution: exact, or else on two different grids."""
        if self.standard_normal():
            return [Normal(self.moment(1), operate("sqrt", self.variance()))]
        value, weight = self.copy.branches[0]
        line = coefficients(value, 1) if isinstance(value, Random) else None
        if len(self.copy.branches) > 1 or line is None or isinstance(weight, Random):
            raise TemplateError(
                "Exact chances for a sum of continuous copies need one plain distribution.",
                fix="Use normal_approx(...) for an approximate answer.",
            )
        source, (intercept, slope) = value.sources[0].distribution, map(float, line)
        return [
            convolution.on_a_grid(source, intercept, slope, whole(self.count), is_fine=is_fine)
            for is_fine in (True, False)
        ]


class SumOf(Sum):
    name = "sum_of"
    words = "the sum of {n} independent copies of {x}"
    textbook = None
    copies = True

    def __init__(self, scope: Scope, x: Expression, n: Expression) -> None:
        super().__init__(_copy(scope, x), n.evaluate(scope))


class MeanOf(Sum):
    name = "mean_of"
    words = "the mean of {n} independent copies of {x}"
    textbook = None
    copies = True

    def __init__(self, scope: Scope, x: Expression, n: Expression) -> None:
        require("The number of copies", count := n.evaluate(scope), 0, math.inf, strict=True)
        copy = _copy(scope, x)
        shares = [(divide(value, count), weight) for value, weight in copy.branches]
        super().__init__(Copy(shares, copy.expectation), count)


class NormalApprox(Normal):
    name = "normal_approx"
    words = "a separate normal variable with the mean and variance of {x}"
    textbook = implies = None  # type: ignore[assignment]
    copies = True

    def __init__(self, scope: Scope, x: Expression) -> None:
        copy = _copy(scope, x)
        super().__init__(copy.moment(1), reals().operate("sqrt", copy.variance()))


class Binomial(Sum):
    """A sum of Bernoulli trials. Only a likelihood uses the textbook mass function."""

    name = "binomial"
    words = "the number of successes in {n} independent trials, each with probability {p}"
    textbook = Textbook("comb(n, x) * p**x * (1 - p)**(n - x)", "0", "n")
    takes_random = True
    first = 0

    def __init__(self, n: Quantity, p: Quantity) -> None:
        super().__init__(Copy(Bernoulli(p).masses(), lambda value: value), n)
        self.p = p

    def outcomes(self) -> Masses:
        if isinstance(self.p, Random):
            return [(k, self.density(k)) for k in range(whole(self.count) + 1)]
        return super().outcomes()

    def _ways(self, x: Value) -> Value:
        return operate("comb", self.count, x) if isinstance(x, Lifted) or is_whole(x) else 0

    def density(self, x: Value) -> Value:
        if isinstance(ways := self._ways(x), int) and not ways:
            return 0
        return ways * operate("**", self.p, x) * operate("**", 1 - self.p, self.count - x)

    def log_density(self, x: Value) -> Value:
        n = self.count
        if is_whole(x) and is_whole(n) and 0 <= x <= n > 1000 and is_numerical():
            log_ways = math.lgamma(n + 1) - math.lgamma(x + 1) - math.lgamma(n - x + 1)
        elif isinstance(ways := self._ways(x), int) and not ways:
            return -math.inf
        else:
            log_ways = log(ways)
        return log_ways + times_log(x, self.p) + times_log(n - x, 1 - self.p)

    def sample(self, rng: Any, size: int, floats: Floats) -> Any:
        return rng.binomial(int(self.count), floats(self.p), size)
