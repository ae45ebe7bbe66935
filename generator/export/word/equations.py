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
_PARAGRAPH = re.compile(r"<w:p>.*?</w:p>", re.DOTALL)
_EQUATION = re.compile(r"<m:oMath>(.*)</m:oMath>|<m:oMath />", re.DOTALL)


@cache
def pandoc_path() -> str:
    """Raises InputError, with the install command, unless pandoc can be run."""
    try:
        import pypandoc

        return str(pypandoc.get_pandoc_path())
    except (ImportError, OSError):
        fix = 'In the project\'s folder, run: pip install ".[docx]"'
        raise InputError("Word files need pandoc, which is not installed.", fix=fix) from None


def converted(formulas: Sequence[tuple[str, bool]]) -> Iterator[str]:
    """An equation for each pair of LaTeX and whether it is displayed, in few runs of pandoc."""
    paragraphs = []
    for start in range(0, len(formulas), _BATCH):
        paragraphs += _PARAGRAPH.findall(_pandoc(formulas[start : start + _BATCH]))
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
