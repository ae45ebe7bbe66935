"""A slot as a card: the two sides of each of its variants, for Anki and the practice page.

Both sides read well as they stand. assets/card.js brings the boxes and buttons to life, and marks
entries from the `data-` attributes of the back.
"""

import json
import re
from collections.abc import Iterable
from importlib.resources import files

from generator.answers.number import NumberPart, WrongNumber
from generator.base.messages import counted
from generator.base.records import Mistake, Part, Question, QuestionSet
from generator.export import answer_labels, labels
from generator.export.html_writer import HtmlWriter, escape
from generator.text import tree
from generator.text.wording import say

_LABEL = '<span class="label">({})</span>'


def pools(question_set: QuestionSet) -> list[list[Question]]:
    """Each slot's different questions, in the order of the versions."""
    slots = zip(*(version.questions for version in question_set.versions), strict=True)
    return [list({question.variant: question for question in slot}.values()) for slot in slots]


def assets(*names: str) -> str:
    folder = files("generator.export.cards") / "assets"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def script(*names: str) -> str:
    """Scripts, with each `{{key, name=code}}` in their strings replaced by our phrase."""

    def phrase(found: re.Match[str]) -> str:
        key, *pairs = found[1].split(", ")
        code = {name: f"${{{value}}}" for name, value in (pair.split("=") for pair in pairs)}
        return json.dumps(say(key, **code))[1:-1].replace("`", r"\`").replace("<", r"\x3c")

    return re.sub(r"\{\{(.*?)\}\}", phrase, assets(*names))


def hosted(host: str) -> str:
    """The marking script and its host's, in a scope of their own, as Anki runs them repeatedly."""
    return f'(() => {{\n"use strict";\n{script("marking.js", "card.js", host)}}})();'


def front(question: Question, markup: HtmlWriter) -> str:
    """The question, with a box or buttons for each part. It holds no answer and no title."""
    parts = "\n".join(
        f'<div class="part">{label}<div class="prompt">'
        f"{markup.document(part.prompt, question.figures)}</div>\n{_entry(part, markup)}</div>"
        for label, part in labels.labelled(question, _LABEL)
    )
    story = markup.document(question.question, question.figures)
    return f'<div class="story">{story}</div>\n{parts}'


def back(question: Question, markup: HtmlWriter) -> str:
    """What follows the front once it is turned: the answers, then the worked solution."""
    results = "\n".join(
        f'<div class="result" {_key(part)}>{label}'
        f'<p class="answer"><span class="caption">{say("answer.name")}</span> '
        f"{_answer(part, markup)}</p>\n"
        f"{_mistakes(part, question, markup)}</div>"
        for label, part in labels.labelled(question, _LABEL)
    )
    return (
        f'{results}\n<div class="solution"><h2>{markup.text(question.title)}</h2>\n'
        f"{markup.document(question.solution, question.figures)}</div>"
    )


def templates(sides: Iterable[str]) -> str:
    """Hold sides in reserve, where neither the browser nor MathJax spends time on them."""
    return "\n".join(f"<template>{side}</template>" for side in sides)


def normal_table(markup: HtmlWriter) -> str:
    """The table that a worksheet would print, folded away."""
    rows = tuple(tuple((cell,) for cell in row) for row in labels.normal_table())
    table = tree.Table(tuple("right" for _ in rows[0]), rows)
    return (
        f'<details class="reference"><summary>{say("card.normal_table")}</summary>'
        f"{markup.document(say('sheet.table_note'))}\n{markup.blocks([table])}</details>"
    )


def summary(name: str, noun: str, sizes: list[int]) -> str:
    """'Anki deck, 2 cards, 62 variants', for pools of these sizes."""
    text = f"{name}, {counted(len(sizes), noun)}"
    return f"{text}, {counted(sum(sizes), 'variant')}" if sum(sizes) > len(sizes) else text


def _entry(part: Part, markup: HtmlWriter) -> str:
    if options := part.picks:
        buttons = (
            f'<button type="button">{_phrase(part, o.text, markup)}</button>' for o in options
        )
        return f'<div class="options" role="group">{"".join(buttons)}</div>'
    text, box = part.instruction, '<div class="entry"></div>'
    if part.reply == "writing":
        text, box = f"{text} {say(part.how_to_write)}".lstrip(), ""
    return (text and f'<p class="instruction">{markup.text(text)}</p>') + box


def _key(part: Part) -> str:
    """The attributes that marking.js marks by."""
    if options := part.picks:
        correct = (str(index) for index, option in enumerate(options) if option.correct)
        return f'data-correct="{" ".join(correct)}"'
    if not isinstance(part, NumberPart):
        return "data-self-marked"
    key = f'data-accept="{escape(" ".join(part.accept))}" data-shown="{escape(part.shown)}"'
    return key + " data-probability" * part.is_probability + " data-percent" * bool(part.unit)


def _phrase(part: Part, text: str, markup: HtmlWriter) -> str:
    return markup.phrase(answer_labels.printed(part, text))


def _answer(part: Part, markup: HtmlWriter) -> str:
    answer = f"<strong>{_phrase(part, part.shown, markup)}</strong>"
    is_rounded = (
        isinstance(part, NumberPart) and part.ratio != part.rounded.fraction.as_integer_ratio()
    )
    if is_rounded and (exact := answer_labels.exact_answer(part)):
        answer += f' <span class="exact">{say("answer.exactly", exact=markup.phrase(exact))}</span>'
    return answer


def _mistakes(part: Part, question: Question, markup: HtmlWriter) -> str:
    """The wrong answers to expect, folded away, each with the entries that it explains."""
    if options := part.picks:
        explained = ((i, o) for i, o in enumerate(options) if o.why and not o.correct)
        wrong = [(f' data-entry="{i}"', o.text, o.why) for i, o in explained]
    else:
        wrong = [(_blamed(mistake), mistake.shown, mistake.why) for mistake in part.mistakes]
    if not wrong:
        return ""
    items = "\n".join(
        f"<dt{entries}>{_phrase(part, shown, markup)}</dt>"
        f"<dd>{markup.document(why, question.figures)}</dd>"
        for entries, shown, why in wrong
    )
    title = say("card.mistakes")
    return f'<details class="mistakes"><summary>{title}</summary><dl>{items}</dl></details>'


def _blamed(mistake: Mistake) -> str:
    if not isinstance(mistake, WrongNumber):
        return ""
    ends = mistake.unrounded
    unrounded = f' data-unrounded="{ends[0]} {ends[1]}"' if ends else ""
    return f' data-entry="{mistake.rounded}"{unrounded}'
