"""The formulas that a case prints, and what lies behind their symbols."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from jinja2 import nodes

from generator.authoring.draws import is_derived, is_drawn
from generator.authoring.template import Case, Story
from generator.base.numbers import Number
from generator.language.definitions import behind, literals, resting_on
from generator.language.expression import Expression
from generator.sets.formulas.far_values import numbers_in
from generator.sets.formulas.stated import stated_limits
from generator.text import jinja_syntax
from generator.text.prose import Prose

_NAMED_CONSTANTS = (math.e, math.pi)


class Symbols:
    """What one case's formulas claim, in one story."""

    filter = "formula"

    def __init__(self, case: Case, story: Story) -> None:
        self.case = case
        self.params = {name: story.params.get(name, own) for name, own in case.params.items()}
        self.drawn = {name for name, own in self.params.items() if is_drawn(own)}
        self._definitions = {**self.params, **case.steps}
        texts = case.solution_texts
        steps = [name for text in texts for name in _in_filter(text, self.filter)]
        self.steps = [name for name in dict.fromkeys(steps) if name in case.steps]
        """Those that go through the filter."""
        parts = case.parts if self.filter == "formula" else ()
        self.answers = [part.answer for part in parts if part.in_symbols]
        self.printed = [*self.answers, *map(self._step, self.steps)]
        """The expressions that are printed in symbols."""
        self.claims = self._claims()
        """Each ask that vouches for a formula, with what the steps say that it comes to."""
        self.asked = case.model.inputs.union(*(ask.names for ask, _ in self.claims))
        """The names that the solver reads."""
        used = self.behind(self.asked.union(*(answer.names for _, answer in self.claims)))
        self.names = [
            name
            for name in self._letters()
            if self.claims
            and not self._is_named_constant(name)
            and not used.isdisjoint(self.behind([name]))
        ]
        hidden = self.behind(self.names) - self._shown()
        self.free = resting_on(hidden.union(self.names) & {*story.words, *self.params}, self.params)
        """The params that differ between the points at which the formulas are compared."""
        self.kept = [
            name
            for name in (*story.words, *self.params)
            if name in used and name not in self.free and not self._is_derived(name)
        ]
        """The others, whose values make one shape of the formulas."""
        self.inputs = [
            name
            for name in (*story.words, *self._definitions)
            if name in used.union(self.behind(self.names)) and not self._is_derived(name)
        ]
        """What can be set without contradicting a definition."""
        self.hidden = [name for name in self.inputs if name in hidden.union(self.names)]
        """The inputs that no formula prints as numbers."""
        self.stated = stated_limits(case)

    def _claims(self) -> list[tuple[Expression, Expression]]:
        case = self.case
        return [
            (ask, answer)
            for ask, answer in (
                *((part.ask, part.answer) for part in case.parts),
                *((ask, self._step(name)) for name, ask in case.checks.items()),
            )
            if answer in self.answers or not set(self.steps).isdisjoint(case.needs(answer))
        ]

    def _letters(self) -> Iterable[str]:
        return self.case.symbols

    @cached_property
    def literals(self) -> set[Number]:
        """The numbers that are written in the model and the asks."""
        lines = (line.expression for line in self.case.model.lines)
        return set(numbers_in(literals([*lines, *(ask for ask, _ in self.claims)])))

    def behind(self, names: Iterable[str]) -> set[str]:
        return behind(names, self._definitions)

    def is_formula(self, own: Expression) -> bool:
        """Whether a claim's side is itself printed in symbols, and is no key in numbers."""
        is_key = any(own is part.answer for part in self.case.parts)
        return own in self.answers or (own.name in self.steps and not is_key)

    def is_stated(self, name: str) -> bool:
        """Whether the question has an equation for this symbol, as in $q = 1 - p$."""
        latex = re.escape(self.case.symbols[name].source.strip("$"))
        equation = rf"(?<![\\\w]){latex}\s*=(?!\s*\\var)|=\s*{latex}\s*[$.,]"
        return any(re.search(equation, text.source) for text in self.case.question_texts)

    def is_tied_unseen(self, name: str) -> bool:
        """A derived param that the model reads as well as its source, as if the two were free."""
        if name not in self.params or not self._is_derived(name) or self.is_stated(name):
            return False
        direct = behind(self.asked, {k: own for k, own in self._definitions.items() if k != name})
        return name in direct and not direct.isdisjoint(self.behind([name]) - {name})

    def _shown(self) -> set[str]:
        """The names that the formulas and the symbols' own LaTeX print as numbers."""
        found = {name for text in self.case.symbols.values() for name in text.uses}
        # An answer keeps its own symbol, whereas the filter writes a step out one level.
        for expression in (*self.answers, *(self.case.steps[name] for name in self.steps)):
            found |= expression.names
        written_out = {k: step for k, step in self.case.steps.items() if k not in self.case.symbols}
        return behind(found, written_out)

    def _step(self, name: str) -> Expression:
        return Expression(name, place=self.case.steps[name].place)

    def _is_derived(self, name: str) -> bool:
        return name in self._definitions and is_derived(self._definitions[name])

    def _is_named_constant(self, name: str) -> bool:
        own = self._definitions.get(name)
        return bool(
            own and not (own.names or is_drawn(own)) and own.evaluate({}) in _NAMED_CONSTANTS
        )


def _in_filter(text: Prose, name: str) -> Iterator[str]:
    if f"| {name}" in text.calls:
        tree = nodes.Template(jinja_syntax.parse(text.source, text.place))
        for call in tree.find_all(nodes.Filter):
            if call.name == name:
                yield from (used.name for used in call.find_all(nodes.Name))


@lru_cache(maxsize=1024)
def symbols_of(case: Case, story: Story) -> Symbols:
    return Symbols(case, story)
