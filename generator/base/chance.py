"""Random streams made by hashing, so that a seed gives the same set on every OS and Python."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


def digest(*parts: object, size: int = 16) -> str:
    """A stable hash of the parts' text, as `2 * size` hex digits."""
    text = "".join([f"{len(word)}:{word}" for word in map(str, parts)])
    return blake2b(text.encode("utf-8", "surrogatepass"), digest_size=size).hexdigest()


class Stream:
    """Random choices that depend on the given labels alone."""

    def __init__(self, *labels: object) -> None:
        self._key = digest(*labels)
        self._blocks = 0
        self._pool = 0
        self._pool_size = 1

    def below(self, count: int) -> int:
        """A whole number from 0 to count - 1."""
        # Keeping 64 spare bits makes the bias of the remainder negligible.
        while self._pool_size >> 64 < count:
            self._blocks += 1
            block = blake2b(f"{self._key}/{self._blocks}".encode(), digest_size=32).digest()
            self._pool = self._pool << 256 | int.from_bytes(block)
            self._pool_size <<= 256
        self._pool, choice = divmod(self._pool, count)
        self._pool_size //= count
        return choice

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
