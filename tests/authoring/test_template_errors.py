"""What an author is told about a broken template, and what a stranger's template cannot do."""

import unicodedata
import zipfile

import pytest
from pypdf import PdfReader

import generator
from generator import TemplateError

GOOD = r"""title: Two coins
stories:
  - {thing: coin}
  - {thing: token}
params:
  chance: between(0.2, 0.8, 0.1)
model:
  A: bernoulli(chance)
  B: bernoulli(chance)
steps:
  both: chance * chance
  spare: chance + 1
question: |
  Two tosses.
  A \var{thing} lands heads with probability \var{chance}.
parts:
  - prompt: Both heads?
    ask: P(A and B)
    answer: both
solution: |
  $P = \var{both | work}$
"""


def show(library, text):
    return generator.show("mine/it", seed=1, libraries=library(text))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("steps:", "stpes:", 10, "Did you mean 'steps'?"),
        ("    answer:", "    anwser:", 19, "Did you mean 'answer'?"),
        ("chance * chance", "chance * chnace", 11, "Did you mean 'chance'?"),
        ("chance * chance", "chance^2", 11, "**"),
        ("A: bernoulli", "A: bernouli", 8, "Did you mean 'bernoulli'?"),
        ("between(0.2, 0.8, 0.1)", "5%", 6, "0.05"),
        ("between(0.2, 0.8, 0.1)", "0,5", 6, "point"),
        ("between(0.2, 0.8, 0.1)", "between(0.2, 0.8)", 6, "step"),
        ("  spare:", "  both:", 12, "given twice"),
        ("  spare:", "  chance:", 12, "already a param"),
        ("  spare:", "  lambda:", 12, "reserved"),
        ("chance * chance", "P(A and B)", 11, "Queries belong in `ask`"),
        ("chance * chance", "spare * A", 11, "cannot be used here"),
        ("B: bernoulli(chance)", "B: bernoulli(both)", 9, "sees only params"),
        ("P(A and B)", "chance * chance", 18, "no query checks nothing"),
        ("P(A and B)", "P(A | B)", 18, "given="),
        ("P(A and B)", "P(A, B)", 18, "Join events with `and`"),
        ("P(A and B)", "P(A = 1)", 18, "write =="),
        ("chance * chance", "choose(2, 2)", 11, "'comb'"),
        ("chance * chance", "chance(1 - chance)", 11, "* to multiply"),
        ("between(0.2, 0.8, 0.1)", "3 to 6", 6, "between(3, 6)"),
        ("A: bernoulli(chance)", "A: one_of(1, 2)", 8, "categorical"),
        ("  spare: chance", "  spare = chance", 12, "with a colon"),
        (r"\var{chance}", r"\var{both}", 15, "cannot see steps"),
        (r"\var{chance}", r"\var{1 - chance}", 15, "arithmetic"),
        (r"\var{chance}", r"\var{chance | pcnt}", 15, "pct"),
        (r"\var{chance}", r"\var{chance", 15, "cannot be read"),
        (r"\var{chance}", r"{{ chance }}", 15, r"\var{name}"),
        (r"\var{chance}", r"\vra{chance}", 15, r"\var{name}"),
        (r"\var{chance}", r"\(p\)", 15, "$x$"),
        (r"\var{chance}", r"$ p $", 15, "no space"),
        (r"\var{chance}", r"$p^12$", 15, "braces"),
        (r"\var{chance}", r"$\frca{1}{2}$", 15, "not valid LaTeX"),
        (r"\var{chance}", r"$\text{5\% off}$", 15, "outside"),
        ("both | work", "spare | work", 21, "feeds no answer"),
        ("Both heads?", "Is toss #2 heads?", 17, "drop everything"),
        ("Both heads?", r'"Is \frac{1}{2} right?"', 17, "backslash"),
        ("Both heads?", "Note: both heads?", 17, "key: |"),
        ("Both heads?", "!Both heads?", 17, "tags"),
        ("Both heads?", "&c both heads?", 17, "&"),
        ("{thing: token}", "{thing: small, round token}", 4, "comma"),
        ("{thing: token}", "{thnig: token}", 4, "differ in their keys"),
        ("  A: bernoulli", "\tA: bernoulli", 8, "tabs"),
        ("title: Two coins", "title: Two coins\nlevel: hard", 2, "from 1 to 3"),
    ],
)
def test_an_error_gives_the_line_the_text_and_the_fix(library, old, new, line, words):
    assert old in GOOD
    broken = GOOD.replace(old, new, 1)
    with pytest.raises(TemplateError) as error:
        show(library, broken)
    message = str(error.value)
    assert f"it.yaml, line {line}:" in message
    assert broken.split("\n")[line - 1].strip() in message
    assert words in message


