"""Decks, through Anki's own importer, renderer and scheduler."""

import html
import re
import time

import pytest
from anki.collection import Collection

from generator.base.errors import InputError
from generator.export import ExportOptions
from generator.export.cards import anki
from tests.support.browser_samples import (
    EVERY_KIND,
    WIDE,
    cards_of,
    import_deck,
    pool,
    question,
    question_set,
)


@pytest.fixture
def collection(tmp_path):
    collection = Collection(str(tmp_path / "collection.anki2"))
    yield collection
    collection.close()


@pytest.fixture
def load(collection, tmp_path, monkeypatch):
    """Import a set, dated a minute after the one before."""
    minutes = iter(range(1_700_000_000, 1_800_000_000, 60))

    def load(*pools, **title):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str(next(minutes)))
        return import_deck(collection, tmp_path, question_set(*pools, **title))

    return load


def deck_names(collection):
    return sorted({collection.decks.name(card.did) for card in cards_of(collection)})


def review(collection, rating=3):
    collection.decks.select(cards_of(collection)[0].did)
    card = collection.sched.getCard()
    collection.sched.answerCard(card, rating)
    return card


def test_the_stored_format_never_changes(collection, load):
    load(pool(1))
    load(pool(2))
    fixed, pooled = (collection.get_note(note) for note in sorted(collection.find_notes("")))
    assert fixed.mid == 1_798_894_417_263
    assert " ".join(fixed.keys()) == (
        "Name Key Question Answer MoreQuestions MoreAnswers Reference "
        "Spare1 Spare2 Spare3 Spare4 Spare5"
    )
    assert [template["name"] for template in fixed.note_type()["tmpls"]] == ["Question"]
    assert (fixed.guid, pooled.guid) == ("65c462e96c4852e3a5b0", "c2067599fce0a39f772a")


def test_a_deck_imports_in_order_and_passes_ankis_checks(collection, load):
    log = load(*([question(n, parts=EVERY_KIND, solution=WIDE)] for n in range(12)))
    assert len(log.new) == 12
    stories = [re.search(r"Story (\d+)", card.question())[1] for card in cards_of(collection)]
    assert stories == [str(n) for n in range(12)]
    assert deck_names(collection) == ["Bayes' rule"]
    assert collection.fix_integrity()[1]
    media = collection.media.check()
    assert not media.missing and not media.unused
    for search in ("tag:topic::bayes", "tag:template::bayes/positive-test", "tag:level::2"):
        assert len(collection.find_cards(search)) == 12


def test_the_front_gives_nothing_away(collection, load):
    load(pool(3, parts=EVERY_KIND))
    (card,) = cards_of(collection)
    for secret in ("Method of", "0.161", "Working", "reverse", "k/n", "favourite", "data-correct"):
        assert secret not in card.question()
        assert secret in card.answer()
    assert "secret-seed" not in card.answer() + str(collection.decks.all())


def test_a_pool_drops_repeats(collection, load):
    repeats = [question(1), question(2), question(1), question(2)]
    load(repeats)
    assert re.findall(r"Story \d", cards_of(collection)[0].question()) == ["Story 1", "Story 2"]
    (output,) = anki.render(question_set(repeats), ExportOptions())
    assert (output.summary, output.has_answers) == ("Anki deck, 1 card, 2 variants", True)


def test_fixed_cards_are_known_by_their_numbers_not_their_words(collection, load):
    load([question(1)], [question(2)], [question(2)])
    review(collection)
    log = load([question(3)], [question(1, question="Reworded.")])
    assert (len(log.new), len(log.updated), collection.card_count()) == (1, 1, 3)
    assert len(collection.find_cards("Reworded rated:1")) == 1


