"""What every released question has passed."""

import re
from fractions import Fraction

import pytest

import generator
from generator import TemplateError, VerificationError
from generator.text import tree
from tests.support.calculator import calculate
from tests.support.paths import ROOT

PLAIN = r"""
title: A test
params:
  p: {p}
model:
  A: bernoulli(p)
steps:
  chance: p
  {steps}
{extra}
question: |
  {question}
parts:
  - prompt: Find it.
    ask: {ask}
    answer: {answer}
    decimals: {decimals}
    {more}
solution: |
  {solution}
"""
DEFAULTS = {
    "p": "0.3",
    "steps": "",
    "extra": "",
    "question": r"It is \var{p}.",
    "ask": "P(A)",
    "answer": "chance",
    "decimals": 3,
    "more": "",
    "solution": "Done.",
}


@pytest.fixture
def make(library):
    def make(values=None, **changes):
        folder = library(PLAIN.format(**DEFAULTS | changes))
        return generator.show("mine/it", values, seed=1, libraries=folder)

    return make


@pytest.mark.parametrize(
    ("template", "right", "wrong"),
    [
        ("bayes/positive-test", "false_alarm * (1 - prevalence)", "false_alarm"),
        ("standard-error/mean", "error: sigma / sqrt(n)", "error: sigma / n"),
        ("mle/gaussian", "spread: squares / n", "spread: squares / (n - 1)"),
        (
            "conditional-independence/given-a-third",
            "holds: first_same and second_same",
            "pooled: [counts[k] + counts[k + 4] for k in range(4)]\n"
            "  marginal: pooled[0] * pooled[3] == pooled[1] * pooled[2]\n"
            "  holds: marginal if first_same or second_same else marginal",
        ),
    ],
)
def test_a_wrong_step_stops_the_run(library, run, tmp_path, template, right, wrong):
    text = (ROOT / "templates" / f"{template}.yaml").read_text(encoding="utf-8")
    assert right in text
    folder = library(text.replace(right, wrong))
    result = run("--library", folder, "--topic", "mine", "--n", 20, "--seed", 1)
    assert result.exit_code == 1
    assert re.search(r"mine/it: The steps give .*, but the solver finds", result.stderr)
    assert not (tmp_path / "decks").exists()

    import shlex

    again = run(*shlex.split(result.stderr.split("To see it again: gen ")[1]))
    assert (again.exit_code, again.stderr) == (1, result.stderr)


def test_a_rare_failure_is_never_drawn_again(library):
    text = PLAIN.format(
        **DEFAULTS | {"p": "between(0.1, 0.9, 0.1)", "answer": "p if p != 0.7 else 0.6"}
    )
    with pytest.raises(VerificationError, match=r"--set p=0\.7"):
        generator.generate("mine", n=9, seed=1, libraries=library(text))


def test_rational_answers_must_agree_exactly(make):
    with pytest.raises(VerificationError):
        make(answer="p + 1e-20")


def test_irrational_answers_agree_to_a_hundredth_of_the_last_place(make):
    assert make(ask="sd(A)", answer="sqrt(p * (1 - p)) + 0.000009").parts[0].shown == "0.458"
    with pytest.raises(VerificationError):
        make(ask="sd(A)", answer="sqrt(p * (1 - p)) + 0.000011")


def test_an_invalid_model_stops_the_run(make):
    with pytest.raises(VerificationError, match="at most 1"):
        make(p="1.2")


def test_require_comes_first_and_takes_only_its_own_steps(make):
    question = make(
        p="one_of(0, 1.5, 0.4)", steps="odd: p * p / p", answer="odd", extra="require: [0 < p < 1]"
    )
    assert question.parts[0].exact == "2/5"


def test_a_checked_step_is_verified(make):
    printed = {"extra": "checks: {other: P(not A)}", "solution": r"\var{other}"}
    assert make(steps="other: 1 - p", **printed).solution == "0.7"
    with pytest.raises(VerificationError):
        make(steps="other: 1 + p", **printed)


