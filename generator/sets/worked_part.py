"""One part of one variant: what its answer, its mistakes and fair shortcuts come to."""

import ast
import math
from collections.abc import Iterator, Sequence
from functools import cached_property

from generator.answers.agreement import agree
from generator.answers.leeway import Leeway, is_number, passes
from generator.authoring.percent import proportion_in
from generator.authoring.template import PartSpec
from generator.base.errors import TemplateError, UndefinedValue
from generator.base.numbers import NUMBERS, Fraction, round_half_up
from generator.language.expression import Expression
from generator.language.operations import Value, describe
from generator.sets.follow_ons import Rounded, follow_ons
from generator.sets.formulas.comparison import same_formula
from generator.sets.variant import Variant

STRAY = -1
"""Stands beside the mistakes' indices for fair working that strays to what cannot be accepted:
zero, double the answer, or another choice."""


class WorkedPart:
    def __init__(
        self,
        variant: Variant,
        spec: PartSpec,
        value: Value,
        decimals: int | None,
        earlier: Sequence["WorkedPart"],
    ) -> None:
        """`decimals` is None unless a number is to be typed."""
        self.variant, self.spec, self.value, self.kind = variant, spec, value, spec.kind_of(value)
        if not self.kind.suits(value):
            raise TemplateError(
                f"The answer is {describe(value)}, which does not suit this kind of part.",
                spec.answer.place,
                "An answer is a number or yes/no. For anything else, list `choices`.",
            )
        self.leeway = None
        if decimals is not None:
            self.leeway = Leeway(value, decimals, spec.unit, spec.tolerance, spec.answer.place)
        self._carried = [r for one in earlier if not spec.in_symbols and (r := one.as_carried)]
        self.follow_ons = follow_ons(variant, spec.answer, self._carried)
        if self.leeway:
            self.leeway.follow_ons = self.follow_ons
        self.mistakes = [self._work_out(mistake.value) for mistake in spec.mistakes]
        """Each listed mistake's value, or None where it has none."""

    @property
    def decimals(self) -> int | None:
        return self.leeway.decimals if self.leeway else None

    def _work_out(self, mistake: Expression) -> Value:
        try:
            value = self.variant.work_out(mistake)
        except UndefinedValue:
            return None
        # Where the answer is a number or yes/no, either will do for a mistake.
        if isinstance(self.value, NUMBERS) and isinstance(value, NUMBERS):
            return value if is_number(value) else None
        if not self.kind.suits(value):
            raise TemplateError(f"This mistake is {describe(value)}.", mistake.place)
        return value

    @property
    def places(self) -> dict[Value, int]:
        """The places asked of the answer, and of the proportion behind a percentage."""
        if self.decimals is None:
            return {}
        if not self.spec.unit:
            return {self.value: self.decimals}
        forms = {self.value / Fraction(100): self.decimals + 2, self.value: self.decimals}
        # A float that is scaled and scaled back may differ from its step in the last bit.
        steps = (self.variant.values[name] for name in self.variant.case.needs(self.spec.answer))
        floats = [step for step in steps if isinstance(step, float)]
        return forms | {
            step: places
            for form, places in forms.items()
            for step in floats
            if math.isclose(step, form, rel_tol=1e-14)
        }

    @cached_property
    def as_carried(self) -> Rounded | None:
        """None where rounding leaves the answer as it is."""
        if self.decimals is None or round_half_up(self.value, self.decimals) == self.value:
            return None
        return Rounded(self.variant.case.needs(self.spec.answer), self.places)

    def rejects(self, index: int, value: Value, decimals: int | None) -> bool:
        """Whether that listed mistake, with that value, is marked wrong at that many places."""
        if self.spec.in_symbols:  # A wrong formula may be right at the hidden numbers.
            return not same_formula(self.variant, self.spec.mistakes[index].value, self.spec.answer)
        if self.leeway and decimals is not None:
            return not passes(value, decimals, *self.leeway.accepted(decimals))
        return not self.kind.same(value, self.value)

    def faults(self, decimals: int | None) -> set[int]:
        """The mistakes that would not be marked wrong at that many places, and perhaps STRAY."""
        found = {
            index
            for index, values in self._to_reject.items()
            if not values or not all(self.rejects(index, value, decimals) for value in values)
        }
        return found | {STRAY} if self._strays(self.follow_ons, decimals) else found

    def _strays(self, values: list[Value], decimals: int | None) -> bool:
        if self.leeway and decimals is not None:
            return self.leeway.strays(values, decimals)
        return not (self.spec.in_symbols or all(agree(each, self.value, None) for each in values))

    @property
    def outruns_the_table(self) -> bool:
        """Whether some reading of the normal table leads to what cannot be accepted."""
        readings = follow_ons(self.variant, self.spec.answer) if self.follow_ons else []
        return self._strays(readings, self.decimals)

    @cached_property
    def _to_reject(self) -> dict[int, list[Value]]:
        """What each mistake that applies here may come to. The first must come to something."""
        found: dict[int, list[Value]] = {}
        # A wrong method often says the right yes or no. Avoiding that would skew the answers.
        listed = self.mistakes[:1] if isinstance(self.value, bool) else self.mistakes
        for index, value in enumerate(listed):
            expression = self.spec.mistakes[index].value
            if value is None:
                found |= {} if index else {index: []}
            elif value != self.value or not self._is_the_answer(expression, is_first=not index):
                others = follow_ons(self.variant, expression, self._carried) if self.leeway else ()
                found[index] = [value, *filter(is_number, others)]
        return found

    def _is_the_answer(self, mistake: Expression, is_first: bool) -> bool:
        """Whether it is written not to apply here, as in `x if condition else answer`."""
        answer = {ast.dump(node) for node in _aliases(self.variant, self.spec.answer)}
        may_opt_out = not is_first
        for node in _aliases(self.variant, mistake):
            if ast.dump(node) in answer:
                return may_opt_out
            may_opt_out |= isinstance(node, ast.IfExp)
        return False


def _aliases(variant: Variant, expression: Expression) -> Iterator[ast.expr]:
    """The expression, then each step or branch that it merely stands for."""
    node = expression.node
    while True:
        yield node
        match node:
            case ast.Name(name) if name in variant.case.steps:
                expression = variant.case.steps[name]
                node = expression.node
            case ast.IfExp(test, body, orelse):
                node = body if expression.evaluators[test](variant.values) else orelse
            case _ if proportion := proportion_in(node):
                node = proportion
            case _:
                return
