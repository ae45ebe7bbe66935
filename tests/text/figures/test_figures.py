"""Figures say what the model says, and no more than a question may."""

import math
import random
import re
import subprocess
import sys
from itertools import combinations, pairwise
from xml.etree.ElementTree import fromstring

import pytest
from pypdf import PdfReader
from scipy import stats

import generator
from generator.base.errors import TemplateError
from generator.base.numbers import Fraction, from_text
from generator.language import limits
from generator.language.expression import Expression
from generator.solver.model import MODEL_FUNCTIONS, Model
from generator.solver.search import optimum
from generator.solver.solver import Solver
from generator.text.figures.graph_layout import along, lay_out
from generator.text.page import Page
from generator.text.vocabulary import TEXT_FUNCTIONS

TEST = "A: bernoulli(0.005); B: bernoulli(0.95 if A else 0.08)"
COIN = "p: beta(5, 5); D: observed(binomial(10, p), 8)"


class Drawn:
    @limits.budget()
    def __init__(self, model, call, question=False, answers=(), **params):
        lines = (line.split(": ", 1) for line in model.split("; "))
        parsed = [(tuple(a.split(", ")), Expression(b, MODEL_FUNCTIONS)) for a, b in lines]
        page = Page(Solver(Model(parsed), params).scope, {})
        page.is_question, page.answer_places = question, dict(answers)
        self.alt = Expression(call, TEXT_FUNCTIONS).evaluate(page.scope).text.split("](figure")[0]
        (self.svg,) = page.figures.values()
        self.root = fromstring(self.svg)
        self.texts = ["".join(text.itertext()) for text in self.root.findall(".//{*}text")]
        self.bold = ["".join(t.itertext()) for t in self.root.findall(".//{*}text[@font-weight]")]

    def path(self, attribute, value):
        return self.root.find(f".//{{*}}path[@{attribute}='{value}']").get("d")

    def points(self, attribute, value):
        first = self.path(attribute, value).split("M")[1]
        x, y, *steps = map(float, re.findall(r"-?[\d.]+", first))
        points = [(x, y)]
        for across, down in zip(steps[::2], steps[1::2], strict=True):
            points.append((points[-1][0] + across, points[-1][1] + down))
        return points

    def value_at(self, x):
        """Read the axis as a reader would, from its first and last labels."""
        labels = [
            (float(text.get("x")), float(text.text.replace("−", "-").replace(",", "")))
            for text in self.root.findall(".//{*}text[@y='17']")
        ]
        (x0, first), (x1, last) = min(labels), max(labels)
        return first + (last - first) * (x - x0) / (x1 - x0)


def numbers(text):
    return set(re.findall(r"\d[\d./]*\d", text))


def test_a_tree_has_conditional_chances_on_branches_and_joint_ones_at_leaves():
    tree = Drawn(TEST, "probability_tree(A, B, highlight=B)")
    chances = {"0.005", "0.995", "0.95", "0.05", "0.08", "0.92"}
    assert numbers(" ".join(tree.texts)) == chances | {"0.00475", "0.00025", "0.0796", "0.9154"}
    assert tree.bold == ["0.00475", "0.0796"]
    assert "not A (0.995), then B (0.08, joint 0.0796, highlighted)" in tree.alt


def test_a_highlight_may_be_any_event_that_the_leaves_settle():
    model = TEST + "; Wrong: A != B"
    assert Drawn(model, "probability_tree(A, B, highlight=Wrong)").bold == ["0.00025", "0.0796"]


def test_a_rounded_label_is_marked_and_has_the_digits_of_the_key():
    assert "≈ 0.05631" in Drawn(TEST, "probability_tree(B, A)").texts
    answers = {Fraction(475, 8435): 3}
    assert "≈ 0.056" in Drawn(TEST, "probability_tree(B, A)", answers=answers).texts


