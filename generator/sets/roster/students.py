"""The students of a roster: which rows are students, and each one's name and id."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from generator.base.errors import InputError, Place
from generator.sets.roster.layout import Layout, count_headings, find_layout, is_surely_title
from generator.sets.roster.rows import MOST_STUDENTS, SAVE_AGAIN, Row, read_rows

LONGEST_NAME = 150

_ONE_EACH = "List one student on each row."
_SUMMARY = re.compile(
    r"points possible|[-=_*. ]{3,}|\d+ (students|rows|records)|end of (report|list)"
    r"|((grand|overall|class|group) )?(totals?|average|mean|median|count|sum)"
    r"( students)?:?( \d.*)?",
    re.IGNORECASE,
)
_CANVAS_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")
_BULLET = re.compile(r"^(\d{1,4}[.)]|[-*•]) ")
_SUFFIX = re.compile(r"(Jr|Sr|Jnr|Snr|II|III|IV|Ph\.?D|M\.?D|Esq)\.?")
_NO_ID = re.compile(r"[-–—?]*|n/?a|none|null|tb[acd]", re.IGNORECASE)
_SPREADSHEET_ERROR = re.compile(r"#(N/A|(REF|VALUE|NUM|NULL|DIV/0|SPILL)!|NAME\?)")
# What the wrong code page leaves in a name: 'JosÃ©', 'Wa³êsa', 'Ren‚', or Excel's 'Micha?'.
_GARBLED = re.compile(
    r"[\x00-\x1f\x7f-\x9f\ufffd]|[ÃÂÅÄÐ][¡-¿€ƒ„…†‡ˆ‰‹˜™›]|â€"
    r"|[^\W\d][¢-©¬-³µ¶¸¹¼-¾‚ƒ†‡ˆ‰]|[¡-©¬-±³¶¼-¿‚†‡‰][^\W\d]|[a-z][ŽŠŒŸ]\b"
    r"|^(?=.*\?)([^\W\d]|[ ,.'?-])+$"
)


@dataclass(frozen=True, slots=True)
class Student:
    name: str
    id: str = ""

    @property
    def key(self) -> str:
        """All that this student's questions depend on, besides the seed."""
        return self.id or _plain(self.name)


def read_roster(path: Path, name_column: str | None = None) -> list[Student]:
    """The students in the file's order. A row that repeats a name and its id counts once."""
    rows = read_rows(path, lambda rows: count_headings(rows, name_column))
    if not rows:
        raise InputError("the roster is empty.", Place(str(path)), _ONE_EACH)
    layout = find_layout(rows, name_column)
    found: dict[str, tuple[Student, Row]] = {}
    for row in _student_rows(layout):
        student = _student(row, layout)
        earlier, earlier_row = found.setdefault(student.key, (student, row))
        if earlier_row is not row and not student.id:
            raise row.fault(
                f"{student.name} is also on line {earlier_row.line}, and no id tells them apart.",
                "Give each an id in a column headed 'ID', or make the names differ.",
            )
        if _plain(earlier.name) != _plain(student.name):
            raise row.fault(
                f"the id {student.id} is also that of {earlier.name}, on line {earlier_row.line}.",
                "Give each student an id of their own.",
            )
        if len(found) > MOST_STUDENTS:
            raise InputError(
                f"the roster is over the limit of {MOST_STUDENTS:,} students.",
                Place(str(path)),
                "Split the class. With the same --seed, each student's sheet stays the same.",
            )
    if not found:
        fix = "List one student on each row below the headings."
        raise (layout.header or rows[0]).fault("the roster has no students.", fix)
    return [student for student, _ in found.values()]


def _plain(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def _student_rows(layout: Layout) -> Iterator[Row]:
    """Leave out repeated headings, totals, footers and the rows that Canvas adds."""
    header = layout.header.text if layout.header else ""
    has_labels = layout.has_labels
    has_begun = False
    for row in layout.rows:
        name, ids = " ".join(row.filled(layout.names)), row.filled(layout.ids)
        label = name or next(filter(None, row.cells))
        if name.casefold() in ("student, test", "test student") or row.text == header:
            continue
        if "SIS Login ID" in header and any(map(_CANVAS_TEST_LOGIN.fullmatch, ids)):
            continue  # The test student, in any language.
        # Sum and Mean are also people's names, but a total's "id" can only be a head count.
        if _SUMMARY.fullmatch(label) and (not ids or "total" in label.casefold()):
            continue
        if not ids and not has_labels and is_surely_title(label) and label == row.text:
            continue
        if not (name or ids or has_begun) and re.search("Posting|Muted", row.text):
            continue
        has_begun = True
        yield row


def _student(row: Row, layout: Layout) -> Student:
    if layout.header and any(row.cells[len(layout.header.cells) :]):
        raise row.fault(
            "this row has more cells than there are headings.",
            'Put a name that holds a comma in quotation marks: "Lee, Ann".',
        )
    pieces = row.filled(layout.names)
    ids = map(_bare_id, row.filled(layout.ids))
    student_id = next((text for text in ids if not _NO_ID.fullmatch(text)), "")
    if not pieces:
        raise row.fault("this row has no name.", "Fill in the name, or delete the row.")
    if max(sum(map(len, pieces)), len(student_id)) > LONGEST_NAME:
        raise row.fault(f"a name or an id is longer than {LONGEST_NAME} characters.", _ONE_EACH)
    if any(map(_SPREADSHEET_ERROR.fullmatch, [*pieces, student_id])):
        raise row.fault(
            "a formula in this row has no result.",
            "Open the roster in a spreadsheet, correct the cell if need be, and save it.",
        )
    if re.fullmatch(r"\d[.,]\d+E\+\d+", student_id):
        raise row.fault(
            f"a spreadsheet has rounded the id to {student_id}.",
            "Export the roster again, and use it without saving it from the spreadsheet.",
        )
    name = _joined(pieces) if layout.header else _BULLET.sub("", pieces[0])
    if not layout.header and len(re.findall("[,;]", _SUFFIX.split(name)[0].rstrip(", "))) > 1:
        raise row.fault("this row seems to hold several names.", _ONE_EACH)
    if _GARBLED.search(name):
        raise row.fault(f"the name {name!r} has lost letters to a wrong encoding.", SAVE_AGAIN)
    return Student(name, student_id)


def _bare_id(cell: str) -> str:
    """Undo ="007" and '007, which keep Excel from dropping zeros, and the 7.0 of a data frame."""
    found = re.fullmatch(r'="(.*)"|\'(\d+)|(\d+)\.0', cell)
    return found[found.lastindex or 0] if found else cell


def _joined(pieces: list[str]) -> str:
    """A name as it is spoken: 'King, Martin, Jr.' is 'Martin King, Jr.'."""
    if len(pieces) > 1:
        # A "Name" beside a "Surname" may be the whole name already.
        whole = max(pieces, key=len)
        words = whole.replace(",", "").split()
        if len(words) < 2 or not all(p == whole or p in words for p in pieces):
            return " ".join(pieces)
        pieces = [whole]
    chunks = [chunk.strip() for chunk in pieces[0].split(",") if chunk.strip()]
    suffixes = [chunk for chunk in chunks if _SUFFIX.fullmatch(chunk)]
    names = [chunk for chunk in chunks if chunk not in suffixes]
    return ", ".join([f"{names[1]} {names[0]}", *suffixes]) if len(names) == 2 else pieces[0]
