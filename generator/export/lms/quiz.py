"""A set as a quiz: what Moodle and Canvas have in common."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from generator.answers.number import NumberPart
from generator.base.chance import Stream
from generator.base.errors import InputError
from generator.base.messages import counted
from generator.base.records import Part, Question, QuestionSet, Slot
from generator.export import answer_labels, labels
from generator.export.html_writer import HtmlWriter, escape
from generator.text import tree
from generator.text.wording import say

XML = '<?xml version="1.0" encoding="UTF-8"?>'
CELL_STYLE = "padding:3px 10px;border-bottom:1px solid #999"
_STYLES = {
    '<p class="equation">': '<p style="text-align:center;overflow-x:auto;overflow-y:hidden">',
    '<p class="figure">': '<p style="text-align:center">',
    '<div class="table"><table>': (
        '<div style="overflow-x:auto"><table style="border-collapse:collapse;margin:0 auto 1em">'
    ),
}


class Pool(NamedTuple):
    """A slot's versions, of which each student is dealt one."""

    number: int
    slot: Slot
    questions: tuple[Question, ...]


def pools(question_set: QuestionSet) -> list[Pool]:
    """Every slot but the worked examples, with options wherever an answer cannot be typed."""
    numbers = labels.question_numbers(question_set.slots)
    found = [
        Pool(number, slot, tuple(_pickable(v.questions[index]) for v in question_set.versions))
        for index, (slot, number) in enumerate(zip(question_set.slots, numbers, strict=True))
        if number
    ]
    if not found:
        fix = "Add a section that is not an example."
        raise InputError("A quiz needs a question, and this set has only worked examples.", fix=fix)
    return found


def _pickable(question: Question) -> Question:
    def offered(part: Part) -> Part:
        stream = Stream("options", question.variant, question.question, part.prompt)
        return replace(part, options=tuple(stream.shuffled(part.alternatives())))

    parts = (part if part.picks or as_typed(part) else offered(part) for part in question.parts)
    return replace(question, parts=tuple(parts))


def as_typed(part: Part) -> NumberPart | None:
    """The part, where it is answered by typing a number."""
    return part if isinstance(part, NumberPart) and part.reply == "number" else None


def digits_only(part: Part, instruction: str) -> str:
    """The instruction for a box that takes no unit."""
    return f"{instruction} {say('quiz.no_sign')}" if instruction and part.unit else instruction


def name(pool: Pool, label: str = "", version: int | None = None) -> str:
    """'Question 2(a), version 3'. Versions count from 0."""
    question = say("sheet.question", number=f"{pool.number}{label}")
    if version is None or len(pool.questions) == 1:
        return question
    return say("quiz.question_version", question=question, number=version + 1)


def styled(html: str) -> str:
    """Neither system loads our style sheet, so classes become styles."""
    for plain, with_style in _STYLES.items():
        html = html.replace(plain, with_style)
    return html


def prompt(markup: HtmlWriter, question: Question, part: Part, label: str, instruction: str) -> str:
    blocks = list(tree.parse(part.prompt, question.figures))
    if label:
        opening = blocks.pop(0) if blocks and isinstance(blocks[0], tree.Paragraph) else None
        rest = opening.children if isinstance(opening, tree.Paragraph) else ()
        blocks.insert(0, tree.Paragraph((tree.Styled("strong", (label,)), " ", *rest)))
    if instruction:
        blocks.append(tree.Paragraph((tree.Styled("emphasis", (instruction,)),)))
    return markup.blocks(blocks)


def worked_solution(markup: HtmlWriter, question: Question) -> str:
    title = f"<p><strong>{markup.text(question.title)}</strong></p>"
    answers = "".join(answer(markup, part, label) for label, part in labels.labelled(question))
    return title + markup.document(question.solution, question.figures) + answers


def answer(markup: HtmlWriter, part: Part, label: str = "") -> str:
    caption = say("answer.name") + (label and f" {label}")
    shown = markup.phrase(answer_labels.printed(part, part.shown))
    return f"<p><strong>{caption}:</strong> {shown}</p>"


def instructions(markup: HtmlWriter, question_set: QuestionSet) -> str:
    lines = question_set.instructions.splitlines()
    return "".join(f"<p>{markup.text(line)}</p>" for line in lines if line.strip())


@cache
def normal_table(markup: HtmlWriter) -> str:
    """Its many cells have no style of their own, which keeps it small."""
    header, *rows = labels.normal_table()
    lines = ["".join(f'<th scope="col">{cell}</th>' for cell in header)]
    for z, *cells in rows:
        lines.append(f'<th scope="row">{z}</th>' + "".join(f"<td>{cell}</td>" for cell in cells))
    return (
        f'{markup.document(say("sheet.table_note"))}<div style="overflow-x:auto">'
        '<table border="1" cellpadding="4" style="border-collapse:collapse;text-align:center">'
        f"{''.join(f'<tr>{line}</tr>' for line in lines)}</table></div>"
    )


def summary(question_set: QuestionSet, holds: str, notes: Iterable[str]) -> str:
    """What the file holds, then whatever the teacher would not expect."""
    examples = sum(slot.is_example for slot in question_set.slots)
    left_out = f"{counted(examples, 'worked example')} left out" if examples else ""
    return "; ".join(filter(None, [holds, left_out, *notes]))


def element(tag: str, text: object) -> str:
    """An XML element that holds text, which may itself be HTML."""
    return f"<{tag}>{escape(str(text))}</{tag}>"
