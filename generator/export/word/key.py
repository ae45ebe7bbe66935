"""A key's content, as Word paragraphs."""

from collections.abc import Iterator

from generator.base.messages import counted
from generator.base.records import Part, Question, QuestionSet, Version
from generator.export import answer_labels, labels
from generator.export.word.body import (
    Block,
    Body,
    Paragraph,
    Table,
    column_widths,
    loose,
    opened,
    run,
    text_length,
    together,
)
from generator.export.word.package import Section
from generator.export.word.sheet import answers, codes, heading, masthead, rows, section, statement
from generator.text import tree

_WIDEST_CELL = 22
"""In characters."""
_MOST_SPARE = 600


def key(body: Body, question_set: QuestionSet) -> list[Section]:
    """A table of the answers, then each version's solutions."""
    opening = loose([*_head(question_set), *_answer_tables(body, question_set)])
    if len(question_set.versions) == 1:
        return [_solutions(body, question_set, question_set.versions[0], opening)]
    sections = [Section(opening, "Key: all answers", f"set {question_set.fingerprint}")]
    for version in question_set.versions:
        title = masthead(labels.version_name(question_set, version), f"Key to sheet {version.code}")
        sections.append(_solutions(body, question_set, version, title.xml()))
    return sections


def _head(question_set: QuestionSet) -> list[Block]:
    versions = question_set.versions
    facts = [
        counted(len(versions), "sheet")
        if len(versions) > 1
        else labels.version_name(question_set, versions[0]),
        counted(sum(not slot.is_example for slot in question_set.slots), "question"),
        labels.points_text(labels.total_points(question_set.slots)),
        f"seed {question_set.seed}",
    ]
    return [
        masthead(question_set.title, "Answer key"),
        Paragraph(run(" · ".join(filter(None, facts)))),
        Paragraph(run("Keep the seed from students: it rebuilds this key."), "Aside"),
    ]


def _answer_tables(body: Body, question_set: QuestionSet) -> Iterator[Table]:
    """A row for each version and a column for each question, in as many tables as that takes."""
    versions = question_set.versions

    def column(title: str, cells: list[list[str]]) -> tuple[list[list[Paragraph]], int]:
        lines = [[Paragraph(body.phrase(line), "CellSmall") for line in cell] for cell in cells]
        length = max(text_length(tree.parse_inline(line)) for cell in cells for line in cell)
        return [[_cell(title, "strong")], *lines], min(max(length, 3), _WIDEST_CELL)

    fixed = []
    if len(versions) > 1:
        names = [labels.version_name(question_set, version) for version in versions]
        who = [[_cell("Sheet", "strong")]]
        who += ([_cell(name), _cell(v.code)] for name, v in zip(names, versions, strict=True))
        fixed = [(who, min(max(map(len, names)), _WIDEST_CELL))]
    tables = [list(fixed)]
    for index, number in enumerate(labels.question_numbers(question_set.slots)):
        if number:
            new = column(str(number), [_brief(version.questions[index]) for version in versions])
            wanted = column_widths((length for _, length in [*tables[-1], new]), 2 * body.width)
            if sum(wanted) > body.width:
                tables.append(list(fixed))
            tables[-1].append(new)
    for table in filter(None, tables):
        cells, lengths = zip(*table, strict=True)
        widths = column_widths(lengths, body.width)
        spare = min((body.width - sum(widths)) // len(widths), _MOST_SPARE)
        yield Table(
            list(zip(*cells, strict=True)), [w + spare for w in widths], "GridTable", "left"
        )


def _cell(text: str, *formats: str) -> Paragraph:
    return Paragraph(run(text, formats=formats), "CellSmall")


def _brief(question: Question) -> list[str]:
    return [
        (letter and f"({letter}) ") + answer_labels.brief_answer(part)
        for part, letter in zip(question.parts, labels.part_letters(question), strict=True)
    ]


def _solutions(body: Body, question_set: QuestionSet, version: Version, opening: str) -> Section:
    pieces = [opening]
    for slot, question, number in rows(question_set, version):
        pieces.append(loose(section(slot)))
        if number is None:
            pieces.append(
                Paragraph(run("The worked example is solved on the sheet."), "Aside").xml()
            )
            continue
        restated = statement(body, question, lambda part: [], "Restated")
        marking = answers(body, question, _marking_note)
        pieces += [
            together([heading(number, slot, question.title), *restated, *marking]),
            loose(body.document(question.solution, question.figures)),
            loose(_wrong_answers(body, question)),
        ]
    name = labels.version_name(question_set, version) or question_set.title
    return Section("".join(pieces), f"Key: {name}", codes(question_set, version))


def _marking_note(part: Part) -> str:
    accepted = answer_labels.accepted_range(part)
    return accepted and f"accept {accepted}"


def _wrong_answers(body: Body, question: Question) -> list[Block]:
    blocks: list[Block] = []
    for part, letter in zip(question.parts, labels.part_letters(question), strict=True):
        for shown, why in answer_labels.wrong_answers(part):
            value = run(letter and f"({letter}) ") + body.phrase(shown, "strong") + run("\u2003")
            blocks += opened(value, body.document(why, question.figures, 0, "WrongAnswer"))
    return [Paragraph(run("Wrong answers to expect"), "Heading3"), *blocks] if blocks else []
