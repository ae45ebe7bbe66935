"""A QTI 1.2 zip for Canvas: one quiz, whose groups each deal one version of a question."""

from collections.abc import Iterable, Iterator
from functools import partial

from generator.base.chance import digest
from generator.base.messages import counted
from generator.base.records import QuestionSet
from generator.export import ExportOptions, Output, labels
from generator.export.archive import zipped
from generator.export.html_writer import HtmlWriter, escape, escape_beside_mathjax, mathjax
from generator.export.lms import quiz
from generator.export.lms.canvas_item import item, metadata
from generator.export.lms.quiz import XML, Pool, element
from generator.export.pictures import rasterised
from generator.text import tree
from generator.text.wording import say

_META_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def render(question_set: QuestionSet, options: ExportOptions) -> list[Output]:
    pools = quiz.pools(question_set)
    # Canvas replaces a quiz that it has imported before under the same identifier.
    ident = f"g{digest(question_set.fingerprint, question_set.title)}"
    images: dict[str, str] = {}
    markup = HtmlWriter(_math, partial(_image, images), escape_beside_mathjax, quiz.CELL_STYLE)
    assessment = "\n".join(_assessment(markup, question_set.title, pools, ident))
    items, meta = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    files: dict[str, str | bytes] = {
        "imsmanifest.xml": "\n".join(_manifest(ident, items, meta, images)),
        items: assessment,
        meta: _settings(markup, question_set, pools, ident),
        **dict(zip(images, rasterised(images.values(), 2, options.fonts), strict=True)),
    }
    return [Output("-canvas.zip", zipped(files), _summary(question_set, pools), has_answers=True)]


def _summary(question_set: QuestionSet, pools: list[Pool]) -> str:
    groups = sum(map(_part_count, pools))
    parts = [part for pool in pools for question in pool.questions for part in question.parts]
    holds = f"{counted(len(parts), 'question')} in {counted(groups, 'group')}"
    split = counted(sum(_part_count(pool) > 1 for pool in pools), "question")
    notes = [f"{split} split into parts, without the worked solution"] * (groups > len(pools))
    return quiz.summary(question_set, f"Canvas quiz, {holds}", notes)


def _math(latex: str, display: bool) -> str:
    """Canvas loads MathJax for a page that holds '\\(', but not for '\\['."""
    return mathjax(rf"\displaystyle {latex}" if display else latex, False)


def _image(images: dict[str, str], figure: tree.Figure) -> str:
    path = f"images/{digest(figure.svg, size=8)}.png"
    images[path] = figure.svg
    return (
        f'<img src="$IMS-CC-FILEBASE$/{path}" alt="{escape(figure.alt)}" '
        f'width="{figure.size[0]:.0f}" style="max-width:100%;height:auto"/>'
    )


def _part_count(pool: Pool) -> int:
    return max(len(question.parts) for question in pool.questions)


def _points(pool: Pool) -> float:
    return pool.slot.points or _part_count(pool)


def _shares(pool: Pool) -> list[float]:
    """Equal to the hundredth of a point, which is as fine as Canvas shows, and adding up."""
    count, points = _part_count(pool), _points(pool)
    share = round(points / count, 2) if points >= count / 10 else points / count
    return [share] * (count - 1) + [points - share * (count - 1)]


def _assessment(markup: HtmlWriter, title: str, pools: list[Pool], ident: str) -> Iterator[str]:
    yield f'{XML}\n<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
    yield f'<assessment ident="{ident}" title="{escape(title)}">'
    yield metadata(cc_maxattempts="1")
    yield '<section ident="root_section">'
    for pool in pools:
        yield from _groups(markup, pool, ident)
    yield "</section></assessment></questestinterop>\n"


def _groups(markup: HtmlWriter, pool: Pool, quiz_ident: str) -> Iterator[str]:
    """Canvas has no numeric question of several parts, so each part is a group."""
    for index, points in enumerate(_shares(pool)):
        label = labels.part_label(index, _part_count(pool))
        name, ident = quiz.name(pool, label), f"{quiz_ident}_{pool.number}_{index + 1}"
        yield f'<section ident="{ident}" title="{name}"><selection_ordering><selection>'
        yield "<selection_number>1</selection_number><selection_extension>"
        yield element("points_per_item", f"{points:.10g}")
        yield "</selection_extension></selection></selection_ordering>"
        for version, question in enumerate(pool.questions):
            if index < len(question.parts):
                title = quiz.name(pool, label, version)
                yield from item(markup, question, index, f"{ident}_{version + 1}", title, points)
        yield "</section>"


def _settings(markup: HtmlWriter, question_set: QuestionSet, pools: list[Pool], ident: str) -> str:
    description = quiz.instructions(markup, question_set)
    if any(question.needs_normal_table for pool in pools for question in pool.questions):
        description += f"<h3>{say('sheet.table_title')}</h3>{quiz.normal_table(markup)}"
    settings = {
        "title": question_set.title,
        "description": description,
        "quiz_type": "assignment",
        "points_possible": f"{sum(map(_points, pools)):.10g}",
        "shuffle_answers": "false",
        "allowed_attempts": "1",
        "available": "false",
    }
    body = "\n".join(element(name, value) for name, value in settings.items())
    namespace = "http://canvas.instructure.com/xsd/cccv1p0"
    return f'{XML}\n<quiz identifier="{ident}" xmlns="{namespace}">\n{body}\n</quiz>\n'


def _manifest(ident: str, items: str, meta: str, images: Iterable[str]) -> Iterator[str]:
    def resource(name: str, kind: str, path: str) -> str:
        opening = f'<resource identifier="{ident}_{name}" type="{kind}" href="{path}">'
        return f'{opening}<file href="{path}"/></resource>'

    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    yield f'{XML}\n<manifest identifier="{ident}_manifest" xmlns="{namespace}">'
    yield "<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>"
    yield "<organizations/><resources>"
    contents = f'<file href="{items}"/><dependency identifierref="{ident}_meta"/>'
    yield f'<resource identifier="{ident}" type="imsqti_xmlv1p2">{contents}</resource>'
    yield resource("meta", _META_TYPE, meta)
    yield from (resource(f"image{at}", "webcontent", path) for at, path in enumerate(images))
    yield "</resources></manifest>\n"
