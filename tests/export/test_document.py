import io
import re
import unicodedata
from dataclasses import replace

import pytest
from pypdf import PdfReader

from generator.export import ExportOptions, document, render_all
from generator.export.document import Run
from tests.support.lms_samples import every_kind
from tests.support.pdf_records import SEED, class_set, page_texts
from tests.support.word_files import Document


def whole(question_set):
    return [Run(version, range(len(question_set.slots))) for version in question_set.versions]


def walk(value):
    yield value
    if isinstance(value, tuple | list):
        for item in value:
            yield from walk(item)


def found(kind, value):
    return [each for each in walk(value) if isinstance(each, kind)]


def in_cyrillic(value):
    """The same elements, with 'ж' in place of every text that has a Latin letter."""
    if isinstance(value, str) and re.search("[A-Za-z]", value):
        return " ".join(["ж", *re.findall(r"\{pages?\}", value)])
    if isinstance(value, document.Text):
        return value._replace(text=in_cyrillic(value.text))
    if isinstance(value, tuple | list):
        return getattr(value, "_make", tuple)(map(in_cyrillic, value))
    return value


@pytest.mark.parametrize("versions", [1, 2])
def test_neither_format_prints_a_word_of_its_own(versions, monkeypatch):
    def translated(build):
        def built(*arguments, **options):
            made = build(*arguments, **options)
            return made._replace(pages=map(in_cyrillic, made.pages))

        return built

    for name in ("worksheet", "key"):
        monkeypatch.setattr(document, name, translated(getattr(document, name)))
    question_set = every_kind(versions)
    students = tuple(replace(version, student_id="7") for version in question_set.versions)
    question_set = replace(question_set, versions=students, from_roster=True)
    files = {o.suffix: o.data for o in render_all(["pdf", "docx"], question_set, ExportOptions())}
    for name in ("-worksheet", "-key"):
        word = Document(files[f"{name}.docx"])
        footers = re.sub("<.*?>", "", "".join(word.footers))
        for text in (" ".join(page_texts(files[f"{name}.pdf"])), word.text, footers):
            assert "ж" in text
            assert re.findall("[A-Za-z]+", text) == []


def test_a_worksheet_answers_only_its_worked_example():
    question_set = every_kind(versions=1)
    (pages,) = document.worksheet(question_set, whole(question_set), "normal").pages
    (example,) = found(document.Example, pages)
    assert found(document.Answers, pages) == found(document.Answers, example) != []
    assert not found(document.WrongAnswers | document.AnswerTable, pages)
    assert SEED not in repr(pages)


def test_each_kind_of_part_gets_its_reply():
    question_set = every_kind(versions=1)
    (pages,) = document.worksheet(question_set, whole(question_set), "normal").pages
    *_, number, boolean, choice, formula = found(document.Prompt, pages)
    assert number.reply == document.AnswerLine("Answer", is_wide=False)
    assert boolean.reply == document.YesOrNo("Yes", "No")
    assert choice.reply.choices[1] == ("B", "the north line")
    assert formula.reply == document.AnswerLine("Answer", is_wide=True)
    assert formula.label == "(h)"


def test_pages_are_built_only_as_they_are_read():
    question_set = class_set(["Ada", "Tom", "Eve"])
    runs = iter(whole(question_set))
    first = next(document.key(question_set, runs, range(0), dense=True).pages)
    assert first.footer.name == "Key: Ada (007)"
    assert [run.version.label for run in runs] == ["Tom", "Eve"]


@pytest.mark.parametrize("versions", [1, 2])
def test_the_pdf_and_word_keys_hold_the_same_answers_and_notes(versions):
    def squeezed(text):
        # Word holds a sum's sign as an attribute, and a zero-width space where it has no text.
        return re.sub(r"[\s\u200b∑]", "", unicodedata.normalize("NFKC", text)).casefold()

    question_set = every_kind(versions)
    files = {o.suffix: o.data for o in render_all(["pdf", "docx"], question_set, ExportOptions())}
    pages = PdfReader(io.BytesIO(files["-key.pdf"])).pages
    lines = [line for page in pages for line in page.extract_text().splitlines()]
    in_pdf = [line for line in lines if line.startswith("ANSWER")]
    in_word = [x for x in Document(files["-key.docx"]).lines if re.match(r"Answer\b.*\u2003", x)]
    assert list(map(squeezed, in_word)) == list(map(squeezed, in_pdf))
    assert len(in_word) == 16 * versions
    assert in_word[0] == "Answer\u20030.161\u2003\u2003accept 0.160 to 0.162 · exactly 19/118"
