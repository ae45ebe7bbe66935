"""What there is to prove about a template, as duties that stand or fall each on its own."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from generator.authoring.template import Template
from generator.base.errors import TemplateError, UndefinedValue
from generator.base.numbers import EXACT
from generator.check.proof.case import Claim, SymbolicCase, likeness
from generator.check.proof.errors import Impossible, Mismatch
from generator.check.proof.letters import general_cases
from generator.check.proof.symbolic.region import here, symbols_in
from generator.check.proof.symbolic.values import Symbolic, expr_of
from generator.language.expression import Expression, Scope
from generator.language.functions import flatten
from generator.language.operations import Value
from generator.solver.distributions.base import InvalidModel

MODEL = "the model"


@dataclass(frozen=True, eq=False)
class Duty:
    label: str
    """What is only swept if this is not proved. Empty where no key rests on it."""
    case: SymbolicCase
    chosen: Scope
    """The story and the case."""
    work: Callable[[], bool | None]
    """Does it in the current region, and returns True if that took any algebra."""


def duties(template: Template) -> Iterator[Duty]:
    for case_number, case in enumerate(template.cases, 1):
        numbers: dict[str, int] = {}
        for number, story in enumerate(template.stories, 1):
            numbers.setdefault(likeness(case, story), number)
        for number in numbers.values():
            story, chosen = template.stories[number - 1], {"story": number, "case": case_number}
            own = SymbolicCase(case, story)
            for claim in own.claims:
                yield Duty(claim.label, own, chosen, partial(_verify, own, claim))
            yield from (Duty(label, own, chosen, work) for label, work in _ways_to_stop(own))
            for general, asks in general_cases(template, chosen):
                for claim in general.claims:
                    if claim.source in asks:
                        work = partial(_verify_where_valid, general, claim)
                        yield Duty(claim.label, general, chosen, work)


def _verify(case: SymbolicCase, claim: Claim) -> bool:
    region, params = here(), case.draw()
    region.trail.is_reasoned = False
    expected, _ = case.solver(params).answer(claim.ask)
    is_verdict = isinstance(expected, bool | str) or bool(claim.choices)
    is_algebraic = is_verdict and region.trail.is_reasoned
    values = dict(params)
    answer = case.work_out(claim.answer, values)
    _compare(answer, expected)
    choices = [case.work_out(choice, values) for choice in claim.choices]
    is_listed = any(_is_identical(choice, answer) for choice in choices)
    if choices and not is_listed and not any(_is_equal(choice, answer) for choice in choices):
        raise TemplateError("The answer is the value of no choice.")
    return is_algebraic or _holds_a_draw(expected)


def _verify_where_valid(case: SymbolicCase, claim: Claim) -> bool:
    """A formula says nothing of values that make no model, such as a range from 9 to 2."""
    try:
        return _verify(case, claim)
    except InvalidModel:
        raise Impossible from None


def _ways_to_stop(case: SymbolicCase) -> Iterator[tuple[str, Callable[[], None]]]:
    """A model, a `require` line, a mistake or a yield that cannot be worked out stops a run too."""

    def requirements() -> None:
        values = case.draw()
        all(case.work_out(condition, values) for condition in case.require)

    def mistake(value: Expression) -> None:
        values = case.draw()
        with suppress(UndefinedValue):
            case.work_out(value, values)

    def yields() -> None:
        scope = case.solver(case.draw()).scope
        for name, query in case.yields.items():
            scope[name] = query.evaluate(scope)

    yield MODEL, lambda: case.solver(case.draw()).validate()
    yield "", requirements
    yield from (("", partial(mistake, value)) for value in case.mistakes)
    if case.yields:
        yield "", yields


def _holds_a_draw(value: Value) -> bool:
    return any(isinstance(item, Symbolic) and symbols_in(item.expr) for item in flatten(value))


def _is_identical(value: Value, other: Value) -> bool:
    """Told by algebra alone, which spares parting the region to compare it with other choices."""
    try:
        _compare(value, other)
    except Mismatch:
        return False
    return True


def _is_equal(value: Value, other: Value) -> bool:
    if isinstance(value, tuple) and isinstance(other, tuple):
        return len(value) == len(other) and all(map(_is_equal, value, other))
    return bool(value == other)


def _compare(value: Value, expected: Value) -> None:
    if isinstance(value, bool) != isinstance(expected, bool):
        raise Mismatch
    if isinstance(value, tuple) and isinstance(expected, tuple) and len(value) == len(expected):
        for pair in zip(value, expected, strict=True):
            _compare(*pair)
    elif all(isinstance(side, (Symbolic, *EXACT)) for side in (value, expected)):
        if not here().vanishes(difference := expr_of(value) - expr_of(expected)):
            is_plain = difference.is_Rational and isinstance(value, EXACT)
            is_far = is_plain and 1000 * abs(value - expected) > abs(expected)
            raise Mismatch(difference, (value, expected) if is_far else None)
    elif not (isinstance(value, str) and isinstance(expected, str)):
        raise Mismatch
    elif value != expected:
        raise Mismatch(None, (value, expected))