def test_rounding_never_makes_a_chance_certain():
    model = "A: bernoulli(1 / 300000); B: bernoulli(0.5)"
    assert "≈ 0.99999667" in Drawn(model, "probability_tree(A, B)").texts
    assert (
        "area ≈ 1"
        in Drawn("X: normal(0, 1)", "density_curve(X, shade=X < 9)", answers={1: 0}).texts
    )


@pytest.mark.parametrize("figure", ["probability_tree", "unit_square"])
@pytest.mark.parametrize(
    ("model", "order", "shown"),
    [
        (TEST, "A, B", {"0.005", "0.95", "0.08"}),
        (TEST, "B, A", set()),
        ("A: bernoulli(p); B: bernoulli(0.9 if A else 1 - q)", "A, B", {"0.25", "0.9", "0.85"}),
        ("A, B: joint([0.1, 0.1, 0.5, 0.3])", "A, B", set()),
        (TEST + "; C: bernoulli(0.3 if B else 0.6)", "A, C", {"0.005"}),
        ("A: bernoulli(3 / 8); B: bernoulli(p * q)", "A, B", set()),
    ],
)
def test_a_question_shows_only_the_chances_that_the_model_states(figure, model, order, shown):
    call = f"{figure}({order}, highlight=A)"
    drawn = Drawn(model, call, question=True, p=Fraction(1, 4), q=Fraction(17, 20))
    assert numbers(" ".join(drawn.texts)) == numbers(drawn.alt) == shown


@pytest.mark.parametrize(
    ("model", "call"),
    [
        ("X: binomial(4, 0.5)", "pmf_bars(X, highlight=X == 2)"),
        ("X: poisson(9)", "pmf_bars(X, highlight=X > 11)"),
        ('X: categorical(["a", "b"], [0.3, 0.7])', 'pmf_bars(X, highlight=X == "a")'),
        ("X: normal(172, 7)", "density_curve(X, shade=X > 181)"),
    ],
)
def test_bars_and_densities_show_chances_only_outside_a_question(model, call):
    asked, solved = Drawn(model, call, question=True), Drawn(model, call)
    assert "0." not in " ".join([*asked.texts, asked.alt])
    assert "0." in " ".join(solved.texts)
    assert "0." in solved.alt


def test_the_areas_of_a_square_are_true_to_scale():
    square = Drawn(TEST, "unit_square(A, B)")
    cells = re.findall(r"M[\d.]+ ([\d.]+)h([\d.]+)V([\d.]+)", square.svg)
    areas = sorted(float(wide) * (float(bottom) - float(top)) for top, wide, bottom in cells)
    shares = [area / sum(areas) for area in areas]
    assert shares == pytest.approx([0.00025, 0.00475, 0.0796, 0.9154], rel=0.02)


@pytest.mark.parametrize(
    ("model", "oracle"),
    [
        ("X: binomial(30, 0.4)", stats.binom(30, 0.4)),
        ("X: poisson(9.5)", stats.poisson(9.5)),
        ("X: geometric(0.1)", stats.geom(0.1)),
    ],
)
def test_bars_have_the_heights_of_the_distribution(model, oracle):
    chart = Drawn(model, "pmf_bars(X, highlight=X >= 13)")
    tallest, covered = max(oracle.pmf(range(40))), 0
    for opacity, is_chosen in ((".85", True), (".28", False)):
        for x, top in re.findall(r"M([\d.]+) 0V-([\d.]+)", chart.path("opacity", opacity)):
            value = round(chart.value_at(float(x)))
            assert (value >= 13) == is_chosen
            assert float(top) == pytest.approx(84 * oracle.pmf(value) / tallest, abs=0.1)
            covered += oracle.pmf(value)
    assert covered > 0.99
    assert f"total ≈ {oracle.sf(12):.4g}" in chart.texts


