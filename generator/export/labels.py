"""The numbers, letters and file names that every printed format shares."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count

from generator.base.normal_table import PLACES, ROWS, entry
from generator.base.numbers import fixed
from generator.base.records import Part, Question, Slot, Version, option_letter
from generator.text.wording.numbers import say_count

PAPER_NAMES = {"a4": "A4", "letter": "US Letter"}


def question_numbers(slots: Iterable[Slot]) -> list[int | None]:
    """Each slot's printed number. A worked example has none."""
    numbers = count(1)
    return [None if slot.is_example else next(numbers) for slot in slots]


def part_label(index: int, parts: int, form: str = "({})") -> str:
    """'(a)' for the first of several parts. A question's only part has none."""
    return form.format(option_letter(index).lower()) if parts > 1 else ""


def labelled(question: Question, form: str = "({})") -> list[tuple[str, Part]]:
    parts = question.parts
    return [(part_label(index, len(parts), form), part) for index, part in enumerate(parts)]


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
    # Names differ even where the file system ignores case. Namesakes get their ids.
    names = [_slug(version.label) or "sheet" for version in versions]
    seen = Counter(name.casefold() for name in names)
    taken: set[str] = set()
    files: dict[str, Sequence[Version]] = {}
    for name, version in zip(names, versions, strict=True):
        if seen[name.casefold()] > 1:
            name = f"{name}-{_slug(version.student_id, 30) or version.code}"
        candidates = (f"{name}-{copy}" if copy > 1 else name for copy in count(1))
        label = next(each for each in candidates if each.casefold() not in taken)
        taken.add(label.casefold())
        files[f"-worksheet-{label}"] = [version]
    return files


def _slug(text: str, most_bytes: int = 60) -> str:
    """A piece of a file name: letters, digits and hyphens."""
    text = unicodedata.normalize("NFKC", text)
    kept = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in text)
    return "-".join(kept.split()).encode()[:most_bytes].decode(errors="ignore").strip("-")


@cache
def normal_table() -> tuple[tuple[str, ...], ...]:
    """The header, then a row for each tenth of z from 0.0 to 3.4, to 4 decimals."""
    rows = (
        (f"{row / 10:.1f}", *(fixed(entry(10 * row + column), PLACES) for column in range(10)))
        for row in range(ROWS)
    )
    return (("z", *(f".0{column}" for column in range(10))), *rows)
