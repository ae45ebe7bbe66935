"""The functions that any expression may call."""

from collections.abc import Callable, Iterable
from itertools import accumulate

from generator.base.errors import TemplateError
from generator.language import limits
from generator.language.operations import Lifted, Value, describe, fold, operate, whole

Edges = tuple[tuple[str, str], ...]


def make_list(items: Iterable[Value]) -> tuple[Value, ...]:
    """Build a list, within the limits on size and nesting."""
    result = tuple(items)
    size, level = 0, result
    for _ in range(limits.LIST_DEPTH):
        size += len(level)
        nested = [item for item in level if type(item) is tuple]
        allow_length(size + sum(map(len, nested)))
        if not nested:
            return result
        level = tuple(inner for item in nested for inner in item)
    raise limits.LimitError(f"Lists are nested more than {limits.LIST_DEPTH} deep.")


def allow_length(length: int) -> int:
    if length > limits.LIST_ITEMS:
        raise limits.LimitError(f"A list grows past the limit of {limits.LIST_ITEMS:,} items.")
    limits.spend(max(length, 0))
    return length


def as_list(value: Value) -> tuple[Value, ...]:
    if type(value) is not tuple:
        raise TemplateError(f"A list is needed here, but this is {describe(value)}.")
    limits.spend(len(value))
    return value


def flatten(items: Value) -> tuple[Value, ...]:
    if type(items) is not tuple:
        return (items,)
    return tuple(inner for item in as_list(items) for inner in flatten(item))


def total(items: Value) -> Value:
    return fold("+", as_list(items), 0)


def _extreme(name: str) -> Callable[..., Value]:
    def extreme(first: Value, *others: Value) -> Value:
        items = (first, *others) if others else as_list(first)
        if not items:
            raise TemplateError(f"The {name} of an empty list does not exist.")
        return fold(name, as_list(items))

    return extreme


def _unary(name: str) -> Callable[[Value], Value]:
    return lambda x: operate(name, x)


def _range(first: Value, stop: Value = None, step: Value = 1) -> tuple[int, ...]:
    bounds = (0, first, step) if stop is None else (first, stop, step)
    numbers = range(*(whole(bound, "Each argument of range") for bound in bounds))
    allow_length(len(numbers[: limits.LIST_ITEMS + 1]))
    return tuple(numbers)


def _median(items: Value) -> Value:
    ordered = sorted(as_list(items))
    middle = len(ordered) // 2
    return operate("/", operate("+", ordered[middle], ordered[-1 - middle]), 2)


def _shares(items: Value) -> tuple[Value, ...]:
    cells = flatten(items)
    whole_amount = total(cells)
    return tuple(operate("/", cell, whole_amount) for cell in cells)


def _matches(items: Value, value: Value) -> tuple[Value, ...]:
    return tuple(operate("==", item, value) for item in as_list(items))


def contains(items: Value, value: Value) -> Value:
    return fold("or", as_list(_matches(items, value)), False)


def _position(items: Value, value: Value) -> int:
    for position, match in enumerate(_matches(items, value)):
        if match:
            return position
    raise TemplateError(f"The list does not hold {describe(value)}.")


def _unique(items: Value) -> tuple[Value, ...]:
    if not any(isinstance(item, Lifted) for item in flatten(items)):
        return tuple(dict.fromkeys(as_list(items)))
    return tuple(item for at, item in enumerate(items) if not contains(items[:at], item))


def _zip(first: Value, *others: Value) -> tuple[Value, ...]:
    lists = [as_list(items) for items in (first, *others)]
    if len(set(map(len, lists))) > 1:
        raise TemplateError("The lists given to zip differ in length.")
    return make_list(zip(*lists, strict=True))


def _paths(edges: Edges, start: str, end: str) -> tuple[tuple[str, ...], ...]:
    """Every path from `start` to `end` that repeats no node, along arrows or against them.

    This is how a learner walks a graph, for steps. The solver moralises it instead.
    """
    found: list[tuple[str, ...]] = []
    unfinished: list[tuple[str, ...]] = [(start,)]
    while unfinished:
        path = unfinished.pop()
        limits.spend(len(edges) * len(path) * 4)
        if path[-1] == end:
            found.append(path)
            continue
        neighbours = [b if a == path[-1] else a for a, b in edges if path[-1] in (a, b)]
        unfinished += [(*path, node) for node in neighbours if node not in path]
    return tuple(sorted(found, key=lambda path: (len(path), path)))


def _descendants(edges: Edges, node: str) -> tuple[str, ...]:
    reached = [node]
    for parent in reached:
        limits.spend(len(edges) * len(reached))
        reached += [child for tail, child in edges if tail == parent and child not in reached]
    return tuple(reached[1:])


_UNARY = ("abs", "atan", "ceil", "cos", "exp", "factorial", "floor", "log", "phi", "sin", "sqrt")

FUNCTIONS: dict[str, Callable[..., Value]] = {
    **{name: _unary(name) for name in _UNARY},
    "comb": lambda n, k: operate("comb", n, k),
    "mod": lambda a, b: operate("mod", a, b),
    "round": lambda x, places=0: operate("round", x, places),
    "min": _extreme("min"),
    "max": _extreme("max"),
    "sum": total,
    "prod": lambda items: fold("*", as_list(items), 1),
    "mean": lambda items: operate("/", total(items), len(items)),
    "median": _median,
    "all": lambda items: fold("and", as_list(items), True),
    "any": lambda items: fold("or", as_list(items), False),
    "len": lambda items: len(as_list(items)),
    "count": lambda items, value: total(_matches(items, value)),
    "position": _position,
    "range": _range,
    "repeat": lambda value, times: make_list([value] * allow_length(whole(times))),
    "concat": lambda *lists: make_list(item for items in lists for item in as_list(items)),
    "flatten": flatten,
    "sorted": lambda items: tuple(sorted(as_list(items))),
    "unique": _unique,
    "zip": _zip,
    "cumulative": lambda items: tuple(accumulate(as_list(items), lambda a, b: operate("+", a, b))),
    "shares": _shares,
    "paths": _paths,
    "descendants": _descendants,
}
