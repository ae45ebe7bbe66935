"""A roster file as rows of tidy text: CSV, TSV, xlsx or a plain list."""

import csv
import io
import locale
import re
import sys
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from generator.base.errors import InputError, Place

MOST_BYTES = 10_000_000
MOST_STUDENTS = 5_000
MOST_ROWS = 20_000
"""Rows with text in them: far more than a full class with its titles and totals needs."""

SAVE_AGAIN = "Save the roster from its source as 'CSV UTF-8' or as .xlsx."
_MOST_UNZIPPED_BYTES = 5 * MOST_BYTES
_MOST_COLUMNS = 2_000
_LAST_EXCEL_ROW = 2**20
# Excel's plain CSV is in Windows's own code page. A list of names is too short to tell one code
# page from another, so only one is on offer.
_ENCODINGS = ["utf_8", "utf_16", locale.getencoding() if sys.platform == "win32" else "cp1252"]
_OTHER_FORMAT = re.compile(r"[\x00-\x08]|\A\s*(%PDF|\{\\rtf|<\?xml|<!DOCTYPE|<html)")
_WHOLE_LINES = "\x1f"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad\u200e\u200f\u202a\u202b\u202c"))


class Row(NamedTuple):
    """A row that has some text. `line` counts from 1, as an editor or a spreadsheet does."""

    file: Path
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self, columns: Iterable[int]) -> list[str]:
        return list(filter(None, map(self.cell, columns)))

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))

    def fault(self, cause: str, fix: str) -> InputError:
        return InputError(cause, Place(str(self.file), self.line, self.text), fix)


Score: TypeAlias = Callable[[list[Row]], int]
"""How well some rows read as a roster, which picks the separator or the sheet."""


def read_rows(path: Path, score: Score) -> list[Row]:
    place = Place(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else (error.strerror or str(error)).lower()
        raise InputError(f"cannot read the roster: {cause}.", place) from error
    if len(data) > MOST_BYTES:
        raise _too_large(path, f"{MOST_BYTES // 10**6} MB")
    if data.startswith(b"PK\x03\x04"):
        return _pick_sheet(_sheets(data, path), path, score)
    from charset_normalizer import from_bytes

    decoded = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if decoded is None or _OTHER_FORMAT.search(text := str(decoded)):
        raise InputError("this is not CSV, TSV, xlsx or text that can be read.", place, SAVE_AGAIN)
    lines = re.split(r"\r\n|[\n\r\v\f\x85\u2028\u2029]", text.rstrip("\x1a"))
    # Excel's separator hint and empty rows, and the fence round a list copied from Markdown.
    lines = ["" if re.fullmatch(r'"?sep=."?\W*|[,;\s]*|```\w*', line) else line for line in lines]
    separator = _pick_separator(lines, path, score)
    return list(_split(lines, separator, path, check_quotes=True))


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.translate(_INVISIBLE).split()))


def _too_large(path: Path, limit: str = f"{MOST_STUDENTS:,} students") -> InputError:
    fix = "Keep only the columns of names and ids, or split the class."
    return InputError(f"the roster is over the limit of {limit}.", Place(str(path)), fix)


def _pick_separator(lines: list[str], path: Path, score: Score) -> str:
    def fit(separator: str) -> tuple[int, float]:
        rows = list(islice(_split(lines, separator, path), 100))
        split: float = sum(len(row.cells) > 1 for row in rows)
        if separator == _WHOLE_LINES:
            split = len(rows) / 2
        elif separator == "," and not any(re.search(r',(?! [^\d@]*$)|",', line) for line in lines):
            split = 0  # Every comma is that of "Lee, Ann".
        return score(rows), split

    used = [mark for mark in "\t;,|" if any(mark in line for line in lines)]
    return max([*used, _WHOLE_LINES], key=fit)


def _split(
    lines: list[str], separator: str, path: Path, *, check_quotes: bool = False
) -> Iterator[Row]:
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    done = rows = 0
    try:
        for cells in reader:
            if check_quotes and (reader.line_num > done + 1 or "\n" in "".join(cells)):
                # A stray quotation mark would swallow the students below it.
                record = lines[done : reader.line_num]
                list(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            if any(cells) and any(tidy := [_tidy(cell) for cell in cells]):
                if (rows := rows + 1) > MOST_ROWS:
                    raise _too_large(path)
                yield Row(path, done + 1, tidy)
            done = reader.line_num
    except csv.Error as error:
        raise InputError(
            "a quotation mark is never closed, or a cell is far too long.",
            Place(str(path), done + 1, lines[done]),
            "Correct that row.",
        ) from error


def _pick_sheet(sheets: dict[str, list[Row]], path: Path, score: Score) -> list[Row]:
    filled = [title for title, rows in sheets.items() if rows]
    titles = [title for title in filled if score(sheets[title])] or filled
    if len(titles) > 1:
        raise InputError(
            f"more than one sheet could be the class: {', '.join(titles)}.",
            Place(str(path)),
            "Hide the other sheets, or save the class's sheet as a file of its own.",
        )
    return sheets[titles[0]] if titles else []


def _sheets(data: bytes, path: Path) -> dict[str, list[Row]]:
    from zipfile import ZipFile

    from openpyxl import load_workbook

    try:
        unzipped = sum(item.file_size for item in ZipFile(io.BytesIO(data)).infolist())
        if unzipped > _MOST_UNZIPPED_BYTES:
            raise _too_large(path, f"{_MOST_UNZIPPED_BYTES // 10**6} MB once unpacked")
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            values, formulas = (
                load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
                for only in (True, False)
            )
            return {
                sheet.title: _sheet_rows(sheet, formulas[sheet.title], path)
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            }
    except InputError:
        raise
    except Exception as error:  # A damaged workbook raises whatever its zip or XML reader does.
        cause = "this is not an xlsx workbook that can be read."
        raise InputError(cause, Place(str(path)), SAVE_AGAIN) from error


def _sheet_rows(values: Any, formulas: Any, path: Path) -> list[Row]:
    rows: list[Row] = []
    for sheet in values, formulas:
        sheet.reset_dimensions()  # Some programs understate the size, which would drop rows.
    for line, (cells, sources) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        pairs = islice(zip(cells, sources, strict=True), _MOST_COLUMNS)
        if any(texts := [_cell_text(cell, source) for cell, source in pairs]):
            rows.append(Row(path, line, texts))
        if len(rows) > MOST_ROWS or line > _LAST_EXCEL_ROW:
            raise _too_large(path)
    width = max((len(row.cells) for row in rows), default=0)
    return [row._replace(cells=list(map(row.cell, range(width)))) for row in rows]


def _cell_text(cell: Any, source: Any) -> str:
    """A cell as the spreadsheet shows it."""
    value = cell.value
    if value is None:
        # A formula that was saved without its result must not pass for an empty cell.
        return "#VALUE!" if source.data_type == "f" and cell.data_type != "str" else ""
    if isinstance(value, int | float) and not isinstance(value, bool) and value == int(value):
        padded = re.fullmatch("0+", cell.number_format or "")
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return _tidy(str(value))
