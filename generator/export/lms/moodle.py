"""Moodle XML: a category for each slot, holding a question for each version."""

import re
from base64 import b64encode
from collections.abc import Iterator

from generator.base.errors import shorten
from generator.base.messages import counted
from generator.base.records import Question, QuestionSet
from generator.export import ExportOptions, Output, labels
from generator.export.html_writer import escape
from generator.export.lms import quiz
from generator.export.lms.moodle_answers import MARKUP, Answer, answers, cloze_field
from generator.export.lms.quiz import Pool, element
from generator.text.wording import say

_IMAGE = re.compile(r'<img src="@@PLUGINFILE@@/([^"]+)"')
# A slash nests categories, and Moodle strips tags from a name. Look-alikes stand in.
_IN_NAME = str.maketrans({"/": "∕", "<": "＜", ">": "＞"})
_OPTIONAL_PERCENT = (
    "<units><unit><multiplier>1</multiplier><unit_name>%</unit_name></unit></units>"
    "<unitgradingtype>0</unitgradingtype><unitpenalty>0</unitpenalty><showunits>0</showunits>"
)


def render(question_set: QuestionSet, options: ExportOptions) -> list[Output]:
    pools = quiz.pools(question_set)
    # Moodle merges categories of one name, so the fingerprint keeps sets apart.
    top = f"$course$/top/{_name(question_set.title, 200)} ({question_set.fingerprint})"
    lines = [quiz.XML, "<quiz>", _category(top, quiz.instructions(MARKUP, question_set))]
    for pool in pools:
        lines.append(_category(f"{top}/{_pool_name(pool, len(str(len(pools))))}"))
        for index in range(len(pool.questions)):
            lines += _question(pool, index)
    data = "\n".join([*lines, "</quiz>\n"]).encode()
    return [Output("-moodle.xml", data, _summary(question_set, pools), has_answers=True)]


def _summary(question_set: QuestionSet, pools: list[Pool]) -> str:
    questions = [question for pool in pools for question in pool.questions]
    categories = "1 category" if len(pools) == 1 else f"{len(pools):,} categories"
    notes = []
    if labels.total_points(question_set.slots) is not None:
        notes.append("give each random question the points in its category's name")
    if question_set.instructions:
        notes.append("copy the instructions from the top category into the quiz")
    holds = f"Moodle bank, {counted(len(questions), 'question')} in {categories}"
    return quiz.summary(question_set, holds, notes)


def _name(text: str, width: int) -> str:
    return shorten(text, width).translate(_IN_NAME)


def _pool_name(pool: Pool, digits: int) -> str:
    """Only teachers see it. Moodle sorts by name, hence the zeros."""
    section = f"{_name(pool.slot.section, 80)}: " if pool.slot.section else ""
    points = "" if pool.slot.points is None else f" ({labels.points_text(pool.slot.points)})"
    return f"{pool.number:0{digits}} {section}{_name(pool.questions[0].title, 120)}{points}"


def _category(path: str, info: str = "") -> str:
    return (
        f'<question type="category"><category>{element("text", path)}</category>'
        f'<info format="html">{element("text", info)}</info></question>'
    )


def _question(pool: Pool, index: int) -> Iterator[str]:
    question = pool.questions[index]
    points = pool.slot.points or len(question.parts)
    part, *others = question.parts
    kind = "cloze" if others else "multichoice" if part.picks else "numerical"
    yield f'<question type="{kind}">'
    yield f"<name>{element('text', quiz.name(pool, version=index))}</name>"
    yield _field("questiontext", "\n".join(filter(None, _asked(question, points))), question)
    yield _field("generalfeedback", quiz.worked_solution(MARKUP, question), question)
    yield element("defaultgrade", f"{points:.10g}")
    if kind == "multichoice":
        yield "<single>true</single><shuffleanswers>false</shuffleanswers>"
        yield element("answernumbering", "none" if part.reply == "yes-no" else "ABCD")
    if kind != "cloze":
        yield from (_answer(answer, question) for answer in answers(part))
    if kind == "numerical" and part.unit == "percent":
        yield _OPTIONAL_PERCENT
    yield "</question>"


def _weights(points: float, count: int) -> list[int]:
    """A cloze question is worth the sum of its weights, which must be whole numbers."""
    if points < count or points % 1:
        return [1] * count
    return [(int(points) + index) // count for index in range(count)]


def _asked(question: Question, points: float) -> Iterator[str]:
    yield MARKUP.document(question.question, question.figures)
    weights = _weights(points, len(question.parts))
    for (label, part), weight in zip(labels.labelled(question), weights, strict=True):
        # Each of several parts has a cloze field, which calls an entry with a unit incomplete.
        instruction = quiz.digits_only(part, part.instruction) if label else part.instruction
        yield quiz.prompt(MARKUP, question, part, label, instruction)
        if label:
            yield f"<div>{cloze_field(question, part, weight)}</div><p></p>"
    if question.needs_normal_table:
        title, table = say("sheet.table_title"), quiz.normal_table(MARKUP)
        yield f"<details><summary>{title}</summary>{table}</details>"


def _answer(answer: Answer, question: Question) -> str:
    opening = f'<answer fraction="{100 if answer.correct else 0}" format="html">'
    tolerance = answer.tolerance and element("tolerance", answer.tolerance)
    feedback = _field("feedback", MARKUP.document(answer.why, question.figures), question)
    return f"{opening}{element('text', answer.text)}{tolerance}{feedback}</answer>"


def _field(name: str, html: str, question: Question) -> str:
    """Some HTML with the images that it shows: Moodle keeps each field's files apart."""
    files = (
        f'<file name="{escape(image)}" path="/" encoding="base64">'
        f"{b64encode(question.figures[image].encode()).decode()}</file>"
        for image in dict.fromkeys(_IMAGE.findall(html))
    )
    text = element("text", quiz.styled(html))
    return f'<{name} format="html">{text}{"".join(files)}</{name}>'
