"""Finds the variants on either side of each decision that a template makes.

A tie, or a division by zero, may be one draw in thousands, which a sample misses. But it lies
between draws that come out on different sides, and halving the distance between them finds it.
"""

import ast
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product

from generator.authoring.template import Case, Template
from generator.base.chance import Stream
from generator.base.errors import TemplateError
from generator.check.choices import CASE, FIRST_DRAW, Picks
from generator.check.effort import Effort
from generator.language.expression import Expression
from generator.language.functions import flatten
from generator.sets.variant import Variant
from generator.solver.queries import ASK_FUNCTIONS, QUERIES

_STARTS = 24
"""Draws to set out from; more, until two of them lie on different sides."""
_WALKS = 24
_ENOUGH_TIES = 2

Sides = tuple[int, ...]
"""The sign of each number that a gap comes to: 0 is a tie. Empty where it has no value."""


def mathematics(case: Case) -> list[Expression]:
    """Every expression of a case but its params, its steps and its texts."""
    return [
        *(line.expression for line in case.model.lines),
        *(expression for part in case.parts for expression in (part.ask, part.answer)),
        *(listed.value for part in case.parts for listed in part.choices),
        *(listed.value for part in case.parts for listed in part.mistakes),
        *case.checks.values(),
        *case.yields.values(),
        *case.require,
    ]


def gaps_of(case: Case) -> list[Expression]:
    """Quantities that are 0 where a decision changes. Those that need no solver come first."""
    found = {
        ast.dump(gap): gap
        for expression in (*case.steps.values(), *mathematics(case), *case.params.values())
        for gap in _gaps_in(expression.node)
    }
    gaps = []
    for node in found.values():
        with suppress(TemplateError):  # It holds a draw or a distribution.
            gap = Expression(node, ASK_FUNCTIONS)
            if gap.names and (
                gap.calls & QUERIES.keys() or not gap.names & case.model.variables.keys()
            ):
                gaps.append(gap)
    return sorted(gaps, key=lambda gap: not gap.calls.isdisjoint(QUERIES))


def _gaps_in(node: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.ListComp(element, loops) | ast.GeneratorExp(element, loops):
            unfiltered = [ast.comprehension(loop.target, loop.iter, [], 0) for loop in loops]
            for inner in (element, *(test for loop in loops for test in loop.ifs)):
                yield from (ast.ListComp(gap, unfiltered) for gap in _gaps_in(inner))
            yield from _gaps_in(loops[0].iter)
            return
        case ast.Compare(left, _, others):
            yield from map(_minus, (left, *others), others)
        case ast.BinOp(_, ast.Div(), divisor):
            yield divisor
            yield from (
                n for n in ast.walk(divisor) if isinstance(n, ast.BinOp) and type(n.op) is ast.Sub
            )
        case ast.BinOp(top, ast.FloorDiv(), bottom):
            yield _past_whole(ast.BinOp(top, ast.Div(), bottom))
        case ast.Call(ast.Name("floor" | "ceil" | "round"), [inner, *_]):
            yield _past_whole(inner)
        case ast.Call(ast.Name("abs" | "sqrt" | "log"), [inner]):
            yield inner
        case ast.Call(ast.Name("min" | "max"), arguments):
            item = ast.Name("$item")
            items = arguments[0] if len(arguments) == 1 else ast.List(arguments)
            yield ast.ListComp(_minus(item, node), [ast.comprehension(item, items, [], 0)])
    for child in ast.iter_child_nodes(node):
        yield from _gaps_in(child)


def _minus(left: ast.expr, right: ast.expr) -> ast.expr:
    return ast.BinOp(left, ast.Sub(), right)


def _past_whole(value: ast.expr) -> ast.expr:
    return _minus(value, ast.Call(ast.Name("round"), [value, ast.Constant(0)], []))


class Boundaries:
    """Paths of one story and case that lie on or beside a tie."""

    def __init__(self, template: Template, starts: list[tuple[int, ...]], effort: Effort) -> None:
        self.template, self.effort = template, effort
        self.starts = starts
        self.stream = Stream("boundaries", *self.starts[0])
        self._variants: dict[tuple[int, ...], Variant] = {}

    def seek(self, is_fit: Callable[[Picks], bool]) -> None:
        """Hands `is_fit` each kind of boundary until a few of them have made questions."""
        gaps = gaps_of(self.template.cases[self.starts[0][CASE]])
        for at, gap in enumerate(gaps):
            reserve = self.effort.left - 2 * self.effort.left // (len(gaps) - at + 1)
            self._seek(gap, is_fit, max(reserve, 0))

    def _seek(self, gap: Expression, is_fit: Callable[[Picks], bool], reserve: int) -> None:
        # The latest starts are earlier ties, from which a second one can be reached.
        halfway = (reserve + self.effort.left) // 2
        sides: dict[tuple[int, ...], Sides] = {}
        varies = False
        for picks in (*self.starts[-2:], *self.starts):
            if self.effort.left <= halfway or (varies and len(sides) >= _STARTS):
                break
            sides[picks] = self._sides(gap, picks)
            varies |= sides[picks] != next(iter(sides.values()))
        if not varies:
            return
        usual = min(each.count(0) for each in sides.values())
        ties, beside = 0, []
        for walk in range(_WALKS):
            if self.effort.left <= reserve or ties >= _ENOUGH_TIES:
                break
            start = list(sides)[walk % len(sides)]
            others = [picks for picks in sides if sides[picks] != sides[start]]
            for picks in self._edge(gap, start, others[self.stream.below(len(others))]):
                found = self._sides(gap, picks)
                if found and found.count(0) <= usual:
                    beside.append(picks)
                elif is_fit(Picks(picks)):
                    ties += 1
                    self.starts.append(picks)
        for picks in beside[:2]:
            if self.effort.left > reserve:
                is_fit(Picks(picks))

    def _edge(
        self, gap: Expression, start: tuple[int, ...], end: tuple[int, ...]
    ) -> Iterator[tuple[int, ...]]:
        """Neighbours on different sides: move draws to where `end` has them, then halve a move."""
        first, near = self._sides(gap, start), [*start, *end[len(start) :]]
        order = self.stream.shuffled(range(FIRST_DRAW, len(end)))
        # One draw alone if that will do, so that a tie which `start` lies on is kept.
        for keeps_moves, at in self.effort.while_it_lasts(product((False, True), order)):

            def moved(pick: int, at: int = at) -> tuple[int, ...]:
                return (*near[:at], pick, *near[at + 1 :])

            same, other = near[at], end[at]
            if same != other and self._sides(gap, moved(other)) != first:
                while abs(other - same) > 1 and not self.effort.is_spent:
                    middle = (same + other) // 2
                    is_same = self._sides(gap, moved(middle)) == first
                    same, other = (middle, other) if is_same else (same, middle)
                yield from (moved(same), moved(other))
                return
            if keeps_moves:
                near[at] = other

    def _sides(self, gap: Expression, picks: tuple[int, ...]) -> Sides:
        try:
            with self.effort.question():
                if picks not in self._variants:
                    self.effort.spend(100)
                    self._variants[picks] = Variant(self.template, Picks(picks))
                variant = self._variants[picks]
                self.effort.spend(30)
                if gap.calls.isdisjoint(QUERIES):
                    values = flatten(variant.work_out(gap))
                else:
                    values = flatten(variant.solver.answer(gap)[0])
                return tuple(bool(value > 0) - bool(value < 0) for value in values)
        except (TemplateError, ArithmeticError, TypeError):
            return ()
