"""What ships is standard YAML, and what only our reader takes still loads."""

import re

import pytest
import yaml

import generator
from generator import InputError, TemplateError
from generator.authoring import yaml_file
from generator.authoring.compiling import compile_template
from generator.authoring.template_file import TemplateFile
from tests.support.yaml_samples import SHIPPED


def plain(value):
    if isinstance(value, yaml_file.Node):
        return plain(value.value)
    if isinstance(value, dict):
        return {key: plain(node) for key, node in value.items()}
    return [plain(node) for node in value] if isinstance(value, list) else value


def as_template(text):
    return plain(TemplateFile("mine/it", "it.yaml", text).parse())


@pytest.mark.parametrize("sample", SHIPPED, ids=lambda sample: sample.name)
def test_a_standard_parser_reads_what_we_read(sample):
    if sample.schema == "template":
        ours = as_template(sample.text)
    else:
        ours = plain(yaml_file.parse(sample.text, sample.name, InputError))
    assert yaml.load(sample.text, yaml.BaseLoader) == ours, "Quote expressions that start with [."


UNQUOTED = r"""title: Lists without quotes
stories:
  - names: [red, dark blue]
    sizes: [1, 2, [3, 4][0]]
params:
  sizes: [1, 2, 3]
  pairs: [[sizes[0], 1], [sizes[1] * 2, 1]]
  words: ["on" if size > 1 else "off" for size in sizes]
model:
  Hits: [bernoulli(1 / (a + b)) for a, b in pairs]
steps:
  chances: [1 / (a + b) for a, b in pairs]  # Split at its comma by YAML.
  ends: [sum(chances[:1]),
    sum(chances[1:])]
checks:
  chances: [P(Hits[0]), P(Hits[1])]
yields:
  misses: [P(not Hits[0]), P(not Hits[1])]
question: \var{names[1]}, \var{words | words}, \var{sizes | words}.
cases:
  - steps:
      both: [ends[0] * ends[1]][0]
parts:
  - prompt: Both?
    ask: [P(Hits[0] and Hits[1])][0]
    answer: [both][0]
    mistakes:
      - value: [ends[0], ends[1]][0]
        why: That is the first alone.
solution: \var{misses | words}
"""


def test_expressions_that_start_with_a_bracket_need_no_quotes(library):
    with pytest.raises(yaml.YAMLError):
        yaml.safe_load(UNQUOTED)
    question = generator.show("mine/it", seed=1, libraries=library(UNQUOTED))
    (part,) = question.parts
    assert "dark blue, off, on and on, 1, 2 and 3." in question.question
    assert "0.5 and 0.8" in question.solution
    assert (part.shown, part.mistakes[0].shown) == ("0.100", "0.500")


def test_the_built_in_templates_read_the_same_without_those_quotes():
    quoted = [sample.text for sample in SHIPPED if ": '[" in sample.text]
    assert len(quoted) > 20
    for text in quoted:
        unquoted = re.sub(r"(?m)^( *\w+: )'(\[.*)'$", r"\1\2", text)
        assert compile_template(TemplateFile("mine/it", "it.yaml", unquoted)).cases
        if ": &" not in text:  # Under an anchor it is a YAML list, which compiling joins again.
            assert as_template(unquoted) == as_template(text)


@pytest.mark.parametrize(
    ("text", "fix"), [("title:", "remove the line"), ("{title: , level: 1}", "comma")]
)
def test_a_missing_value_is_blamed_on_a_comma_only_beside_one(text, fix):
    node = yaml_file.parse(text, "it.yaml", TemplateError).mapping()["title"]
    with pytest.raises(TemplateError, match=f"(?s)A value is missing.*{fix}"):
        node.text()


@pytest.mark.parametrize("odd", ["\ue000", "\U00100000", "\U00100000\U00100001"])
def test_a_private_use_character_stays_beside_an_unquoted_expression(odd):
    read = as_template(f"title: {odd}a{odd}\nparams:\n  x: ['{odd}', 'b'][0]")
    assert read == {"title": f"{odd}a{odd}", "params": {"x": f"['{odd}', 'b'][0]"}}
