import re
import shutil
import subprocess
import sys
import time
from dataclasses import replace

import pytest

import generator
from generator.base.errors import InputError, TemplateError
from generator.export import ExportOptions
from generator.export.word import equations
from generator.export.word import files as docx
from generator.export.word.maths import prepared
from generator.text import tree
from tests.support import lms_samples as samples
from tests.support.pdf_records import (
    SEED,
    answer_for,
    class_set,
    page_texts,
    question,
    set_of,
    tag_for,
)
from tests.support.word_files import Document, M, W


def files(question_set, **options):
    return {out.suffix: out.data for out in docx.render(question_set, ExportOptions(**options))}


def documents(question_set, **options):
    return [Document(data) for data in files(question_set, **options).values()]


@pytest.mark.parametrize("name", samples.SETS)
def test_every_formula_table_figure_and_answer_comes_through(name):
    question_set = samples.SETS[name]()
    question_set = replace(question_set, versions=question_set.versions[:1])
    sheet, key = documents(question_set)
    questions = [source for _, (source,) in samples.asked(question_set)]
    for document, fields in [(sheet, ["question"]), (key, ["question", "solution"])]:
        blocks = (tree.parse(getattr(q, field), q.figures) for q in questions for field in fields)
        kinds = [type(node) for each in blocks for node in tree.walk(each)]
        formulas = kinds.count(tree.Math) + kinds.count(tree.Equation)
        assert len(list(document.root.iter(f"{M}oMath"))) >= formulas
        assert len(document.all("tbl")) >= kinds.count(tree.Table)
        assert len(document.pictures) >= kinds.count(tree.Figure)
        assert all(picture.startswith(b"\x89PNG") for picture in document.pictures)
    answers = [line for line in key.lines if re.match(r"Answer( \(\w\))?\u2003", line)]
    for line, part in zip(answers, (part for q in questions for part in q.parts), strict=True):
        if part.kind in ("number", "boolean"):
            assert part.shown in line.replace("−", "-")


def test_the_worksheet_holds_no_seed_answer_or_title():
    source = question(figures=samples.FIGURES, solution="Worked. ![A tree](a1.svg)")
    sheet, key = documents(set_of(source))
    everything = b"".join(sheet.parts.values())
    for secret in (SEED, source.parts[0].shown, source.title, "Worked."):
        assert secret.encode() not in everything
        assert secret in key.text
    assert not any(name.endswith(".png") for name in sheet.parts)


def test_a_recipe_s_layout():
    sheet, key = documents(samples.every_kind(versions=1))
    expected = [
        "/ 22",
        "No notes.",
        "Warm-up",
        "Worked example",
        "Solution",
        "Question 11.5 points",
    ]
    expected += [
        "Longer problems",
        "Question 910 points",
        "(h)Find",
        "normal distribution",
        ".9750",
    ]
    assert re.search(".*".join(map(re.escape, expected)), sheet.text)
    assert "accept 0.411 to 0.416" in key.text
    assert "A: the east line It makes the most welds" in key.text


def test_paper_and_space():
    def room(**options):
        sheet, _ = documents(set_of(question(question="?", solution="")), **options)
        heights = [int(node.get(f"{W}line")) for node in sheet.all("spacing")]
        return sum(heights), sheet.all("pgSz")[0].get(f"{W}w")

    none, normal, large = (room(space=space)[0] for space in ("none", "normal", "large"))
    assert none == 0 < 2 * normal < large
    assert (room()[1], room(paper="letter")[1]) == ("11906", "12240")


def test_each_student_has_their_own_leaves_or_their_own_file():
    question_set = class_set(["Ada Byron", "Tom Bayes"], count=1)
    sheet, key = documents(question_set)
    assert [node.get(f"{W}val") for node in sheet.all("type")] == ["oddPage"] * 2
    assert ["Tom Bayes (017)" in f and "c0001f" in f for f in sheet.footers] == [False, True]
    assert f"Tom Bayes (017) c0001f {answer_for(tag_for(1, 0))}" in key.text
    split = files(question_set, split=True)
    assert list(split) == ["-worksheet-Ada-Byron.docx", "-worksheet-Tom-Bayes.docx", "-key.docx"]
    text = Document(split["-worksheet-Tom-Bayes.docx"]).text
    assert [str(tag_for(version, 0)) in text for version in (0, 1)] == [False, True]


