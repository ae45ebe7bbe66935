"""`gen show --read-back` says what the model and the asks mean."""

import ast
import re

import pytest

import generator
from generator.base.numbers import Fraction
from generator.language.expression import Expression
from generator.language.functions import FUNCTIONS
from generator.language.syntax import called
from generator.solver.model import MODEL_FUNCTIONS, Model
from generator.solver.queries import ASK_FUNCTIONS
from generator.text.model_syntax import arguments_of
from generator.text.model_words import ModelWords
from generator.text.phrases import Phrases
from tests.support.paths import ROOT
from tests.support.slips import NUMBERS, SOUND

PARAMS = {"p": Fraction(1, 5), "n": 4, "more": True, "xs": (1, 3)}

LINES = {
    "bernoulli(1 - p)": "P(X) = 0.8 (1 - p)",
    "bernoulli(p if A else 0)": "P(X | A) = 0.2 (p) P(X | not A) = 0",
    "categorical(xs)": "X is one of [1, 3] (xs), all equally likely.",
    "categorical(['a', 'b'], [p, 1 - p])": 'one of ["a", "b"], with probabilities [0.2, 0.8]',
    "categorical([1, 1, 2])": "X is one of [1, 1, 2], picked at random.",
    "empirical(xs)": "one of [1, 3] (xs), picked at random",
    "joint([0.1, 0.9])": "P(X) = 0.1 P(not X) = 0.9",
    "without_replacement(xs, 2)": "a list of 2 drawn from [1, 3] (xs) without replacement",
    "hypergeometric(5, 6, n)": "among 4 (n) drawn without replacement from 5 marked items and 6",
    "binomial(p=p, n=n)": "successes in 4 (n) independent trials, each with probability 0.2 (p)",
    "poisson(n if more else 1)": "a Poisson count with mean 4 (n)",
    "geometric(p)": "trials up to and including the first success",
    "uniform(0, n)": "continuous and uniform from 0 to 4 (n)",
    "normal(1, n)": "mean 1 and standard deviation 4 (n), so variance 16",
    "exponential(p)": "rate 0.2 (p), so mean 5",
    "laplace(0, n)": "Laplace with mean 0 and scale 4 (n)",
    "beta(2, n)": "a = 2 and b = 4 (n)",
    "custom(2 * (x - 1) / n**2, 1, 5)": "density 2 × (x - 1) / 16, for x from 1 to 5",
    "sum_of(B, n)": "sum of 4 (n) independent copies of B. Each copy draws its own A anew",
    "mean_of(bernoulli(p if A else 0), n)": "Given not A, X is the mean of 4 (n) independent",
    "normal_approx(B)": "a separate normal variable with the mean and variance of B",
    "unknown(0, inf, whole=True)": "from 0 to infinity, and a whole number",
    "unknown(xs)": "a fixed unknown, one of [1, 3]",
    "observed([poisson(x) for x in xs], xs)": "(2) a Poisson count with mean 3",
    "repeat(bernoulli(p), n)": "4 (n) independent values, each true with probability 0.2",
    "A and not B": "X is true exactly when A is true and B is false.",
    "bernoulli(p)": "A and X are independent.",
}
ASKS = {
    "P(X > n if more else X <= n)": "the probability that X is more than 4",
    "P(not A, given=1 <= X < n)": "given that X is at least 1 and X is less than 4, "
    "the probability of not A",
    "P([A, B == False], given=not (A or B))": "given not (A or B), the probability of A and not B",
    "P(A and X in xs)": "the probability that A is true and X is one of [1, 3]",
    "P(A) + P(B) / (1 - P(A))": "[the probability of A] + [the probability of B] / "
    "(1 - [the probability of A])",
    "E((X - n)**2, given=A)": "given A, the mean of (X - 4)^2",
    "var(X - (Y - 1))": "the variance of (X - (Y - 1))",
    "P(any(d > n for d in D))": (
        "the probability that at least one of [(d is more than 4), for each d in D] holds"
    ),
    "P(1 < X < n or A)": "the probability that (X is more than 1 and X is less than 4) "
    "or A is true",
    "E(2 * max(D) + 1)": "the mean of (2 × (the largest of D) + 1)",
    "independent(A, B, given=D[0])": "whether the numbers make A and B independent, "
    "for known values of D[0]",
    "sd(X)": "the standard deviation of X",
    "cov(X, Y)": "the covariance of X and Y",
    "corr(X, Y)": "the correlation of X and Y",
    "density(X, n)": "the density or mass of X at 4",
    "independent(A, B, given=[C])": "whether the numbers make A and B independent, "
    "for known values of C",
    "d_separated('A', B)": "whether the graph alone makes A and B independent",
    "outcomes(A)": "the number of possible outcomes in which A is true",
    "free_parameters()": "the number of free parameters in the model's tables",
    "likelihood(t=p)": "with t set to 0.2, the likelihood of the data",
    "log_likelihood()": "the natural log of the likelihood of the data",
    "log_posterior(t=1)": "with t set to 1, the natural log of the prior times the likelihood",
    "argmax(t)": "the maximum-likelihood estimate of t, with no prior",
    "argmax(t, prior=False)": "the maximum-likelihood estimate of t, with no prior",
    "argmax(E(X), over=t)": "the value of t at which [the mean of X] is greatest",
    "argmin(E(X), t)": "the value of t at which [the mean of X] is least",
    "maximum(E(X), over=t)": "the greatest value of [the mean of X] as t varies",
    "minimum(E(X), over=t)": "the least value of [the mean of X] as t varies",
    "at(E(X), t=n)": "with t set to 4, the mean of X",
    "solve(t, E(X) == n)": "the one value of t for which [the mean of X] is exactly 4",
    "smallest(t, E(X) >= n)": "the least whole t for which [the mean of X] is at least 4",
    "slope(E(X), over=t, at=p)": "the slope of [the mean of X] in t, at 0.2",
    "integral(E(X), over=t)": "the integral of [the mean of X] over the range of t",
    "always(E(X) > 0)": "whether, for all values of the unknowns, [the mean of X] is more than 0",
    "counterexample(t < 1, E(X))": "[the mean of X], at values of the unknowns where it is false "
    "that t is less than 1",
}


