"""The built-in templates' words fit each variant, and their answers need the skill."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from generator.authoring.catalog import Catalog
from generator.authoring.compiling import compile_template
from generator.base.chance import Stream
from generator.sets.question import draw_question

CATALOG = Catalog()


@cache
def variants(id, count=150):
    template = compile_template(CATALOG.entry(id).source)
    return [draw_question(template, Stream(id, number))[1] for number in range(count)]


def right_option(part):
    return [option.correct for option in part.options].index(True)


def commonest_share(values):
    return max(Counter(values).values()) / len(values)


def test_neither_the_prior_nor_the_likelihood_alone_finds_the_map_estimate():
    by_prior = by_likelihood = 0
    questions = variants("map/candidates")
    for question in questions:
        priors = [Fraction(prior) for prior in question.params["priors"]]
        likeliest, most_probable = map(right_option, question.parts)
        by_prior += priors[most_probable] == max(priors)
        by_likelihood += most_probable == likeliest
    assert max(by_prior, by_likelihood) < 0.55 * len(questions)


def test_no_one_answer_serves_for_uncorrelated_variables():
    number, choice = zip(
        *(q.parts for q in variants("conditional-independence/uncorrelated")), strict=True
    )
    assert commonest_share([part.shown for part in number]) < 0.1
    assert commonest_share([part.shown for part in choice]) < 0.45


@pytest.mark.parametrize("has_table", [True, False])
def test_a_printed_table_does_not_say_whether_the_graph_decides(has_table):
    questions = variants("networks/graph-or-numbers")
    answers = [q.parts[0].shown for q in questions if ("Chance of" in q.question) == has_table]
    assert commonest_share(answers) < 0.5


def test_a_collider_is_blamed_only_on_an_open_path_that_has_one():
    blamed = Counter()
    for question in variants("networks/d-separation"):
        (part,) = question.parts
        if part.value:
            continue
        why = part.mistakes[0].why
        path = re.search(r"\w( – \w)+", why)[0].split(" – ")
        edges = question.params["edges"]
        colliders = [
            node
            for before, node, after in zip(path, path[1:], path[2:], strict=False)
            if [before, node] in edges and [after, node] in edges
        ]
        assert f"- {' – '.join(path)} is open" in question.solution
        assert re.findall(r"collider (\w)", why) == colliders
        blamed[bool(colliders)] += 1
    assert min(blamed[True], blamed[False]) >= 10


def test_answering_with_the_base_rate_is_explained_as_that():
    for question in variants("bayes/positive-test"):
        base_rate = Fraction(question.params["prevalence"])
        blamed = next(m for m in question.parts[0].mistakes if Fraction(m.shown) == base_rate)
        assert "base rate" in blamed.why


def test_the_estimate_is_nearer_the_mean_that_the_solution_names():
    named = set()
    for question in variants("map/gaussian-mean", 30):
        data = [Fraction(value) for value in question.params["data"]]
        means = {"sample": sum(data) / len(data), "prior": Fraction(question.params["prior_mean"])}
        gaps = {name: abs(Fraction(question.parts[0].exact) - at) for name, at in means.items()}
        nearer = re.search(r"nearer the (\w+) mean", question.solution)[1]
        assert gaps[nearer] < max(gaps.values())
        named.add(nearer)
    assert named == {"sample", "prior"}


def test_no_question_that_can_have_lettered_options_names_anything_by_those_letters():
    for entry in CATALOG.select(["all"]):
        # Multiple choice letters every part but a yes-or-no one. Only sources with a capital
        # B, C or D on its own can clash, and the others are slow to draw.
        if not re.search(r"(?<!°)\b[B-D]\b", entry.source.text):
            continue
        for question in variants(entry.id, 20):
            if all(part.kind == "boolean" for part in question.parts):
                continue
            texts = [question.question]
            for part in question.parts:
                texts += [part.prompt, *(option.text for option in part.options)]
            # "A" before a word, at the start of a sentence, is the article.
            words = re.sub(r"(^|[.?]\s+)A(?= [a-z])", "", ". ".join(texts))
            assert not re.search(r"\b[A-D]\b", words), entry.id


def test_a_simulated_chance_has_an_error_that_its_run_could_give():
    for question in variants("monte-carlo/more-digits", 40):
        n, error = (Fraction(question.params[name]) for name in ("n", "error"))
        if "chance" in question.question:
            assert 9 / n <= error**2 * n <= Fraction(1, 4)


def test_pi_from_memory_is_not_the_estimate_of_the_circle():
    circles = [q for q in variants("monte-carlo/darts") if "circle" in q.question]
    assert circles
    for question in circles:
        low, high = map(Fraction, question.parts[0].accept)
        assert not low <= Fraction("3.14") <= high


def test_the_lasso_says_whether_this_weight_vanishes():
    seen = set()
    for question in variants("map/lasso", 30):
        shrinks = question.parts[0].value != 0
        assert ("only shrinks" in question.solution) == shrinks
        seen.add(shrinks)
    assert seen == {True, False}


@pytest.mark.parametrize("id", ["distributions/poisson", "standard-error/scaling"])
def test_one_is_not_followed_by_a_plural(id):
    for question in variants(id):
        assert not re.search(r"\s1 [a-z]+s\b", question.question)
