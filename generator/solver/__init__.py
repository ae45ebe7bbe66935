"""Answers a query from a model alone. It knows nothing of templates, steps or text.

A *model* is a list of lines, each a distribution or an expression of earlier variables. A `Solver`
splits it into *worlds*, one for each combination of its few-valued variables, with exact weights.
A continuous or many-valued variable is not split: it stays in each world as a *source*, one draw
from a `Law`, and arithmetic on sources builds a `Random` tree. `expectation` reduces that tree by
moments, sums or quadrature. Every chance is the expectation of an event.

An *unknown* is a fixed quantity with no distribution. To *pin* a variable is to give it a value;
a search pins an unknown again and again. Where the solver is unsure, it raises `Unsettled`.
"""

from importlib import import_module
from pkgutil import iter_modules

SOLVER = "$solver"
"""The scope key under which queries and model lines find their Solver."""


def import_all(package: str) -> None:
    """Loads each of a package's modules, so that what they define is registered."""
    for module in iter_modules(import_module(package).__path__):
        import_module(f"{package}.{module.name}")
