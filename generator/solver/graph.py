"""Questions about a model's graph, whose arrows run from each variable to those that use it."""

from itertools import combinations

from generator.solver.model import Model


def arrows(model: Model) -> list[tuple[str, str]]:
    """(parent, child) pairs. A joint table assumes nothing, so its variables are all linked."""
    order = list(model.variables)
    return [
        (parent, child)
        for line in model.lines
        for at, child in enumerate(line.names)
        for parent in (*sorted(line.parents, key=order.index), *line.names[:at])
    ]


def d_separated(model: Model, first: set[str], second: set[str], given: set[str]) -> bool:
    """Keep the ancestors, marry the parents, drop the given nodes, and look for a route."""
    kept = first | second | given
    links: list[tuple[str, str]] = []
    all_arrows = arrows(model)
    for child in reversed(model.variables):
        if child in kept:
            parents = [parent for parent, head in all_arrows if head == child]
            kept.update(parents)
            links += combinations([child, *parents], 2)
    links = [link for link in links if given.isdisjoint(link)]
    reached = first - given
    while more := {end for link in links if reached.intersection(link) for end in link} - reached:
        reached |= more
    return reached.isdisjoint(second)
