"""A kind needs only its own module, and its parts stay plain records."""

import io
import json
import pickle
from dataclasses import asdict
from zipfile import ZipFile

import pytest

import generator
from generator.answers.kind import Kind
from generator.answers.kinds import KINDS
from generator.base.records import Mark
from generator.export import FORMATS
from tests.support.lms_importers import canvas_quiz, moodle_bank, seen
from tests.support.marking_samples import part, set_from, template
from tests.support.pdf_records import page_texts


class PairPart(Kind):
    name = "pair"

    @staticmethod
    def suits(value):
        return isinstance(value, tuple) and len(value) == 2

    @staticmethod
    def write(worked):
        text = "{} with {}".format(*worked.value)
        return text, text


@pytest.fixture
def pairs(library, monkeypatch):
    monkeypatch.setitem(KINDS, "pair", PairPart)

    def save(answer="[p, 1 - p]", wrong=("[1 - p, p]", "[p, p]")):
        spec = part("[P(A), P(not A)]", answer, wrong, kind="pair")
        return library(template(spec, params={"p": "0.2"}))

    return save


def test_a_new_kind_reaches_every_format(pairs, tmp_path):
    made = set_from(pairs())
    files = {
        f.path.name: f.path.read_bytes()
        for f in generator.write(made, [*FORMATS], tmp_path, name="it")
    }
    word = ZipFile(io.BytesIO(files["it-key.docx"])).read("word/document.xml").decode()
    deck = ZipFile(io.BytesIO(files["it.apkg"])).read("collection.anki2").decode(errors="replace")
    pdf = " ".join(page_texts(files["it-key.pdf"]))
    for text in (word, deck, pdf, files["it.html"].decode(), files["it.json"].decode()):
        assert "1/5 with 4/5" in text and "4/5 with 1/5" in text
    assert "1/5 with" not in " ".join(page_texts(files["it-worksheet.pdf"]))
    ((in_moodle,),), ((_, (in_canvas,)),) = moodle_bank(made).values(), canvas_quiz(made).groups
    for answers in (in_moodle.fields[0].answers, in_canvas.answers):
        assert len(answers) == 3
        assert [seen(answer.text) for answer in answers if answer.right] == ["1/5 with 4/5"]


def test_a_new_kind_is_verified_and_offered(pairs):
    (asked,) = set_from(pairs(), multiple_choice=True).versions[0].questions[0].parts
    assert asked.mark("4/5 with 1/5") == Mark("wrong", "Slip 0.")
    (report,) = generator.check_templates(pairs())
    assert report.passed
    with pytest.raises(generator.VerificationError):
        set_from(pairs(answer="[p, 2 * p]"))
    with pytest.raises(generator.TemplateError, match="needs a mistake"):
        set_from(pairs(wrong=()))
    with pytest.raises(generator.TemplateError, match="This mistake is"):
        set_from(pairs(wrong=["p"]))


def test_parts_of_every_kind_are_plain_records():
    made = generator.generate("all", seed=1)
    parts = [one for question in made.versions[0].questions for one in question.parts]
    assert {one.kind for one in parts} >= {"number", "boolean", "choice", "formula"}
    assert pickle.loads(pickle.dumps(parts)) == parts
    for one, plain in zip(parts, json.loads(json.dumps([*map(asdict, parts)])), strict=True):
        assert (plain["kind"], plain["shown"]) == (one.kind, one.shown)
        if one.reply != "writing":
            assert one.mark(one.shown) == one.mark(one.value) == Mark("right")
        assert one.mark(None).verdict == one.mark([1]).verdict == "unread"
