"""An answer that is one of the choices which the template lists."""

from generator.answers.kind import Draft, Kind
from generator.base.errors import TemplateError, UnfitVariant
from generator.base.records import Mistake, Part
from generator.language.operations import Value


class ChoicePart(Kind):
    name = "choice"
    needs_a_mistake = False
    has_choices = True

    @staticmethod
    def suits(value: Value) -> bool:
        return True

    @classmethod
    def make(cls, draft: Draft) -> Part:
        options = draft.choices
        right = [option.text for option in options if option.correct]
        if not right:
            raise TemplateError("The answer is the value of no choice.", draft.place)
        if len(right) > 1:
            raise UnfitVariant("More than one choice is right.", draft.place)
        wrong = tuple(Mistake(one.text, one.text, one.why) for one in options if one.why)
        return cls(draft.prompt, right[0], right[0], draft.solver, mistakes=wrong, options=options)
