"""The API as a script meets it: slips in the arguments, and several threads at once."""

import os
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path, PurePath

import numpy
import pytest

import generator
from generator import InputError

ID = "bayes/positive-test"
TEXT = "title: Mine\nquestion: " + "The text of a template, where its name belongs. " * 9

# Each call, and words that its error must hold.
REFUSED = {
    "generate('bayes', n='5')": "generate(): `n` cannot be '5'.\nPass a whole number.",
    "generate('bayes', n=5.0)": "`n` cannot be 5.0",
    "generate('bayes', n=True)": "`n` cannot be True",
    "generate('bayes', n=[5])": "`n` cannot be [5]",
    "generate('bayes', n=-1)": "at least 1, not -1",
    "generate('bayes', 5)": "`templates` cannot be 5",
    "generate('bayes', versions=2.0)": "`versions` cannot be 2.0",
    "generate('bayes', versions='AB')": "`versions` cannot be 'AB'",
    "generate('bayes', level='2')": "`level` cannot be '2'",
    "generate('bayes', level=[1, 2])": "`level` cannot be [1, 2]",
    "generate('bayes', seed=1.5)": "`seed` cannot be 1.5.\nPass text or a whole number.",
    "generate('bayes', seed=numpy.random.default_rng())": "`seed` cannot be",
    "generate('bayes', title=2027)": "`title` cannot be 2027.\nPass text.",
    "generate('bayes', multiple_choice='no')": "cannot be 'no'.\nPass True or False.",
    "generate('bayes', multiple_choice=4)": "`multiple_choice` cannot be 4",
    "generate('bayes', workers=0)": "`workers` cannot be 0.\nPass a whole number from 1.",
    "generate('bayes', workers=-1)": "`workers` cannot be -1",
    "generate('bayes', workers='2')": "`workers` cannot be '2'",
    "generate('bayes', roster=['Ann', 'Bo'])": "`roster` cannot be ['Ann', 'Bo']",
    "generate('bayes', roster=b'class.csv')": "`roster` cannot be b'class.csv'",
    "generate('bayes', roster='class.csv', name_column=0)": "`name_column` cannot be 0",
    "generate('bayes', libraries=[None])": "`libraries` cannot be [None]",
    "generate('bayes', libraries=True)": "`libraries` cannot be True",
    "generate(recipe={'sections': []})": "`recipe` cannot be {'sections': []}",
    "generate(recipe=TEXT)": "cannot be read",
    "generate(recipe='a\\0.yaml')": "`recipe` cannot be",
    "generate(topics=None)": "Nothing is chosen",
    "generate(3)": "`topics` cannot be 3.\nPass text or a list of them.",
    "generate(b'bayes')": "`topics` cannot be b'bayes'",
    "generate(['bayes', None])": "`topics` cannot be ['bayes', None]",
    "generate([['bayes', 'mle']])": "`topics` cannot be",
    "generate({'bayes': 3})": "`topics` cannot be {'bayes': 3}",
    "generate(templates=list_templates())": "`templates` cannot be [Listing(",
    "generate(topic='bayes')": "no argument `topic`.\nDid you mean 'topics'?",
    "generate('bayes', (), 5)": "too many positional arguments",
    "write('x')": "write(): `question_set` cannot be 'x'.\nPass a QuestionSet.",
    "write(None)": "`question_set` cannot be None",
    "write(show(ID))": "`question_set` cannot be Question(",
    "write([quiz])": "`question_set` cannot be [",
    "write()": "missing a required argument: 'question_set'",
    "write(quiz, 5)": "`formats` cannot be 5",
    "write(quiz, [])": "no format",
    "write(quiz, Path('decks'))": "`formats` cannot be",
    "write(quiz, format='pdf')": "Did you mean 'formats'?",
    "write(quiz, out=5)": "`out` cannot be 5.\nPass text or a path.",
    "write(quiz, out=sys.stdout)": "`out` cannot be",
    "write(quiz, name=3)": "`name` cannot be 3",
    "write(quiz, name=Path('a/b'))": "`name` cannot be",
    "write(quiz, force='no')": "`force` cannot be 'no'",
    "write(quiz, split=numpy.array([1, 0]))": "`split` cannot be",
    "write(quiz, paper='A4')": "`paper` cannot be 'A4'.\nPass 'a4' or 'letter'.",
    "write(quiz, paper=4)": "`paper` cannot be 4",
    "write(quiz, space=False)": "`space` cannot be False",
    "write(quiz, fonts=['a', 'b'])": "`fonts` cannot be ['a', 'b']",
    "write(quiz, workers=1.5)": "`workers` cannot be 1.5",
    "write(quiz, progress=3)": "`progress` cannot be 3.\nPass a function of (done, total).",
    "write(quiz, progress=True)": "`progress` cannot be True",
    "write(quiz, progress=lambda share: None)": "`progress` cannot be",
    "show()": "missing a required argument: 'template'",
    "show(None)": "`template` cannot be None",
    "show([ID])": "`template` cannot be [",
    "show(TEXT)": "There is no template",
    "show('~nobody-here.yaml')": "does not exist",
    "show(ID, [0.01])": "`values` cannot be [0.01].\nPass a dict of values by name.",
    "show(ID, 'prevalence=0.01')": "`values` cannot be 'prevalence=0.01'",
    "show(ID, {0: 0.01})": "`values` cannot be {0: 0.01}",
    "show(ID, {'prevalence': None})": "`prevalence` must be a number",
    "show(ID, {'prevalence': float('nan')})": "`prevalence` must be a number",
    "show(ID, prevalence=0.01)": "no argument `prevalence`",
    "show(ID, seed=[1])": "`seed` cannot be [1]",
    "read_back(quiz)": "read_back(): `template` cannot be",
    "read_back(ID, 7)": "`values` cannot be 7",
    "read_back(ID, libraries=1)": "`libraries` cannot be 1",
    "list_templates(1)": "list_templates(): `topics` cannot be 1",
    "list_templates(Path('mine'))": "`topics` cannot be",
    "list_templates(library='mine')": "Did you mean 'libraries'?",
    "check_templates(1)": "check_templates(): `targets` cannot be 1",
    "check_templates([ID, None])": "`targets` cannot be",
    "check_templates(ID, workers=0)": "`workers` cannot be 0",
    "new_template('a/b')": "missing a required argument: 'library'",
    "new_template('a/b', None)": "new_template(): `library` cannot be None",
    "new_template('a/b', ['mine'])": "`library` cannot be ['mine']",
    "new_template(1, 'mine')": "`template` cannot be 1",
    "new_template('a/b', 'mine', copy_of=True)": "`copy_of` cannot be True",
}

