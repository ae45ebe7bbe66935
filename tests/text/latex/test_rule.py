"""General rules and densities, printed from the steps and the model."""

import pytest
from scipy import stats

import generator
from generator.authoring.catalog import Catalog
from generator.authoring.compiling import compile_template
from generator.base.chance import Stream
from generator.export.pdf.files import check_compiles
from generator.language.expression import Expression
from generator.sets.question import blank_page
from generator.sets.variant import Variant
from generator.solver.distributions.base import DISTRIBUTIONS
from generator.text.latex.densities import Density
from generator.text.latex.typeset import binding_of

TEMPLATE = """
title: T
params: {{sigma: 3, n: 25, p: 0.2, k: 1, rate_a: 0.5, xs: '[1, 2, 6]', x: 4,
  ys: '[3, 0, 5]', p1: 0.1, p_1: 0.3, x1: 7, e: 2, i: 2}}
model:
  theta: unknown(0, inf)
  W: bernoulli(p)
  X: {line}
steps:
  root: sqrt(2)
  shown: {step}
  chance: p if shown == shown else p
symbols: {{xs: x_i, root: r}}
question: |
  {question}
parts: [{{prompt: Find it., ask: P(W), answer: chance}}]
solution: |
  $\\var{{shown | rule}}$
"""


def text(step="p", line="bernoulli(p)", question="Given."):
    return TEMPLATE.format(step=step, line=line, question=question)


@pytest.mark.parametrize(
    ("step", "latex"),
    [
        ("sigma / sqrt(n)", r"\frac{\sigma}{\sqrt{n}} = \frac{3}{\sqrt{25}} = 0.6"),
        ("rate_a * (1 - p)", r"\text{rate a} \times (1 - p) = 0.5 \times (1 - 0.2) = 0.4"),
        ("root * n", r"r\,n \approx 1.4142 \times 25 \approx 35.36"),
        ("sum(xs) / n", r"\frac{\sum x_i}{n} = \frac{1 + 2 + 6}{25} = 0.36"),
        ("xs[0] + xs[-1]", "x_{1} + x_{3} = 1 + 6 = 7"),
        ("mean(xs)", r"\operatorname{mean}(x_i) = \frac{1 + 2 + 6}{3} = 3"),
        ("sum(p**i for i in range(k + 1))", r"\sum_{i = 0}^{k} p^{i} = 0.2^{0} + 0.2^{1} = 1.2"),
        ("sum(v - k for v in xs if v > k)", r"\sum_{x_{i} > k} (x_{i} - k) = 2 - 1 + 6 - 1 = 6"),
        ("n - k if n > k else k", "n - k = 25 - 1 = 24"),
        ("n < k", r"n \ge k \text{, since } 25 \ge 1"),
        ("2 * 3", r"2 \times 3 = 6"),
    ],
)
def test_a_rule_comes_before_its_working(library, step, latex):
    assert generator.show("mine/it", libraries=library(text(step))).solution == f"${latex}$"


@pytest.mark.parametrize(
    ("step", "general"),
    [
        ("sum(v for v in xs) / sum(v for v in ys)", r"\frac{\sum x_{i}}{\sum \text{ys}_{i}}"),
        ("sum(a * b for a, b in zip(xs, ys))", r"\sum x_{i} \times \text{ys}_{i}"),
        ("sum(n for n in xs) / n", r"\frac{\sum x_{i}}{n}"),
        ("sum(v for v in xs if v - 1)", r"\sum_{x_{i} - 1 \ne 0} x_{i}"),
        ("xs[0] + sum(xs[j] for j in range(1, 3))", r"x_{1} + \sum_{j = 1}^{2} x_{j + 1}"),
        ("sum(xs[j - 1] for j in range(1, k + 2))", r"\sum_{j = 1}^{k + 1} x_{j}"),
        ("sum(xs[2 - j] for j in range(2))", r"\sum_{j = 0}^{1} x_{2 - j + 1}"),
        ("sum(v**2 for v in xs[1:])", r"\sum_{i = 2}^{3} x_{i}^{2}"),
        ("prod(xs[:-1])", r"\prod_{i = 1}^{2} x_{i}"),
        (
            "sum(sum(xs[a] * b for b in range(2)) for a in range(3))",
            r"\sum_{a = 0}^{2} \sum_{b = 0}^{1} x_{a + 1}\,b",
        ),
        ("[root * 2 for root in [n, root]][0]", r"\text{root} \times 2"),
    ],
)
def test_a_rule_keeps_its_lists_and_limits(library, step, general):
    solution = generator.show("mine/it", libraries=library(text(step))).solution
    assert solution.startswith(f"${general} = ")


@pytest.mark.parametrize(
    "step",
    [
        "sum(xs[j] for j in range(0, 3, 2))",
        "sum(xs[j - 1] for j in range(2))",
        "sum(v * p for v in [1, 4])",
        "sum(v for v in sorted(xs)[1:])",
        "sum(sum(a * b for a in xs) for b in ys)",
        "sum(a * b for a in xs for b in ys)",
        "sum(v > k for v in xs)",
        "position(xs, 6)",
        "k + sum(k for k in range(3))",
        "sum(i * v for v in xs)",
        "p1 + p_1",
        "x1 + xs[0]",
        "e * exp(k)",
    ],
)
def test_a_step_with_no_true_rule_prints_its_working(library, step):
    template = text(step) + r"  $\var{shown | work}$"
    _, ruled, _, worked, _ = generator.show("mine/it", libraries=library(template)).solution.split(
        "$"
    )
    assert ruled == worked


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("poisson(k)", 'density_formula(X, letter="k", symbols=True)'),
        ("poisson(x)", "density_formula(X, symbols=True)"),
        ("uniform(0, x)", "density_range(X, symbols=True)"),
        ("uniform(p1, p_1)", "density_formula(X, symbols=True)"),
        ("exponential(e)", "density_formula(X, symbols=True)"),
        ("exponential(theta)", r'density_formula(X, letter="\\theta")'),
    ],
)
def test_a_density_refuses_one_letter_for_two_things(library, line, call):
    with pytest.raises(generator.TemplateError, match="would stand for both"):
        generator.show("mine/it", libraries=library(text(line=line, question=rf"$\var{{{call}}}$")))


