"""Walking a graph as a learner does, for steps. The solver moralises it instead."""

from generator.language import limits

Edges = tuple[tuple[str, str], ...]


def paths(edges: Edges, start: str, end: str) -> tuple[tuple[str, ...], ...]:
    """Every path from `start` to `end` that repeats no node, along arrows or against them."""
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


def descendants(edges: Edges, node: str) -> tuple[str, ...]:
    reached = [node]
    for parent in reached:
        limits.spend(len(edges) * len(reached))
        reached += [child for tail, child in edges if tail == parent and child not in reached]
    return tuple(reached[1:])
