"""Small sets for the tests of cards and the practice page, and Anki's real importer."""

from dataclasses import replace

from anki.collection import ImportAnkiPackageRequest

from generator.base.records import Mistake, Option, Question, QuestionSet, Slot, Version
from generator.export import ExportOptions
from generator.export.cards import anki
from tests.support import parts

NUMBER = parts.number(
    "0.161",
    prompt="What is $P(H \\mid +)$?",
    value=19 / 118,
    instruction="Give a decimal, to 3 places.",
    exact="19/118",
    is_probability=True,
    mistakes=[("0.95", "That is the reverse, $P(+ \\mid H)$."), ("0.0095", "That is the joint.")],
)
BOOLEAN = parts.boolean(
    "Are they independent?", False, mistakes=(Mistake(True, "Yes", "The product differs."),)
)
CHOICE = parts.choice(
    "Which is likeliest?",
    Option("Urn A", False, "That is the prior's favourite."),
    Option("Urn B", True),
    Option("Urn C", False),
)
FORMULA = parts.formula("Find the estimate.", "k/n")
EVERY_KIND = (NUMBER, BOOLEAN, CHOICE, FORMULA)

_CELLS = "|" + " 0.123456 |" * 12
WIDE = (
    f"{_CELLS}\n|{'---|' * 12}\n{_CELLS}\n\n$$\\frac{{{' + '.join(['0.123'] * 20)}}}{{2}}$$\n\n"
    f"![A box](box.svg)\n\n{'long' * 30}"
)


def question(number=1, template="bayes/positive-test", parts=(NUMBER,), **changes):
    plain = Question(
        template=template,
        title=f"Method of {template}",
        level=2,
        variant=f"v{number}",
        params={},
        question=f"Story {number}.",
        parts=parts,
        solution=f"Working {number}.",
        figures={"box.svg": '<svg width="340" height="40" viewBox="0 0 340 40"></svg>'},
    )
    return replace(plain, **changes)


def pool(count, first=1, **changes):
    return [question(number, **changes) for number in range(first, first + count)]


def question_set(*pools, title="Bayes' rule"):
    """A set with a slot for each list of questions."""
    versions = tuple(
        Version(str(label), "code", questions)
        for label, questions in enumerate(zip(*pools, strict=True), 1)
    )
    slots = tuple(Slot(questions[0].template) for questions in pools)
    return QuestionSet(title, "secret-seed", "3f9a1c", "bayes-3f9a1c", slots, versions)


def import_deck(collection, folder, questions):
    """Import the set's deck, and return Anki's log of new, updated and conflicting notes."""
    (output,) = anki.render(questions, ExportOptions())
    path = folder / f"deck{output.suffix}"
    path.write_bytes(output.data)
    return collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(path))).log


def cards_of(collection):
    return [collection.get_card(card) for card in collection.find_cards("", order="c.due")]
