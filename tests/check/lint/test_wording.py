"""`gen check` warns of wording that departs from the model, and leaves honest wording alone."""

import pytest

from generator.authoring.catalog import Catalog
from generator.authoring.compiling import compile_template
from generator.check.lint import LINTS
from generator.check.lint.latex import Arithmetic, Unreadable
from generator.check.lint.traced import Sample
from generator.check.sweep import Sweep, representatives
from generator.language import limits
from tests.support.slips import SLIPS, SOUND, outcome

TEMPLATE = r"""
title: T
params:
  p: one_of(0.15, 0.35)
  q: 0.2
  pc: one_of(0.5, 30)
  n: one_of(8, 12)
  k: 3
  m: one_of(40, 60)
  s: 7
  v: 10
  {params}
model:
  A: bernoulli(p)
  B: bernoulli(q)
  C: bernoulli(pc / 100 if A else q)
  X: binomial(n, p)
  Y: normal(m, s)
  Z: normal(0, sqrt(v))
  T: exponential(p)
  {model}
steps:
  over: sum(comb(n, i) * p**i * (1 - p)**(n - i) for i in range(k + 1, n + 1))
  found: {answer}
question: |
  {question}
parts:
  - prompt: |
      {prompt}
    ask: {ask}
    answer: found
    {more}
solution: |
  {solution}
"""
USUAL = {
    "params": "",
    "model": "",
    "question": r"Given \var{p}.",
    "prompt": "Find it.",
    "ask": "P(X > k)",
    "answer": "over",
    "more": "",
    "solution": r"$\var{found | work}$",
}
EITHER = {"ask": "P(A or B)", "answer": "p + q - p * q"}
VARIANCE = {"ask": "var(X)", "answer": "n * p * (1 - p)"}
DENSITY = {"model": "W: custom(2 * x / k**2, 0, k)"}


@limits.budget()
def messages(template, draws):
    """Without `check_wording`, which would hide a lint that breaks."""
    sweep = Sweep(template)
    sweep._sample(draws)
    sweep._cover()
    samples = [Sample(trial, sweep.trials) for trial in representatives(sweep.trials, draws)]
    return {slip.message for sample in samples for lint in LINTS for slip in lint(sample)}


def warnings_of(library, text):
    return messages(compile_template(Catalog([library(text)]).find("mine/it").source), 8)


@pytest.mark.parametrize("name", SLIPS)
def test_each_slip_is_found_or_shows_in_the_read_back(name, tmp_path):
    slip = SLIPS[name]
    assert outcome(slip, tmp_path) in (("failed", "warned") if slip.message else ("read back",))


@pytest.mark.parametrize("name", SOUND)
def test_the_templates_without_their_slips_draw_no_warning(name, library):
    assert not warnings_of(library, SOUND[name])


