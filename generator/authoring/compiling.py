"""Compiles a template's file, so that a slip in it is found before anything is drawn."""

import ast
import re
from collections.abc import Collection
from functools import lru_cache

from generator.answers.choice import ChoicePart
from generator.answers.kind import Kind
from generator.answers.kinds import KINDS
from generator.answers.leeway import Tolerance
from generator.answers.number import NumberPart
from generator.authoring.draws import DRAWS, PARAM_FUNCTIONS
from generator.authoring.names import Names, check_name
from generator.authoring.percent import in_percent
from generator.authoring.template import Case, Choice, PartSpec, Story, Template, Wrong
from generator.authoring.template_file import CASE_KEYS, TemplateFile, heading
from generator.authoring.yaml_file import Node
from generator.base.errors import Place, TemplateError
from generator.base.numbers import from_text
from generator.language import limits
from generator.language.expression import Expression, Functions, UnknownFunction
from generator.language.functions import FUNCTIONS, make_list
from generator.language.operations import Value
from generator.solver.distributions.base import DISTRIBUTIONS
from generator.solver.model import MODEL_FUNCTIONS, Model
from generator.solver.queries import ASK_FUNCTIONS, QUERIES
from generator.text.prose import Prose
from generator.text.vocabulary import TABLES

_NUMBER_KEYS = ("tolerance", "unit")
PART_KEYS = ("prompt", "ask", "answer", "kind", "decimals", "mistakes", "choices", *_NUMBER_KEYS)
_MOST = 100
"""Stories, cases, or entries of one section. Parts, mistakes and choices have 26 letters."""
_FUNCTIONS: dict[str, Functions] = {
    "param": PARAM_FUNCTIONS,
    "model": MODEL_FUNCTIONS,
    "step": FUNCTIONS,
    "ask": ASK_FUNCTIONS,
    "yield": {**ASK_FUNCTIONS, **TABLES},
}
_MISPLACED = (
    (
        DRAWS,
        "That draws a question's numbers, under `params`. In the model, write a die as "
        "categorical(range(1, 7)), and a hand of cards with without_replacement(cards, 5).",
    ),
    (DISTRIBUTIONS, "Distributions belong under `model`."),
    (QUERIES, "Queries belong in `ask`. Steps work the answer out without the solver."),
)


@lru_cache(maxsize=256)
@limits.budget()
def compile_template(source: TemplateFile) -> Template:
    shared = source.parse()
    overrides = [node.mapping(CASE_KEYS) for node in _listed(shared.get("cases"))] or [{}]
    sections = [entries["params"] for entries in (shared, *overrides) if "params" in entries]
    param_names = {name for section in sections for name in section.mapping()}
    stories = _stories(shared.get("stories"), param_names)
    cases = tuple(_CaseCompiler(source.file, shared, own, stories).case() for own in overrides)
    return Template(source.id, source.file, *heading(shared), stories, cases, source.reference)


def _listed(node: Node | None, most: int = _MOST) -> list[Node]:
    items = node.items() if node else []
    if len(items) > most:
        items[most].fail(f"There are more than {most} of these.")
    return items


def _entries_of(node: Node | None) -> dict[str, Node]:
    if node and len(node.mapping()) > _MOST:
        node.fail(f"This section has more than {_MOST} entries.")
    return node.mapping() if node else {}


def _source(node: Node) -> str:
    """An expression's text. A YAML list under its key stands for a list."""
    if isinstance(node.value, list):
        return f"[{', '.join(map(_source, node.value))}]"
    return node.text()


# What cases share is compiled only once.
@lru_cache(maxsize=limits.YAML_NODES)
def _prose(node: Node) -> Prose:
    return Prose(node.prose(), node.place)


@lru_cache(maxsize=limits.YAML_NODES)
def _expression(node: Node, role: str) -> Expression:
    try:
        return Expression(_source(node), _FUNCTIONS[role], node.place)
    except UnknownFunction as error:
        error.fix = next((fix for table, fix in _MISPLACED if error.name in table), error.fix)
        if re.search(rf"\b{error.name}\b(?!\s*\()", _source(node)):
            error.fix = f"Write * to multiply: {error.name} * (...)."
        raise


def _stories(node: Node | None, params: Collection[str]) -> tuple[Story, ...]:
    stories: list[Story] = []
    for item in _listed(node):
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
        own = {name: _expression(entries[name], "param") for name in entries.keys() - words}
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


