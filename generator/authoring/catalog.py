"""Finds templates by topic and id, reading only the files that a run uses."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from generator.authoring import yaml_file
from generator.authoring.template_file import TemplateFile, heading
from generator.base.errors import InputError, Place, TemplateError, suggest

ID_PATTERN = re.compile(r"[^\W_][\w.-]*/[^\W_][\w.-]*")
SUFFIXES = (".yaml", ".yml")
_OWN_TEMPLATES = "`gen list` shows them all; for your own, add --library DIR."


@dataclass(frozen=True)
class Entry:
    id: str
    path: Traversable
    library: str = ""
    by_path: bool = False

    @property
    def topic(self) -> str:
        return self.id.partition("/")[0]

    @cached_property
    def source(self) -> TemplateFile:
        if not self.by_path and not ID_PATTERN.fullmatch(self.id):
            fix = "Name the folder and the file with letters, digits and hyphens."
            raise TemplateError(f"'{self.id}' cannot be an id.", Place(str(self.path)), fix)
        library = ("--library", self.library) if self.library else ()
        reference = (str(self.path),) if self.by_path else (self.id, *library)
        text = yaml_file.read_text(self.path, TemplateError)
        return TemplateFile(self.id, str(self.path), text, reference)

    @cached_property
    def heading(self) -> tuple[str, int]:
        """The title and the level."""
        return heading(self.source.parse())


class Catalog:
    """The built-in templates, then each library's, which replace any of the same id."""

    def __init__(self, libraries: Iterable[str | Path] = ()) -> None:
        self.entries: dict[str, Entry] = {}
        self._titles: dict[str, str] = {}
        self._add(files("generator.templates"), "")
        for library in map(Path, libraries):
            if not library.is_dir():
                raise InputError(f"The library folder '{library}' does not exist.")
            try:
                found = self._add(library, str(library))
            except OSError as problem:
                message = f"The library cannot be read: {problem.strerror}."
                raise InputError(message, Place(str(problem.filename))) from None
            if not found:
                fix = f"Templates go in a folder for their topic: {library / 'topic' / 'name.yaml'}"
                raise InputError(f"The library '{library}' holds no templates.", fix=fix)

    def _add(self, root: Traversable, library: str) -> int:
        if (index := root / "topics.yaml").is_file():
            titles = yaml_file.read(index, InputError).mapping()
            self._titles |= {topic: node.prose() for topic, node in titles.items()}
        found = [
            Entry(f"{folder.name}/{Path(path.name).stem}", path, library)
            for folder in root.iterdir()
            if folder.is_dir() and folder.name[0] not in "._"
            for path in folder.iterdir()
            if path.name.lower().endswith(SUFFIXES) and path.name[0] not in ".~"
        ]
        self.entries |= {entry.id: entry for entry in sorted(found, key=lambda e: str(e.path))}
        return len(found)

    @cached_property
    def topics(self) -> dict[str, str]:
        """Each topic's title, in course order."""
        present = {entry.topic for entry in self.entries.values()}
        untitled = {t: t.replace("-", " ").capitalize() for t in sorted(present - {*self._titles})}
        return {topic: self._titles[topic] for topic in self._titles if topic in present} | untitled

    def entry(self, id: str) -> Entry:
        if found := self.entries.get(id) or self.entries.get(id.lower()):
            return found
        same_name = [known for known in self.entries if known.partition("/")[2] == id]
        fix = f"Did you mean '{same_name[0]}'?" if same_name else suggest(id, self.entries)
        raise InputError(f"There is no template '{id}'.", fix=f"{fix} {_OWN_TEMPLATES}".strip())

    def find(self, id_or_path: str) -> Entry:
        """A template by its id, or by the path of its file."""
        path = Path(id_or_path)
        if path.suffix.lower() not in SUFFIXES:
            return self.entry(id_or_path)
        if not path.is_file():
            raise InputError(f"The file '{path}' does not exist.")
        return Entry(f"{path.resolve().parent.name}/{path.stem}", path, by_path=True)

    def topic(self, name: str) -> str:
        for topic in (name, re.sub(r"[\s_]+", "-", name.strip().lower())):
            if topic in self.topics or topic == "all":
                return topic
        fix = f"{suggest(name, [*self.topics, 'all'])} {_OWN_TEMPLATES}"
        raise InputError(f"There is no topic '{name}'.", fix=fix.strip())

    def select(
        self, topics: Sequence[str], ids: Sequence[str] = (), level: int | None = None
    ) -> list[Entry]:
        """The chosen templates in course order, however they were named."""
        wanted = {self.topic(name) for name in topics}
        chosen = {self.entry(id).id for id in ids}
        order = list(self.topics)
        entries = [
            entry
            for entry in sorted(self.entries.values(), key=lambda e: (order.index(e.topic), e.id))
            if entry.id in chosen or not wanted.isdisjoint((entry.topic, "all"))
        ]
        if level is None:
            return entries
        if at_level := [entry for entry in entries if entry.heading[1] == level]:
            return at_level
        levels = ", ".join(map(str, sorted({entry.heading[1] for entry in entries})))
        raise InputError(
            f"No chosen template has level {level}.", fix=f"Their levels are {levels}."
        )

    def name_for(self, entries: Sequence[Entry], *, everything: bool) -> tuple[str, str]:
        """The default title, and the start of the file names."""
        if everything:
            return "Probability", "all"
        topics = {t: title for t, title in self.topics.items() if t in {e.topic for e in entries}}
        return ", ".join(topics.values()), "-".join(topics) if len(topics) < 3 else "mixed"
