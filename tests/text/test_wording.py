"""Whatever learners read, and no template wrote, comes from the one file of words."""

import re
import subprocess
import sys
from xml.etree import ElementTree

from generator.text.wording import phrases
from tests.support.paths import ROOT
from tests.support.pdf_records import page_texts

SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for pattern in ("*.py", "*.js", "*.jinja")
    for path in (ROOT / "generator").rglob(pattern)
)
SECTIONS = "|".join({key.partition(".")[0] for key in phrases()})


def test_every_phrase_that_is_named_exists_and_every_one_is_used():
    named = set(re.findall(rf"""(?:["']|\{{\{{)((?:{SECTIONS})\.\w+)(?=["',}}])""", SOURCE))
    named = {key for key in named if not key.endswith((".js", ".css"))}
    assert named <= phrases().keys()
    put_together = ("deck.", "answer.instruction_")
    assert {key for key in phrases() if not key.startswith(put_together)} <= named


IN_ANOTHER_LANGUAGE = r"""
import re, sys
from generator.text.wording import phrases

def greek(text):
    return re.sub(r"(\{.*?\}|<.*?>|\$.*?\$)|[A-Za-z]+", lambda found: found[1] or "ω", text)

for key, phrase in phrases().items():
    phrases()[key] = greek(phrase) if isinstance(phrase, str) else [*map(greek, phrase)]
phrases()["page.language"] = "el"
phrases()["number.decimal_mark"], phrases()["number.thousands"] = ",", "."

import generator
made = generator.generate(templates="mine/it", libraries=sys.argv[1], versions=2, seed=1, title="τ")
generator.write(made, "pdf,html,moodle", sys.argv[1], name="it")
"""
GREEK_TEMPLATE = r"""
title: τ
params: {p: "between(0.11, 0.19, 0.01)"}
model: {A: bernoulli(p), B: bernoulli(0.9 if A else 0.2), X: "normal(0, 1)"}
steps: {both: 0.9 * p, s: both / (both + 0.2 * (1 - p))}
question: λ \var{p} \var{p | pct} \var{[1, 2] | words}
parts:
  - {prompt: π, ask: "P(A, given=B)", answer: s, mistakes: [{value: p, why: μ}]}
  - {prompt: ρ, ask: P(A) > 0.5, answer: p > 0.5}
solution: |
  \var{s} $\var{s | work}$ \var{count_table(A, B)} \var{conditional_table(A, B)}
  \var{probability_table(A)} \var{probability_tree(A, B, highlight=B)} \var{unit_square(A, B)}
  \var{network(given=A)} \var{pmf_bars(A, highlight=A)} \var{density_curve(X, shade=X > 1.5)}
"""


def test_with_that_file_changed_no_english_word_or_decimal_point_is_left(library):
    folder = library(GREEK_TEMPLATE)
    subprocess.run([sys.executable, "-c", IN_ANOTHER_LANGUAGE, folder], check=True, cwd=ROOT)
    page = re.sub(r"(?s)<(style|script).*?</\1>", "", (folder / "it.html").read_text("utf-8"))
    quiz = ElementTree.parse(folder / "it-moodle.xml")
    shown = [quiz.findtext(f".//{tag}/text") for tag in ("generalfeedback", "name")]
    for html in (page, *shown):
        labels = re.findall(r'(?:alt|aria-label)="(.*?)"', html)
        shown = [*labels, re.sub(r"<[^>]*>|&#?\w+;|\\[a-z]+", " ", html)]
        assert_is_greek(" ".join(shown))
    for name in ("worksheet", "key"):
        text = " ".join(page_texts((folder / f"it-{name}.pdf").read_bytes()))
        assert_is_greek(re.sub(r"\b[0-9A-Fa-f]{6}\b", "", text))


def assert_is_greek(text):
    assert "ω" in text.lower()
    assert re.findall(r"[A-Za-z]{2,}|\b0\.\d+", text) == []
