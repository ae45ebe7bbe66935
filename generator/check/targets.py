"""Which templates the words after `gen check` name."""

from collections.abc import Sequence
from pathlib import Path

from generator.base.errors import InputError
from generator.build.catalog import SUFFIXES, Catalog, Entry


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
        if files := _files_in(path):
            return [catalog.find(str(file)) for file in files]
        if name not in (*catalog.topics, "all"):
            raise InputError(f"The folder '{path}' holds no templates.")
    if path.suffix.lower() in SUFFIXES or "/" in name.strip("/"):
        return [catalog.find(name)]
    if any(known.partition("/")[2] == name for known in catalog.entries.keys() - catalog.topics):
        return catalog.select([name]) if name in catalog.topics else [catalog.entry(name)]
    return catalog.select([name.strip("/")])


def _files_in(folder: Path) -> list[Path]:
    """A library's templates, or else the folder's own: a library's top holds none."""

    def templates(pattern: str) -> list[Path]:
        return sorted(
            path
            for path in folder.glob(pattern)
            if path.suffix.lower() in SUFFIXES and path.name[0] not in ".~" and path.is_file()
        )

    below = [path for path in templates("*/*") if path.parent.name[0] not in "._"]
    return below or [path for path in templates("*") if path.name != "topics.yaml"]
