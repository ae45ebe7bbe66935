"""Limits on what a template may ask for, so that one from a stranger cannot hang a run."""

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


_left = WORK


def renew_budget(operations: int = WORK) -> None:
    global _left
    _left = operations


def budget_left() -> int:
    return _left


def spend(operations: int) -> None:
    global _left
    _left -= operations
    if _left < 0:
        renew_budget()
        raise LimitError(
            f"One question takes more than the limit of {WORK:,} operations.",
            fix="Use shorter lists, fewer variables or a looser `require`.",
        )
