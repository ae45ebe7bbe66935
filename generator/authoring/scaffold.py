"""Starts a new template file, and points editors at its schema."""

import re
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from zlib import crc32

from generator.authoring.catalog import ID_PATTERN, SUFFIXES, Catalog
from generator.base.errors import InputError, Place

_SCHEMAS = "_schemas"
"""A library's own copies travel with it. No topic's folder starts with an underscore."""
_SCHEMA_LINE = f"# yaml-language-server: $schema=../{_SCHEMAS}/template.schema.json"
_ANY_SCHEMA_LINE = re.compile(r"#\s*(yaml-language-server\s*:\s*)?\$schema[=:]")


def start_template(id: str, library: Path, copy_of: str | None) -> Path:
    if not ID_PATTERN.fullmatch(id) or id.lower().endswith(SUFFIXES) or id.startswith("all/"):
        fix = "Write topic/name in letters, digits and hyphens, such as bayes/two-urns."
        raise InputError(f"'{id}' cannot be a template's id.", fix=fix)
    if copy_of:
        has_templates = any(library.glob("*/*.y*ml"))
        text = Catalog([library] if has_templates else []).find(copy_of).source.text
    else:
        text = _shipped("starter.yaml")
    lines = [line for line in text.splitlines(keepends=True) if not _ANY_SCHEMA_LINE.match(line)]
    path = library / f"{id}.yaml"
    if path.exists():
        raise InputError(f"{path} already exists.", fix="Choose another name, or delete that file.")
    try:
        _create(path, "".join([_SCHEMA_LINE, "\r\n" if "\r\n" in text else "\n", *lines]))
    except OSError as problem:
        raise InputError(f"Cannot write the file: {problem.strerror}.", Place(str(path))) from None
    for name in ("template.schema.json", "recipe.schema.json", "topics.schema.json"):
        # A user's file in the way stays, and the template works without its schema.
        with suppress(OSError, UnicodeDecodeError):
            _copy_schema(library / _SCHEMAS / name)
    return path


def _copy_schema(path: Path) -> None:
    """Replaces only a copy whose first line still holds the checksum of the rest."""
    if path.is_file() and not path.is_symlink():
        found = path.read_text(encoding="utf-8")
        if found == _stamped(found):
            path.unlink()
    _create(path, _stamped(_shipped(path.name)))


def _stamped(schema: str) -> str:
    rest = schema.partition("\n")[2]
    note = f"`gen new` updates this copy, unless it is edited. Checksum {crc32(rest.encode()):08x}."
    return f'{{ "$comment": "{note}",\n{rest}'


def _shipped(name: str) -> str:
    return files("generator.authoring").joinpath(name).read_text(encoding="utf-8")


def _create(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(text.encode())
