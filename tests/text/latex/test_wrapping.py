import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.export import html_writer
from generator.text.latex.mathml import to_mathml
from generator.text.latex.wrapping import cut, wrapping


def test_working_is_cut_before_each_relation():
    assert cut(r"P(H = 1 \mid +) = \frac{0.0095 + 0}{0.059} \approx 0.161") == [
        r"P(H = 1 \mid +) ",
        r"{}= \frac{0.0095 + 0}{0.059} ",
        r"{}\approx 0.161",
    ]


def test_a_long_sum_is_cut_between_its_terms():
    assert cut(r"x = +0.95 \times 0.01 + 0.05 \times (1 + y^+)") == [
        r"x = +0.95 \times 0.01 +{}",
        r" 0.05 \times (1 + y^+)",
    ]


@pytest.mark.parametrize(
    "latex",
    [
        "a = b + c",
        r"\begin{aligned} aaaa &= bbbb \\ &= cccc \end{aligned}",
        r"\left. aaaaaaaaaa = bbbbbbbbbb + cccc \right|",
        r"aaaaaaaaaaaa + bbbbbbbbbbbb \over c = d",
        r"aaaaaaaaaaaaaaaaaaaa \not= bbbbbbbbbbbb",
        "aaaaaaaaaaaaaaaaaaaa := bbbbbbbbbbbb",
        "1,000,000,000,000,000,000,000,000",
    ],
)
def test_what_would_change_in_pieces_stays_whole(latex):
    assert cut(latex) == [latex]


def test_pieces_of_an_equation_keep_its_full_size():
    written = wrapping(html_writer.mathjax)(r"\frac{1000}{2000} = \frac{100}{200}", True)
    assert written.count(r'<span class="piece">\(\displaystyle ') == 2


def _joined(inner):
    sign = st.sampled_from([" = ", " + ", ", ", r" \approx ", r" \qquad ", " - "])
    forms = [r"\frac{%s}{2}", "(%s)", r"\left[%s\right]", r"\sqrt{%s}", "e^{%s}", r"\{%s\}"]
    return st.tuples(inner, sign, inner).map("".join) | st.builds(
        str.__mod__, st.sampled_from(forms), inner
    )


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.recursive(st.sampled_from(["0.12345", r"\theta_1", r"\text{a = b}", "x^+"]), _joined))
def test_pieces_are_valid_and_print_the_same_symbols(latex):
    def symbols(text):
        return re.sub(r"<[^>]*>|\s", "", to_mathml(text))

    assert "".join(map(symbols, cut(latex))) == symbols(latex)
