"""Small sets for the tests of cards and the practice page, and Anki's real importer."""

from dataclasses import replace

from anki.collection import ImportAnkiPackageRequest

from generator.base.records import Mistake, Option, Part, Question, QuestionSet, Slot, Version
from generator.export import ExportOptions
from generator.export.cards import anki

NUMBER = Part(
    "number",
    "What is $P(H \\mid +)$?",
    19 / 118,
    "0.161",
    "enumeration",
    instruction="Give a decimal, to 3 places.",
    exact="19/118",
    decimals=3,
    accept=("0.160", "0.162"),
    is_probability=True,
    mistakes=(
        Mistake(0.95, "0.950", "That is the reverse, $P(+ \\mid H)$."),
        Mistake(0.0095, "0.010", "That is the joint."),
    ),
)
BOOLEAN = Part(
    "boolean",
    "Are they independent?",
    False,
    "No",
    "enumeration",
    mistakes=(Mistake(True, "Yes", "The product differs."),),
)
CHOICE = Part(
    "choice",
    "Which is likeliest?",
    "Urn B",
    "Urn B",
    "enumeration",
    options=(
        Option("Urn A", False, "That is the prior's favourite."),
        Option("Urn B", True),
        Option("Urn C", False),
    ),
)
FORMULA = Part("formula", "Find the estimate.", "k/n", "$k/n$", "argmax")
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
