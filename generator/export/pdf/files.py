"""The worksheet and its key as PDFs."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from generator.base.errors import TemplateError
from generator.base.messages import counted
from generator.base.records import Question, QuestionSet, Slot, Version
from generator.export import ExportOptions, Output, answers_csv, document, labels
from generator.export.document import Run
from generator.export.pdf import layout
from generator.export.pdf.press import MissingGlyph, Pdf, Press, merge

_ONE_DOCUMENT = 400
"""The most questions in one document. Typst's memory grows with it, so more are batched."""
_BATCH = 100
_TABLE_CELLS = 2000
_MOST_THREADS = 4
"""Each holds a batch in memory. Typst spreads a batch's versions over any further cores."""
_KEY = "-key.pdf"

Items = TypeVar("Items", range, list[Run], list[Question])


class _Job(NamedTuple):
    """One document to compile: the whole of a file, or a batch of its pages."""

    suffix: str
    content: document.Document
    tagged: bool = False


def render(question_set: QuestionSet, options: ExportOptions) -> list[Output]:
    """The worksheet or worksheets, the key and, for a class, a spreadsheet of the answers."""
    press = Press(options.fonts)
    press.require(_headings(question_set))
    jobs = list(_jobs(question_set, options))
    pieces: dict[str, list[Pdf]] = {}
    try:
        for job, piece in zip(jobs, _compiled(jobs, press, options), strict=True):
            pieces.setdefault(job.suffix, []).append(piece)
    except MissingGlyph as error:
        raise _located(error, question_set) from None
    outputs = []
    for suffix in list(pieces):
        data, pages = merge(pieces.pop(suffix))
        kind = "answer key" if suffix == _KEY else "worksheet"
        summary = f"{kind}, {counted(pages, 'page')}, {labels.PAPER_NAMES[options.paper]}"
        outputs.append(Output(suffix, data, summary, has_answers=suffix == _KEY))
    if len(question_set.versions) > 1 or question_set.from_roster:
        outputs += answers_csv.render(question_set, options)
    return outputs


def check_compiles(questions: Iterable[Question]) -> None:
    """Raise TemplateError unless every question prints, on a worksheet and in a key."""
    press, options = Press(), ExportOptions()
    for batch in _batches(list(questions), _BATCH):
        slots = tuple(Slot(question.template) for question in batch)
        trial = QuestionSet("", "", "", "", slots, (Version("1", "", tuple(batch)),))
        try:
            for job in _jobs(trial, options):
                press.compile(layout.source(job.content, options.paper), job.tagged)
        except MissingGlyph as error:
            raise TemplateError(error.message, fix=error.fix) from None


def _headings(question_set: QuestionSet) -> Iterator[str]:
    yield from (question_set.title, question_set.seed, *question_set.instructions.splitlines())
    yield from (slot.section for slot in question_set.slots)
    yield from (document.version_name(question_set, version) for version in question_set.versions)


def _located(error: MissingGlyph, question_set: QuestionSet) -> MissingGlyph:
    """Say which template holds a character that cannot be printed."""
    for version in question_set.versions:
        for question in version.questions:
            if error.what.strip("'") in repr(question):
                return MissingGlyph(f"{error.what}, in the template {question.template}")
    return error


def _batches(items: Items, size: int) -> list[Items]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _run_batches(question_set: QuestionSet, versions: Sequence[Version]) -> list[list[Run]]:
    count = len(question_set.slots)
    length = count if count <= _ONE_DOCUMENT else _BATCH
    runs = [Run(version, slots) for version in versions for slots in _batches(range(count), length)]
    if count * len(versions) <= _ONE_DOCUMENT:
        return [runs]
    return _batches(runs, max(1, _BATCH // length))


def _jobs(question_set: QuestionSet, options: ExportOptions) -> Iterator[_Job]:
    versions = question_set.versions
    for name, held in labels.worksheet_files(versions, options.split).items():
        batches = _run_batches(question_set, held)
        for runs in batches:
            sheets = document.worksheet(question_set, runs, options.space, len(held) > 1)
            # One student's file may be read on screen, so it is tagged for screen readers.
            yield _Job(f"{name}.pdf", sheets, tagged=len(held) == len(batches) == 1)
    listed = range(len(versions) if len(versions) > 1 else 0)
    batches = _run_batches(question_set, versions)
    if len(batches) > 1:  # Then the table of answers is batched too, ahead of the solutions.
        for rows in _batches(listed, max(1, _TABLE_CELLS // len(question_set.slots))):
            yield _Job(_KEY, document.key(question_set, (), rows, dense=True))
        listed = range(0)
    for runs in batches:
        yield _Job(_KEY, document.key(question_set, runs, listed, dense=True))


def _compiled(jobs: Sequence[_Job], press: Press, options: ExportOptions) -> list[Pdf]:
    """Compile on threads, as Typst releases the GIL. Sources are written only just ahead."""
    threads = min(max(options.workers, 2), _MOST_THREADS)
    is_long = len(jobs) > 2
    done: list[Pdf] = []
    waiting: deque[Future[Pdf]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        for count, job in enumerate(jobs, 1):
            source = layout.source(job.content, options.paper)
            waiting.append(pool.submit(press.compile, source, job.tagged))
            while len(waiting) > (threads if count < len(jobs) else 0):
                done.append(waiting.popleft().result())
                if is_long:
                    press.free_memory()
                if is_long and options.progress:
                    options.progress(len(done), len(jobs))
    finally:
        pool.shutdown(cancel_futures=True)
    return done
