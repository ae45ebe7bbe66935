"""Says what a variant's model and asks mean, for its author to compare with the wording."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from string import ascii_lowercase

from generator.authoring.percent import is_percentage, proportion_in
from generator.authoring.template import PartSpec
from generator.base.errors import UndefinedValue
from generator.base.records import Question
from generator.base.report import ReadBack
from generator.language import limits
from generator.language.syntax import called
from generator.sets.question import blank_page, turn_to_answers
from generator.sets.variant import Variant
from generator.text.figures.lettering import words
from generator.text.model_syntax import evidence, source, taken
from generator.text.model_words import ModelWords, in_state
from generator.text.page import Page
from generator.text.phrases import QUERY_WORDS, Phrases, spelled
from generator.text.wording import listing

_MOST_CHANCES = 4


def answer_page(variant: Variant) -> Page:
    """A page on which any text of a variant that has been made can be filled in again."""
    return turn_to_answers(blank_page(variant), variant)


@limits.budget()
def in_words(variant: Variant, question: Question) -> ReadBack:
    case, page = variant.case, answer_page(variant)
    labels: dict[tuple[str, str], str] = {}
    legends = []
    for where, texts in (("question", case.question_texts), ("solution", [case.solution])):
        page.legends.clear()
        for text in texts:
            text.fill(page)
        for node, legend in page.legends:
            name, meanings = source(node), []
            for value, label in legend.items():
                labels.setdefault((name, spelled(value)), words(page, label))
                meaning = name if value is None else in_state({name: value})
                meanings.append(f'"{words(page, label)}" stands for {meaning}')
            legends.append(f"In the {where}, {listing(meanings)}.")
    phrases = Phrases(variant.solver.scope, case.model, labels)
    model = ModelWords(Phrases(variant.solver.scope, case.model))
    return ReadBack(
        question,
        model=tuple(model.sentences),
        labels=tuple(dict.fromkeys(legends)),
        asks=tuple(" ".join(_part(variant, spec, phrases, model, page)) for spec in case.parts),
        working=tuple(_working(variant, phrases)),
    )


def _ask(node: ast.expr, phrases: Phrases) -> str:
    node = taken(node, phrases.scope)
    if proportion := proportion_in(node):
        return f"as a percentage, {_ask(proportion, phrases)}"
    if called(node) in QUERY_WORDS or isinstance(node, ast.IfExp):
        return phrases.of(node)
    if isinstance(node, ast.Compare | ast.BoolOp):
        return f"whether {phrases.event(node)}"
    lead = "as a percentage, " * is_percentage(node)
    return f"{lead}this arithmetic, which is taken on trust: {phrases.of(node)}"


def _part(
    variant: Variant, spec: PartSpec, phrases: Phrases, model: ModelWords, page: Page
) -> Iterator[str]:
    text = _ask(spec.ask.node, phrases)
    chances = [c for name, own in model.chances.items() if name in spec.ask.names for c in own]
    chances.sort(key=lambda chance: "|" not in chance)
    when = ", before the data are seen," if evidence(phrases.model, phrases.scope) else ""
    where = f", where{when} {listing(chances)}" if 0 < len(chances) <= _MOST_CHANCES else ""
    yield f"{text[0].upper()}{text[1:]}{where}."
    for choice in spec.choices:
        value = spelled(variant.work_out(choice.value))
        yield f'"{words(page, choice.text.fill(page))}" is right when that is {value}.'


def _working(variant: Variant, phrases: Phrases) -> Iterator[str]:
    """What a formula typed in the solution, and each `why`, must describe."""
    case = variant.case
    for name in case.verified_steps:
        node = taken(case.steps[name].node, variant.values)
        yield f"{name} = {source(node)} = {spelled(variant.values[name])}"
    for name, ask in case.checks.items():
        yield f"{name} is checked against this: {_ask(ask.node, phrases)}."
    for name, ask in case.yields.items():
        yield f"{name} is found by the solver: {_ask(ask.node, phrases)}."
    for letter, part in zip(ascii_lowercase, case.parts, strict=False):
        for mistake in part.mistakes:
            with suppress(UndefinedValue):
                value = spelled(variant.work_out(mistake.value))
                yield f"A mistake in ({letter}): {source(mistake.value.node)} = {value}"
