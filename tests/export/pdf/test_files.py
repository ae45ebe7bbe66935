import io
import re
from dataclasses import replace
from pathlib import Path

import pytest
import typst
from pypdf import PdfReader
from scipy.stats import norm

from generator.base.errors import InputError, TemplateError
from generator.base.records import Option, Slot
from generator.export import ExportOptions, labels
from generator.export.pdf import files as pdf
from tests.support.pdf_records import (
    CHOICE,
    FONTS,
    SEED,
    SVG,
    YES_NO,
    answer_for,
    class_set,
    files,
    number_part,
    page_texts,
    question,
    set_of,
    sheets_by_code,
    tag_for,
)

NAMES = ["Ada Byron", "Zoë O'Neill", "Nguyễn Thị Hà", "Иван Петров", "Byron, Ada"]
NO_FONT_HAS = "\U00050000"


def text_of(data):
    return " ".join(page_texts(data))


@pytest.fixture(params=["one document", "batches"])
def batching(request, monkeypatch):
    if request.param == "batches":
        monkeypatch.setattr(pdf, "_ONE_DOCUMENT", 12)
        monkeypatch.setattr(pdf, "_BATCH", 12)
        monkeypatch.setattr(pdf, "_TABLE_CELLS", 24)


@pytest.mark.parametrize("count", [2, 6, 11])
def test_each_sheet_matches_its_key_and_gives_nothing_away(batching, count):
    made = files(class_set(NAMES, count), workers=2)
    sheets, keys = sheets_by_code(made["-worksheet.pdf"]), sheets_by_code(made["-key.pdf"])
    overview = " ".join(keys.pop(None))
    assert list(sheets) == list(keys) == [f"c{v:04}f" for v in range(len(NAMES))]
    for v, (name, code) in enumerate(zip(NAMES, sheets, strict=True)):
        tags = [tag_for(v, i) for i in range(count)]
        expected = [answer_for(tag) for tag in tags]
        sheet, key = " ".join(sheets[code]), " ".join(keys[code])
        assert all(name in page for page in sheets[code] + keys[code])
        for text in (sheet, key):
            assert re.findall(r"In batch (\d+)", text) == list(map(str, tags))
        assert re.findall(r"ANSWER (0\.\d+)", key) == expected
        rows = re.findall(rf"{name} \(0{v}7\) {code}((?: 0\.\d+)+)", overview)
        assert "".join(rows).split() == expected
        assert not re.search(r"0\.\d", sheet)
        assert "positive result" not in sheet
    assert SEED in overview
    assert SEED not in text_of(made["-worksheet.pdf"])
    reader = PdfReader(io.BytesIO(made["-worksheet.pdf"]))
    metadata = str(reader.metadata).encode() + reader.root_object["/Metadata"].get_data()
    assert SEED.encode() not in made["-worksheet.pdf"] + metadata


@pytest.mark.parametrize(("count", "length"), [(2, 1), (6, 2), (11, 3)])
def test_each_version_has_its_own_leaves_and_page_numbers(batching, count, length):
    sheets = sheets_by_code(files(class_set(NAMES, count))["-worksheet.pdf"])
    expected = [f"page {i + 1} of {length}" for i in range(length)] + ["blank page"] * (length % 2)
    for pages in sheets.values():
        assert [re.search(r"page \d+ of \d+|blank page", page)[0] for page in pages] == expected


def test_a_very_long_version_is_printed_in_stretches(monkeypatch):
    monkeypatch.setattr(pdf, "_ONE_DOCUMENT", 8)
    monkeypatch.setattr(pdf, "_BATCH", 4)
    calls = []
    made = files(set_of(*map(question, range(10))), progress=lambda *call: calls.append(call))
    for data in made.values():
        assert re.findall(r"In batch (\d+)", text_of(data)) == list(map(str, range(10)))
        assert "9–10 page 1 of" in text_of(data)
    assert calls == [(done, 6) for done in range(1, 7)]


