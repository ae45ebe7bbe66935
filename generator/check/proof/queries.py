"""The queries that are registered with `proof="own"`, answered by algebra."""

import ast
import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import product

import sympy

from generator.base.numbers import Fraction
from generator.check.proof.errors import OverBudget, Unprovable, Unsupported
from generator.check.proof.symbolic import calculus
from generator.check.proof.symbolic.bounds import ANY_SIGN, POSITIVE, ZERO, Signs
from generator.check.proof.symbolic.integral import integrate
from generator.check.proof.symbolic.peak import peak
from generator.check.proof.symbolic.region import here
from generator.check.proof.symbolic.values import PI, Symbolic, exactly, expr_of
from generator.language.expression import Expression, Form, Functions, Scope
from generator.language.operations import Value, divide, operate
from generator.solver import SOLVER
from generator.solver.distributions.base import InvalidModel
from generator.solver.likelihood import Likelihood
from generator.solver.model import Unknown
from generator.solver.queries import QUERIES, moments, scopes, searches
from generator.solver.query import Cannot
from generator.solver.random_value import Random
from generator.solver.search import claims
from generator.solver.search.unknowns import Pins, attempt

Ranges = dict[str, tuple[Value, Value]]


def _variance(scope: Scope, x: Expression, *, given: Expression | None = None) -> Value:
    """With its sign noted, which is hard to see once it is multiplied out."""
    variance = moments.variance(scope, x, given=given)
    if isinstance(variance, Symbolic):
        varies = not given and _takes_two_values(scope, x)
        here().assume(variance.expr, POSITIVE if varies else POSITIVE | ZERO)
    return variance


def _takes_two_values(scope: Scope, x: Expression) -> bool:
    def signs(value: Value) -> Signs:
        return ANY_SIGN if isinstance(value, Random) else here().signs(expr_of(value))

    worlds = scope[SOLVER].worlds(x.names)
    values = [x.evaluate(scope | world) for world, weight in worlds if signs(weight) == POSITIVE]
    return any(0 not in signs(value - values[0]) for value in values[1:])


def _sd(scope: Scope, x: Expression, *, given: Expression | None = None) -> Value:
    return exactly("sqrt", _variance(scope, x, given=given))


def _correlation(
    scope: Scope, x: Expression, y: Expression, *, given: Expression | None = None
) -> Value:
    for each in (x, y):
        _variance(scope, each, given=given)
    return moments.correlation(scope, x, y, given=given)


def _ranged(unknown: Unknown) -> tuple[Value, Value]:
    if unknown.candidates:
        raise Unsupported("it tries listed candidates one by one")
    return unknown.low, unknown.high


def _maximise(
    function: Callable[[Pins], Value], unknowns: Mapping[str, Unknown], *, stationary: bool
) -> tuple[Pins, Value]:
    """Maximise over one unknown for any values of the others, then over those."""
    if not unknowns:
        return {}, function({})
    # The order can decide whether there is a closed form. A location is easiest taken first.
    (name, unknown), *rest = sorted(unknowns.items(), key=lambda item: item[1].low != -math.inf)
    if unknown.whole:
        raise Unsupported("it tries whole numbers one by one")

    def best_given(pins: Pins) -> tuple[Value, Value]:
        along = lambda x: function(pins | {name: x})  # noqa: E731
        return peak(along, *_ranged(unknown), stationary=stationary)

    if not rest:
        best, height = best_given({})
        return {name: best}, height
    pins, height = _maximise(lambda pins: best_given(pins)[1], dict(rest), stationary=stationary)
    return pins | {name: best_given(pins)[0]}, height


