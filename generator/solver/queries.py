"""The queries that an ask may use. Each reads like its definition."""

import ast
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product
from typing import TypeAlias

from generator.base import limits
from generator.base.errors import TemplateError
from generator.base.expression import Expression, Form, Functions, Scope
from generator.base.functions import FUNCTIONS, flatten
from generator.base.operations import Value, divide, operate
from generator.solver import claims, graph, margins, numerics, search
from generator.solver.continuous import knots_across
from generator.solver.distributions import Distribution
from generator.solver.likelihood import Likelihood
from generator.solver.model import SOLVER, Unknown
from generator.solver.numerics.slope import slope
from generator.solver.random_value import Random
from generator.solver.reals import reals
from generator.solver.solver import Solver, truth
from generator.solver.sums import spell_out
from generator.solver.unknowns import in_floats, landmarks

Optional: TypeAlias = Expression | None


def _solver(scope: Scope) -> Solver:
    solver: Solver = scope[SOLVER]
    return solver


def probability(scope: Scope, event: Expression, *, given: Optional = None) -> Value:
    return _solver(scope).mean(scope, [event], lambda world: [truth(event.evaluate(world))], given)[
        0
    ]


def _mean(scope: Scope, x: Expression, *, given: Optional = None) -> Value:
    return _solver(scope).mean(scope, [x], lambda world: [x.evaluate(world)], given)[0]


def _covariance(scope: Scope, x: Expression, y: Expression, *, given: Optional = None) -> Value:
    def moments(x_centre: Value = None, y_centre: Value = None) -> list[Value]:
        def quantities(world: Scope) -> list[Value]:
            a = _less(x.evaluate(world), x_centre)
            b = a if y is x else _less(y.evaluate(world), y_centre)
            return [a, operate("*", a, b)] if y is x else [a, b, operate("*", a, b)]

        return _solver(scope).mean(scope, [x, y], quantities, given)

    *means, of_product = moments()
    result = operate("-", of_product, means[0] * means[-1])
    if type(result) is float and abs(result) < 1e-4 * abs(of_product):
        # The subtraction has lost digits, which measuring from the means keeps.
        *means, of_product = moments(means[0], means[-1])
        return operate("-", of_product, means[0] * means[-1])
    return result


def _less(value: Value, centre: Value) -> Value:
    return value if centre is None else operate("-", value, centre)


def _variance(scope: Scope, x: Expression, *, given: Optional = None) -> Value:
    return _covariance(scope, x, x, given=given)


def _sd(scope: Scope, x: Expression, *, given: Optional = None) -> Value:
    return reals().operate("sqrt", _variance(scope, x, given=given))


def _correlation(scope: Scope, x: Expression, y: Expression, *, given: Optional = None) -> Value:
    spread = reals().operate(
        "sqrt", _variance(scope, x, given=given) * _variance(scope, y, given=given)
    )
    return divide(_covariance(scope, x, y, given=given), spread)


def _factorings(
    scope: Scope, a: Expression, b: Expression, given: Optional
) -> Iterator[tuple[Value, Value]]:
    """P(a, b, c) P(c) and P(a, c) P(b, c), for every combination of values."""
    strata: dict[Value, dict[Value, Value]] = defaultdict(dict)
    for (x, y, *c), mass in _solver(scope).table(scope, [a, b, given] if given else [a, b]).items():
        strata[tuple(c)][x, y] = mass
    for cells in strata.values():
        rows: dict[Value, Value] = defaultdict(int)
        columns: dict[Value, Value] = defaultdict(int)
        for (x, y), mass in cells.items():
            rows[x] += mass
            columns[y] += mass
        limits.spend(5 * len(rows) * len(columns))
        stratum = sum(rows.values())
        for x, y in product(rows, columns):
            yield cells.get((x, y), 0) * stratum, rows[x] * columns[y]


def _independent(scope: Scope, a: Expression, b: Expression, *, given: Optional = None) -> Value:
    holds: Value = True
    for sides in _factorings(scope, a, b, given):
        holds = operate("and", holds, operate("==", *sides))
    return holds


def _dependence(scope: Scope, a: Expression, b: Expression, *, given: Optional = None) -> Value:
    return sum(abs(operate("-", *sides)) for sides in _factorings(scope, a, b, given))


def variable_names(scope: Scope, nodes: Optional) -> list[str]:
    """The variables that an argument names, directly or as text."""
    variables = _solver(scope).model.variables
    names = flatten(nodes.evaluate(scope | {name: name for name in variables})) if nodes else ()
    if not all(isinstance(name, str) and name in variables for name in names):
        raise TemplateError("This needs the names of variables of the model.")
    return list(names)


def _d_separated(scope: Scope, a: Expression, b: Expression, *, given: Optional = None) -> bool:
    _solver(scope).methods.add("d-separation")
    first, second, known = (set(variable_names(scope, nodes)) for nodes in (a, b, given))
    return graph.d_separated(_solver(scope).model, first, second, known)


