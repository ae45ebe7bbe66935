"""Independence, and counts of outcomes and parameters."""

import ast
from collections import defaultdict
from functools import partial
from itertools import product

from generator.base.errors import TemplateError, Unsettled
from generator.language import limits
from generator.language.expression import Expression, Scope
from generator.language.functions import flatten
from generator.language.operations import Value, fold, operate
from generator.solver import graph
from generator.solver.distributions.base import Distribution, InvalidModel
from generator.solver.distributions.sums import spell_out
from generator.solver.law import Method
from generator.solver.queries.scopes import solver_of, variable_names
from generator.solver.query import Cannot, Trait, register
from generator.solver.reals import is_numerical
from generator.solver.shapes import truth

_CUT_OFF = 1e-17
"""More than a table of endless variables leaves out."""
_NOT_DRAWN = Cannot("draws cannot count what is possible")
_judging = partial(register, traits=Trait.YES_NO, proof="same", simulation="own")
_counting = partial(register, proof="same", simulation=_NOT_DRAWN)


def is_one_event(given: ast.expr) -> bool:
    """A condition that is written out holds, as in P. A variable or a list may take any value."""
    is_over_a_list = isinstance(given, ast.Call) and ast.unparse(given.func) in ("all", "any")
    return is_over_a_list or isinstance(given, ast.Compare | ast.BoolOp | ast.UnaryOp)


def factorings(
    scope: Scope, a: Expression, b: Expression, *, given: Expression | None = None
) -> list[tuple[Value, Value]]:
    """P(a, b, c) P(c) and P(a, c) P(b, c), for every combination of values."""
    solver, parts = solver_of(scope), [a, b, given] if given else [a, b]
    strata: dict[Value, dict[Value, Value]] = defaultdict(dict)
    for (x, y, *c), mass in solver.table(scope, parts).items():
        if not (given and is_one_event(given.node)) or c[0]:
            strata[tuple(c)][x, y] = mass
    if not strata:
        raise InvalidModel("The condition can never happen.")
    is_cut_short = solver.is_cut_short(name for part in parts for name in part.names)
    pairs, varies = [], False
    for cells in strata.values():
        rows: dict[Value, Value] = defaultdict(int)
        columns: dict[Value, Value] = defaultdict(int)
        for (x, y), mass in cells.items():
            rows[x] += mass
            columns[y] += mass
        limits.spend(5 * len(rows) * len(columns))
        stratum = sum(rows.values())
        for x, y in product(rows, columns):
            joint, apart = cells.get((x, y), 0) * stratum, rows[x] * columns[y]
            is_lost = is_cut_short and abs(joint - apart) < 1e-10 * apart + _CUT_OFF * stratum
            pairs.append((apart if is_lost else joint, apart))
        if is_cut_short:
            seen = ([m for m in own.values() if m > 1e9 * _CUT_OFF] for own in (rows, columns))
            varies |= min(map(len, seen)) > 1
    if is_cut_short and not varies and len(pairs) > len(strata) and all(a == b for a, b in pairs):
        raise Unsettled("These events are too rare to tell whether they are independent.")
    return pairs


@_judging(
    "independent",
    "whether the numbers make {a} and {b} independent",
    traits=Trait.SEES_DATA | Trait.YES_NO,
)
def independent(
    scope: Scope, a: Expression, b: Expression, *, given: Expression | None = None
) -> Value:
    pairs = factorings(scope, a, b, given=given)
    holds = fold("and", (operate("==", *sides) for sides in pairs), True)
    if given and is_numerical() and not holds and _holds_on(scope, a, b, given):
        event = ast.unparse(given.node)
        raise TemplateError(
            f"They are independent where `{event}` holds, but not where it fails.",
            fix=f"Say which is meant: given={event} == True, or given=[{event}] for both.",
        )
    return holds


def _holds_on(scope: Scope, a: Expression, b: Expression, event: Expression) -> bool:
    if is_one_event(event.node):
        return False
    values = {value for (value,) in solver_of(scope).table(scope, [event])}
    if len(values) < 2 or not all(isinstance(value, bool) for value in values):
        return False
    holds = ast.Compare(event.node, [ast.Eq()], [ast.Constant(True)])
    return bool(independent(scope, a, b, given=Expression(holds, event.functions)))


@_judging("d_separated", "whether the graph alone makes {a} and {b} independent")
def d_separated(
    scope: Scope, a: Expression, b: Expression, *, given: Expression | None = None
) -> bool:
    solver_of(scope).methods.add(Method("d-separation", 0))
    first, second, known = (set(variable_names(scope, nodes)) for nodes in (a, b, given))
    known |= {*solver_of(scope).pins, *solver_of(scope).model.observed} - first - second
    return graph.d_separated(solver_of(scope).model, first, second, known)


@_counting("outcomes", "the number of possible outcomes", Trait.SEES_DATA | Trait.WHOLE_MODEL)
def outcomes(scope: Scope, event: Expression | None = None) -> int:
    """How many combinations of all the variables' values are possible, and meet the event."""
    solver = solver_of(scope)
    branches = [
        ((*flatten(tuple(world.values())), not event or event.evaluate(scope | world)), weight)
        for world, weight in solver.worlds(solver.model.variables)
    ]
    if solver.is_cut_short(solver.model.variables):
        raise TemplateError("Outcomes are counted only where there are finitely many.")
    spelled = spell_out(branches)
    if any(type(mass) is float and mass < 1e-140 for _, mass in spelled):
        raise Unsettled("Some outcomes of so long a sum are too unlikely to be kept and counted.")
    return len({values for values, _ in spelled if truth(values[-1])})


@_counting(
    "free_parameters", "the number of free parameters in the model's tables", Trait.WHOLE_MODEL
)
def free_parameters(scope: Scope) -> int:
    """The numbers in the model's tables, less one for each row, which must add up to 1."""
    solver, count = solver_of(scope), 0
    for line in solver.model.lines:
        parents = sorted(line.parents)
        # A table has a row for every combination of its parents' values, likely or not.
        columns = [solver.table(scope, [Expression(name)]) for name in parents]
        for row in product(*columns):
            limits.spend(20)
            known = {name: value for name, (value,) in zip(parents, row, strict=True)}
            for source in flatten(line.expression.evaluate(scope | known)):
                if isinstance(source, Distribution):
                    if not source.is_finite:
                        raise TemplateError("Parameters are counted in finite tables only.")
                    count += len({value for value, _ in source.masses()}) - 1
    return count
