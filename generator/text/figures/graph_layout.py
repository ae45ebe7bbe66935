"""Places a small directed graph in layers, and bends its arrows round the nodes."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from generator.text.figures.canvas import WIDEST

RADIUS = 12
Arrow = tuple[int, int]
Curve = tuple[complex, complex, complex]
"""A quadratic Bézier curve. Points are complex numbers, x + yj."""

_CLEARANCE = 4
_BENDS = (0, *(side * bend for bend in (24, 40, 58, 80, 110, 150, 210, 290) for side in (1, -1)))


class Node(NamedTuple):
    """A capsule: all points within RADIUS of a level line."""

    centre: complex
    half_line: int

    def distance(self, point: complex) -> float:
        away = point - self.centre
        return math.hypot(max(abs(away.real) - self.half_line, 0), away.imag) - RADIUS


class Layout(NamedTuple):
    nodes: list[Node]
    curves: list[Curve]

    def box(self) -> tuple[float, float, float, float]:
        points = [along(curve, step / 8) for curve in self.curves for step in range(9)]
        for centre, half_line in self.nodes:
            corner = complex(half_line + RADIUS + 1, RADIUS + 1)
            points += centre - corner, centre + corner
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return min(xs), min(ys), max(xs), max(ys)

    def awkwardness(self) -> float:
        """Shrinking to fit is worse than being tall."""
        left, top, right, bottom = self.box()
        return max((right - left) / WIDEST, 1) ** 4 * max((bottom - top) / 150, 1)


def along(curve: Curve, t: float) -> complex:
    start, pull, end = curve
    return (1 - t) * (1 - t) * start + 2 * t * (1 - t) * pull + t * t * end


def lay_out(half_lines: Sequence[int], arrows: Sequence[Arrow]) -> Layout:
    """Nodes are numbered with parents first. Arrows run down, or across where that suits better."""
    layers = _layers(len(half_lines), arrows)
    slots = _slots(layers, arrows)
    ways = (False, True) if len(set(slots)) == 1 else (True, False)
    options = (_routed(half_lines, arrows, layers, slots, down) for down in ways)
    return min(options, key=Layout.awkwardness)


def _layers(count: int, arrows: Sequence[Arrow]) -> list[int]:
    layers = [0] * count
    for parent, child in sorted(arrows):
        layers[child] = max(layers[child], layers[parent] + 1)
    for node in reversed(range(count)):
        if below := [layers[child] for parent, child in arrows if parent == node]:
            layers[node] = min(below) - 1
    return layers


def _turn(a: complex, b: complex, c: complex) -> float:
    return ((b - a).conjugate() * (c - a)).imag


def _cross(a: complex, b: complex, c: complex, d: complex) -> bool:
    return _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0


def _slots(layers: list[int], arrows: Sequence[Arrow]) -> list[int]:
    """Each node's place in its layer, in half steps, improved one move at a time."""
    nodes = range(len(layers))
    peers = [(a, b) for a, b in combinations(nodes, 2) if layers[a] == layers[b]]
    rivals = [(*a, *b) for a, b in combinations(arrows, 2) if len({*a, *b}) == 4]
    passes = [(a, b, c) for a, b in arrows for c in nodes if layers[a] < layers[c] < layers[b]]

    def cost(slots: list[int]) -> float:
        if any(abs(slots[a] - slots[b]) < 2 for a, b in peers):
            return math.inf
        at = list(map(complex, slots, layers))
        crossings = sum(_cross(at[a], at[b], at[c], at[d]) for a, b, c, d in rivals)
        blocked = sum(abs(_turn(at[a], at[b], at[c])) < layers[b] - layers[a] for a, b, c in passes)
        slant = sum((slots[a] - slots[b]) ** 2 for a, b in arrows)
        return 40 * crossings + 16 * blocked + slant + max(slots) - min(slots)

    def moves(slots: list[int]) -> list[list[int]]:
        shifts = [({node}, step) for node in nodes for step in (-1, 1, -2, 2, -4, 4)]
        groups = [{n for n in nodes if layers[n] == layer} for layer in range(max(layers) + 1)]
        shifts += [(group, step) for group in (*groups, *map(set, arrows)) for step in (-1, 1)]
        return [[slots[n] + step * (n in group) for n in nodes] for group, step in shifts] + [
            [slots[b if n == a else a if n == b else n] for n in nodes] for a, b in peers
        ]

    def settled(slots: list[int]) -> list[int]:
        while cost(better := min(moves(slots), key=cost)) < cost(slots):
            slots = better
        return slots

    def start(mirrored: int) -> list[int]:
        centred = [2 * layers[:n].count(layers[n]) - layers.count(layers[n]) + 1 for n in nodes]
        return [-slot if mirrored >> layers[n] & 1 else slot for n, slot in enumerate(centred)]

    return min((settled(start(mirrored)) for mirrored in (0, 0b10, 0b100, 0b1010)), key=cost)


