"""Turns a finished set into files. A format shows what was verified, and never solves anything.

Each format is a module in `FORMATS`, with `render(question_set, options) -> list[Output]`. An
output is a file's bytes, which only `saving` puts on disk. `pdf` and `word` both render `document`,
one neutral description of a sheet and its key. `cards` makes the Anki deck and the web page, and
`lms` the quizzes for Moodle and Canvas.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from generator.base.records import Paper, QuestionSet, Space


@dataclass(frozen=True, slots=True)
class ExportOptions:
    paper: Paper = "a4"
    space: Space = "normal"
    split: bool = False
    """One worksheet file for each version."""
    fonts: Path | None = None
    workers: int = 1
    progress: Callable[[int, int], None] | None = None
    """Called with (done, total) during a long export."""


@dataclass(frozen=True, slots=True)
class Output:
    """A file's content. Its name is the set's stem followed by `suffix`."""

    suffix: str
    data: bytes
    summary: str
    """What it holds, such as 'worksheet, 4 pages, A4'."""
    has_answers: bool


FORMATS = {
    "anki": "cards.anki",
    "pdf": "pdf.files",
    "json": "json",
    "html": "cards.page",
    "docx": "word.files",
    "moodle": "lms.moodle",
    "canvas": "lms.canvas",
}
"""Each format's module. It is imported only by a run that writes that format."""

_MOST_CELLS_OVERLAPPED = 200


def render_all(
    formats: Sequence[str], question_set: QuestionSet, options: ExportOptions
) -> list[Output]:
    def render(format: str) -> list[Output]:
        module = import_module(f"{__name__}.{FORMATS[format]}")
        return list(module.render(question_set, options))

    cells = len(question_set.slots) * len(question_set.versions)
    if "pdf" not in formats or len(formats) == 1 or cells > _MOST_CELLS_OVERLAPPED:
        return [output for format in formats for output in render(format)]
    from concurrent.futures import ThreadPoolExecutor

    # Typst releases the GIL, so the other formats are written while it works. A long job stays
    # on this thread, where Ctrl-C can stop it.
    with ThreadPoolExecutor(1) as pool:
        pdf = pool.submit(render, "pdf")
        done = {format: render(format) for format in formats if format != "pdf"}
        return [output for format in formats for output in done.get(format) or pdf.result()]
