"""Draws one template's questions for all its slots and versions, without repeats.

A cell depends only on the seed and on the cells of the same template in earlier slots and
versions. So growing a set changes nothing in it, and templates can be drawn side by side.
"""

from collections.abc import Sequence
from typing import NamedTuple

from generator.authoring.compiling import compile_template
from generator.authoring.template_file import TemplateFile
from generator.base.chance import Stream, digest
from generator.base.errors import UnfitVariant
from generator.base.records import Question
from generator.language import limits
from generator.sets.question import make_question, never_fit
from generator.sets.variant import Solved, Variant

Column = list[tuple[str, Question]]
"""One slot's questions, by version, each after the hash of how it reads."""


class Job(NamedTuple):
    """What all the cells of a set share."""

    seed: str
    version_keys: Sequence[str]
    versions_differ: bool
    multiple_choice: bool


class Order(NamedTuple):
    source: TemplateFile
    slots: range
    """Which of the template's own slots to draw."""
    taken: Sequence[set[str]]
    """For each version, what the template's earlier slots already hold."""


def draw_columns(job: Job, order: Order) -> list[Column]:
    """A column for each slot; fewer where the template runs out of variants."""
    drawer = _Drawer(order.source)
    columns: list[Column] = []
    for slot in order.slots:
        column: Column = []
        in_slot: set[str] = set()
        for key, in_version in zip(job.version_keys, order.taken, strict=True):
            stream = Stream(job.seed, order.source.id, slot, key)
            cell = drawer.unseen(stream, in_version, in_slot)
            if cell is None and in_slot:
                in_slot.clear()
                cell = drawer.unseen(stream, in_version, in_slot)
            if cell is None:
                return columns
            reading, question = cell
            in_version.add(reading)
            if job.versions_differ:
                in_slot.add(reading)
            if job.multiple_choice:
                from generator.answers.options.multiple_choice import with_options

                question = with_options(question, Stream(job.seed, "options", reading, key))
            column.append((reading, question))
        columns.append(column)
    return columns


class _Drawer:
    def __init__(self, source: TemplateFile) -> None:
        self.template = compile_template(source)
        self.solved: Solved = {}
        self.readings: dict[str, str] = {}
        """By variant identity, so that a repeat is noticed before it is solved."""

    def unseen(
        self, stream: Stream, in_version: set[str], in_slot: set[str]
    ) -> tuple[str, Question] | None:
        # After this many repeats, one last unseen variant would be missed once in 10**8 times.
        for _ in range(60 + 20 * (len(in_version) + len(in_slot))):
            if found := self._fit(stream, in_version, in_slot):
                return found
        return None

    @limits.budget()
    def _fit(
        self, stream: Stream, in_version: set[str], in_slot: set[str]
    ) -> tuple[str, Question] | None:
        """The next fit variant, with its reading; or None where it is a repeat."""
        for _ in range(limits.REDRAWS):
            variant = Variant(self.template, stream)
            reading = self.readings.get(variant.identity)
            if reading in in_version or reading in in_slot:
                return None
            try:
                question = make_question(variant, self.solved)
            except UnfitVariant as problem:
                unfit = problem
                continue
            reading = self.readings[variant.identity] = reading_of(question)
            return None if reading in in_version or reading in in_slot else (reading, question)
        raise never_fit(self.template, unfit)


def reading_of(question: Question) -> str:
    """A hash of what the learner reads: two questions that read alike are the same question."""
    options = (option.text for part in question.parts for option in part.options)
    return digest(question.question, *(part.prompt for part in question.parts), *options, size=8)
