"""A probability tree, growing from left to right."""

from generator.base.errors import TemplateError
from generator.base.expression import Expression, Scope
from generator.solver.queries import Optional
from generator.text.figures.branches import Branch, branches, described
from generator.text.figures.canvas import HEAVY, MIDDLE, WIDEST, Canvas, tint
from generator.text.figures.lettering import BOLD, LINE, width, wrapped
from generator.text.page import PAGE, Page, Printed

_BRANCH = 'opacity=".55"'
_BAND = tint(".12")
_FORK = 16
"""The least width in which branches fan out."""


def probability_tree(
    scope: Scope, *variables: Expression, labels: Optional = None, highlight: Optional = None
) -> Printed:
    if not 2 <= len(variables) <= 3:
        raise TemplateError("A probability tree needs two or three variables.")
    page: Page = scope[PAGE]
    first = branches(scope, variables, labels, highlight)
    return page.figure(_Tree(first).canvas.svg(), f"Probability tree. {described(first, 'joint')}")


class _Tree:
    """Each branch curves to a shelf that carries its chance.

    Its label follows the shelf or, where the labels are too wide for that, sits on it.
    """

    def __init__(self, first: list[Branch]) -> None:
        levels = [first]
        while onward := [after for branch in levels[-1] for after in branch.onward]:
            levels.append(onward)
        chances = [max([width(b.chance) for b in level]) + 4 for level in levels]
        labels = [max([width(b.label) for b in level]) + 8 for level in levels]
        self.joints = int(max([width(leaf.joint) for leaf in levels[-1]]) * BOLD)
        room = WIDEST - 6 - (self.joints and self.joints + 14) - _FORK * len(levels)
        self.stacked = sum(chances) + sum(labels) > room
        if self.stacked:
            fair = _fair_shares(labels, room)
            self.shelves = [max(pair) for pair in zip(chances, fair, strict=True)]
            self.columns = self.shelves
            self.row = LINE * (3 if fair != labels else 2) + 6
        else:
            self.shelves = chances
            self.columns = [sum(pair) for pair in zip(chances, labels, strict=True)]
            self.row = 28 if len(levels[-1]) <= 4 else 21 if len(levels[-1]) <= 6 else 19
        self.fork = _FORK + min(max(room - sum(self.columns), 0) // len(levels), 18)
        self.canvas = Canvas()
        self.next_y = 0
        root = self._fan(first, 0, 0)
        self.canvas.hold(0, root, 0, root)
        if self.joints:
            x = sum(self.columns) + self.fork * len(levels) + 10
            self.canvas.text(x, -LINE - 4, "joint")

    def _fan(self, fan: list[Branch], x: int, depth: int) -> int:
        """Draw these branches from x, and return the height at which they meet."""
        start, shelf = x + self.fork, self.shelves[depth]
        end = start + self.columns[depth]
        heights = [
            self._fan(b.onward, end, depth + 1) if b.onward else self._leaf(b, end) for b in fan
        ]
        meet, half = (heights[0] + heights[-1]) // 2, self.fork // 2
        for branch, y in zip(fan, heights, strict=True):
            curve = f"M{x} {meet}c{half} 0 {half} {y - meet} {self.fork} {y - meet}h{shelf}"
            self.canvas.path(HEAVY if branch.highlighted else _BRANCH, curve)
            if self.stacked:
                lines = wrapped(branch.label, shelf - 8)
                self.canvas.lines(start + shelf // 2, y - 1 - len(lines) * LINE // 2, lines, MIDDLE)
            elif branch.onward:
                self.canvas.text((start + shelf + end) // 2, y, branch.label, MIDDLE)
            else:
                self.canvas.text(start + shelf + 4, y, branch.label)
            if branch.chance:
                above = y + 9 if self.stacked else y - 8
                self.canvas.text(start + shelf // 2, above, branch.chance, MIDDLE)
        return meet

    def _leaf(self, leaf: Branch, x: int) -> int:
        y, self.next_y = self.next_y, self.next_y + self.row
        self.canvas.hold(x, y - 8, x + (self.joints and self.joints + 14), y + 8)
        if leaf.joint:
            self.canvas.text(x + 10, y, leaf.joint, bold=leaf.highlighted)
            if leaf.highlighted:
                self.canvas.path(_BAND, f"M{x + 6} {y - 8}h{self.joints + 8}v16H{x + 6}")
        return y


def _fair_shares(wanted: list[int], room: int) -> list[int]:
    """Narrow columns get what they want, and the others share the rest."""
    shares = list(wanted)
    for done, at in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        shares[at] = min(wanted[at], max(room // (len(wanted) - done), 56))
        room -= shares[at]
    return shares