@pytest.mark.parametrize(
    ("line", "oracle", "low", "high"),
    [
        ("normal(172, 7)", stats.norm(172, 7), 160, 180),
        ("normal_approx(binomial(100, 0.2))", stats.norm(20, 4), 14.5, 25.5),
        ("exponential(0.25)", stats.expon(scale=4), 2, 6),
        ("uniform(2, 9)", stats.uniform(2, 7), 3, 4.5),
        ("laplace(-3, 2)", stats.laplace(-3, 2), 0, 1),
        ("beta(8, 3)", stats.beta(8, 3), 0.5, 0.8),
        ("beta(0.5, 0.5)", stats.beta(0.5, 0.5), 0.2, 0.7),
        ("custom(3 / x**4, 1, inf)", stats.pareto(3), 1.2, 1.5),
    ],
)
def test_a_density_is_shaded_between_its_limits(line, oracle, low, high):
    curve = Drawn(f"X: {line}", f"density_curve(X, shade={low} < X and X < {high})")
    assert f"area ≈ {oracle.cdf(high) - oracle.cdf(low):.4g}" in curve.texts
    assert {str(low), str(high)} <= set(curve.bold)
    shaded = [(curve.value_at(x), -y) for x, y in curve.points("opacity", ".3")[1:-1]]
    slack = 1.5 * (curve.value_at(1) - curve.value_at(0))
    assert (shaded[0][0], shaded[-1][0]) == pytest.approx((low, high), abs=slack)
    scale = shaded[0][1] / oracle.pdf(low)
    assert shaded[0][1] > 5
    assert [y for _, y in shaded] == pytest.approx(
        [scale * oracle.pdf(x) for x, _ in shaded], abs=2
    )


@pytest.mark.parametrize(
    ("shade", "words"),
    [
        ("X < 90 or X > 110", "below 90 and above 110. The shaded area is ≈ 0.3173"),
        ("Far", "below 87.5 and above 112.5. The shaded area is ≈ 0.2113"),
        ("not X > 100", "below 100. The shaded area is ≈ 0.5"),
        ("[X > 90, X > 120]", "above 120. The shaded area is ≈ 0.02275"),
        ("X > 170", "above 170. The shaded area is ≈ 1.28 × 10⁻¹²"),
    ],
)
def test_any_event_on_the_variable_can_be_shaded(shade, words):
    model = "X: normal(100, 10); Far: abs(X - 100) > 12.5"
    assert Drawn(model, f"density_curve(X, shade={shade})").alt.endswith(f"shaded {words}.")


def test_a_mixture_is_drawn_whole():
    model = "A: bernoulli(0.3); X: normal(10 if A else 0, 1)"
    assert "area ≈ 0.3" in Drawn(model, "density_curve(X, shade=X > 5)").texts


@pytest.mark.parametrize(
    ("bounds", "line", "data", "oracle", "peak"),
    [
        ("0, inf", "exponential(t)", [1, 2, 4, 3], lambda t: stats.expon(scale=1 / t), 0.4),
        ("0, inf", "uniform(0, t)", [1, 4.2, 3], lambda t: stats.uniform(0, t), 4.2),
        ("-inf, inf", "laplace(t, 2)", [11, 17, 13], lambda t: stats.laplace(t, 2), 13),
        ("0, inf", "normal(0, t**0.5)", [-2.5, 2.5] * 2, lambda t: stats.norm(0, t**0.5), 6.25),
        ("0, inf", "normal(t, 1)", [-2, -1], lambda t: stats.norm(t, 1), 0),
        ("-inf, inf", "normal(t, sd)", [1001, 1005], lambda t: stats.norm(t, 2), 1003),
    ],
)
def test_a_likelihood_has_its_shape_and_its_maximum(bounds, line, data, oracle, peak):
    def log_likelihood(t):
        return oracle(t).logpdf(data)

    model = f"t: unknown({bounds}); sd: unknown(0, inf); D: observed({line}, {data})"
    curve = Drawn(model, "likelihood_curve(t)", answers={from_text(str(peak)): 2})
    assert curve.bold == [f"MLE = {peak}"]
    points, top = curve.points("stroke-width", "1.6"), sum(log_likelihood(peak))
    assert points[-1][1] > -10
    for (x0, y0), (x1, y1) in pairwise(points):
        x, y = x0 + (x1 - x0) / 4, y0 + (y1 - y0) / 4
        nearby = [max(curve.value_at(x + shift), 1e-9) for shift in (-1, 0, 1)]
        heights = [84 * math.exp(sum(log_likelihood(t)) - top) for t in nearby]
        assert min(heights) - 2 <= -y <= max(heights) + 2


