"""A worksheet's content, as calls to the layouts in print.typ."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from generator.base.records import Part, Question, QuestionSet, Slot, Space, Version
from generator.export import answer_labels, labels
from generator.export.pdf.typst_literal import literal, text_width, wrappable
from generator.export.pdf.typst_text import (
    LINE,
    ROOM,
    Passage,
    inline,
    plain,
    prose,
    stacked,
    surely_fits,
)

_PAGE = 58.0
"""The ems of sheet text that are sure to fit on the shorter paper."""
_SPACE = {"none": 0.0, "normal": 1.0, "large": 2.2}
_MOST_SPACE = 36.0
_FOOTER_ROOM = 29.0


class Run(NamedTuple):
    """Pages that are numbered together: a version, or a stretch of a very long one."""

    version: Version
    slots: range

    def questions(self, question_set: QuestionSet) -> Iterator[tuple[Slot, Question, int | None]]:
        numbers = labels.question_numbers(question_set.slots[: self.slots.stop])
        for index in self.slots:
            yield question_set.slots[index], self.version.questions[index], numbers[index]

    def codes(self, question_set: QuestionSet) -> str:
        codes = f"set {question_set.fingerprint} · sheet {self.version.code}"
        numbers = [number for *_, number in self.questions(question_set) if number]
        if len(self.slots) == len(question_set.slots) or not numbers:
            return codes
        return f"{codes} · {numbers[0]}–{numbers[-1]}"


def pages(index: int, own_leaves: bool, name: str, codes: str, body: list[str]) -> str:
    """Wrap `body` in pages whose footer has the name, the codes and the page number."""
    name = name[:200]
    while text_width(name) > _FOOTER_ROOM:
        name = name[:-2] + "…"
    content = "\n\n".join(body)
    return (
        f"#pages({index},{str(own_leaves).lower()},{literal(name)},{literal(codes)})[{content}]\n"
    )


def sheet(question_set: QuestionSet, run: Run, index: int, space: Space, own_leaves: bool) -> str:
    body = _head(question_set, run.version) if run.slots.start == 0 else []
    for slot, question, number in run.questions(question_set):
        body.append(section(slot))
        if number is None:
            body.append(_example(question))
        else:
            body.append(numbered(number, slot, _question(question, space), _PAGE))
    if run.slots.stop == len(question_set.slots) and labels.needs_normal_table(run.version):
        body.append(_normal_table())
    name = labels.version_name(question_set, run.version) or question_set.title
    return pages(index, own_leaves, name, run.codes(question_set), body)


def section(slot: Slot) -> str:
    return f"#section({wrappable(slot.section)})" if slot.section else ""


def numbered(number: int, slot: Slot, body: Passage, page: float) -> str:
    points = literal(labels.points_text(slot.points))
    return f'#question({surely_fits(body.height + 1, page)},"{number}",{points})[{body.code}]'


def lettered(letter: str, body: Passage) -> Passage:
    return body._replace(code=f'#part("{letter}")[{body.code}]') if letter else body


def answers(question: Question, note: Callable[[Part], str]) -> Passage:
    rows, height = [], 1.0
    for part, letter in zip(question.parts, labels.part_letters(question), strict=True):
        value = inline(answer_labels.key_answer(part), 0.7 * ROOM)
        name = f"ANSWER ({letter})" if letter else "ANSWER"
        rows.append(f'("{name}",[{value.code}],{wrappable(note(part))})')
        height += 1.15 * value.height(ROOM / 2) + 0.3
    return Passage(f"#answers({','.join(rows)})", height)


def _head(question_set: QuestionSet, version: Version) -> list[str]:
    named = question_set.from_roster
    total = labels.total_points(question_set.slots)
    fields = [
        question_set.title,
        "" if named else labels.version_name(question_set, version),
        version.label if named else "",
        version.student_id,
        "" if total is None else f"{total:.10g}",
    ]
    head = [f"#sheet-head({','.join(map(wrappable, fields))})"]
    head += [plain(line).code for line in question_set.instructions.splitlines()]
    if labels.needs_normal_table(version):
        head.append('#aside("A table of the standard normal distribution follows the questions.")')
    return head


def _example(question: Question) -> str:
    prompts = (
        lettered(letter, stacked([prose(part.prompt, question.figures), _options(part, 0)]))
        for part, letter in zip(question.parts, labels.part_letters(question), strict=True)
    )
    body = stacked(
        [
            prose(question.question, question.figures),
            *prompts,
            Passage('#block(sticky:true,above:1.3em,label-text("SOLUTION"))', 2),
            prose(question.solution, question.figures),
            answers(question, lambda part: ""),
        ]
    )
    return f"#example({surely_fits(body.height + 5)},{wrappable(question.title)})[{body.code}]"


def _question(question: Question, space: Space) -> Passage:
    count = max(len(question.parts), 1)
    whole = (3 + 1.5 * question.level + 2.5 * (count - 1)) * _SPACE[space]
    each = min(whole, _MOST_SPACE) / count
    parts = (
        lettered(letter, stacked([_prompt(part, question), _reply(part, each)]))
        for part, letter in zip(question.parts, labels.part_letters(question), strict=True)
    )
    return stacked([prose(question.question, question.figures), *parts])


def _prompt(part: Part, question: Question) -> Passage:
    prompt = prose(part.prompt, question.figures)
    if not part.instruction:
        return prompt
    note = plain(part.instruction)
    # In a box, a note that does not fit beside the prompt moves to the next line whole.
    return Passage(f"{prompt.code} #box(aside[{note.code}])", prompt.height + note.height())


def _reply(part: Part, space: float) -> Passage:
    """Room to work in, and somewhere to put the answer."""
    if part.kind == "boolean":
        return Passage(f"#yes-or-no({space:.1f}em)", space + 2.5)
    if part.options:
        return _options(part, space)
    width = 60 if part.kind == "formula" else 36
    return Passage(f"#answer-line({space:.1f}em,{width}mm)", space + 2.5)


def _options(part: Part, space: float) -> Passage:
    if not part.options:
        return Passage("", 0)
    texts = [inline(answer_labels.printed(part, option.text), ROOM - 3) for option in part.options]
    widest = max(text.width for text in texts) + 3.5
    across = (len(texts), 2 if len(texts) == 4 else 3, 2)
    columns = next((count for count in across if count * widest <= ROOM), 1)
    choices = ",".join(f'("{labels.option_letter(i)}",[{t.code}])' for i, t in enumerate(texts))
    height = sum(text.height(ROOM - 3) + 0.3 for text in texts) / columns + LINE
    return Passage(f"#options({space:.1f}em,{columns},{choices})", space + height)


@cache
def _normal_table() -> str:
    header, *rows = labels.normal_table()
    arguments = [
        literal(labels.NORMAL_TABLE_TITLE),
        f"[{inline(labels.NORMAL_TABLE_NOTE).code}]",
        f"({','.join(map(literal, header))})",
        *(f"({literal(z)},{literal(' '.join(entries))})" for z, *entries in rows),
    ]
    return f"#normal-table({','.join(arguments)})"
