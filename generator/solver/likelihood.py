"""Likelihood and posterior as functions of a model's parameters."""

from collections.abc import Mapping

from generator.base import limits
from generator.base.errors import TemplateError
from generator.base.expression import Scope, bind
from generator.base.operations import Value, operate
from generator.solver.continuous import Custom
from generator.solver.distributions import Distribution
from generator.solver.model import Observed, Unknown
from generator.solver.solver import Solver


class Likelihood:
    """The lines that lead to the observed data. Its parameters are their unknowns and priors."""

    def __init__(self, solver: Solver) -> None:
        if not solver.model.observed:
            raise TemplateError("A likelihood needs an `observed(...)` line in the model.")
        self.solver = solver
        self.lines = solver.model.ancestry(solver.model.observed)

    def parameters(self) -> dict[str, Unknown]:
        """Each parameter that is not pinned, with the values open to it."""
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
        result: Value = 1
        for data in self.terms(values)[0]:
            result = operate("*", result, data.likelihood())
        return result

    def log_at(self, values: Mapping[str, Value], *, prior: bool = False) -> Value:
        data, priors = self.terms(values)
        return sum(term.log_likelihood() for term in (data + priors if prior else data))

    def check_densities(self, values: Mapping[str, Value]) -> None:
        """A custom density's area is checked where it is used, not at each step of a search."""
        data, priors = self.terms(values)
        sources = {source: None for term in data + priors for source, _, _ in term.points}
        for source in sources:
            if isinstance(source, Custom):
                source.check_area()


def _range_of(prior: Distribution) -> Unknown:
    if prior.is_continuous:
        return Unknown(*prior.support())
    candidates = tuple(dict.fromkeys(value for value, _ in prior.masses()))
    return Unknown(candidates=candidates, is_cut_short=not prior.is_finite)
