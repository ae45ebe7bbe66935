"""Textbook values, worked out apart from this project, through the solver."""

import pytest
import sympy

from tests.support.models import solve

TEST = "D: bernoulli(0.01); T: bernoulli(0.95 if D else 0.05)"
COUNTS = "D, T: joint(shares([19, 1, 99, 1881]))"
SQUARE = "X: categorical([-1, 0, 1]); Y: X**2"
DIE = "X: categorical(range(1, 7)); M: mean_of(X, 100)"
BIRDS = "B, F, Y: joint([0, 0.2, 0.04, 0.01, 0.01, 0.01, 0.23, 0.5])"
ALARM = """B: bernoulli(0.001); Q: bernoulli(0.002);
    A: bernoulli((0.95 if Q else 0.94) if B else (0.29 if Q else 0.001));
    J: bernoulli(0.9 if A else 0.05); M: bernoulli(0.7 if A else 0.01)"""
LOANS = "X: binomial(25, 0.2)"


def averaged(distribution):
    return f"n: unknown(1, inf, whole=True); X: {distribution}; M: mean_of(X, n)"


VALUES = [
    (TEST, "P(D and T)", "19/2000"),
    (TEST, "P(not D and T)", "99/2000"),
    (TEST, "P(T)", "59/1000"),
    (TEST, "P(D, given=T)", "19/118"),
    (TEST.replace("0.01", "0.5"), "P(D, given=T)", "19/20"),
    (TEST, "2000 * P(D)", "20"),
    (TEST, "2000 * P(not D)", "1980"),
    (TEST, "2000 * P(D and T)", "19"),
    (TEST, "2000 * P(T and not D)", "99"),
    (TEST, "2000 * P(T)", "118"),
    (TEST, "1000 * P(T and not D)", "99/2"),
    (TEST, "1000 * P(D)", "10"),
    (TEST, "P(not D, given=T) / P(D, given=T)", "99/19"),
    (COUNTS, "P(D)", "1/100"),
    (COUNTS, "P(T, given=D)", "19/20"),
    (COUNTS, "P(T, given=not D)", "1/20"),
    (COUNTS, "P(D, given=T)", "19/118"),
    (SQUARE, "E(X)", "0"),
    (SQUARE, "E(X * Y)", "0"),
    (SQUARE, "cov(X, Y)", "0"),
    (SQUARE, "E(Y)", "2/3"),
    (SQUARE, "independent(X, Y)", "False"),
    (DIE, "var(X)", "35/12"),
    (DIE, "sd(X)", "sqrt(105)/6"),
    (DIE, "sd(M)", "sqrt(105)/60"),
    (DIE, "(3.4 - E(M)) / sd(M)", "-2*sqrt(105)/35"),
    (DIE, "(3 - E(M)) / sd(M)", "-2*sqrt(105)/7"),
    (averaged("normal(0, 10)"), "at(sd(M), n=25)", "2"),
    (averaged("normal(0, 10)"), "smallest(n, sd(M) <= sd(X) / 2)", "4"),
    (averaged("normal(0, 10)"), "smallest(n, sd(M) <= sd(X) / 10)", "100"),
    (averaged("bernoulli(pi / 4)"), "sd(4 * X)", "sqrt(pi)*sqrt(4 - pi)"),
    (averaged("bernoulli(pi / 4)"), "at(sd(4 * M), n=10)", "sqrt(10)*sqrt(pi)*sqrt(4 - pi)/10"),
    (averaged("bernoulli(pi / 4)"), "at(sd(4 * M), n=100)", "sqrt(pi)*sqrt(4 - pi)/10"),
    (averaged("bernoulli(pi / 4)"), "at(sd(4 * M), n=1000)", "sqrt(10)*sqrt(pi)*sqrt(4 - pi)/100"),
    (
        averaged("bernoulli(pi / 4)"),
        "at(sd(4 * M), n=100000)",
        "sqrt(10)*sqrt(pi)*sqrt(4 - pi)/1000",
    ),
    (averaged("exponential(1)"), "E((X - E(X))**3) / sd(X)**3", "2"),
    (averaged("exponential(1)"), "at(sd(M), n=2)", "sqrt(2)/2"),
    (averaged("exponential(1)"), "at(sd(M), n=50)", "sqrt(2)/10"),
    (BIRDS, "P(B or not B)", "1"),
    (BIRDS, "P(B)", "1/4"),
    (BIRDS, "P(B and not F)", "1/20"),
    (BIRDS, "P(F and not B)", "1/50"),
    (BIRDS, "P(B and F)", "1/5"),
    (BIRDS, "P(F)", "11/50"),
    (BIRDS, "P(not B, given=F)", "1/11"),
    ("A, B, C: joint(repeat(1/8, 8))", "outcomes()", "8"),
    (BIRDS, "free_parameters()", "7"),
    (ALARM, "P(not A, given=not B and not Q)", "999/1000"),
    (ALARM, "P(not A, given=not B and Q)", "71/100"),
    (ALARM, "P(not A, given=B and not Q)", "3/50"),
    (ALARM, "P(not A, given=B and Q)", "1/20"),
    (ALARM, "P(not B and not Q and not A)", "498002499/500000000"),
    (ALARM, "P(not B and not Q, given=not A)", "498002499/498741779"),
    (ALARM, "P(not B and not Q and A)", "498501/500000000"),
    (ALARM, "P(not B and not Q, given=A)", "166167/419407"),
    (ALARM, "P(not B and Q and not A)", "70929/50000000"),
    (ALARM, "P(not B and Q, given=not A)", "709290/498741779"),
    (ALARM, "P(not B and Q and A)", "28971/50000000"),
    (ALARM, "P(not B and Q, given=A)", "96570/419407"),
    (ALARM, "P(B and not Q and not A)", "1497/25000000"),
    (ALARM, "P(B and not Q, given=not A)", "29940/498741779"),
    (ALARM, "P(B and not Q and A)", "23453/25000000"),
    (ALARM, "P(B and not Q, given=A)", "469060/1258221"),
    (ALARM, "P(B and Q and not A)", "1/10000000"),
    (ALARM, "P(B and Q, given=not A)", "50/498741779"),
    (ALARM, "P(B and Q and A)", "19/10000000"),
    (ALARM, "P(B and Q, given=A)", "950/1258221"),
    (ALARM, "P(not A)", "498741779/500000000"),
    (ALARM, "P(A)", "1258221/500000000"),
    (ALARM, "P(not B, given=not A)", "498711789/498741779"),
    (ALARM, "P(not B, given=A)", "262737/419407"),
    (ALARM, "P(B, given=not A)", "29990/498741779"),
    (ALARM, "P(B, given=A)", "156670/419407"),
    (ALARM, "P(not Q, given=not A)", "498032439/498741779"),
    (ALARM, "P(not Q, given=A)", "967561/1258221"),
    (ALARM, "P(Q, given=not A)", "709340/498741779"),
    (ALARM, "P(Q, given=A)", "290660/1258221"),
    (ALARM, "P(not B, given=A) * P(Q, given=A)", "25455712140/175902231649"),
    (ALARM, "P(J and M and A and not B and not Q)", "31405563/50000000000"),
    (ALARM, "independent(B, Q)", "True"),
    (ALARM, "independent(B, Q, given=[A])", "False"),
    ("A: bernoulli(0.3); B: bernoulli(0.6 if A else 0.6)", "independent(A, B)", "True"),
    ("Coins: repeat(bernoulli(0.5), 2)", "outcomes(any(Coins))", "3"),
    (LOANS, "P(X == 10)", "701960864923648/59604644775390625"),
    (LOANS, "P(X <= 10)", "296367728564895744/298023223876953125"),
    (LOANS, "P(X > 10)", "1655495312057381/298023223876953125"),
]


@pytest.mark.parametrize(("model", "ask", "exact"), VALUES, ids=[ask for _, ask, _ in VALUES])
def test_textbook_value(model, ask, exact):
    found = solve(model, ask)
    if "sqrt" in exact:
        assert found == pytest.approx(float(sympy.sympify(exact)), rel=1e-12)
    else:
        assert str(found) == exact
