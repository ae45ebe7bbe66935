"""Compiles a template's file, checking every key and name before anything is drawn."""

import ast
import keyword
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar, cast

from generator.base.errors import Place, TemplateError, suggest
from generator.base.expression import CONSTANTS, Expression, Functions, UnknownFunction
from generator.base.functions import FUNCTIONS, make_list
from generator.base.operations import Value
from generator.build.draws import DRAWS, PARAM_FUNCTIONS
from generator.build.template import Case, Choice, PartSpec, Story, Template, Wrong
from generator.build.template_file import CASE_KEYS, TemplateFile, heading
from generator.build.yaml_file import Node
from generator.solver.model import DISTRIBUTIONS, MODEL_FUNCTIONS, Model
from generator.solver.queries import ASK_FUNCTIONS, QUERIES
from generator.text.prose import Prose
from generator.text.vocabulary import TABLES

PART_KEYS = ("prompt", "ask", "answer", "kind", "decimals", "mistakes", "choices")
_RESERVED = frozenset({"story", "case", "loop", "none", *CONSTANTS})
_MOST = 100
"""Stories, cases, or entries of one section. Parts, mistakes and choices have 26 letters."""

_FUNCTIONS: dict[str, Functions] = {
    "param": PARAM_FUNCTIONS,
    "model": MODEL_FUNCTIONS,
    "step": FUNCTIONS,
    "ask": ASK_FUNCTIONS,
    "yield": {**ASK_FUNCTIONS, **TABLES},
}
T = TypeVar("T")
Compiled = dict[tuple[int, str], object]
"""What each node became, so that cases compile what they share only once."""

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
def compile_template(source: TemplateFile) -> Template:
    shared = source.parse()
    overrides = [node.mapping(CASE_KEYS) for node in _listed(shared.get("cases"), _MOST)] or [{}]
    param_names = {
        name
        for entries in (shared, *overrides)
        if "params" in entries
        for name in entries["params"].mapping()
    }
    stories = _stories(shared.get("stories"), param_names)
    compiled: Compiled = {}
    cases = [_CaseCompiler(source, shared, own, stories, compiled).case() for own in overrides]
    return Template(
        source.id, source.file, *heading(shared), stories, tuple(cases), source.reference
    )


def _listed(node: Node | None, most: int) -> list[Node]:
    items = node.items() if node else []
    if len(items) > most:
        items[most].fail(f"There are more than {most} of these.")
    return items


def _entries(node: Node) -> dict[str, Node]:
    if len(entries := node.mapping()) > _MOST:
        node.fail(f"This section has more than {_MOST} entries.")
    return entries


def _source(node: Node) -> str:
    """An expression's text. A YAML list under its key stands for a list."""
    if isinstance(node.value, list):
        return f"[{', '.join(map(_source, node.value))}]"
    return node.text()


def _expression(node: Node, functions: Functions) -> Expression:
    try:
        return Expression(_source(node), functions, node.place)
    except UnknownFunction as error:
        error.fix = next((fix for table, fix in _MISPLACED if error.name in table), error.fix)
        if re.search(rf"\b{error.name}\b(?!\s*\()", _source(node)):
            error.fix = f"Write * to multiply: {error.name} * (...)."
        raise


def _check_name(name: str, node: Node) -> None:
    # Python would read a look-alike, such as the micro sign, as another letter.
    if not name.isidentifier() or name[0] == "_" or not unicodedata.is_normalized("NFKC", name):
        fix = "Use letters, digits and _, starting with a letter. In { }, quote text with a comma."
        raise TemplateError(f"`{name}` cannot be a name.", node.key_place, fix)
    if keyword.iskeyword(name) or name in _RESERVED:
        raise TemplateError(f"`{name}` is a reserved word.", node.key_place, "Choose another name.")


