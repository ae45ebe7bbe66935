"""The values of an unknown at which an event changes abruptly, as P(X >= c) does at each count.

A search would step over a spike there, or over all of a narrow distribution. They are found by
letting the unknown stand in the events as one more random source.
"""

import ast
import math
from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise, product

from generator.language import limits
from generator.language.expression import Expression, Scope, bind
from generator.language.functions import flatten
from generator.language.operations import Value
from generator.language.syntax import comparisons_in
from generator.solver import SOLVER, cuts
from generator.solver.distributions.continuous import Uniform, knots_across
from generator.solver.model import Unknown
from generator.solver.numerics import survey
from generator.solver.query import Trait, holds_a_query, queries_with
from generator.solver.random_value import Random, Source
from generator.solver.search.unknowns import in_floats
from generator.solver.solver import Solver

_LEAST_MASS = 1e-9
_MOST_OUTCOMES = 12


@cache
def _quantities(query: Expression) -> list[Expression]:
    """What the query takes chances or moments of."""
    found: list[ast.expr] = []
    averages = {*queries_with(Trait.JUMPS), "$chance"}
    for node in ast.walk(query.node):
        match node:
            case ast.Call(ast.Name(name), arguments, named) if name in averages:
                found += [*arguments, *(keyword.value for keyword in named)]
            case ast.Call(ast.Name("density"), [variable, value]):
                found.append(ast.Compare(variable, [ast.LtE()], [value]))
    return [Expression(node, query.functions) for node in found]


def breaks(scope: Scope, query: Expression, name: str, unknown: Unknown) -> list[float]:
    """In `scope` the unknown is pinned to some value, which serves where it is a parameter."""
    solver: Solver = scope[SOLVER]
    source, low, high = Source(Uniform(0, 1)), float(unknown.low), float(unknown.high)
    span = sorted({low, high, *knots_across(low, high)})
    found: set[float] = set()
    for quantity in _quantities(query):
        lines = solver.model.ancestry(frozenset(quantity.names))
        derived = [own for own in lines if not (own.is_random or own.is_unknown) and own.unknowns]
        with limits.passing_over_faults():  # It may need a definite number, as to index a list.
            if holds_a_query(quantity.node):
                found.update(_moving(scope, quantity, name, unknown))
            elif any(name in own.names for own in (quantity, *(d.expression for d in derived))):
                for world, _ in solver.worlds(quantity.names):
                    inner = scope | world | {name: source}
                    for line in derived:
                        bind(line.names, line.expression.evaluate(inner), inner)
                    for value in flatten(quantity.evaluate(inner)):
                        for case in _cases(value, source):
                            found.update(cuts.crossings(case, source, span))
    return sorted(x for x in found if low <= x <= high and math.isfinite(x))


def _moves_with(node: ast.expr, name: str) -> bool:
    """Whether it names the unknown, or holds a query whose value may follow it."""
    return holds_a_query(node) or any(getattr(each, "id", "") == name for each in ast.walk(node))


def has_spikes(query: Expression, name: str) -> bool:
    """Whether it weighs an equation that moves with the unknown, and so may hold at one value."""
    tests = (test for quantity in _quantities(query) for test in comparisons_in(quantity.node))
    return any(isinstance(test.ops[0], ast.Eq) and _moves_with(test, name) for test in tests)


def _moving(scope: Scope, quantity: Expression, name: str, unknown: Unknown) -> Iterator[float]:
    """Where a threshold that is itself a query, as in X < E(X), passes each outcome."""
    solver: Solver = scope[SOLVER]
    variables = solver.model.variables
    drawn = [
        own for own in sorted(quantity.names & variables.keys()) if not variables[own].is_unknown
    ]
    table = solver.table(scope, [Expression(own) for own in drawn])
    points = survey.seeds(float(unknown.low), float(unknown.high))
    at = cache(lambda x: {**scope, name: x, SOLVER: solver.pinned({name: x})})

    def gap_at(gap: Expression, outcome: Scope, x: float) -> Value:
        return gap.evaluate(at(x) | outcome)

    for test in comparisons_in(quantity.node):
        for left, right in pairwise([test.left, *test.comparators]):
            gap = Expression(ast.BinOp(left, ast.Sub(), right), quantity.functions)
            for row in sorted(table, key=table.__getitem__)[-_MOST_OUTCOMES:]:
                height = partial(gap_at, gap, dict(zip(drawn, row, strict=True)))
                yield from survey.roots(in_floats(height, math.nan), points, jumps=False)[:8]


def _cases(value: object, source: Source) -> Iterator[Random]:
    """The value for each likely outcome of its discrete sources, if it can jump with this one."""
    if not isinstance(value, Random) or source not in value.sources or not cuts.can_jump(value):
        return
    discrete = [each for each in value.sources if not each.distribution.is_continuous]
    likely = ([x for x, m in each.distribution.masses() if m > _LEAST_MASS] for each in discrete)
    for row in product(*likely):
        limits.spend(10 * value.size)
        if isinstance(case := value.at(dict(zip(discrete, row, strict=True))), Random):
            yield case
