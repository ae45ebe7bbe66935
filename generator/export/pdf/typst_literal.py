"""Plain text as Typst string literals, and a generous estimate of the room that it takes.

Measuring in Typst lays the content out twice more. The estimates pick out the few things that may
not fit, and only those are measured. All sizes are in ems.
"""

import re
from itertools import repeat

_LONGEST_WORD = 24
_LETTER = r"[!-~\u00a0-\u02af\u0370-\u058f\u05d0-\u05ea\u1e00-\u2bff]"
_LONG_WORD = re.compile(f"{_LETTER}{{{_LONGEST_WORD}}}(?={_LETTER}{{2}})")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_WIDTHS = {
    character: width
    for characters, width in [
        (" \u00a0.,:;'!|ijl", 0.3),
        ("()[]/-Ifrt", 0.4),
        ("0123456789acesz$*?", 0.52),
        ("bdghknopquvxy+=<>−", 0.58),
        ("ABCDEFGHJKLNOPQRSTUVXYZ%&w", 0.78),
    ]
    for character in characters
}


def literal(text: str) -> str:
    """The only way that text enters a document. Nothing inside the quotes is read as code."""
    if not text.isprintable():
        text = _SURROGATE.sub("\ufffd", _CONTROL.sub(" ", text))
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def wrappable(text: str) -> str:
    """A literal in which a word too long for a line may break."""
    if len(text) > _LONGEST_WORD:
        text = _LONG_WORD.sub(lambda word: word[0] + "\u200b", text)
    return literal(text)


def text_width(text: str) -> float:
    return sum(map(_WIDTHS.get, text, repeat(1.0)))


def word_width(text: str) -> float:
    """The width of the widest stretch that cannot break."""
    return max((text_width(word[:_LONGEST_WORD]) for word in text.split()), default=0.0)
