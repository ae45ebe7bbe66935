"""An answer that is yes or no."""

from generator.answers.kind import Kind, Worked
from generator.base.records import Option
from generator.language.operations import Value
from generator.text.wording import say


class BooleanPart(Kind):
    name = "boolean"
    needs_a_mistake = False

    @staticmethod
    def suits(value: Value) -> bool:
        return isinstance(value, bool)

    @staticmethod
    def same(value: Value, answer: Value) -> bool:
        return bool(value) == bool(answer)

    @staticmethod
    def write(worked: Worked) -> tuple[bool, str]:
        return bool(worked.value), say("answer.yes" if worked.value else "answer.no")

    @property
    def picks(self) -> tuple[Option, ...]:
        reasons = {mistake.value: mistake.why for mistake in self.mistakes}
        return tuple(
            Option(self.write(Worked(says))[1], says == self.value, reasons.get(says, ""))
            for says in (True, False)
        )
