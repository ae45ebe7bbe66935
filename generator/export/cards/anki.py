"""An Anki deck: a card for each slot, holding that slot's question from every version."""

import itertools
import os
import re
import sqlite3
import time
import unicodedata
from collections import Counter
from contextlib import closing

import genanki

from generator.base.chance import digest
from generator.base.errors import InputError, shorten
from generator.base.records import Question, QuestionSet
from generator.export import ExportOptions, Output, html_writer
from generator.export.archive import zipped
from generator.export.cards import card
from generator.text.latex.wrapping import wrapping
from generator.text.wording import say

# Learners' collections hold this id and these fields. If either changes, no card of theirs can
# ever be updated again, so a new need takes a spare field, under the name that it has.
NOTE_TYPE_ID = 1_798_894_417_263
FIELDS = (
    "Name",
    "Key",
    "Question",
    "Answer",
    "MoreQuestions",
    "MoreAnswers",
    "Reference",
    "Spare1",
    "Spare2",
    "Spare3",
    "Spare4",
    "Spare5",
)

_MARKUP = html_writer.HtmlWriter(
    wrapping(html_writer.mathjax), html_writer.inline_svg, html_writer.escape_beside_mathjax
)
_FIELD_MARKUP = re.compile(r"\[(?=\[type:|sound:|/?anki:|/?latex\]|/?\$\$?\])", re.IGNORECASE)
# Anki nests decks at "::", and drops a colon from either end of a name.
_SPECIAL_COLON = re.compile(r"^:|:$|:(?=:)|(?<=:):")
# Anki's database check fails on notes dated near 1970.
_EARLIEST_TIMESTAMP = 1_000_000_000

_last_timestamp = 0


def render(question_set: QuestionSet, options: ExportOptions) -> list[Output]:
    name = deck_name(question_set.title)
    identity = name.casefold()  # Anki takes names that differ only in case for one deck.
    is_pooled = len(question_set.versions) > 1
    pools = card.pools(question_set)
    description = _description(is_pooled)
    deck = genanki.Deck(int(digest("deck", identity, size=6), 16) + 2, name, description)

    model = _note_type()
    slots_so_far: Counter[str] = Counter()
    sizes: dict[str, int] = {}
    for position, pool in enumerate(pools, 1):
        template = pool[0].template
        slots_so_far[template] += 1
        which = ("slot", slots_so_far[template]) if is_pooled else ("variant", pool[0].variant)
        guid = digest(identity, template, *which, size=10)
        if guid not in sizes:  # Anki would import both, and later refresh only one.
            sizes[guid] = len(pool)
            fields, tags = _fields(pool, guid), _tags(pool[0])
            deck.add_note(genanki.Note(model, fields, tags=tags, guid=guid, due=position))
        if options.progress:
            options.progress(position, len(pools))

    summary = card.summary("Anki deck", "card", list(sizes.values()))
    return [Output(".apkg", _package(deck, _timestamp(is_pooled)), summary, has_answers=True)]


def deck_name(title: str) -> str:
    """The title as a name that Anki keeps as it is, for one deck with no parent."""
    words = re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", title).split()
    name = unicodedata.normalize("NFC", " ".join(words))
    return _SPECIAL_COLON.sub("\N{RATIO}", name) or "Probability"


def _description(is_pooled: bool) -> str:
    pooled = "_pooled" * is_pooled
    paragraphs = (
        ["made" + pooled, "use"],
        ["rating"],
        ["reviews"],
        ["importing", "again" + pooled],
    )
    html = (f"<p>{' '.join(say(f'deck.{key}') for key in keys)}</p>" for keys in paragraphs)
    return f'<div style="text-align: left; max-width: 40em; margin: auto"> {" ".join(html)} </div>'


def _note_type() -> genanki.Model:
    script = card.hosted("anki.js")

    def side(name: str, *fields: str) -> str:
        return (
            f'<div class="oddsmith" data-side="{name}" data-key="{{{{Key}}}}">\n'
            + "\n".join(fields)
            + f"\n</div>\n<script>\n{script}\n</script>"
        )

    question = '<div class="front">{{Question}}</div><div class="fronts">{{MoreQuestions}}</div>'
    answer = (
        '<div class="back" id="answer">{{Answer}}</div><div class="backs">{{MoreAnswers}}</div>'
    )
    template = {
        "name": "Question",
        "qfmt": side("front", question, "{{Reference}}"),
        "afmt": side("back", question, answer, "{{Reference}}"),
    }
    fields = [{"name": name} for name in FIELDS]
    return genanki.Model(NOTE_TYPE_ID, "Oddsmith", fields, [template], card.assets("card.css"))


def _fields(pool: list[Question], guid: str) -> list[str]:
    first, *rest = pool
    values = {
        # Anki's browser lists notes by their first field, and flags any two that share it.
        "Name": f"{html_writer.escape(first.title)} ({guid[:6]})",
        "Key": guid,
        "Question": card.front(first, _MARKUP),
        "Answer": card.back(first, _MARKUP),
        "MoreQuestions": card.templates(card.front(question, _MARKUP) for question in rest),
        "MoreAnswers": card.templates(card.back(question, _MARKUP) for question in rest),
        "Reference": card.normal_table(_MARKUP) if any(q.needs_normal_table for q in pool) else "",
    }
    return [_FIELD_MARKUP.sub("&#91;", values.get(name, "")) for name in FIELDS]


def _tags(question: Question) -> list[str]:
    template = re.sub(r"\s", "_", question.template)
    topic = template.partition("/")[0]
    return [f"topic::{topic}", f"template::{template}", f"level::{question.level}"]


def _timestamp(must_be_newer: bool) -> int:
    """The notes' date. Anki refreshes a note only from one dated at least a second later."""
    global _last_timestamp
    if text := os.environ.get("SOURCE_DATE_EPOCH"):
        if not re.fullmatch(r"[0-9]{1,10}", text) or int(text) > time.time():
            raise InputError(
                f"SOURCE_DATE_EPOCH is '{shorten(text)}', which is not a time in the past.",
                fix="Set it to a whole number of seconds since 1970, or unset it.",
            )
        return max(int(text), _EARLIEST_TIMESTAMP)
    if must_be_newer:
        # An earlier run ended before this one began, which is at least our CPU time ago.
        taken = max(_last_timestamp, int(time.time() - time.thread_time()))
        while taken <= (now := time.time()) < taken + 1:
            time.sleep(taken + 1 - now)
        _last_timestamp = int(now)
        return _last_timestamp
    return int(time.time())


def _package(deck: genanki.Deck, timestamp: int) -> bytes:
    """genanki's own writer does not compress, and leaves a temporary file behind."""
    with closing(sqlite3.connect(":memory:")) as database:
        ids = itertools.count(timestamp * 1000)
        genanki.Package(deck).write_to_db(database.cursor(), timestamp, ids)
        database.commit()
        collection = database.serialize()
    return zipped({"collection.anki2": collection, "media": "{}"})
