"""An answer in symbols. Its `value` is LaTeX."""

from generator.answers.kind import Kind, Worked
from generator.answers.number import NumberPart


class FormulaPart(Kind):
    name = "formula"
    in_symbols = True
    suits = staticmethod(NumberPart.suits)

    @staticmethod
    def write(worked: Worked) -> tuple[str, str]:
        return worked.latex, f"${worked.latex}$"

    @property
    def how_to_write(self) -> str:
        return "Write the formula on paper, then compare."
