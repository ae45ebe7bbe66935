"""Decides which template each slot holds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from generator.base.chance import Stream
from generator.base.errors import InputError
from generator.base.records import Slot


@dataclass(frozen=True)
class Section:
    templates: tuple[str, ...]
    count: int
    title: str = ""
    points: float | None = None
    opens_with_example: bool = False


def plan_slots(sections: Sequence[Section], seed: str, capacity: Mapping[str, int]) -> list[Slot]:
    """`capacity` holds the number of variants of each template that is known to run out."""
    slots: list[Slot] = []
    used: Counter[str] = Counter()
    for number, section in enumerate(sections):
        title, wanted = section.title, section.count
        for template in _rounds(section, Stream(seed, "slots", number), used, capacity, slots):
            if section.opens_with_example and wanted == section.count:
                # The example rehearses the skill that the first question asks for.
                slots.append(Slot(template, section=title, is_example=True))
                used[template] += 1
                title = ""
            slots.append(Slot(template, section.points, title))
            used[template] += 1
            title, wanted = "", wanted - 1
            if not wanted:
                break
        else:
            found = section.count - wanted
            raise InputError(
                f"{section.count:,} different questions are asked for, but the chosen templates "
                f"have only {found:,}.",
                fix="Ask for fewer, or choose more templates.",
            )
    return slots


def _rounds(
    section: Section,
    stream: Stream,
    used: Counter[str],
    capacity: Mapping[str, int],
    slots: list[Slot],
) -> Iterator[str]:
    """Round after round of the section's templates, until all have run out."""
    start = len(slots)

    def has_room(template: str) -> bool:
        needed = 2 if section.opens_with_example and len(slots) == start else 1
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