# Each call, and the plain one that it means.
ACCEPTED = {
    "generate(None, ID, seed=1, libraries=None, workers=None)": "generate(templates=ID, seed=1)",
    "generate('bayes', None, n=numpy.int64(2), seed=numpy.int8(1))": "quiz",
    "generate({'bayes'}, n=2, seed='1', multiple_choice=numpy.False_)": "quiz",
    "generate((topic for topic in ['bayes']), n=2, seed=1)": "quiz",
    "generate(numpy.array(['bayes']), n=2, seed=1)": "quiz",
    "generate({'bayes': 1}.keys(), n=2, seed=1)": "quiz",
    "write(quiz, {'json', 'html'}, None, force=1)": "write(quiz, 'html,json', 'decks')",
    "write(quiz, 'html', PurePath('a'), progress=print)": "write(quiz, 'html', 'a')",
    "show(file, seed=1)": "show(str(file), seed=1)",
    "show(next(os.scandir(file.parent)), seed=1)": "show(str(file), seed=1)",
    "show('~/lib/mine/it.yaml', seed=1)": "show(str(file), seed=1)",
    "show(ID, {'prevalence': numpy.float64(0.01)}, seed=1)": (
        "show(ID, {'prevalence': Fraction(1, 100)}, seed=1)"
    ),
    "read_back(file, None, seed=1, libraries=None)": "read_back(str(file), seed=1)",
    "list_templates(None, libraries=None)": "list_templates()",
    "list_templates('mine', libraries=Path('~/lib'))": "list_templates('mine', libraries=lib)",
    "list_templates('mine', libraries=iter(['~/lib']))": "list_templates('mine', libraries=lib)",
    "check_templates(lib.glob('*/*.yaml'))": "check_templates('~/lib')",
    "new_template('a/b', '~/lib', copy_of=file)": "lib / 'a/b.yaml'",
    "write(quiz, 'json', '~/decks', name='a')[0].path": "lib.parent / 'decks/a.json'",
}


