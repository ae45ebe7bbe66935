"""A verified answer as a Part: what is shown, what is accepted, which mistakes to expect."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace

from generator.authoring.percent import proportion_in
from generator.base.errors import TemplateError, UnfitVariant
from generator.base.messages import counted
from generator.base.numbers import Number, decimal_places, fixed
from generator.base.records import Mistake, Option, Part
from generator.language.expression import Expression
from generator.language.operations import Value
from generator.sets.variant import Variant, agree
from generator.sets.worked_part import Marking
from generator.solver.distributions.base import Distribution
from generator.solver.model import Unknown
from generator.text.latex.typeset import InSymbols
from generator.text.page import Page


def make_part(
    marking: Marking, page: Page, prompt: str, choices: Sequence[str], method: str
) -> Part:
    if marking.outruns_the_table:
        prompt += " The normal table is too coarse for this: use a calculator."
    if marking.spec.kind == "choice":
        return _choice(marking, page, prompt, choices, method)
    if isinstance(marking.value, bool):
        mistakes = _mistakes(marking, page, lambda value, _: (bool(value), _yes_no(value)))
        shown = _yes_no(marking.value)
        return Part("boolean", prompt, marking.value, shown, method, mistakes=mistakes)
    if marking.spec.kind == "formula":
        return _formula(marking, page, prompt, method)
    return _number(marking, page, prompt, method)


def _yes_no(value: Value) -> str:
    return "Yes" if value else "No"


def _mistakes(
    marking: Marking,
    page: Page,
    write: Callable[[Value, Expression], tuple[float | bool | str, str]],
) -> tuple[Mistake, ...]:
    """Those that apply here. `write` gives a mistake's value and how it is shown."""
    found: dict[str, Mistake] = {}
    for at, (mistake, value) in enumerate(
        zip(marking.spec.mistakes, marking.mistakes, strict=True)
    ):
        if value is None or not marking.rejects(at, value, marking.decimals):
            continue
        new = Mistake(*write(value, mistake.value), mistake.why.fill(page))
        alike = found.setdefault(new.shown, new)
        if new.why not in alike.why:
            why = f"{alike.why}\n\nAnother mistake gives the same answer:\n\n{new.why}"
            found[new.shown] = replace(alike, why=why)
    return tuple(found.values())


def _choice(marking: Marking, page: Page, prompt: str, texts: Sequence[str], method: str) -> Part:
    spec = marking.spec
    if len(set(texts)) < len(texts):
        raise UnfitVariant("Two choices read the same.", spec.prompt.place)
    options = []
    for choice, text in zip(spec.choices, texts, strict=True):
        correct = agree(marking.variant.work_out(choice.value), marking.value, None)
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
        "choice", prompt, right[0], right[0], method, mistakes=mistakes, options=tuple(options)
    )


def _formula(marking: Marking, page: Page, prompt: str, method: str) -> Part:
    def typeset(_: Value, expression: Expression) -> tuple[str, str]:
        page.scope.update(marking.variant.values)
        latex = InSymbols(page).term(expression, expression.node, page.scope).latex
        return latex, f"${latex}$"

    latex, shown = typeset(marking.value, marking.spec.answer)
    mistakes = tuple(m for m in _mistakes(marking, page, typeset) if m.shown != shown)
    if not mistakes:
        place = marking.spec.mistakes[0].value.place
        raise UnfitVariant("The first mistake would not be marked wrong.", place)
    return Part("formula", prompt, latex, shown, method, mistakes=mistakes)


def _number(marking: Marking, page: Page, prompt: str, method: str) -> Part:
    value, decimals, spec = marking.value, marking.decimals or 0, marking.spec
    low, high = (
        fixed(bound, max(decimals, decimal_places(bound, 40) or 0))
        for bound in marking.accepted(decimals)
    )
    return Part(
        "number",
        prompt,
        _as_float(value),
        fixed(value, decimals),
        method,
        instruction=_instruction(marking),
        exact=None if isinstance(value, float) else str(value),
        decimals=decimals,
        accept=(low, high),
        is_probability=0 <= value <= (100 if spec.unit else 1)
        and _asks_a_probability(
            marking.variant, proportion_in(spec.ask.node) if spec.unit else spec.ask.node
        ),
        mistakes=_mistakes(marking, page, lambda v, _: (_as_float(v), fixed(v, decimals))),
        unit=spec.unit,
    )


def _as_float(value: Number) -> float:
    """An irrational value's last digits differ between machines, so they are dropped."""
    return float(f"{value:.12g}") if isinstance(value, float) else float(value)


def _instruction(marking: Marking) -> str:
    decimals, is_percent = marking.decimals, marking.spec.unit == "percent"
    if marking.is_count and not is_percent:
        return "Answer as a whole number."
    if decimals == 0:
        form = "as a percentage, " * is_percent + "to the nearest whole number"
    elif is_percent:
        form = f"as a percentage, to {counted(decimals or 0, 'decimal place')}"
    else:
        form = f"as a decimal, to {counted(decimals or 0, 'place')}"
    return f"Answer {form}; round only at the end."


def _asks_a_probability(variant: Variant, node: ast.expr | None) -> bool:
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
