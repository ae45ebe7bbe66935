"""What a worksheet and its key say, and in what order. The PDF and Word only lay it out.

A document is made of elements, which hold every word that is printed. A field is plain text
unless it is said to be Markdown. To add an element, define it, list it in `Element` and place it
below; mypy then points at the `match` in pdf/layout.py and in word/layout.py.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Literal, NamedTuple, TypeAlias

from generator.base.records import Part, Question, QuestionSet, Space, Version, option_letter
from generator.export import answer_labels, labels
from generator.text.wording import say
from generator.text.wording.numbers import say_count, styled

_SPACE = {"none": 0.0, "normal": 1.0, "large": 2.2}

Elements: TypeAlias = tuple["Element", ...]
Field: TypeAlias = tuple[str, str]
"""A label and its value, which is '' where the student writes it in."""
BriefAnswers: TypeAlias = Sequence[tuple[str, str]]
"""For each part, any label with a space after it, and the answer in inline Markdown."""


class Masthead(NamedTuple):
    title: str
    badge: str


class NameLine(NamedTuple):
    name: Field
    student_id: Field | None
    date: Field
    score_out_of: Field | None


class Facts(NamedTuple):
    line: str
    warning: str


class Text(NamedTuple):
    text: str
    style: Literal["body", "aside", "section", "subheading"] = "body"


class Prose(NamedTuple):
    markdown: str
    figures: Mapping[str, str]


class YesOrNo(NamedTuple):
    yes: str
    no: str


class Options(NamedTuple):
    choices: tuple[tuple[str, str], ...]
    """Each one's letter and inline Markdown."""


class AnswerLine(NamedTuple):
    label: str
    is_wide: bool


class Room(NamedTuple):
    """What the space to work in depends on: the user's choice, and the size of the question."""

    scale: float = 0.0
    level: int = 0
    parts: int = 1


class Prompt(NamedTuple):
    label: str
    """'(a)', or '' where the question has a single part."""
    prompt: Prose
    reply: YesOrNo | Options | AnswerLine | None = None
    instruction: str = ""
    room: Room = Room()


class Answers(NamedTuple):
    label: str
    rows: tuple[tuple[str, str, str], ...]
    """Each part's label, its answer in inline Markdown, and a note for the marker."""


class WrongAnswers(NamedTuple):
    title: str
    rows: tuple[tuple[str, str, Prose], ...]
    """The part's label, the wrong answer in inline Markdown, and what it reveals."""


class Heading(NamedTuple):
    number: int
    name: str
    """'Question 3', for a layout that does not print the number alone."""
    points: str


class Exercise(NamedTuple):
    heading: Heading
    body: Elements


class Example(NamedTuple):
    label: str
    title: str
    body: Elements


class Solution(NamedTuple):
    heading: Heading
    title: str
    restated: Elements
    answers: Answers
    working: Elements


class AnswerTable(NamedTuple):
    """Columns, each a title and a cell for each version. A cell is made of lines."""

    names: Sequence[tuple[str, Sequence[Sequence[str]]]]
    """These are repeated wherever the table is split to fit the page."""
    answers: Sequence[tuple[str, Sequence[BriefAnswers]]]


class NormalTable(NamedTuple):
    title: str
    note: str
    """Inline Markdown."""
    rows: tuple[tuple[str, ...], ...]


Element: TypeAlias = (
    Masthead
    | NameLine
    | Facts
    | Text
    | Prose
    | Prompt
    | Answers
    | WrongAnswers
    | Exercise
    | Example
    | Solution
    | AnswerTable
    | NormalTable
)


class Footer(NamedTuple):
    name: str
    codes: str
    page: str
    page_of: str
    """For a layout that can count its pages. It fills in `{page}` and `{pages}`."""
    blank_page: str


class Pages(NamedTuple):
    """Pages that are numbered together. An entry is a question or a table, with any heading."""

    footer: Footer
    opening: Elements
    entries: tuple[Elements, ...] = ()


class Document(NamedTuple):
    title: str
    pages: Iterator[Pages]
    """Built as they are read, so that a class set is never held whole."""
    is_key: bool
    own_leaves: bool = False
    """Whether each `Pages` starts on the front of a leaf, for two-sided printing."""


class Run(NamedTuple):
    """What goes on one `Pages`: a version, or a stretch of a very long one."""

    version: Version
    slots: range