def test_a_prior_adds_the_posterior_and_its_maximum():
    both = Drawn(COIN, "likelihood_curve(p, prior=True)")
    assert both.bold == ["MAP ≈ 0.6667", "MLE ≈ 0.8"]
    for style, peak in ((("stroke-dasharray", "5 3"), 0.8), (("stroke-width", "1.6"), 2 / 3)):
        x, _ = min(both.points(*style)[2:], key=lambda point: point[1])
        assert both.value_at(x) == pytest.approx(peak, abs=0.01)
    assert Drawn(COIN, "likelihood_curve(p)").bold == ["MLE ≈ 0.8"]
    lasso = "w: laplace(0, 0.2); D: observed(normal(w, 1), [0.5, 1.2, 0.1])"
    assert Drawn(lasso, "likelihood_curve(w, prior=True)").bold == ["MAP = 0", "MLE ≈ 0.6"]


def test_noise_in_a_maximum_changes_no_byte(monkeypatch):
    lasso = "w: laplace(0, 0.003); D: observed(normal(w, 0.027), [0.018, 0.048, 0.045])"
    maximise, drawings = optimum.maximise, set()
    for noise in (0, 1e-19, -3e-14):

        def noisy(*arguments, noise=noise, **named):
            best, height = maximise(*arguments, **named)
            return {"w": best["w"] + noise}, height

        monkeypatch.setattr(optimum, "maximise", noisy)
        drawings.add(Drawn(lasso, "likelihood_curve(w, prior=True)").svg)
    assert len(drawings) == 1


def test_a_likelihood_curve_does_not_search_again(monkeypatch):
    searches, maximise = [], optimum.maximise
    monkeypatch.setattr(
        optimum, "maximise", lambda *a, **k: searches.append(1) or maximise(*a, **k)
    )
    Drawn(
        "t: unknown(0, inf); D: observed(poisson(t), [2, 5])", "[argmax(t), likelihood_curve(t)][1]"
    )
    assert len(searches) == 1


def test_a_network_names_its_arrows_and_its_special_nodes():
    model = "Rain: bernoulli(0.2); Hose: bernoulli(0.1); Wet_grass: Rain or Hose"
    graph = Drawn(model, 'network(given="Wet_grass", mark=[Rain, Hose])')
    assert graph.texts == ["Rain", "Hose", "Wet grass"]
    assert graph.alt.endswith(
        "arrows from Rain to Wet grass and Hose to Wet grass. "
        "Shaded: Wet grass. Outlined in bold: Rain and Hose."
    )
    assert graph.path("opacity", ".25").count("M") == 1
    assert graph.path("stroke-width", "2.4").count("M") == 2


def test_every_arrow_joins_its_own_nodes_and_passes_through_none():
    chance = random.Random(4)
    for _ in range(60):
        count, density = chance.randint(1, 7), chance.choice([0.25, 0.4, 0.6, 1])
        arrows = [pair for pair in combinations(range(count), 2) if chance.random() < density]
        nodes, curves = lay_out([chance.choice([0, 0, 15, 35]) for _ in range(count)], arrows)

        def touched(point, nodes=nodes):
            return [at for at, node in enumerate(nodes) if node.distance(point) < 2]

        assert sorted((*touched(start), *touched(end)) for start, _, end in curves) == arrows
        points = [along(curve, step / 60) for curve in curves for step in range(61)]
        assert all(node.distance(point) > 0 for node in nodes for point in points)


