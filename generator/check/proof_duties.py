"""What there is to prove about a template, as duties that stand or fall each on its own."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from generator.base import limits
from generator.base.chance import Stream
from generator.base.errors import TemplateError, UndefinedValue, VerificationError
from generator.base.expression import Expression, Scope
from generator.base.functions import flatten
from generator.base.numbers import EXACT
from generator.base.operations import Value
from generator.build.formulas import checked_points
from generator.build.symbols import symbols_of
from generator.build.template import Template
from generator.build.variant import Variant
from generator.check.proof_case import Claim, Loose, SymbolicCase, likeness
from generator.check.proof_errors import Mismatch, Refuted
from generator.check.symbolic import Symbolic, expr_of
from generator.check.symbolic_region import here, symbols_in

MODEL = "the model"
_MOST_DRAWS = 200


@dataclass(frozen=True, eq=False)
class Duty:
    label: str
    """What is only swept if this is not proved. Empty where no key rests on it."""
    case: SymbolicCase
    chosen: Scope
    """The story and the case."""
    work: Callable[[], bool]
    """Does it in the current region, and returns whether that took any algebra."""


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
            yield Duty(MODEL, own, chosen, partial(_validate, own))
            for work in _other_ways_to_stop(own):
                yield Duty("", own, chosen, work)
            if loose := _loosened(template, chosen):
                general = SymbolicCase(case, story, loose)
                asks = [ask for ask, _ in symbols_of(case, story).claims]
                for claim in general.claims:
                    if claim.source in asks:
                        yield Duty(claim.label, general, chosen, partial(_verify, general, claim))


def _loosened(template: Template, chosen: Scope) -> Loose:
    """The constants behind the symbols of formulas, each with the values that a run tries."""
    case, story = template.cases[chosen["case"] - 1], template.stories[chosen["story"] - 1]
    if not case.symbols or not (symbols := symbols_of(case, story)).names:
        return {}
    stream, points = Stream("loosened"), []
    limits.renew_budget()
    for _ in range(_MOST_DRAWS):
        try:
            variant = Variant(template, stream, chosen)
            variant.check_requirements()
            points = checked_points(variant)
            break
        except VerificationError as error:
            raise Refuted(error.message, variant.settings()) from None
        except limits.LimitError:
            break
        except TemplateError:
            continue
    loose: Loose = {}
    for name in points[-1].forced if points else ():
        values = [point.variant.values[name] for point in points if name in point.variant.values]
        numbers = set(flatten(tuple(values)))
        if name in symbols.behind(symbols.asked) and all(type(n) in EXACT for n in numbers):
            is_list = isinstance(values[0], tuple)
            if not is_list or _is_written_out(case.params.get(name), values[0]):
                loose[name] = (tuple(sorted(numbers)), len(values[0]) if is_list else None)
    return loose


def _is_written_out(definition: Expression | None, items: tuple[Value, ...]) -> bool:
    """A flat list with nothing drawn in it."""
    return not (definition and definition.calls) and flatten(items) == items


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


def _validate(case: SymbolicCase) -> bool:
    case.solver(case.draw()).validate()
    return False


def _other_ways_to_stop(case: SymbolicCase) -> Iterator[Callable[[], bool]]:
    """A `require` line, a mistake or a yield that cannot be worked out stops a run too."""

    def requirements() -> bool:
        values = case.draw()
        all(case.work_out(condition, values) for condition in case.require)
        return False

    def mistake(value: Expression) -> bool:
        values = case.draw()
        with suppress(UndefinedValue):
            case.work_out(value, values)
        return False

    def yields() -> bool:
        scope = case.solver(case.draw()).scope
        for name, query in case.yields.items():
            scope[name] = query.evaluate(scope)
        return False

    yield requirements
    yield from (partial(mistake, value) for value in case.mistakes)
    if case.yields:
        yield yields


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