def test_no_built_in_template_draws_a_warning():
    for entry in Catalog().select(["all"]):
        assert not messages(compile_template(entry.source), 2), entry.id


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"prompt": r"Find the probability of \var{k} or more hits."}, "X is more than 3"),
        ({"prompt": r"Find $P(N \ge \var{k})$."}, "X is more than 3"),
        ({"prompt": r"Find the chance of no more than \var{k}."}, "X is more than 3"),
        ({"prompt": r"Find the chance of exactly \var{k}."}, "X is more than 3"),
        ({"prompt": r"Find the chance of at least \var{k}.", "ask": "1 - P(X <= k)"}, "more than"),
        ({"prompt": r"Find the chance of at least \var{k}.", "ask": "P(X >= k + 1)"}, "at least 4"),
        ({"prompt": "Find the chance of at least three.", "ask": "P(3 < X)"}, "more than 3"),
        (
            {
                "prompt": "Find the chance of a hit at least once.",
                "ask": "P(X > 1)",
                "answer": "1 - (1 - p)**n - n * p * (1 - p)**(n - 1)",
            },
            "more than 1",
        ),
        ({"model": "Ys: repeat(Y, n)"}, "one draw of `Y`"),
        ({"model": "W: sum([Y for i in range(n)])"}, "one draw of `Y`"),
        ({"ask": "P(X > k or 0)"}, "bare number"),
        ({"question": r"You win with at least \var{k} hits."}, "X is more than 3"),
        ({"question": r"It is \var{p} percent."}, "hundred times"),
        ({"question": r"It is $\var{p}\%$."}, "hundred times"),
        ({"solution": r"It is \var{found | round(3)}%."}, "hundred times"),
        ({"question": r"It is \var{p | pct}%."}, "another follows"),
        ({"question": r"It is \var{pc | pct}."}, "already a percentage"),
        ({"prompt": "Give the chance as a percentage."}, "asks for a percentage"),
        ({"prompt": "What % are late?"}, "asks for a percentage"),
        (
            {"prompt": "What fraction are late?", "ask": "P(X > k) * 100", "answer": "100 * over"},
            "asks for a fraction",
        ),
        ({"question": r"Its standard deviation is \var{v}."}, "uses it as the variance"),
        ({"question": r"Here $\sigma^2 = \var{s}$."}, "uses it as the standard deviation"),
        ({"question": r"Its variance is $\sigma = \var{s}$."}, "calls `s` the variance"),
        ({"question": r"Its mean is \var{s}."}, "calls `s` the mean"),
        ({"question": r"The wait has mean \var{p} hours."}, "uses it as the rate"),
        ({"params": "t: n - k", "question": r"\var{t} of \var{n} miss \var{k}."}, "only printed"),
        ({"question": r"It is \var{p | pct}.", "prompt": "With 15%, find it."}, "looks like `p`"),
        ({"question": 'See <img src="a.png">.'}, "This image"),
        ({"solution": r"$\var{p}$"}, "never shows"),
        ({"ask": "P(A) * P(B)", "answer": "p * q"}, "only repeats"),
        ({"ask": "sd(Y) / sqrt(n)", "answer": "s / sqrt(n)"}, "only repeats"),
        ({"ask": "1 - P(not A) * P(not B)", "answer": "p + q - p * q"}, "only repeats"),
        ({"question": r"Here $P(C \mid A) = \var{q}$."}, "but the model makes it"),
        ({"solution": r"$$P(X \le \var{k}) = \var{found | work}$$"}, "but the model makes it"),
        (VARIANCE | {"solution": r"$E[X] = \var{found | work}$"}, "but the model makes it"),
        (
            {
                "prompt": "Find the probability of either.",
                "ask": "P(X > k) + P(B)",
                "answer": "over + q",
            },
            "is not P(X > k or B)",
        ),
        ({"model": "M: mean_of(C, n)"}, "its own `A` anew"),
        ({"model": "M: sum_of(2 * C, n)"}, "its own `A` anew"),
        (
            {"prompt": r"Find $P(A \mid B)$.", "ask": "P(B, given=A)", "answer": "q"},
            "but the ask gives 0.2",
        ),
        (VARIANCE | {"solution": r"$V = np = \var{found | work}$"}, "does not give"),
        (VARIANCE | {"solution": r"$\var{n} \times \var{p} = \var{found}$"}, "does not give"),
        (EITHER | {"solution": r"$P = p + q + pq = \var{found | work}$"}, "does not give"),
        (DENSITY | {"question": r"$f(x) = \frac{2x}{\var{k}}, \quad x < 3$"}, "typed density"),
    ],
)
def test_other_forms_of_each_slip(library, changes, words):
    (message,) = {
        message.partition(words)[1]
        for message in warnings_of(library, TEMPLATE.format_map(USUAL | changes))
    }
    assert message == words


