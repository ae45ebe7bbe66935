"""The numbers, letters and file names that every printed format shares."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from generator.base.normal_table import PLACES, ROWS, entry
from generator.base.numbers import fixed
from generator.base.records import Question, Slot, Version, option_letter
from generator.text.wording.numbers import say_count

PAPER_NAMES = {"a4": "A4", "letter": "US Letter"}


def question_numbers(slots: Iterable[Slot]) -> list[int | None]:
    """Each slot's printed number. A worked example has none."""
    numbers: list[int | None] = []
    count = 0
    for slot in slots:
        count += not slot.is_example
        numbers.append(None if slot.is_example else count)
    return numbers


def part_letters(question: Question) -> list[str]:
    """'a', 'b', ... for the parts, or one empty string where the question has a single part."""
    count = len(question.parts)
    return [option_letter(index).lower() for index in range(count)] if count > 1 else [""] * count


def points_text(points: float | None) -> str:
    """'2 points', or '' where none are set."""
    return "" if points is None else say_count("sheet.points", points)


def total_points(slots: Iterable[Slot]) -> float | None:
    """The points on offer, or None where no question has any."""
    points = [slot.points for slot in slots if slot.points is not None and not slot.is_example]
    return sum(points) if points else None


def worksheet_files(versions: Sequence[Version], split: bool) -> dict[str, Sequence[Version]]:
    """The versions that each file holds, by the end of its name."""
    if not split:
        return {"-worksheet": versions}
    named = zip(_file_labels(versions), versions, strict=True)
    return {f"-worksheet-{name}": [version] for name, version in named}


def _file_labels(versions: Sequence[Version]) -> list[str]:
    """A piece of a file name for each version: letters, digits and hyphens, and all different.

    They differ even where the file system ignores case. Namesakes get their ids.
    """
    names = [_slug(version.label) or "sheet" for version in versions]
    seen = Counter(name.casefold() for name in names)
    taken: set[str] = set()
    labels = []
    for name, version in zip(names, versions, strict=True):
        if seen[name.casefold()] > 1:
            name = f"{name}-{_slug(version.student_id, 30) or version.code}"
        label, copy = name, 1
        while label.casefold() in taken:
            copy += 1
            label = f"{name}-{copy}"
        taken.add(label.casefold())
        labels.append(label)
    return labels


def _slug(text: str, most_bytes: int = 60) -> str:
    text = unicodedata.normalize("NFKC", text)
    kept = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in text)
    return "-".join(kept.split()).encode()[:most_bytes].decode(errors="ignore").strip("-")


def normal_table() -> list[list[str]]:
    """The header, then a row for each tenth of z from 0.0 to 3.4, to 4 decimals."""
    header = ["z", *(f".0{column}" for column in range(10))]
    return [header] + [
        [f"{row / 10:.1f}", *(fixed(entry(10 * row + column), PLACES) for column in range(10))]
        for row in range(ROWS)
    ]