@pytest.mark.parametrize(
    "save",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
        lambda text: ("---\n\n" + text.replace("\n", "  \n") + "\n\n").encode(),
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: text.replace(": ", ":\u00a0", 1).replace("\n  ", "\n\u00a0 ").encode(),
        lambda text: text.replace("title:", "Title:").replace("steps:", "STEPS:").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(library, save):
    accented = GOOD.replace("coin}", "pièce}").replace("token}", "pièce}").replace("both", "déjà")
    clean = show(library, accented)
    assert "pièce" in clean.question
    assert show(library, save(accented)) == clean


def test_a_file_in_another_encoding_is_named(library):
    with pytest.raises(TemplateError, match=r"(?s)line 3: .*not UTF-8.*Save it again"):
        show(library, GOOD.replace("coin}", "pièce}").encode("cp1252"))


@pytest.mark.parametrize(
    "chance",
    ["[0.1, 0.3][1]", "[x / 10 for x in [3]][0]", "[[0.3]][0][0] if True else 1  # why", "3/10"],
)
def test_an_expression_is_read_as_written(library, chance):
    question = show(library, GOOD.replace("between(0.2, 0.8, 0.1)", chance))
    assert question.params["chance"] == "3/10"


def test_yaml_changes_no_word(library):
    text = GOOD.replace("{thing: coin}\n  - {thing: token}", "{thing: [no, 010, 1:30, null]}")
    assert "A no, 010, 1:30, null lands" in show(library, text).question


def test_a_broken_file_stops_only_work_that_uses_it(library, run):
    library("title: [", "broken")
    folder = library(GOOD)
    assert run("--library", folder, "--template", "mine/it", "--format", "json").exit_code == 0
    listed = run("list", "--library", folder)
    assert listed.exit_code == 0
    assert "Two coins" in listed.stdout
    assert "broken.yaml" in listed.stderr
    failed = run("--library", folder, "--topic", "mine", "--format", "json")
    assert failed.exit_code == 1
    assert "broken.yaml" in failed.stderr


ALIAS_BOMB = "a0: &a0 [x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 30)
)
SQUARINGS = "  s0: 10**50\n" + "".join(f"  s{n}: s{n - 1} * s{n - 1}\n" for n in range(1, 40))
LOOP = r"\block{for i in range(9999)}"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Two tosses.", r"\var{thing.__class__}", "not allowed"),
        ("Two tosses.", r"\var{thing['upper']}", "whole number"),
        ("Two tosses.", r"\var{thing | attr('upper')}", "no function"),
        ("Two tosses.", r"\var{self}", "Unknown name"),
        ("Two tosses.", r"\block{include 'secret.txt'}", "Only"),
        ("Two tosses.", r"\block{import 'os' as os}", "Only"),
        ("Two tosses.", r"$\input{secret.txt}$", "not valid LaTeX"),
        ("Two tosses.", r"$\href{javascript:x}{y}$", "not valid LaTeX"),
        ("Two tosses.", LOOP * 3 + r"\block{endfor}" * 3, "operations"),
        ("Two tosses.", LOOP * 2 + "x" + r"\block{endfor}" * 2, "characters"),
        ("Two tosses.", r"\block{if thing}" * 400 + r"\block{endif}" * 400, "nested"),
        ("Two tosses.", "x" * 300_000, "200 KB"),
        ("Two coins", "!!python/object/apply:os.getcwd []", "tags"),
        ("title:", ALIAS_BOMB + "title:", "expands past"),
        ("title:", "a: " + "[" * 5000 + "]" * 5000 + "\ntitle:", "nest"),
        ("params:\n", "params:\n" + SQUARINGS, "digits"),
        ("B: bernoulli(chance)", "B: repeat(bernoulli(chance), 40)", "outcomes"),
        ("B: bernoulli(chance)", "N: binomial(10**9, 0.5)\n  B: N > 3", "operations"),
        ("B: bernoulli(chance)", "N: poisson(10**9)\n  B: N > 10**9", "operations"),
        ("question:", "require: [chance > 1]\nquestion:", "1,000 draws"),
    ],
    ids=lambda text: text[:24],
)
def test_a_strangers_template_is_refused(library, old, new, words):
    with pytest.raises(TemplateError, match=words):
        show(library, GOOD.replace(old, new, 1))


ATTACKS = r"""<script>alert(1)</script> <img src=x onerror=alert(1)> [a](javascript:alert(1))
![b](file:///etc/passwd) #read("/etc/passwd") ]]> @label"""


def test_a_strangers_words_stay_text_in_every_format(library, tmp_path):
    words = " ".join(ATTACKS.split())
    text = GOOD.replace("Two tosses.", words).replace("Two coins", f"'{words}'")
    made = generator.generate("mine", libraries=library(text))
    formats = ["pdf", "html", "anki", "moodle", "canvas", "docx"]
    for file in generator.write(made, formats, tmp_path / "out"):
        if file.path.suffix == ".pdf":
            printed = "".join(page.extract_text() for page in PdfReader(file.path).pages)
            assert "<script>alert(1)</script>" in "".join(printed.split())
            assert "#read(" in printed
            continue
        content = file.path.read_bytes()
        if zipfile.is_zipfile(file.path):
            with zipfile.ZipFile(file.path) as archive:
                content = b"".join(map(archive.read, archive.namelist()))
        assert b"alert(1)" in content
        assert b"<img src=x" not in content
        assert b'href="javascript' not in content


@pytest.mark.parametrize("format", ["anki", "html", "moodle", "canvas", "pdf"])
@pytest.mark.parametrize("latex", [r"\href{javascript:x}{y}", r"\newcommand{\x}{y}"])
def test_a_value_cannot_smuggle_a_command_into_a_formula(library, tmp_path, format, latex):
    text = GOOD.replace("{thing: coin}\n  - {thing: token}", f"thing: {latex}")
    folder = library(text.replace(r"\var{thing}", r"$\var{thing}$"))
    with pytest.raises(TemplateError, match=r"not valid LaTeX|cannot define"):
        generator.write(generator.generate("mine", libraries=folder), format, tmp_path / "out")
