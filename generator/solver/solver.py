"""Enumerates a model's outcomes, and takes expectations over them."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Self

from generator.base.errors import TemplateError, UndefinedValue
from generator.language import limits
from generator.language.expression import Expression, Scope, bind
from generator.language.functions import flatten
from generator.language.operations import OPERATIONS, PLAIN_NUMBERS, Value, divide, operate
from generator.solver import SOLVER
from generator.solver.certainty import made_exact
from generator.solver.distributions.base import Distribution, InvalidModel
from generator.solver.distributions.discrete import Finite
from generator.solver.distributions.sums import Copy, spell_out
from generator.solver.expectation import expectation
from generator.solver.law import FAINTEST, Masses, Method
from generator.solver.model import Line, Model, Observed, Unknown, custom_densities
from generator.solver.random_value import Random
from generator.solver.reals import is_numerical, is_pending
from generator.solver.shapes import truth

World = tuple[Scope, Value]
"""The variables' values on one branch of the model, and that branch's weight."""


class Solver:
    """One model with its params filled in, and perhaps with some variables pinned to values."""

    def __init__(self, model: Model, params: Scope, pins: Mapping[str, Value] = {}) -> None:
        self.model = model
        self.params = params
        self.pins = pins
        self.scope: Scope = {**params, **pins, SOLVER: self}
        """Where asks are evaluated."""
        self.methods: set[Method] = set()
        self.estimates: dict[bool, Scope] = {}
        """The argmax of the posterior (True) and of the likelihood (False), once found."""
        self._worlds: dict[tuple[Line, ...], list[World]] = {(): [({}, 1)]}
        self._copies: dict[tuple[Value, ...], Copy] = {}
        self.areas_checked: set[frozenset[tuple[str, Value]]] = set()
        """The parameters' values at which the data's densities were found to have area 1."""
        self._densities: dict[Line, int] = {}
        self._fixed: dict[Line, Value] = {}
        """The lines that no unknown touches, which a search need not build again at each step."""

    def pinned(self, pins: Mapping[str, Value]) -> Self:
        solver = type(self)(self.model, self.params, {**self.pins, **pins})
        solver.methods, solver.areas_checked = self.methods, self.areas_checked
        if all(self.model.variables[name].is_unknown for name in pins):
            solver._fixed = self._fixed
        return solver

    def answer(self, ask: Expression) -> tuple[Value, str]:
        """The ask's value, and the methods that found it."""
        self.methods.clear()
        value = (made_exact(ask) if is_numerical() else ask).evaluate(self.scope)
        return value, ", ".join(sorted(method.name for method in self.methods)) or "enumeration"

    def precision(self) -> float:
        """How far out the results found so far may be, as a share of their size."""
        return max((method.precision for method in self.methods), default=0.0)

    def validate(self) -> None:
        """Evaluate the lines that no ask has needed, so that none can hide a bad probability."""
        seen = {line for lines in self._worlds for line in lines}
        for line in reversed(self.model.lines):
            if line not in seen and not line.unknowns and not line.is_observed:
                lines = self.model.ancestry(frozenset(line.names))
                self._enumerate(lines)
                seen.update(lines)

    def validate_pins(self) -> None:
        """An unknown's value must suit every line that rests on it, needed by a query or not."""
        for lines in self.model.tied_to(frozenset(self.pins)):
            try:  # Not `passing_over_faults`: a search comes here at every step.
                self._enumerate(lines)
            except (InvalidModel, UndefinedValue, limits.LimitError):
                raise
            except TemplateError:
                continue  # The query that needs this line will say what is wrong with it.

    def expectation(self, value: Value) -> Value:
        return expectation(value, self.methods) if isinstance(value, Random) else value

    def worlds(self, names: Iterable[str]) -> list[World]:
        """Every branch of these variables and their ancestors, weighted by any observed data."""
        worlds = self._enumerate(self.model.lines_for(frozenset(names), frozenset(self.pins)))
        limits.spend(4 * len(worlds))
        return worlds

    def mean(
        self,
        scope: Scope,
        of: Sequence[Expression],
        quantities: Callable[[Scope], Sequence[Value]],
        given: Expression | None,
    ) -> list[Value]:
        """The expectations, given an event, of quantities that are made from the expressions."""
        names = frozenset().union(*[part.names for part in (*of, given) if part])
        mass: Value = 0
        totals: dict[int, Value] = {}
        inner = dict(scope)
        for world, weight in self.worlds(names):
            inner.update(world)
            holds = given.evaluate(inner) if given else True
            if (holds := holds if type(holds) is bool else truth(holds)) is False:
                continue
            weight = weight if holds is True else weight * holds
            # Most weights are plain, and this loop is where a run spends its time.
            mass += weight if type(weight) in PLAIN_NUMBERS else self.expectation(weight)
            for at, value in enumerate(quantities(inner)):
                if value is False and at in totals:
                    continue
                term = 0 if value is False else weight if value is True else _times(weight, value)
                term = term if type(term) in PLAIN_NUMBERS else self.expectation(term)
                totals[at] = totals.get(at, 0) + term
        _require_possible(mass)
        return [divide(total, mass) for total in totals.values()]

    def table(self, scope: Scope, of: Sequence[Expression]) -> dict[tuple[Value, ...], Value]:
        """The joint probability of each combination of the expressions' values."""
        inner, branches = dict(scope), []
        for world, weight in self.worlds(name for part in of for name in part.names):
            inner.update(world)
            branches.append((tuple([part.evaluate(inner) for part in of]), weight))
        table: dict[tuple[Value, ...], Value] = {}
        for values, weight in spell_out(branches):
            lists = [value for value in values if type(value) is tuple]
            if any(isinstance(item, Random) for items in lists for item in flatten(items)):
                raise TemplateError("A list here can hold only variables with a few values.")
            table[values] = table.get(values, 0) + weight
        if not self.model.observed:
            return table
        _require_possible(mass := sum(table.values()))
        return {values: divide(weight, mass) for values, weight in table.items()}

    def is_cut_short(self, names: Iterable[str]) -> bool:
        """Whether a table of these variables leaves out the far values of an endless one."""
        values = (value for world, _ in self.worlds(names) for value in flatten((*world.values(),)))
        sources = (s for value in values if isinstance(value, Random) for s in value.sources)
        return not all(source.distribution.is_finite for source in sources)

    def copy_of(self, quantity: Expression, scope: Scope) -> Copy:
        """The distribution of a quantity on its own, for independent copies of it."""
        loop_names = sorted(quantity.names - self.model.variables.keys() - self.params.keys())
        key = (quantity, *(scope[name] for name in loop_names))
        if key not in self._copies:
            names = frozenset(quantity.names & self.model.variables.keys())
            for name in names & self.pins.keys():
                if self.model.variables[name].is_random:
                    raise TemplateError(
                        f"`{name}` is set to a value, so it is not clear what its copies are.",
                        fix="Write the distribution itself inside sum_of or mean_of.",
                    )
            lines = self.model.ancestry(names | self.model.data_on(names, frozenset(self.pins)))
            worlds = self._enumerate(lines)
            is_set = any(line.is_random and line.names[0] in self.pins for line in lines)
            if is_set or any(line.is_observed for line in lines):
                _require_possible(mass := sum(self.expectation(weight) for _, weight in worlds))
                worlds = [(world, operate("/", weight, mass)) for world, weight in worlds]
            branches = [(quantity.evaluate({**scope, **world}), weight) for world, weight in worlds]
            self._copies[key] = Copy(branches, self.expectation)
        return self._copies[key]

    def _enumerate(self, lines: tuple[Line, ...]) -> list[World]:
        """Each line splits the worlds of the lines before it, which other queries may share."""
        if (worlds := self._worlds.get(lines)) is not None:
            return worlds
        line, scope, worlds = lines[-1], dict(self.scope), []
        for world, weight in self._enumerate(lines[:-1]):
            scope.update(world)
            branches = self._branches(line, scope)
            limits.spend(len(branches) * (len(world) + 8))
            is_sure = type(weight) is int and weight == 1
            for value, mass in branches:
                share = mass if is_sure else _times(weight, mass)
                if not (share if type(share) in PLAIN_NUMBERS else is_pending(share) or share):
                    continue
                if len(line.names) == 1:
                    worlds.append(({**world, line.names[0]: value}, share))
                else:
                    bind(line.names, value, extended := world.copy())
                    worlds.append((extended, share))
            if len(worlds) > limits.OUTCOMES:
                raise _too_many_outcomes()
        self._worlds[lines] = worlds
        return worlds

    def _branches(self, line: Line, scope: Scope) -> Masses:
        name = line.names[0]
        if line.is_unknown and name in self.pins:
            return [(self.pins[name], 1)]
        if line.parents or line.unknowns or self.model.observed:
            result = line.expression.evaluate(scope)
        elif (result := self._fixed.get(line)) is None:
            result = self._fixed[line] = line.expression.evaluate(scope)
        if isinstance(result, Finite) and name not in self.pins:
            return result.masses()
        try:
            if isinstance(result, Unknown):
                raise TemplateError(
                    f"`{name}` is unknown, so this query has no single answer.",
                    fix=f"Give it a value with at(..., {name}=...), or ask for it with solve.",
                )
            if isinstance(result, Observed):
                return [(True, self._weighed(line, result))]
            if name not in self.pins:
                return branches_of(result)
            if not isinstance(result, Distribution) or len(line.names) > 1:
                raise TemplateError(f"`{name}` needs a distribution of its own to be set.")
            value = self.pins[name]
            return [(value, self._weighed(line, Observed([(result, value, 1)])))]
        except TemplateError as error:
            error.place = error.place or line.expression.place
            raise

    def _weighed(self, line: Line, data: Observed) -> Value:
        """A branch's weight, which may be compared only with others of its kind."""
        likelihood = data.likelihood()
        if not is_numerical():
            return likelihood
        for density in custom_densities(data):
            density.check_areas()
        densities = sum(times for source, _, times in data.points if source.is_continuous)
        is_possible = is_pending(likelihood) or likelihood
        if is_possible and self._densities.setdefault(line, densities) != densities:
            raise TemplateError(
                "This value has a probability on one branch and a density on another, and the two "
                "cannot be compared.",
                fix="Condition on an event instead, as in given=X == 0.",
            )
        return likelihood