def test_new_numbers_keep_history_even_when_built_at_once(collection, tmp_path, monkeypatch):
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    import_deck(collection, tmp_path, question_set(pool(3), pool(3, 4), pool(3, template="mle/a")))
    card = review(collection, rating=4)
    before = collection.db.all("select id, due, ivl, reps, queue from cards")

    shuffled = question_set(pool(5, 10, template="mle/a"), pool(5, 20), pool(5, 30))
    log = import_deck(collection, tmp_path, shuffled)
    assert (len(log.new), len(log.updated), len(log.conflicting)) == (0, 3, 0)
    assert collection.db.all("select id, due, ivl, reps, queue from cards") == before
    assert collection.db.list("select cid from revlog") == [card.id]
    assert "Story 20." in collection.get_card(card.id).question()
    assert collection.db.scalar("select max(mod) from notes") <= time.time()


def test_different_titles_never_take_each_others_cards(collection, load):
    titles = ["Quiz", "Quiz:", ":Quiz", "Quiz::1", "Quiz: 1", "Quiz:1", "Quiz:::1", "<b>é & ü</b>"]
    for title in titles:
        assert len(load(pool(2), title=title).new) == 1
    assert deck_names(collection) == sorted(map(anki.deck_name, titles))
    assert len(deck_names(collection)) == len(titles)
    assert not any("::" in name for name in deck_names(collection))


def test_titles_that_name_one_deck_share_its_cards(collection, load):
    for title in ("Café week", "CAFÉ WEEK", " café \t week\x1f", "Cafe\u0301\u00a0week"):
        load(pool(2), title=title)
    assert (deck_names(collection), collection.card_count()) == (["Café week"], 1)


def test_ankis_markup_in_text_stays_text(collection, load):
    text = "[sound:a.mp3] [latex]x[/latex] [$]y[/$] [[type:Key]] {{Key}} <img src=a.png>"
    text += " [anki:tts lang=en_US]z[/anki:tts]"
    markdown = re.sub(r"([][$])", r"\\\1", text) + "\x1f"
    load([question(question=markdown, title=text, template="my topic/a\u3000b")])
    (card,) = cards_of(collection)
    assert html.unescape(card.answer()).count(text) == 2
    assert "[[type:" not in card.answer() and "<img" not in card.answer()
    assert card.question_av_tags() == card.answer_av_tags() == []
    assert not collection.media.check().missing
    assert "template::my_topic/a_b" in card.note().tags


def test_the_normal_table_comes_with_the_cards_that_need_it(collection, load):
    load(pool(2, needs_normal_table=True), pool(2))
    assert [card.question().count(">0.9750<") for card in cards_of(collection)] == [1, 0]


def test_the_steps_in_the_description_give_one_three_and_seven_days(collection, load):
    load(pool(2))
    deck = collection.decks.by_name("Bayes' rule")
    steps = re.search(r"Learning steps to <b>(.*?)</b>", deck["desc"])[1].split()
    graduating = int(re.search(r"Graduating interval to <b>(\d+)", deck["desc"])[1])
    assert "\n" not in deck["desc"]
    preset = collection.decks.config_dict_for_deck_id(deck["id"])
    preset["new"]["delays"] = [int(step[:-1]) * {"m": 1, "d": 1440}[step[-1]] for step in steps]
    collection.decks.update_config(preset)
    waits = []
    for _ in range(3):
        (card,) = cards_of(collection)
        card.start_timer()
        collection.sched.answerCard(card, 3)
        waits.append(card.due - collection.sched.today)
    assert waits == [1, 3, 7]
    assert graduating > 7


def test_source_date_epoch_makes_the_bytes_repeatable(collection, tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    questions = question_set(pool(3))
    assert anki.render(questions, ExportOptions()) == anki.render(questions, ExportOptions())
    import_deck(collection, tmp_path, questions)
    assert collection.fix_integrity()[1]


@pytest.mark.parametrize("text", ["yesterday", "-5", "9999999999", "1700000000000"])
def test_a_bad_source_date_epoch_is_named(text, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", text)
    with pytest.raises(InputError, match="SOURCE_DATE_EPOCH"):
        anki.render(question_set(pool(1)), ExportOptions())
