"""An answer in symbols. Its `value` is LaTeX."""

from generator.answers.kind import Kind, Worked
from generator.answers.number import NumberPart


class FormulaPart(Kind):
    name = "formula"
    in_symbols = True
    how_to_write = "card.write_formula"
    suits = staticmethod(NumberPart.suits)

    @staticmethod
    def write(worked: Worked) -> tuple[str, str]:
        return worked.latex, f"${worked.latex}$"