@pytest.fixture
def script(tmp_path, home, monkeypatch):
    """Evaluates a line of a script that runs in an empty folder."""
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    names = globals() | vars(generator)
    names |= {"os": os, "numpy": numpy, "Fraction": Fraction, "Path": Path, "PurePath": PurePath}
    names["quiz"] = generator.generate("bayes", n=2, seed=1)
    names["lib"], names["file"] = home / "lib", generator.new_template("mine/it", home / "lib")
    return lambda line: eval(line, names)


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.mark.parametrize("call", REFUSED)
def test_a_slip_is_an_input_error_that_writes_nothing(script, call):
    with pytest.raises(InputError, match=re.escape(REFUSED[call])):
        script(call)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("call", ACCEPTED)
def test_a_slip_whose_meaning_is_plain_is_accepted(script, call):
    assert script(call) == script(ACCEPTED[call])
    assert not Path("~").exists()


@pytest.mark.parametrize(
    "call",
    [
        "check_templates(TEXT)",
        "generate('bayes', roster=TEXT)",
        "generate('bayes', libraries=TEXT)",
        "new_template('a/b', TEXT)",
        "write(quiz, 'pdf', fonts=TEXT)",
    ],
)
def test_a_files_content_in_place_of_its_path(script, call):
    with pytest.raises(InputError, match="title: Mine"):
        script(call)


def test_a_fault_inside_a_call_is_not_taken_for_a_slip(script):
    with pytest.raises(TypeError, match="unsupported operand"):
        script("write(quiz, 'html', progress=lambda done, total: done + None)")


def test_the_command_line_expands_a_quoted_tilde_in_every_path(run, home, tmp_path):
    assert run("new", "mine/it", "--library=~/lib").exit_code == 0
    (home / "class.csv").write_text("Name\nAnn Lee\n")
    (home / "quiz.yaml").write_text("sections: [{topics: [mine]}]")
    paths = ["--recipe=~/quiz.yaml", "--library=~/lib", "--roster=~/class.csv", "--fonts=~/lib"]
    (tmp_path / "~").write_text("A run that took ~ as it stands would fail on this file.")
    assert run(*paths, "--out=~/decks").exit_code == 0
    assert len(list((home / "decks").glob("*.pdf"))) == 2
    assert run("show", "~/lib/mine/it.yaml").exit_code == 0
    assert run("check", "~/lib").exit_code == 0


THREADS = """
import sys, generator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

threads = int(sys.argv[1])
together = Barrier(threads, timeout=60)
sys.setswitchinterval(1e-4)

def job(seed):
    together.wait()
    quiz = generator.generate(["bayes", "mle"], multiple_choice=seed == 1, seed=seed)
    together.wait()
    question = generator.show("mle/derive", seed=seed)
    together.wait()
    generator.write(quiz, "anki,pdf,json,html,moodle,canvas", sys.argv[1])
    Path(sys.argv[1], f"{seed}.txt").write_text(ascii([quiz, question]))

list(ThreadPoolExecutor(threads).map(job, [1, 2]))
"""


def test_two_threads_get_what_one_call_after_another_gets(tmp_path, monkeypatch):
    """Each run is a new process, so that neither inherits the other's caches."""
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")

    def files(threads):
        subprocess.run([sys.executable, "-c", THREADS, threads], cwd=tmp_path, check=True)
        return {path.name: path.read_bytes() for path in (tmp_path / threads).iterdir()}

    in_turn = files("1")
    assert len(in_turn) == 16
    assert files("2") == in_turn
