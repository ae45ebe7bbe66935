"""Fills the grid of slots by versions."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from generator.authoring.template_file import TemplateFile
from generator.base.chance import digest
from generator.base.records import Question, Slot
from generator.sets.columns import Column, Job, Order, draw_columns
from generator.sets.plan import plan_slots
from generator.sets.recipe import Pick

_CELLS_WORTH_WORKERS = 250


def fill_grid(
    job: Job, sections: Sequence[Pick], sources: Mapping[str, TemplateFile], workers: int
) -> tuple[list[Slot], list[tuple[Question, ...]]]:
    """The slots, and each version's questions. Plans again whenever a template runs out."""
    columns: dict[str, list[Column]] = {id: [] for id in sources}
    capacity: dict[str, int] = {}
    versions = range(len(job.version_keys))
    while True:
        slots, orders = plan_slots(sections, job.seed, capacity), []
        for id, count in Counter(slot.template for slot in slots).items():
            if wanted := range(len(columns[id]), count):
                taken = [{column[at][0] for column in columns[id]} for at in versions]
                orders.append(Order(sources[id], wanted, taken))
        if not orders:
            break
        for order, drawn in zip(orders, _draw_all(job, orders, workers), strict=True):
            columns[order.source.id] += drawn
            if len(drawn) < len(order.slots):
                capacity[order.source.id] = len(columns[order.source.id])
    waiting = {id: iter(drawn) for id, drawn in columns.items()}
    placed = [[question for _, question in next(waiting[slot.template])] for slot in slots]
    return slots, list(zip(*placed, strict=True))


def _draw_all(job: Job, orders: list[Order], workers: int) -> Iterable[list[Column]]:
    cells = sum(len(order.slots) for order in orders) * len(job.version_keys)
    if min(workers, len(orders)) < 2 or cells < _CELLS_WORTH_WORKERS:
        return map(partial(draw_columns, job), orders)
    from generator.base.workers import map_in_processes

    return map_in_processes(partial(draw_columns, job), orders, workers)


def content_hash(slots: Sequence[Slot], questions: Sequence[Question]) -> str:
    """A hash of all that one version prints."""
    printed = []
    for slot, question in zip(slots, questions, strict=True):
        printed += [f"{slot.section} {slot.points} {slot.is_example}"]
        printed += [question.question, question.solution]
        for part in question.parts:
            printed += [part.prompt, part.shown + part.unit, *(part.accept or ())]
            printed += [option.text for option in part.options]
            printed += [mistake.shown + mistake.why for mistake in part.mistakes]
    return digest("\0".join(printed))
