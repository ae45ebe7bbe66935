"""Assembles a whole set from a recipe."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from generator.authoring.catalog import Catalog
from generator.base.chance import digest
from generator.base.errors import InputError
from generator.base.records import QuestionSet, Version
from generator.sets.columns import Job
from generator.sets.grid import content_hash, fill_grid
from generator.sets.recipe import MOST_CELLS, MOST_SLOTS, Recipe

if TYPE_CHECKING:
    from generator.sets.roster.students import Student


def assemble(
    recipe: Recipe,
    catalog: Catalog,
    seed: str,
    total: int | None,
    students: Sequence["Student"],
    workers: int,
) -> QuestionSet:
    """`total` overrides the number of questions, shared out among the sections."""
    chosen = [pick.entries(catalog) for pick in recipe.sections]
    counts = [pick.count or len(own) for pick, own in zip(recipe.sections, chosen, strict=True)]
    counts = counts if total is None else _share_out(total, counts)
    version_count = len(students) or recipe.versions
    _check_size(sum(counts), version_count)
    sections = [
        replace(pick, templates=tuple(entry.id for entry in entries), count=count)
        for pick, entries, count in zip(recipe.sections, chosen, counts, strict=True)
        if count
    ]
    entries = [entry for own in chosen for entry in own]
    numbers = [str(number) for number in range(1, version_count + 1)]
    keys = [f"student {student.key}" for student in students] or numbers
    job = Job(seed, keys, versions_differ=not students, multiple_choice=recipe.multiple_choice)
    slots, rows = fill_grid(job, sections, {entry.id: entry.source for entry in entries}, workers)
    hashes = [content_hash(slots, row) for row in rows]
    people = [(student.name, student.id) for student in students] or [(n, "") for n in numbers]
    versions = [
        Version(label, content[:6].upper(), row, student_id)
        for (label, student_id), content, row in zip(people, hashes, rows, strict=True)
    ]
    everything = any(catalog.topic(t) == "all" for pick in recipe.sections for t in pick.topics)
    default_title, stem = catalog.name_for(entries, everything=everything)
    title = " ".join(recipe.title.split()) or default_title
    fingerprint = digest(title, recipe.instructions, people, *hashes, size=3)
    return QuestionSet(
        title=title,
        seed=seed,
        fingerprint=fingerprint,
        stem=f"{recipe.stem or stem}-{fingerprint}",
        slots=tuple(slots),
        versions=tuple(versions),
        instructions=recipe.instructions,
        from_roster=bool(students),
        paper=recipe.paper,
        space=recipe.space,
    )


def _share_out(total: int, weights: list[int]) -> list[int]:
    """Whole shares in proportion to the weights, by rounding their running totals."""
    if total < 1:
        raise InputError(f"The number of questions must be at least 1, not {total}.")
    ends = [-(-total * sum(weights[: at + 1]) // sum(weights)) for at in range(len(weights))]
    return [end - start for start, end in zip([0, *ends], ends, strict=False)]


def _check_size(slots: int, versions: int) -> None:
    if versions < 1:
        raise InputError(f"The number of versions must be at least 1, not {versions}.")
    if slots > MOST_SLOTS:
        raise InputError(f"{slots:,} questions is past the limit of {MOST_SLOTS:,} in a version.")
    if slots * versions > MOST_CELLS:
        raise InputError(
            f"{slots:,} questions in each of {versions:,} versions is past the limit of "
            f"{MOST_CELLS:,} in all.",
            fix="Split the job into several runs.",
        )
