"""Oddsmith: randomised probability exercises with verified keys.

A template says the same thing twice: its model and asks state a problem, and its steps are the
working that a learner sees. A solver that holds none of the formulas answers from the model alone,
and a question is released only if the two agree. `generate` makes a set of such questions, a grid
of slots (question numbers) by versions (sheets), and `write` turns a set into files.

>>> numbers = {"prevalence": 0.01, "sensitivity": 0.95, "false_alarm": 0.05}
>>> show("bayes/positive-test", numbers).parts[0].exact
'19/118'
"""

from generator.api import (
    Listing,
    WrittenFile,
    check_templates,
    generate,
    list_templates,
    new_template,
    read_back,
    show,
    write,
)
from generator.base.errors import InputError, OddsmithError, TemplateError, VerificationError
from generator.base.records import Mark, Mistake, Option, Part, Question, QuestionSet, Slot, Version
from generator.base.report import Finding, ReadBack, Report

__version__ = "0.1.0"

__all__ = [
    "Finding",
    "InputError",
    "Listing",
    "Mark",
    "Mistake",
    "OddsmithError",
    "Option",
    "Part",
    "Question",
    "QuestionSet",
    "ReadBack",
    "Report",
    "Slot",
    "TemplateError",
    "VerificationError",
    "Version",
    "WrittenFile",
    "check_templates",
    "generate",
    "list_templates",
    "new_template",
    "read_back",
    "show",
    "write",
]
