"""Chances, densities and moments. Each reads like its definition."""

import ast
from functools import partial

from generator.base.errors import TemplateError
from generator.language.expression import Expression, Scope
from generator.language.operations import Value, divide, operate
from generator.solver.queries.scopes import solver_of, variable_names
from generator.solver.query import Trait, register
from generator.solver.reals import reals
from generator.solver.shapes import truth
from generator.solver.solver import Solver

_register = partial(register, traits=Trait.AVERAGE, proof="same", simulation="own")


@_register("P", "the probability {event}")
def probability(scope: Scope, event: Expression, *, given: Expression | None = None) -> Value:
    solver = solver_of(scope)
    return solver.mean(scope, [event], lambda world: [truth(event.evaluate(world))], given)[0]


def _require_random(x: Expression) -> None:
    match x.node:
        case ast.Call(ast.Name("P" | "E" | "var" | "sd"), _, [_, *_]):
            raise TemplateError(
                "A query with given= is one number, on that event. It is not a random variable.",
                fix="For a conditional mean, write E(X, given=A) if A else E(X, given=not A).",
            )


@_register("E", "the mean of {x}")
def mean(scope: Scope, x: Expression, *, given: Expression | None = None) -> Value:
    _require_random(x)
    return solver_of(scope).mean(scope, [x], lambda world: [x.evaluate(world)], given)[0]


@_register("cov", "the covariance of {x} and {y}")
def covariance(
    scope: Scope, x: Expression, y: Expression, *, given: Expression | None = None
) -> Value:
    _require_random(x)
    _require_random(y)

    def moments(x_centre: Value = None, y_centre: Value = None) -> list[Value]:
        def quantities(world: Scope) -> list[Value]:
            a = _less(x.evaluate(world), x_centre)
            b = a if y is x else _less(y.evaluate(world), y_centre)
            return [a, operate("*", a, b)] if y is x else [a, b, operate("*", a, b)]

        return solver_of(scope).mean(scope, [x, y], quantities, given)

    *means, of_product = moments()
    result = operate("-", of_product, means[0] * means[-1])
    if type(result) is float and abs(result) < 1e-4 * abs(of_product):
        # The subtraction has lost digits, which measuring from the means keeps.
        *means, of_product = moments(means[0], means[-1])
        return operate("-", of_product, means[0] * means[-1])
    return result


def _less(value: Value, centre: Value) -> Value:
    return value if centre is None else operate("-", value, centre)


@_register("var", "the variance of {x}", proof="own")
def variance(scope: Scope, x: Expression, *, given: Expression | None = None) -> Value:
    return covariance(scope, x, x, given=given)


@_register("sd", "the standard deviation of {x}", proof="own")
def sd(scope: Scope, x: Expression, *, given: Expression | None = None) -> Value:
    return reals().operate("sqrt", variance(scope, x, given=given))


@_register("corr", "the correlation of {x} and {y}", proof="own")
def correlation(
    scope: Scope, x: Expression, y: Expression, *, given: Expression | None = None
) -> Value:
    variances = variance(scope, x, given=given) * variance(scope, y, given=given)
    spread = reals().operate("sqrt", variances)
    return divide(covariance(scope, x, y, given=given), spread)


@_register("density", "the density or mass of {x} at {value}", traits=Trait.SEES_DATA)
def density(scope: Scope, x: Expression, value: Expression) -> Value:
    def weight(solver: Solver) -> Value:
        return sum(solver.expectation(weight) for _, weight in solver.worlds(()))

    solver, (name,) = solver_of(scope), variable_names(scope, x)
    if name in solver.pins:
        raise TemplateError(f"`{name}` is set to a value here, so it has no density.")
    point = value.evaluate(scope)
    point = int(point) if type(point) is float and point.is_integer() else point  # From a search.
    return divide(weight(solver.pinned({name: point})), weight(solver))
