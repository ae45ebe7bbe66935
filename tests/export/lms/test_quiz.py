"""What holds for both Moodle and Canvas."""

import io
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from zipfile import ZipFile

import pytest

from generator.base.errors import InputError
from generator.base.records import Slot
from generator.export import ExportOptions
from generator.export.lms import canvas, moodle
from tests.support import lms_samples as samples
from tests.support.lms_importers import canvas_quiz, moodle_bank
from tests.support.pdf_records import SEED, class_set, question, set_of

both = pytest.mark.parametrize("exporter", [moodle, canvas])


def output(exporter, question_set):
    (made,) = exporter.render(question_set, ExportOptions())
    return made


@both
def test_the_file_has_no_seed_and_no_names_and_is_the_same_each_time(exporter):
    question_set = class_set(["Ada Byron", "Tom Bayes"])
    made = output(exporter, question_set)
    assert made.has_answers
    assert made.data == output(exporter, replace(question_set, seed="other")).data
    data = made.data
    if exporter is canvas:
        archive = ZipFile(io.BytesIO(data))
        data = b"".join(map(archive.read, archive.namelist()))
    assert b"In batch" in data
    assert SEED.encode() not in data
    assert b"Byron" not in data


def test_the_title_is_not_shown_before_the_answer():
    question_set = samples.every_kind()
    title = question_set.versions[0].questions[0].title
    texts = [q.name + q.text for pool in moodle_bank(question_set).values() for q in pool]
    texts += [i.title + i.text for _, group in canvas_quiz(question_set).groups for i in group]
    assert not any(title in text for text in texts)


@both
def test_the_summary_accounts_for_examples(exporter):
    slots = (Slot("a/b", is_example=True), Slot("a/b"))
    made = set_of(question(), question(1001), slots=slots)
    remarks = output(exporter, made).summary.split("; ")[1:]
    assert remarks == ["1 worked example left out"]


@both
def test_a_set_of_examples_alone_is_refused(exporter):
    with pytest.raises(InputError, match="only worked examples"):
        output(exporter, set_of(question(), slots=(Slot("a/b", is_example=True),)))


def test_the_right_formula_is_as_likely_in_any_place_and_both_formats_agree():
    made = set_of(*(question(tag, parts=(samples.FORMULA,)) for tag in range(150)))
    in_moodle = [pool[0].fields[0].answers for pool in moodle_bank(made).values()]
    in_canvas = [group[0].answers for _, group in canvas_quiz(made).groups]
    places = [[answer.right for answer in answers].index(True) for answers in in_moodle]
    assert places == [[answer.right for answer in answers].index(True) for answers in in_canvas]
    assert all(35 <= Counter(places)[place] <= 65 for place in range(3))


def test_a_moodle_run_does_not_load_typst(tmp_path):
    script = (
        "import generator, sys;"
        "generator.write(generator.generate('bayes', seed=1), 'moodle', sys.argv[1]);"
        "assert 'typst' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)
    assert len(list(tmp_path.glob("bayes-*-moodle.xml"))) == 1