@pytest.mark.parametrize(
    ("model", "call", "message"),
    [
        (TEST, "probability_tree(A)", "two or three"),
        (TEST, "unit_square(A)", "wrong arguments"),
        (TEST + "; C: bernoulli(0.5)", "unit_square(A, B, highlight=C)", "must be settled"),
        ("A: binomial(9, 0.5); B: binomial(9, 0.5)", "probability_tree(A, B)", "36 outcomes"),
        (TEST, "network(given=3)", "names of variables"),
        ("X: normal(0, 1)", "pmf_bars(X)", "separate values"),
        ("X: poisson(2)", "density_curve(X)", "continuous distribution of its own"),
        ("M: normal(0, 1); X: normal(M, 1)", "density_curve(X)", "of its own"),
        ("X: normal(0, 1); Y: normal(0, 1)", "density_curve(X, shade=X > Y)", "`X` alone"),
        (COIN, "density_curve(p)", "observed data change"),
        (COIN, "likelihood_curve(D)", "numerical parameter"),
        (
            COIN.replace("beta(5, 5)", "unknown(0, 1)"),
            "likelihood_curve(p, prior=True)",
            "no prior",
        ),
    ],
)
def test_what_cannot_be_drawn_is_refused(model, call, message):
    with pytest.raises(TemplateError, match=message):
        Drawn(model, call)


def test_a_question_cannot_hold_a_likelihood_curve():
    with pytest.raises(TemplateError, match="cannot be part of a question"):
        Drawn(COIN, "likelihood_curve(p)", question=True)


def test_words_stay_text():
    labels = (("<b>&\"'\x07", r"$\alpha^2$"), (r"\\(x\\)", "[sound:a]"))
    tree = Drawn(TEST, "probability_tree(A, B, labels=words)", words=labels)
    assert {"<b>&\"'", "α²", r"\(x\)", "[sound:a]"} <= set(tree.texts)
    assert not re.search(r"<b>|\\\(|\[sound", tree.svg)


@pytest.mark.parametrize(
    ("model", "call"),
    [
        (TEST, "probability_tree(A, B, highlight=B)"),
        (TEST, "unit_square(A, B, highlight=B)"),
        (TEST + "; C: A and B; D: C; F: D and A; G: B and F", "network(given=C, mark=[A, G])"),
        ("X: binomial(30, 0.5)", "pmf_bars(X, highlight=X > 17)"),
        ("X: normal(172, 7)", "density_curve(X, shade=X > 160)"),
        (COIN, "likelihood_curve(p, prior=True)"),
    ],
)
def test_a_figure_is_small_and_needs_nothing_from_its_page(model, call):
    drawn = Drawn(model, call)
    assert len(drawn.svg.encode()) < 2000
    assert int(drawn.root.get("width")) <= 340
    assert int(drawn.root.get("height")) <= 170
    assert not re.search(r"var\(|\bid=|class=|\bstyle=(?<!-style=)|href", drawn.svg)
    assert set(re.findall(r'(?:fill|stroke)="([^"]*)"', drawn.svg)) == {"currentColor", "none"}


def test_labels_can_be_read_back_from_the_printed_key(library, tmp_path):
    folder = library(r"""
        title: A tail
        params: {cutoff: 'between(180, 181)'}
        model:
          A: bernoulli(0.25)
          B: bernoulli(0.9 if A else 0.2)
          X: normal(172, 7)
        question: Heights are normal.
        parts: [{prompt: Find it., ask: P(X > cutoff), answer: 1 - phi((cutoff - 172) / 7)}]
        solution: |
          \var{probability_tree(A, B, labels=[["R&D <1>", "$\\theta_1$"], ["Up", "Down"]])}
          \var{density_curve(X, shade=X > cutoff)}
    """)
    made = generator.generate(templates="mine/it", n=1, seed=1, libraries=folder)
    (key,) = (file for file in generator.write(made, "pdf", tmp_path / "out") if file.has_answers)
    text = "".join("".join(page.extract_text().split()) for page in PdfReader(key.path).pages)
    assert all(label in text for label in ("R&D<1>", "θ₁", "0.225", "area≈0."))


def test_a_run_without_figures_loads_none():
    code = (
        "import sys, generator.text.vocabulary; print([m for m in sys.modules if '.figures.' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
