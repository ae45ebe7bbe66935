"""Drawing without replacement, one item at a time."""

from collections import Counter, defaultdict

from generator.language import limits
from generator.language.functions import as_list
from generator.language.operations import Quantity, Value, divide, whole
from generator.solver.distributions.base import Textbook, require
from generator.solver.distributions.discrete import Finite


class WithoutReplacement(Finite):
    """The list of the n items drawn, in order."""

    name = "without_replacement"
    words = "a list of {n} drawn from {items} without replacement"
    textbook = None
    gives = "list"
    takes_random = True

    def __init__(self, items: Value, n: Quantity) -> None:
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
        super().__init__(hands)


class Hypergeometric(Finite):
    name = "hypergeometric"
    words = (
        "the number of marked items among {n} drawn without replacement "
        "from {marked} marked items and {others} others"
    )
    textbook = Textbook(
        "comb(marked, x) * comb(others, n - x) / comb(marked + others, n)",
        "max(0, n - others)",
        "min(n, marked)",
    )

    def __init__(self, marked: Quantity, others: Quantity, n: Quantity) -> None:
        red, blue, count = (whole(size, "Each number of items") for size in (marked, others, n))
        require("The smaller number of items", min(red, blue), 0, red + blue)
        require("The number of items drawn", count, 0, red + blue)
        # The loop's own charge allows only for numbers of items that fit in 64 bits.
        limits.spend((count * ((red + blue).bit_length() // 64)) ** 2)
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
        super().__init__([(found, divide(ways[found], total)) for found in sorted(ways)])