def test_outputs_say_what_they_hold():
    outputs = pdf.render(class_set(NAMES, title="/Type/Pages/Count 99"), ExportOptions("letter"))
    assert [(out.suffix, out.has_answers) for out in outputs] == [
        ("-worksheet.pdf", False),
        ("-key.pdf", True),
        ("-answers.csv", True),
    ]
    for output in outputs[:2]:
        pages = PdfReader(io.BytesIO(output.data)).pages
        assert output.summary.endswith(f", {len(pages)} pages, US Letter")
        assert (pages[0].mediabox.width, pages[0].mediabox.height) == (612, 792)
    assert list(files(set_of(question()))) == ["-worksheet.pdf", "-key.pdf"]


def test_the_same_set_gives_the_same_bytes(batching):
    assert files(class_set(NAMES), workers=1) == files(class_set(NAMES), workers=4)


def test_split_files_have_safe_distinct_names():
    names = ["../../etc/x", "Ann Lee", "ann lee", "Ann/Lee", "<>", "é" * 300, "key"]
    made = files(class_set(names, 1), split=True)
    sheets = [suffix for suffix in made if suffix.startswith("-worksheet-")]
    assert len({suffix.casefold() for suffix in sheets}) == len(names)
    for v, suffix in enumerate(sheets):
        assert re.fullmatch(r"[\w-]+\.pdf", suffix)
        assert len(suffix.encode()) < 120
        (page,) = page_texts(made[suffix])
        assert re.findall(r"In batch (\d+)", page) == [str(tag_for(v, 0))]


def test_sections_points_instructions_and_worked_examples():
    slots = (Slot("a", 9, "Warm up", is_example=True), Slot("a", 1), Slot("a", 2.5, "Harder"))
    made = files(set_of(*map(question, [1, 2, 3]), slots=slots, instructions="No phones."))
    sheet, key = text_of(made["-worksheet.pdf"]), text_of(made["-key.pdf"])
    order = ["/ 3.5", "No phones.", "Warm up", "WORKED EXAMPLE", f"ANSWER {answer_for(1)}"]
    order += ["1 1 point In batch 2", "Harder", "2 2.5 points In batch 3"]
    assert re.search(".*".join(map(re.escape, order)), sheet)
    assert answer_for(2) not in sheet
    assert "2 questions · 3.5 points" in key
    assert f"1 2 {answer_for(2)} {answer_for(3)}" in key


def test_every_kind_of_part_on_the_sheet_and_in_the_key():
    picked = number_part("-0.500", options=(Option("0.5", False, "Sign."), Option("-0.500", True)))
    made = files(set_of(question(parts=(number_part(), YES_NO, CHOICE, picked))))
    sheet, key = text_of(made["-worksheet.pdf"]), text_of(made["-key.pdf"])
    for words in [
        "round only at the end",
        "Yes No",
        "A the east line B the north line",
        "B −0.500",
    ]:
        assert words in sheet
    assert "few are cracked" not in sheet
    for words in [
        "(a) 0.161 (b) Yes (c) B (d) B",
        "ANSWER (a) 0.161 accept 0.160 to 0.162 · exactly 19/118",
        "ANSWER (c) B: the north line",
        "(a) 0.010 That is the share of all welds",
        "(c) A: the east line It makes the most welds",
        "(d) A: 0.5 Sign.",
    ]:
        assert words in key


def test_more_space_takes_more_pages():
    made = [files(set_of(*map(question, range(12))), space=s) for s in ("none", "normal", "large")]
    none, normal, large = (len(page_texts(each["-worksheet.pdf"])) for each in made)
    assert none < normal < large


def test_the_normal_table_is_right_and_only_where_needed():
    both = class_set(NAMES[:2], 1)
    needy = replace(both.versions[1], questions=(question(needs_normal_table=True),))
    made = files(replace(both, versions=(both.versions[0], needy)))
    without, with_table = map(" ".join, sheets_by_code(made["-worksheet.pdf"]).values())
    assert "normal" not in without
    assert re.findall(r"\d\.\d{4}", with_table) == [f"{norm.cdf(z / 100):.4f}" for z in range(350)]


