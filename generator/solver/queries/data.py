"""Likelihoods of the observed data."""

from generator.language.expression import Expression, Scope
from generator.language.operations import Value
from generator.solver.law import Method
from generator.solver.likelihood import Likelihood
from generator.solver.queries.scopes import solver_of, values_of


def _of_data(scope: Scope, values: dict[str, Expression]) -> tuple[Likelihood, Scope]:
    solver = solver_of(scope)
    solver.methods.add(Method("likelihood", 0))
    likelihood, point = Likelihood(solver), values_of(scope, values)
    if not solver.pins:
        likelihood.check_densities(point)
    return likelihood, point


def likelihood(scope: Scope, /, **values: Expression) -> Value:
    return Likelihood.at(*_of_data(scope, values))


def log_likelihood(scope: Scope, /, **values: Expression) -> Value:
    return Likelihood.log_at(*_of_data(scope, values))


def log_posterior(scope: Scope, /, **values: Expression) -> Value:
    return Likelihood.log_at(*_of_data(scope, values), prior=True)
