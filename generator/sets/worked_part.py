"""What one part of one variant accepts, and which wrong answers that would let through."""

import ast
import math
from collections.abc import Iterator, Sequence
from functools import cached_property

from generator.authoring.percent import proportion_in
from generator.authoring.template import PartSpec
from generator.base.errors import TemplateError, UndefinedValue, UnfitVariant
from generator.base.numbers import (
    NUMBERS,
    Fraction,
    Number,
    fixed,
    is_whole,
    round_half_up,
    to_units,
)
from generator.language.expression import Expression
from generator.language.operations import Value, describe
from generator.sets.follow_ons import Rounded, follow_ons
from generator.sets.variant import Variant, agree

STRAY = -1
"""Stands beside the mistakes' indices for fair working that strays to what cannot be accepted:
zero, double the answer, or another choice."""

_HUGE = 1e100


class Marking:
    def __init__(
        self,
        variant: Variant,
        spec: PartSpec,
        value: Value,
        decimals: int | None,
        earlier: Sequence["Marking"],
    ) -> None:
        """`decimals` is None unless a number is to be typed. It is raised by `ask_for`."""
        is_boolean = isinstance(value, bool)
        if spec.kind != "choice" and (
            not _is_number(value) or (spec.kind and is_boolean != (spec.kind == "boolean"))
        ):
            raise TemplateError(
                f"The answer is {describe(value)}, which does not suit this kind of part.",
                spec.answer.place,
                "An answer is a number or yes/no. For anything else, list `choices`.",
            )
        self.variant, self.spec, self.value, self.decimals = variant, spec, value, decimals
        self.is_count = decimals == 0 and is_whole(value)
        if decimals is not None:
            self.ask_for(decimals)
        self._carried = [r for one in earlier if spec.kind != "formula" and (r := one.as_carried)]
        self.follow_ons = follow_ons(variant, spec.answer, self._carried)
        self.mistakes = [self._work_out(mistake.value) for mistake in spec.mistakes]
        """Each listed mistake's value, or None where it has none."""
        self._ranges: dict[int, tuple[Fraction, Fraction]] = {}

    def _work_out(self, mistake: Expression) -> Value:
        try:
            value = self.variant.work_out(mistake)
        except UndefinedValue:
            return None
        if not isinstance(value, NUMBERS):
            raise TemplateError(f"This mistake is {describe(value)}.", mistake.place)
        return value if _is_number(value) else None

    def ask_for(self, decimals: int) -> None:
        """Raises UnfitVariant where the answer does not round well to that many places."""
        self.decimals, value = decimals, self.value
        units = to_units(value, decimals)
        if value == Fraction(units, 10**decimals):
            return
        certainty = 100 if self.spec.unit else 1
        problem = ""
        if abs(units) < 10:
            problem = "has fewer than two significant figures"
        elif units == certainty * 10**decimals and value < certainty:
            problem = "would read as a certainty"
        elif isinstance(value, float) and abs(abs(value) * 10**decimals % 1 - 0.5) < 1e-6:
            problem = "is too near a tie to round surely"
        if problem:
            message = (
                f"The answer {float(value):.6g}, rounded to {fixed(value, decimals)}, {problem}."
            )
            raise UnfitVariant(message, self.spec.answer.place, "Give the part more `decimals`.")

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

    def accepted(self, decimals: int) -> tuple[Fraction, Fraction]:
        """The bounds, which are included. They never reach zero or double the answer."""
        if decimals not in self._ranges:
            ends = [*self._margin(decimals)]
            followed = self._around(self.follow_ons, decimals)
            ends += (end for end in followed if self._is_near(end, decimals))
            self._ranges[decimals] = min(ends), max(ends)
        return self._ranges[decimals]

    def _margin(self, decimals: int) -> Iterator[Fraction]:
        units = to_units(self.value, decimals)
        shown = Fraction(units, 10**decimals)
        if tolerance := self.spec.tolerance:
            reach = tolerance.amount * (abs(shown) if tolerance.is_relative else 1)
            if not all(self._is_near(shown + side * reach, decimals) for side in (-1, 1)):
                message = f"The tolerance would accept 0, or double, for {fixed(shown, decimals)}."
                fix = "Make it smaller, or relative, as in `tolerance: 2%`."
                raise UnfitVariant(message, tolerance.place, fix)
            yield from _either_side(self.value, decimals + 2)
        else:
            # An answer of one figure is exact, and one unit would be much of it.
            reach = Fraction(0 if self.is_count or 0 < abs(units) < 10 else 1, 10**decimals)
        yield from (shown - reach, shown + reach)

    def _around(self, values: list[Value], decimals: int) -> Iterator[Fraction]:
        """Bounds that hold each value, whether it is typed rounded or in full."""
        for value in values:
            if _is_number(value):
                yield round_half_up(value, decimals)
                if not self.is_count:
                    yield from _either_side(value, decimals + bool(self.spec.tolerance))

    def _is_near(self, other: Number, decimals: int) -> bool:
        answers = (self.value, round_half_up(self.value, decimals))
        return not self.value or all(0 < other / answer < 2 for answer in answers)

    def is_wrong(self, value: Value, decimals: int | None) -> bool:
        """Whether that value is marked wrong, both in full and rounded as asked."""
        if decimals is not None:
            low, high = self.accepted(decimals)
            return not (low <= value <= high or low <= round_half_up(value, decimals) <= high)
        if isinstance(self.value, bool):
            return bool(value) != self.value
        return not agree(value, self.value, None)

    def rejects(self, index: int, value: Value, decimals: int | None) -> bool:
        """The same for a listed mistake. A wrong formula may be right at the hidden numbers."""
        if self.spec.kind == "formula":
            return not self.variant.same_formula(self.spec.mistakes[index].value, self.spec.answer)
        return self.is_wrong(value, decimals)

    def faults(self, decimals: int | None) -> set[int]:
        """The mistakes that would not be marked wrong at that many places, and perhaps STRAY."""
        found = {
            index
            for index, values in self._to_reject.items()
            if not values or not all(self.rejects(index, value, decimals) for value in values)
        }
        return found | {STRAY} if self._strays(self.follow_ons, decimals) else found

    def _strays(self, values: list[Value], decimals: int | None) -> bool:
        if decimals is not None:
            return not all(self._is_near(end, decimals) for end in self._around(values, decimals))
        is_picked = self.spec.kind != "formula"
        return is_picked and not all(agree(value, self.value, None) for value in values)

    @property
    def outruns_the_table(self) -> bool:
        """Whether some reading of the normal table leads to what cannot be accepted."""
        if not self.follow_ons:
            return False
        return self._strays(follow_ons(self.variant, self.spec.answer), self.decimals)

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
                found[index] = [value]
                if self.decimals is not None:
                    found[index] += filter(
                        _is_number, follow_ons(self.variant, expression, self._carried)
                    )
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


def _is_number(value: Value) -> bool:
    return isinstance(value, NUMBERS) and -_HUGE < value < _HUGE


def _either_side(value: Number, places: int) -> tuple[Fraction, Fraction]:
    scaled = round_half_up(value, places + 6) * 10**places
    return Fraction(math.floor(scaled), 10**places), Fraction(math.ceil(scaled), 10**places)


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
