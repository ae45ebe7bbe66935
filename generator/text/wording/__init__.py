"""The product's own words, and its way of writing numbers, on sheets, cards and quizzes.

They all stand in en.yaml. Code names a phrase by its section and key, and passes what goes in its
braces. Messages to the person at the terminal are not here: those stand where they are raised.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import yaml


@cache
def phrases() -> dict[str, str | list[str]]:
    text = Path(__file__).with_name("en.yaml").read_text(encoding="utf-8")
    sections = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return {f"{name}.{key}": own[key] for name, own in sections.items() for key in own}


def say(key: str, /, **values: object) -> str:
    """The phrase under that key, with its braces filled in.

    >>> say("sheet.question", number=3)
    'Question 3'
    """
    return str(phrases()[key]).format_map(values)


def listing(items: Iterable[str]) -> str:
    """The items as a sentence lists them.

    >>> listing("abc")
    'a, b and c'
    """
    *first, last = list(items) or [say("value.nothing")]
    return f"{', '.join(first)} {say('value.and')} {last}" if first else last