def _crest(function: calculus.Function, low: Value, high: Value) -> Value:
    """The greatest value of a quadratic form in cos x and sin x; None for anything else."""
    with calculus.variable() as x:
        piece, *others = calculus.pieces(function, x, low, high)
        if others or not isinstance(piece.value, Symbolic):
            return None
        cos, sin = sympy.cos(x.expr), sympy.sin(x.expr)
        terms = calculus.by_monomial(piece.value, x)
        rest, a, b, c = (terms.pop(part, 0) for part in (sympy.S.One, cos**2, sin**2, cos * sin))
        if terms or high - low < PI:
            return None
        for end in (low, high):
            formula = (
                piece.value if calculus.is_endless(end) else calculus.at_point(function, x, end)
            )
            if formula is None or not here().vanishes(expr_of(formula - piece.value)):
                return None
    # It is (a + b + (a - b) cos 2x + c sin 2x) / 2, and 2x makes a full turn.
    return rest + divide(a + b + exactly("sqrt", (a - b) ** 2 + c**2), 2)


def _optimum(sign: int, locate: bool, scope: Scope, query: Expression, over: Expression) -> Value:
    def height(pins: Pins) -> Value:
        return sign * query.evaluate(scopes.pin_valid(scope, pins))

    unknowns = scopes.unknowns(scope, over)
    (name, unknown), *others = unknowns.items()
    if not (locate or others or unknown.whole):
        crest = _crest(lambda x: height({name: x}), *_ranged(unknown))
        if crest is not None:
            return sign * crest
    pins, value = _maximise(height, unknowns, stationary=False)
    return over.evaluate(scope | pins) if locate else sign * value


def _argmax(
    scope: Scope, x: Expression, over: Expression | None = None, prior: Expression | None = None
) -> Value:
    if over:
        return _optimum(1, True, scope, x, over)
    solver = scope[SOLVER]
    use_prior = bool(prior.evaluate(scope)) if prior else True
    if use_prior not in solver.estimates:
        likelihood = Likelihood(solver)
        log_height = partial(likelihood.log_at, prior=use_prior)
        best, _ = _maximise(log_height, likelihood.parameters(), stationary=True)
        likelihood.check_densities(best)
        solver.estimates[use_prior] = best
    return searches.argmax(scope, x, over, prior)


def _truth_along(
    scope: Scope, over: Expression, condition: Expression
) -> tuple[Unknown, list[tuple[Value, bool]], list[bool]]:
    """Whether it holds at each point where that can change, and on the stretches between."""
    name, unknown = scopes.one_unknown(scope, over)

    def holds(value: Value) -> bool:
        return bool(condition.evaluate(scopes.pin(scope, {name: value})))

    with calculus.variable(unknown.whole) as x:
        found = calculus.pieces(holds, x, *_ranged(unknown))
        points = [(cut, bool(verdict)) for cut, verdict in calculus.at_cuts(holds, x, found)]
    return unknown, points, [bool(piece.value) for piece in found]


def _solve(scope: Scope, x: Expression, condition: Expression) -> Value:
    unknown, points, stretches = _truth_along(scope, x, condition)
    roots = [point for point, holds in points if holds]
    if any(stretches) or len(roots) != 1:
        raise Unprovable("its equation may not have exactly one solution")
    if unknown.whole and roots[0] != operate("floor", roots[0]):
        raise Unprovable("its equation's solution may not be a whole number")
    return roots[0]


