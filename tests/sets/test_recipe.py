import json

import pytest

import generator
from generator import InputError
from tests.support.paths import ROOT

RECIPE = """title: Friday quiz
instructions: No notes.
paper: Letter
sections:
  - title: Warm-up
    topics: [bayes]
    level: 1
    count: 2
    points: 1.5
    example: yes
  - templates: mle/poisson, mle/bernoulli
    count: 4
"""


@pytest.fixture
def recipe(tmp_path):
    def save(text=RECIPE):
        (tmp_path / "quiz.yaml").write_text(text, encoding="utf-8")
        return tmp_path / "quiz.yaml"

    return save


def test_sections_points_and_the_worked_example(recipe):
    made = generator.generate(recipe=recipe(), seed=1)
    example, first, *_ = questions = made.versions[0].questions
    assert (made.title, made.instructions, made.paper) == ("Friday quiz", "No notes.", "letter")
    assert [(slot.section, slot.points, slot.is_example) for slot in made.slots[:4]] == [
        ("Warm-up", None, True),
        ("", 1.5, False),
        ("", 1.5, False),
        ("", None, False),
    ]
    assert made.stem == f"quiz-{made.fingerprint}"
    assert example.template == first.template
    assert example.question != first.question
    assert [q.level for q in questions[:3]] == [1, 1, 1]
    assert [q.topic for q in questions[3:]] == ["mle"] * 4


def test_options_override_the_recipe(recipe, run, tmp_path):
    result = run(
        "--recipe", recipe(), "--title", "Resit", "--n", 3, "--paper", "a4", "--format", "pdf,json"
    )
    written = json.loads(next(tmp_path.glob("decks/*.json")).read_text(encoding="utf-8"))
    asked = [q["template"][:3] for q in written["versions"][0]["questions"] if not q["example"]]
    assert (written["title"], asked) == ("Resit", ["bay", "mle", "mle"])
    assert "A4" in result.stdout
    assert "Letter" in run("--recipe", recipe(), "--format", "pdf").stdout.title()
    assert {q.topic for q in generator.generate("map", recipe=recipe()).versions[0].questions} == {
        "map"
    }


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("topics:", "topic:", 6, "Did you mean 'topics'?"),
        ("[bayes]", "[bays]", 6, "Did you mean 'bayes'?"),
        ("mle/poisson", "mle/poison", 11, "Did you mean 'mle/poisson'?"),
        ("count: 2", "count: 0", 8, "from 1 to"),
        ("1.5", "1,5", 9, "1.5"),
        ("Letter", "A3", 3, "a4"),
        ("Friday quiz", "Quiz #3", 1, "single quotes"),
        ("paper: Letter", "title: Again", 3, "twice"),
        ("    topics: [bayes]\n", "", 5, "needs `topics` or `templates`"),
        ("count: 4", "level: 3", 11, "No chosen template has level 3"),
    ],
)
def test_an_error_gives_the_line_and_the_fix(recipe, old, new, line, words):
    with pytest.raises(InputError) as error:
        generator.generate(recipe=recipe(RECIPE.replace(old, new)))
    assert f"quiz.yaml, line {line}:" in str(error.value)
    assert words in str(error.value)


@pytest.mark.parametrize("path", sorted(ROOT.glob("decks/*.yaml")), ids=lambda path: path.stem)
def test_shipped_recipes_work_and_hold_no_seed(path):
    first, second = (generator.generate(recipe=path, versions=1) for _ in range(2))
    assert len(first.slots) >= 4
    assert first.fingerprint != second.fingerprint


def test_the_midterm_is_out_of_sixty():
    made = generator.generate(recipe=ROOT / "decks/midterm.yaml", seed=1)
    assert sum(slot.points for slot in made.slots) == 60