def _stories(node: Node | None, params: Collection[str]) -> tuple[Story, ...]:
    stories: list[Story] = []
    for item in _listed(node, _MOST):
        entries = item.mapping()
        for name, value in entries.items():
            if value.value == "":
                fix = "In { }, a comma ends a value: put text that holds one in quotes."
                raise TemplateError(f"`{name}` has no value in this story.", value.key_place, fix)
            _check_name(name, value)
        words = {name: _words(value) for name, value in entries.items() if name not in params}
        if stories and (odd := sorted(words.keys() ^ stories[0].words.keys())):
            fix = "Give every story the same keys. In { }, put text that holds a comma in quotes."
            item.fail(f"This story and the first differ in their keys: {', '.join(odd)}.", fix)
        own = {name: _expression(entries[name], PARAM_FUNCTIONS) for name in entries.keys() - words}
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
        self,
        source: TemplateFile,
        shared: dict[str, Node],
        own: dict[str, Node],
        stories: tuple[Story, ...],
        compiled: Compiled,
    ) -> None:
        self.shared, self.own, self.stories, self.compiled = shared, own, stories, compiled
        self.entries = shared | own
        self.kinds = dict.fromkeys(stories[0].words, "story word")
        """What each name defined so far is."""
        for key in ("model", "question", "parts", "solution"):
            if key not in self.entries or not self.entries[key].value:
                raise TemplateError(f"`{key}` is missing.", Place(source.file))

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
            require=tuple(
                self._working(node) for node in _listed(self.entries.get("require"), _MOST)
            ),
            checks=checks,
            yields=yields,
            symbols=symbols,
            question=self._prose(self.entries["question"]),
            parts=tuple(self._part(node) for node in _listed(self.entries["parts"], 26)),
            solution=self._prose(self.entries["solution"]),
        )
        self._check_order(case)
        self._check_texts(case)
        return case

    def _section(self, key: str) -> dict[str, Node]:
        """A case's entries add to the shared ones, or replace them by name."""
        shared, own = (
            _entries(part[key]) if key in part else {} for part in (self.shared, self.own)
        )
        return shared | own

    def _define(self, name: str, kind: str, node: Node) -> None:
        _check_name(name, node)
        if name in self.kinds:
            message = f"`{name}` is already a {self.kinds[name]}."
            raise TemplateError(message, node.key_place, "Choose another name.")
        self.kinds[name] = kind

    def _definitions(self, key: str, kind: str) -> dict[str, Expression]:
        found = {}
        for name, node in self._section(key).items():
            self._define(name, kind, node)
            found[name] = self._expression(node, kind)
        return _interleaved(found) if key in self.own and key in self.shared else found

    def _about(self, key: str, kinds: list[str]) -> dict[str, Node]:
        entries = self._section(key)
        for name, node in entries.items():
            self._check_uses({name: node.place}, self._of(*kinds), f"`{key}` lists {kinds[0]}s.")
        return entries

    def _model(self) -> Model:
        lines = []
        for key, node in _entries(self.entries["model"]).items():
            names = tuple(name.strip() for name in key.split(","))
            for name in names:
                self._define(name, "variable of the model", node)
            expression = self._expression(node, "model")
            for call in expression.calls & {"unknown", "observed"}:
                if not re.match(rf"{call}\(", ast.unparse(expression.node)) or len(names) > 1:
                    node.fail(f"`{call}(...)` needs a line of its own, with one name.")
            lines.append((names, expression))
        return Model(lines)

    def _ask(self, node: Node) -> Expression:
        ask = self._expression(node, "ask")
        if ask.calls.isdisjoint(QUERIES):
            node.fail("An ask with no query checks nothing.", "Ask the model, as in P(A, given=B).")
        visible = self._of("param", "variable of the model")
        self._check_expression(ask, visible, "An ask sees params and the model, not steps.")
        return ask

    def _working(self, node: Node) -> Expression:
        expression = self._expression(node, "step")
        self._check_expression(expression, self._of("param", "step"), "This sees params and steps.")
        return expression

    def _prose(self, node: Node) -> Prose:
        return self._once(node, "text", lambda: Prose(node.prose(), node.place))

    def _expression(self, node: Node, role: str) -> Expression:
        return self._once(node, role, lambda: _expression(node, _FUNCTIONS[role]))

    def _once(self, node: Node, role: str, make: Callable[[], T]) -> T:
        if (key := (id(node), role)) not in self.compiled:
            self.compiled[key] = make()
        return cast(T, self.compiled[key])

    def _part(self, node: Node) -> PartSpec:
        entries = node.mapping(PART_KEYS, required=("prompt", "ask", "answer"))
        mistakes = [
            item.mapping(("value", "why"), required=("value", "why"))
            for item in _listed(entries.get("mistakes"), 26)
        ]
        choices = [
            item.mapping(("value", "text", "why"), required=("value", "text"))
            for item in _listed(entries.get("choices"), 26)
        ]
        kinds = ("number", "boolean", "choice", "formula")
        kind = entries["kind"].one_of(kinds) if "kind" in entries else "choice" if choices else None
        if (kind == "choice") != (len(choices) > 1):
            node.fail("A choice part, and no other, has two or more `choices`.")
        if choices and mistakes:
            node.fail("A choice part has no `mistakes`.", "Give each wrong choice a `why`.")
        if kind == "formula" and not mistakes:
            node.fail("A formula part needs a mistake, to offer beside it in multiple choice.")
        return PartSpec(
            prompt=self._prose(entries["prompt"]),
            ask=self._ask(entries["ask"]),
            answer=self._working(entries["answer"]),
            kind=kind,
            decimals=entries["decimals"].whole(0, 10) if "decimals" in entries else None,
            mistakes=tuple(
                Wrong(self._working(m["value"]), self._prose(m["why"])) for m in mistakes
            ),
            choices=tuple(
                Choice(
                    self._working(choice["value"]),
                    self._prose(choice["text"]),
                    self._prose(choice["why"]) if "why" in choice else None,
                )
                for choice in choices
            ),
        )

    def _of(self, *kinds: str) -> set[str]:
        return {name for name, kind in self.kinds.items() if kind in (*kinds, "story word")}

    def _check_order(self, case: Case) -> None:
        for story in self.stories:
            params = [((name,), story.params.get(name, own)) for name, own in case.params.items()]
            self._check_sequence(params, self._of(), "A param sees only the params above it.")
        lines = [(line.names, line.expression) for line in case.model.lines]
        rule = "The model sees only params and the variables above."
        self._check_sequence(lines, self._of("param"), rule)
        steps = [((name,), step) for name, step in case.steps.items()]
        self._check_sequence(
            steps, self._of("param"), "A step sees only params and the steps above."
        )
        yields = [((name,), value) for name, value in case.yields.items()]
        visible = self._of("param", "variable of the model")
        self._check_sequence(yields, visible, "A yield sees params and the model, not steps.")
        for _, value in yields:
            if value.calls.isdisjoint(QUERIES):
                raise TemplateError("A yield with no query is unchecked arithmetic.", value.place)

    def _check_sequence(
        self, lines: Iterable[tuple[tuple[str, ...], Expression]], visible: set[str], rule: str
    ) -> None:
        for names, expression in lines:
            self._check_expression(expression, visible, rule)
            visible.update(names)

    def _check_texts(self, case: Case) -> None:
        visible = self._of("param", "variable of the model")
        for text in (*case.question_texts, *case.symbols.values()):
            self._check_uses(text.uses, visible, "A question prints givens; it cannot see steps.")
        visible |= {*case.verified_steps, *case.yields}
        rule = "It feeds no answer, so nothing checks it. Verify it under `checks` to print it."
        for text in case.solution_texts:
            self._check_uses(text.uses, visible, rule)

    def _check_expression(self, expression: Expression, visible: set[str], rule: str) -> None:
        self._check_uses(dict.fromkeys(sorted(expression.names), expression.place), visible, rule)

    def _check_uses(self, uses: Mapping[str, Place | None], visible: set[str], rule: str) -> None:
        for name, place in uses.items():
            if name in self.kinds and name not in visible:
                message = f"`{name}` is a {self.kinds[name]} that cannot be used here."
                raise TemplateError(message, place, rule)
            if name not in visible:
                raise TemplateError(
                    f"Unknown name `{name}`.", place, suggest(name, sorted(visible))
                )


def _interleaved(definitions: dict[str, Expression]) -> dict[str, Expression]:
    """Order shared and case definitions so that each follows what it uses. Cycles stay to fail."""
    ordered: dict[str, Expression] = {}
    while ready := next(
        (
            name
            for name, expression in definitions.items()
            if name not in ordered and expression.names & definitions.keys() <= ordered.keys()
        ),
        None,
    ):
        ordered[ready] = definitions[ready]
    return ordered | definitions
