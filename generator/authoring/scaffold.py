"""Starts a new template file."""

from importlib.resources import files
from pathlib import Path

from generator.authoring.catalog import ID_PATTERN, SUFFIXES, Catalog
from generator.base.errors import InputError, Place


def start_template(id: str, library: Path, copy_of: str | None) -> Path:
    if not ID_PATTERN.fullmatch(id) or id.lower().endswith(SUFFIXES) or id.startswith("all/"):
        fix = "Write topic/name in letters, digits and hyphens, such as bayes/two-urns."
        raise InputError(f"'{id}' cannot be a template's id.", fix=fix)
    if copy_of:
        has_templates = any(library.glob("*/*.y*ml"))
        text = Catalog([library] if has_templates else []).find(copy_of).source.text
    else:
        text = files("generator.authoring").joinpath("starter.yaml").read_text(encoding="utf-8")
    path = library / f"{id}.yaml"
    if path.exists():
        raise InputError(f"{path} already exists.", fix="Choose another name, or delete that file.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(text.encode())
    except OSError as problem:
        raise InputError(f"Cannot write the file: {problem.strerror}.", Place(str(path))) from None
    return path
