import csv
import inspect
import io
import locale
import random
import runpy
import subprocess
import sys
import unicodedata
import zipfile

import openpyxl
import pytest

from generator.base.errors import InputError
from generator.sets.roster.rows import MOST_BYTES, MOST_STUDENTS, Row
from generator.sets.roster.students import Student, read_roster

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (101)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"García, José",4101,000731,jgarcia,STAT 101,8.50
"Lee, Ann",4102,000732,alee,STAT 101,9.00
"Lee, Ann",4103,,alee2,STAT 101,
"King, Martin, Jr.",4104,120044,mking,STAT 101,6.00
"Student, Test",4199,,0f1e2d3c4b5a69788796a5b4c3d2e1f00f1e2d3c,STAT 101,
"""
CANVAS_STUDENTS = [
    ("José García", "000731"),
    ("Ann Lee", "000732"),
    ("Ann Lee", "4103"),
    ("Martin King, Jr.", "120044"),
]
WESTERN = ["José García", "Zoë Weiß", "Søren Ørsted", "Siobhán O’Neill", "Þóra Guðmunds", "Mª Sì"]
WORLD = [
    *WESTERN,
    *["Łukasz Wałęsa", "Ayşe Yılmaz", "Nguyễn Thị Hồng", "Иван Петров", "Νίκος Παππάς", "王伟"],
    *[
        "山田 さくら",
        "김민준",
        "محمد علي",
        "שרה כהן",
        "प्रिया शर्मा",
        "สมชาย ใจดี",
        "Ọláolúwa Adébáyọ̀",
    ],
    *["Kaʻiulani Gal·la", "Ann 🙂", "தமிழ் செல்வன்", "አበበ ቢቂላ", "Li 李 Ли"],
]
TWO = [("Ann Lee", ""), ("Bob Roy", "")]
TWO_WITH_IDS = [("Ann Lee", "007"), ("Bob Roy", "012")]


@pytest.fixture
def read(tmp_path):
    def read(content, name_column=None, encoding="utf-8"):
        path = tmp_path / "class.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return [(student.name, student.id) for student in read_roster(path, name_column)]

    return read


def workbook(*sheets, edit=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book)
    book.save(data := io.BytesIO())
    return data.getvalue()


def rezipped(data, old, new):
    source, result = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    assert old in source.read("xl/worksheets/sheet1.xml")
    with zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return result.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_canvas_export_however_it_is_saved(read, encoding, separator):
    rng = random.Random(encoding + separator)
    order = rng.sample(range(6), 6)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=rng.choice(["\n", "\r\n", "\r"]))
    writer.writerows([row[at] for at in order] for row in csv.reader(CANVAS.splitlines()))
    assert read(text.getvalue(), encoding=encoding) == CANVAS_STUDENTS


def test_canvas_test_student_in_another_language(read):
    assert read(CANVAS.replace("Student, Test", "Testteilnehmer")) == CANVAS_STUDENTS


def test_moodle_list_falls_back_on_email(read):
    text = '"First name",Surname,"ID number","Email address",Groups\n'
    text += "Ann,Lee,007,a@example.org,A\nAnn,Lee,,b@example.org,\nSukarno,,n/a,c@example.org,\n"
    assert read(text) == [
        ("Ann Lee", "007"),
        ("Ann Lee", "b@example.org"),
        ("Sukarno", "c@example.org"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBob Roy",
        "\n  Ann\u00a0 Lee \n\n\nBob Roy\u200b\n",
        "Name\nAnn Lee\nBob Roy\n",
        "Students\nName\nAnn Lee\nBob Roy\n",
        "Biology\nName\nAnn Lee\nBob Roy\n",
        "Class list\nAnn Lee\nBob Roy\nTotal: 2\n",
        "Biology 101\n\nAnn Lee\nBob Roy\n",
        "# Source: office\n```csv\nAnn Lee\nBob Roy\n```\n",
        "Period 1\nAnn Lee\nPeriod 2\nBob Roy\n",
        "1. Ann Lee\n2. Bob Roy\n",
        "Ann Lee,85\nBob Roy,100\n",
        "Name\nLee, Ann\nRoy, Bob\n",
        "Name;Vorname\nLee;Ann\nRoy;Bob\n",
        "Nombre,Apellidos\nAnn,Lee\nBob,Roy\n",
        "Name,Surname\nAnn Lee,Lee\nBob Roy,Roy\n",
        "No.,Teacher name,Student name\n1,Ms Fox,Ann Lee\n2,Ms Fox,Bob Roy\n",
    ],
)
def test_lists_of_names(read, text):
    assert read(text) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "Statistics, period 3\nTeacher;Ms Fox\n\nName;ID\nAnn Lee;007\n;\nBob Roy;012\nTotal;2\n",
        "sep=;\nID;Name\n007;Lee, Ann\n012;Roy, Bob\n",
        "Name, ID\nAnn Lee, 007\nBob Roy, 012\nExported on 2 May\n",
        "Name,ID\nAnn Lee,007\nName,ID\nBob Roy,012\nAnn Lee,007\n",
        'Name,Student #\nAnn Lee,="007"\nBob Roy,\'012\n',
        'Name,ID,Note\nAnn Lee,007,"two\nlines"\nBob Roy,012,5" tall\n',
        "Student,Name\n007,Ann Lee\n012,Bob Roy\n",
        "Ann Lee, 007\nBob Roy, 012\n",
        "007\tAnn Lee\n012\tBob Roy\n",
    ],
)
def test_tables_with_ids(read, text):
    assert read(text) == TWO_WITH_IDS


@pytest.mark.parametrize(
    "names",
    [
        ["Lee, Ann", "King, Martin, Jr."],
        ["Sid", "Bob", "Cy"],
        ["Bob Roy", "Ann Lee (group 2)", "Anna List"],
        ["Group 1", "Group 2", "Group 3"],
        ["=1+1", "#1 $x$ <b>", "../../up", "a\\b", 'Bob "Bobby" Roy'],
    ],
)
def test_odd_names_are_kept_as_typed(read, names):
    assert read("\n".join(names)) == [(name, "") for name in names]


def test_students_named_like_headings_or_totals(read):
    assert read("Name\nSid\nBob\n") == [("Sid", ""), ("Bob", "")]
    assert read("Name,ID\nSum,1\nMean,2\n") == [("Sum", "1"), ("Mean", "2")]


@pytest.mark.parametrize(
    ("encoding", "pool"),
    [("utf-8", WORLD), ("utf-8-sig", WORLD), ("utf-16", WORLD), ("cp1252", WESTERN)],
)
def test_accents_and_scripts_survive_in_short_lists(read, encoding, pool):
    rng = random.Random(1)
    lists = [[name] for name in pool] + [rng.sample(pool, rng.randint(2, 6)) for _ in range(40)]
    for names in [*lists, pool]:
        text = "\r\n".join(["Name", *names])
        assert read(text, encoding=encoding) == [(name, "") for name in names]


@pytest.mark.parametrize(
    ("system", "code_page", "name"),
    [("win32", "cp1250", "Jiří Dvořák"), ("linux", "cp1252", "Søren Crème")],
)
def test_the_computers_own_code_page_is_used_on_windows_alone(
    tmp_path, monkeypatch, system, code_page, name
):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(locale, "getencoding", lambda: "cp1250")
        read_rows = runpy.run_path(inspect.getfile(Row))["read_rows"]
    (path := tmp_path / "class.csv").write_bytes(name.encode(code_page))
    assert [row.text for row in read_rows(path, len)] == [name]


@pytest.mark.parametrize(
    "data",
    [
        "Łukasz Wałęsa".encode("cp1250"),
        "Michał Nowak".encode("cp1252", "replace"),
        "José García".encode().decode("cp1252").encode(),
        "Иван Петров".encode("cp1251"),
        "René Roy".encode("mac_roman"),
        "Jos\ufffd".encode(),
    ],
)
def test_mangled_names_are_refused(read, data):
    with pytest.raises(InputError, match="CSV UTF-8"):
        read(b"Name\n" + data)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 0, "empty"),
        (",,\n \n", 0, "empty"),
        ("Name,ID\n", 1, "no students"),
        ("Name\nAnn Lee\n\nann  LEE\n", 4, "also on line 2, and no id"),
        ("Name,ID\nAnn Lee,1\nBob Roy,1\n", 3, "also that of Ann Lee"),
        ("Name,ID\nAnn Lee,1\n,2\n", 3, "no name"),
        ("Name,ID\nLee, Ann,1\n", 2, "more cells"),
        ('Name,ID,Note\nAnn Lee,1,"late\nBob Roy,2,\n', 2, "quotation mark"),
        ('"Ann Lee\nBob Roy\n"Cy Fox\n', 1, "quotation mark"),
        ("Name,ID\nAnn Lee,1.23457E+11\n", 2, "rounded"),
        ("Name,ID\n#REF!,1\n", 2, "formula"),
        ("Name\n" + "Ann " * 50, 2, "longer than"),
        ("Ann Lee, Bob Roy, Cy Fox\n", 1, "several names"),
        ("Ann Lee,1\nName,ID\nZed Roy,2\n", 1, "above the headings"),
        ("Ann Lee\nName\nZed Roy\n", 1, "above the headings"),
        ("Anna List\nBob Roy\n", 1, "title or a student"),
        ("Preferred name\nBob Roy\n", 1, "title or a student"),
        ("Oppilas\nAnn Lee\nBob Roy\nCy Fox\nDi Wu\n", 1, "title or a student"),
        ("Name,Student\nAnn Lee,Bob Roy\n", 1, "--name-column"),
        ("Ann,Lee\nBob,Roy\n", 1, "--name-column"),
        ("%PDF-1.7\n", 0, "not CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), 0, "not CSV"),
        (b"PK\x03\x04 cut short", 0, "not an xlsx"),
    ],
)
def test_errors_name_file_row_and_cause(read, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(text)
    assert caught.value.place.file.endswith("class.csv")
    assert caught.value.place.line == line


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv: cannot read"):
        read_roster(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="it is a folder"):
        read_roster(tmp_path)


def test_name_column(read):
    text = "Period 3\nKid;Kin;Tutor;ID\nAnn;Lee;Ms Fox;007\nBob;Roy;Ms Fox;012\n"
    assert read(text, "kid") == [("Ann", "007"), ("Bob", "012")]
    assert read(text, "Kid+Kin") == TWO_WITH_IDS
    with pytest.raises(InputError, match="Did you mean 'Tutor'"):
        read(text, "Tuter")


def test_key_ignores_case_spacing_and_unicode_form():
    spellings = ["Zoë O'Neill", " ZOË  O’NEILL", unicodedata.normalize("NFD", "zoë o'neill")]
    assert {Student(name, "").key for name in spellings} == {"zoë o'neill"}
    assert Student("Zoe O'Neill", "").key != "zoë o'neill"
    assert Student("Zoë O'Neill", "007").key == "007"


def test_xlsx_shows_ids_as_the_sheet_does(read):
    def pad(book):
        book.worksheets[1]["C4"].number_format = "000"

    rows = [["Period 3"], [], [None, "Name", "ID"], [None, "Ann Lee", 7], [None, "Bob Roy", "012"]]
    assert read(workbook([["Marks are out of 10"]], rows, edit=pad)) == TWO_WITH_IDS


def test_xlsx_that_understates_its_size_loses_nobody(read):
    data = workbook([["Name"], ["Ann Lee"], ["Bob Roy"]])
    assert read(rezipped(data, b'ref="A1:A3"', b'ref="A1:A2"')) == TWO


def test_xlsx_doubts(read):
    classes = [["Name"], ["Cy Fox"]], [["Name"], ["Ann Lee"], ["Bob Roy"]]
    with pytest.raises(InputError, match="more than one sheet"):
        read(workbook(*classes))

    def hide(book):
        book.active = 1
        book.worksheets[0].sheet_state = "hidden"

    assert read(workbook(*classes, edit=hide)) == TWO
    with pytest.raises(InputError, match="line 3: a formula"):
        read(workbook([["Name"], ["Ann Lee"], ["=Other!A1"]]))


def test_limits(read):
    rows = ["Name,ID", *(f"Ann Lee,{number}" for number in range(MOST_STUDENTS))]
    assert len(read("\n".join(rows))) == MOST_STUDENTS
    with pytest.raises(InputError, match="5,000 students"):
        read("\n".join([*rows, "Bob Roy,x"]))
    with pytest.raises(InputError, match="10 MB"):
        read(b"a" * (MOST_BYTES + 1))
    with pytest.raises(InputError, match="unpacked"):
        read(rezipped(workbook([["Name"]]), b"<sheetData>", b" " * 51_000_000 + b"<sheetData>"))


def test_csv_does_not_import_openpyxl(tmp_path):
    (tmp_path / "a.csv").write_text("Ann Lee")
    code = (
        "import sys, pathlib; from generator.sets.roster.students import read_roster;"
        "read_roster(pathlib.Path('a.csv')); sys.exit('openpyxl' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
