import random
import re

import pytest

from generator.text.latex import tokens
from generator.text.latex.approximation import mark_rounding
from generator.text.latex.mathml import to_mathml

SCRAPS = [*"\\\\\\{}()[]ab1. ,=\né\ue003", r"\left", r"\right", r"\text", r"\le", r"\leq"]


@pytest.mark.parametrize("whole", [(), (r"\d+(?:\.\d+)?", r"\\text\{[^{}]*\}")])
def test_tokens_join_back_and_never_part_a_command(whole):
    rng = random.Random(1)
    for _ in range(3000):
        latex = "".join(rng.choices(SCRAPS, k=rng.randint(0, 20)))
        found = tokens.split(latex, *whole)
        assert "".join(found) == latex
        assert "\\" not in found[:-1]
        for token, following in zip(found, [*found[1:], ""], strict=False):
            if re.fullmatch(r"\\[a-zA-Z]+", token):
                assert not re.match("[a-zA-Z]", following), latex
            elif not any(re.fullmatch(pattern, token) for pattern in whole):
                assert len(token) == 1 or (len(token) == 2 and token[0] == "\\"), latex


def test_a_command_is_not_taken_for_one_that_it_starts_with():
    found = tokens.split(r"a \leftarrow \left\{ b \right. \neg c")
    assert [token for token in found if token in tokens.GROUPS] == [r"\left", r"\right"]
    assert tokens.COMPARISONS.isdisjoint(found)


@pytest.mark.parametrize("token", sorted(tokens.EQUALITIES | tokens.LINKS | tokens.COMPARISONS))
def test_each_relation_is_one_token_and_an_operator_to_the_converter(token):
    assert tokens.split(token) == [token]
    assert "<mo" in to_mathml(f"a {token} b")


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        ("x = y = 7", r"x = y \approx  7"),
        (r"x = \frac{7}{2}", r"x \approx  \frac{7}{2}"),
        ("P(A = 1) = 7", r"P(A = 1) \approx  7"),
        ("(7 + 1) = x", r"(7 + 1) \approx  x"),
        ("7, x = 1", r"{\approx}7, x = 1"),
        (r"x = 1 \le 7", r"x = 1 \le {\approx}7"),
        ("x <= 7", r"x <= {\approx}7"),
        ("x := 7", r"x := {\approx}7"),
        (r"x = 1{,}000 + 7", r"x \approx  1{,}000 + 7"),
    ],
)
def test_rounding_is_said_at_the_relation_that_governs_the_value(latex, expected):
    assert mark_rounding(latex, {latex.index("7"): "value"}, hedged=False) == expected
