"""Which templates the words after `gen check` name."""

from collections.abc import Sequence
from pathlib import Path

from generator.authoring.catalog import SUFFIXES, Catalog, Entry
from generator.base.errors import InputError


def find_entries(targets: Sequence[str | Path], libraries: Sequence[str | Path]) -> list[Entry]:
    """Each target is a topic, an id, a file or a folder. None means all."""
    catalog = Catalog(libraries)
    entries = [entry for target in targets or ["all"] for entry in _named(target, catalog)]
    return list({str(Path(str(entry.path)).resolve()): entry for entry in entries}.values())


def _named(target: str | Path, catalog: Catalog) -> list[Entry]:
    path, name = Path(target), str(target)
    if name in catalog.entries and not isinstance(target, Path):
        return [catalog.entry(name)]
    if path.is_dir():
        if entries := _in_folder(path, catalog):
            return entries
        if name not in (*catalog.topics, "all"):
            raise InputError(f"The folder '{path}' holds no templates.")
    if path.suffix.lower() in SUFFIXES or "/" in name.strip("/"):
        return [catalog.find(name)]
    if name not in catalog.topics and any(id.endswith(f"/{name}") for id in catalog.entries):
        return [catalog.entry(name)]  # Which suggests the whole id.
    return catalog.select([name.strip("/")])


def _in_folder(folder: Path, catalog: Catalog) -> list[Entry]:
    """A topic's files, or a library's, read as --library would read them."""

    def templates(pattern: str) -> list[Path]:
        return sorted(
            path
            for path in folder.glob(pattern)
            if path.suffix.lower() in SUFFIXES and path.name[0] not in ".~" and path.is_file()
        )

    own = [] if (folder / "topics.yaml").is_file() else templates("*")
    entries = [catalog.find(str(path)) for path in own]
    if templates("[!._]*/*"):
        entries += [entry for entry in Catalog([folder]).select(["all"]) if entry.library]
    return entries