@pytest.mark.parametrize(
    ("line", "options", "formula", "span"),
    [
        ("custom(2 * (x - k) / 9, k, 4)", "", r"\frac{2\,(x - 1)}{9}", r"1 \le x \le 4"),
        ("exponential(rate=rate_a)", ', letter="t"', r"0.5\,e^{-0.5\,t}", r"t \ge 0"),
        ("uniform(k, x) if k else poisson(1)", "", r"\frac{1}{3}", r"1 \le x \le 4"),
        ("poisson(sigma)", "", r"\frac{3^{x}\,e^{-3}}{x!}", r"x = 0, 1, \dots"),
        ("beta(k, sigma)", "", r"\frac{(1 - x)^{2}}{\operatorname{B}(1, 3)}", r"0 \le x \le 1"),
        ("observed(uniform(0, theta), xs)", "", r"\frac{1}{\theta}", r"0 \le x \le \theta"),
        (
            "binomial(n, p)",
            ", symbols=True",
            r"\binom{n}{x}\,p^{x}\,(1 - p)^{n - x}",
            r"x = 0, 1, \dots, n",
        ),
        (
            "custom(x if x < k else 2 - x, 0, 2)",
            "",
            r"\begin{cases} x & \text{if } x < 1 \\ 2 - x & \text{otherwise} \end{cases}",
            r"0 \le x \le 2",
        ),
    ],
)
def test_a_question_prints_the_models_density(library, line, options, formula, span):
    words = rf"$\var{{density_formula(X{options})}}$ for \var{{density_range(X{options})}}"
    question = generator.show("mine/it", libraries=library(text(line=line, question=words)))
    assert question.question == f"${formula}$ for ${span}$"
    check_compiles([question])


ORACLES = {
    "bernoulli(p)": stats.bernoulli(0.2),
    "binomial(n, p)": stats.binom(25, 0.2),
    "poisson(sigma)": stats.poisson(3),
    "geometric(p)": stats.geom(0.2),
    "hypergeometric(5, sigma, x)": stats.hypergeom(8, 5, 4),
    "uniform(k, x)": stats.uniform(1, 3),
    "normal(x, sigma)": stats.norm(4, 3),
    "exponential(rate_a)": stats.expon(scale=2),
    "laplace(x, sigma)": stats.laplace(4, 3),
    "beta(2.5, sigma)": stats.beta(2.5, 3),
    "custom(sigma * x**2, 0, 1)": stats.powerlaw(3),
}


@pytest.mark.usefixtures("budget")
def test_every_formula_and_range_is_scipys(library):
    assert {line.partition("(")[0] for line in ORACLES} == {
        name for name, family in DISTRIBUTIONS.items() if family.textbook
    }
    for line, oracle in ORACLES.items():
        template = compile_template(Catalog([library(text(line=line))]).find("mine/it").source)
        scope = blank_page(Variant(template, Stream(line))).scope
        density = Density(scope, Expression("X"), None, None)
        formula, *ends = map(density.expression, density.shape[:3])
        assert tuple(end.evaluate(scope) for end in ends) == oracle.support()
        for x in oracle.ppf([0.1, 0.6, 0.9]).tolist():
            x, height = (int(x), oracle.pmf) if density.shape.is_count else (x, oracle.pdf)
            assert float(formula.evaluate(scope | {"$x": x})) == pytest.approx(height(x))


def test_a_variable_without_a_formula_is_refused(library):
    folder = library(text(line="categorical(xs)", question=r"\var{density_formula(X)}"))
    with pytest.raises(generator.TemplateError, match=r"(?s)line \d+: .*no formula.*probability_t"):
        generator.show("mine/it", libraries=folder)


def test_symbols_for_a_rule_leave_a_number_template_as_it_was(library):
    template = r"""
        title: T
        params: {z: 1.96, s: 'between(2, 13)', n: 4}
        model: {M: 'mean_of(normal(0, s), n)'}
        steps: {error: s / sqrt(n), margin: z * error, variance: s**2 / n}
        checks: {variance: var(M)}
        symbols: {z: z, s: '\sigma', n: n, error: '\mathrm{SE}'}
        question: Take \var{z} errors of a mean of \var{n} values with sd \var{s}.
        parts: [{prompt: Find the margin., ask: z * sd(M), answer: margin}]
        solution: $\var{variance | rule}$, $\var{error | rule}$ and $\var{margin | rule}$
    """
    (report,) = generator.check_templates(library(template))
    assert (report.findings, report.variants) == ((), 12)


def test_a_symbol_that_is_a_fraction_takes_brackets_under_a_power():
    assert binding_of(r"\frac{k}{n}") == binding_of("k n") != binding_of("k")
