"""Nothing that an author or a story writes is taken for one of the program's own marks."""

import pytest

import generator
from generator.base.errors import Place, TemplateError
from generator.base.numbers import Fraction
from generator.text.markup_scan import BLOCK, VALUE
from generator.text.page import Page
from generator.text.prose import Prose

PRIVATE = ["\ue000", "\ue001", "\ue002", "\ue003", "\ue004", "\U000f0000", "\U000f0009"]
pytestmark = pytest.mark.usefixtures("budget")


def filled(source, **scope):
    page = Page({"r": Fraction(1, 97), **scope}, {})
    page.is_question = False
    return Prose(source, Place("it.yaml", 1, source)).fill(page)


@pytest.mark.parametrize("odd", PRIVATE)
def test_a_private_use_character_in_a_text_stays_text(odd):
    source = rf"a{odd} \var{{n}} \block{{if n}}{odd}\block{{endif}} $\text{{{odd}}} = \var{{n}}$"
    assert filled(source, n=2) == rf"a{odd} 2 {odd} $\text{{{odd}}} = 2$"


@pytest.mark.parametrize("odd", [*PRIVATE, VALUE, BLOCK])
def test_any_character_in_a_story_stays_text(odd):
    source = r"\var{word} $x = \text{\var{word}}, y=\var{r}$"
    assert filled(source, word=odd) == rf"{odd} $x = \text{{{odd}}}, y\approx 0.01031$"


@pytest.mark.parametrize("odd", [VALUE, BLOCK])
def test_a_stand_in_typed_in_a_text_is_refused(odd):
    with pytest.raises(TemplateError, match="U\\+FDD0 or U\\+FDD1") as caught:
        filled(f"a {odd} b")
    assert caught.value.place.file == "it.yaml"


def test_rounding_is_marked_where_it_happens_after_other_formulas_and_in_loops():
    source = r"$a=\var{r}$, $b=2$: $\block{for i in [2, r]}x=e^\var{i};\block{endfor}$"
    assert filled(source) == r"$a\approx 0.01031$, $b=2$: $x=e^{2};x\approx e^{0.01031};$"


def test_a_template_with_such_characters_prints_them(library):
    odd = "".join(PRIVATE)
    folder = library(rf"""
        title: T
        params:
          p: one_of(0.15, 0.25, 0.35)
          coin: one_of("penny{odd}", "dime{odd}")
        model:
          A: bernoulli(p)
        steps:
          found: 1 - p
        question: |
          A \var{{coin}} shows heads{odd} with probability \var{{p}}.
        parts:
          - prompt: Find the probability of tails in one toss.
            ask: P(not A)
            answer: found
        solution: $\var{{found | work}}$
    """)
    made = generator.generate(templates="mine/it", libraries=folder, seed="1")
    assert made.versions[0].questions[0].question.count(odd) == 2


def test_a_rounded_value_is_refused_in_a_formula_that_never_ends():
    with pytest.raises(TemplateError, match="ends inside a block"):
        filled(r"$x = \var{r}\block{if n}!$\block{endif} and $y = \var{r}$", n=0)


def test_a_dollar_is_escaped_in_prose_but_not_in_a_code_span():
    source = r"Pay $5 or $\var{n}: type `$5` or `$\var{n}`."
    assert filled(source, n=2) == r"Pay \$5 or \$2: type `$5` or `$2`."
