"""The built-in templates, printed and read back."""

import re

import generator
from generator.export import answer_labels
from tests.support.pdf_records import SEED, files, sheets_by_code


def test_every_template_prints_with_its_answers_in_the_key_alone():
    question_set = generator.generate(topics=["all"], versions=2, seed=SEED)
    made = files(question_set, workers=2)
    sheets, keys = sheets_by_code(made["-worksheet.pdf"]), sheets_by_code(made["-key.pdf"])
    for version in question_set.versions:
        sheet, key = " ".join(sheets[version.code]), " ".join(keys[version.code])
        parts = [part for question in version.questions for part in question.parts]
        printed = re.findall(r"ANSWER (?:\(\w\) )?(\S+)", key)
        assert len(printed) == len(parts)
        for part, answer in zip(parts, printed, strict=True):
            if part.options:
                assert answer == answer_labels.correct_letter(part) + ":"
            elif part.kind != "formula":
                assert answer.replace("−", "-") == part.shown
        assert SEED not in sheet
        assert not [question.title for question in version.questions if question.title in sheet]
        assert "WRONG ANSWERS" not in sheet
