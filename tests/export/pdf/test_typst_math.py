import json
import random
import re
import unicodedata
from collections import Counter
from html import unescape

import pytest
import typst

from generator.base.errors import TemplateError
from generator.export.pdf import typst_math
from generator.export.pdf.press import Press, document
from generator.export.pdf.typst_lines import joined
from generator.export.pdf.typst_math import atoms
from generator.text.latex.mathml import to_mathml
from tests.support.pdf_records import ASSETS, FONTS, page_texts

LEAVES = r"""x y W m 7 0.25 1{,}200 + - = \approx \le \times \cdot / , ; : ! ( ) [ ] | \{ \} \mid
\theta \Sigma \mu \infty \% \$ \# \_ \& \sum \prod \int \ln \max \neg \cap \Rightarrow \sim \,
\quad \text{so} \mathbb{R} \mathbf{w} \mathrm{d} \operatorname{SE} \dots \cdots \perp \top
\partial \Big( \bigr] < > * @ \iff \to \in"""
SHAPES = [
    r"\frac{A}{B}",
    r"\dfrac{A}{B}",
    r"\binom{A}{B}",
    r"{A}^{B}",
    r"{A}_{B}",
    r"{x}_{A}^{B}",
    r"\sqrt{A}",
    r"\sqrt[3]{A}",
    r"\overline{A}",
    r"\hat{A}",
    r"\underbrace{A}_{B}",
    r"\overset{A}{B}",
    r"\left( A \right]",
    r"\left. A \middle| B \right\}",
    r"\boxed{A}",
    r"\sum_{A}^{B}",
    r"\xrightarrow{A}",
    r"{A \atop B}",
    r"{\displaystyle A}",
    r"\begin{bmatrix} A & B \\ 1 \end{bmatrix}",
    r"\begin{cases} A & B \\ 0 & 1 \end{cases}",
    r"\begin{aligned} A &= B \\ &= 2 \end{aligned}",
    r"\begin{array}{l|r} A & B \\ \hline 1 & 2 \end{array}",
]
STRAYS = r"""{ } ^ _ & \\ ' " ` # $ ~ . \not \limits \left( \right) \text{ \hline \begin{matrix}
\end{matrix} \phantom \cancel \vec \underline \mathrel \hspace{-9em} \hspace{900cm} é \prescript
\sideset \color{red} \scriptstyle \tag{1} \begin{align} \end{align} \over \choose {}"""


def random_formula(rng, depth=2):
    def piece():
        if depth and rng.random() < 0.3:
            return re.sub(r"\b[AB]\b", lambda _: random_formula(rng, depth - 1), rng.choice(SHAPES))
        return rng.choice(LEAVES.split())

    return " ".join(piece() for _ in range(rng.randint(1, 5)))


def code(latex, display=True):
    return joined(atoms(latex, display)).code


def printed(formulas):
    """The text of each formula, read back from a PDF of its own."""
    press = Press()
    pages = (f"#page(width:auto,height:auto)[$ {code(latex)} $]" for latex in formulas)
    return [page_texts(press.compile(document("", "a4", 10, [page])).data)[0] for page in pages]


def letters_and_digits(text):
    return Counter(re.findall("[0-9A-Za-zα-ω]", unicodedata.normalize("NFKC", text)))


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\frac{3}{40}", "frac(3,40)"),
        (r"\binom{12}{5}", "binom(12,5)"),
        (r"\sqrt[4]{81}", "root(4,81)"),
        (r"2^{10}_3", "attach(2,br:3,tr:10)"),
        (r"\overline{12}", "overline(12)"),
        (r"\frac{}{2}", 'frac("",2)'),
        (r"3/8", r'3class("normal",\u{2f})8'),
        (r"\frac{1,2}{3;4}", r"frac(1\u{2c}2,3\u{3b}4)"),
        (r"\begin{aligned} 1 &= 2 \\ &= 3 \end{aligned}", r'1&\u{3d}2 \ ""&\u{3d}3'),
    ],
)
def test_structure(latex, expected):
    assert code(latex) == expected


def test_formulas_read_back_in_order():
    cases = {
        r"P(S \mid T) = 0.42": "P(S∣T)=0.42",
        r"\operatorname{SE} \approx 12{,}500": "SE≈12,500",
        r"pi + sin + dif": "pi+sin+dif",
        r"a -> b != c <= d": "a−>b!=c<=d",
        r"\left( 4 \right) + (5)": "(4)+(5)",
        r"\text{\#panic() \$x\$ // 1}": "#panic()$x$//1",
        r"\#read(x)": "#read(x)",
        r"2 \operatorname{SE}": "2SE",
    }
    texts = [unicodedata.normalize("NFKC", text).replace(" ", "") for text in printed(cases)]
    assert texts == list(cases.values())


def test_random_formulas_print_every_letter_and_digit_once():
    rng = random.Random(1)
    formulas = [random_formula(rng) for _ in range(150)]
    for latex, text in zip(formulas, printed(formulas), strict=True):
        leaves = unescape(re.sub("<[^>]*>", "", to_mathml(latex, True)))
        assert letters_and_digits(text) == letters_and_digits(leaves), latex


def test_estimates_are_never_far_below_the_measured_size():
    rng = random.Random(2)
    formulas = [random_formula(rng) for _ in range(300)]
    measures = "".join(f"measure($ {code(latex)} $).values().map(length.pt)," for latex in formulas)
    source = document("", "a4", 10, [f"#context metadata(({measures}))"])
    compiler = typst.Compiler(source.encode(), ASSETS, FONTS)
    sizes = json.loads(compiler.query("metadata", field="value", one=True))
    for latex, (width, height) in zip(formulas, sizes, strict=True):
        estimate = joined(atoms(latex, True))
        assert width / 10 <= 1.05 * estimate.width + 0.5, latex
        assert height / 10 <= 1.05 * estimate.height + 0.5, latex


def test_token_soup_is_refused_or_compiles():
    rng = random.Random(3)
    body = []
    for _ in range(4000):
        latex = " ".join(
            rng.choices(LEAVES.split() + 2 * STRAYS.split() + SHAPES, k=rng.randint(1, 6))
        )
        try:
            body.append(f"${code(latex, False)}$ $ {code(latex)} $\n\n")
        except TemplateError:
            continue
    assert len(body) > 500
    assert Press().compile(document("", "a4", 10, body)).pages > 10


def test_a_long_sum_folds_inside_its_fraction_instead_of_shrinking():
    terms = [str(number) for number in range(101, 141)]
    latex = rf"\frac{{{' + '.join(terms)}}}{{40}}"
    assert joined(atoms(latex, True)).width < 40
    assert re.findall(r"\d+", printed([latex])[0]) == [*terms, "40"]


def test_factors_side_by_side_are_never_stacked():
    terms = " + ".join(map(str, range(101, 141)))
    assert code(rf"\sqrt{{\frac12 \left( {terms} \right)}}").startswith("sqrt(frac(1,2)lr(")


def test_an_unknown_element_is_refused(monkeypatch):
    monkeypatch.setattr(typst_math, "to_mathml", lambda *_: "<math><mglyph>q</mglyph></math>")
    with pytest.raises(TemplateError, match="<mglyph>"):
        atoms("an element from a later converter")


def test_deep_nesting_is_refused():
    with pytest.raises(TemplateError, match="too deeply"):
        atoms(r"\sqrt{" * 60 + "2" + "}" * 60)
