"""LaTeX to Word's own equations. This is all that pandoc does here: it sees no other text."""

import io
import json
import re
import subprocess
from collections.abc import Iterator, Sequence
from functools import cache
from zipfile import ZipFile

from generator.base.errors import InputError, TemplateError, shorten
from generator.export.word.maths import prepared, repaired

_BATCH = 2000
"""Pandoc's memory grows with the number of formulas in one run."""
_PLACE = re.compile("\0(\\d+)\0")
_PARAGRAPH = re.compile(r"<w:p>.*?</w:p>", re.DOTALL)
_EQUATION = re.compile(r"<m:oMath>(.*)</m:oMath>|<m:oMath />", re.DOTALL)


@cache
def pandoc_path() -> str:
    try:
        import pypandoc

        return str(pypandoc.get_pandoc_path())
    except (ImportError, OSError):
        fix = 'In the project\'s folder, run: pip install ".[docx]"'
        raise InputError("Word files need pandoc, which is not installed.", fix=fix) from None


class Equations:
    """Hands out places for formulas, and fills them all in later with few runs of pandoc."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, bool], int] = {}
        self._made: list[str] = []

    def place(self, latex: str, display: bool) -> str:
        """No text can forge a place: escaping removes its NUL characters."""
        return f"\0{self._numbers.setdefault((latex, display), len(self._numbers))}\0"

    def fill(self, xml: str) -> str:
        if len(self._made) < len(self._numbers):
            waiting = list(self._numbers)[len(self._made) :]
            for start in range(0, len(waiting), _BATCH):
                self._made += _converted(waiting[start : start + _BATCH])
        return _PLACE.sub(lambda place: self._made[int(place[1])], xml)


def _converted(formulas: Sequence[tuple[str, bool]]) -> Iterator[str]:
    paragraphs = _PARAGRAPH.findall(_pandoc(formulas))
    for (latex, _), paragraph in zip(formulas, paragraphs, strict=True):
        found = _EQUATION.search(paragraph)
        if not found:
            raise TemplateError(
                f"The formula ${shorten(latex, 120)}$ cannot be made a Word equation.",
                fix=r"Write it with common LaTeX commands, such as \frac, \mathrm and aligned.",
            )
        yield f"<m:oMath>{repaired(found[1] or '')}</m:oMath>"


def _pandoc(formulas: Sequence[tuple[str, bool]]) -> str:
    """The text of a Word document with a paragraph for each formula."""
    kinds = {True: {"t": "DisplayMath"}, False: {"t": "InlineMath"}}
    blocks = [
        {"t": "Para", "c": [{"t": "Math", "c": [kinds[display], prepared(latex)]}]}
        for latex, display in formulas
    ]
    source = json.dumps({"pandoc-api-version": [1, 23], "meta": {}, "blocks": blocks})
    command = [pandoc_path(), "--sandbox", "--from=json", "--to=docx", "--output=-"]
    run = subprocess.run(command, input=source.encode(), capture_output=True, check=False)
    if run.returncode:
        reason = shorten(run.stderr.decode(errors="replace"), 200)
        raise InputError(f"Pandoc stopped: {reason}", fix="Word files need pandoc 3 or later.")
    return ZipFile(io.BytesIO(run.stdout)).read("word/document.xml").decode()
