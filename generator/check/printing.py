"""Faults that appear only once values are filled in: in formulas, Markdown and the page."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.base.errors import Place, TemplateError, shorten
from generator.base.records import Question
from generator.base.report import Finding
from generator.check.reproduce import failure
from generator.check.sweep import Sweep, Trial, representatives
from generator.export.pdf.files import check_compiles
from generator.export.pdf.typst_math import atoms
from generator.text import markup_scan, tree

_MOST_LINTED = 3_000_000
_MOST_TYPESET = 150_000
"""Characters."""
_DIGITS = re.compile(r"(?<=[^\n^_\d])\d+(?:\.\d+)?")
_CELL_EDGE = re.compile(r"(?<!\\)\|")


class Specimen(NamedTuple):
    question: Question
    command: str


class Slip(NamedTuple):
    fails: bool
    message: str
    fix: str = ""
    near: str = ""


def check_texts(sweep: Sweep) -> list[Finding]:
    """Texts that differ only in their digits convert alike, so one of each shape is enough."""
    shapes: set[str] = set()
    found: dict[tuple[Place, str], Finding] = {}
    size = 0
    for trial in sweep.trials:
        for text, place, source, is_phrase in _texts(trial):
            if (shape := _DIGITS.sub("1", text)) in shapes:
                continue
            shapes.add(shape)
            if (size := size + len(text) + 100) > _MOST_LINTED:
                message = f"Its texts run past the limit of {_MOST_LINTED:,} characters to check."
                return [*found.values(), Finding("text", True, message, place)]
            for fails, message, fix, near in _slips(text, trial, source, is_phrase):
                where = place._replace(text=shorten(near, 100)) if near else place
                command = (trial.variant.command(),)
                finding = Finding("text", fails, message, where, fix, command)
                found.setdefault((place, fix), finding)
    return list(found.values())


def _texts(trial: Trial) -> Iterator[tuple[str, Place, str, bool]]:
    """Each text, with its place, its source, and whether it is a phrase within a line."""
    case, question = trial.variant.case, trial.question
    pairs = [(question.question, case.question), (question.solution, case.solution)]
    for spec, part in zip(case.parts, question.parts, strict=True):
        pairs.append((part.prompt, spec.prompt))
        for choice, option in zip(spec.choices, part.options, strict=True):
            yield option.text, choice.text.place, choice.text.source, True
            pairs += [(option.why, choice.why)] if choice.why else []
        place = spec.answer.place or spec.prompt.place
        if part.reply == "writing":
            yield from ((wrong.shown, place, "", True) for wrong in part.mistakes)
            yield part.shown, place, "", True
        if len(part.mistakes) == len(spec.mistakes):
            pairs += [(m.why, own.why) for m, own in zip(part.mistakes, spec.mistakes, strict=True)]
        elif spec.mistakes:
            sources = "\n".join(own.why.source for own in spec.mistakes)
            first = spec.mistakes[0].why.place
            yield from ((wrong.why, first, sources, False) for wrong in part.mistakes)
    yield from ((text, prose.place, prose.source, False) for text, prose in pairs)


def _slips(text: str, trial: Trial, source: str, is_phrase: bool) -> Iterator[Slip]:
    top = tree.parse_inline(text) if is_phrase else tree.parse(text, trial.question.figures)
    nodes = list(tree.walk(top))
    for node in nodes:
        if isinstance(node, tree.Math | tree.Equation):
            yield from _in_formula(node.latex, isinstance(node, tree.Equation))
    written = _without_formulas(text)
    if slip := markup_scan.slip(written, in_math=False):
        yield Slip(True, slip[1], slip[2], _around(written, slip[0]))
    code = {id(n.children[0]) for n in nodes if isinstance(n, tree.Styled) and n.style == "code"}
    plain = " ".join(node for node in nodes if isinstance(node, str) and id(node) not in code)
    sources = [source, *(str(word) for word in trial.variant.params.values() if type(word) is str)]
    yield from _in_prose(written, plain, any("\\$" in own for own in sources))
    if not is_phrase:
        yield from _in_tables(text, sum(isinstance(node, tree.Table) for node in nodes))
        numbered = any(isinstance(node, tree.Items) and node.start is not None for node in nodes)
        if numbered and not re.search(r"(^|\n|\})\s*(\d+|\\var\{loop\.\w+\})[.)]\s", source):
            fix = "Keep the value on the line of the word before it."
            yield Slip(False, "A value at the start of a line begins a numbered list.", fix)


def _in_formula(latex: str, display: bool) -> Iterator[Slip]:
    try:
        atoms(latex, display)
    except TemplateError as error:
        yield Slip(True, error.message, "Look at the values that are put into it.")
    if re.search(r"(?<!\\)%", latex):
        yield Slip(True, "A bare % hides the rest of this formula.", r"Write \% in it.", latex)
    elif slip := markup_scan.slip(latex, in_math=True):
        yield Slip(True, slip[1], slip[2], latex)


def _without_formulas(text: str) -> str:
    pieces, position = [], 0
    for start, end, _ in markup_scan.formulas(text):
        pieces.append(text[position:start])
        position = end
    return re.sub(r"`[^`\n]+`|!\[(\\.|[^\]\\])*\]", "…", "…".join([*pieces, text[position:]]))


def _in_prose(written: str, plain: str, has_dollars: bool) -> Iterator[Slip]:
    """`written` is the Markdown outside formulas, and `plain` what a reader sees of it."""
    lone = re.search(r"\$(?![\d−])", plain)
    if plain.count("$") > written.count("\\$") or (lone and not has_dollars):
        fix = r"A formula needs paired braces and no space just inside its signs. A dollar is \$."
        near = _around(plain, lone.start() if lone else plain.index("$"))
        yield Slip(True, "A $ is printed where a formula was meant.", fix, near)
    fix = r"Write × or a formula to multiply, \* for a star, and no space just inside *emphasis*."
    if product := re.search(r"[^\W_]\*[^\W_].*?[^\s\\]\*", written):
        message = "These * signs vanish, and put what is between them in italics."
        yield Slip(True, message, fix, _around(written, product.start()))
    elif plain.count("*") > written.count("\\*"):
        yield Slip(False, "A * is printed as it is.", fix, _around(plain, plain.index("*")))


def _in_tables(text: str, parsed: int) -> Iterator[Slip]:
    fix = r"Give every row the header's cells, under a rule such as |--|--|. In a value, write \|."
    tables = re.findall(r"^ *\|.*(?:\n *\|.*)+", text, re.MULTILINE)
    for table in tables:
        header, *rows = table.split("\n")
        for row in rows:
            if _cells(row) != (width := _cells(header)):
                message = f"A table row has {_cells(row)} cells, but its header has {width}."
                yield Slip(True, message, fix, row)
                return
    if parsed < len(tables):
        yield Slip(True, "These lines are printed as they are, not as a table.", fix, tables[0])


def _cells(row: str) -> int:
    return len(_CELL_EDGE.findall(row.strip()[:-1]))


def _around(text: str, position: int) -> str:
    return text[max(0, position - 30) : position + 40]


def to_typeset(sweep: Sweep) -> list[Specimen]:
    """A question of each story and case, the longest, and any with a new character."""
    trials = sweep.trials
    texts = {trial: "".join(text for text, *_ in _texts(trial)) for trial in trials}
    chosen = [max(trials, key=lambda trial: len(texts[trial])), *representatives(trials, 1)]
    characters = set().union(*(texts[trial] for trial in chosen))
    for trial in trials:
        if not texts[trial].isascii() and not characters.issuperset(texts[trial]):
            characters.update(texts[trial])
            chosen.append(trial)
    size = 0
    chosen = [
        trial
        for at, trial in enumerate(dict.fromkeys(chosen))
        if (size := size + len(texts[trial])) <= _MOST_TYPESET or not at
    ]
    return [Specimen(trial.question, trial.variant.command()) for trial in chosen]


def check_pages(specimens: Sequence[Specimen]) -> list[Finding]:
    """One document for them all; if that fails, halves of it, down to the question at fault."""
    try:
        check_compiles(specimen.question for specimen in specimens)
    except TemplateError as error:
        middle = len(specimens) // 2
        within = middle and (check_pages(specimens[:middle]) or check_pages(specimens[middle:]))
        return within or [failure("page", error, specimens[0].command)]
    return []
