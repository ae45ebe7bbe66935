"""A template, compiled and ready to draw from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from generator.answers.boolean import BooleanPart
from generator.answers.kind import Kind
from generator.answers.leeway import Tolerance
from generator.answers.number import NumberPart
from generator.base.records import Unit
from generator.language.definitions import behind
from generator.language.expression import Expression, Scope
from generator.language.operations import Value
from generator.solver.model import Model
from generator.text.prose import Prose


@dataclass(frozen=True, eq=False)
class Wrong:
    """A listed mistake."""

    value: Expression
    why: Prose


@dataclass(frozen=True, eq=False)
class Choice:
    value: Expression
    text: Prose
    why: Prose | None


@dataclass(frozen=True, eq=False)
class PartSpec:
    prompt: Prose
    ask: Expression
    answer: Expression
    kind: type[Kind] | None
    """None where the answer's own type decides between number and boolean."""
    decimals: int | None
    mistakes: tuple[Wrong, ...]
    choices: tuple[Choice, ...]
    tolerance: Tolerance | None = None
    unit: Unit = ""
    """With 'percent', the ask, the answer and the mistakes all give percentages."""

    def kind_of(self, value: Value) -> type[Kind]:
        return self.kind or (BooleanPart if isinstance(value, bool) else NumberPart)

    @cached_property
    def in_symbols(self) -> bool:
        return self.kind is not None and self.kind.in_symbols

    @property
    def shows_its_value(self) -> bool:
        """Whether the key is the answer's value, and not its expression or a choice's text."""
        return not (self.in_symbols or self.choices)


@dataclass(frozen=True, eq=False)
class Story:
    words: Scope = field(default_factory=dict)
    params: Mapping[str, Expression] = field(default_factory=dict)
    """Params that this story draws differently."""


@dataclass(frozen=True, eq=False)
class Case:
    """One structure that a template can take. Most templates have just one."""

    params: Mapping[str, Expression]
    model: Model
    steps: Mapping[str, Expression]
    require: tuple[Expression, ...]
    checks: Mapping[str, Expression]
    """Steps that are verified against an ask without being asked of the learner."""
    yields: Mapping[str, Expression]
    """Values that the solver finds for the solution to print."""
    symbols: Mapping[str, Prose]
    question: Prose
    parts: tuple[PartSpec, ...]
    solution: Prose
    _needs: dict[Expression, tuple[str, ...]] = field(default_factory=dict)

    def steps_behind(self, names: Iterable[str]) -> tuple[str, ...]:
        """The steps among these names, and all that they rest on, in working order."""
        wanted = behind(names, self.steps)
        return tuple(name for name in self.steps if name in wanted)

    def needs(self, expression: Expression) -> tuple[str, ...]:
        if expression not in self._needs:
            self._needs[expression] = self.steps_behind(expression.names)
        return self._needs[expression]

    @cached_property
    def verified_steps(self) -> tuple[str, ...]:
        """Those that feed an answer or a check, and so may be printed."""
        answers = (name for part in self.parts for name in part.answer.names)
        return self.steps_behind([*answers, *self.checks])

    @cached_property
    def question_texts(self) -> tuple[Prose, ...]:
        """All that a learner reads before answering."""
        choices = (choice.text for part in self.parts for choice in part.choices)
        return (self.question, *(part.prompt for part in self.parts), *choices)

    @cached_property
    def solution_texts(self) -> tuple[Prose, ...]:
        mistakes = (mistake.why for part in self.parts for mistake in part.mistakes)
        choices = (choice.why for part in self.parts for choice in part.choices if choice.why)
        return (self.solution, *mistakes, *choices)

    @cached_property
    def givens(self) -> tuple[str, ...]:
        """The params that can show in the question, by name or through the model."""
        names = {name for text in self.question_texts for name in text.uses}
        calls = {call for text in self.question_texts for call in text.calls}
        if names & self.model.variables.keys() or any(call[0] != "|" for call in calls):
            names |= self.model.inputs
        return tuple(name for name in self.params if name in names)

    @cached_property
    def needs_normal_table(self) -> bool:
        steps = (self.steps[name] for name in self.verified_steps)
        return any("phi" in own.calls for own in (*steps, *(part.answer for part in self.parts)))


@dataclass(frozen=True, eq=False)
class Template:
    id: str
    file: str
    title: str
    level: int
    stories: tuple[Story, ...]
    cases: tuple[Case, ...]
    reference: tuple[str, ...]
    """The words that name it after `gen show`."""
