"""Decides which template each slot holds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from generator.base.chance import Stream
from generator.base.errors import InputError
from generator.base.records import Slot
from generator.sets.recipe import Pick


def plan_slots(sections: Sequence[Pick], seed: str, capacity: Mapping[str, int]) -> list[Slot]:
    """Each section lists all its templates. `capacity` counts the variants of any that ran out."""
    slots: list[Slot] = []
    used: Counter[str] = Counter()
    for number, section in enumerate(sections):
        title, found = section.title, 0
        for template in _rounds(section, Stream(seed, "slots", number), used, capacity, slots):
            if section.example and not found:
                # The example rehearses the skill that the first question asks for.
                slots.append(Slot(template, section=title, is_example=True))
                used[template] += 1
                title = ""
            slots.append(Slot(template, section.points, title))
            used[template] += 1
            title, found = "", found + 1
            if found == section.count:
                break
        else:
            raise InputError(
                f"{section.count:,} different questions are asked for, but the chosen templates "
                f"have only {found:,}.",
                fix="Ask for fewer, or choose more templates.",
            )
    return slots


def _rounds(
    section: Pick,
    stream: Stream,
    used: Counter[str],
    capacity: Mapping[str, int],
    slots: list[Slot],
) -> Iterator[str]:
    """Round after round of the section's templates, until all have run out."""
    start = len(slots)

    def has_room(template: str) -> bool:
        needed = 2 if section.example and len(slots) == start else 1
        return template not in capacity or used[template] + needed <= capacity[template]

    for round_number in count():
        waiting = _spread(section.templates, stream)
        if round_number == 0:
            # Skills that earlier sections have not used come first.
            waiting.sort(key=lambda template: used[template] > 0)
        if not any(map(has_room, waiting)):
            return
        while waiting := list(filter(has_room, waiting)):
            repeats = len(waiting) > 1 and bool(slots) and slots[-1].template == waiting[0]
            yield waiting.pop(repeats)


def _spread(templates: Sequence[str], stream: Stream) -> list[str]:
    """Shuffle, keeping each topic's templates evenly spaced."""
    by_topic = defaultdict(list)
    for template in templates:
        by_topic[template.partition("/")[0]].append(template)
    positions = {}
    for members in by_topic.values():
        offset = stream.below(1000) / 1000
        for rank, template in enumerate(stream.shuffled(members)):
            positions[template] = (rank + offset) / len(members)
    return sorted(templates, key=positions.__getitem__)
