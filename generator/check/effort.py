"""Bounds the work of checking one template. A count, so that it never flakes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import TypeVar

from generator.language import limits

T = TypeVar("T")


class Effort:
    """An allowance of the operations that `limits.spend` counts."""

    def __init__(self, allowance: int = 1_000_000) -> None:
        self.left = allowance

    @property
    def is_spent(self) -> bool:
        return self.left <= 0

    def spend(self, operations: int) -> None:
        self.left -= operations

    def while_it_lasts(self, items: Iterable[T]) -> Iterator[T]:
        return takewhile(lambda _: not self.is_spent, items)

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
