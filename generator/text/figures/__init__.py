"""Figures, drawn from the model as SVG."""

import inspect
from collections.abc import Callable
from functools import cached_property
from importlib import import_module

from generator.language.expression import Expression, Form, Functions, Scope
from generator.text.page import Printed


class _Figure:
    """Stands for the function of the same name as its module, which is imported on first use."""

    def __init__(self, name: str) -> None:
        self._name = name

    @cached_property
    def _draw(self) -> Callable[..., Printed]:
        draw: Callable[..., Printed] = getattr(
            import_module(f"{__name__}.{self._name}"), self._name
        )
        return draw

    @property
    def __signature__(self) -> inspect.Signature:
        return inspect.signature(self._draw)

    def __call__(self, scope: Scope, /, *arguments: Expression, **named: Expression) -> Printed:
        return self._draw(scope, *arguments, **named)


FIGURES: Functions = {
    name: Form(_Figure(name))
    for name in (
        "probability_tree",
        "unit_square",
        "network",
        "pmf_bars",
        "density_curve",
        "likelihood_curve",
    )
}