def _require_possible(mass: Value) -> None:
    if type(mass) is float and mass < FAINTEST:
        raise InvalidModel(
            "The condition or data can never happen, or is too unlikely to work with."
        )
    if not is_pending(mass) and mass <= 0:
        raise InvalidModel("The condition can never happen.")


def branches_of(result: Value) -> Masses:
    """What a line's result splits into. The items of a list are drawn independently."""
    if isinstance(result, Distribution):
        return result.outcomes()
    if not isinstance(result, tuple):
        return [(result, 1)]
    items = [branches_of(item) for item in result]
    size = math.prod(map(len, items))
    if size > limits.OUTCOMES:
        raise _too_many_outcomes()
    limits.spend(size * len(items))
    return [
        (tuple(value for value, _ in picks), math.prod(mass for _, mass in picks))
        for picks in product(*items)
    ]


def _too_many_outcomes() -> limits.LimitError:
    fix = "Use fewer variables, or model a count directly, with binomial or hypergeometric."
    return limits.LimitError(f"The model has more than {limits.OUTCOMES:,} outcomes.", fix=fix)


def _times(weight: Value, value: Value) -> Value:
    if type(weight) in PLAIN_NUMBERS and type(value) in PLAIN_NUMBERS:
        return OPERATIONS["*"](weight, value)
    # Most weights start as 1, and a random quantity grows with each operation on it.
    if type(weight) is int and weight == 1 and isinstance(value, Random):
        return value
    return operate("*", weight, value)
