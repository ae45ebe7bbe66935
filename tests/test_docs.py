"""The docs' examples run, and what is generated from the templates is current."""

import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys

import pytest

import generator
from generator.answers.kinds import KINDS
from generator.authoring.compiling import PART_KEYS
from generator.authoring.draws import PARAM_FUNCTIONS
from generator.authoring.template_file import KEYS
from generator.cli.make import OPTIONS
from generator.solver.model import MODEL_FUNCTIONS
from generator.solver.queries import QUERIES
from generator.text.vocabulary import TEXT_FUNCTIONS
from tests.support.marking_samples import part, template
from tests.support.paths import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(text, language=r"\w*"):
    return re.findall(rf"^```({language})\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_in_order(page, run, tmp_path):
    """A YAML block is saved under the last file name that the page says to save."""
    shutil.copytree(ROOT / "decks", tmp_path / "decks", ignore=shutil.ignore_patterns("*-*.*pkg"))
    (tmp_path / "class.csv").write_text("Name,ID\nAnn Lee,01\nBo Chan,02\n", encoding="utf-8")
    text = page.read_text(encoding="utf-8")
    for language, code in blocks(text):
        if language == "yaml":
            names = re.findall(r"[Ss]ave this as `(.*?)`", text[: text.index(code)])
            path = tmp_path / (names[-1] if names else "docs/example.yaml")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(code, encoding="utf-8")
            if "model:" in code:
                assert run("check", path).exit_code == 0
        elif language == "python" and page.name != "architecture.md":  # See below.
            exec(code, {})
        for command in re.findall(r"^gen (.*)", code, re.MULTILINE):
            # The whole course takes seconds to build, and the ready-made deck's test does that.
            words = shlex.split(command, comments=True)
            small = ["--n", "3"] if {"all", "decks/course.yaml"} & set(words) else []
            result = run(*words, *small)
            assert result.exit_code == 0, (command, result.output)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]


def test_the_architectures_additions_work_in_a_copy_of_the_source(library, tmp_path):
    source = shutil.copytree(ROOT / "generator", tmp_path / "generator")
    homes = ("solver/distributions/power.py", "solver/queries/odds.py", "answers/list.py")
    for home, (_, code) in zip(
        homes, blocks(text_of("docs/architecture.md"), "python"), strict=True
    ):
        (source / home).write_text(code, encoding="utf-8")
    with (source / "answers/kinds.py").open("a", encoding="utf-8") as kinds:
        kinds.write("from generator.answers.list import ListPart\nKINDS['list'] = ListPart\n")
    parts = (
        part("odds(X < 1/2)", "1 / (2**a - 1)", ["1 / 2**a"]),
        part("[E(X), E(X**2)]", "[mean, a / (a + 2)]", ["[mean, mean**2]"], kind="list"),
    )
    model, steps = {"X": "power(a)"}, {"mean": "a / (a + 1)"}
    folder = library(template(*parts, params={"a": "one_of(2, 3, 4)"}, model=model, steps=steps))
    command = [sys.executable, "-m", "generator", "check", "--json", folder]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    (report,) = json.loads(done.stdout)["templates"]
    assert report["proof"] == "proved" and report["simulated"]
    assert "it has no estimator" in report["simulation_note"]


def test_the_tutorials_error_is_the_real_one(run, tmp_path):
    text = text_of("docs/tutorial.md")
    path = tmp_path / "mine/quality/two-lines.yaml"
    path.parent.mkdir(parents=True)
    path.write_text(blocks(text, "yaml")[0][1].replace("(1 - share) * rate_b", "rate_b"))
    result = run(*shlex.split(blocks(text, "sh")[0][1].splitlines()[-1])[1:])
    assert result.stderr.replace("\\", "/").startswith(blocks(text, "text")[0][1])


def test_the_reference_names_every_key_function_filter_and_option():
    def code_words(name):
        return set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", text_of(name)))))

    functions = {
        name.removeprefix("| ") for name in (*PARAM_FUNCTIONS, *MODEL_FUNCTIONS, *TEXT_FUNCTIONS)
    }
    names = {*KEYS, *PART_KEYS, *functions, *QUERIES, *KINDS}
    missing = names - code_words("docs/template-reference.md")
    assert not missing
    assert not {option.opts[0] for option in OPTIONS} - code_words("docs/cli.md")
    assert not set(generator.__all__) - code_words("docs/api.md")


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest.*", text_of("README.md"), re.MULTILINE)
    assert f"\n{command}\n" in text_of(".ci/run")


def test_the_catalogue_is_current():
    catalogue = runpy.run_path(str(ROOT / "docs/make_catalogue.py"))["catalogue"]
    assert text_of("docs/catalogue.md") == catalogue(), "Run: python docs/make_catalogue.py"
