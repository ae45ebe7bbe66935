"""Audits the solver: its results on a few variants must agree with draws from the model."""

import ast
import inspect
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from itertools import islice, zip_longest
from typing import NamedTuple

import numpy

from generator.authoring.template import Template
from generator.base.chance import Stream
from generator.base.errors import OddsmithError, shorten
from generator.base.report import Finding
from generator.check.effort import Effort
from generator.check.reproduce import OUR_FAULT
from generator.check.simulation import estimates
from generator.check.simulation.arrays import Unsampleable
from generator.check.simulation.estimates import STANDARD_ERRORS, Gap
from generator.check.simulation.sampler import Sampler
from generator.check.sweep import Trial, representatives
from generator.language import limits
from generator.language.expression import Expression, Form, Functions, Scope
from generator.language.operations import Value
from generator.language.syntax import called
from generator.sets.variant import Variant
from generator.solver import SOLVER
from generator.solver.distributions.base import Distribution
from generator.solver.queries import ASK_FUNCTIONS, QUERIES
from generator.solver.queries.scopes import pin, variable_names
from generator.solver.queries.structure import is_one_event
from generator.solver.query import Cannot
from generator.solver.solver import Solver
from generator.text.model_syntax import arguments_of

DRAWS = 40_000
CONFIRMATION = 10
_SUSPECT = 3
"""A result this many standard errors off is judged on CONFIRMATION times as many fresh draws."""
_FEWEST_DRAWS = 2_000
_VARIANTS = 3
_MOST_QUERIES = 8
_ALLOWANCE = 3_000_000
_MOST_FOR_A_QUERY = 300_000
_FITTING_ERROR = 3
_CALLS, _POINT = "$calls", "$point"


class _Call(NamedTuple):
    """A query that the solver answered."""

    query: str
    arguments: tuple[Expression, ...]
    given: Expression | None
    scope: Scope
    value: Value

    @property
    def parts(self) -> list[Expression]:
        return [*self.arguments, self.given] if self.given else [*self.arguments]

    def __str__(self) -> str:
        words = [_source(argument) for argument in self.arguments]
        words += [f"given={_source(self.given)}"] if self.given else []
        return f"{self.query}({', '.join(words)})"


@dataclass
class Simulation:
    confirmed: int = 0
    skipped: dict[str, str] = field(default_factory=dict)
    """Why each query that was never confirmed could not be sampled."""
    beyond_draws: dict[str, str] = field(default_factory=dict)
    """The kinds of query that no draws can estimate, each with the reason."""
    findings: list[Finding] = field(default_factory=list)

    @property
    def note(self) -> str:
        if not (self.confirmed or self.skipped or self.findings):
            return "it asks for nothing that draws can estimate"
        reasons = (*islice(self.skipped.items(), 3), *self.beyond_draws.items())
        return "; ".join(f"{query}: {why}" for query, why in reasons)


def simulate(trials: list[Trial]) -> Simulation:
    """Simulates a variant of each case, and at least a few, while the allowance lasts."""
    result, effort, confirmed = Simulation(), Effort(_ALLOWANCE), set()
    count = max(_VARIANTS, len(trials[0].variant.template.cases))
    for trial in effort.while_it_lasts(representatives(trials, count)[:count]):
        with effort.question():
            calls = _calls_of(trial.variant)
        for at, call in enumerate(calls):
            try:
                if at >= _MOST_QUERIES or effort.is_spent:
                    raise Unsampleable("the limit on simulation was reached first")
                gap, draws = _audit(call, effort, Stream(trial.reading, at))
            except Unsampleable as reason:
                result.skipped.setdefault(shorten(str(call)), str(reason))
                continue
            if gap.errors > STANDARD_ERRORS:
                result.findings.append(_disagreement(call, gap, draws, trial.variant))
                return result
            result.confirmed += 1
            confirmed.add(shorten(str(call)))
    result.skipped = {query: why for query, why in result.skipped.items() if query not in confirmed}
    result.beyond_draws = dict(_beyond_draws(trials[0].variant.template))
    return result


