"""Nothing is split, lost or printed outside the margins."""

import io
import random
import re

import pytest
import typst
from PIL import Image

from generator.base.records import Option, Slot
from generator.export.pdf.press import Press
from tests.support import parts as samples
from tests.support.pdf_records import (
    ASSETS,
    CHOICE,
    FONTS,
    SVG,
    YES_NO,
    class_set,
    files,
    number_part,
    page_texts,
    question,
    set_of,
)

MARKS = [str(7001 + i) for i in range(150)]


def table(rows):
    lines = ["|" + "|".join(row) + "|" for row in rows]
    return "\n".join([lines[0], "|--" * len(rows[0]) + "|", *lines[1:]])


def marks_in(text):
    return set(re.findall(r"7[01]\d\d", text))


AWKWARD = {
    "chain": "$$P(A) = " + " = ".join(rf"0.25 \times {mark}" for mark in MARKS[:20]) + "$$",
    "sum": "$$" + " + ".join(MARKS) + "$$",
    "fraction": r"$$\frac{" + " + ".join(MARKS[:30]) + "}{30}$$",
    "inline list": "The data are $" + ", ".join(MARKS[:60]) + "$.",
    "inline fraction": r"So $\frac{" + " + ".join(MARKS[:40]) + "}{40}$ it is.",
    "tall equation": r"$$\begin{aligned}"
    + r"\\".join(f"x &= {m}" for m in MARKS[:80])
    + r"\end{aligned}$$",
    "wide table": table([["day", *MARKS[:40]], ["count", *MARKS[40:80]]]),
    "wordy table": table(
        [["a", "b", "c"], [" and then ".join(MARKS[i : i + 12]) for i in (0, 12, 24)]]
    ),
    "formula table": table([["a", "b"], ["1", r"$\sqrt{" + "+".join(MARKS[:30]) + "}$"]]),
    "tall table": table([["n", "mark"], *(["1", mark] for mark in MARKS[:90])]),
    "long word": "W" * 200 + " " + "=" * 200 + " 7001",
    "many paragraphs": "\n\n".join(f"Line {mark}." for mark in MARKS),
    "nested lists": "\n".join("  " * i + f"- {MARKS[i]} " + "word " * 30 for i in range(6)),
    "large figure": "![tree](big.svg) 7001",
}


@pytest.fixture
def sources(monkeypatch):
    seen, compile_source = [], Press.compile

    def record(press, source, tagged=False):
        seen.append(source)
        return compile_source(press, source, tagged)

    monkeypatch.setattr(Press, "compile", record)
    return seen


def assert_margins_are_clear(source):
    """At one pixel a millimetre: both sides, the top, and the strip above the footer."""
    pictures = typst.Compiler(source.encode(), ASSETS, FONTS).compile(format="png", ppi=25.4)
    for picture in pictures if isinstance(pictures, list) else [pictures]:
        page = Image.open(io.BytesIO(picture)).convert("L")
        width, height = page.size
        for strip in [
            (0, 0, 16, height),
            (width - 16, 0, width, height),
            (0, 0, width, 15),
            (0, height - 19, width, height - 16),
            (0, height - 10, width, height),
        ]:
            assert page.crop(strip).getextrema() == (255, 255), strip


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_content_is_all_on_the_page(name, sources):
    text = AWKWARD[name]
    figures = {"big.svg": SVG.format("x").replace('"240" height="90"', '"2400" height="3000"')}
    awkward = question(question=text, solution=text, figures=figures)
    slots = (Slot("a"), Slot("a", is_example=True), Slot("a"))
    for data in files(set_of(question(1), awkward, awkward, slots=slots)).values():
        assert marks_in(" ".join(page_texts(data))) >= marks_in(text)
    for source in sources:
        assert_margins_are_clear(source)


def test_long_names_titles_and_options_stay_inside_the_margins(sources):
    wordy = "the line that " * 30
    choice = samples.choice("Which?", *[Option(wordy, True)] * 3)
    latex = r"\frac{" + "+".join(MARKS[:25]) + "}{n}"
    formula = samples.formula("Find it.", latex)
    files(set_of(question(parts=(choice, formula, *[YES_NO] * 30))), paper="letter", space="large")
    files(class_set(["Wolfe" * 30, "Maria de la " * 15], 25, title="Quiz " * 60), paper="letter")
    for source in sources:
        assert_margins_are_clear(source)


@pytest.mark.parametrize(("paper", "space"), [("a4", "normal"), ("letter", "large")])
def test_no_question_is_split(paper, space, sources):
    rng = random.Random(paper)
    questions = []
    for i in range(30):
        rows = [["n", "count"]] + [["1", "2"]] * rng.randint(1, 8)
        parts = [rng.choice([number_part(), YES_NO, CHOICE]) for _ in range(rng.randint(0, 2))]
        questions.append(
            question(
                question=f"Begin{i}x " + "some words " * rng.randint(1, 60) + "\n\n" + table(rows),
                parts=(*parts, number_part(prompt=f"End{i}x")),
                solution="so it goes " * rng.randint(1, 200) + f"Solved{i}x",
            )
        )
    made = files(set_of(*questions), paper=paper, space=space)
    for suffix, last in [("-worksheet.pdf", "End"), ("-key.pdf", "Solved")]:
        pages = page_texts(made[suffix])
        begun = [re.findall(r"Begin(\d+)x", page) for page in pages]
        assert begun == [re.findall(last + r"(\d+)x", page) for page in pages]
        assert sum(map(len, begun)) == 30
    for source in sources:
        assert_margins_are_clear(source)


def test_a_table_stays_whole_inside_a_question_taller_than_a_page():
    text = "Line.\n\n" * 30 + table([["n"], *([mark] for mark in MARKS[:25])])
    pages = page_texts(files(set_of(question(question=text)))["-worksheet.pdf"])
    assert [len(marks_in(page)) for page in pages] == [0, 25]
