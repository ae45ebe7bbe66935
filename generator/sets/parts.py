"""Fills in the texts of a worked part, and has its kind make the finished one."""

import ast
from collections.abc import Iterator, Sequence

from generator.answers.agreement import agree
from generator.answers.kind import Draft, Worked
from generator.authoring.percent import proportion_in
from generator.base.errors import UnfitVariant
from generator.base.records import Option, Part
from generator.language.expression import Expression
from generator.sets.variant import Variant
from generator.sets.worked_part import WorkedPart
from generator.solver.distributions.base import Distribution
from generator.solver.model import Unknown
from generator.text.latex.typeset import InSymbols
from generator.text.page import Page
from generator.text.wording import say


def make_part(
    worked: WorkedPart, page: Page, prompt: str, choices: Sequence[str], method: str
) -> Part:
    spec, variant = worked.spec, worked.variant

    def latex(expression: Expression) -> str:
        if not spec.in_symbols:
            return ""
        page.scope.update(variant.values)
        return InSymbols(page).term(expression, expression.node, page.scope).latex

    if worked.outruns_the_table:
        prompt += " " + say("answer.table_too_coarse")
    answer = Worked(worked.value, latex(spec.answer))
    mistakes = [
        Worked(value, latex(mistake.value), mistake.why.fill(page))
        for at, (mistake, value) in enumerate(zip(spec.mistakes, worked.mistakes, strict=True))
        if value is not None and worked.rejects(at, value, worked.decimals)
    ]
    options, place = tuple(_options(worked, page, choices)), spec.answer.place
    part = worked.kind.make(
        Draft(prompt, method, answer, mistakes, place, options, worked.leeway, _is_chance(worked))
    )
    if worked.kind.needs_a_mistake and not part.mistakes:
        place = spec.mistakes[0].value.place
        raise UnfitVariant("The first mistake would not be marked wrong.", place)
    return part


def _options(worked: WorkedPart, page: Page, texts: Sequence[str]) -> Iterator[Option]:
    if len(set(texts)) < len(texts):
        raise UnfitVariant("Two choices read the same.", worked.spec.prompt.place)
    for choice, text in zip(worked.spec.choices, texts, strict=True):
        correct = agree(worked.variant.work_out(choice.value), worked.value, None)
        yield Option(text, correct, choice.why.fill(page) if choice.why and not correct else "")


def _is_chance(worked: WorkedPart) -> bool:
    ask, unit = worked.spec.ask.node, worked.spec.unit
    if not worked.leeway or not 0 <= worked.value <= (100 if unit else 1):
        return False
    return _asks_a_probability(worked.variant, proportion_in(ask) if unit else ask)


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
