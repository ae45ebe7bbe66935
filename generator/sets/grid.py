"""Fills the grid of slots by versions."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from generator.authoring.template_file import TemplateFile
from generator.base.chance import digest
from generator.base.records import Question, Slot
from generator.sets.columns import Column, Order, draw_columns
from generator.sets.plan import Section, plan_slots

_CELLS_WORTH_WORKERS = 250


def fill_grid(
    sections: Sequence[Section],
    sources: Mapping[str, TemplateFile],
    seed: str,
    version_keys: Sequence[str],
    *,
    versions_differ: bool,
    multiple_choice: bool,
    workers: int,
) -> tuple[list[Slot], list[tuple[Question, ...]]]:
    """The slots, and each version's questions. Plans again whenever a template runs out."""
    columns: dict[str, list[Column]] = {id: [] for id in sources}
    capacity: dict[str, int] = {}
    while True:
        slots = plan_slots(sections, seed, capacity)
        orders = [
            Order(
                sources[id],
                seed,
                version_keys,
                range(len(columns[id]), count),
                [{column[at][0] for column in columns[id]} for at in range(len(version_keys))],
                versions_differ,
                multiple_choice,
            )
            for id, count in Counter(slot.template for slot in slots).items()
            if count > len(columns[id])
        ]
        if not orders:
            break
        for order, drawn in zip(orders, _draw_all(orders, workers), strict=True):
            columns[order.source.id] += drawn
            if len(drawn) < len(order.slots):
                capacity[order.source.id] = len(columns[order.source.id])
    waiting = {id: iter(drawn) for id, drawn in columns.items()}
    placed = [[question for _, question in next(waiting[slot.template])] for slot in slots]
    return slots, list(zip(*placed, strict=True))


def _draw_all(orders: list[Order], workers: int) -> Iterable[list[Column]]:
    cells = sum(len(order.slots) * len(order.version_keys) for order in orders)
    if min(workers, len(orders)) < 2 or cells < _CELLS_WORTH_WORKERS:
        return map(draw_columns, orders)
    from generator.base.workers import map_in_processes

    return map_in_processes(draw_columns, orders, workers)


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
