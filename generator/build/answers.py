"""A verified answer as a Part: what is shown, what is accepted, which mistakes to expect."""

import ast
import math
from collections.abc import Callable, Sequence
from itertools import combinations

from generator.base.errors import TemplateError, UndefinedValue, UnfitVariant
from generator.base.expression import Expression
from generator.base.limits import LimitError
from generator.base.numbers import (
    NUMBERS,
    Fraction,
    Number,
    fixed,
    from_units,
    is_whole,
    round_half_up,
    to_units,
)
from generator.base.operations import Value, describe
from generator.base.records import Mistake, Option, Part
from generator.build.template import PartSpec
from generator.build.variant import Variant, Verified, agree
from generator.solver.distributions import Distribution
from generator.solver.model import Unknown
from generator.text.page import Page
from generator.text.typeset import InSymbols

_HUGE = 1e100


def make_part(
    variant: Variant,
    page: Page,
    spec: PartSpec,
    prompt: str,
    choices: Sequence[str],
    answers: Sequence[Verified],
) -> Part:
    """`answers` holds the earlier parts' answers, and ends with this part's."""
    answer = answers[-1]
    if spec.kind == "choice":
        return _choice(variant, page, spec, prompt, choices, answer)
    is_boolean = isinstance(answer.value, bool)
    is_number = isinstance(answer.value, NUMBERS) and -_HUGE < answer.value < _HUGE
    if not is_number or (spec.kind and is_boolean != (spec.kind == "boolean")):
        raise TemplateError(
            f"The answer is {describe(answer.value)}, which does not suit this kind of part.",
            spec.answer.place,
            "An answer is a number or yes/no. For anything else, list `choices`.",
        )
    if is_boolean:
        mistakes = _mistakes(
            variant,
            page,
            spec,
            lambda value, _: None if bool(value) == answer.value else (bool(value), _yes_no(value)),
        )
        shown = _yes_no(answer.value)
        return Part("boolean", prompt, answer.value, shown, answer.method, mistakes=mistakes)
    if spec.kind == "formula":
        return _formula(variant, page, spec, prompt, answer)
    return _number(variant, page, spec, prompt, answers)


def _yes_no(value: Value) -> str:
    return "Yes" if value else "No"


def _mistakes(
    variant: Variant,
    page: Page,
    spec: PartSpec,
    if_wrong: Callable[[Value, Expression], tuple[float | bool | str, str] | None],
) -> tuple[Mistake, ...]:
    """Those that would be marked wrong. `if_wrong` gives their value and how it is shown."""
    found: dict[str, Mistake] = {}
    for mistake in spec.mistakes:
        try:
            value = variant.work_out(mistake.value)
        except UndefinedValue:
            value = math.nan
        if not isinstance(value, NUMBERS):
            raise TemplateError(f"This mistake is {describe(value)}.", mistake.value.place)
        wrong = if_wrong(value, mistake.value) if -_HUGE < value < _HUGE else None
        if wrong is None and not found:
            raise UnfitVariant("The first mistake would not be marked wrong.", mistake.value.place)
        if wrong and wrong[1] not in found:
            found[wrong[1]] = Mistake(*wrong, mistake.why.fill(page))
    return tuple(found.values())


def _choice(
    variant: Variant,
    page: Page,
    spec: PartSpec,
    prompt: str,
    texts: Sequence[str],
    answer: Verified,
) -> Part:
    if len(set(texts)) < len(texts):
        raise UnfitVariant("Two choices read the same.", spec.prompt.place)
    options = []
    for choice, text in zip(spec.choices, texts, strict=True):
        correct = agree(variant.work_out(choice.value), answer.value, None)
        options.append(
            Option(text, correct, choice.why.fill(page) if choice.why and not correct else "")
        )
    right = [option.text for option in options if option.correct]
    if not right:
        raise TemplateError("The answer is the value of no choice.", spec.answer.place)
    if len(right) > 1:
        raise UnfitVariant("More than one choice is right.", spec.answer.place)
    mistakes = tuple(
        Mistake(option.text, option.text, option.why) for option in options if option.why
    )
    return Part(
        "choice",
        prompt,
        right[0],
        right[0],
        answer.method,
        mistakes=mistakes,
        options=tuple(options),
    )


def _formula(variant: Variant, page: Page, spec: PartSpec, prompt: str, answer: Verified) -> Part:
    def typeset(expression: Expression) -> tuple[str, str]:
        page.scope.update(variant.values)
        latex = InSymbols(page).term(expression, expression.node, page.scope).latex
        return latex, f"${latex}$"

    def if_wrong(value: Value, expression: Expression) -> tuple[str, str] | None:
        written = typeset(expression)
        return None if agree(value, answer.value, None) or written == right else written

    right = typeset(spec.answer)
    mistakes = _mistakes(variant, page, spec, if_wrong)
    return Part("formula", prompt, *right, answer.method, mistakes=mistakes)


