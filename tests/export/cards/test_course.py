"""Every built-in template, as a card and on the practice page."""

# ruff: noqa: F811
import pytest
from anki.collection import Collection

import generator
from generator.export import ExportOptions
from generator.export.cards import page as html
from tests.support.browser import chromium, page  # noqa: F401
from tests.support.browser_samples import cards_of, import_deck

# Enters one text for each part: typed, or the index of a button. Reports what each part then says.
ATTEMPT = """([position, entries]) => {
  const place = document.getElementById("place");
  do document.getElementById("next").click();
  while (!place.textContent.startsWith(`Question ${position} `));
  const parts = [...document.querySelectorAll(".part")];
  parts.forEach((part, index) => {
    const box = part.querySelector("input");
    if (entries[index] === null) return;
    if (!box) return part.querySelectorAll("button")[entries[index]].click();
    box.value = entries[index];
    box.dispatchEvent(new Event("input"));
  });
  document.getElementById("check").click();
  if (document.documentElement.scrollWidth > innerWidth) return "too wide";
  return parts.map((part) =>
    ["right", "wrong", "diagnosis"].filter((name) => part.querySelector(`div.${name}`)).join(" "));
}"""


def right_entry(part):
    if part.options:
        return [option.correct for option in part.options].index(True)
    return {"number": part.shown, "boolean": int(not part.value)}.get(part.kind)


def mistaken_entry(part):
    if part.options:
        return next((i for i, o in enumerate(part.options) if o.why and not o.correct), None)
    if not part.mistakes:
        return None
    return {"number": part.mistakes[-1].shown, "boolean": int(bool(part.value))}.get(part.kind)


@pytest.mark.parametrize(
    ("entry", "said", "multiple_choice"),
    [
        (right_entry, "right", False),
        (right_entry, "right", True),
        (mistaken_entry, "wrong diagnosis", False),
    ],
)
def test_keys_are_right_and_mistakes_are_diagnosed(page, tmp_path, entry, said, multiple_choice):
    course = generator.generate(topics=["all"], seed="7", multiple_choice=multiple_choice)
    path = tmp_path / "course.html"
    path.write_bytes(html.render(course, ExportOptions())[0].data)
    page.goto(path.as_uri())
    for position, question in enumerate(course.versions[0].questions, 1):
        entries = [entry(part) for part in question.parts]
        expected = ["" if each is None else said for each in entries]
        assert page.evaluate(ATTEMPT, [position, entries]) == expected, question.template


def test_another_seed_refreshes_the_course_and_keeps_its_history(tmp_path, monkeypatch):
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    first, second = (generator.generate(topics=["all"], versions=2, seed=s) for s in "12")
    collection = Collection(str(tmp_path / "collection.anki2"))
    assert len(import_deck(collection, tmp_path, first).new) == len(first.slots)
    for card in cards_of(collection)[:3]:
        card.start_timer()
        collection.sched.answerCard(card, 4)

    def history():
        return [collection.db.all(f"select * from {table}") for table in ("cards", "revlog")]

    before, fronts = history(), [card.question() for card in cards_of(collection)]
    log = import_deck(collection, tmp_path, second)
    assert (len(log.new), len(log.updated)) == (0, len(first.slots))
    assert history() == before
    assert [card.question() for card in cards_of(collection)] != fronts
    assert collection.fix_integrity()[1]
    collection.close()
