"""Which questions a set holds, and what changes them."""

import subprocess
import sys
from collections import Counter
from itertools import pairwise

import pytest

import generator
from generator import InputError

CORE = ["bayes", "standard-error", "mle", "conditional-independence"]
FEW = r"""
title: Few
params:
  p: between(0.1, {last}, 0.1)
model:
  A: bernoulli(p)
question: {name} \var{{p}}
parts: [{{prompt: Find it., ask: P(A), answer: p}}]
solution: Done.
"""


def reading(question):
    return question.question, *(part.prompt for part in question.parts)


def templates_of(question_set):
    return [slot.template for slot in question_set.slots]


@pytest.mark.parametrize("topic", CORE)
def test_fifty_different_questions_in_rounds(topic):
    made = generator.generate(topic, n=50, seed=3)
    ids, order = [listing.id for listing in generator.list_templates(topic)], templates_of(made)
    assert len({reading(question) for question in made.versions[0].questions}) == 50
    assert sorted(order[: len(ids)]) == sorted(order[len(ids) : 2 * len(ids)]) == ids
    assert all(first != second for first, second in pairwise(order))


def test_topics_are_spread_out():
    for seed in range(5):
        topics = Counter(
            id.split("/")[0] for id in templates_of(generator.generate(CORE, n=8, seed=seed))
        )
        assert topics.keys() == set(CORE)
        assert max(topics.values()) <= 3


def test_growing_a_set_keeps_what_it_had(library):
    chosen = {"topics": ["bayes", "mine"], "libraries": library(FEW.format(name="a", last=0.2))}
    small = generator.generate(**chosen, n=30, versions=2, seed=5)
    large = generator.generate(**chosen, n=55, versions=5, seed=5, workers=2)
    for before, after in zip(small.versions, large.versions, strict=False):
        assert after.questions[:30] == before.questions


def test_the_order_of_options_changes_nothing():
    assert generator.generate(["mle", "bayes"], n=6, seed=1) == generator.generate(
        "Bayes,MLE", n=6, seed="1"
    )


def test_a_slot_uses_all_its_variants_before_it_repeats(library):
    made = generator.generate(
        "mine", n=2, versions=10, seed=2, libraries=library(FEW.format(name="a", last=0.5))
    )
    first_slot = [version.questions[0].question for version in made.versions]
    assert len(set(first_slot[:5])) == len(set(first_slot[5:])) == 5
    assert all(len(set(map(reading, version.questions))) == 2 for version in made.versions)


def test_others_fill_in_until_all_run_out(library):
    library(FEW.format(name="a", last=0.2), "two")
    folder = library(FEW.format(name="b", last=0.9), "nine")
    made = generator.generate("mine", n=11, seed=1, libraries=folder)
    assert Counter(templates_of(made)) == {"mine/two": 2, "mine/nine": 9}
    with pytest.raises(InputError, match=r"12 different .* only 11"):
        generator.generate("mine", n=12, seed=1, libraries=folder)


def test_a_students_sheet_depends_on_nobody_else(tmp_path):
    def sheets(*rows):
        (tmp_path / "class.csv").write_text("Name,ID\n" + "\n".join(rows), encoding="utf-8")
        made = generator.generate(
            "bayes", n=4, seed=9, roster=tmp_path / "class.csv", multiple_choice=True
        )
        return {version.student_id: version for version in made.versions}

    before = sheets("Ann Lee,01", "Bo Chan,02", "Ann Lee,03")
    after = sheets("Dee Roy,04", "Ann Lee,03", "Ann Lee-Smith,01")
    assert after["03"] == before["03"]
    assert after["01"].questions == before["01"].questions != before["03"].questions


def test_the_fingerprint_follows_what_is_printed():
    variations = [
        {},
        {"title": "T"},
        {"n": 3},
        {"versions": 2},
        {"multiple_choice": True},
        {"seed": 2},
    ]
    made = [generator.generate("bayes", **{"n": 2, "seed": 1} | change) for change in variations]
    assert len({question_set.fingerprint for question_set in made}) == len(variations)
    assert made[0].versions[0].code == made[3].versions[0].code != made[3].versions[1].code


def test_a_fresh_seed_is_long_and_new():
    first, second = (generator.generate("bayes", n=1).seed for _ in range(2))
    assert first != second
    assert len(bytes.fromhex(first)) >= 6


def test_a_seed_gives_the_same_set_in_every_process(monkeypatch):
    script = "import generator; print(generator.generate('all', versions=2, seed=7).fingerprint)"
    monkeypatch.setenv("PYTHONHASHSEED", "123")
    other = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert other.stdout.strip() == generator.generate("all", versions=2, seed=7).fingerprint


def test_a_seed_draws_the_same_numbers_on_every_python(library):
    made = generator.generate(
        "mine", n=9, seed=7, libraries=library(FEW.format(name="a", last=0.9))
    )
    assert "".join(question.question[-1] for question in made.versions[0].questions) == "132798465"