def _outcomes(scope: Scope, event: Optional = None) -> int:
    """How many combinations of all the variables' values are possible, and meet the event."""
    solver = _solver(scope)
    branches = [
        ((*flatten(tuple(world.values())), not event or event.evaluate(scope | world)), weight)
        for world, weight in solver.worlds(solver.model.variables)
    ]
    for values, _ in branches:
        sources = (s for value in values if isinstance(value, Random) for s in value.sources)
        if not all(source.distribution.is_finite for source in sources):
            raise TemplateError("Outcomes are counted only where there are finitely many.")
    return len({values for values, _ in spell_out(branches) if truth(values[-1])})


def _free_parameters(scope: Scope) -> int:
    """The numbers in the model's tables, less one for each row, which must add up to 1."""
    solver, count = _solver(scope), 0
    for line in solver.model.lines:
        parents = sorted(line.parents)
        worlds = solver.worlds(parents)
        for world in {
            tuple(world[name] for name in parents): world for world, _ in worlds
        }.values():
            for source in flatten(line.expression.evaluate(scope | world)):
                if isinstance(source, Distribution):
                    if not source.is_finite:
                        raise TemplateError("Parameters are counted in finite tables only.")
                    count += len(source.masses()) - 1
    return count


def pin(scope: Scope, pins: Scope) -> Scope:
    """The scope in which queries see these variables set to these values."""
    limits.spend(30)
    return {**scope, **pins, SOLVER: _solver(scope).pinned(pins)}


def _values(scope: Scope, values: dict[str, Expression]) -> Scope:
    for name in values.keys() - _solver(scope).model.variables.keys():
        raise TemplateError(f"`{name}` is not a variable of the model.")
    return {name: value.evaluate(scope) for name, value in values.items()}


def _at(scope: Scope, query: Expression, /, **values: Expression) -> Value:
    return query.evaluate(pin(scope, _values(scope, values)))


def _density(scope: Scope, x: Expression, value: Expression) -> Value:
    def weight(solver: Solver) -> Value:
        return sum(solver.expectation(weight) for _, weight in solver.worlds(()))

    solver, (name,) = _solver(scope), variable_names(scope, x)
    return divide(weight(solver.pinned({name: value.evaluate(scope)})), weight(solver))


def _of_data(scope: Scope, values: dict[str, Expression]) -> tuple[Likelihood, Scope]:
    solver = _solver(scope)
    solver.methods.add("likelihood")
    likelihood, point = Likelihood(solver), _values(scope, values)
    if not solver.pins:
        likelihood.check_densities(point)
    return likelihood, point


def _likelihood(scope: Scope, /, **values: Expression) -> Value:
    return Likelihood.at(*_of_data(scope, values))


def _log_likelihood(scope: Scope, /, **values: Expression) -> Value:
    return Likelihood.log_at(*_of_data(scope, values))


def _log_posterior(scope: Scope, /, **values: Expression) -> Value:
    return Likelihood.log_at(*_of_data(scope, values), prior=True)


def unknowns(scope: Scope, over: Expression) -> dict[str, Unknown]:
    return _ranges(scope, variable_names(scope, over))


def _ranges(scope: Scope, names: list[str]) -> dict[str, Unknown]:
    solver = _solver(scope)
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


def varying(scope: Scope, query: Expression, name: str) -> Callable[[Value], Value]:
    return lambda value: query.evaluate(pin(scope, {name: value}))


def _landmarks(scope: Scope, *queries: Expression) -> list[float]:
    lines = (line.expression for line in _solver(scope).model.lines if not line.is_unknown)
    return landmarks(scope, [*lines, *queries])


def _optimum(sign: int, locate: bool, scope: Scope, query: Expression, over: Expression) -> Value:
    _solver(scope).methods.add("search")
    pins, value = search.maximise(
        lambda pins: sign * query.evaluate(pin(scope, pins)),
        unknowns(scope, over),
        _landmarks(scope, query),
        unique=locate,
    )
    return over.evaluate(scope | pins) if locate else sign * value


def _argmax(scope: Scope, x: Expression, over: Optional = None, prior: Optional = None) -> Value:
    """The MLE or MAP estimate of x; or, with `over`, where the quantity x is greatest."""
    if over:
        return _optimum(1, True, scope, x, over)
    solver = _solver(scope)
    solver.methods.add("argmax")
    use_prior = bool(prior.evaluate(scope)) if prior else True
    if use_prior not in solver.estimates:
        likelihood = Likelihood(solver)
        best, _ = search.maximise(
            partial(likelihood.log_at, prior=use_prior),
            likelihood.parameters(),
            _landmarks(scope),
            unique=True,
            is_log=True,
        )
        likelihood.check_densities(best)
        solver.estimates[use_prior] = best
    return x.evaluate(scope | solver.estimates[use_prior])


