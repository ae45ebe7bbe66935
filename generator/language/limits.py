"""Limits on what a template may ask for, so that one from a stranger cannot hang a run."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from generator.base.errors import TemplateError

FILE_BYTES = 200_000
YAML_NODES = 20_000
YAML_DEPTH = 12
EXPRESSION_CHARACTERS = 2_000
EXPRESSION_DEPTH = 60
NUMBER_BITS = 20_000
LIST_ITEMS = 10_000
LIST_DEPTH = 4
OUTCOMES = 100_000
TEXT_CHARACTERS = 50_000
REDRAWS = 1_000
WORK = 5_000_000
"""Elementary operations for one question, redraws included. A count, so it never flakes."""


class LimitError(TemplateError):
    """A template asks for more than a stated limit."""


@contextmanager
def passing_over_faults(*but: type[TemplateError]) -> Iterator[None]:
    """For work that may fail harmlessly. A limit is never passed over, or it would not bind."""
    try:
        yield
    except TemplateError as error:
        if isinstance(error, (LimitError, *but)):
            raise


class Budget:
    """The operations that a block of work may still do."""

    __slots__ = ("left",)

    def __init__(self, operations: int) -> None:
        self.left = operations


# Each thread has its own. It has no default, so that no template is run without a limit.
_BUDGET: ContextVar[Budget] = ContextVar("budget")
current_budget = _BUDGET.get


@contextmanager
def budget(operations: int = WORK, *, charged: bool = False) -> Iterator[Budget]:
    """Bounds the work of a block or a function. An enclosing budget pays only if `charged`.

    >>> with budget(10) as own:
    ...     spend(3)
    >>> own.left
    7
    """
    token = _BUDGET.set(own := Budget(operations))
    try:
        yield own
    finally:
        _BUDGET.reset(token)
        if charged and (outer := _BUDGET.get(None)):
            outer.left = max(0, outer.left - (operations - own.left))


def spend(operations: int) -> None:
    own = _BUDGET.get()
    own.left -= operations
    if own.left < 0:
        own.left = 0
        raise LimitError(
            f"One question takes more than the limit of {WORK:,} operations.",
            fix="Use shorter lists, fewer variables or a looser `require`.",
        )
