"""Likelihood and posterior as functions of a model's parameters."""

from collections.abc import Mapping

from generator.base.errors import TemplateError
from generator.language import limits
from generator.language.expression import Scope, bind
from generator.language.operations import Value, fold
from generator.solver.distributions.base import Distribution, InvalidModel
from generator.solver.model import Observed, Unknown, custom_densities
from generator.solver.reals import is_numerical
from generator.solver.solver import Solver


class Likelihood:
    """The lines that lead to the observed data. Its parameters are their unknowns and priors."""

    def __init__(self, solver: Solver) -> None:
        if not solver.model.observed:
            raise TemplateError("A likelihood needs an `observed(...)` line in the model.")
        self.solver = solver
        # A variable that is set to a value tells about its parents, as data do.
        known = (name for name in solver.pins if solver.model.variables[name].parents)
        self.lines = solver.model.ancestry(solver.model.observed.union(known))

    def _require_plain_priors(self) -> None:
        if any(line.is_random and line.names[1:] for line in self.lines):
            raise TemplateError(
                "A joint table cannot be the prior of a likelihood's parameters.",
                fix="Give each of its variables a line of its own.",
            )

    def parameters(self) -> dict[str, Unknown]:
        """Each parameter that is not pinned, with the values open to it."""
        self._require_plain_priors()
        found: dict[str, Unknown] = {}
        scope = dict(self.solver.scope)
        for line in self.lines:
            if line.is_observed or line.names[0] in self.solver.pins:
                continue
            if line.parents.issubset(scope):
                result = line.expression.evaluate(scope)
            elif line.is_unknown or line.is_random:
                raise TemplateError("A prior cannot rest on another parameter being estimated.")
            else:
                continue
            if isinstance(result, Distribution):
                result = _range_of(result)
            if isinstance(result, Unknown):
                found[line.names[0]] = result
            else:
                bind(line.names, result, scope)
        return found

    def terms(self, values: Mapping[str, Value]) -> tuple[list[Observed], list[Observed]]:
        """The data, and each parameter's value as one observation of its prior."""
        scope: Scope = {**self.solver.scope, **values}
        data, priors = [], []
        for line in self.lines:
            name = line.names[0]
            if line.is_unknown and name in scope:
                continue
            result = line.expression.evaluate(scope)
            if isinstance(result, Observed):
                limits.spend(12 * len(result.points))
                data.append(result)
            elif not isinstance(result, Distribution | Unknown):
                bind(line.names, result, scope)
            elif isinstance(result, Distribution) and name in scope:
                priors.append(Observed([(result, scope[name], 1)]))
            else:
                raise TemplateError(f"The likelihood needs a value for `{name}`.")
        return data, priors

    def at(self, values: Mapping[str, Value]) -> Value:
        return fold("*", (data.likelihood() for data in self.terms(values)[0]), 1)

    def log_at(self, values: Mapping[str, Value], *, prior: bool = False) -> Value:
        if prior:
            self._require_plain_priors()
        data, priors = self.terms(values)
        return sum(term.log_likelihood() for term in (data + priors if prior else data))

    def check_densities(self, values: Mapping[str, Value]) -> None:
        """A custom density's area is checked where it is used, not at each step of a search."""
        point = frozenset({**self.solver.pins, **values}.items() if is_numerical() else ())
        if not point or point not in self.solver.areas_checked:
            data, priors = self.terms(values)
            for density in custom_densities(*data, *priors):
                density.check_area()
            self.solver.areas_checked.add(point)

    def check_densities_beside(self, best: Mapping[str, Value], name: str, own: Unknown) -> None:
        """A density that lacks its constant may still have area 1 at one candidate or end."""
        if not any("custom" in line.expression.calls for line in self.lines):
            return
        others = own.candidates[:3]
        if not others and best[name] in (own.low, own.high):
            step = 1 if own.whole else min(1, (own.high - own.low) / 2)
            others = (best[name] + (step if best[name] == own.low else -step),)
        for other in others:
            try:
                data, _ = self.terms({**best, name: other})
            except InvalidModel:
                continue
            for density in custom_densities(*data):
                density.check_area()


def _range_of(prior: Distribution) -> Unknown:
    if prior.is_continuous:
        return Unknown(*prior.support())
    candidates = tuple(dict.fromkeys(value for value, _ in prior.masses()))
    return Unknown(candidates=candidates, is_cut_short=not prior.is_finite)