@pytest.mark.parametrize(
    ("p", "question", "printed"),
    [
        ("1/3", r"\var{p}", "1/3"),
        ("0.123456789012", r"\var{p}", "0.123456789012"),
        ("0.123456", r"\var{p | pct}", "12.3456%"),
        ("1/3", r"\var{p | pct}", None),
        ("0.125", r"\var{p | round(2)}", None),
        ("sqrt(0.2)", r"\var{p}", None),
        ("1/3", r"\var{count_table(A, total=100)}", None),
    ],
)
def test_givens_hide_no_digits(make, p, question, printed):
    if printed:
        assert make(p=p, question=question).question == printed
    else:
        with pytest.raises(TemplateError, match=r"rounded|not whole"):
            make(p=p, question=question)


def test_rounding_is_half_up_and_the_range_is_one_unit(make):
    part = make(p="0.0625").parts[0]
    assert (part.shown, part.accept, part.exact) == ("0.063", ("0.062", "0.064"), "1/16")
    assert part.instruction == "Answer as a decimal, to 3 places; round only at the end."


def test_a_count_is_exact(make):
    assert make(ask="100 * P(A)", answer="100 * p", decimals=0).parts[0].accept == ("30", "30")


@pytest.mark.parametrize(("p", "words"), [("0.0042", "two significant"), ("0.9996", "certainty")])
def test_an_answer_that_rounds_badly_is_drawn_again(make, p, words):
    assert make(p=f"one_of({p}, {p}, {p}, 0.3)").parts[0].shown == "0.300"
    with pytest.raises(TemplateError, match=words):
        make({"p": p}, p="one_of(0.1, 0.3)")


def test_a_later_part_accepts_what_the_earlier_answer_leads_to(make):
    second = "\n  - {prompt: And this., ask: 900 * P(A), answer: 900 * chance, decimals: 2}"
    first, later = make(p="1/3", more=second).parts
    assert (first.shown, later.shown, later.accept) == ("0.333", "300.00", ("299.70", "300.01"))


def test_mistakes_would_be_marked_wrong(make):
    mistakes = (
        "mistakes: [{value: 1 - p, why: a}, {value: p + 0.001, why: b}, {value: 1 / 0, why: c}]"
    )
    part = make(p="one_of(0.5, 0.5, 0.5, 0.5, 0.2)", more=mistakes).parts[0]
    assert [(mistake.shown, mistake.why) for mistake in part.mistakes] == [
        ("0.8000", "a"),
        ("0.2010", "b"),
    ]


@pytest.mark.parametrize(
    ("solution", "printed"),
    [
        (r"$x = \var{root}$", r"$x \approx 0.548$"),
        (
            r"$P(X = 1) = \frac{\var{root}}{2}, y = \var{p}$",
            r"$P(X = 1) \approx \frac{0.548}{2}, y = 0.3$",
        ),
        (r"It is \var{root}, or roughly \var{root | pct}.", "It is about 0.548, or roughly 54.8%."),
        (r"$\var{minus}^2 + \var{minus} - x^\var{big}$", "$(-0.3)^2 + (-0.3) - x^{30{,}000}$"),
        (r"$\var{p | pct} + 5%$", r"$30\% + 5\%$"),
        (r"$\var{root}$, about $\var{root}$", r"${\approx}0.548$, about $0.548$"),
        (
            r"$\boxed{x = \var{root}}$ $\var{root} = x$",
            r"$\boxed{x \approx 0.548}$ $0.548 \approx x$",
        ),
        (r"$y = 1, \var{root} < 1$", r"$y = 1, {\approx}0.548 < 1$"),
        (r"\var{[p | frac, 1] | words}", r"$\frac{3}{10}$ and 1"),
        (r"From $5 to $\var{big}", r"From \$5 to \$30,000"),
        (r"\var{big | plural('egg')}, \var{[1, minus, 3] | words}", "30,000 eggs, 1, −0.3 and 3"),
        (
            r"\var{80 | article}, \var{p | frac}, $x \var{minus | signed}$",
            r"an 80, $\frac{3}{10}$, $x - 0.3$",
        ),
        ("| a |\n  |---|\n  | $P(A|B)$ |", "| a |\n|---|\n| $P(A\\vert B)$ |"),
    ],
)
def test_values_print_truthfully(make, solution, printed):
    steps = "minus: -p\n  big: 100000 * p\n  root: sqrt(p + 0 * minus * big)"
    question = make(steps=steps, ask="sqrt(P(A))", answer="root", solution=solution)
    assert question.solution == printed


