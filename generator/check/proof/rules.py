"""Varies the constants that `| rule` prints as letters, since a rule claims to be general."""

import ast
from collections.abc import Iterable, Iterator
from itertools import groupby

from generator.base.numbers import Fraction
from generator.language.expression import Expression, Scope
from generator.language.operations import Value
from generator.sets.formulas.far_values import keeps_order, numbers_in
from generator.sets.formulas.nudges import nudged, set_to
from generator.sets.formulas.points import Point, Points
from generator.sets.formulas.symbols import Symbols
from generator.sets.formulas.widening import movable
from generator.sets.variant import Variant


class _Rules(Symbols):
    filter = "rule"

    def _claims(self) -> list[tuple[Expression, Expression]]:
        """Later steps need not be general, so they vouch for a rule only if nothing else does."""
        claims = super()._claims()
        unchecked = set(self.steps) - {own.name for _, own in claims}
        return [
            (ask, own)
            for ask, own in claims
            if own.name in self.steps or not unchecked.isdisjoint(self.case.needs(own))
        ]

    def _letters(self) -> Iterable[str]:
        shown, letters = set(self.steps), set()
        for name, step in reversed(list(self.case.steps.items())):
            if name in shown:
                letters |= step.names
                # The filter follows these back to the arithmetic.
                if isinstance(step.node, ast.Name | ast.IfExp | ast.Subscript):
                    shown |= step.names
        return sorted(letters)


class _RulePoints(Points):
    demand = "A rule must hold whatever its letters are"

    def _fix(self, point: Point) -> str:
        return "Mend the step. If it holds only for these numbers, print it with `| work`."

    def vary(self, name: str) -> None:
        """The numbers are in view, so a rule may rest on which is larger. That is not changed."""
        for changes in self._ways(name):
            self.reach(self.points[-1], changes)

    def _ways(self, name: str) -> Iterator[Iterator[Scope]]:
        """Down and up for a number, and item by item for a list."""
        values = self.inputs(self.points[-1].variant)
        value = values[name]
        others = [*numbers_in(values.values()), *self.symbols.literals, Fraction(1, 2)]
        near = [new for new in nudged(value, self.odd()) if keeps_order(value, new, others)]

        def way(new: Value) -> int:
            if isinstance(value, tuple):
                return max((at for at, item in enumerate(new) if item != value[at]), default=0)
            return int(new > value)

        for _, group in groupby(sorted(near, key=way), way):
            yield (change for new in group for change in set_to(name, new, values))


def rule_points(variant: Variant) -> Points | None:
    """Raises VerificationError where a rule fails beside its constants."""
    rules = _Rules(variant.case, variant.template.stories[variant.story_number - 1])
    if not rules.names:
        return None
    found = _RulePoints(variant, rules, {})
    found.names = rules.names
    found.draw()
    values = found.inputs(variant)
    found.loose = dict.fromkeys(movable(values, found.constants()))
    # A constant that the solver never reads, such as 1.96, may stand for one that it does.
    unread = rules.behind(name for _, own in rules.claims for name in own.names)
    unread -= rules.behind(rules.asked)
    if not movable(values, unread):
        for name in found.loose:
            found.vary(name)
    return found
