"""The built-in course as a whole."""

from collections import Counter, defaultdict

import pytest

import generator
from generator.authoring.catalog import Catalog
from generator.authoring.compiling import compile_template

FEWEST = {
    "bayes": 10,
    "standard-error": 8,
    "mle": 10,
    "conditional-independence": 8,
    "rules": 7,
    "distributions": 8,
    "map": 5,
    "networks": 5,
    "monte-carlo": 3,
}
CORE = list(FEWEST)[:4]
TEMPLATES = [compile_template(entry.source) for entry in Catalog().select(["all"])]


def test_every_topic_is_covered_and_the_core_at_every_level():
    listings = generator.list_templates()
    counts = Counter(listing.topic for listing in listings)
    assert all(counts[topic] >= fewest for topic, fewest in FEWEST.items())
    for topic in CORE:
        for level in (1, 2, 3):
            made = generator.generate(topic, level=level, seed=1)
            assert {question.level for question in made.versions[0].questions} == {level}


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda template: template.id)
def test_stories_and_named_mistakes(template):
    assert len(template.stories) >= 3 or not template.stories[0].words
    for case in template.cases:
        assert all(len(part.mistakes) >= 2 for part in case.parts if part.decimals is not None)


def test_yes_and_no_come_out_about_evenly():
    whole = generator.generate("all", seed=1).versions[0].questions
    ids = [q.template for q in whole if any(part.kind == "boolean" for part in q.parts)]
    answers = defaultdict(list)
    for seed in range(250):
        for question in generator.generate(templates=ids, seed=seed).versions[0].questions:
            answers[question.template] += [p.value for p in question.parts if p.kind == "boolean"]
    shares = {id: sum(values) / len(values) for id, values in answers.items()}
    assert len(shares) >= 4
    assert all(0.38 < share < 0.62 for share in shares.values()), shares


def test_five_hundred_questions_from_the_whole_course():
    questions = generator.generate("all", n=500, seed=1).versions[0].questions
    assert len({(q.question, *(part.prompt for part in q.parts)) for q in questions}) == 500
