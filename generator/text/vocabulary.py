"""Everything that a text may call."""

import inspect
from collections.abc import Callable

from generator.language.expression import Expression, Form, Functions, Scope
from generator.language.functions import FUNCTIONS
from generator.solver.queries import ASK_FUNCTIONS, QUERIES
from generator.text import tables
from generator.text.figures import FIGURES
from generator.text.filters import FILTERS
from generator.text.latex import densities, working
from generator.text.page import PAGE, Printed


def _on_page(function: Callable[..., Printed]) -> Form:
    """Hands a filter the Page and its evaluated arguments."""

    def form(scope: Scope, *arguments: Expression, **named: Expression) -> Printed:
        values = [argument.evaluate(scope) for argument in arguments]
        keywords = {key: argument.evaluate(scope) for key, argument in named.items()}
        return function(scope[PAGE], *values, **keywords)

    form.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]
    return Form(form)


TABLES: Functions = {
    "count_table": Form(tables.count_table),
    "probability_table": Form(tables.probability_table),
    "conditional_table": Form(tables.conditional_table),
    "data_table": Form(tables.data_table),
    "population": Form(tables.population),
    "frequency": Form(tables.frequency),
}

TEXT_FUNCTIONS: Functions = {
    **{name: FUNCTIONS[name] for name in ("len", "range", "sorted", "zip")},
    **QUERIES,
    "at": ASK_FUNCTIONS["at"],
    **TABLES,
    **FIGURES,
    **{f"| {name}": _on_page(function) for name, function in FILTERS.items()},
    "density_formula": Form(densities.density_formula),
    "density_range": Form(densities.density_range),
    "| rule": Form(working.rule),
    "| work": Form(working.work),
    "| formula": Form(working.formula),
}