def test_every_distribution_and_query_has_an_example():
    examples = {source.partition("(")[0] for source in (*LINES, *ASKS)}
    assert not {*MODEL_FUNCTIONS, *ASK_FUNCTIONS} - {*FUNCTIONS} - examples


def phrases(**sources):
    sources = {"A": "bernoulli(0.5)", "B": "bernoulli(0.9 if A else 0.1)", **sources}
    lines = (((name,), Expression(own, MODEL_FUNCTIONS)) for name, own in sources.items())
    return Phrases(PARAMS, Model(lines))


def asked(ask, **sources):
    return phrases(**sources).of(Expression(ask, ASK_FUNCTIONS).node)


def said(**sources):
    return " ".join(ModelWords(phrases(**sources)).sentences)


@pytest.mark.parametrize(("line", "words"), LINES.items())
@pytest.mark.usefixtures("budget")
def test_a_line_of_the_model_in_words(line, words):
    assert words in said(X=line)


@pytest.mark.parametrize(("ask", "words"), ASKS.items())
def test_an_ask_in_words(ask, words):
    assert asked(ask) == words


def with_keywords(source, functions):
    """The same calls, with their arguments named and in reverse order."""
    node = Expression(source, functions).node
    for call in ast.walk(node):
        if called(call) in {*functions} - {*FUNCTIONS, "at"} | {"repeat", "shares"}:
            named = reversed(arguments_of(call).items())
            call.args, call.keywords = [], [ast.keyword(key, value) for key, value in named]
    return ast.fix_missing_locations(node)


@pytest.mark.parametrize("line", [*LINES, "joint(shares(xs))"])
@pytest.mark.usefixtures("budget")
def test_keywords_do_not_change_what_a_line_says(line):
    # The solver takes a variable that is copied by keyword for a parent.
    if line not in ("sum_of(B, n)", "normal_approx(B)"):
        child = "bernoulli(p if X == 1 else 0)"
        assert said(X=with_keywords(line, MODEL_FUNCTIONS), Y=child) == said(X=line, Y=child)


@pytest.mark.parametrize(("ask", "words"), ASKS.items())
def test_keywords_do_not_change_what_an_ask_says(ask, words):
    assert asked(with_keywords(ask, ASK_FUNCTIONS)) == words


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("repeat(normal(M, 1), 2)", "Given the value of M, X is a list of 2 independent values"),
        ("normal(M, n)", "Given the value of M, X is normal with mean M"),
        ("bernoulli(M if A else 0)", "P(X | A and the value of M) = M"),
        ("bernoulli(t)", "P(X) = t"),
        ("sum_of(x=B, n=2)", "X is the sum of 2 independent copies of B."),
        ("(1 if A else 2) if B else 3", "X is (1 if A, and otherwise 2) if B, and otherwise 3."),
        ("observed(bernoulli(M), [1])", "Before the data are seen, A and M are independent."),
    ],
)
@pytest.mark.usefixtures("budget")
def test_a_line_says_what_it_takes_as_known(line, words):
    assert words in said(M="beta(2, 2)", t="unknown(0, 1)", X=line)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        ("P(N == more)", "the probability that N is exactly 1 (true)"),
        ("P(N == False)", "the probability that N is exactly 0 (false)"),
        ("P(N and A)", "the probability that N is not 0 and A is true"),
        ("P(not N)", "the probability that N is exactly 0"),
        ("P(Fs[0] == more)", "the probability of Fs[0]"),
        ("at(P(A), B=True)", "with B known to be true, the probability of A"),
    ],
)
def test_counts_events_and_random_variables_are_told_apart(ask, words):
    assert asked(ask, N="binomial(n, p)", Fs="repeat(bernoulli(p), 2)") == words


