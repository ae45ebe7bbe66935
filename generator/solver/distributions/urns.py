"""Drawing without replacement, one item at a time."""

from collections import Counter, defaultdict

from generator.language import limits
from generator.language.functions import as_list
from generator.language.operations import Value, divide, whole
from generator.solver.distributions.base import require
from generator.solver.distributions.discrete import Finite


def without_replacement(items: Value, n: Value) -> Finite:
    """The list of the n items drawn, in order."""
    stock = Counter(as_list(items))
    require("The number of items drawn", n, 0, len(items))
    hands: list[tuple[tuple[Value, ...], Value]] = [((), 1)]
    for drawn in range(whole(n, "The number of items drawn")):
        limits.spend(len(hands) * len(stock) * (drawn + 10))
        hands = [
            ((*hand, item), chance * divide(left, len(items) - drawn))
            for hand, chance in hands
            for item, copies in stock.items()
            if (left := copies - hand.count(item))
        ]
    return Finite(hands)


def hypergeometric(marked: Value, others: Value, n: Value) -> Finite:
    """How many marked items there are among the n drawn."""
    red, blue, count = (whole(size, "Each number of items") for size in (marked, others, n))
    require("The smaller number of items", min(red, blue), 0, red + blue)
    require("The number of items drawn", count, 0, red + blue)
    ways = {0: 1}
    for drawn in range(count):
        limits.spend((4 + drawn // 50) * len(ways))
        earlier, ways = ways, defaultdict(int)
        for found, so_far in earlier.items():
            for step, left in ((1, red - found), (0, blue - (drawn - found))):
                if left:
                    ways[found + step] += so_far * left
    total = sum(ways.values())
    limits.spend(len(ways) * (total.bit_length() ** 2 >> 16))
    return Finite([(found, divide(ways[found], total)) for found in sorted(ways)])
