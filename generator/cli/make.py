"""The main job: make a set, write it, and say what was written."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, get_args

import click

from generator import api
from generator.base.arguments import with_home
from generator.base.messages import counted, shell_command
from generator.base.records import Paper, QuestionSet, Space
from generator.cli.options import LIBRARY, cores
from generator.export import FORMATS


def _value(flag: str, metavar: str, help: str, *name: str, **more: Any) -> click.Option:
    return click.Option([flag, *name], metavar=metavar, help=help, **more)


def _choice(flag: str, choices: Any, help: str) -> click.Option:
    kind = click.Choice(get_args(choices), case_sensitive=False)
    return click.Option([flag], type=kind, help=help)


OPTIONS: list[click.Parameter] = [
    _value(
        "--topic", "TOPIC", "A topic from `gen list`, or all. Repeats.", "topics", multiple=True
    ),
    _value("--template", "ID", "One template. Repeats.", "templates", multiple=True),
    _value("--level", "1|2|3", "Direct, several steps, or exam-hard.", type=int),
    _value("--recipe", "FILE", "A saved description of a set. Other options override it."),
    LIBRARY,
    _value("--n", "N", "Questions. Default: one for each template.", type=int),
    _value(
        "--versions",
        "V",
        "Different sheets, or sets of numbers on each card (31 is a good choice).",
        type=int,
    ),
    _value("--roster", "FILE", "A class list (CSV, TSV, xlsx or text): a named sheet each."),
    _value("--name-column", "NAME", "The roster's column of names, where that is unclear."),
    click.Option(["--multiple-choice/--no-multiple-choice"], default=None, help="Offer options."),
    _value("--seed", "S", "Makes the same set again. Keep it from students. Default: a fresh one."),
    _value("--title", "TEXT", "The heading, and the Anki deck's name. Default: the topics."),
    _value(
        "--format",
        "LIST",
        f"Any of {', '.join(FORMATS)}. Default: anki,pdf; with a roster, pdf.",
        "formats",
        multiple=True,
    ),
    _choice("--paper", Paper, "Default: a4."),
    _choice("--space", Space, "Room for working. Default: normal."),
    click.Option(["--split"], is_flag=True, help="A worksheet file for each version."),
    _value("--fonts", "DIR", "More fonts, for names in other scripts."),
    _value("--out", "DIR", "Where files go. Default: decks."),
    _value("--name", "STEM", "The start of each file's name. Default: topic and fingerprint."),
    click.Option(["--force"], is_flag=True, help="Replace named or edited files."),
]
_FOR_WRITING = ("name", "force", "paper", "space", "split", "fonts")
_MOST_FILES_LISTED = 12


def run(options: dict[str, Any]) -> None:
    from generator.export.saving import check_destination

    chosen = dict(options)
    writing = {key: chosen.pop(key) for key in _FOR_WRITING}
    out, named_formats = chosen.pop("out") or "decks", chosen.pop("formats")
    formats = api.read_formats(named_formats) if named_formats else None
    check_destination(Path(with_home(out)), writing["name"])
    question_set = api.generate(**chosen, workers=cores())
    with _progress_bar() as progress:
        files = api.write(question_set, formats, out, **writing, workers=cores(), progress=progress)
    click.echo("\n".join(_report(question_set, files, options)))


def arguments(options: dict[str, Any]) -> list[str]:
    """The command-line words that give these options."""
    words = []
    for option in OPTIONS:
        value = options[str(option.name)]
        if isinstance(value, bool):
            words += option.opts if value else option.secondary_opts
        elif value is not None:
            for item in value if isinstance(value, tuple) else [value]:
                words += [option.opts[0], str(item)]
    return words


def _report(
    question_set: QuestionSet, files: list[api.WrittenFile], options: dict[str, Any]
) -> Iterator[str]:
    questions = [question for version in question_set.versions for question in version.questions]
    answers = sum(len(question.parts) for question in questions)
    yield f"Verified {counted(answers, 'answer')} in {counted(len(questions), 'question')}. Wrote:"
    sheets = [file for file in files if not file.has_answers]
    unlisted = sheets[2:] if len(files) > _MOST_FILES_LISTED else []
    listed = [file for file in files if file not in unlisted] if unlisted else files
    width = max(len(str(file.path)) for file in listed)
    for file in listed:
        secrecy = "holds answers" if file.has_answers else "no answers"
        yield f"  {file.path!s:{width}}  {file.summary}; {secrecy}"
    if unlisted:
        yield f"  and {counted(len(unlisted), 'more worksheet')}"
    if len(question_set.versions) == 1 and any(file.path.suffix == ".apkg" for file in files):
        yield "These cards have fixed numbers. Add --versions 31 for new numbers at every review."
    again = arguments(options | {"seed": question_set.seed, "force": False})
    yield "To make the same set again (the seed rebuilds the key, so keep it from students):"
    yield f"  {shell_command(['gen', *again])}"


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """On a terminal, a bar for each format that is still at work after half a second."""
    start = time.monotonic()
    with ExitStack() as stack:
        bar: Any = None

        def advance(done: int, total: int) -> None:
            nonlocal bar
            if time.monotonic() - start < 0.5:
                return
            if bar is None or bar.length != total or done < bar.pos:
                stack.close()
                bar = click.progressbar(length=total, label="Writing", file=sys.stderr)
                stack.enter_context(bar)
            bar.update(done - bar.pos)

        yield advance if sys.stderr.isatty() else None
