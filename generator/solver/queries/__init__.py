"""The queries that an ask may use, by name."""

from functools import partial

from generator.language.expression import Expression, Form, Functions, Scope
from generator.language.functions import FUNCTIONS
from generator.language.operations import Value
from generator.solver.queries import data, moments, searches, structure
from generator.solver.queries.scopes import pin, require_densities, values_of


def _at(scope: Scope, query: Expression, /, **values: Expression) -> Value:
    return query.evaluate(require_densities(pin(scope, values_of(scope, values))))


OPTIMA = {"argmin": (-1, True), "maximum": (1, False), "minimum": (-1, False)}
"""The sign that makes each a maximum, and whether it asks where that is."""

QUERIES: Functions = {
    "P": Form(moments.probability),
    "E": Form(moments.mean),
    "var": Form(moments.variance),
    "sd": Form(moments.sd),
    "cov": Form(moments.covariance),
    "corr": Form(moments.correlation),
    "independent": Form(structure.independent),
    "d_separated": Form(structure.d_separated),
    "outcomes": Form(structure.outcomes),
    "free_parameters": Form(structure.free_parameters),
    "density": Form(moments.density),
    "likelihood": Form(data.likelihood),
    "log_likelihood": Form(data.log_likelihood),
    "log_posterior": Form(data.log_posterior),
    "argmax": Form(searches.argmax),
    **{name: Form(partial(searches.extreme, *how)) for name, how in OPTIMA.items()},
    "solve": Form(searches.solve),
    "smallest": Form(searches.smallest),
    "slope": Form(searches.slope_at),
    "integral": Form(searches.integral),
    "always": Form(lambda scope, claim: searches.failing_values(scope, claim) is None),
    "counterexample": Form(searches.counterexample),
}
ASK_FUNCTIONS: Functions = {**FUNCTIONS, **QUERIES, "at": Form(_at)}
