"""Small pieces of the messages that users read."""

import re
from collections.abc import Iterable


def counted(count: float, noun: str) -> str:
    """'1 page', '2.5 points'."""
    return f"{count:,.10g} {noun}{'s' * (count != 1)}"


def shell_command(words: Iterable[str]) -> str:
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    """Double quotes where they are enough, because Windows reads those too."""
    if re.fullmatch(r"[\w./=:,+-]+", word):
        return word
    if not re.search(r'["$`!]|\\\\|\\$', word):
        return f'"{word}"'
    return "'" + word.replace("'", "'\"'\"'") + "'"