def test_working_shows_as_many_digits_as_it_takes(make):
    question = make(
        steps="root: sqrt(p)\n  scaled: 1000 * root",
        ask="1000 * sqrt(P(A))",
        answer="scaled",
        solution=r"$r = \var{root | work}$ $s = \var{scaled | work}$",
    )
    assert question.solution == (
        r"$r = \sqrt{0.3} \approx 0.547723$ $s \approx 1000 \times 0.547723 = 547.723$"
    )


def lines_of_working(question):
    """Each (left, relation, right) of a solution in which both sides are plain arithmetic."""
    for node in tree.walk(tree.parse(question.solution, question.figures)):
        if isinstance(node, tree.Math | tree.Equation):
            pieces = re.split(r" (=|\\approx) ", re.sub(r"\\text\{[^}]*: \}", "", node.latex))
            for left, relation, right in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
                if calculate(left) is not None and calculate(right) is not None:
                    yield left, relation, right


def test_a_calculator_reproduces_every_printed_line():
    checked = 0
    for version in generator.generate("all", versions=12, seed="working").versions:
        for question in version.questions:
            for left, relation, right in lines_of_working(question):
                found, printed = calculate(left), calculate(right)
                line = (question.template, left, relation, right)
                if relation == "=":
                    assert found == printed, line
                else:
                    half_unit = Fraction(1, 2 * 10 ** len(right.partition(".")[2]))
                    assert found != printed, line
                    assert -half_unit <= abs(found) - abs(printed) < half_unit, line
                checked += 1
    assert checked > 2000


def test_comparisons_in_a_sum_print_as_what_they_count(make):
    question = make(
        steps="above: sum(x > p for x in [0.5, 0.2, 0.7])",
        ask="2 * P(A or not A)",
        answer="above",
        solution=r"$\var{above | work}$",
    )
    assert question.solution == "$1 + 0 + 1 = 2$"


@pytest.mark.parametrize(
    ("symbol", "squared"),
    [
        (r"n\mu", r"(n\mu)^{2}"),
        (r"n\bar{x}", r"(n\bar{x})^{2}"),
        (r"\sum x_i", r"(\sum x_i)^{2}"),
        (r"\sigma^2", r"(\sigma^2)^{2}"),
        (r"\hat\theta_1", r"\hat\theta_1^{2}"),
        (r"\bar{x}", r"\bar{x}^{2}"),
    ],
)
def test_a_symbol_is_bracketed_where_it_must_be(make, symbol, squared):
    more = "kind: formula\n    mistakes: [{value: chance, why: a}]"
    extra = f"symbols: {{chance: '{symbol}'}}"
    question = make(ask="P(A)**2", answer="chance**2", more=more, extra=extra)
    assert question.parts[0].value == squared


def test_an_unrelated_step_of_the_same_value_is_not_carried_on(make):
    second = "\n  - {prompt: And this., ask: 900 * P(A), answer: 900 * third, decimals: 0}"
    assert make(p="1/3", steps="third: 1/3", more=second).parts[1].accept == ("300", "300")


def test_the_instruction_does_not_reveal_a_zero(library):
    text = PLAIN.format(**DEFAULTS | {"ask": "max(P(A) - 1, 0)", "answer": "max(p - 1, 0)"})
    question = generator.show("mine/it", libraries=library(text.replace("decimals: 3", "")))
    assert question.parts[0].decimals == 3
