"""A key's content, as calls to the layouts in print.typ."""

from collections.abc import Sequence

from generator.base.messages import counted
from generator.base.records import Part, Question, QuestionSet, Version
from generator.export import answer_labels, labels
from generator.export.pdf.sheet import Run, answers, lettered, numbered, pages, section
from generator.export.pdf.typst_literal import literal, text_width, wrappable
from generator.export.pdf.typst_text import Passage, Phrase, inline, plain, prose, stacked
from generator.export.table_layout import share_out

_PAGE = 64.0
"""The ems of key text that are sure to fit on the shorter paper."""
_LONG_KEY = 30
_TABLE_ROOM = 54.5
_WIDEST_ANSWER = 12.0
_PADDING = 0.9


def overview(question_set: QuestionSet, listed: range, index: int) -> str:
    """The pages that open a key for several versions: a table of the listed ones' answers."""
    versions = question_set.versions[listed.start : listed.stop]
    body = [] if listed.start else [_head(question_set, "")]
    if any(len(question.parts) > 1 for version in versions for question in version.questions):
        body.append(
            '#aside("The parts of a question run down its cell: (a), then (b), and so on.")'
        )
    body += _answer_tables(question_set, versions, range(len(question_set.slots)))
    name = f"Key: answers to sheets {listed.start + 1} to {listed.stop}"
    return pages(index, False, name, f"set {question_set.fingerprint}", body)


def solutions(question_set: QuestionSet, run: Run, index: int) -> str:
    name = labels.version_name(question_set, run.version)
    body = []
    if len(question_set.versions) == 1:
        body += [_head(question_set, name)] if run.slots.start == 0 else []
        body += _answer_tables(question_set, [run.version], run.slots)
    elif run.slots.start == 0:
        body.append(f"#masthead({wrappable(name)},{literal(f'Key to sheet {run.version.code}')})")
    # Typst lays out the two sides of a page break on different cores, which saves a third.
    halfway = len(run.slots) // 2 if len(run.slots) >= _LONG_KEY else None
    for position, (slot, question, number) in enumerate(run.questions(question_set)):
        if position == halfway:
            body.append("#pagebreak(weak:true)")
        body.append(section(slot))
        if number is None:
            body.append('#aside("The worked example is solved on the sheet.")')
        else:
            body.append(numbered(number, slot, _solution(question), _PAGE))
    return pages(index, False, f"Key: {name or question_set.title}", run.codes(question_set), body)


def _head(question_set: QuestionSet, name: str) -> str:
    count = sum(not slot.is_example for slot in question_set.slots)
    versions = len(question_set.versions)
    facts = [
        name,
        counted(versions, "sheet") if versions > 1 else "",
        counted(count, "question"),
        labels.points_text(labels.total_points(question_set.slots)),
        f"seed {question_set.seed}",
    ]
    line = plain(" · ".join(filter(None, facts))).code
    warning = '#h(1em)#aside("Keep the seed from students: it rebuilds this key.")'
    return f'#key-head({wrappable(question_set.title)},"Answer key")[{line} {warning}]'


def _answer_tables(
    question_set: QuestionSet, versions: Sequence[Version], slots: range
) -> list[str]:
    """A row for each version and a column for each question, in as many tables as that takes."""
    numbers = labels.question_numbers(question_set.slots)
    names = _name_columns(question_set, versions) if len(question_set.versions) > 1 else []
    # A class's table does without part letters, so that a student's answers fit on one row.
    columns = [
        [plain(str(numbers[i])), *(_brief(version.questions[i], not names) for version in versions)]
        for i in slots
        if numbers[i]
    ]
    fixed = [_width(column) for column in names]
    widths = [_width(column) for column in columns]
    tables = []
    for group in share_out(widths, _TABLE_ROOM - sum(fixed)) if columns else []:
        chosen = [widths[i] for i in group]
        spare = min(3, (_TABLE_ROOM - sum(fixed) - sum(chosen)) / len(chosen))
        sizes = "".join(f"{size:.2f}em," for size in fixed + [width + spare for width in chosen])
        rows = list(zip(*names, *(columns[i] for i in group), strict=True))
        height = sum(max(cell.height(_WIDEST_ANSWER) for cell in row) + 0.3 for row in rows)
        cells = ",".join(f"[{cell.code}]" for row in rows for cell in row)
        # A table longer than a page starts where it is and runs on, repeating its header.
        whole = "none" if height > _PAGE else "true"
        tables.append(f"#answer-table({whole},({sizes}),{str(bool(names)).lower()},{cells})")
    return tables


def _name_columns(question_set: QuestionSet, versions: Sequence[Version]) -> list[list[Phrase]]:
    if question_set.from_roster:
        names = ["Student", *(labels.version_name(question_set, version) for version in versions)]
    else:
        names = ["Version", *(version.label for version in versions)]
    codes = ["Sheet", *(version.code for version in versions)]
    return [list(map(plain, names)), list(map(plain, codes))]


def _width(column: list[Phrase]) -> float:
    return min(_WIDEST_ANSWER, max(2, *(cell.width for cell in column))) + _PADDING


def _brief(question: Question, with_letters: bool) -> Phrase:
    """The answers alone, with a line for each part."""
    lines = []
    for part, letter in zip(question.parts, labels.part_letters(question), strict=True):
        value = inline(answer_labels.brief_answer(part), _WIDEST_ANSWER - 1.5)
        prefix = f"({letter}) " if letter and with_letters else ""
        code = f"#{literal(prefix)}{value.code}" if prefix else value.code
        lines.append(Phrase(code, value.width + text_width(prefix), value.height(_WIDEST_ANSWER)))
    width = max((line.width for line in lines), default=0)
    return Phrase("\\ ".join(line.code for line in lines), width, sum(x.extra for x in lines) - 1)


def _solution(question: Question) -> Passage:
    parts = list(zip(question.parts, labels.part_letters(question), strict=True))
    prompts = (lettered(letter, prose(part.prompt, question.figures)) for part, letter in parts)
    asked = stacked([prose(question.question, question.figures), *prompts])
    title = plain(question.title)
    return stacked(
        [
            Passage(f"#restated([{title.code}])[{asked.code}]", asked.height + title.height()),
            answers(question, _marking_note),
            prose(question.solution, question.figures),
            _wrong_answers(question),
        ]
    )


def _marking_note(part: Part) -> str:
    accepted = answer_labels.accepted_range(part)
    notes = [f"accept {accepted}"] if accepted else []
    if exact := answer_labels.exact_answer(part):
        notes.append(f"exactly {exact}")
    return " · ".join(notes)


def _wrong_answers(question: Question) -> Passage:
    lines = []
    for part, letter in zip(question.parts, labels.part_letters(question), strict=True):
        for shown, why in answer_labels.wrong_answers(part):
            value, reason = inline(shown), prose(why, question.figures)
            prefix = f'#"({letter}) "' if letter else ""
            code = f"{prefix}#strong[{value.code}]#h(0.7em){reason.code}"
            lines.append(Passage(code, reason.height + value.height() - 0.7))
    body = stacked(lines)
    return Passage(f"#wrong-answers[{body.code}]", body.height + 2) if lines else body
