"""Bounds the work of checking one template. A count, so that it never flakes."""

from collections.abc import Iterator
from contextlib import contextmanager

from generator.language import limits


class Effort:
    """An allowance of the operations that `limits.spend` counts."""

    def __init__(self, allowance: int) -> None:
        self.left = allowance

    @property
    def is_spent(self) -> bool:
        return self.left <= 0

    def spend(self, operations: int) -> None:
        self.left -= operations

    @contextmanager
    def question(self, budget: int = limits.WORK) -> Iterator[None]:
        """Gives the block one question's budget, and takes what it uses from the allowance."""
        with limits.budget(budget) as own:
            try:
                yield
            except limits.LimitError:
                own.left = 0
                raise
            finally:
                self.left -= budget - own.left
