import contextlib
import decimal
import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator import TemplateError
from generator.base.chance import Stream
from generator.base.numbers import fixed, round_half_up
from generator.language import limits
from generator.language.expression import Expression
from generator.solver.model import MODEL_FUNCTIONS

quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)


@limits.budget()
def value(text, **scope):
    return Expression(text).evaluate(scope)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1 + 0.2 == 0.3", True),
        ("1/3", Fraction(1, 3)),
        ("0.12345678901234567891", Fraction(12345678901234567891, 10**20)),
        ("-2**2", -4),
        ("2**-2", Fraction(1, 4)),
        ("sqrt(0.0144)", Fraction(12, 100)),
        ("round(2.5) + round(0.125, 2)", Fraction(313, 100)),
        ("1 < 2 <= 2 and not 3 in [1, 2]", True),
        ("[x * y for x, y in zip([1, 2], [3, 4]) if x > 1]", (8,)),
        ("[[1, 2], [3, 4]][1][-1:]", (4,)),
        ("[ceil((sqrt(2) / 0.1)**2), floor(sqrt(3)**2), sqrt(3)**2 // 1]", (200, 3, 3)),
        ("sqrt(2)**2 <= 2 and sqrt(2)**2 - 2 == 0 and not sqrt(3)**2 < 3", True),
        ("exp(-50) != exp(-60) and exp(-60) > 0", True),
        ("round(sqrt(0.015)**2, 2)", Fraction(2, 100)),
        ("median([9, 1, 4, 2])", 3),
        ("cumulative(shares([1, 3]))", (Fraction(1, 4), 1)),
        ("1 / 0 if False else comb(5, 2)", 10),
        ('paths([["A", "C"], ["B", "C"]], "A", "B")', (("A", "C", "B"),)),
        ('descendants([["A", "B"], ["B", "C"]], "A")', ("B", "C")),
    ],
)
def test_values_are_exact(text, expected):
    found = value(text)
    assert found == expected
    assert not isinstance(found, float)


def test_irrational_values():
    assert value("phi(1.96)") == pytest.approx(0.9750021048517795, abs=1e-15)
    assert value("log(0.1**400)") == pytest.approx(-400 * math.log(10))


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("x^2", "**"),
        ("5%", "0.05"),
        ("5% * x", "0.05"),
        ("0,5", "point"),
        ("0,05 * x", "point"),
        ("max(0,5, 0,25)", "point"),
        ("max(1,000)", "thousands"),
        ("sqrt(0,5)", "point"),
        ("2x", "2 * x"),
        ("2(x + 1)", "* to multiply"),
        ("x = 3", "=="),
        ("x × 3", "Write *"),
        ("sqr(x)", "'sqrt'"),
        ("sqrt(x", "bracket"),
        ("lambda * 2", "rate"),
        ("1 if x", "else"),
    ],
)
def test_slips_say_what_to_write(text, advice):
    with pytest.raises(TemplateError) as error:
        value(text, x=1)
    assert advice in error.value.fix


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "x.real",
        "().__class__",
        "open('f')",
        "eval('1')",
        "f'{x}'",
        "(y := 1)",
        "{1: 2}",
        "b'a'",
        "1j",
        "None",
        "sum(*[[1]])",
        "sum(**x)",
        "[1 for x[0] in [1]]",
        "'a' * 9",
        "[1] * 9",
        "9**9**9",
        "1e999999999",
        "factorial(10**7)",
        "comb(10**9, 10**8)",
        "round(1, 10**9)",
        "range(10**12)",
        "range(10**30)",
        "repeat(repeat(1, 9000), 9000)",
        "[[[[[[1]]]]]]",
        "sum(1 for a in range(9999) for b in range(9999) if a < 0)",
        "sum(1 / n for n in range(10**9, 10**9 + 9000))",
        "-" * 500 + "1",
        "(" * 500 + "1" + ")" * 500,
        "1 + " * 600 + "1",
    ],
)
def test_nothing_reaches_python_or_runs_away(text):
    with pytest.raises(TemplateError):
        value(text, x=1)


TOKENS = [
    *["0", "1", "2", "0.5", "1e3", "inf", "x", "xs", "'a'", "True"],
    *["+", "-", "*", "/", "**", "//", "<", "==", "(", ")", "[", "]", ",", ":"],
    *["if", "else", "and", "not", "in", "for"],
]
arguments = st.recursive(
    st.sampled_from([*TOKENS[:10], "-1", "[]", "[[1, 2]]", "10**400", "-inf"]),
    lambda inner: st.builds(
        lambda name, given: f"{name}({', '.join(given)})",
        st.sampled_from(sorted(set(MODEL_FUNCTIONS) - {"mean_of", "sum_of", "normal_approx"})),
        st.lists(inner, min_size=1, max_size=3),
    ),
    max_leaves=6,
)


@settings(quick, max_examples=1500)
@given(
    st.text(max_size=20) | st.lists(st.sampled_from(TOKENS), max_size=9).map(" ".join) | arguments
)
@limits.budget()
def test_any_text_gives_a_value_or_a_template_error(text):
    with contextlib.suppress(TemplateError):
        assert Expression(text, MODEL_FUNCTIONS).evaluate({"x": 2, "xs": (1, 2)}) is not None


arithmetic = st.recursive(
    st.integers(1, 999).map(lambda n: (f"{n / 100}", Fraction(n, 100))),
    lambda inner: st.one_of(
        st.builds(lambda a, b: (f"({a[0]} + {b[0]})", a[1] + b[1]), inner, inner),
        st.builds(lambda a, b: (f"({a[0]} - {b[0]})", a[1] - b[1]), inner, inner),
        st.builds(lambda a, b: (f"{a[0]} * {b[0]}", a[1] * b[1]), inner, inner),
        st.builds(
            lambda a, b: (f"{a[0]} / ({b[0]})", a[1] / b[1]), inner, inner.filter(lambda b: b[1])
        ),
    ),
)


@quick
@given(arithmetic)
def test_arithmetic_matches_the_standard_library(pair):
    assert value(pair[0]) == pair[1]


@quick
@given(st.integers(-(10**7), 10**7), st.integers(0, 4))
def test_rounding_is_half_up(units, places):
    expected = (decimal.Decimal(units) / 2000).quantize(
        decimal.Decimal(10) ** -places, decimal.ROUND_HALF_UP
    )
    assert fixed(Fraction(units, 2000), places) == str(expected + 0)
    assert round_half_up(Fraction(units, 2000), places) == Fraction(expected)


def test_streams_are_even_and_depend_on_their_labels_alone():
    from scipy.stats import chisquare

    stream = Stream("7", "cell")
    draws = [stream.below(7) for _ in range(7000)]
    assert chisquare([draws.count(face) for face in range(7)]).pvalue > 0.01
    assert Stream("ab", "c").below(10**30) != Stream("a", "bc").below(10**30)
    assert Stream("ab", "c").below(10**30) == Stream("ab", "c").below(10**30)
