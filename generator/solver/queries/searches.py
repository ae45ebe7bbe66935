"""The queries that range over an unknown: optima, roots, slopes, integrals and claims."""

import ast
import math
from functools import cache, partial

from generator.base.errors import TemplateError, Unsettled
from generator.language.expression import Expression, Form, Scope
from generator.language.operations import Value
from generator.language.syntax import comparisons_in
from generator.solver import margins, numerics
from generator.solver.certainty import is_short_of_one
from generator.solver.distributions.continuous import knots_across
from generator.solver.law import QUADRATURE, Method
from generator.solver.likelihood import Likelihood
from generator.solver.model import Unknown
from generator.solver.numerics.landscape import inside
from generator.solver.numerics.slope import lost, slope
from generator.solver.queries import scopes
from generator.solver.queries.scopes import pin, pin_valid, require_densities, solver_of, varying
from generator.solver.queries.structure import factorings
from generator.solver.query import Cannot, Trait, holds_a_query, queries_with, register
from generator.solver.search import claims, conditions, optimum
from generator.solver.search.breaks import breaks, has_spikes
from generator.solver.search.unknowns import (
    Hints,
    Patchy,
    Pins,
    attempt,
    in_floats,
    landmarks,
    listed,
)
from generator.solver.search.validity import validity

_SEARCH = Method("search", 1e-7)
_ARGMAX = Method("argmax", 1e-6)
_locating = partial(register, traits=Trait.NONE, proof="own", simulation="at its result")
_ranging = partial(register, traits=Trait.NONE, proof="own", simulation="on the way")


def _hints(scope: Scope, query: Expression | None = None) -> Hints:
    solver = solver_of(scope)
    lines = [line.expression for line in solver.model.lines if not line.is_unknown]
    hints = Hints(landmarks(scope, [*lines, query] if query else lines), partial(validity, solver))
    return hints._replace(breaks=partial(_breaks, scope, query)) if query else hints


def _breaks(scope: Scope, query: Expression, pins: Pins, name: str) -> list[float]:
    (unknown,) = scopes.ranges_of(scope, [name]).values()
    some_value = inside(float(unknown.low), float(unknown.high))
    return breaks(pin(scope, {name: some_value} | pins), query, name, unknown)


@cache
def _rests_on_an_equation(query: Expression) -> bool:
    """As `P(A) if P(B) == 0.6 else 0` does, which is 0 at all but a sliver of the values."""
    tests = (node.test for node in ast.walk(query.node) if isinstance(node, ast.IfExp))
    parts = (part for test in tests for part in comparisons_in(test))
    return any(isinstance(part.ops[0], ast.Eq) and holds_a_query(part) for part in parts)


def _extreme(sign: int, locate: bool, scope: Scope, query: Expression, over: Expression) -> Value:
    solver_of(scope).methods.add(_SEARCH)
    scopes.require_whole_tables(scope, query, ranges := scopes.unknowns(scope, over))
    if _rests_on_an_equation(query) and not all(map(listed, ranges.values())):
        raise TemplateError(
            "A search over real numbers cannot keep to an equation between queries.",
            fix="Build it into the model, as in joint([x, a - x, b - x, 1 - a - b + x]).",
        )
    pins, value = optimum.maximise(
        lambda pins: sign * query.evaluate(pin_valid(scope, pins)),
        ranges,
        _hints(scope, query),
        unique=locate,
    )
    require_densities(scope, pins)
    return over.evaluate(scope | pins) if locate else sign * value


@_locating("argmin", "the value of {over} at which {query} is least")
def argmin(scope: Scope, query: Expression, over: Expression) -> Value:
    return _extreme(-1, True, scope, query, over)


@_ranging("maximum", "the greatest value of {query} as {over} varies")
def maximum(scope: Scope, query: Expression, over: Expression) -> Value:
    return _extreme(1, False, scope, query, over)


@_ranging("minimum", "the least value of {query} as {over} varies")
def minimum(scope: Scope, query: Expression, over: Expression) -> Value:
    return _extreme(-1, False, scope, query, over)


def _estimate(scope: Scope, use_prior: bool) -> Pins:
    solver = solver_of(scope)
    likelihood, variables = Likelihood(solver), solver.model.variables
    height = partial(likelihood.log_at, prior=use_prior)
    best_in = partial(optimum.maximise, height, hints=_hints(scope), unique=True, is_log=True)
    best, top = best_in(ranges := likelihood.parameters())

    def is_held_back(name: str, own: Unknown) -> bool:
        """By its prior's range, which is no part of the likelihood."""
        if use_prior or own.candidates or variables[name].is_unknown:
            return False
        way = (best[name] == own.high) - (best[name] == own.low)
        beyond = best | {name: best[name] + way * 1e-6 * (abs(best[name]) or 1)}
        return bool(way and attempt(height, beyond, -math.inf) > top)

    if freed := {name: Unknown() for name, own in ranges.items() if is_held_back(name, own)}:
        best, _ = best_in(ranges | freed)
    likelihood.check_densities(best)
    for name, own in ranges.items():
        likelihood.check_densities_beside(best, name, own)
    solver.pinned({name: best[name] for name in best if variables[name].is_unknown}).validate_pins()
    return best


@_locating("argmax", "the value of {over} at which {x} is greatest")
def argmax(
    scope: Scope, x: Expression, over: Expression | None = None, prior: Expression | None = None
) -> Value:
    """The MLE or MAP estimate of x; or, with `over`, where the quantity x is greatest."""
    if over:
        return _extreme(1, True, scope, x, over)
    solver = solver_of(scope)
    solver.methods.add(_ARGMAX)
    use_prior = bool(prior.evaluate(scope)) if prior else True
    if use_prior not in solver.estimates:
        solver.estimates[use_prior] = _estimate(scope, use_prior)
    return x.evaluate(pin(scope, solver.estimates[use_prior]))


