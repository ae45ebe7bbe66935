"""The numbers, letters and short wordings that every printed format shares."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from generator.base.messages import counted
from generator.base.normal_table import PLACES, ROWS, entry
from generator.base.numbers import fixed
from generator.base.records import FILLER_WHY, Part, Question, QuestionSet, Slot, Version

PAPER_NAMES = {"a4": "A4", "letter": "US Letter"}
_LONGEST_FRACTION = 9
NORMAL_TABLE_TITLE = "The standard normal distribution"
NORMAL_TABLE_NOTE = (
    r"Each entry is $\Phi(z) = P(Z \le z)$. The row gives $z$ to one decimal place and the column "
    r"gives the second. Below zero, use $\Phi(-z) = 1 - \Phi(z)$."
)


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


def option_letter(index: int) -> str:
    """'A' for 0, 'Z' for 25, 'AA' for 26."""
    before, last = divmod(index, 26)
    return (option_letter(before - 1) if before else "") + chr(ord("A") + last)


def correct_letter(part: Part) -> str:
    """The right option's letter, or '' where the part has no options."""
    return next((option_letter(i) for i, option in enumerate(part.options) if option.correct), "")


def with_minus(shown: str) -> str:
    """A shown value for print: a negative number gets a true minus sign."""
    return re.sub(r"^-(?=\d)", "−", shown)


def with_unit(part: Part, shown: str) -> str:
    return f"{shown}%" if part.unit == "percent" else shown


def printed(part: Part, shown: str) -> str:
    """One of a part's answers, mistakes, bounds or options, as people read it."""
    return with_unit(part, with_minus(shown))


def key_answer(part: Part) -> str:
    """Inline Markdown for the answer in a key: '0.161', or 'B: 0.161' among options."""
    letter, shown = correct_letter(part), printed(part, part.shown)
    return f"{letter}: {shown}" if letter else shown


def brief_answer(part: Part) -> str:
    """Inline Markdown for the answer in a key's grid: '0.161', or just 'B' among options."""
    return correct_letter(part) or printed(part, part.shown)


def exact_answer(part: Part) -> str:
    """'19/118', or '' where the fraction is long or would be of a percentage."""
    exact = part.exact or ""
    is_short = "/" in exact and len(exact) <= _LONGEST_FRACTION
    return with_minus(exact) if is_short and not part.unit else ""


def accepted_range(part: Part) -> str:
    """'0.160 to 0.162', or '' where only the shown answer or one option is right."""
    if part.options or not part.accept or part.accept[0] == part.accept[1]:
        return ""
    return " to ".join(printed(part, bound) for bound in part.accept)


def wrong_answers(part: Part) -> list[tuple[str, str]]:
    """The wrong answers to expect, as (inline Markdown, Markdown saying what it reveals)."""
    if not part.options:
        return [(printed(part, mistake.shown), mistake.why) for mistake in part.mistakes]
    return [
        (f"{option_letter(index)}: {printed(part, option.text)}", option.why)
        for index, option in enumerate(part.options)
        if option.why not in ("", FILLER_WHY) and not option.correct
    ]


def points_text(points: float | None) -> str:
    """'2 points', or '' where none are set."""
    return "" if points is None else counted(points, "point")


def total_points(slots: Iterable[Slot]) -> float | None:
    """The points on offer, or None where no question has any."""
    points = [slot.points for slot in slots if slot.points is not None and not slot.is_example]
    return sum(points) if points else None


def version_name(question_set: QuestionSet, version: Version) -> str:
    """'Version 2', 'Ada Byron (0042)' under a roster, or '' for a lone unnamed version."""
    if question_set.from_roster:
        return f"{version.label} ({version.student_id})" if version.student_id else version.label
    return f"Version {version.label}" if len(question_set.versions) > 1 else ""


def file_labels(versions: Sequence[Version]) -> list[str]:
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


def needs_normal_table(version: Version) -> bool:
    return any(question.needs_normal_table for question in version.questions)


def normal_table() -> list[list[str]]:
    """The header, then a row for each tenth of z from 0.0 to 3.4, to 4 decimals."""
    header = ["z", *(f".0{column}" for column in range(10))]
    return [header] + [
        [f"{row / 10:.1f}", *(fixed(entry(10 * row + column), PLACES) for column in range(10))]
        for row in range(ROWS)
    ]
