"""A variant as the choices that draw it: the story, the case, then an index for each draw."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, product

from generator.base.chance import Stream
from generator.language import limits

STORY, CASE, FIRST_DRAW = range(3)
_EVERY_CORNER = 7
"""Up to this many draws, the corners are listed in full."""


class Picks:
    """A chooser that follows the indices in `start`, then `rest`, and records what it chose."""

    def __init__(
        self, start: Sequence[int] = (), rest: Callable[[int], int] = lambda count: 0
    ) -> None:
        self._start, self._rest = start, rest
        self.picks: list[int] = []
        self.counts: list[int] = []

    def below(self, count: int) -> int:
        limits.spend(10)
        at = len(self.picks)
        self.picks.append(self._start[at] % count if at < len(self._start) else self._rest(count))
        self.counts.append(count)
        return self.picks[-1]

    @property
    def one_in(self) -> float:
        """A fair draw takes this path one time in so many."""
        return math.exp(min(sum(map(math.log, self.counts)), 200))

    def successor(self) -> "Picks | None":
        """The next of all paths, in the order of an odometer."""
        for at in reversed(range(len(self.picks))):
            if self.picks[at] + 1 < self.counts[at]:
                return Picks([*self.picks[:at], self.picks[at] + 1])
        return None

    def changed(self, at: int, pick: int) -> "Picks":
        return Picks([*self.picks[:at], pick, *self.picks[at + 1 :]])


def at_an_end(counts: Sequence[int], stream: Stream) -> Iterator[list[int]]:
    """Without end, indices for these draws that are each the first (0) or the last (-1)."""
    if sum(count > 1 for count in counts) <= _EVERY_CORNER:
        ends = [(0, -1) if count > 1 else (0,) for count in counts]
        yield from cycle(stream.shuffled(map(list, product(*ends))))
    while True:
        yield [-stream.below(2) for _ in counts]
