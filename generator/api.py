"""The Python API. Each function imports only what its job needs, so that runs start quickly."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from generator.base.arguments import Positive, checked
from generator.base.errors import InputError, TemplateError, suggest
from generator.base.records import Paper, Question, QuestionSet, Space
from generator.base.report import ReadBack, Report
from generator.export import FORMATS, ExportOptions, render_all

if TYPE_CHECKING:
    from generator.sets.variant import Variant

PathLike: TypeAlias = str | Path
Paths: TypeAlias = PathLike | Iterable[PathLike]
Names: TypeAlias = str | Iterable[str]


@dataclass(frozen=True)
class Listing:
    """A template's heading; or, where its file is broken, the error."""

    id: str
    topic: str
    topic_title: str
    title: str
    level: int
    error: str = ""


@dataclass(frozen=True)
class WrittenFile:
    path: Path
    summary: str
    has_answers: bool


def _listed(given: Paths) -> list[PathLike]:
    return [given] if isinstance(given, str | Path) else list(given)


def _several(names: Paths) -> tuple[str, ...]:
    split = (name.strip() for text in _listed(names) for name in str(text).split(","))
    return tuple(filter(None, split))


def _seed(given: str | int | None) -> str | int:
    return os.urandom(8).hex() if given is None else given


@checked
def generate(
    topics: Names = (),
    templates: Paths = (),
    *,
    n: int | None = None,
    versions: int | None = None,
    seed: str | int | None = None,
    level: int | None = None,
    title: str | None = None,
    libraries: Paths = (),
    recipe: PathLike | None = None,
    roster: PathLike | None = None,
    name_column: str | None = None,
    multiple_choice: bool | None = None,
    workers: Positive = 1,
) -> QuestionSet:
    """Make a verified set. Arguments override the recipe.

    More than one worker starts processes, so a script then needs a `__main__` guard.
    """
    from generator.authoring.catalog import Catalog
    from generator.sets.assembly import assemble
    from generator.sets.recipe import Pick, Recipe, read_recipe

    catalog = Catalog(_listed(libraries))
    saved = read_recipe(Path(recipe), catalog) if recipe else Recipe()
    own = Pick(_several(topics), _several(templates))
    picks = (own,) if own.topics or own.templates else saved.sections
    if not picks:
        fix = f"Choose a topic ({', '.join(catalog.topics)} or all), a template or a recipe."
        raise InputError("Nothing is chosen.", fix=fix)
    if roster and versions is not None:
        fix = "Leave out --versions."
        raise InputError("A roster makes one version for each student.", fix=fix)
    if name_column and not roster:
        raise InputError("A name column needs a roster.")
    students = []
    if roster:
        from generator.sets.roster.students import read_roster

        students = read_roster(Path(roster), name_column)
    settled = replace(
        saved,
        sections=picks if level is None else tuple(replace(pick, level=level) for pick in picks),
        title=_plain_text(title, "title") or saved.title,
        versions=saved.versions if versions is None else versions,
        multiple_choice=saved.multiple_choice if multiple_choice is None else multiple_choice,
    )
    seed = _plain_text(str(_seed(seed)), "seed")
    if not seed:
        raise InputError("The seed is empty.", fix="Leave it out to get a fresh one.")
    return assemble(settled, catalog, seed, n, students, workers)


def _plain_text(text: str | None, what: str) -> str:
    text = " ".join((text or "").split())
    if len(text) > 200:
        raise InputError(f"The {what} is longer than 200 characters.")
    if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", text):
        raise InputError(f"The {what} holds a character that cannot be printed.")
    return text


@checked
def show(
    template: PathLike,
    values: Mapping[str, object] | None = None,
    *,
    seed: str | int | None = None,
    libraries: Paths = (),
) -> Question:
    """One verified question, with any of its params set to your own values."""
    _, question = _drawn(template, values, seed, libraries)
    return question


@checked
def read_back(
    template: PathLike,
    values: Mapping[str, object] | None = None,
    *,
    seed: str | int | None = None,
    libraries: Paths = (),
) -> ReadBack:
    """The question that `show` gives, with what its model and asks say in plain words."""
    from generator.sets.read_back import in_words

    return in_words(*_drawn(template, values, seed, libraries))


def _drawn(
    template: PathLike,
    values: Mapping[str, object] | None,
    seed: str | int | None,
    libraries: Paths,
) -> tuple["Variant", Question]:
    from generator.authoring.catalog import Catalog
    from generator.authoring.compiling import compile_template
    from generator.base.chance import Stream
    from generator.sets.question import draw_question
    from generator.sets.settings import read_settings

    compiled = compile_template(Catalog(_listed(libraries)).find(str(template)).source)
    stream = Stream(_seed(seed), "show")
    return draw_question(compiled, stream, read_settings(compiled, values or {}))


@checked
def list_templates(topics: Names = "all", *, libraries: Paths = ()) -> list[Listing]:
    from generator.authoring.catalog import Catalog

    catalog = Catalog(_listed(libraries))
    listings = []
    for entry in catalog.select(_several(topics)):
        start = (entry.id, entry.topic, catalog.topics[entry.topic])
        try:
            listings.append(Listing(*start, *entry.heading))
        except TemplateError as error:
            listings.append(Listing(*start, "", 0, str(error)))
    return listings


@checked
def new_template(template: PathLike, library: PathLike, *, copy_of: PathLike | None = None) -> Path:
    """Write a starter template, or a copy of another, as library/topic/name.yaml."""
    from generator.authoring.scaffold import start_template

    return start_template(str(template), Path(library), str(copy_of) if copy_of else None)


@checked
def check_templates(
    targets: Paths = (), *, libraries: Paths = (), workers: Positive = 1
) -> list[Report]:
    """Sweep, prove, simulate and lint these files, folders, topics or ids; by default, all.

    A template that fails gets a report that says so, and raises nothing.
    """
    from generator.check.runner import check_entries
    from generator.check.targets import find_entries

    return check_entries(find_entries(_listed(targets), _listed(libraries)), workers)


def read_formats(formats: Names) -> list[str]:
    """Check the formats' names, and that what they need is installed."""
    names = list(dict.fromkeys(name.lower() for name in _several(formats)))
    for name in names or [""]:
        if name not in FORMATS:
            raise InputError(f"There is no format '{name}'.", fix=suggest(name, FORMATS))
    if "docx" in names:
        from generator.export.word.equations import pandoc_path

        pandoc_path()
    return names


@checked
def write(
    question_set: QuestionSet,
    formats: Names | None = None,
    out: PathLike = "decks",
    *,
    name: str | None = None,
    force: bool = False,
    paper: Paper | None = None,
    space: Space | None = None,
    split: bool = False,
    fonts: PathLike | None = None,
    workers: Positive = 1,
    progress: Callable[[int, int], None] | None = None,
) -> list[WrittenFile]:
    """Write every file or none. The default formats are anki and pdf, or pdf under a roster."""
    from generator.export import saving

    if formats is None:
        formats = ["pdf"] if question_set.from_roster else ["anki", "pdf"]
    names = read_formats(formats)
    saving.check_destination(Path(out), name)
    options = ExportOptions(
        paper=paper or question_set.paper,
        space=space or question_set.space,
        split=split,
        fonts=Path(fonts) if fonts else None,
        workers=workers,
        progress=progress,
    )
    outputs = render_all(names, question_set, options)
    stem = name or question_set.stem
    paths = saving.save(outputs, Path(out), stem, named=bool(name), force=force)
    return [
        WrittenFile(path, output.summary, output.has_answers)
        for path, output in zip(paths, outputs, strict=True)
    ]
