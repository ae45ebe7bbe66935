"""A document's elements as Word's paragraphs and tables. Their look is in styles.xml."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from generator.export import document as doc
from generator.export.table_layout import share_out
from generator.export.word.body import (
    STEP,
    TAB,
    Block,
    Body,
    Paragraph,
    Table,
    Together,
    column_width,
    loose,
    opened,
    run,
    text_length,
)
from generator.text import tree

_STYLES = {"body": "BodyText", "aside": "Aside", "section": "Heading1", "subheading": "Heading3"}
_LINE = 240
_TICK = "☐\u00a0"
_WIDEST_CELL = 22
"""In characters."""
_MOST_SPARE = 600


def sections(body: Body, document: doc.Document) -> Iterator[tuple[str, doc.Footer]]:
    for footer, opening, entries in document.pages:
        pieces = [loose(_stack(body, opening))]
        for entry in entries:
            blocks = _stack(body, entry)
            is_question = isinstance(entry[-1], doc.Exercise)
            pieces.append(Together(blocks).xml() if is_question else loose(blocks))
        yield "".join(pieces), footer


def _stack(body: Body, elements: doc.Elements, style: str = "BodyText") -> list[Block]:
    return [block for element in elements for block in _element(body, element, style)]


def _element(body: Body, element: doc.Element, style: str) -> Sequence[Block]:
    match element:
        case doc.Prose(markdown, figures):
            return body.document(markdown, figures, 0, style)
        case doc.Prompt():
            return _part(body, element, style)
        case doc.Text(text, "body") if not text.strip():
            return []
        case doc.Text():
            return [Paragraph(run(element.text), _STYLES[element.style])]
        case doc.Masthead(title, badge):
            name = run(title, "LongTitle" if len(title) > 45 else "")
            return [Paragraph(name + (badge and TAB + run(badge, "Badge")), "Title")]
        case doc.NameLine():
            return [_name_line(element)]
        case doc.Facts(line, warning):
            return [Paragraph(run(line)), Paragraph(run(warning), "Aside")]
        case doc.Exercise(heading, asked):
            return [_heading(heading.name, "", heading.points), *_stack(body, asked)]
        case doc.Example(label, title, solved):
            return [_heading(label, title), *_stack(body, solved)]
        case doc.Solution(heading, title, restated, answers, working):
            top = _heading(heading.name, title, heading.points)
            marking = Together([top, *_stack(body, (*restated, answers), "Restated")])
            return [marking, *_stack(body, working)]
        case doc.Answers(label, rows):
            return [_answer(body, label, *row) for row in rows]
        case doc.WrongAnswers():
            return _wrong_answers(body, element)
        case doc.AnswerTable():
            return list(_answer_tables(body, element))
        case doc.NormalTable():
            return _normal_table(body, element)
        case _:
            assert_never(element)


def _heading(name: str, title: str, points: str = "") -> Paragraph:
    left = run(name + (title and f"\u2003{title}"))
    return Paragraph(left + (points and TAB + run(points, "Points")), "Heading2")


def _blank(label: str, value: str, width: int) -> str:
    """A label, then its value or a line to write on, about `width` ems long."""
    line = run(value, formats=["strong"]) if value else run("__" * width)
    return run(f"{label}\u00a0\u00a0", "Label") + line


def _name_line(line: doc.NameLine) -> Paragraph:
    name, student_id, date, score = line
    fields = [
        _blank(*name, 20),
        student_id and _blank(*student_id, 4),
        _blank(*date, 8),
        score and _blank(score[0], "", 4) + run(f"\u00a0/\u00a0{score[1]}"),
    ]
    return Paragraph(run("\u2003 ").join(filter(None, fields)), "Fields")


def _part(body: Body, part: doc.Prompt, style: str) -> list[Block]:
    indent = STEP if part.label else 0
    blocks = body.document(*part.prompt, indent, style)
    if part.label:
        blocks = opened(run(part.label) + TAB, blocks, indent)
    note = [Paragraph(run(part.instruction), "Aside")] if part.instruction else []
    return [*blocks, *(replace(line, indent=indent) for line in note + _reply(body, part))]


def _reply(body: Body, part: doc.Prompt) -> list[Paragraph]:
    """Room to work in, and somewhere to put the answer."""
    scale, level, parts = part.room
    lines = scale * (2 + (1 + 1.5 * level) / parts)
    room = [Paragraph("", "Space", height=round(lines * _LINE))] if lines else []
    match part.reply:
        case None:
            return []
        case doc.YesOrNo(yes, no):
            return [*room, Paragraph(run(f"{_TICK}{yes}\u2003\u2003{_TICK}{no}"), "Reply")]
        case doc.AnswerLine(label, is_wide):
            return [*room, Paragraph(_blank(label, "", 18 if is_wide else 10), "Reply")]
        case doc.Options(choices):
            options = (
                run(_TICK) + run(f"{letter}\u2003", formats=["strong"]) + body.phrase(markdown)
                for letter, markdown in choices
            )
            return [*(Paragraph(option, "Option") for option in options), *room]
        case _:
            assert_never(part.reply)


def _answer(body: Body, label: str, part: str, markdown: str, note: str) -> Paragraph:
    name = run(label, "Label") + run(f" {part}\u2003" if part else "\u2003")
    value = body.phrase(markdown, "strong")
    return Paragraph(name + value + run(note and f"\u2003\u2003{note}", "Points"), "Answer")


def _wrong_answers(body: Body, wrong: doc.WrongAnswers) -> list[Block]:
    blocks: list[Block] = [Paragraph(run(wrong.title), "Heading3")]
    for part, shown, why in wrong.rows:
        value = run(part and f"{part} ") + body.phrase(shown, "strong") + run("\u2003")
        blocks += opened(value, body.document(*why, 0, "WrongAnswer"))
    return blocks


def _answer_tables(body: Body, table: doc.AnswerTable) -> Iterator[Table]:
    """As many tables as it takes to fit the columns to the page."""
    names, fixed, columns, widths = [], [], [], []
    for title, sheets in table.names:
        names.append([_cell(title, is_bold=True), *(_cell(*cell) for cell in sheets)])
        fixed.append(column_width(max(len(cell[0]) for cell in sheets), _WIDEST_CELL))
    for title, answers in table.answers:
        cells = [[label + markdown for label, markdown in cell] for cell in answers]
        lines = ([Paragraph(body.phrase(line), "CellSmall") for line in cell] for cell in cells)
        columns.append([_cell(title, is_bold=True), *lines])
        length = max(text_length(tree.parse_inline(line)) for cell in cells for line in cell)
        widths.append(column_width(length, _WIDEST_CELL))
    for group in share_out(widths, body.width - sum(fixed)):
        chosen = fixed + [widths[i] for i in group]
        spare = min((body.width - sum(chosen)) // len(chosen), _MOST_SPARE)
        rows = list(zip(*names, *(columns[i] for i in group), strict=True))
        yield Table(rows, [width + spare for width in chosen], "GridTable", "left")


def _cell(*lines: str, is_bold: bool = False) -> list[Paragraph]:
    formats = ["strong"] if is_bold else []
    return [Paragraph(run(line, formats=formats), "CellSmall") for line in lines]


def _normal_table(body: Body, table: doc.NormalTable) -> list[Block]:
    cells = [
        [_cell(entry, is_bold=not (x and y)) for x, entry in enumerate(row)]
        for y, row in enumerate(table.rows)
    ]
    return [
        Paragraph(run(table.title), "Appendix"),
        Paragraph(body.phrase(table.note)),
        Table(cells, [body.width // len(cells[0])] * len(cells[0]), "GridTable"),
    ]
