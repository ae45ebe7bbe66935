"""Typst source to PDF: choosing fonts, compiling and merging."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import typst

from generator.base.errors import InputError, TemplateError, shorten
from generator.base.records import Paper
from generator.export.pdf.typst_literal import literal

_ASSETS = Path(__file__).parent
_PAPERS = {"a4": "a4", "letter": "us-letter"}
_NO_GLYPH = re.compile(r'the text `"(.*?)"` could not be displayed')
_ESCAPE = re.compile(r"\\u\{([0-9a-f]+)\}")
_PAGE_COUNT = re.compile(rb"/Type\s*/Pages\s*/Count (\d+)")
_MOST_NAMED = 8


class Pdf(NamedTuple):
    data: bytes
    pages: int


class MissingGlyph(InputError):
    """No font has some character, which would print as an empty box."""

    def __init__(self, what: str) -> None:
        fix = (
            "Install a font for that script, such as Noto, or give a folder of fonts: --fonts DIR."
        )
        super().__init__(f"No font on this computer can print {what}.", fix=fix)
        self.what = what


def document(title: str, paper: Paper, size: float, body: Iterable[str]) -> str:
    setup = f'setup.with({literal(title)},"{_PAPERS[paper]}",{size}pt)'
    return f'#import "print.typ": *\n#show: {setup}\n{"".join(body)}'


class Press:
    """Compiles documents, on any thread. The system's fonts are slow to scan, so they come last."""

    def __init__(self, folder: Path | None = None) -> None:
        if folder is not None and not folder.is_dir():
            raise InputError(f"The fonts folder {folder} does not exist.")
        self._fonts = cache(lambda system: typst.Fonts(system, True, [folder] if folder else []))
        self._needs_system_fonts = False

    def require(self, texts: Iterable[str]) -> None:
        """Find fonts for these names and titles, or stop before any long work and name them."""
        unusual = [text for text in dict.fromkeys(texts) if not text.isascii()]
        if not unusual or self._prints(unusual):
            return
        self._needs_system_fonts = True
        failures = list(islice(self._unprintable(unusual), _MOST_NAMED + 1))
        if failures:
            names = ", ".join(f"'{shorten(text)}'" for text in failures[:_MOST_NAMED])
            raise MissingGlyph(names + (" and others" if len(failures) > _MOST_NAMED else ""))

    def compile(self, source: str, tagged: bool = False) -> Pdf:
        try:
            return self._compile(source, self._needs_system_fonts, tagged)
        except MissingGlyph:
            return self._compile(source, True, tagged)

    def free_memory(self) -> None:
        """Typst keeps the layouts of its last ten documents. Empty ones push those out."""
        for _ in range(5):
            typst.Compiler(b"", _ASSETS, self._fonts(False)).compile(format="svg")

    def _unprintable(self, texts: Sequence[str]) -> Iterator[str]:
        if self._prints(texts):
            return
        if len(texts) == 1:
            yield texts[0]
        else:
            yield from self._unprintable(texts[: len(texts) // 2])
            yield from self._unprintable(texts[len(texts) // 2 :])

    def _prints(self, texts: Sequence[str]) -> bool:
        source = document("", "a4", 10, (f"#{literal(text)}\n\n" for text in texts))
        try:
            self._compile(source, self._needs_system_fonts, tagged=False)
        except MissingGlyph:
            return False
        return True

    def _compile(self, source: str, system_fonts: bool, tagged: bool) -> Pdf:
        try:
            # PDF/A forbids the empty box that stands for a missing character.
            data = typst.Compiler(source.encode(), _ASSETS, self._fonts(system_fonts)).compile(
                format="pdf", pdf_standards="a-2b", pdf_tags=tagged
            )
        except typst.TypstError as error:
            if missing := _NO_GLYPH.search(error.message):
                text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), missing[1])
                raise MissingGlyph(repr(text)) from None
            reason = shorten(error.message, 200)
            raise TemplateError(f"The page cannot be typeset: {reason}") from None
        assert isinstance(data, bytes)
        count = _PAGE_COUNT.search(data)
        assert count is not None
        return Pdf(data, int(count[1]))


def merge(pieces: Sequence[Pdf]) -> Pdf:
    if len(pieces) == 1:
        return pieces[0]
    import pikepdf

    merged = io.BytesIO()
    with pikepdf.open(io.BytesIO(pieces[0].data)) as whole:
        # The page tree is extended directly: `pages.extend` takes time quadratic in the pages.
        tree = whole.Root.Pages
        for piece in pieces[1:]:
            other = pikepdf.open(io.BytesIO(piece.data))
            for page in other.pages:
                copy = whole.copy_foreign(page.obj)
                copy.Parent = tree
                tree.Kids.append(copy)
        tree.Count = len(tree.Kids)
        whole.save(merged, deterministic_id=True, fix_metadata_version=False)
    return Pdf(merged.getvalue(), sum(piece.pages for piece in pieces))
