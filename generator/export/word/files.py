"""The worksheet and its key as Word documents, for teachers who want to edit them."""

from generator.base.records import QuestionSet
from generator.export import ExportOptions, Output, labels
from generator.export.pictures import rasterised
from generator.export.word.body import Body
from generator.export.word.equations import pandoc_path
from generator.export.word.key import key
from generator.export.word.package import package, text_width
from generator.export.word.sheet import sheet

_KEY = "-key.docx"
_PRINT_SCALE = 3
"""Pixels to a figure's px: 288 to the inch."""


def require_pandoc() -> None:
    """Raise InputError, with the install command, unless pandoc can be run."""
    pandoc_path()


def render(question_set: QuestionSet, options: ExportOptions) -> list[Output]:
    body = Body(text_width(options.paper))
    versions = question_set.versions
    sheets = [sheet(body, question_set, version, options.space) for version in versions]
    files = {"-worksheet.docx": sheets}
    if options.split:
        names = zip(labels.file_labels(versions), sheets, strict=True)
        files = {f"-worksheet-{name}.docx": [pages] for name, pages in names}
    files[_KEY] = key(body, question_set)
    pngs = rasterised(body.figures.values(), _PRINT_SCALE, options.fonts)
    pictures = dict(zip(body.figures, pngs, strict=True))
    outputs = []
    for suffix, sections in files.items():
        is_key = suffix == _KEY
        title = f"{question_set.title}: answer key" if is_key else question_set.title
        filled = [section._replace(xml=body.equations.fill(section.xml)) for section in sections]
        data = package(title, filled, options.paper, pictures, own_leaves=not is_key)
        summary = (
            f"Word {'answer key' if is_key else 'worksheet'}, {labels.PAPER_NAMES[options.paper]}"
        )
        outputs.append(Output(suffix, data, summary, has_answers=is_key))
    return outputs
