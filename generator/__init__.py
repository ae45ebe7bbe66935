"""Oddsmith: randomised probability exercises with verified keys."""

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
from generator.base.records import Mistake, Option, Part, Question, QuestionSet, Slot, Version
from generator.base.report import Finding, ReadBack, Report

__version__ = "0.1.0"

__all__ = [
    "Finding",
    "InputError",
    "Listing",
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
