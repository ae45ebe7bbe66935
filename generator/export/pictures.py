"""Figures as PNG, for Canvas and Word."""

from collections.abc import Iterable
from pathlib import Path

from generator.base.errors import TemplateError, shorten
from generator.export.pdf.typst_literal import literal
from generator.text.tree import svg_size

_PAGE = '#set page(width: auto, height: auto, margin: 0pt)\n#set text(font: "Libertinus Serif")\n'
_BATCH = 50


def rasterised(svgs: Iterable[str], scale: int, fonts: Path | None) -> list[bytes]:
    """Each figure as a PNG, black on white, with `scale` pixels to each of its px."""
    pages = [
        f'#image(bytes({literal(svg)}), format: "svg", width: {svg_size(svg)[0]}pt)' for svg in svgs
    ]
    if not pages:
        return []
    import typst

    book = typst.Fonts(True, True, [fonts] if fonts else [])
    pictures = []
    for start in range(0, len(pages), _BATCH):
        source = _PAGE + "\n#pagebreak()\n".join(pages[start : start + _BATCH])
        compiler = typst.Compiler(source.encode(), Path(__file__).parent / "pdf", book)
        try:
            made = compiler.compile(format="png", ppi=72 * scale)
        except typst.TypstError as error:
            raise TemplateError(f"A figure cannot be drawn: {shorten(error.message)}") from None
        assert made is not None
        pictures += made if isinstance(made, list) else [made]
    return pictures
