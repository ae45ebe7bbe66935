"""Compiles a template's file, so that a slip in it is found before anything is drawn."""

import ast
import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar, cast

from generator.answers.choice import ChoicePart
from generator.answers.kind import Kind
from generator.answers.kinds import KINDS
from generator.answers.leeway import Tolerance
from generator.answers.number import NumberPart
from generator.authoring.draws import PARAM_FUNCTIONS
from generator.authoring.names import Names
from generator.authoring.percent import is_percentage, is_proportion, times_100
from generator.authoring.sections import MOST, entries_of, listed, read_expression, read_stories
from generator.authoring.template import Case, Choice, PartSpec, Story, Template, Wrong
from generator.authoring.template_file import CASE_KEYS, TemplateFile, heading
from generator.authoring.yaml_file import Node
from generator.base.errors import Place, TemplateError
from generator.base.numbers import from_text
from generator.language import limits
from generator.language.expression import Expression, Functions
from generator.language.functions import FUNCTIONS
from generator.solver.model import MODEL_FUNCTIONS, Model
from generator.solver.queries import ASK_FUNCTIONS, QUERIES
from generator.text.prose import Prose
from generator.text.vocabulary import TABLES

_NUMBER_KEYS = ("tolerance", "unit")
PART_KEYS = ("prompt", "ask", "answer", "kind", "decimals", "mistakes", "choices", *_NUMBER_KEYS)
_PERCENT_DECIMALS = 2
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


@lru_cache(maxsize=256)
@limits.budget()
def compile_template(source: TemplateFile) -> Template:
    shared = source.parse()
    overrides = [node.mapping(CASE_KEYS) for node in listed(shared.get("cases"), MOST)] or [{}]
    param_names = {
        name
        for entries in (shared, *overrides)
        if "params" in entries
        for name in entries["params"].mapping()
    }
    stories = read_stories(shared.get("stories"), param_names)
    compiled: Compiled = {}
    cases = [_CaseCompiler(source, shared, own, stories, compiled).case() for own in overrides]
    return Template(
        source.id, source.file, *heading(shared), stories, tuple(cases), source.reference
    )


class _CaseCompiler:
    def __init__(
        self,
        source: TemplateFile,
        shared: dict[str, Node],
        own: dict[str, Node],
        stories: tuple[Story, ...],
        compiled: Compiled,
    ) -> None:
        self.shared, self.own, self.compiled = shared, own, compiled
        self.entries = shared | own
        self.names = Names(stories)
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
                self._working(node) for node in listed(self.entries.get("require"), MOST)
            ),
            checks=checks,
            yields=yields,
            symbols=symbols,
            question=self._prose(self.entries["question"]),
            parts=tuple(
                self._part(node, model, steps) for node in listed(self.entries["parts"], 26)
            ),
            solution=self._prose(self.entries["solution"]),
        )
        self.names.check_order(case)
        self.names.check_texts(case)
        return case

    def _section(self, key: str) -> dict[str, Node]:
        """A case's entries add to the shared ones, or replace them by name."""
        shared, own = (
            entries_of(part[key]) if key in part else {} for part in (self.shared, self.own)
        )
        return shared | own

    def _definitions(self, key: str, kind: str) -> dict[str, Expression]:
        found = {}
        for name, node in self._section(key).items():
            self.names.define(name, kind, node)
            found[name] = self._expression(node, kind)
        return _interleaved(found) if key in self.own and key in self.shared else found

    def _about(self, key: str, kinds: list[str]) -> dict[str, Node]:
        entries = self._section(key)
        for name, node in entries.items():
            self.names.check_uses(
                {name: node.place}, self.names.of(*kinds), f"`{key}` lists {kinds[0]}s."
            )
        return entries

    def _model(self) -> Model:
        lines = []
        for key, node in entries_of(self.entries["model"]).items():
            names = tuple(name.strip() for name in key.split(","))
            for name in names:
                self.names.define(name, "variable of the model", node)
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
        visible = self.names.of("param", "variable of the model")
        self.names.check_expression(ask, visible, "An ask sees params and the model, not steps.")
        return ask

    def _working(self, node: Node) -> Expression:
        expression = self._expression(node, "step")
        self.names.check_expression(
            expression, self.names.of("param", "step"), "This sees params and steps."
        )
        return expression

    def _prose(self, node: Node) -> Prose:
        return self._once(node, "text", lambda: Prose(node.prose(), node.place))

    def _expression(self, node: Node, role: str) -> Expression:
        return self._once(node, role, lambda: read_expression(node, _FUNCTIONS[role]))

    def _once(self, node: Node, role: str, make: Callable[[], T]) -> T:
        if (key := (id(node), role)) not in self.compiled:
            self.compiled[key] = make()
        return cast(T, self.compiled[key])

    def _part(self, node: Node, model: Model, steps: dict[str, Expression]) -> PartSpec:
        entries = node.mapping(PART_KEYS, required=("prompt", "ask", "answer"))
        mistakes = [
            item.mapping(("value", "why"), required=("value", "why"))
            for item in listed(entries.get("mistakes"), 26)
        ]
        choices = [
            item.mapping(("value", "text", "why"), required=("value", "text"))
            for item in listed(entries.get("choices"), 26)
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
            tolerance=_tolerance(entries["tolerance"]) if "tolerance" in entries else None,
        )
        if "unit" not in entries:
            return part
        if entries["unit"].text().lower() not in ("percent", "percentage", "per cent", "%"):
            entries["unit"].fail("The only `unit` is percent.", "Name any other in the prompt.")
        return _in_percent(part, model, steps)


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


def _in_percent(part: PartSpec, model: Model, steps: dict[str, Expression]) -> PartSpec:
    """A proportion is scaled here, so that every check sees the number that is asked for."""

    def scaled(own: Expression, role: str = "step") -> Expression:
        if is_percentage(own.node, steps):
            return own
        return Expression(times_100(own.node), _FUNCTIONS[role], own.place)

    decimals = _PERCENT_DECIMALS if part.decimals is None else part.decimals
    part = replace(part, unit="percent", decimals=decimals)
    if is_percentage(part.ask.node) or isinstance(part.ask.node, ast.Compare):
        return part  # A comparison is refused later, as no number at all.
    if not is_proportion(part.ask.node, model):
        raise TemplateError(
            "With `unit: percent`, it is not clear whether this ask is a proportion or a "
            "percentage.",
            part.ask.place,
            "If it is a proportion, write 100 * (...) round the ask, the answer and each mistake. "
            "If it is a percentage already, write (...) / 100 round them.",
        )
    part = replace(part, ask=scaled(part.ask, "ask"))
    if is_percentage(part.answer.node, steps):
        return part
    mistakes = tuple(Wrong(scaled(mistake.value), mistake.why) for mistake in part.mistakes)
    return replace(part, answer=scaled(part.answer), mistakes=mistakes)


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
