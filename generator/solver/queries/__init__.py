"""The queries that an ask may use, such as `P`, `E` and `solve`.

Each is a function in any module here, under `@register`. It gets the *scope*, which holds the
params and the solver, and then its arguments unevaluated, since `X > 3` has a value only in a
world. `at` is no query itself: it pins variables for the queries inside it.
"""

from generator.language.expression import Expression, Form, Functions, Scope
from generator.language.functions import FUNCTIONS
from generator.language.operations import Value
from generator.solver import import_all
from generator.solver.queries.scopes import pin, require_densities, values_of
from generator.solver.query import QUERIES

__all__ = ["ASK_FUNCTIONS", "QUERIES"]


def _at(scope: Scope, query: Expression, /, **values: Expression) -> Value:
    require_densities(scope, pins := values_of(scope, values))
    return query.evaluate(pin(scope, pins))


import_all(__name__)
ASK_FUNCTIONS: Functions = {**FUNCTIONS, **QUERIES, "at": Form(_at)}
