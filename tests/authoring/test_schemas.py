"""The schemas for editors allow what the readers allow, and catch the usual slips."""

import json
from collections import defaultdict
from functools import cache
from typing import get_args

import pytest
import yaml
from jsonschema import Draft7Validator

from generator import OddsmithError
from generator.authoring import yaml_file
from generator.authoring.catalog import Catalog
from generator.authoring.compiling import compile_template
from generator.authoring.template_file import TemplateFile
from generator.authoring.yaml_file import Node
from generator.base.records import Unit
from generator.sets.recipe import read_recipe
from tests.support.paths import ROOT
from tests.support.yaml_samples import SHIPPED

# These two use every key, so that reading them shows every rule of the readers.
TEMPLATE = """title: A coin
level: 2
stories:
  - {thing: coin}
params:
  p: 0.5
model:
  A: bernoulli(p)
steps:
  chance: p
require: [p > 0]
checks: {chance: P(A)}
yields: {tails: P(not A)}
cases:
  - symbols: {p: p}
question: A toss.
parts:
  - prompt: Heads?
    ask: P(A)
    answer: chance
    kind: number
    decimals: 2
    tolerance: 0.1
    unit: percent
    mistakes:
      - {value: 1 - chance, why: That is tails.}
  - prompt: Fair?
    ask: P(A) == 0.5
    answer: chance == 0.5
    choices:
      - {value: True, text: Fair}
      - {value: False, text: Bent, why: It is even.}
solution: Half.
"""
RECIPE = """title: Quiz
instructions: No notes.
paper: a4
space: large
versions: 2
multiple_choice: true
sections:
  - {title: One, topics: [bayes], level: 1, count: 2, points: 1.5, example: false}
  - {templates: [mle/poisson]}
"""
FULL = {"template": TEMPLATE, "recipe": RECIPE}


@cache
def schema(name):
    return json.loads((ROOT / f"generator/authoring/{name}.schema.json").read_text("utf-8"))


def flagged(name, text):
    return [e.message for e in Draft7Validator(schema(name)).iter_errors(yaml.safe_load(text))]


@pytest.fixture
def read(tmp_path):
    def read(name, text):
        (path := tmp_path / "it.yaml").write_text(text, encoding="utf-8")
        if name == "recipe":
            return read_recipe(path, Catalog())
        return compile_template(TemplateFile("mine/it", str(path), text))

    return read


@pytest.mark.parametrize("name", ["template", "recipe", "topics"])
def test_a_schema_is_draft_7(name):
    """The newest draft that older releases of yaml-language-server know."""
    assert schema(name)["$schema"] == Draft7Validator.META_SCHEMA["$schema"]
    Draft7Validator.check_schema(schema(name))


@pytest.mark.parametrize("sample", SHIPPED, ids=lambda sample: sample.name)
def test_what_ships_is_valid(sample):
    assert not flagged(sample.schema, sample.text)


def rules_of_reader(read, name, monkeypatch):
    """What the reader asks of each place in a file, recorded as it reads."""
    places, rules = {}, defaultdict(set)
    parse = yaml_file.parse

    def locate(node, keys):
        places[id(node)] = keys, node  # Holding the node keeps its id its own.
        if isinstance(node.value, dict):
            for key, child in node.value.items():
                locate(child, (*keys, key))
        elif isinstance(node.value, list):
            for child in node.value:
                locate(child, keys)
        return node

    def record(method, describe):
        def spy(node, *args, **named):
            for rule, values in describe(*args, **named).items():
                if values:
                    rules[(*places[id(node)][0], rule)].update(values)
            return original(node, *args, **named)

        original = getattr(Node, method)
        monkeypatch.setattr(Node, method, spy)

    monkeypatch.setattr(yaml_file, "parse", lambda *args: locate(parse(*args), ()))
    record("mapping", lambda allowed=None, required=(): {"keys": allowed, "required": required})
    record("one_of", lambda allowed: {"words": allowed})
    record("whole", lambda low, high: {"range": (low, high)})
    read(name, FULL[name])
    return dict(rules)


def forms(name, rule):
    """A rule and all that it leads to for the same key: references, alternatives and items."""
    yield rule
    if "$ref" in rule:
        _, group, key = rule["$ref"].split("/")
        yield from forms(name, schema(name)[group][key])
    for other in [*rule.get("anyOf", []), *([rule["items"]] if "items" in rule else [])]:
        yield from forms(name, other)


def places_in_schema(name, rule, keys=()):
    for form in forms(name, rule):
        yield keys, form
        # A case's keys refer to the shared ones, and are not followed again.
        for key, inner in form.get("properties", {}).items():
            if inner != {"$ref": f"#/properties/{key}"}:
                yield from places_in_schema(name, inner, (*keys, key))


def rules_of_schema(name):
    rules = {}
    for keys, form in places_in_schema(name, schema(name)):
        if form.get("additionalProperties") is False:
            rules[(*keys, "keys")] = set(form["properties"])
        if "required" in form:
            rules[(*keys, "required")] = set(form["required"])
        if "enum" in form:
            rules[(*keys, "words")] = {str(word).lower() for word in form["enum"]}
        if "integer" in form.get("type", ()):
            rules[(*keys, "range")] = {form["minimum"], form["maximum"]}
    return rules


