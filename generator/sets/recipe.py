"""A recipe: a saved description of a set."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from generator.authoring import yaml_file
from generator.authoring.catalog import Catalog, Entry
from generator.authoring.yaml_file import Node
from generator.base.errors import InputError, Place
from generator.base.records import Paper, Space

MOST_SLOTS = 10_000
MOST_CELLS = 100_000

_SECTION_KEYS = ("title", "topics", "templates", "count", "level", "points", "example")


@dataclass(frozen=True)
class Pick:
    """One section of a recipe, or the choice made on the command line."""

    topics: tuple[str, ...] = ()
    templates: tuple[str, ...] = ()
    count: int | None = None
    level: int | None = None
    title: str = ""
    points: float | None = None
    example: bool = False
    place: Place | None = None

    def entries(self, catalog: Catalog) -> list[Entry]:
        try:
            return catalog.select(self.topics, self.templates, self.level)
        except InputError as error:
            error.place = error.place or self.place
            raise


@dataclass(frozen=True)
class Recipe:
    sections: tuple[Pick, ...] = ()
    title: str = ""
    instructions: str = ""
    paper: Paper = "a4"
    space: Space = "normal"
    versions: int = 1
    multiple_choice: bool = False
    stem: str = ""
    """The recipe file's name, which starts the names of the files that it makes."""


_SETTINGS: dict[str, Callable[[Node], Any]] = {
    "title": Node.prose,
    "instructions": Node.prose,
    "paper": lambda node: node.one_of(get_args(Paper)),
    "space": lambda node: node.one_of(get_args(Space)),
    "versions": lambda node: node.whole(1, MOST_CELLS),
    "multiple_choice": Node.flag,
}


def read_recipe(path: Path, catalog: Catalog) -> Recipe:
    root = yaml_file.parse(yaml_file.read_text(path, InputError), str(path), InputError)
    entries = root.mapping([*_SETTINGS, "sections"], required=["sections"])
    sections = entries.pop("sections")
    if not sections.items():
        sections.fail("A recipe needs at least one section.")
    return Recipe(
        tuple(_section(node, catalog) for node in sections.items()),
        stem="-".join(re.findall(r"\w+", path.stem))[:40],
        **{key: _SETTINGS[key](node) for key, node in entries.items()},
    )


def _section(node: Node, catalog: Catalog) -> Pick:
    entries = node.mapping(_SECTION_KEYS)
    pick = Pick(
        topics=_names(entries.get("topics"), catalog.topic),
        templates=_names(entries.get("templates"), lambda id: catalog.entry(id).id),
        count=entries["count"].whole(1, MOST_SLOTS) if "count" in entries else None,
        level=entries["level"].whole(1, 3) if "level" in entries else None,
        title=entries["title"].prose() if "title" in entries else "",
        points=_points(entries["points"]) if "points" in entries else None,
        example="example" in entries and entries["example"].flag(),
        place=node.place,
    )
    if not pick.topics and not pick.templates:
        node.fail("A section needs `topics` or `templates`.", "For example: topics: [bayes]")
    return pick


def _names(node: Node | None, look_up: Callable[[str], str]) -> tuple[str, ...]:
    names = []
    for item in node.items() if node else []:
        try:
            names += [look_up(name.strip()) for name in item.text().split(",")]
        except InputError as error:
            error.place = item.place
            raise
    return tuple(names)


def _points(node: Node) -> float:
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,2})?", node.text()) or not float(node.text()):
        node.fail("Points must be a number above 0, such as 2 or 1.5.")
    return float(node.text())
