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

_Readers = dict[str, Callable[[Node], Any]]
"""The keys that are allowed, each with what reads its value into the field of the same name."""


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


def read_recipe(path: Path, catalog: Catalog) -> Recipe:
    readers: _Readers = {
        "title": Node.prose,
        "instructions": Node.prose,
        "paper": lambda node: node.one_of(get_args(Paper)),
        "space": lambda node: node.one_of(get_args(Space)),
        "versions": lambda node: node.whole(1, MOST_CELLS),
        "multiple_choice": Node.flag,
        "sections": lambda node: _sections(node, catalog),
    }
    fields = _fields(yaml_file.read(path, InputError), readers, "sections")
    return Recipe(**fields, stem="-".join(re.findall(r"\w+", path.stem))[:40])


def _sections(sections: Node, catalog: Catalog) -> tuple[Pick, ...]:
    readers: _Readers = {
        "title": Node.prose,
        "topics": lambda node: _names(node, catalog.topic),
        "templates": lambda node: _names(node, lambda id: catalog.entry(id).id),
        "count": lambda node: node.whole(1, MOST_SLOTS),
        "level": lambda node: node.whole(1, 3),
        "points": _points,
        "example": Node.flag,
    }
    picks = tuple(Pick(**_fields(node, readers), place=node.place) for node in sections.items())
    if not picks:
        sections.fail("A recipe needs at least one section.")
    for node, pick in zip(sections.items(), picks, strict=True):
        if not pick.topics and not pick.templates:
            node.fail("A section needs `topics` or `templates`.", "For example: topics: [bayes]")
    return picks


def _fields(node: Node, readers: _Readers, *required: str) -> dict[str, Any]:
    return {key: readers[key](value) for key, value in node.mapping(readers, required).items()}


def _names(node: Node, look_up: Callable[[str], str]) -> tuple[str, ...]:
    names = []
    for item in node.items():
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