@pytest.mark.parametrize("name", FULL)
def test_the_schema_has_the_readers_keys_words_and_ranges(read, monkeypatch, name):
    in_schema, in_reader = rules_of_schema(name), rules_of_reader(read, name, monkeypatch)
    for rules in (in_schema, in_reader):
        rules.pop(("parts", "unit", "words"), None)  # These have the next test.
    assert in_schema == in_reader


def test_the_schema_has_every_unit_and_only_spellings_that_the_reader_takes(read):
    spellings = rules_of_schema("template")["parts", "unit", "words"]
    texts = [TEMPLATE.replace("percent", f"'{word}'") for word in spellings]
    units = {read("template", text).cases[0].parts[0].unit for text in texts}
    assert units == set(get_args(Unit)) - {""}


@pytest.mark.parametrize("name", FULL)
def test_every_key_has_a_description_and_a_sample(name):
    places = list(places_in_schema(name, schema(name)))
    described = {keys for keys, form in places if form.get("description")}
    assert described == {keys for keys, _ in places if keys}
    unsampled = {keys[-1] for keys in described if f"{keys[-1]}:" not in FULL[name]}
    assert not unsampled, "Use the key in this file's sample, so that its rules are recorded."


def changed(old, new):
    (name,) = [name for name, text in FULL.items() if old in text]
    return name, FULL[name].replace(old, new, 1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("title: A coin", "title: 2024"),
        ("level: 2", "level: '2'"),
        ("  - {thing: coin}", "  thing: coin"),
        ("{thing: coin}", "{thing: null, sides: [1, [no, 2.5]], fair: true}"),
        ("  - {thing: coin}\n", ""),
        ("p: 0.5", "p: 0.5\n  xs: [1, 2]\n  ok: True"),
        ("[p > 0]", "p > 0"),
        ("[p > 0]", ""),
        ("  - symbols: {p: p}", "  symbols: {p: 1}"),
        ("symbols: {p: p}\nquestion:", "question:"),
        ("decimals: 2", "decimals: 0"),
        ("tolerance: 0.1", "tolerance: 2%"),
        ("tolerance: 0.1", "tolerance: ± 0.05"),
        ("- {value: 1 - chance, why: That is tails.}", "{value: 0, why: No}"),
        ("      - {value: 1 - chance, why: That is tails.}\n", ""),
        ("text: Fair", "text: 1"),
        ("text: Fair", "text: Null"),
        ("title: Quiz", "title: 101"),
        ("paper: a4", "paper: A4"),
        ("paper: a4", "paper: Letter"),
        ("space: large", "space: None"),
        ("versions: 2", "versions: '2'"),
        ("multiple_choice: true", "multiple-choice: true"),
        ("example: false", "example: 'no'"),  # Editors read YAML 1.2, where a bare no is text too.
        ("example: false", "example: 'Yes'"),
        ("topics: [bayes]", "topics: 'bayes, mle'"),
        ("topics: [bayes]", "templates: mle/poisson"),
        ("points: 1.5", "points: '2'"),
        (RECIPE, "sections: {topics: bayes}"),
    ],
)
def test_what_the_reader_takes_is_not_flagged(read, old, new):
    assert read(*changed(old, new))
    assert not flagged(*changed(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("steps:", "stpes:"),
        ("    answer:", "    anwser:"),
        ("why: That is tails.", "why: That is tails, not heads."),
        ("symbols: {p: p}", "level: 1"),
        ("level: 2", "level: 4"),
        ("level: 2", "level: hard"),
        ("level: 2", "level: 1.5"),
        ("title: A coin\n", ""),
        ("cases:\n  - symbols: {p: p}\nquestion: A toss.\n", ""),
        ("  A: bernoulli", "A: bernoulli"),
        ("  p: 0.5", "  - p: 0.5"),
        ("  chance: p", "  chance:\n    p: 1"),
        ("  chance: p", "  chance:"),
        ("solution: Half.", "    solution: Half."),
        ("{thing: coin}", "a coin"),
        ("kind: number", "kind: numeric"),
        ("decimals: 2", "decimals: 11"),
        ("tolerance: 0.1", "tolerance: -0.1"),
        ("tolerance: 0.1", "tolerance: wide"),
        ("unit: percent", "unit: kg"),
        ("text: Fair", "why: Fair"),
        ("sections:", "section:"),
        ("versions: 2", "count: 2"),
        ("versions: 2", "versions: 0"),
        ("paper: a4", "paper: A3"),
        ("topics: [bayes]", "topic: [bayes]"),
        ("topics: [bayes], ", ""),
        ("level: 1", "level: 0"),
        ("points: 1.5", "points: 0"),
        ("example: false", "example: maybe"),
    ],
)
def test_a_slip_is_flagged(read, old, new):
    with pytest.raises(OddsmithError):
        read(*changed(old, new))
    assert flagged(*changed(old, new))


def test_a_topic_has_one_title():
    assert flagged("topics", "bayes: {title: Bayes}")
    assert flagged("topics", "- bayes")