@pytest.mark.parametrize(
    "changes",
    [
        {"prompt": r"Find the probability of more than \var{k}.", "ask": "P(X >= k + 1)"},
        {"prompt": r"Find the probability of more than \var{k}.", "ask": "P(not X <= k)"},
        {"prompt": r"Find the probability that it is not at most \var{k}."},
        {"prompt": r"A lot passes with at most \var{k} flaws. Find the chance that it is refused."},
        {"prompt": r"Find $P(\var{k} < X)$."},
        {
            "prompt": r"Find the chance of \var{k} or fewer.",
            "ask": "1 - P(X > k)",
            "answer": "1 - over",
        },
        {"prompt": r"Find the chance of at least \var{m}.", "ask": "P(Y > m)", "answer": "0.5"},
        {
            "prompt": "Find the chance of at least one.",
            "ask": "1 - P(X == 0)",
            "answer": "1 - (1 - p)**n",
        },
        {"prompt": r"Over \var{n} days, find the chance of over \var{k} hits."},
        {"question": r"It is \var{pc}%, or \var{p | pct}."},
        {"params": "h: 100 * p", "model": "D: bernoulli(h / 100)", "question": r"It is \var{h}%."},
        {"prompt": r"Find it for \var{1} day."},
        {"params": 'w: one_of("\U000f0009%")', "question": "\U000f0008% \\var{w} \\var{p}."},
        {"prompt": "Using the percentage above, what is the probability?"},
        {"prompt": "What percentage are late?", "more": "unit: percent"},
        {"prompt": "What percentage are late?", "ask": "100 * P(A)", "answer": "100 * p"},
        {"question": r"Mean $\mu = \var{m}$, sd \var{s}, variance \var{v}, rate \var{p}."},
        {"question": r"Its variance is $\var{s}^2$."},
        {"question": r"Calls come at an average of \var{p} per hour."},
        {"question": r"With \var{p}, build a 35% confidence interval from 12 tables."},
        {"question": r"Write `![alt](file)` for an image, and $n![1]$ for nothing."},
        {"solution": r"It is \var{found | pct}."},
        {"question": r"$P(A) = \var{p}$, $P(C \mid A^c) = \var{q}$ and $P(H) = \var{q}$."},
        {"question": r"Among the rest, $P(C) = \var{q}$."},
        {
            "prompt": r"You know that $A$ is false. Find $P(C)$.",
            "ask": "P(C, given=not A)",
            "answer": "q",
        },
        {"solution": r"$$P(X > \var{k}) = \var{found | work}$$"},
        {"question": r"With \var{p}, the payout is $f(x) = x^2$."},
        {"ask": "P(A) / P(not A)", "answer": "p / (1 - p)"},
        {"ask": "(n - E(Y)) / sd(Y)", "answer": "(n - m) / s"},
        {"ask": "E(X) + 2 * sd(X)", "answer": "n * p + 2 * sqrt(n * p * (1 - p))"},
        {"model": "G: 5 if A else -1\n  M: sum_of(G, n)"},
        {"model": "M: sum_of(bernoulli(p if A else q), n)"},
        {"model": "M: sum_of(C, n)", "question": "The coin is picked anew for each toss."},
        VARIANCE | {"prompt": "Its standard deviation is unknown. Find the variance."},
        VARIANCE | {"solution": r"$\sigma^2 = np(1 - p) = \var{found | work}$"},
        VARIANCE | {"solution": r"$V = N\pi_0(1 - \pi_0) = \var{found | work}$"},
        VARIANCE | {"solution": r"$V = npq = \var{found | work}$"},
        VARIANCE | {"solution": r"$V = E[X^2] - E[X]^2 = \var{found | work}$"},
        VARIANCE | {"solution": r"$n = \var{n}, V = \var{n}(\var{p})(1 - \var{p}) = \var{found}$"},
        EITHER | {"solution": r"$P = P(A) + P(B) - P(A \cap B) = \var{found | work}$"},
        EITHER | {"solution": r"$P = 1 - (1 - a)(1 - b) = \var{found | work}$"},
        DENSITY | {"question": r"$f(t) = 2t/\var{k}^2$"},
        DENSITY | {"question": r"$f(x) = cx$ up to \var{k}, and $f(x) = 0$ beyond."},
        VARIANCE | {"prompt": "Find the square of the standard deviation."},
        {
            "ask": "var(k * X)",
            "answer": "n * p * (1 - p) * k**2",
            "solution": r"$V = n\sigma^2 = \var{found | work}$",
        },
    ],
)
def test_honest_wording_draws_no_warning(library, changes):
    assert not warnings_of(library, TEMPLATE.format_map(USUAL | changes))


def test_a_latex_image_is_refused_with_its_cause(library, run):
    text = TEMPLATE.format_map(USUAL | {"question": r"\includegraphics{a.png}"})
    assert "An image cannot be printed" in run("check", library(text)).output


@pytest.mark.parametrize(
    ("latex", "value"),
    [
        (r"-x^2 + 2\,x", -3),
        (r"\binom{4}{2} \cdot x! / 4", 9),
        (r"\left(\frac{x}{2}\right)^{-1} e^{\ln x}", 2),
    ],
)
def test_typed_arithmetic_is_read_as_a_person_reads_it(latex, value):
    assert Arithmetic(latex).evaluate({"x": 3}) == pytest.approx(value)


@pytest.mark.parametrize("latex", ["1/2x", r"\sum x", "F(x)", "(x", "", r"\sqrt[3]{x}"])
def test_what_could_mean_something_else_is_not_read(latex):
    with pytest.raises(Unreadable):
        Arithmetic(latex)
