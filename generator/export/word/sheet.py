"""A worksheet's content, as Word paragraphs."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from generator.base.records import Part, Question, QuestionSet, Slot, Space, Version
from generator.export import answer_labels, labels
from generator.export.word.body import (
    STEP,
    TAB,
    Block,
    Body,
    Paragraph,
    Table,
    loose,
    opened,
    run,
    together,
)
from generator.export.word.package import Section

_LINES_TO_WORK_IN = {"none": 0, "normal": 1, "large": 2.2}
_LINE = 240
_TICK = "☐\u00a0"


def sheet(body: Body, question_set: QuestionSet, version: Version, space: Space) -> Section:
    pieces = [loose(_head(question_set, version))]
    for slot, question, number in rows(question_set, version):
        if number is None:
            pieces.append(loose([*section(slot), *_example(body, question)]))
        else:
            asked = statement(body, question, partial(_reply, body, question, space))
            pieces.append(together([*section(slot), heading(number, slot), *asked]))
    if labels.needs_normal_table(version):
        pieces.append(loose(_normal_table(body)))
    name = labels.version_name(question_set, version) or question_set.title
    return Section("".join(pieces), name, codes(question_set, version))


def rows(
    question_set: QuestionSet, version: Version
) -> Iterator[tuple[Slot, Question, int | None]]:
    numbers = labels.question_numbers(question_set.slots)
    return zip(question_set.slots, version.questions, numbers, strict=True)


def codes(question_set: QuestionSet, version: Version) -> str:
    return f"set {question_set.fingerprint} · sheet {version.code}"


def masthead(title: str, badge: str) -> Paragraph:
    name = run(title, "LongTitle" if len(title) > 45 else "")
    return Paragraph(name + (badge and TAB + run(badge, "Badge")), "Title")


def section(slot: Slot) -> list[Block]:
    return [Paragraph(run(slot.section), "Heading1")] if slot.section else []


def heading(number: int, slot: Slot, title: str = "") -> Paragraph:
    points = labels.points_text(slot.points)
    name = run(f"Question {number}" + (title and f"\u2003{title}"))
    return Paragraph(name + (points and TAB + run(points, "Points")), "Heading2")


def statement(
    body: Body,
    question: Question,
    reply: Callable[[Part], list[Paragraph]],
    style: str = "BodyText",
) -> list[Block]:
    """The question, and each prompt with whatever `reply` puts under it."""
    blocks = body.document(question.question, question.figures, 0, style)
    for part, letter in zip(question.parts, labels.part_letters(question), strict=True):
        indent = STEP if letter else 0
        prompt = body.document(part.prompt, question.figures, indent, style)
        blocks += opened(run(f"({letter})") + TAB, prompt, indent) if letter else prompt
        blocks += (replace(line, indent=line.indent + indent) for line in reply(part))
    return blocks


def answers(body: Body, question: Question, note: Callable[[Part], str]) -> list[Block]:
    return [
        Paragraph(
            run("Answer", "Label")
            + run(f" ({letter})\u2003" if letter else "\u2003")
            + body.phrase(answer_labels.key_answer(part), "strong")
            + run(note(part) and f"\u2003\u2003{note(part)}", "Points"),
            "Answer",
        )
        for part, letter in zip(question.parts, labels.part_letters(question), strict=True)
    ]


def _blank(name: str, value: str, width: int) -> str:
    """A label, then its value or a line to write on, about `width` ems long."""
    line = run(value, formats=["strong"]) if value else run("__" * width)
    return run(f"{name}\u00a0\u00a0", "Label") + line


def _head(question_set: QuestionSet, version: Version) -> list[Block]:
    named = question_set.from_roster
    total = labels.total_points(question_set.slots)
    fields = [_blank("Name", version.label if named else "", 20)]
    if version.student_id:
        fields.append(_blank("ID", version.student_id, 4))
    fields.append(_blank("Date", "", 8))
    if total is not None:
        fields.append(_blank("Score", "", 4) + run(f"\u00a0/\u00a0{total:.10g}"))
    head: list[Block] = [
        masthead(question_set.title, "" if named else labels.version_name(question_set, version)),
        Paragraph(run("\u2003 ").join(fields), "Fields"),
        *(Paragraph(run(line)) for line in question_set.instructions.splitlines() if line.strip()),
    ]
    if labels.needs_normal_table(version):
        note = "A table of the standard normal distribution follows the questions."
        head.append(Paragraph(run(note), "Aside"))
    return head


def _example(body: Body, question: Question) -> list[Block]:
    return [
        Paragraph(run(f"Worked example\u2003{question.title}"), "Heading2"),
        *statement(body, question, lambda part: _options(body, part)),
        Paragraph(run("Solution"), "Heading3"),
        *body.document(question.solution, question.figures),
        *answers(body, question, lambda part: ""),
    ]


def _options(body: Body, part: Part) -> list[Paragraph]:
    return [
        Paragraph(
            run(_TICK)
            + run(f"{labels.option_letter(index)}\u2003", formats=["strong"])
            + body.phrase(answer_labels.printed(part, option.text)),
            "Option",
        )
        for index, option in enumerate(part.options)
    ]


def _reply(body: Body, question: Question, space: Space, part: Part) -> list[Paragraph]:
    """Room to work in, and somewhere to put the answer."""
    lines = _LINES_TO_WORK_IN[space] * (2 + (1 + 1.5 * question.level) / len(question.parts))
    room = [Paragraph("", "Space", height=round(lines * _LINE))] if lines else []
    if part.options:
        return _options(body, part) + room
    if part.kind == "boolean":
        reply = run(f"{_TICK}Yes\u2003\u2003{_TICK}No")
    else:
        reply = _blank("Answer", "", 18 if part.kind == "formula" else 10)
    note = [Paragraph(run(part.instruction), "Aside")] if part.instruction else []
    return [*note, *room, Paragraph(reply, "Reply")]


def _normal_table(body: Body) -> list[Block]:
    cells = [
        [
            [Paragraph(run(cell, formats=() if x and y else ["strong"]), "CellSmall")]
            for x, cell in enumerate(row)
        ]
        for y, row in enumerate(labels.normal_table())
    ]
    return [
        Paragraph(run(labels.NORMAL_TABLE_TITLE), "Appendix"),
        *body.document(labels.NORMAL_TABLE_NOTE, {}),
        Table(cells, [body.width // len(cells[0])] * len(cells[0]), "GridTable"),
    ]
