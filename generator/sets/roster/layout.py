"""Find a roster's students among its titles and headings, and its columns of names and ids."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from generator.base.errors import InputError, shorten, suggest
from generator.sets.roster.rows import Row


@lru_cache(maxsize=4096)
def _fold(heading: str) -> str:
    """Only the letters and digits, without case or accents: 'Prénom(s)' is 'prenoms'."""
    letters = unicodedata.normalize("NFKD", re.sub("#$", "no", heading[:200].casefold()))
    return "".join(filter(str.isalnum, letters))


def _headings(text: str, *prefixes: str) -> list[str]:
    return [_fold(prefix + word) for word in text.split() for prefix in (*prefixes, "")]


_WHOSE = ("student", "student's", "pupil", "learner", "participant", "candidate", "legal")
_FULL = _headings(
    "name names full-name display-name sortable-name name-surname last-first last-first-name "
    "last-name-first-name first-name-last-name first-name-surname surname-first-name "
    "name-last-first first-and-last-name name-of-student",
    *_WHOSE,
) + _headings(
    "student students pupil pupils learner learners participant participants candidate "
    "child children member members person people attendee attendees "
    "nom nom-complet élève étudiant nombre nombre-completo alumno estudiante nome nome-completo "
    "aluno studente naam leerling schüler teilnehmer vollständiger-name namn navn "
    "imię-i-nazwisko фио 姓名 氏名 名前 이름 الاسم"
)
_FIRST = _headings("first first-name first-names given given-name given-names", *_WHOSE)
_FIRST += _headings("forename forenames fname vorname prénom nombres voornaam förnamn fornavn")
_FIRST += _headings("etunimi imię jméno имя 名")
_LAST = _headings("last last-name surname family family-name", *_WHOSE) + _headings(
    "lname nachname familienname nom-de-famille apellido apellidos cognome sobrenome apelido "
    "achternaam efternamn etternavn efternavn sukunimi nazwisko příjmení фамилия 姓"
)
_MIDDLE = _headings("middle middle-name middle-names tussenvoegsel", *_WHOSE)
# A student's id is the first of these that their row fills in.
_IDS = _headings(
    "sis-user-id sis-id student-id student-id-number student-number student-no student-num "
    "id-number id-no pupil-id learner-id candidate-number org-defined-id sid matrikelnummer "
    "matrikelnr id-nummer numéro-d'identification numéro-étudiant número-de-id matrícula "
    "student-code matric-no matric-number matriculation-number reg-no admission-number uid uin "
    "matricule studentnummer roll-number roll-no registration-number 学号 学籍番号 "
    "id user-id identifier sis-login-id login-id net-id username login "
    "email email-address student-email mail e-mail-adresse adresse-de-courriel courriel "
    "dirección-de-correo correo"
)
_NAMES = {*_FULL, *_FIRST, *_LAST}
_KNOWN = {*_NAMES, *_MIDDLE, *_IDS}

_TITLE_WORD = re.compile(
    r"\b(class|course|roster|register|list|period|section|group|students|names?|participants|term"
    r"|semester|year|grade|teacher|instructor|exported|generated|printed|report|quiz|exam"
    r"|attendance|statistics|stats|probability|maths?|mathematics)\b",
    re.IGNORECASE,
)
_NUMBER_WORD = re.compile(r"\w,? \d")
_CODE = re.compile(r"\S+@\S+|\S*\d{3}\S*")
_ADD_HEADING = "Put a row with the heading 'Name' directly above the first student."
_HEADER_WITHIN = 100


class Layout(NamedTuple):
    header: Row | None
    rows: list[Row]
    names: list[int]
    """The columns that make up a name, in the order in which it is written."""
    ids: list[int]

    @property
    def has_labels(self) -> bool:
        """Whether the sheets are for 'Group 1', 'Group 2' and so on, which are then no titles."""
        return _are_labels([row.cell(self.names[0]) for row in self.rows])


def count_headings(rows: list[Row], name_column: str | None) -> int:
    """How many known headings the likeliest header among `rows` has."""
    return max((_header_score(row, name_column) for row in rows[:_HEADER_WITHIN]), default=0)


def looks_like_title(text: str) -> bool:
    return bool(_TITLE_WORD.search(text) or _NUMBER_WORD.search(text)) or is_surely_title(text)


def is_surely_title(text: str) -> bool:
    """'Class list' and 'Period 3' are no people; 'Anna List' and 'Ann Lee (group 2)' may be."""
    if text.endswith(":") or re.match(r"#+ \D", text):
        return True
    words = len(_TITLE_WORD.findall(text))
    has_more = words > 1 or words == len(text.split()) or bool(re.search(r"[\d:]", text))
    return bool(_TITLE_WORD.match(text)) and has_more


def _are_labels(texts: list[str]) -> bool:
    return 2 * sum(bool(_NUMBER_WORD.search(text)) for text in texts) > max(len(texts), 2)


def _is_code(cell: str) -> bool:
    """Whether this reads as a student number or an email address."""
    return len(cell) < 200 and bool(_CODE.fullmatch(cell))


def _is_worded(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not _is_code(cell)


def find_layout(rows: list[Row], name_column: str | None) -> Layout:
    top = max(rows[:_HEADER_WITHIN], key=lambda row: _header_score(row, name_column))
    if not _header_score(top, name_column):
        if name_column is None:
            return _without_header(rows)
        top = max(rows[:_HEADER_WITHIN], key=lambda row: sum(map(bool, row.cells)))
        cause = f"no column is headed {shorten(name_column)!r}."
        raise top.fault(cause, suggest(name_column, filter(None, top.cells)))
    # In a single column, a title such as "Students" may stand directly on the heading "Name".
    start = rows.index(top) + 1
    body = rows[start:]
    if _fold(top.text) in ("students", "names") and body and _fold(body[0].text) in _FULL:
        top, start = body.pop(0), start + 1
    headings = [_fold(cell) for cell in top.cells]
    ids = [headings.index(known) for known in _IDS if known in headings]
    # A column headed "Student" may hold numbers.
    numbered = [
        column
        for column, heading in enumerate(headings)
        if heading in _FULL and body and all(_is_code(row.cell(column)) for row in body[:3])
    ]
    if name_column is not None:
        names = _chosen_columns(top, name_column)
    else:
        if sum(heading in _NAMES for heading in headings) > len(numbered):
            headings = ["" if at in numbered else heading for at, heading in enumerate(headings)]
        names = _name_columns(headings, top)
    layout = Layout(top, body, names, [at for at in numbered + ids if at not in names])
    _refuse_students_above(rows[:start], layout)
    return layout


def _header_score(row: Row, name_column: str | None) -> int:
    headings = {_fold(cell) for cell in row.cells}
    if name_column is not None:
        return 1 + len(headings & _KNOWN) if _chosen_columns(row, name_column) else 0
    return len(headings & _KNOWN) if headings & _NAMES else 0


def _chosen_columns(row: Row, name_column: str) -> list[int]:
    """The column with this heading, or the columns that 'Given+Family' joins."""
    headings = [_fold(cell) for cell in row.cells]
    for wanted in [name_column], name_column.split("+"):
        if all(_fold(word) and _fold(word) in headings for word in wanted):
            return [headings.index(_fold(word)) for word in wanted]
    return []


def _name_columns(headings: list[str], header: Row) -> list[int]:
    full, first, middle, last = (
        [column for column, heading in enumerate(headings) if heading in known]
        for known in (_FULL, _FIRST, _MIDDLE, _LAST)
    )
    # Beside "Vorname", "Name" is the surname; beside "Apellidos", "Nombre" is the first name.
    groups = [first or full, last or full] if first or last else [full]
    if any(len(group) > 1 for group in groups):
        rivals = " or ".join(repr(header.cells[at]) for at in max(groups, key=len))
        raise _ambiguous(f"the names could be under {rivals}.", header)
    if not all(groups) and sum(1 for h in headings if h and h not in _IDS) > 1:
        found = header.cells[(first or last)[0]]
        raise _ambiguous(f"{found!r} holds only part of each name.", header)
    return groups[0] + middle[:1] + groups[1] if len(groups) > 1 else full


def _ambiguous(cause: str, header: Row) -> InputError:
    return header.fault(
        f"the name column is ambiguous: {cause}",
        "Choose it with --name-column HEADING, or join two with --name-column 'GIVEN+FAMILY'.\n"
        "If the file has no headings, add a row of them, such as: First name, Last name, ID.",
    )


def _refuse_students_above(top_rows: list[Row], layout: Layout) -> None:
    """Sorting a sheet can move its header down among the students, who are then no title."""
    named = [
        row
        for row in top_rows[:-1]
        if all(row.cell(at) for at in layout.names)
        and not looks_like_title(row.cell(layout.names[0]) if layout.ids else row.text)
    ]
    with_ids = [row for row in named if any(re.search(r"[\d@]", row.cell(i)) for i in layout.ids)]
    order = [_fold(row.cell(layout.names[0])) for row in top_rows + layout.rows]
    if with_ids or (named and not layout.ids and (len(named) > 1 or order == sorted(order))):
        raise (with_ids or named)[0].fault(
            "this looks like a student, but stands above the headings.",
            "Move the headings above the first student, or delete this row if it is a title.",
        )


def _without_header(rows: list[Row]) -> Layout:
    rows = _below_titles(rows)
    filled: dict[int, list[str]] = {}
    for row in rows:
        for column, cell in enumerate(row.cells):
            if cell:
                filled.setdefault(column, []).append(cell)
    worded = [column for column, cells in filled.items() if any(map(_is_worded, cells))]
    if len(filled) == 1:
        return Layout(None, rows, list(filled), [])
    if len(worded) != 1:
        raise _ambiguous("no heading says which it is.", rows[0])
    ids = [at for at in sorted(filled) if at not in worded and all(map(_is_code, filled[at]))]
    return Layout(None, rows, worded, ids)


def _below_titles(rows: list[Row]) -> list[Row]:
    """Drop what is surely a title, and stop at what may be either a title or a student."""
    has_labels = _are_labels([row.text for row in rows])
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        text, rest = row.text, rows[at + 1 :]
        if not rest or sum(map(bool, row.cells)) > 1 or (has_labels and text[-1].isdigit()):
            break
        is_set_off = rest[0].line > row.line + 1 and rest[-1].line - rest[0].line == len(rest) - 1
        if is_surely_title(text) or (is_set_off and _NUMBER_WORD.search(text)):
            continue
        is_odd_word = text.isalpha() and all(" " in other.text for other in rest)
        if looks_like_title(text) or (len(rest) > 3 and (is_set_off or is_odd_word)):
            raise row.fault("this could be a title or a student.", _ADD_HEADING)
        break
    return rows[at:]