def _beyond_draws(template: Template) -> Iterator[tuple[str, str]]:
    for case in template.cases:
        asks = (*(part.ask for part in case.parts), *case.checks.values(), *case.yields.values())
        for node in (node for ask in asks for node in ast.walk(ask.node)):
            if isinstance(node, ast.Call) and (name := called(node)) in QUERIES:
                if isinstance(way := QUERIES[name].simulation, Cannot):
                    yield name, way.reason
                elif name == "argmax" and "over" not in arguments_of(node):
                    yield name, "draws do not check a maximum-likelihood or MAP estimate"


def _disagreement(call: _Call, gap: Gap, draws: int, variant: Variant) -> Finding:
    solved = call.value if isinstance(call.value, bool) else f"{float(call.value):.6g}"
    message = (
        f"The solver finds {call} = {solved}, but {draws:,} draws from the model give "
        f"{gap.estimate}: more than {STANDARD_ERRORS} standard errors away."
    )
    place = call.arguments[0].place
    return Finding("simulation", True, message, place, OUR_FAULT, (variant.command(),))


def _source(expression: Expression) -> str:
    return re.sub(r"Fraction\((\d+), (\d+)\)", r"\1/\2", ast.unparse(expression.node))


def _recorded(name: str) -> Form:
    """The query, noting each call that it answers, or those that a search makes inside it."""
    query = QUERIES[name]
    signature = inspect.signature(query.function)
    estimator = ESTIMATORS[name] if query.simulation == "own" else None

    @wraps(query.function)
    def form(scope: Scope, *arguments: Expression, **named: Expression) -> Value:
        tried: list[_Call] = []
        inner = scope if estimator else scope | {_CALLS: tried}
        value = query.function(inner, *arguments, **named)
        _, *pairs = signature.bind(scope, *arguments, **named).arguments.items()
        parts = dict(pairs)
        given, unknown = parts.pop("given", None), parts.get(query.varies)
        if estimator:
            scope[_CALLS].append(_Call(name, (*parts.values(),), given, dict(scope), value))
        elif tried and query.simulation == "at its result" and unknown and unknown.name:
            searched = next(part for part in parts.values() if part is not unknown)
            searched.evaluate(pin(scope, {unknown.name: value}))
        else:
            by_query: dict[Expression, list[_Call]] = {}
            for call in tried:
                by_query.setdefault(call.arguments[0], []).append(call)
            scope[_CALLS] += [calls[len(calls) // 2] for calls in by_query.values()]
        return value

    return query if isinstance(query.simulation, Cannot) else Form(form)


@lru_cache(maxsize=256)
def _recording(ask: Expression) -> Expression:
    return Expression(ask.node, _RECORDING, ask.place)


def _calls_of(variant: Variant) -> list[_Call]:
    """The queries behind the asks, the checks, and the yields that are not tables."""
    case, calls = variant.case, list[_Call]()
    scope = variant.solver.scope | {_CALLS: calls}
    for ask in (*(part.ask for part in case.parts), *case.checks.values()):
        if ask.calls.intersection(ESTIMATORS):
            _recording(ask).evaluate(scope)
    for name, query in case.yields.items():
        if query.calls <= _RECORDING.keys() and query.names <= {*scope, *case.model.variables}:
            scope[name] = _recording(query).evaluate(scope)
    by_text: dict[Expression, dict[Value, _Call]] = {}
    for call in calls:
        by_text.setdefault(call.arguments[0], {}).setdefault(call.value, call)
    # One of each first, so that a query in a loop does not crowd out the others.
    turns = zip_longest(*(repeats.values() for repeats in by_text.values()))
    return [call for turn in islice(turns, _MOST_QUERIES) for call in turn if call]


def _audit(call: _Call, effort: Effort, stream: Stream) -> tuple[Gap, int]:
    """A costly model gets fewer draws, and a suspect result gets more."""
    for size in (DRAWS, _FEWEST_DRAWS):
        if gap := _within_budget(call, size, stream, effort, _MOST_FOR_A_QUERY):
            if gap.errors <= _SUSPECT:
                return gap, size
            more = size * CONFIRMATION
            if again := _within_budget(call, more, stream, effort, limits.WORK):
                return again, more
    raise Unsampleable("it takes too many draws")


def _within_budget(call: _Call, size: int, stream: Stream, effort: Effort, most: int) -> Gap | None:
    solver: Solver = call.scope[SOLVER]
    sampler = Sampler(solver.model, solver.params, solver.pins, size, stream.below(2**64))
    try:
        with effort.question(most), numpy.errstate(all="ignore"):
            gap = ESTIMATORS[call.query](call, sampler, call.scope | {_CALLS: []})
    except limits.LimitError:
        return None
    except (OddsmithError, ArithmeticError, TypeError, ValueError) as problem:
        raise Unsampleable("the model cannot be evaluated on draws") from problem
    if math.isnan(gap.errors):
        raise Unsampleable("its values are too large")
    return gap._replace(errors=gap.errors / _FITTING_ERROR) if sampler.is_fitted else gap


def _compare_average(call: _Call, sampler: Sampler, scope: Scope) -> Gap:
    """A probability or a moment."""
    groups, is_event = sampler.evaluate(scope, call.parts), call.query == "P"
    columns = estimates.columns(groups, is_event=is_event, has_condition=bool(call.given))
    if sampler.rarity.seen and (sampler.is_weighted or not is_event):
        raise Unsampleable("some outcomes are too rare")
    if is_event:
        return estimates.share_gap(columns[0], float(call.value))
    return estimates.moment_gap(call.query, float(call.value), *columns)


def _compare_mass(call: _Call, sampler: Sampler, scope: Scope) -> Gap:
    """density(X, x) is P(X == x), where X takes separate values."""
    variable, point = call.arguments
    scope[_POINT] = point.evaluate(scope)
    line = call.scope[SOLVER].model.variables.get(variable.name)
    is_known = line and line.parents <= call.scope.keys()
    source = line.expression.evaluate(call.scope) if is_known else None
    if not isinstance(source, Distribution) or source.is_continuous:
        raise Unsampleable("a density is not a share of draws")
    event = Expression(ast.Compare(variable.node, [ast.Eq()], [ast.Name(_POINT)]))
    return _compare_average(call._replace(query="P", arguments=(event,)), sampler, scope)


def _compare_independence(call: _Call, sampler: Sampler, scope: Scope) -> Gap:
    """Draws can refute independence, but a dependence may be too slight for them to show."""
    if call.given and is_one_event(call.given.node):
        raise Unsampleable("draws are compared for every value of a condition, not for one")
    parts = call.parts
    if call.query == "d_separated":
        parts = [Expression(f"[{', '.join(variable_names(scope, part))}]") for part in parts]
    errors = estimates.dependence(sampler.evaluate(scope, parts))
    if sampler.is_weighted and (sampler.rarity.seen or call.query == "d_separated"):
        raise Unsampleable("observed data stand in the way")
    if not call.value and errors <= STANDARD_ERRORS:
        raise Unsampleable("the dependence is too slight to show")
    return Gap("a dependence", errors if call.value else 0)


ESTIMATORS: dict[str, Callable[[_Call, Sampler, Scope], Gap]] = {
    "density": _compare_mass,
    **dict.fromkeys(("P", "E", "var", "sd", "cov", "corr"), _compare_average),
    **dict.fromkeys(("independent", "d_separated"), _compare_independence),
}
"""For the queries that are registered with `simulation="own"`."""
_RECORDING: Functions = {**ASK_FUNCTIONS, **{name: _recorded(name) for name in QUERIES}}
