"""Every answer kind, by the name that a template gives it."""

from generator.answers.boolean import BooleanPart
from generator.answers.choice import ChoicePart
from generator.answers.formula import FormulaPart
from generator.answers.kind import Kind
from generator.answers.number import NumberPart

_ALL: tuple[type[Kind], ...] = (NumberPart, BooleanPart, ChoicePart, FormulaPart)
KINDS = {kind.name: kind for kind in _ALL}
