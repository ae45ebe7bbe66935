"""Sets built without the engine, so that the print tests control every word and number."""

import io
import random
import re
from dataclasses import replace
from pathlib import Path

import typst
from pypdf import PdfReader

from generator.base.records import Option, Question, QuestionSet, Slot, Version
from generator.export import ExportOptions
from generator.export.pdf import files as pdf
from tests.support import parts

ASSETS = Path(pdf.__file__).parent
FONTS = typst.Fonts(include_system_fonts=False)
SEED = "918273645546"
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="240" height="90" viewBox="0 0 240 90">'
    '<path d="M10 45L150 15M10 45L150 75" stroke="currentColor"/>'
    '<g font-family="Libertinus Serif, serif" font-size="14" fill="currentColor">'
    '<text x="160" y="20">{}</text><text x="160" y="80">sound</text></g></svg>'
)


def number_part(shown="0.161", **changes):
    usual = {
        "prompt": "What share of the flagged welds are cracked?",
        "instruction": "Give a decimal, to 3 places; round only at the end.",
        "exact": "19/118",
        "mistakes": [
            ("0.95", r"That is $P(+ \mid H)$. The question asks the reverse."),
            ("0.01", "That is the share of all welds, before the scan is read."),
        ],
    }
    return parts.number(shown, **usual | changes)


YES_NO = parts.boolean("Are $A$ and $B$ independent?", True)
CHOICE = parts.choice(
    "Which line most likely made it?",
    Option("the east line", False, "It makes the most welds, but few are cracked."),
    Option("the north line", True),
    Option("the west line", False),
)


def question(tag=1000, **changes):
    """`tag` appears in the question, and settles the answer."""
    shown = answer_for(tag)
    hits = tag % 89 + 10
    made = Question(
        "bayes/positive-test",
        "What a positive result means",
        1,
        str(tag),
        {},
        f"In batch {tag}, 1% of all welds are cracked. An ultrasound scan flags {hits}% of those "
        "and 5% of the rest. One weld is picked at random, and the scan flags it.",
        (number_part(shown),),
        rf"Write $H$ for a crack and $+$ for a flag. Then $P(H, +) = 0.{hits} \times 0.01$ and "
        rf"$P(+) = 0.00{hits} + 0.05 \times (1 - 0.01) = 0.0{hits}5$, so"
        "\n"
        r"$$P(H \mid +) = \frac{P(H, +)}{P(+)} = "
        rf"\frac{{0.00{hits}}}{{0.059}} \approx {shown}$$"
        "\nPicture 10,000 welds:\n\n| | flagged | passed | total |\n|---|--:|--:|--:|\n"
        f"| cracked | {hits} | {100 - hits} | 100 |\n| sound | 495 | 9,405 | 9,900 |\n"
        f"| total | {495 + hits} | {9505 - hits:,} | 10,000 |\n",
        {},
    )
    return replace(made, **changes)


def answer_for(tag):
    return f"0.{random.Random(tag).randrange(102, 948)}"


def set_of(*questions, slots=None, **changes):
    slots = slots or tuple(Slot(each.template) for each in questions)
    version = Version("1", "c0de01", questions)
    return replace(QuestionSet("Bayes' rule", SEED, "3f9a1c", "x", slots, (version,)), **changes)


def tag_for(version, slot):
    return 100_000 + 1000 * version + slot


def class_set(names, count=3, **changes):
    versions = tuple(
        Version(name, f"c{v:04}f", tuple(question(tag_for(v, i)) for i in range(count)), f"0{v}7")
        for v, name in enumerate(names)
    )
    return set_of(*versions[0].questions, **{"versions": versions, "from_roster": True, **changes})


def files(question_set, **options):
    return {out.suffix: out.data for out in pdf.render(question_set, ExportOptions(**options))}


def page_texts(data):
    pages = PdfReader(io.BytesIO(data)).pages
    return [" ".join(page.extract_text().replace("\u200b", "").split()) for page in pages]


def sheets_by_code(data):
    """The pages of a PDF, grouped by the sheet code in their footers."""
    groups = {}
    for text in page_texts(data):
        codes = re.findall(r"set \w+ · sheet (\w+)", text)
        groups.setdefault(codes[-1] if codes else None, []).append(text)
    return groups
