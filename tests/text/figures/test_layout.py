"""No label overlaps another or leaves its figure, measured in Chromium."""

import random

import pytest

from tests.support.browser import chromium, page  # noqa: F401
from tests.text.figures.test_figures import Drawn

WORDS = [
    "Ill",
    "Not flagged",
    "Flagged by the second of two independent scanners",
    "WWWWMMMMWWWWMMMMWWWWMMMM",
    'R&D <"new">',
    r"$\theta \le \frac{1}{2}$",
    "陽性の検査結果",
    "Überprüfungsergebnis",
    "",
]
NAMES = ["A", "W", "X1", "Rain", "Wet_grass", "Earthquake", "MMMMMMMMMMMMMMMMMMMMMM", "Z"]
CHANCES = ["0.005", "0.5", "0.95", "0.999", "1/3", "1/7000", "0.12345", "exp(-1)", "0.3", "1", "0"]

FAULTS = """() => [...document.querySelectorAll("svg")].flatMap((svg, at) => {
    const frame = svg.getBoundingClientRect(), faults = [];
    // A text's box has a little air above and below its letters.
    const boxes = [...svg.querySelectorAll("text, path")].map(element => {
        const {left, right, top, bottom, height} = element.getBoundingClientRect();
        const air = element.tagName == "text" ? height * 0.12 : 0;
        return {left, right, top: top + air, bottom: bottom - air, text: element.textContent};
    });
    boxes.forEach((a, index) => {
        if (a.left < frame.left || a.right > frame.right || a.top < frame.top
            || a.bottom > frame.bottom) faults.push([at, a.text, "leaves"]);
        for (const b of boxes.slice(0, index))
            if (a.text && b.text && a.left < b.right && b.left < a.right
                && a.top < b.bottom && b.top < a.bottom) faults.push([at, a.text, b.text]);
    });
    return faults;
})"""


def branching(rng):
    p, q, r, s = rng.choices(CHANCES, k=4)
    size = rng.choice([2, 2, 3, 5])
    first = (
        f"bernoulli({p})"
        if size == 2
        else f"categorical(range({size}), shares([1, 1, 90, 200, 1][:{size}]))"
    )
    model = f"A: {first}; B: bernoulli({q} if A else {r}); C: bernoulli({s} if B else 0.5)"
    figure, count = rng.choice(
        [("probability_tree", 2), ("probability_tree", 3), ("unit_square", 2)]
    )
    labels = [rng.choices(WORDS, k=k) for k in (size, 2, 2)[:count]]
    labelled = f", labels={labels!r}" * (rng.random() < 0.7)
    return model, f"{figure}({', '.join('ABC'[:count])}, highlight=B{labelled})"


def graph(rng):
    names = rng.sample(NAMES, rng.randint(1, 7))
    parents = ([other for other in names[:at] if rng.random() < 0.35] for at in range(7))
    lines = (
        f"{n}: {' or '.join(p) or 'bernoulli(0.5)'}" for n, p in zip(names, parents, strict=False)
    )
    return "; ".join(lines), f"network(given={names[0]}, mark={names[-1]})"


def bars(rng):
    name, k = rng.choice(NAMES), rng.randint(0, 20)
    line = rng.choice(
        [
            f"binomial({rng.randint(1, 30)}, {rng.choice(CHANCES)})",
            f"poisson({rng.choice([0.01, 0.5, 3, 12, 80])})",
            f"geometric({rng.choice([0.05, 0.3, 0.99])})",
            f"categorical({rng.sample([-2500, -1, 0, 0.125, 1, 2, 3, 10**6], rng.randint(1, 8))})",
            f"categorical({[10**6 + 12345 * step for step in range(rng.randint(2, 14))]})",
            f"mean_of(categorical([1, 2, 6]), {rng.randint(2, 7)})",
            f"categorical({rng.sample(WORDS, 4)!r})",
        ]
    )
    event = f"{name} == 'Ill'" if "'" in line else f"{k} <= {name} <= {k + rng.randint(0, 2)}"
    return f"{name}: {line}", f"pmf_bars({name}, highlight={event})"


def density(rng):
    name, centre, scale = (
        rng.choice(NAMES),
        rng.choice([0, -3, 250000]),
        rng.choice([0.002, 1, 700]),
    )
    line, centre, scale = rng.choice(
        [
            (f"normal({centre}, {scale})", centre, scale),
            (f"laplace({centre}, {scale})", centre, scale),
            (f"uniform({centre}, {centre} + {scale})", centre, scale / 3),
            (f"exponential(1 / {scale})", scale, scale),
            (f"beta({rng.choice([0.5, 1, 2, 90])}, {rng.choice([0.7, 1, 3, 40])})", 0.5, 0.2),
        ]
    )
    low = f"{centre} + {scale} * {rng.choice(['-9', '-3', '-1/3', '0', '0.01', '2**0.5', '5'])}"
    high = f"{low} + {scale} * {rng.choice([0.001, 0.2, 2])}"
    event = rng.choice([f"{name} > {low}", f"{low} < {name} < {high}"])
    return f"{name}: {line}", f"density_curve({name}, shade={event})"


def likelihood(rng):
    scale, heads = rng.choice([0.003, 1, 4000]), rng.randint(0, 9)
    data = f"[{scale} * x for x in {rng.sample(range(1, 30), 3)}]"
    model, prior = rng.choice(
        [
            (f"t: unknown(0, inf); D: observed(exponential(t), {data})", False),
            (f"t: unknown(0, inf); D: observed(uniform(0, t), {data})", False),
            (f"t: unknown(-inf, inf); D: observed(laplace(t, {scale}), {data})", False),
            (f"t: beta({rng.randint(1, 9)}, 2); D: observed(binomial(9, t), {heads})", True),
            (f"t: laplace(0, {scale}); D: observed(normal(t, 9 * {scale}), {data})", True),
            (f"t: unknown(0, 60, whole=True); D: observed(binomial(t, 0.37), {heads})", False),
            (f"t: categorical([0.11, 0.12, 0.9]); D: observed(binomial(9, t), {heads})", True),
        ]
    )
    return model, f"likelihood_curve(t, prior={prior}, label={rng.choice(['λ', *WORDS])!r})"


@pytest.mark.parametrize("make", [branching, graph, bars, density, likelihood])
def test_labels_keep_apart_and_inside(page, make):  # noqa: F811
    rng = random.Random(1)
    cases = [make(rng) for _ in range(80)]
    figures = [
        Drawn(*case, question=make is not likelihood and at % 4 == 0)
        for at, case in enumerate(cases)
    ]
    page.set_content("".join(f"<p>{figure.svg}</p>" for figure in figures))
    # DejaVu Serif, where it is installed, is the widest face that `serif` commonly means.
    for family in ("Georgia, serif", "'DejaVu Serif', serif"):
        page.add_style_tag(content=f"svg {{ font-family: {family} }}")
        assert [(*cases[at], *fault) for at, *fault in page.evaluate(FAULTS)] == []
    assert max(int(figure.root.get("width")) for figure in figures) <= 340