@cache
def equation_gap(condition: Expression) -> Optional:
    """Left minus right, where the condition is an equation."""
    match condition.node:
        case ast.Compare(left, [ast.Eq()], [right]):
            return Expression(ast.BinOp(left, ast.Sub(), right), ASK_FUNCTIONS, condition.place)
    return None


@cache
def _margin(condition: Expression) -> Optional:
    try:
        node = margins.margin_of(condition.node)
    except NotImplementedError:
        return None
    functions = {**ASK_FUNCTIONS, margins.DEPENDENCE: Form(_dependence)}
    return Expression(node, functions, condition.place)


def _solve(scope: Scope, x: Expression, condition: Expression) -> Value:
    _solver(scope).methods.add("search")
    name, unknown = one_unknown(scope, x)
    gap = equation_gap(condition)
    return search.solve(
        varying(scope, condition, name),
        varying(scope, gap, name) if gap else None,
        unknown,
        _landmarks(scope, condition),
    )


def _smallest(scope: Scope, n: Expression, condition: Expression) -> Value:
    _solver(scope).methods.add("search")
    (name, unknown), margin = one_unknown(scope, n), _margin(condition)
    lead = varying(scope, margin, name) if margin else None
    return search.smallest(varying(scope, condition, name), lead, unknown)


def _slope(scope: Scope, query: Expression, over: Expression, at: Expression) -> float:
    _solver(scope).methods.add("differences")
    (name,), x = variable_names(scope, over), float(at.evaluate(scope))
    return slope(in_floats(varying(scope, query, name), math.nan), x)


def _integral(scope: Scope, query: Expression, over: Expression) -> float:
    _solver(scope).methods.add("quadrature")
    name, unknown = one_unknown(scope, over)
    if unknown.candidates or unknown.whole:
        raise TemplateError(f"`{name}` takes separate values, so there is no integral over it.")
    function, low, high = varying(scope, query, name), float(unknown.low), float(unknown.high)
    own = [x for x in _landmarks(scope, query) if low < x < high]
    knots = {low, high, *knots_across(low, high), *own[:: len(own) // 24 + 1]}
    return numerics.integrate(lambda x: float(function(x)), sorted(knots))


def free_unknowns(scope: Scope) -> dict[str, Unknown]:
    solver = _solver(scope)
    names = [line.names[0] for line in solver.model.lines if line.is_unknown]
    return _ranges(scope, [name for name in names if name not in solver.pins])


def _failing_values(scope: Scope, claim: Expression) -> Scope | None:
    solver, margin = _solver(scope), _margin(claim)
    solver.methods.add("search")
    free = free_unknowns(scope)
    # Those that the claim does not rest on are only given some value, to be shown with it.
    lines = [solver.model.variables[name] for name in claim.names & solver.model.variables.keys()]
    used = {name for line in lines for name in line.unknowns}
    if solver.model.observed or not claim.calls.isdisjoint(("outcomes", "free_parameters")):
        used = set(free)
    idle = claims.any_values({name: free[name] for name in free if name not in used})

    def on(query: Expression) -> Callable[[Scope], Value]:
        return lambda pins: query.evaluate(pin(scope, idle | pins))

    strict = margins.fails_on_a_tie(claim.node)
    found = claims.counterexample(
        on(claim),
        {name: free[name] for name in free if name in used},
        claims.Margin(on(margin), strict, _landmarks(scope, claim)) if margin else None,
    )
    return None if found is None else idle | found


def _counterexample(scope: Scope, claim: Expression, show: Expression) -> Value:
    pins = _failing_values(scope, claim)
    return () if pins is None else show.evaluate(pin(scope, pins))


OPTIMA = {"argmin": (-1, True), "maximum": (1, False), "minimum": (-1, False)}
"""The sign that makes each a maximum, and whether it asks where that is."""

QUERIES: Functions = {
    "P": Form(probability),
    "E": Form(_mean),
    "var": Form(_variance),
    "sd": Form(_sd),
    "cov": Form(_covariance),
    "corr": Form(_correlation),
    "independent": Form(_independent),
    "d_separated": Form(_d_separated),
    "outcomes": Form(_outcomes),
    "free_parameters": Form(_free_parameters),
    "density": Form(_density),
    "likelihood": Form(_likelihood),
    "log_likelihood": Form(_log_likelihood),
    "log_posterior": Form(_log_posterior),
    "argmax": Form(_argmax),
    **{name: Form(partial(_optimum, *how)) for name, how in OPTIMA.items()},
    "solve": Form(_solve),
    "smallest": Form(_smallest),
    "slope": Form(_slope),
    "integral": Form(_integral),
    "always": Form(lambda scope, claim: _failing_values(scope, claim) is None),
    "counterexample": Form(_counterexample),
}
ASK_FUNCTIONS: Functions = {**FUNCTIONS, **QUERIES, "at": Form(_at)}