def _number(
    variant: Variant, page: Page, spec: PartSpec, prompt: str, answers: Sequence[Verified]
) -> Part:
    value, decimals = answers[-1].value, answers[-1].decimals or 0
    units = to_units(value, decimals)
    is_count = decimals == 0 and is_whole(value)
    _check_rounding(value, units, decimals, spec)
    margin = 0 if is_count else 1
    follow_ons = [to_units(other, decimals) for other in _follow_ons(variant, spec, answers)]
    low, high = min([units - margin, *follow_ons]), max([units + margin, *follow_ons])

    def if_wrong(wrong: Value, _: Expression) -> tuple[float, str] | None:
        if low <= (shown := to_units(wrong, decimals)) <= high:
            return None
        return _as_float(wrong), from_units(shown, decimals)

    return Part(
        "number",
        prompt,
        _as_float(value),
        from_units(units, decimals),
        answers[-1].method,
        instruction=_instruction(decimals, is_count),
        exact=None if isinstance(value, float) else str(value),
        decimals=decimals,
        accept=(from_units(low, decimals), from_units(high, decimals)),
        is_probability=0 <= value <= 1 and _asks_a_probability(variant, spec.ask.node),
        mistakes=_mistakes(variant, page, spec, if_wrong),
    )


def _as_float(value: Number) -> float:
    """An irrational value's last digits differ between machines, so they are dropped."""
    return float(f"{value:.12g}") if isinstance(value, float) else float(value)


def _instruction(decimals: int, is_count: bool) -> str:
    if is_count:
        return "Answer as a whole number."
    if decimals == 0:
        return "Answer to the nearest whole number; round only at the end."
    places = "1 place" if decimals == 1 else f"{decimals} places"
    return f"Answer as a decimal, to {places}; round only at the end."


def _check_rounding(value: Number, units: int, decimals: int, spec: PartSpec) -> None:
    if value == Fraction(units, 10**decimals):
        return
    problem = ""
    if abs(units) < 10:
        problem = "has fewer than two significant figures"
    elif units == 10**decimals and value < 1:
        problem = "would read as a certainty"
    elif isinstance(value, float) and abs(abs(value) * 10**decimals % 1 - 0.5) < 1e-6:
        problem = "is too near a tie to round surely"
    if problem:
        message = f"The answer {float(value):.6g}, rounded to {fixed(value, decimals)}, {problem}."
        raise UnfitVariant(message, spec.answer.place, "Give the part more `decimals`.")


def _follow_ons(variant: Variant, spec: PartSpec, answers: Sequence[Verified]) -> list[Number]:
    """What this part comes to when a learner carries on from earlier rounded answers."""
    case = variant.case
    rounded = [
        (case.needs(part.answer), earlier.value, shown)
        for part, earlier in zip(case.parts, answers[:-1], strict=False)
        if earlier.decimals is not None
        and (shown := round_half_up(earlier.value, earlier.decimals)) != earlier.value
    ]
    results = []
    for size in sorted({1, 2, len(rounded)}) if rounded else ():
        for chosen in combinations(rounded, size):
            scope = dict(variant.params)
            try:
                for name in case.needs(spec.answer):
                    carried = {true: shown for steps, true, shown in chosen if name in steps}
                    found = case.steps[name].evaluate(scope)
                    scope[name] = _carried(variant.values[name], found, carried)
                results.append(spec.answer.evaluate(scope))
            except LimitError:
                raise
            except TemplateError:
                continue  # A rounded value leads nowhere here, as where a whole one is needed.
    return results


def _carried(true: Value, found: Value, carried: dict[Value, Value]) -> Value:
    if isinstance(true, tuple) and len(true) == len(found):
        return tuple(_carried(*pair, carried) for pair in zip(true, found, strict=True))
    return carried.get(true, found)


def _asks_a_probability(variant: Variant, node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name("P")):
            return True
        case ast.Call(ast.Name("at" | "minimum" | "maximum"), [inner, *_]):
            return _asks_a_probability(variant, inner)
        case ast.Call(ast.Name("argmax" | "solve"), [ast.Name(name), *_]):
            line = variant.case.model.variables.get(name)
            if line and not line.parents:
                source = line.expression.evaluate(variant.solver.scope)
                if isinstance(source, Unknown):
                    return bool(source.low >= 0 and source.high <= 1)
                return isinstance(source, Distribution) and source.support() == (0, 1)
    return False
