"""Every piece of YAML that ships, as a file or in the docs."""

import re
from typing import NamedTuple

from tests.support.paths import ROOT


class Sample(NamedTuple):
    name: str
    schema: str
    text: str


def _samples():
    for schema, pattern in [
        ("template", "templates/*/*.yaml"),
        ("template", "generator/authoring/*.yaml"),
        ("topics", "templates/*.yaml"),
        ("recipe", "decks/*.yaml"),
    ]:
        for path in sorted(ROOT.glob(pattern)):
            yield Sample(path.relative_to(ROOT).as_posix(), schema, path.read_text("utf-8"))
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]):
        blocks = re.findall(r"(?ms)^```yaml\n(.*?)^```", page.read_text("utf-8"))
        for number, text in enumerate(blocks, 1):
            schema = "recipe" if re.search(r"(?m)^sections:", text) else "template"
            yield Sample(f"{page.name}-{number}", schema, text)


SHIPPED = list(_samples())