class _CaseCompiler:
    def __init__(
        self, file: str, shared: dict[str, Node], own: dict[str, Node], stories: tuple[Story, ...]
    ) -> None:
        self.shared, self.own = shared, own
        self.entries = shared | own
        self.names = Names(stories)
        for key in ("model", "question", "parts", "solution"):
            if key not in self.entries or not self.entries[key].value:
                raise TemplateError(f"`{key}` is missing.", Place(file))

    def case(self) -> Case:
        params = self._definitions("params", "param")
        model = self._model()
        steps = self._definitions("steps", "step")
        yields = self._definitions("yields", "yield")
        checks = {name: self._ask(node) for name, node in self._about("checks", ["step"]).items()}
        symbols = {
            name: Prose(f"${node.prose().strip('$ ')}$", node.place)
            for name, node in self._about("symbols", ["step", "param"]).items()
        }
        case = Case(
            params=params,
            model=model,
            steps=steps,
            require=tuple(map(self._working, _listed(self.entries.get("require")))),
            checks=checks,
            yields=yields,
            symbols=symbols,
            question=_prose(self.entries["question"]),
            parts=tuple(self._part(x, model, steps) for x in _listed(self.entries["parts"], 26)),
            solution=_prose(self.entries["solution"]),
        )
        self.names.check_order(case)
        self.names.check_texts(case)
        return case

    def _section(self, key: str) -> dict[str, Node]:
        """A case's entries add to the shared ones, or replace them by name."""
        return _entries_of(self.shared.get(key)) | _entries_of(self.own.get(key))

    def _definitions(self, key: str, kind: str) -> dict[str, Expression]:
        found = {}
        for name, node in self._section(key).items():
            self.names.define(name, kind, node)
            found[name] = _expression(node, kind)
        return _interleaved(found) if key in self.own and key in self.shared else found

    def _about(self, key: str, kinds: list[str]) -> dict[str, Node]:
        entries = self._section(key)
        uses = {name: node.place for name, node in entries.items()}
        self.names.check_uses(uses, self.names.of(*kinds), f"`{key}` lists {kinds[0]}s.")
        return entries

    def _model(self) -> Model:
        lines = []
        for key, node in _entries_of(self.entries["model"]).items():
            names = tuple(name.strip() for name in key.split(","))
            for name in names:
                self.names.define(name, "variable of the model", node)
            expression = _expression(node, "model")
            for call in expression.calls & {"unknown", "observed"}:
                if not re.match(rf"{call}\(", ast.unparse(expression.node)) or len(names) > 1:
                    node.fail(f"`{call}(...)` needs a line of its own, with one name.")
            lines.append((names, expression))
        return Model(lines)

    def _ask(self, node: Node) -> Expression:
        ask = _expression(node, "ask")
        if ask.calls.isdisjoint(QUERIES):
            node.fail("An ask with no query checks nothing.", "Ask the model, as in P(A, given=B).")
        visible = self.names.of("param", "variable of the model")
        self.names.check_expression(ask, visible, "An ask sees params and the model, not steps.")
        return ask

    def _working(self, node: Node) -> Expression:
        expression = _expression(node, "step")
        visible = self.names.of("param", "step")
        self.names.check_expression(expression, visible, "This sees params and steps.")
        return expression

    def _part(self, node: Node, model: Model, steps: dict[str, Expression]) -> PartSpec:
        entries = node.mapping(PART_KEYS, required=("prompt", "ask", "answer"))
        mistakes = [
            item.mapping(("value", "why"), required=("value", "why"))
            for item in _listed(entries.get("mistakes"), 26)
        ]
        choices = [
            item.mapping(("value", "text", "why"), required=("value", "text"))
            for item in _listed(entries.get("choices"), 26)
        ]
        kind: type[Kind] | None = ChoicePart if choices else None
        kind = KINDS[entries["kind"].one_of(KINDS)] if "kind" in entries else kind
        if bool(kind and kind.has_choices) != (len(choices) > 1):
            node.fail("A choice part, and no other, has two or more `choices`.")
        if choices and mistakes:
            node.fail("A choice part has no `mistakes`.", "Give each wrong choice a `why`.")
        if kind and kind.needs_a_mistake and not mistakes:
            node.fail(f"A {kind.name} part needs a mistake, to offer beside it in multiple choice.")
        for key in _NUMBER_KEYS:
            if key in entries and not (kind := kind or NumberPart).has_decimals:
                entries[key].fail(f"Only a number part has a `{key}`.", "Remove it.")
        part = PartSpec(
            prompt=_prose(entries["prompt"]),
            ask=self._ask(entries["ask"]),
            answer=self._working(entries["answer"]),
            kind=kind,
            decimals=entries["decimals"].whole(0, 10) if "decimals" in entries else None,
            mistakes=tuple(Wrong(self._working(m["value"]), _prose(m["why"])) for m in mistakes),
            choices=tuple(
                Choice(
                    self._working(choice["value"]),
                    _prose(choice["text"]),
                    _prose(choice["why"]) if "why" in choice else None,
                )
                for choice in choices
            ),
            tolerance=_tolerance(entries["tolerance"]) if "tolerance" in entries else None,
        )
        if "unit" not in entries:
            return part
        if entries["unit"].text().lower() not in ("percent", "percentage", "per cent", "%"):
            entries["unit"].fail("The only `unit` is percent.", "Name any other in the prompt.")
        return in_percent(part, model, steps)


def _tolerance(node: Node) -> Tolerance:
    number = r"[0-9]{0,12}\.?[0-9]{1,12}(?:[eE]-?[0-9])?"
    written = re.fullmatch(rf"(?:±|\+/?-)? ?({number}) ?(%?)", node.text())
    if not written:
        fix = "Write `tolerance: 0.05`, or `tolerance: 2%` for a share of the answer."
        node.fail("A tolerance is a plain number, 0 or more.", fix)
    amount = from_text(written[1]) / (100 if written[2] else 1)
    if written[2] and amount >= 1:
        node.fail("A tolerance of 100% or more would accept 0.", "Make it smaller.")
    return Tolerance(amount, bool(written[2]), node.place)


def _interleaved(definitions: dict[str, Expression]) -> dict[str, Expression]:
    """Order shared and case definitions so that each follows what it uses. Cycles stay to fail."""
    ordered: dict[str, Expression] = {}
    waiting = dict(definitions)
    while ready := [name for name, own in waiting.items() if own.names.isdisjoint(waiting)]:
        ordered[ready[0]] = waiting.pop(ready[0])
    return ordered | waiting
