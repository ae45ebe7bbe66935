"""What an answer kind must say, and what it is given to make a part from."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple, TypeVar

from generator.answers.agreement import agree
from generator.answers.leeway import Leeway
from generator.base.errors import Place
from generator.base.records import Mark, Mistake, Option, Part, option_letter
from generator.language.operations import Value
from generator.text.wording import say

M = TypeVar("M", bound=Mistake)


class Worked(NamedTuple):
    """What the template's answer, or one of its mistakes, comes to."""

    value: Value
    """An int, Fraction, float, bool, text or tuple."""
    latex: str = ""
    """Its expression, for a kind that is `in_symbols`."""
    why: str = ""


class Draft(NamedTuple):
    """A verified answer, with the texts filled in."""

    prompt: str
    solver: str
    answer: Worked
    mistakes: Sequence[Worked]
    """Only those that would be marked wrong."""
    place: Place | None
    """The answer's, for an error."""
    choices: tuple[Option, ...] = ()
    leeway: Leeway | None = None
    is_probability: bool = False


@dataclass(frozen=True)
class Kind(Part):
    """A kind sets `name`, and defines `suits` and `write`.

    That gives an answer which learners write down and a person marks. Multiple choice, Moodle and
    Canvas offer it among its mistakes. To mark what is typed, override `mark_typed`.
    """

    kind: str = field(init=False)

    name: ClassVar[str]
    """What a template writes after `kind:`."""
    needs_a_mistake: ClassVar[bool] = True
    """Whether it would otherwise have nothing to be offered beside."""
    has_decimals: ClassVar[bool] = False
    """Whether it is rounded, and so takes a `tolerance` and a `unit`, and has a `Leeway`."""
    has_choices: ClassVar[bool] = False
    in_symbols: ClassVar[bool] = False
    """Whether the expression is the answer, and must hold for every value of its symbols."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", self.name)

    @staticmethod
    @abstractmethod
    def suits(value: Value) -> bool:
        """Whether an answer of this kind can have that value."""

    @staticmethod
    def same(value: Value, answer: Value) -> bool:
        """Whether a mistake with that value would give the answer."""
        return agree(value, answer, None)

    @staticmethod
    def write(worked: Worked) -> tuple[float | bool | str, str]:
        """The `value` for JSON, and the inline Markdown that is `shown`."""
        raise NotImplementedError("A kind defines `write`, or a `make` of its own.")

    @classmethod
    def make(cls, draft: Draft) -> Part:
        value, shown = cls.write(draft.answer)
        listed = merged(Mistake(*cls.write(mistake), mistake.why) for mistake in draft.mistakes)
        mistakes = tuple(mistake for mistake in listed if mistake.shown != shown)
        return cls(draft.prompt, value, shown, draft.solver, mistakes=mistakes)

    def mark_typed(self, entry: str) -> Mark:
        return Mark("unread", say("mark.by_a_person"))

    def spellings(self, entry: str) -> set[str]:
        """The texts, in lower case, of the picks that an entry may mean."""
        return {entry.casefold()}

    def mark(self, entry: object) -> Mark:
        if isinstance(entry, bool):
            entry = say("answer.yes" if entry else "answer.no")
        text = "" if entry is None else str(entry).strip()
        if not self.picks:
            return self.mark_typed(text)
        said, spellings = text.casefold(), self.spellings(text)
        meant = {pick for pick in self.picks if pick.text.casefold() in spellings}
        meant |= {one for at, one in enumerate(self.options) if option_letter(at).lower() == said}
        if len(meant) != 1:
            return Mark("unread", say("mark.no_such_option"))
        (pick,) = meant
        return Mark("right") if pick.correct else Mark("wrong", pick.why)


def merged(mistakes: Iterable[M]) -> tuple[M, ...]:
    """Mistakes that read the same become one, with all of their reasons."""
    found: dict[str, M] = {}
    for new in mistakes:
        alike = found.setdefault(new.shown, new)
        if new.why not in alike.why:
            why = f"{alike.why}\n\n{say('answer.another_mistake')}\n\n{new.why}"
            found[new.shown] = replace(alike, why=why)
    return tuple(found.values())
