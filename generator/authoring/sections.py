"""Reads the lists, expressions and stories of a template from its YAML."""

import re
from collections.abc import Collection

from generator.authoring.draws import DRAWS, PARAM_FUNCTIONS
from generator.authoring.names import check_name
from generator.authoring.template import Story
from generator.authoring.yaml_file import Node
from generator.base.errors import TemplateError
from generator.language.expression import Expression, Functions, UnknownFunction
from generator.language.functions import make_list
from generator.language.operations import Value
from generator.solver.distributions.base import DISTRIBUTIONS
from generator.solver.queries import QUERIES

MOST = 100
"""Stories, cases, or entries of one section. Parts, mistakes and choices have 26 letters."""

_MISPLACED = (
    (
        DRAWS,
        "That draws a question's numbers, under `params`. In the model, write a die as "
        "categorical(range(1, 7)), and a hand of cards with without_replacement(cards, 5).",
    ),
    (DISTRIBUTIONS, "Distributions belong under `model`."),
    (QUERIES, "Queries belong in `ask`. Steps work the answer out without the solver."),
)


def listed(node: Node | None, most: int) -> list[Node]:
    items = node.items() if node else []
    if len(items) > most:
        items[most].fail(f"There are more than {most} of these.")
    return items


def entries_of(node: Node) -> dict[str, Node]:
    if len(entries := node.mapping()) > MOST:
        node.fail(f"This section has more than {MOST} entries.")
    return entries


def _source(node: Node) -> str:
    """An expression's text. A YAML list under its key stands for a list."""
    if isinstance(node.value, list):
        return f"[{', '.join(map(_source, node.value))}]"
    return node.text()


def read_expression(node: Node, functions: Functions) -> Expression:
    try:
        return Expression(_source(node), functions, node.place)
    except UnknownFunction as error:
        error.fix = next((fix for table, fix in _MISPLACED if error.name in table), error.fix)
        if re.search(rf"\b{error.name}\b(?!\s*\()", _source(node)):
            error.fix = f"Write * to multiply: {error.name} * (...)."
        raise


def read_stories(node: Node | None, params: Collection[str]) -> tuple[Story, ...]:
    stories: list[Story] = []
    for item in listed(node, MOST):
        entries = item.mapping()
        for name, value in entries.items():
            if value.value == "":
                fix = "In { }, a comma ends a value: put text that holds one in quotes."
                raise TemplateError(f"`{name}` has no value in this story.", value.key_place, fix)
            check_name(name, value)
        words = {name: _words(value) for name, value in entries.items() if name not in params}
        if stories and (odd := sorted(words.keys() ^ stories[0].words.keys())):
            fix = "Give every story the same keys. In { }, put text that holds a comma in quotes."
            item.fail(f"This story and the first differ in their keys: {', '.join(odd)}.", fix)
        own = {
            name: read_expression(entries[name], PARAM_FUNCTIONS) for name in entries.keys() - words
        }
        stories.append(Story(words, own))
    return tuple(stories) or (Story(),)


def _words(node: Node) -> Value:
    """A story's text, number or list of them."""
    if isinstance(node.value, list):
        return make_list(map(_words, node.value))
    text = " ".join(node.prose().split())
    if not node.is_quoted and text.startswith("["):
        return _words(node.as_list())
    if not node.is_quoted and re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?", text):
        return Expression(text, place=node.place).evaluate({})
    return text