@pytest.mark.parametrize(
    "text",
    ['#panic("x") $y$', '") #read("print.typ") ("', "a\\ \\u{41} ]] */ //", "= <b> @ref *c* -- ~"],
)
def test_users_text_stays_text(text):
    slots = (Slot("a", section=f"S{text}"),)
    changes = {"title": f"T{text}", "instructions": f"I{text}", "seed": f"E{text}", "slots": slots}
    made = files(class_set([f"N{text}", "Bo"], 1, **changes))
    assert all(start + text in text_of(made["-worksheet.pdf"]) for start in "TSIN")
    assert all(start + text in text_of(made["-key.pdf"]) for start in "TSEN")
    escaped = re.sub(r"([^\w ])", r"\\\1", text)
    asked = question(question=f"Q{escaped}\n\n|H{escaped}|\n|-|\n|`#x`|", title=f"K{text}")
    key = text_of(files(set_of(asked))["-key.pdf"])
    assert all(start + text in key for start in "QHK")


def test_control_characters_print_as_spaces():
    made = files(class_set(["Ann\x00\tLee\r\nJr", "Bo"], 1))
    assert "Ann Lee Jr" in text_of(made["-worksheet.pdf"])


def test_names_that_no_font_has_are_named():
    names = ["Zoë", f"Kim {NO_FONT_HAS}", "Bo", f"Lee {NO_FONT_HAS}"]
    with pytest.raises(InputError, match=r"'Kim . \(017\)', 'Lee . \(037\)'\.\n.*--fonts"):
        files(class_set(names, 1))


@pytest.mark.parametrize(
    "changes",
    [
        {"question": NO_FONT_HAS},
        {"solution": rf"$\text{{{NO_FONT_HAS}}}$"},
        {"question": "![a](a.svg)", "figures": {"a.svg": SVG.format(NO_FONT_HAS)}},
    ],
)
def test_question_text_never_prints_as_an_empty_box(changes):
    with pytest.raises(InputError, match=r"No font .* in the template mle/odd"):
        files(set_of(question(), question(template="mle/odd", **changes)))
    with pytest.raises(TemplateError, match="No font"):
        pdf.check_compiles([question(**changes)])


def test_other_scripts_use_the_systems_fonts_or_a_folder(monkeypatch, tmp_path):
    fonts = [font for font in typst.Fonts().fonts() if "CJK" in font.family]
    if not fonts:
        pytest.skip("no Chinese font is installed")
    chinese = class_set(["张伟", "Bo"], 1)
    assert "张伟" in text_of(files(chinese)["-worksheet.pdf"])
    assert "概率" in text_of(files(set_of(question(solution="概率")))["-key.pdf"])
    find_fonts = typst.Fonts
    monkeypatch.setattr(typst, "Fonts", lambda _, *rest: find_fonts(False, *rest))
    with pytest.raises(InputError, match="张伟"):
        files(chinese, fonts=tmp_path)
    assert "张伟" in text_of(files(chinese, fonts=Path(fonts[0].path).parent)["-worksheet.pdf"])


def test_the_systems_fonts_are_not_scanned_without_need(monkeypatch):
    asked = set()
    monkeypatch.setattr(typst, "Fonts", lambda system, *_: asked.add(system) or FONTS)
    files(class_set(NAMES, 1))
    assert asked == {False}


def test_a_missing_fonts_folder_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="nowhere"):
        files(set_of(question()), fonts=tmp_path / "nowhere")


@pytest.mark.parametrize(
    "changes",
    [
        {"solution": r"$\frac{1}$"},
        {"question": "![a](a.svg)", "figures": {"a.svg": '<svg width="9" height="9"'}},
    ],
)
def test_check_compiles_refuses_what_cannot_print(changes):
    with pytest.raises(TemplateError):
        pdf.check_compiles([question(), question(**changes)])


def test_letters_run_past_z():
    assert [labels.option_letter(i) for i in (0, 25, 26, 27)] == ["A", "Z", "AA", "AB"]