def _routed(
    half_lines: Sequence[int],
    arrows: Sequence[Arrow],
    layers: list[int],
    slots: list[int],
    down: bool,
) -> Layout:
    """Spreads the nodes further until every arrow has a clear way."""
    spare = 0
    while True:
        if down:
            needs = [
                (half_lines[a] + half_lines[b] + 2 * RADIUS + 12) / abs(slots[a] - slots[b])
                for a, b in combinations(range(len(slots)), 2)
                if layers[a] == layers[b]
            ]
            step = math.ceil(max([30, *needs])) + spare // 2
            centres = [
                complex(s * step, n * (52 + spare)) for s, n in zip(slots, layers, strict=True)
            ]
        else:
            widest = [0] * (max(layers) + 1)
            for layer, half_line in zip(layers, half_lines, strict=True):
                widest[layer] = max(widest[layer], half_line)
            xs = [2 * sum(widest[:n]) + widest[n] + n * (50 + spare) for n in layers]
            centres = [complex(x, s * (21 + spare // 2)) for x, s in zip(xs, slots, strict=True)]
        nodes = list(map(Node, centres, half_lines))
        curves: list[Curve] = []
        for arrow in sorted(arrows, key=lambda arrow: layers[arrow[1]] - layers[arrow[0]]):
            if curve := _way(nodes, arrow, curves):
                curves.append(curve)
        if len(curves) == len(arrows):
            return Layout(nodes, curves)
        spare += 8 + spare // 2


def _way(nodes: list[Node], arrow: Arrow, drawn: list[Curve]) -> Curve | None:
    """Straight if that is clear; otherwise the slight bend that crosses the fewest arrows."""
    tail, head = (nodes[end] for end in arrow)
    others = [node for at, node in enumerate(nodes) if at not in arrow]
    span = head.centre - tail.centre
    clear = []
    for bend in _BENDS:
        pull = tail.centre + span / 2 + span / abs(span) * 1j * bend * max(abs(span) / 250, 1)
        curve = tail.centre, pull, head.centre
        steps = int(abs(span) + abs(bend)) // 4
        points = [along(curve, step / steps) for step in range(steps)]
        if all(node.distance(point) > _CLEARANCE for node in others for point in points):
            clear.append(_trimmed(curve, tail, head))
            if not bend or len(clear) == 3:
                break
    return min(
        clear, key=lambda curve: sum(_meetings(curve, other) for other in drawn), default=None
    )


def _meetings(first: Curve, second: Curve) -> int:
    a, b = ([along(curve, step / 7) for step in range(8)] for curve in (first, second))
    return sum(_cross(a[i], a[i + 1], b[j], b[j + 1]) for i in range(7) for j in range(7))


def _trimmed(curve: Curve, tail: Node, head: Node) -> Curve:
    """The part of a curve between its nodes' outlines."""

    def leaves(node: Node, inside: float, outside: float) -> float:
        for _ in range(12):
            t = (inside + outside) / 2
            inside, outside = (t, outside) if node.distance(along(curve, t)) < 1.2 else (inside, t)
        return outside

    a, b = leaves(tail, 0, 1), leaves(head, 1, 0)
    start, end = along(curve, a), along(curve, b)
    return start, 2 * along(curve, (a + b) / 2) - (start + end) / 2, end
