"""What every query needs: its solver, the variables that it names, and values pinned to them."""

from collections.abc import Callable, Collection

from generator.base.errors import TemplateError
from generator.language import limits
from generator.language.expression import Expression, Scope
from generator.language.functions import flatten
from generator.language.operations import Value
from generator.solver import SOLVER
from generator.solver.distributions.base import InvalidModel
from generator.solver.likelihood import Likelihood
from generator.solver.model import Unknown
from generator.solver.solver import Solver


def solver_of(scope: Scope) -> Solver:
    solver: Solver = scope[SOLVER]
    return solver


def variable_names(scope: Scope, nodes: Expression | None) -> list[str]:
    """The variables that an argument names, directly or as text."""
    variables = solver_of(scope).model.variables
    names = flatten(nodes.evaluate(scope | {name: name for name in variables})) if nodes else ()
    if not all(isinstance(name, str) and name in variables for name in names):
        raise TemplateError("This needs the names of variables of the model.")
    return list(names)


def pin(scope: Scope, pins: Scope) -> Scope:
    """The scope in which queries see these variables set to these values."""
    limits.spend(30)
    return {**scope, **pins, SOLVER: solver_of(scope).pinned(pins)}


def pin_valid(scope: Scope, pins: Scope) -> Scope:
    """As `pin`, for a search over the values that make the whole model valid."""
    solver_of(inner := pin(scope, pins)).validate_pins()
    return inner


def require_whole_tables(scope: Scope, query: Expression, names: Collection[str]) -> None:
    """A table limits its unknowns together, so a search cannot pass it over with one left free."""
    solver = solver_of(scope)
    reached = solver.model.ancestry(frozenset(query.names & solver.model.variables.keys()))
    for line in solver.model.lines:
        is_table = not line.expression.calls.isdisjoint(("joint", "categorical"))
        free = line.unknowns.difference(names, solver.pins)
        if is_table and free and line not in reached and not line.unknowns.isdisjoint(names):
            raise TemplateError(
                f"The table of `{line.names[0]}` also rests on `{min(free)}`, which is unknown.",
                fix="Search over both, as in over=[a, b], or write one in terms of the other.",
            )


def require_densities(scope: Scope, pins: Scope) -> None:
    """Checks the areas of the data's densities here, which a search does not do at every step."""
    model, known = solver_of(scope).model, {*solver_of(scope).pins, *pins}
    if model.observed and all(model.variables[name].unknowns <= known for name in model.observed):
        # A parameter with a prior has no value yet, and is checked when it has.
        with limits.passing_over_faults(InvalidModel):
            Likelihood(solver_of(pin(scope, pins))).check_densities({})


def values_of(scope: Scope, values: dict[str, Expression]) -> Scope:
    for name in values.keys() - solver_of(scope).model.variables.keys():
        raise TemplateError(f"`{name}` is not a variable of the model.")
    return {name: value.evaluate(scope) for name, value in values.items()}


def unknowns(scope: Scope, over: Expression) -> dict[str, Unknown]:
    return ranges_of(scope, variable_names(scope, over))


def ranges_of(scope: Scope, names: list[str]) -> dict[str, Unknown]:
    solver = solver_of(scope)
    found = {name: solver.model.variables[name].expression.evaluate(scope) for name in names}
    for name, unknown in found.items():
        if not isinstance(unknown, Unknown):
            fix = f"Declare it in the model as: {name}: unknown(low, high)."
            raise TemplateError(f"`{name}` is not an unknown.", fix=fix)
    return found


def one_unknown(scope: Scope, x: Expression) -> tuple[str, Unknown]:
    first, *others = unknowns(scope, x).items()
    if others:
        raise TemplateError("This works on one unknown at a time.")
    return first


def varying(
    scope: Scope, query: Expression, name: str, how: Callable[[Scope, Scope], Scope] = pin
) -> Callable[[Value], Value]:
    return lambda value: query.evaluate(how(scope, {name: value}))


def free_unknowns(scope: Scope) -> dict[str, Unknown]:
    solver = solver_of(scope)
    names = [line.names[0] for line in solver.model.lines if line.is_unknown]
    return ranges_of(scope, [name for name in names if name not in solver.pins])