def test_text_stays_text():
    for document in documents(samples.awkward()):
        assert document.lines[0].startswith(samples.AWKWARD)
        assert document.text.count(samples.AWKWARD) >= 12
        assert not document.all("br") + document.pictures + list(document.root.iter(f"{M}oMath"))


def test_a_rerun_gives_the_same_bytes(monkeypatch):
    first = files(samples.every_kind())
    monkeypatch.setattr(time, "time", lambda: 2e9)
    assert files(samples.every_kind()) == first


def test_formulas_keep_their_places_across_runs_of_pandoc(monkeypatch):
    monkeypatch.setattr(equations, "_BATCH", 2)
    _, key = documents(set_of(question(question="$1$ $2$ $1$ $3$", solution="$4$ $2$")))
    assert {"1 2 1 3", "4 2"} <= set(key.lines)


def test_an_equation_too_wide_for_the_page_takes_several_lines():
    terms = [f"{number}^2" for number in range(1000, 1030)]
    _, key = documents(set_of(question(solution=f"$$S = {' + '.join(terms)}$$")))
    lines = ["".join(node.itertext()) for node in key.root.iter(f"{M}oMathPara")]
    assert 3 <= len(lines) <= 5
    assert "".join(lines).replace("\u200b", "") == "S=" + "+".join(terms).replace("^", "")


def test_a_table_too_wide_for_the_page_goes_on_below_with_its_first_column():
    readings = [f"{number}.5" for number in range(670, 686)]
    rows = [["Day", *map(str, range(16))], ["--"] * 17, ["Reading", *readings]]
    text = "\n".join(f"|{'|'.join(row)}|" for row in rows)
    sheet, _ = documents(set_of(question(question=text)))
    tables = [table for table in sheet.all("tbl") if "Reading" in table.itertext()]
    cells = [[*table.findall(f"{W}tr")[1].itertext()] for table in tables]
    assert [row[0] for row in cells] == ["Reading"] * 2
    assert [cell for row in cells for cell in row[1:]] == readings
    for table in tables:
        widths = [int(column.get(f"{W}w")) for column in table.iter(f"{W}gridCol")]
        assert min(widths) >= 900
        assert sum(widths) <= 10_000


def test_a_formula_that_pandoc_cannot_read_is_an_error():
    with pytest.raises(TemplateError, match=r"\$a \\over b\$ cannot be made a Word equation"):
        files(set_of(question(question=r"$a \over b$")))


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        ("P(A) E[X]^2", r"P(A) E\left[X\right]^2"),
        ("[0, 1)", r"\left[0, 1\right)"),
        (r"\sum_i (x)", r"\sum_i \left(x\right)"),
        (r"\left(x\right)^2 \sqrt[3]{2} \text{a)}", r"\left(x\right)^2 \sqrt[3]{2} \text{a)}"),
        (r"(A \rightarrow B)^c", r"\left(A \rightarrow B\right)^c"),
        (r"\frac{(}{)}", r"\frac{\text{(}}{\text{)}}"),
    ],
)
def test_brackets_are_tied_only_where_they_need_to_be(latex, expected):
    assert prepared(latex) == expected


def test_without_pandoc_the_error_gives_the_command_and_nothing_is_written(tmp_path, monkeypatch):
    equations.pandoc_path.cache_clear()
    monkeypatch.setitem(sys.modules, "pypandoc", None)
    with pytest.raises(InputError, match=r'pip install "\.\[docx\]"') as error:
        generator.write(set_of(question()), "json,docx", tmp_path)
    assert error.value.exit_status == 2
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_reads_awkward_formulas_whole(tmp_path):
    formulas = [
        "P(H, +) + P(-)",
        r"+ \quad f(\cdot) x^*",
        r"= \sum (x_i - \bar x)^2 + E[X]^2",
        r"P(A|B) [0, 1) 5\%",
        " + ".join(["(1000 - x)^2"] * 12),
        r"\begin{aligned} a &= b \\ &= c \end{aligned}",
        r"\underbrace{P(D)}_{\text{prior}}",
    ]
    solution = "\n\n".join(f"$${latex} + {701 + at}$$" for at, latex in enumerate(formulas))
    (tmp_path / "key.docx").write_bytes(files(set_of(question(solution=solution)))["-key.docx"])
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "key.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    text = " ".join(page_texts((tmp_path / "key.pdf").read_bytes()))
    assert "¿" not in text
    assert re.findall(r"70\d", text)[-7:] == [str(701 + at) for at in range(7)]
