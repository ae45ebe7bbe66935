"""Draws from a model line by line. It uses nothing of the solver but the distributions."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import numpy

from generator.base.numbers import is_whole
from generator.check.simulation.arrays import RARE, Array, Rarity, Sampled, Unsampleable, as_floats
from generator.language import limits
from generator.language.expression import Expression, Form, Functions, Scope, bind
from generator.language.operations import Value
from generator.language.syntax import called
from generator.solver.distributions.base import DISTRIBUTIONS, Distribution
from generator.solver.distributions.continuous import Custom, Normal
from generator.solver.distributions.discrete import Finite
from generator.solver.model import MODEL_FUNCTIONS, Line, Model, Observed, Unknown

_SAMPLER = "$sampler"


class Group(NamedTuple):
    """Draws that agree on every few-valued variable. The other variables are Sampled."""

    values: Scope
    size: int
    log_weight: Array = 0.0
    """Of the observed data, and of the variables that are set to a value."""

    def where(self, chosen: Array) -> "Group":
        def cut(value: Value) -> Value:
            if isinstance(value, Sampled):
                return Sampled(value.draws[chosen], value.rarity)
            return tuple(map(cut, value)) if type(value) is tuple else value

        weight = self.log_weight[chosen] if numpy.ndim(self.log_weight) else self.log_weight
        values = {name: cut(value) for name, value in self.values.items()}
        return Group(values, int(numpy.count_nonzero(chosen)), weight)


@dataclass(frozen=True)
class _Copies:
    """The sum or the average of fresh copies of a quantity."""

    quantity: Expression
    scope: Scope
    count: Value
    averaged: bool


_FUNCTIONS: Functions = {
    **MODEL_FUNCTIONS,
    "sum_of": Form(lambda scope, x, n: _Copies(x, dict(scope), n.evaluate(scope), False)),
    "mean_of": Form(lambda scope, x, n: _Copies(x, dict(scope), n.evaluate(scope), True)),
    "normal_approx": Form(lambda scope, x: scope[_SAMPLER].fitted_normal(x, scope)),
}


@lru_cache(maxsize=256)
def _for_sampling(line: Line) -> Expression:
    return Expression(line.expression.node, _FUNCTIONS, line.expression.place)


class Sampler:
    def __init__(
        self, model: Model, params: Scope, pins: Mapping[str, Value], size: int, seed: int
    ) -> None:
        self.model, self.pins, self.size = model, pins, size
        self.scope: Scope = {**params, **pins, _SAMPLER: self}
        self.rng = numpy.random.default_rng(seed)
        self.rarity = Rarity()
        self.is_fitted = False
        """Whether a normal was fitted to draws, which adds an error of its own."""
        self.is_weighted = False
        self._normals: dict[Expression, Normal] = {}

    def evaluate(self, scope: Scope, quantities: Sequence[Expression]) -> list[tuple[Value, int]]:
        """The quantities' values in each group of draws, given any data, and the group's size."""
        names = {name for quantity in quantities for name in quantity.names}
        evidence = [
            line.names[0]
            for line in self.model.lines
            if line.is_observed and line.unknowns <= self.pins.keys()
        ]
        groups = self._accepted(self._groups([*names, *evidence, *self.pins], self.size))
        return [
            (tuple(quantity.evaluate(scope | group.values) for quantity in quantities), group.size)
            for group in groups
        ]

    def fitted_normal(self, quantity: Expression, scope: Scope) -> Normal:
        if quantity not in self._normals:
            draws = self._fresh(quantity, scope, self.size)
            if self.rarity.seen or not draws.std():
                raise Unsampleable("a normal cannot be fitted where outcomes are rare")
            self.is_fitted = True
            self._normals[quantity] = Normal(float(draws.mean()), float(draws.std()))
        return self._normals[quantity]

    def _groups(self, names: Iterable[str], size: int) -> list[Group]:
        wanted, lines = set(names), []
        for line in reversed(self.model.lines):
            if wanted.intersection(line.names):
                wanted |= line.parents
                lines.append(line)
        groups = [Group({}, size)]
        for line in reversed(lines):
            groups = [after for group in groups for after in self._extended(group, line)]
        return groups

    def _extended(self, group: Group, line: Line) -> list[Group]:
        name = line.names[0]
        if line.is_unknown and name in self.pins:
            return [group._replace(values=group.values | {name: self.pins[name]})]
        result = _for_sampling(line).evaluate(self.scope | group.values)
        value = self.pins.get(name, True)
        if name in self.pins and isinstance(result, Distribution):
            result = Observed([(result, value, 1)])
        if isinstance(result, Unknown) or (name in self.pins and not isinstance(result, Observed)):
            raise Unsampleable(f"`{name}` has no distribution to draw from")
        if isinstance(result, Observed):
            self.is_weighted = True
            weight = group.log_weight + as_floats(result.log_likelihood())
            return [Group(group.values | {name: value}, group.size, weight)]
        groups = self._drawn(group, result)
        for after in groups:
            bind(line.names, after.values.pop(""), after.values)
        return groups

    def _drawn(self, group: Group, result: Value) -> list[Group]:
        """The group, split by what is drawn from a line's result. That goes under the name ''."""
        limits.spend(30 + 3 * len(group.values))
        if type(result) is tuple:
            return self._drawn_list(group, result)
        if isinstance(result, Finite):
            return self._split(group, result)
        if isinstance(result, Distribution | _Copies):
            result = Sampled(self._draws(result, group.size), self.rarity)
        return [group._replace(values=group.values | {"": result})]

    def _drawn_list(self, group: Group, items: tuple[Value, ...]) -> list[Group]:
        key = f"$items{len(group.values)}"
        groups = [group._replace(values=group.values | {key: items})]
        for at in range(len(items)):
            groups = [
                after for before in groups for after in self._drawn(before, before.values[key][at])
            ]
            for after in groups:
                so_far = after.values[key]
                after.values[key] = (*so_far[:at], after.values.pop(""), *so_far[at + 1 :])
        for after in groups:
            after.values[""] = after.values.pop(key)
        return groups

    def _split(self, group: Group, finite: Finite) -> list[Group]:
        values, masses = zip(*finite.masses(), strict=True)
        limits.spend(100 + len(values) * (1 + group.size // 1000) + group.size // 50)
        chances = [_of_size(mass, group.size) for mass in masses]
        if any(isinstance(mass, Sampled) for mass in masses):
            edges = numpy.cumsum([numpy.broadcast_to(p, group.size) for p in chances], axis=0)
            picks = (self.rng.random(group.size) >= edges[:-1]).sum(axis=0)
        else:
            picks = self.rng.choice(len(values), group.size, p=chances)
        groups = []
        for at, value in enumerate(values):
            part = group.where(picks == at)
            self.rarity.seen |= part.size < RARE and bool(numpy.any(chances[at]))
            if part.size:
                part.values[""] = value
                groups.append(part)
        return groups

    def _draws(self, source: Distribution | _Copies, size: int) -> Array:
        limits.spend(size // 50)
        if isinstance(source, _Copies):
            return self._summed(source, size)
        if isinstance(source, Custom):
            _require_bounded(source)
        draws = source.sample(self.rng, size, partial(_of_size, size=size))
        if not source.is_continuous:
            self.rarity.seen |= bool(numpy.count_nonzero(draws != numpy.median(draws)) < RARE)
        return draws

    def _summed(self, copies: _Copies, size: int) -> Array:
        if not is_whole(copies.count) or not 0 < copies.count < 10**15:
            raise Unsampleable("the number of copies is not a whole number")
        count = int(copies.count)
        if finite := self._plain_table(copies):
            values, masses = numpy.array(finite.masses(), dtype=float).T
            limits.spend(size * len(values) // 20)
            self.rarity.seen |= bool(masses[masses > 0].min() * size * count < 10 * RARE)
            totals = self.rng.multinomial(count, masses, size) @ values
        else:
            limits.spend(size * count // 50)
            draws = self._fresh(copies.quantity, copies.scope, size * count)
            totals = draws.reshape(size, count).sum(axis=1)
        return totals / count if copies.averaged else totals

    def _plain_table(self, copies: _Copies) -> Finite | None:
        """Copies of a few-valued variable with no parents can be drawn as counts, all at once."""
        quantity, scope = copies.quantity, copies.scope
        if line := self.model.variables.get(quantity.name or ""):
            if self.model.data_on(frozenset(line.names), frozenset(self.pins)):
                return None
            if line.parents - self.pins.keys() or line.names[0] in self.pins or line.names[1:]:
                return None
            quantity, scope = _for_sampling(line), self.scope
        elif not quantity.names & self.model.variables.keys() <= self.pins.keys():
            return None
        result = quantity.evaluate(scope)
        return result if isinstance(result, Finite) else None

    def _fresh(self, quantity: Expression, scope: Scope, size: int) -> Array:
        """Independent draws of a quantity, or of a distribution written in its place."""
        is_distribution = called(quantity.node) in DISTRIBUTIONS
        names = frozenset(quantity.names & self.model.variables.keys())
        if not is_distribution and self.model.data_on(names, frozenset(self.pins)):
            raise Unsampleable("it copies a variable that data tell about")
        groups = [Group({}, size)] if is_distribution else self._groups(quantity.names, size)
        if any(numpy.any(group.log_weight) for group in groups):
            raise Unsampleable("it copies a variable that is set to a value")
        parts = [
            numpy.broadcast_to(as_floats(after.values[""]), after.size)
            for group in groups
            for after in self._drawn(group, quantity.evaluate(scope | group.values))
        ]
        return parts[0] if len(parts) == 1 else self.rng.permutation(numpy.concatenate(parts))

    def _accepted(self, groups: list[Group]) -> list[Group]:
        """Keep each draw with a chance in proportion to its likelihood."""
        if not self.is_weighted:
            return groups
        most = max(float(numpy.max(group.log_weight)) for group in groups)
        if not math.isfinite(most) or any(numpy.isnan(g.log_weight).any() for g in groups):
            raise Unsampleable("no draw makes the data possible")
        kept = (
            group.where(self.rng.random(group.size) < numpy.exp(group.log_weight - most))
            for group in groups
        )
        return [group for group in kept if group.size]


def _of_size(value: Value, size: int) -> Array:
    if isinstance(value, Sampled) and len(value.draws) != size:
        raise Unsampleable("a distribution in a list or a sum rests on a many-valued variable")
    return as_floats(value)


def _require_bounded(source: Custom) -> None:
    """Its draws come from a grid, which is too coarse for a pole."""
    knots = source.knots()
    for end, next_knot in ((knots[0], knots[1]), (knots[-1], knots[-2])):
        near, far = (source.density(end + (next_knot - end) * step) for step in (1e-9, 1e-3))
        if near > 1.5 * far:
            raise Unsampleable("a density has no upper bound")
