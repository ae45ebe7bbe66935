"""A variant's texts as they are printed, but with a traceable mark in place of each value."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from generator.base.errors import Place, shorten
from generator.check.sweep import Trial
from generator.language.expression import Expression, Scope
from generator.language.functions import flatten
from generator.language.operations import Value
from generator.language.syntax import called
from generator.sets.read_back import answer_page
from generator.text.jinja_syntax import place_in
from generator.text.model_syntax import known, source, taken
from generator.text.page import Page
from generator.text.prose import Output, Prose, Slot, Writer
from generator.text.vocabulary import TEXT_FUNCTIONS

_FIRST_MARK = 0xF0000
MARK = "[\U000f0000-\U000ffffd]"
"""Matches the one private-use character that stands for a printed value.

A lint is a pattern over words and values together, so the marks must be in the text. An author's
own characters from this range are left out of the lints' copy, and of that copy only.
"""
_MARKS = "$marks"


class Slip(NamedTuple):
    message: str
    place: Place | None
    fix: str


class Shown(NamedTuple):
    """One `\\var{...}` that prints something other than words."""

    node: ast.expr
    """What it prints, without its filters."""
    filters: set[str]
    value: Value
    text: str
    place: Place | None
    in_math: bool

    @property
    def name(self) -> str:
        return source(self.node)


class _Traced(Prose):
    def _value(self, expression: Expression, slot: Slot) -> Writer:
        plain = super()._value(expression, slot)

        def marked(scope: Scope, out: Output) -> str:
            text = plain(scope, Output()) or ""  # Rounding must not turn a typed = into ≈.
            node, filters = taken(expression.node, scope), set()
            while isinstance(node, ast.Call) and called(node).startswith("| "):
                filters.add(called(node)[2:])
                node = taken(node.args[0], scope)
            value = Expression(node, TEXT_FUNCTIONS).evaluate(scope)
            if all(type(item) is str for item in flatten(value)):
                return re.sub(MARK, "", text)
            marks: list[Shown] = scope[_MARKS]
            marks.append(Shown(node, filters, value, text, expression.place, slot.in_math))
            return chr(_FIRST_MARK + len(marks) - 1)

        return marked


@lru_cache(maxsize=256)
def _traced(prose: Prose) -> _Traced:
    return _Traced(re.sub(MARK, "", prose.source), prose.place)


class Text:
    def __init__(self, prose: Prose, page: Page) -> None:
        self.prose = prose
        self.shown: list[Shown] = []
        page.scope[_MARKS] = self.shown
        self.marked = " ".join(_traced(prose).fill(page).split())

    def at(self, mark: str) -> Shown:
        return self.shown[ord(mark) - _FIRST_MARK]

    def find(self, pattern: str) -> Iterator[re.Match[str]]:
        return re.finditer(pattern, self.marked, re.IGNORECASE)

    def printed(self, marked: str) -> str:
        return re.sub(MARK, lambda mark: self.at(mark[0]).text, marked)

    def quoted(self, marked: str) -> str:
        return shorten(re.sub(MARK, lambda mark: rf"\var{{{self.at(mark[0]).name}}}", marked), 90)

    def place_of(self, marked: str) -> Place:
        """The line that holds these words, as nearly as can be told."""
        if (mark := re.search(MARK, marked)) and (place := self.at(mark[0]).place):
            return place
        return place_in(self.prose.source, self.prose.place, 1, marked)


def find(texts: Iterable[Text], pattern: str) -> Iterator[tuple[Text, re.Match[str]]]:
    return ((text, match) for text in texts for match in text.find(pattern))


class Sample:
    """One variant under the lints, and the others of its case that the sweep made."""

    def __init__(self, trial: Trial, trials: list[Trial]) -> None:
        self.variant, self.case = trial.variant, trial.variant.case
        self.scope = self.variant.solver.scope
        self.siblings = [other.variant for other in trials if other.variant.case is self.case]
        self.several = [self.variant, *self.siblings[:3]]
        """Enough variants that what holds in them all is no coincidence."""
        self.page = answer_page(self.variant)
        texts = (*self.case.question_texts, *self.case.solution_texts)
        self.texts = {own: Text(own, self.page) for own in texts if self._is_used(own, trial)}
        self.question = self.texts[self.case.question]
        self.solution = self.texts[self.case.solution]
        self.asking = [self.texts[prose] for prose in self.case.question_texts]
        pairs = zip(self.case.parts, trial.question.parts, strict=True)
        self.parts = [(spec, part, self.texts[spec.prompt]) for spec, part in pairs]

    def _is_used(self, prose: Prose, trial: Trial) -> bool:
        """A `why` that this variant leaves out may have no value in it."""
        for spec, part in zip(self.case.parts, trial.question.parts, strict=True):
            whys = [own.why for own in spec.mistakes] + [own.why for own in spec.choices if own.why]
            if prose in whys:
                return len(whys) == len(part.mistakes)
        return True

    @cached_property
    def arithmetic(self) -> list[Expression]:
        """All that the solver and the steps work from."""
        case = self.case
        return [
            *(line.expression for line in case.model.lines),
            *(case.steps[name] for name in case.verified_steps),
            *case.checks.values(),
            *(own for part in case.parts for own in (part.ask, part.answer)),
            *(choice.value for part in case.parts for choice in part.choices),
        ]

    def known(self, node: ast.expr) -> Value:
        return known(node, self.scope)

    def walk(self, node: ast.expr) -> Iterator[ast.expr]:
        """Every node, but for the branches that this variant does not take."""
        yield (node := taken(node, self.scope))
        for child in ast.iter_child_nodes(node):
            inner = child.value if isinstance(child, ast.keyword) else child
            if isinstance(inner, ast.expr):
                yield from self.walk(inner)
