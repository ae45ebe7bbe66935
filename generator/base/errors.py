"""The errors that users see. Each names its cause, and its place and fix where there is one."""

import os
from collections.abc import Iterable
from typing import NamedTuple


class Place(NamedTuple):
    """A line of a user's file, and the text at fault there."""

    file: str
    line: int = 0
    text: str = ""

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file


class OddsmithError(Exception):
    """Anything that stops a run with a message instead of a traceback."""

    exit_status = 1

    def __init__(self, message: str, place: Place | None = None, fix: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.place = place
        self.fix = fix

    def __str__(self) -> str:
        lines = [f"{self.place}: {self.message}" if self.place else self.message]
        if self.place and self.place.text:
            lines.append("    " + shorten(self.place.text, 200))
        if self.fix:
            lines.append(self.fix)
        return "\n".join(lines)


class InputError(OddsmithError):
    """Bad usage or input: an option, a roster, a recipe or an output folder."""

    exit_status = 2


class TemplateError(OddsmithError):
    """A template cannot be read or evaluated."""


class UndefinedValue(TemplateError):
    """Arithmetic with no result, such as dividing by zero."""


class Overflow(UndefinedValue):
    """A float grew too large."""


class VerificationError(TemplateError):
    """A model is invalid, or the solver and the steps disagree. Never drawn again."""


class Unsettled(VerificationError):
    """A numerical result that its error estimate or a second look does not bear out."""


class TooFaint(Unsettled):
    """A result that is known to be tiny, but not to any figures."""


class UnfitVariant(TemplateError):
    """These numbers fail `require` or cannot be printed fairly; others may be drawn."""


def traceback_if_wanted(*, hint: bool = True) -> str:
    """For the unforeseen fault that is being handled. Workers inherit the switch."""
    from traceback import format_exc

    if os.environ.get("ODDSMITH_TRACEBACK", "0") in ("", "0"):
        return "To see the traceback, set the environment variable ODDSMITH_TRACEBACK=1." * hint
    return format_exc().rstrip()


def shorten(text: str, width: int = 60) -> str:
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 3] + "..."


def suggest(word: str, known: Iterable[str]) -> str:
    """Name the nearest known word, or list them all where none is near and they are few."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in known}
    if nearest := get_close_matches(word.casefold()[:100], by_folded, n=1):
        return f"Did you mean '{by_folded[nearest[0]]}'?"
    return f"Choose from: {', '.join(by_folded.values())}." if 0 < len(by_folded) <= 16 else ""