def worksheet(
    question_set: QuestionSet, runs: Iterable[Run], space: Space, own_leaves: bool = False
) -> Document:
    pages = (_sheet(question_set, run, space) for run in runs)
    return Document(question_set.title, pages, is_key=False, own_leaves=own_leaves)


def key(question_set: QuestionSet, runs: Iterable[Run], listed: range, *, dense: bool) -> Document:
    """For several versions, a table of the `listed` ones' answers; then each run's solutions.

    A `dense` table puts names beside codes, and does without part letters to fit more in a row.
    """
    tables = [listed] if listed and len(question_set.versions) > 1 else []
    overview = (_overview(question_set, rows, dense) for rows in tables)
    pages = chain(overview, (_solutions(question_set, run) for run in runs))
    return Document(say("key.title", title=question_set.title), pages, is_key=True)


def version_name(question_set: QuestionSet, version: Version) -> str:
    """'Version 2', 'Ada Byron (0042)' under a roster, or '' for a lone unnamed version."""
    if question_set.from_roster:
        return f"{version.label} ({version.student_id})" if version.student_id else version.label
    return say("sheet.version", label=version.label) if len(question_set.versions) > 1 else ""


def _sheet(question_set: QuestionSet, run: Run, space: Space) -> Pages:
    version, entries = run.version, []
    opening = _sheet_head(question_set, version) if run.slots.start == 0 else []
    for section, heading, question in _entries(question_set, run):
        entry = Exercise(heading, _asked(question, space)) if heading else _example(question)
        entries.append((*section, entry))
    if any(question.needs_normal_table for question in version.questions):
        if run.slots.start == 0:
            opening.append(Text(say("sheet.table_follows"), "aside"))
        if run.slots.stop == len(question_set.slots):
            title, note = say("sheet.table_title"), say("sheet.table_note")
            entries.append((NormalTable(title, note, labels.normal_table()),))
    name = version_name(question_set, version) or question_set.title
    return Pages(_footer(name, question_set, run), tuple(opening), tuple(entries))


def _sheet_head(question_set: QuestionSet, version: Version) -> list[Element]:
    named = question_set.from_roster
    total = labels.total_points(question_set.slots)
    return [
        Masthead(question_set.title, "" if named else version_name(question_set, version)),
        NameLine(
            (say("sheet.name"), version.label if named else ""),
            (say("sheet.id"), version.student_id) if version.student_id else None,
            (say("sheet.date"), ""),
            None if total is None else (say("sheet.score"), styled(f"{total:.10g}", grouped=False)),
        ),
        *map(Text, question_set.instructions.splitlines()),
    ]


def _asked(question: Question, space: Space) -> Elements:
    room = Room(_SPACE[space], question.level, len(question.parts))
    parts = (
        Prompt(label, Prose(part.prompt, question.figures), _reply(part), part.instruction, room)
        for label, part in labels.labelled(question)
    )
    return (Prose(question.question, question.figures), *parts)


def _reply(part: Part) -> YesOrNo | Options | AnswerLine:
    if part.reply == "yes-no":
        return YesOrNo(*(pick.text for pick in part.picks))
    return _options(part) or AnswerLine(say("answer.name"), is_wide=part.reply == "writing")


def _options(part: Part) -> Options | None:
    choices = tuple(
        (option_letter(index), answer_labels.printed(part, option.text))
        for index, option in enumerate(part.options)
    )
    return Options(choices) if choices else None


def _restated(question: Question, with_options: bool) -> Elements:
    parts = (
        Prompt(
            label, Prose(part.prompt, question.figures), _options(part) if with_options else None
        )
        for label, part in labels.labelled(question)
    )
    return (Prose(question.question, question.figures), *parts)


def _example(question: Question) -> Example:
    body = (
        *_restated(question, with_options=True),
        Text(say("sheet.solution"), "subheading"),
        Prose(question.solution, question.figures),
        _answers(question, with_notes=False),
    )
    return Example(say("sheet.example"), question.title, body)


def _overview(question_set: QuestionSet, listed: range, dense: bool) -> Pages:
    versions = question_set.versions[listed.start : listed.stop]
    sheets = say_count("key.sheets", len(question_set.versions))
    opening = [] if listed.start else _key_head(question_set, sheets)
    title = say("key.all_answers")
    names = [(say("key.sheet"), [[version_name(question_set, v), v.code] for v in versions])]
    if dense:
        title = say("key.some_answers", first=listed.start + 1, last=listed.stop)
        who = (say("key.version"), [[version.label] for version in versions])
        if question_set.from_roster:
            who = (say("key.student"), [[version_name(question_set, v)] for v in versions])
        names = [who, (say("key.sheet"), [[version.code] for version in versions])]
        if any(len(question.parts) > 1 for version in versions for question in version.questions):
            opening.append(Text(say("key.parts_in_a_cell"), "aside"))
    answers = _answer_columns(question_set, versions, range(len(question_set.slots)), not dense)
    footer = _footer(say("key.footer", name=title), question_set)
    return Pages(footer, (*opening, AnswerTable(names, answers)))


