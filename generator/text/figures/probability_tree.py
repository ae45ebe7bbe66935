"""A probability tree, growing from left to right."""

from generator.base.errors import TemplateError
from generator.language.expression import Expression, Scope
from generator.text.figures.branches import Branch, branches, described
from generator.text.figures.canvas import HEAVY, MIDDLE, WIDEST, Canvas, tint
from generator.text.figures.lettering import BOLD, LINE, width, wrapped
from generator.text.page import PAGE, Page, Printed
from generator.text.wording import say

_BRANCH = 'opacity=".55"'
_BAND = tint(".12")
_FORK = 16
"""The least width in which branches fan out."""
_SQUEEZE = 44
"""How much too wide a large tree may be drawn, to be scaled down instead of growing tall."""


def probability_tree(
    scope: Scope,
    *variables: Expression,
    labels: Expression | None = None,
    highlight: Expression | None = None,
) -> Printed:
    if not 2 <= len(variables) <= 3:
        raise TemplateError("A probability tree needs two or three variables.")
    page: Page = scope[PAGE]
    first = branches(scope, variables, labels, highlight)
    alt = say("alt.tree", routes=described(first, say("figure.joint")))
    return page.figure(_Tree(first).canvas.svg(), alt)


class _Tree:
    """Each branch curves to a shelf that carries its chance.

    Its label follows the shelf or, where the labels are too wide for that, is stacked on it.
    """

    def __init__(self, first: list[Branch]) -> None:
        levels = [first]
        while onward := [after for branch in levels[-1] for after in branch.onward]:
            levels.append(onward)
        count, leaves = len(levels), levels[-1]
        chances = [max([width(b.chance) for b in level]) + 2 for level in levels]
        wanted = [max([width(b.label) for b in level]) + 6 for level in levels]
        self.joints = max([int(width(b.joint) * (BOLD if b.highlighted else 1)) for b in leaves])
        room = WIDEST - 4 - (self.joints and self.joints + 12) - _FORK * count
        if sum(chances) + sum(wanted) <= room + _SQUEEZE * (count - 2):
            self.stacked, self.labels = 0, wanted
        elif len(leaves) <= 4:
            self.stacked, self.labels = count, _fair_shares(wanted, room)
        else:  # So many stacked leaves would make the tree tall.
            self.stacked, self.labels = (
                count - 1,
                _fair_shares(wanted, room + _SQUEEZE - chances[-1]),
            )
        self.shelves, self.columns = [], []
        self.row = 28 if len(leaves) <= 4 else 21 if len(leaves) <= 6 else 19
        for depth, (chance, label) in enumerate(zip(chances, self.labels, strict=True)):
            is_stacked = depth < self.stacked
            self.shelves.append(max(chance, label) if is_stacked else chance)
            self.columns.append(max(chance, label) if is_stacked else chance + label)
            high = LINE * (1 + (label < wanted[depth]) + is_stacked) + 5
            rows = min([len(branch.onward) for branch in levels[depth]]) or 1
            self.row = max(self.row, -(-high // rows))
        self.fork = _FORK + min(max(room - sum(self.columns), 0) // count, 18)
        self.canvas = Canvas()
        self.next_y = 0
        root = self._fan(first, 0, 0)
        self.canvas.hold(0, root, 0, root)
        if self.joints:
            self.canvas.text(
                sum(self.columns) + self.fork * count + 8, -LINE - 4, say("figure.joint")
            )

    def _fan(self, fan: list[Branch], x: int, depth: int) -> int:
        """Draw these branches from x, and return the height at which they meet."""
        canvas, fork, shelf = self.canvas, self.fork, self.shelves[depth]
        middle, end = x + fork + shelf // 2, x + fork + self.columns[depth]
        ys = [self._fan(b.onward, end, depth + 1) if b.onward else self._leaf(b, end) for b in fan]
        meet, half, is_stacked = (ys[0] + ys[-1]) // 2, fork // 2, depth < self.stacked
        for branch, y in zip(fan, ys, strict=True):
            curve = f"M{x} {meet}c{half} 0 {half} {y - meet} {fork} {y - meet}h{shelf}"
            canvas.path(HEAVY if branch.highlighted else _BRANCH, curve)
            lines = wrapped(branch.label, self.labels[depth] - 6)
            if is_stacked:
                canvas.lines(middle, y - 1 - len(lines) * LINE // 2, lines, MIDDLE)
            elif branch.onward:
                canvas.lines(end - self.labels[depth] // 2, y, lines, MIDDLE)
            else:
                canvas.lines(x + fork + shelf + 4, y, lines)
            if branch.chance:
                canvas.text(middle, y + 9 if is_stacked else y - 8, branch.chance, MIDDLE)
        return meet

    def _leaf(self, leaf: Branch, x: int) -> int:
        y, self.next_y = self.next_y, self.next_y + self.row
        self.canvas.hold(x, y - 8, x + (self.joints and self.joints + 12), y + 8)
        if leaf.joint:
            self.canvas.text(x + 8, y, leaf.joint, bold=leaf.highlighted)
            if leaf.highlighted:
                self.canvas.path(_BAND, f"M{x + 4} {y - 8}h{self.joints + 8}v16H{x + 4}")
        return y


def _fair_shares(wanted: list[int], room: int) -> list[int]:
    """Narrow columns get what they want, and the others share the rest."""
    shares = list(wanted)
    for done, at in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        shares[at] = min(wanted[at], max(room // (len(wanted) - done), 66))
        room -= shares[at]
    return shares