@pytest.mark.parametrize(
    ("chance", "ask", "words"),
    [
        ("p if A else 1", "P(A)", "given the data in D, the probability of A"),
        ("p if A else 1", "E(A, given=B)", "given the data in D, and given B, the mean of A"),
        ("p if A else 1", "d_separated(A, B)", "whether the graph alone"),
        ("p if A else 1", "argmax(A)", "the MAP estimate of A, which uses the prior"),
        ("t", "at(P(A), t=p)", "with t set to 0.2, the probability of A"),
        ("t if A else 1", "P(A)", "the probability of A"),
        ("t if A else 1", "at(P(A), t=p)", "with t set to 0.2, given the data in D, the prob"),
        ("t if A else 1", "solve(t, P(A) == p)", "the one value of t for which [given the data"),
        ("t if A else 1", "maximum(P(A), over=t)", "the greatest value of [given the data"),
    ],
)
def test_an_ask_names_the_data_that_the_solver_conditions_on(chance, ask, words):
    data = f"observed(bernoulli({chance}), [True])"
    assert asked(ask, t="unknown(0, 1)", D=data).startswith(words)


def test_a_prior_beside_a_posterior_is_marked(library):
    text = r"""
        title: T
        params: {p: 0.5}
        model:
          Wet: bernoulli(p)
          Skid: observed(bernoulli(0.3 if Wet else 0.1), [True])
        question: \var{p}
        parts: [{prompt: Find it., ask: P(Wet), answer: 3 * p / (2 * p + 1)}]
        solution: By Bayes' rule.
    """
    assert generator.read_back("mine/it", libraries=library(text)).asks == (
        "Given the data in Skid, the probability of Wet, where, before the data are seen, "
        "P(Wet) = 0.5.",
    )


def test_every_built_in_reads_back_the_question_that_show_gives():
    for listing in generator.list_templates():
        reading = generator.read_back(listing.id, seed=3)
        assert reading.question == generator.show(listing.id, seed=3)
        assert len(reading.asks) == len(reading.question.parts)
        assert not re.search(r"given=|Fraction|\b(var|sd|argmax|solve)\(", " ".join(reading.asks))


def test_the_read_back_stands_beside_the_question(run, library):
    settings = [f"--set={name}={value}" for name, value in NUMBERS["smoke"].items()]
    words = ["show", "mine/it", "--library", library(SOUND["smoke"]), *settings]
    lines = run(*words, "--read-back").stdout.splitlines()
    asides = " ".join(" ".join(line[3:].split()) for line in lines if line.startswith("  | "))
    assert asides.startswith(
        "The model says: P(Fire) = 0.02 (fire) P(Bell | Fire) = 0.9 (hit) "
        'P(Bell | not Fire) = 0.1 (noise) In the solution, "Hot" stands for Fire'
    )
    assert 'the probability of Fire ("Hot"), where P(Bell | Fire) = 0.9,' in asides
    assert "real = fire * hit = 0.018" in asides
    rest = [line for line in lines if line and not line.startswith("  | ")]
    assert rest == [line for line in run(*words).stdout.splitlines() if line]


def test_checks_yields_choices_and_rows_of_data_are_read_back(library):
    text = r"""
        title: T
        params: {xs: '[1, 2, 6]'}
        model: {X: empirical(xs)}
        steps: {centre: mean(xs), top: max(xs)}
        checks: {centre: E(X)}
        yields: {spread: var(X)}
        question: \var{data_table(["Score", xs])}
        parts:
          - prompt: Can it pass 5?
            ask: P(X > 5) > 0
            answer: top > 5
            choices: [{value: True, text: It can}, {value: False, text: Never}]
        solution: \var{centre}, \var{spread}
    """
    reading = generator.read_back("mine/it", libraries=library(text))
    assert reading.labels == ('In the question, "Score" stands for xs.',)
    assert reading.asks == (
        "Whether [the probability that X is more than 5] is more than 0. "
        '"It can" is right when that is true. "Never" is right when that is false.',
    )
    assert reading.working[-2:] == (
        "centre is checked against this: the mean of X.",
        "spread is found by the solver: the variance of X.",
    )


def test_a_percentage_is_shown_with_its_sign(run, library):
    text = SOUND["socks"].replace("answer: chance", "answer: chance\n    unit: percent")
    words = ["mine/it", "--library", library(text), "--set=red=3", "--set=blue=7", "--read-back"]
    output = run("show", *words).stdout
    assert "Answer: 6.67% (accept 6.66% to 6.68%)" in output
    assert "As a percentage, the probability that Reds is exactly 2." in output


def test_the_tutorials_read_back_is_the_real_one(run, tmp_path):
    text = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    path = tmp_path / "mine/quality/two-lines.yaml"
    path.parent.mkdir(parents=True)
    path.write_text(re.search(r"(?s)```yaml\n(.*?)```", text)[1], encoding="utf-8")
    command, shown = re.search(
        r"(?s)gen ([^\n]*--read-back.*?)```.*?```text\n(.*?)```", text
    ).groups()
    assert shown in run(*command.split()).stdout
