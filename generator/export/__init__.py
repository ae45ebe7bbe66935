"""One module per format. Each has `render(question_set, options) -> list[Output]`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from generator.base.records import Paper, Space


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
