"""Pictures and zip files, for Canvas and Word. The same input always gives the same bytes."""

import io
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from generator.base.errors import TemplateError, shorten
from generator.export.typst_literal import literal

_SIZE = re.compile(r"""\s(width|height)=["']([0-9.]+)""")
_PAGE = '#set page(width: auto, height: auto, margin: 0pt)\n#set text(font: "Libertinus Serif")\n'
_BATCH = 50


def svg_size(svg: str) -> tuple[float, float]:
    """The width and height, in px."""
    size = dict(_SIZE.findall(svg.partition("<svg")[2].partition(">")[0]))
    return float(size["width"]), float(size["height"])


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
        compiler = typst.Compiler(source.encode(), Path(__file__).parent / "assets", book)
        try:
            made = compiler.compile(format="png", ppi=72 * scale)
        except typst.TypstError as error:
            raise TemplateError(f"A figure cannot be drawn: {shorten(error.message)}") from None
        assert made is not None
        pictures += made if isinstance(made, list) else [made]
    return pictures


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)  # Dated 1980, whenever it is made.
            entry.create_system = 0
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
