"""Oddsmith: randomised probability exercises with verified keys."""

from generator.api import Listing, WrittenFile, generate, list_templates, new_template, show, write
from generator.base.errors import InputError, OddsmithError, TemplateError, VerificationError
from generator.base.records import Mistake, Option, Part, Question, QuestionSet, Slot, Version

__version__ = "0.1.0"

__all__ = [
    "InputError",
    "Listing",
    "Mistake",
    "OddsmithError",
    "Option",
    "Part",
    "Question",
    "QuestionSet",
    "Slot",
    "TemplateError",
    "VerificationError",
    "Version",
    "WrittenFile",
    "generate",
    "list_templates",
    "new_template",
    "show",
    "write",
]
