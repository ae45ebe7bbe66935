"""A template's YAML file, and the heading that can be read without compiling the rest."""

from dataclasses import dataclass

from generator.authoring import yaml_file
from generator.authoring.yaml_file import Node
from generator.base.errors import TemplateError

CASE_KEYS = (
    *("params", "model", "steps", "require", "checks", "yields", "symbols"),
    *("question", "parts", "solution"),
)
KEYS = ("title", "level", "stories", "cases", *CASE_KEYS)
_EXPRESSION_SECTIONS = frozenset({"params", "model", "steps", "checks", "yields"})


def _is_expression(keys: list[str]) -> bool:
    keys = keys[1:] if keys[:1] == ["cases"] else keys
    if keys[:1] == ["parts"]:
        return keys[-1] in ("ask", "answer", "value")
    return len(keys) == 2 and (keys[0] in _EXPRESSION_SECTIONS or keys[0] == "stories")


@dataclass(frozen=True)
class TemplateFile:
    """A template's text as it was read. Unlike a compiled Template, it can go to a worker."""

    id: str
    file: str
    text: str
    reference: tuple[str, ...] = ()
    """The words that name it after `gen show`."""

    def parse(self) -> dict[str, Node]:
        root = yaml_file.parse(self.text, self.file, TemplateError, _is_expression)
        return root.mapping(KEYS, required=["title"])


def heading(entries: dict[str, Node]) -> tuple[str, int]:
    """A template's title and level."""
    level = entries["level"].whole(1, 3) if "level" in entries else 1
    return " ".join(entries["title"].prose().split()), level