def _solutions(question_set: QuestionSet, run: Run) -> Pages:
    name = version_name(question_set, run.version)
    opening: list[Element] = []
    if len(question_set.versions) == 1:
        opening += _key_head(question_set, name) if run.slots.start == 0 else []
        if answers := _answer_columns(question_set, [run.version], run.slots, with_labels=True):
            opening.append(AnswerTable((), answers))
    elif run.slots.start == 0:
        opening.append(Masthead(name, say("key.badge_of_sheet", code=run.version.code)))
    solved = Text(say("key.example_is_solved"), "aside")
    entries = tuple(
        (*section, _solution(heading, question) if heading else solved)
        for section, heading, question in _entries(question_set, run)
    )
    footer = _footer(say("key.footer", name=name or question_set.title), question_set, run)
    return Pages(footer, tuple(opening), entries)


def _key_head(question_set: QuestionSet, whose: str) -> list[Element]:
    facts = [
        whose,
        say_count("key.questions", sum(not slot.is_example for slot in question_set.slots)),
        labels.points_text(labels.total_points(question_set.slots)),
        say("key.seed", seed=question_set.seed),
    ]
    warning = say("key.hide_seed")
    return [Masthead(question_set.title, say("key.badge")), Facts(_dotted(facts), warning)]


def _answer_columns(
    question_set: QuestionSet, versions: Sequence[Version], slots: range, with_labels: bool
) -> list[tuple[str, list[BriefAnswers]]]:
    def cell(question: Question) -> BriefAnswers:
        return [
            (f"{label} " if label and with_labels else "", answer_labels.brief_answer(part))
            for label, part in labels.labelled(question)
        ]

    numbers = labels.question_numbers(question_set.slots)
    return [
        (str(numbers[index]), [cell(version.questions[index]) for version in versions])
        for index in slots
        if numbers[index]
    ]


def _solution(heading: Heading, question: Question) -> Solution:
    wrong = tuple(
        (label, shown, Prose(why, question.figures))
        for label, part in labels.labelled(question)
        for shown, why in answer_labels.wrong_answers(part)
    )
    mistakes = [WrongAnswers(say("key.wrong_answers"), wrong)] if wrong else []
    working: Elements = (Prose(question.solution, question.figures), *mistakes)
    restated = _restated(question, with_options=False)
    return Solution(heading, question.title, restated, _answers(question, with_notes=True), working)


def _answers(question: Question, with_notes: bool) -> Answers:
    rows = tuple(
        (label, answer_labels.key_answer(part), _dotted(answer_labels.notes(part)) * with_notes)
        for label, part in labels.labelled(question)
    )
    return Answers(say("answer.name"), rows)


def _entries(
    question_set: QuestionSet, run: Run
) -> Iterator[tuple[Elements, Heading | None, Question]]:
    """Each question, after any section that it opens. A worked example has no heading."""
    numbers = labels.question_numbers(question_set.slots[: run.slots.stop])
    for index in run.slots:
        slot, number = question_set.slots[index], numbers[index]
        section = (Text(slot.section, "section"),) if slot.section else ()
        points = labels.points_text(slot.points)
        heading = Heading(number, say("sheet.question", number=number), points) if number else None
        yield section, heading, run.version.questions[index]


def _footer(name: str, question_set: QuestionSet, run: Run | None = None) -> Footer:
    codes = [say("sheet.set_code", code=question_set.fingerprint)]
    codes += [say("sheet.sheet_code", code=run.version.code)] if run else []
    if run and len(run.slots) < len(question_set.slots):
        numbers = [heading.number for _, heading, _ in _entries(question_set, run) if heading]
        codes.append(f"{numbers[0]}–{numbers[-1]}" if numbers else "")
    page, of = (say(key, page="{page}", pages="{pages}") for key in ("sheet.page", "sheet.page_of"))
    return Footer(name, _dotted(codes), page, of, say("sheet.blank_page"))


def _dotted(facts: Iterable[str]) -> str:
    return " · ".join(filter(None, facts))
