"""One drawing of a template: its story, case and params, then its steps and their verification."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from generator.answers.agreement import compare, require_same_key, written
from generator.authoring.draws import CHOOSER, Chooser, is_derived, is_drawn
from generator.authoring.template import Case, PartSpec, Template
from generator.base.chance import digest
from generator.base.errors import InputError, UnfitVariant
from generator.base.messages import shell_command
from generator.base.numbers import NUMBERS
from generator.language.expression import Expression, Scope
from generator.language.operations import Value
from generator.sets.formulas.comparison import checked_points, is_left_to_points
from generator.solver.queries import QUERIES
from generator.solver.solver import Solver

_COUNTING = QUERIES.keys() | {"at"}

Solved = dict[tuple[object, ...], tuple[Value, str]]
"""The solver's answers so far, by ask and the params behind it."""


class Verified(NamedTuple):
    """A part's answer from the steps, with which the solver agrees."""

    value: Value
    decimals: int | None
    """None unless the answer is a number to be typed."""
    method: str
    expected: Value
    """The solver's value."""


class Variant:
    def __init__(
        self,
        template: Template,
        chooser: Chooser,
        chosen: Scope | None = None,
        forced: Collection[str] = (),
    ) -> None:
        """Draw whatever `chosen` does not set. It may set `story` and `case`, counted from 1.

        It may set a derived param or a step only where `forced` names it.
        """
        chosen = chosen or {}
        self.template = template
        self.story_number: int = chosen.get("story") or chooser.below(len(template.stories)) + 1
        self.case_number: int = chosen.get("case") or chooser.below(len(template.cases)) + 1
        self.story = story = template.stories[self.story_number - 1]
        self.case: Case = template.cases[self.case_number - 1]
        self.definitions = {
            name: story.params.get(name, own) for name, own in self.case.params.items()
        }
        self.params: Scope = {name: chosen.get(name, word) for name, word in story.words.items()}
        """The story's words and the params."""
        self.params[CHOOSER] = chooser
        for name, definition in self.definitions.items():
            if name in chosen and (name in forced or not is_derived(definition)):
                self.params[name] = chosen[name]
                continue
            self.params[name] = definition.evaluate(self.params)
            if chosen.get(name, self.params[name]) != self.params[name]:
                fix = f"Set {', '.join(sorted(definition.names))} instead."
                raise InputError(f"`{name}` follows from other params.", definition.place, fix)
        del self.params[CHOOSER]
        self.values: Scope = dict(self.params)
        """The params, and the steps worked out so far."""
        for name in forced:
            self.values[name] = chosen[name]

    def redrawn(self, chooser: Chooser, fixed: Scope) -> "Variant":
        """The same story and case with these values, whatever their definitions say."""
        chosen = {"story": self.story_number, "case": self.case_number, **fixed}
        return Variant(self.template, chooser, chosen, fixed)

    @cached_property
    def identity(self) -> str:
        givens = (self.params[name] for name in self.case.givens)
        return digest(self.story_number, self.case_number, *map(written, givens), size=8)

    @cached_property
    def solver(self) -> Solver:
        return Solver(self.case.model, self.params)

    def work_out(self, expression: Expression) -> Value:
        """An expression's value, after only the steps that it needs."""
        self._take_steps(self.case.needs(expression))
        return expression.evaluate(self.values)

    def _take_steps(self, names: tuple[str, ...]) -> None:
        for name in names:
            if name not in self.values:
                self.values[name] = self.case.steps[name].evaluate(self.values)

    def check_requirements(self) -> None:
        for condition in self.case.require:
            if not self.work_out(condition):
                raise UnfitVariant("These numbers fail a `require` line.", condition.place)

    def _solve(self, ask: Expression, solved: Solved) -> tuple[Value, str]:
        """Variants that differ only in what this ask cannot see pose the same problem."""
        problem = (self.case, ask, *map(self.params.get, ask.names | self.case.model.inputs))
        if problem not in solved:
            solved[problem] = self.solver.answer(ask)
        return solved[problem]

    def verify(self, solved: Solved | None = None) -> list[Verified]:
        """Solve each ask from the model alone, and compare with the steps."""
        solved = {} if solved is None else solved
        found = [self._solve(part.ask, solved) for part in self.case.parts]
        self.solver.validate()
        self._take_steps(self.case.verified_steps)
        answers = []
        for part, (expected, method) in zip(self.case.parts, found, strict=True):
            value = part.answer.evaluate(self.values)
            decimals = _decimals(part, value, expected)
            if decimals is not None or not is_left_to_points(self, part.ask, value, expected):
                compare(value, expected, decimals, part.answer)
            answers.append(Verified(value, decimals, method, expected))
        for name, ask in self.case.checks.items():
            value, expected = self.values[name], self._solve(ask, solved)[0]
            if not is_left_to_points(self, ask, value, expected):
                compare(value, expected, None, self.case.steps[name])
        checked_points(self)
        for part, answer in zip(self.case.parts, answers, strict=True):
            if answer.decimals is not None and isinstance(answer.value, NUMBERS):
                require_same_key(answer.value, answer.expected, answer.decimals, part.answer)
        return answers

    def settings(self) -> dict[str, Value]:
        """The story, case and drawn params, which fix this variant; or those before a fault."""
        numbers = {"story": self.story_number} if len(self.template.stories) > 1 else {}
        numbers |= {"case": self.case_number} if len(self.template.cases) > 1 else {}
        drawn = (name for name, own in self.definitions.items() if is_drawn(own))
        return numbers | {name: self.params[name] for name in drawn if name in self.params}

    def command(self) -> str:
        return show_command(self.template, self.settings())


def show_command(template: Template, settings: Scope, *more: str) -> str:
    sets = (word for name in settings for word in ("--set", f"{name}={written(settings[name])}"))
    return shell_command(["gen", "show", *template.reference, *sets, *more])


def _decimals(part: PartSpec, value: Value, expected: Value) -> int | None:
    if isinstance(value, bool) or not part.kind_of(value).has_decimals:
        return None
    if part.decimals is not None:
        return part.decimals
    # Only what is always a count: a hint that this one answer is whole could give it away.
    is_count = isinstance(value, int) and isinstance(expected, int) and part.ask.calls <= _COUNTING
    return 0 if is_count else 3
