"""Likelihoods of the observed data."""

from functools import partial

from generator.language.expression import Expression, Scope
from generator.language.operations import Value
from generator.solver.law import Method
from generator.solver.likelihood import Likelihood
from generator.solver.queries.scopes import solver_of, values_of
from generator.solver.query import Cannot, Trait, register

_NOT_DRAWN = Cannot("a likelihood is not a share of draws")
_register = partial(register, traits=Trait.SETS_VALUES, proof="same", simulation=_NOT_DRAWN)


def _of_data(scope: Scope, values: dict[str, Expression]) -> tuple[Likelihood, Scope]:
    solver = solver_of(scope)
    solver.methods.add(Method("likelihood", 0))
    likelihood, point = Likelihood(solver), values_of(scope, values)
    if not solver.pins:
        likelihood.check_densities(point)
    return likelihood, point


@_register("likelihood", "the likelihood of the data")
def likelihood(scope: Scope, /, **values: Expression) -> Value:
    return Likelihood.at(*_of_data(scope, values))


@_register("log_likelihood", "the natural log of the likelihood of the data")
def log_likelihood(scope: Scope, /, **values: Expression) -> Value:
    return Likelihood.log_at(*_of_data(scope, values))


@_register("log_posterior", "the natural log of the prior times the likelihood")
def log_posterior(scope: Scope, /, **values: Expression) -> Value:
    return Likelihood.log_at(*_of_data(scope, values), prior=True)
