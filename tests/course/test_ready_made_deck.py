"""decks/probability.apkg is what today's templates make."""

from anki.collection import Collection, ImportAnkiPackageRequest

import generator
from tests.support.paths import ROOT

DECK = ROOT / "decks" / "probability.apkg"
REBUILD = (
    "gen --recipe decks/course.yaml --format anki --name probability --seed ready-made --force"
)


def contents(package, path):
    """The notes, and the note type's look, after a real import."""
    collection = Collection(str(path))
    try:
        collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(package)))
        notes = [collection.get_note(note) for note in collection.find_notes("")]
        note_type = notes[0].note_type()
        sides = [(side["qfmt"], side["afmt"]) for side in note_type["tmpls"]]
        decks = {(deck["name"], deck["desc"]) for deck in collection.decks.all()}
        return (
            {note.guid: (note.tags, note.fields) for note in notes},
            sides,
            note_type["css"],
            decks,
        )
    finally:
        collection.close()


def test_it_matches_the_catalogue(tmp_path):
    course = generator.generate(recipe=ROOT / "decks/course.yaml", seed="ready-made")
    (fresh,) = generator.write(course, "anki", tmp_path)
    shipped = contents(DECK, tmp_path / "shipped.anki2")
    is_current = shipped == contents(fresh.path, tmp_path / "fresh.anki2")
    assert is_current, f"Run: {REBUILD}"
    tags = sorted(tag for tags, _ in shipped[0].values() for tag in tags if "template::" in tag)
    assert tags == sorted(f"template::{item.id}" for item in generator.list_templates())
    assert DECK.stat().st_size < 3_000_000
    assert REBUILD in (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")


def test_the_documented_command_refreshes_its_cards():
    assert (
        generator.generate("all", n=1).title
        == generator.generate(recipe=ROOT / "decks/course.yaml", n=1, versions=1).title
    )
