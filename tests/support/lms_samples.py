"""Sets for the Moodle, Canvas and Word tests: the built-in templates, and awkward made-up ones."""

import re
import string
from dataclasses import replace
from decimal import Decimal
from functools import cache

import generator
from generator.base.records import Mistake, Slot, Version
from tests.support.parts import formula
from tests.support.pdf_records import CHOICE, SEED, SVG, YES_NO, number_part, question, set_of

FORMULA = formula(
    r"Find $\hat\lambda$.",
    r"\frac{n}{\sum_i x_i}",
    mistakes=(
        Mistake(r"\bar{x}", r"$\bar{x}$", r"That estimates the mean, $1/\lambda$."),
        Mistake(r"\frac{1}{n}", r"$\frac{1}{n}$", "That ignores the data."),
    ),
)
LOPSIDED = number_part("0.412", prompt="And after a second flag?", accept=("0.411", "0.416"))
TINY = number_part(
    "0.000032",
    instruction="Answer as a decimal, to 6 places; round only at the end.",
    accept=("0.000031", "0.000033"),
    mistakes=[("0.000041", "That leaves out a factor.")],
)
NEGATIVE = number_part("-2.500", prompt="Find the covariance.")
COUNT = number_part(
    "385",
    prompt="How many welds are needed?",
    instruction="Answer as a whole number.",
    accept=("385", "385"),
    mistakes=[(384, "Round up."), (20, r"That is $\sqrt{n}$.")],
)
FIGURES = {"a1.svg": SVG.format("cracked"), "b2.svg": SVG.format("flagged")}

AWKWARD = (
    r"<b>x</b> &amp; ]]> {1:NM:=4} {#1} } # ~ \} \# = %50% $$ \( \[ @@PLUGINFILE@@ "
    "`<w:br/>`{=openxml} ![](secret.png) [tex]"
)
AWKWARD_MARKDOWN = re.sub(f"[{re.escape(string.punctuation)}]", r"\\\g<0>", AWKWARD) + "\x01\ufffe"


@cache
def built_in(multiple_choice=False):
    return generator.generate("all", versions=2, seed=SEED, multiple_choice=multiple_choice)


def every_kind(versions=2, **changes):
    """Each kind of part alone, then all in one question, after a worked example."""
    parts = (number_part(), LOPSIDED, TINY, NEGATIVE, COUNT, YES_NO, CHOICE, FORMULA)
    mixed = question(
        2000,
        parts=parts,
        question="Welds are scanned.\n\n![A tree](a1.svg)\n\n- One in 50 is cracked.\n- $n = 9$.",
        solution="Follow the branches.\n\n![The tree again](b2.svg)\n\n1. Multiply.\n2. Add.",
        figures=FIGURES,
        needs_normal_table=True,
    )
    questions = (question(999), *(question(1000 + i, parts=(p,)) for i, p in enumerate(parts)))
    slots = (
        Slot("a/b", section="Warm-up", is_example=True),
        *(Slot("a/b", 1.5) for _ in parts),
        Slot("a/b", 10, "Longer problems"),
    )
    made = tuple(Version(str(n + 1), f"c0de0{n}", (*questions, mixed)) for n in range(versions))
    return set_of(slots=slots, **{"versions": made, "instructions": "No notes.", **changes})


def awkward():
    """AWKWARD in every place that holds a user's text, for one part and for several."""
    text, plain = AWKWARD_MARKDOWN, AWKWARD + "\x01"
    number = number_part(prompt=text, mistakes=[("0.9", text)])
    options = tuple(
        replace(option, text=f"%100% {text} {at}", why=text)
        for at, option in enumerate(CHOICE.options)
    )
    choice = replace(CHOICE, options=options, shown=options[1].text)
    questions = (
        question(question=text, solution=text, title=plain, parts=parts)
        for parts in [(number,), (choice,), (number, choice)]
    )
    slots = (Slot("a/b", section=plain),) * 3
    return set_of(*questions, slots=slots, title=plain, instructions=plain)


def asked(question_set):
    """For each slot that is not a worked example: the slot, and its question in each version."""
    return [
        (slot, [version.questions[index] for version in question_set.versions])
        for index, slot in enumerate(question_set.slots)
        if not slot.is_example
    ]


def right_and_wrong(part):
    """Numbers to type: the key and both bounds; each mistake and what lies just outside."""
    low, high = map(Decimal, part.accept)
    unit = Decimal(1).scaleb(-part.decimals)
    mistakes = [Decimal(mistake.shown) for mistake in part.mistakes]
    return [Decimal(part.shown), low, high], [*mistakes, low - unit, high + unit]


def wrong_texts(part):
    """What a part that is answered by picking must offer besides its answer."""
    if part.kind == "boolean":
        return ["No" if part.value else "Yes"]
    listed = [option.text for option in part.options if not option.correct]
    return listed or [mistake.shown for mistake in part.mistakes]


SETS = {
    "built-in": built_in,
    "built-in, multiple choice": lambda: built_in(multiple_choice=True),
    "every kind": every_kind,
    "awkward": awkward,
}


def figures_of(markdown, question):
    return re.findall(r"!\[.*?\]\((\w[\w.-]*)\)", markdown, re.DOTALL) if question.figures else []