def _smallest(scope: Scope, n: Expression, condition: Expression) -> Value:
    unknown, points, stretches = _truth_along(scope, n, condition)
    along = [verdict for at, holds in enumerate(stretches) for verdict in (points[at][1], holds)]
    along += [] if calculus.is_endless(unknown.high) else [points[-1][1]]
    if calculus.is_endless(unknown.low) or along != sorted(along) or not along[-1]:
        raise Unprovable("its condition may not stay met once it is met")
    start, holds = points[along.index(True) // 2]
    least = operate("ceil", start) if holds else operate("floor", start) + 1
    if least > unknown.high:
        raise Unprovable("its condition may never be met")
    return least


def _slope(scope: Scope, query: Expression, over: Expression, at: Expression) -> Value:
    (name,), point = scopes.variable_names(scope, over), at.evaluate(scope)
    with calculus.variable() as x:
        formula = calculus.at_point(scopes.varying(scope, query, name), x, point, smooth=True)
        if formula is None:
            raise Unprovable("it takes a slope where the model may be impossible")
        return calculus.value_at(calculus.derivative(formula, x), x, point)


def _integral(scope: Scope, query: Expression, over: Expression) -> Value:
    name, unknown = scopes.one_unknown(scope, over)
    return integrate(scopes.varying(scope, query, name), *_ranged(unknown))


def _always(scope: Scope, claim: Expression) -> bool:
    """True needs the claim throughout the unknowns' ranges, ends included; False, one failure."""
    free = scopes.free_unknowns(scope)
    if any(unknown.whole for unknown in free.values()):
        raise Unsupported("it tries whole numbers one by one")
    ranges = {name: _ranged(unknown) for name, unknown in free.items()}

    def holds(pins: Pins) -> bool:
        return bool(claim.evaluate(scopes.pin_valid(scope, pins)))

    if len(free) == 1:
        verdicts = _verdicts_along(holds, ranges)
    else:
        verdicts = _verdicts_on_faces(holds, ranges, ends=not _is_closed(scope, claim))
    is_possible = False
    try:
        for verdict in verdicts:
            if verdict is False:
                return False
            is_possible |= verdict is True
    except OverBudget:
        raise
    except Unprovable:
        # The search only proposes a point: the claim is worked out exactly there.
        pins = next((p for p in claims.trial_points(free) if not attempt(holds, p, True)), None)
        if pins is None or holds({name: _exact(value) for name, value in pins.items()}):
            raise
        return False
    if not is_possible:
        raise InvalidModel("No value of the unknowns makes the model possible.")
    return True


def _is_closed(scope: Scope, claim: Expression) -> bool:
    """Whether it holds at the ends if it does inside: ==, <= or >=, with nothing that jumps."""
    expressions = (claim, *(line.expression for line in scope[SOLVER].model.lines))
    tests = [n for own in expressions for n in ast.walk(own.node) if isinstance(n, ast.Compare)]
    return (
        tests == [claim.node]
        and all(isinstance(op, ast.Eq | ast.LtE | ast.GtE) for op in tests[0].ops)
        and claim.calls <= {"P", "E", "var", "sd", "cov", "abs", "min", "max"}
    )


def _exact(value: Value) -> Value:
    return Fraction(value) if isinstance(value, float) else value


def _verdicts_along(holds: Callable[[Pins], bool], ranges: Ranges) -> Iterator[bool | None]:
    """For one unknown: on each stretch, and where two meet. None where the model is impossible."""
    ((name, (low, high)),) = ranges.items()
    along = lambda value: holds({name: value})  # noqa: E731
    with calculus.variable() as x:
        found = calculus.pieces(along, x, low, high)
        cuts = calculus.at_cuts(along, x, found)
    yield from (*(piece.value for piece in found), *(verdict for _, verdict in cuts))


def _verdicts_on_faces(
    holds: Callable[[Pins], bool], ranges: Ranges, *, ends: bool
) -> Iterator[bool | None]:
    """With each unknown inside its range or at an end, where the claim must not vary."""
    places = [
        [None, *(end for end in both if ends and not calculus.is_endless(end))]
        for both in ranges.values()
    ]
    for face in product(*places):
        pins = dict(zip(ranges, face, strict=True))
        inside = {name: (*both, False) for name, both in ranges.items() if pins[name] is None}
        with calculus.anywhere(inside.values(), "its claim is not a plain identity") as values:
            verdict = calculus.attempt(holds, pins | dict(zip(inside, values, strict=True)))
        yield verdict


OWN: dict[str, Callable[..., Value]] = {
    "var": _variance,
    "sd": _sd,
    "corr": _correlation,
    "argmax": _argmax,
    "argmin": partial(_optimum, -1, True),
    "maximum": partial(_optimum, 1, False),
    "minimum": partial(_optimum, -1, False),
    "solve": _solve,
    "smallest": _smallest,
    "slope": _slope,
    "integral": _integral,
    "always": _always,
}


def _refuse(reason: str, /, *arguments: object, **named: object) -> Value:
    raise Unsupported(reason)


SYMBOLIC_QUERIES: Functions = {
    name: Form(partial(_refuse, *query.proof) if isinstance(query.proof, Cannot) else OWN[name])
    for name, query in QUERIES.items()
    if query.proof != "same"
}
