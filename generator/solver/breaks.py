"""The values of an unknown at which an event changes abruptly, as P(X >= c) does at each count.

A search would step over a spike there, or over all of a narrow distribution. They are found by
letting the unknown stand in the events as one more random source.
"""

import ast
import math
from collections.abc import Iterator
from functools import cache
from itertools import product

from generator.base import limits
from generator.base.errors import TemplateError
from generator.base.expression import Expression, Scope
from generator.base.functions import flatten
from generator.solver import cuts
from generator.solver.continuous import Uniform, knots_across
from generator.solver.model import SOLVER, Unknown
from generator.solver.random_value import Random, Source
from generator.solver.solver import Solver

_LEAST_MASS = 1e-9


@cache
def _quantities(query: Expression) -> list[ast.expr]:
    """What the query takes chances or moments of."""
    found: list[ast.expr] = []
    for node in ast.walk(query.node):
        match node:
            case ast.Call(
                ast.Name("P" | "$chance" | "E" | "var" | "sd" | "cov" | "corr"), arguments, named
            ):
                found += [*arguments, *(keyword.value for keyword in named)]
            case ast.Call(ast.Name("density"), [variable, value]):
                found.append(ast.Compare(variable, [ast.LtE()], [value]))
    return found


def breaks(scope: Scope, query: Expression, name: str, unknown: Unknown) -> list[float]:
    """In `scope` the unknown is pinned to some value, which serves where it is a parameter."""
    solver: Solver = scope[SOLVER]
    is_parameter = any(line.is_random and name in line.unknowns for line in solver.model.lines)
    source, low, high = Source(Uniform(0, 1)), float(unknown.low), float(unknown.high)
    solver = solver if is_parameter else solver.pinned({name: source})
    span, found = sorted({low, high, *knots_across(low, high)}), set()
    for node in _quantities(query):
        if is_parameter and not any(getattr(each, "id", "") == name for each in ast.walk(node)):
            continue
        try:
            quantity = Expression(node, query.functions)
            for world, _ in solver.worlds(quantity.names):
                for value in flatten(quantity.evaluate(scope | world | {name: source})):
                    for case in _cases(value, source):
                        found.update(cuts.crossings(case, source, span))
        except limits.LimitError:
            raise
        except TemplateError:
            continue  # It needs a definite number, as to index a list.
    return sorted(x for x in found if low <= x <= high and math.isfinite(x))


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
