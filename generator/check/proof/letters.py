"""What a formula or a rule claims beyond the variants: that its constants may be anything."""

from collections.abc import Iterator

from generator.authoring.template import Template
from generator.base.chance import Stream
from generator.base.errors import TemplateError, VerificationError
from generator.base.numbers import EXACT, Fraction, Number, is_whole
from generator.check.proof.case import Loose, SymbolicCase
from generator.check.proof.errors import Refuted
from generator.check.proof.rules import rule_points
from generator.language import limits
from generator.language.expression import Expression, Scope
from generator.language.functions import flatten
from generator.language.operations import Value
from generator.sets.formulas.comparison import checked_points
from generator.sets.formulas.nudges import is_number
from generator.sets.formulas.points import Points
from generator.sets.variant import Variant

_MOST_DRAWS = 200
_TINY: list[Number] = [Fraction(1, 10**power) for power in (3, 6, 9)]
_CHANCES = [*_TINY, *(Fraction(k, 100) for k in range(1, 100)), *(1 - tiny for tiny in _TINY)]
_COUNTS: list[Number] = [*range(2, 41), *(10**power for power in (2, 3, 6, 9))]
_AMOUNTS = [*_CHANCES, *(Fraction(k, 4) for k in range(4, 40)), *_COUNTS]


def general_cases(
    template: Template, chosen: Scope
) -> Iterator[tuple[SymbolicCase, list[Expression]]]:
    """The case with such constants as symbols, and the asks that must be proved of it."""
    case, story = template.cases[chosen["case"] - 1], template.stories[chosen["story"] - 1]
    if case.symbols or any("| rule" in text.calls for text in case.solution_texts):
        for found in _points(template, chosen):
            if found and (loose := _loosened(found)):
                general = SymbolicCase(case, story, loose, found.stated(found.points[0]))
                yield general, [ask for ask, _ in found.symbols.claims]


@limits.budget()
def _points(template: Template, chosen: Scope) -> list[Points | None]:
    stream = Stream("loosened")
    for _ in range(_MOST_DRAWS):
        try:
            variant = Variant(template, stream, chosen)
            variant.check_requirements()
            formulas = checked_points(variant)
            with limits.budget(4 * limits.WORK):
                return [formulas, rule_points(variant)]
        except VerificationError as error:
            raise Refuted(f"{error.message} {error.fix}".strip(), variant.settings()) from None
        except limits.LimitError:
            break
        except TemplateError:
            continue
    return []


def _loosened(found: Points) -> Loose:
    symbols, loose = found.symbols, {}
    # A formula's symbol that the solver never reads can only be the length of a list.
    wanted = symbols.behind(symbols.asked) if symbols.filter == "formula" else found.loose
    for name in found.loose:
        values = [found.value(point.variant, name) for point in found.points]
        numbers = flatten(tuple(values))
        if name in wanted and all(map(is_number, numbers)):
            is_list = isinstance(values[0], tuple)
            if not is_list or _is_written_out(symbols.params.get(name), values[0]):
                loose[name] = (_range_of(numbers), len(values[0]) if is_list else None)
    return loose


def _range_of(tried: tuple[Value, ...]) -> tuple[Number, ...]:
    """Values of every size and of the same sort as those tried: counts, chances or amounts."""
    fractional = _CHANCES if all(abs(number) < 1 for number in tried) else _AMOUNTS
    sizes = _COUNTS if all(map(is_whole, tried)) else fractional
    signs = {-1 if number < 0 else 1 for number in tried}
    exact = (number for number in tried if isinstance(number, EXACT))
    return tuple(sorted({*exact, *(sign * size for sign in signs for size in sizes)}))


def _is_written_out(definition: Expression | None, items: tuple[Value, ...]) -> bool:
    """A flat list with nothing drawn in it."""
    return not (definition and definition.calls) and flatten(items) == items
