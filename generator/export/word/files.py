"""The worksheet and its key as Word documents."""

from collections.abc import Sequence

from generator.base.records import QuestionSet, Version
from generator.export import ExportOptions, Output, document, labels
from generator.export.pictures import rasterised
from generator.export.word.body import Body
from generator.export.word.equations import converted
from generator.export.word.layout import sections
from generator.export.word.package import package, text_width

_PRINT_SCALE = 3
"""Pixels to a figure's px: 288 to the inch."""


def render(question_set: QuestionSet, options: ExportOptions) -> list[Output]:
    def whole(versions: Sequence[Version]) -> list[document.Run]:
        return [document.Run(version, range(len(question_set.slots))) for version in versions]

    versions = question_set.versions
    files = {
        name: document.worksheet(question_set, whole(held), options.space, len(held) > 1)
        for name, held in labels.worksheet_files(versions, options.split).items()
    }
    files["-key"] = document.key(question_set, whole(versions), range(len(versions)), dense=False)
    # Every file is laid out first, so that the formulas and figures are converted at once.
    body = Body(text_width(options.paper))
    laid_out = {name: list(sections(body, file)) for name, file in files.items()}
    pngs = rasterised(body.figures.values(), _PRINT_SCALE, options.fonts)
    pictures = dict(zip(body.figures, pngs, strict=True))
    equations = list(converted(list(body.formulas)))
    outputs = []
    for name, file in files.items():
        data = package(file, laid_out[name], options.paper, equations, pictures)
        kind = "answer key" if file.is_key else "worksheet"
        summary = f"Word {kind}, {labels.PAPER_NAMES[options.paper]}"
        outputs.append(Output(f"{name}.docx", data, summary, has_answers=file.is_key))
    return outputs