@cache
def _equation_gap(condition: Expression) -> Expression | None:
    """Left minus right, where the condition is an equation."""
    match condition.node:
        case ast.Compare(left, [ast.Eq()], [right]):
            gap = ast.BinOp(left, ast.Sub(), right)
            return Expression(gap, condition.functions, condition.place)
    return None


def _claims_precision(scope: Scope) -> float:
    """A tie counts for a claim, so an `argmax` anywhere in the ask must not widen it."""
    return max(method.precision for method in {_SEARCH, *solver_of(scope).methods} - {_ARGMAX})


@cache
def _reader(condition: Expression, precision: float = 0.0) -> margins.Reader:
    def scope_of(scope: Scope, _: Expression, /, **values: Expression) -> Scope:
        return pin(scope, scopes.values_of(scope, values))

    parts = {"$at": Form(scope_of), "$independent": Form(factorings)}
    return margins.Reader(condition, parts, lambda scope: precision or _claims_precision(scope))


@_locating("solve", "the one value of {x} for which {condition}", varies="x")
def solve(scope: Scope, x: Expression, condition: Expression) -> Value:
    solver_of(scope).methods.add(_SEARCH)
    name, unknown = scopes.one_unknown(scope, x)
    gap = _equation_gap(condition)
    scopes.require_whole_tables(scope, condition, [name])
    found = conditions.solve(
        varying(scope, condition, name, pin_valid),
        varying(scope, gap, name, pin_valid) if gap else None,
        name,
        unknown,
        _hints(scope, condition),
    )
    require_densities(scope, {name: found})
    return found


@_locating("smallest", "the least whole {n} for which {condition}", varies="n")
def smallest(scope: Scope, n: Expression, condition: Expression) -> Value:
    solver_of(scope).methods.add(_SEARCH)
    name, unknown = scopes.one_unknown(scope, n)
    return conditions.smallest(
        # Finer than for a claim, since neighbouring values of a large n differ so little.
        lambda value: _reader(condition, 1e-11).read(pin(scope, {name: value})),
        unknown,
        None if has_spikes(condition, name) else partial(_breaks, scope, condition, {}, name),
    )


@_ranging("slope", "the slope of {query} in {over}, at {at}")
def slope_at(scope: Scope, query: Expression, over: Expression, at: Expression) -> float:
    solver_of(scope).methods.add(Method("differences", 1e-7))
    (name,), x = scopes.variable_names(scope, over), float(at.evaluate(scope))
    function = in_floats(varying(scope, query, name), math.nan)
    require_densities(scope, {name: at.evaluate(scope)})
    is_near_one = math.isclose(function(x), 1)  # Only away from x may the solver give up.
    found = slope(Patchy(function, math.nan), x)
    if not found and is_near_one and is_short_of_one(query, pin(scope, {name: x})):
        raise lost(x)
    return found


@_ranging("integral", "the integral of {query} over the range of {over}")
def integral(scope: Scope, query: Expression, over: Expression) -> float:
    solver_of(scope).methods.add(QUADRATURE)
    name, unknown = scopes.one_unknown(scope, over)
    if unknown.candidates or unknown.whole:
        raise TemplateError(f"`{name}` takes separate values, so there is no integral over it.")
    function, low, high = varying(scope, query, name), float(unknown.low), float(unknown.high)
    own = [x for x in _hints(scope, query).landmarks if low < x < high]
    knots = {low, high, *knots_across(low, high), *own[:: len(own) // 24 + 1]}
    knots.update(_breaks(scope, query, {}, name))
    require_densities(scope, {name: inside(low, high)})
    signs = set()

    def height(x: float) -> float:
        signs.add(math.copysign(1, y) if (y := float(function(x))) else 0)
        return y

    area = numerics.integrate(height, sorted(knots))
    if not area and not signs >= {-1, 1}:
        raise Unsettled(
            "This was next to 0 wherever it was tried, so a narrow peak may have been missed.",
            fix="Give the unknown a narrower range.",
        )
    return area


def _failing_values(scope: Scope, claim: Expression) -> Scope | None:
    solver = solver_of(scope)
    solver.methods.add(_SEARCH)
    free = scopes.free_unknowns(scope)
    # Those that the claim does not rest on are only given some value, to be shown with it.
    lines = [solver.model.variables[name] for name in claim.names & solver.model.variables.keys()]
    used = {name for line in lines for name in line.unknowns}
    for line in 2 * [own for own in solver.model.lines if own.is_random]:
        used |= line.unknowns if used & line.unknowns else set()  # A table ties its unknowns.
    if solver.model.observed or not claim.calls.isdisjoint(queries_with(Trait.WHOLE_MODEL)):
        used = set(free)
    idle = next(claims.trial_points({name: free[name] for name in free if name not in used}))

    found = claims.Claim(
        lambda pins: _reader(claim).read(pin_valid(scope, pins)),
        {name: free[name] for name in free if name in used},
        _hints(scope, claim),
    ).counterexample()
    return None if found is None else idle | found


@_ranging(
    "always",
    "whether, for all values of the unknowns, {claim}",
    traits=Trait.ALL_UNKNOWNS | Trait.YES_NO,
)
def always(scope: Scope, claim: Expression) -> bool:
    return _failing_values(scope, claim) is None


@register(
    "counterexample",
    "{show}, at values of the unknowns where it is false that {claim}",
    Trait.ALL_UNKNOWNS,
    proof=Cannot("it asks for a counterexample"),
    simulation="on the way",
)
def counterexample(scope: Scope, claim: Expression, show: Expression) -> Value:
    pins = _failing_values(scope, claim)
    return () if pins is None else show.evaluate(pin(scope, pins))
