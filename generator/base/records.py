"""A finished set: the neutral record between making questions and exporting them.

Fields said to hold Markdown may have `$LaTeX$`, tables and figures. All other text is plain.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias, final

Reply: TypeAlias = Literal["number", "yes-no", "option", "writing"]
"""How a learner answers. Only a person can mark writing."""
Unit: TypeAlias = Literal["", "percent"]
Paper: TypeAlias = Literal["a4", "letter"]
Space: TypeAlias = Literal["none", "normal", "large"]


@dataclass(frozen=True)
class Mistake:
    """A wrong answer to expect. `value` and `shown` are as in Part; `why` is Markdown."""

    value: float | bool | str
    shown: str
    why: str


@dataclass(frozen=True)
class Option:
    """One thing to pick. `text` is inline Markdown; `why` is Markdown, and may be empty."""

    text: str
    correct: bool
    why: str = ""


@dataclass(frozen=True)
class Mark:
    """What an entry earns. One that is `unread` is neither right nor wrong."""

    verdict: Literal["right", "wrong", "unread"]
    why: str = ""
    """Markdown: the mistake that it shows, or what to type instead."""


@dataclass(frozen=True)
class Part(ABC):
    """One thing asked, and its verified answer. Each kind in generator/answers is a subclass."""

    kind: str
    prompt: str
    """Markdown. It stands alone beside the question, without the other parts."""
    value: float | bool | str
    shown: str
    """Inline Markdown. A number's is ASCII digits, as in '-0.161'."""
    solver: str
    """The method that verified the answer, such as 'enumeration'."""
    instruction: str = ""
    """A plain sentence on the form of the answer, printed after the prompt."""
    exact: str | None = None
    """A rational number answer in full, such as '19/118'."""
    decimals: int | None = None
    accept: tuple[str, str] | None = None
    """A number's accepted range, bounds included. It may be lopsided in a later part."""
    is_probability: bool = False
    """Whether it must lie from 0 to 1; or, as a percentage, to 100."""
    mistakes: tuple[Mistake, ...] = ()
    options: tuple[Option, ...] = ()
    """Lettered options: a choice part's own, or those of multiple choice."""
    unit: Unit = ""
    """With 'percent', every number of this part is a percentage, written without its sign."""

    how_to_write: ClassVar[str] = "card.write_answer"
    """The phrase that a card shows where the reply is writing."""

    @final
    @property
    def reply(self) -> Reply:
        """It follows from what the part holds, so no format meets one that it cannot mark."""
        if self.picks:
            return "option" if self.options else "yes-no"
        return "number" if self.accept else "writing"

    @property
    def picks(self) -> tuple[Option, ...]:
        """What the learner picks from, if anything: the options, or else two boxes to tick."""
        return self.options

    def alternatives(self) -> list[Option]:
        """The answer, then each mistake that reads differently: options to replace writing."""
        wrong = (Option(mistake.shown, False, mistake.why) for mistake in self.mistakes)
        distinct: dict[str, Option] = {}
        for option in (Option(self.shown, True), *wrong):
            distinct.setdefault("".join(option.text.split()), option)
        return list(distinct.values())

    @abstractmethod
    def mark(self, entry: object) -> Mark:
        """What a learner's entry earns: a number as typed, or a pick's text or letter."""


def option_letter(index: int) -> str:
    """'A' for 0, 'Z' for 25, 'AA' for 26."""
    before, last = divmod(index, 26)
    return (option_letter(before - 1) if before else "") + chr(ord("A") + last)


@dataclass(frozen=True)
class Question:
    """One variant of a template. `question` and `solution` are Markdown."""

    template: str
    title: str
    """The skill's name. It may name the method, so it is never shown before the answer."""
    level: int
    variant: str
    """A hash of the story, case and givens, which rewording the template does not change."""
    params: Mapping[str, object]
    question: str
    parts: tuple[Part, ...]
    solution: str
    figures: Mapping[str, str]
    """SVG by file name, for the Markdown's `![alt](name)`. A name is a hash of its SVG."""
    needs_normal_table: bool = False

    @property
    def topic(self) -> str:
        return self.template.partition("/")[0]


@dataclass(frozen=True)
class Slot:
    """What one position in the set has in common across versions."""

    template: str
    points: float | None = None
    section: str = ""
    """The heading to print above this slot, where it opens a titled section."""
    is_example: bool = False
    """Printed on the worksheet with its solution. Not numbered, marked or sent to an LMS."""


@dataclass(frozen=True)
class Version:
    """One student's sheet, or the numbers of one review: a question for each slot."""

    label: str
    """'1', '2', ... or, under a roster, the student's name."""
    code: str
    """A short hash of this version's content, which matches a sheet to its key."""
    questions: tuple[Question, ...]
    student_id: str = ""


@dataclass(frozen=True)
class QuestionSet:
    """A grid of slots by versions. The seed rebuilds the key, so students must not see it."""

    title: str
    seed: str
    fingerprint: str
    stem: str
    """The default start of each file name: the topic and the fingerprint."""
    slots: tuple[Slot, ...]
    versions: tuple[Version, ...]
    instructions: str = ""
    from_roster: bool = False
    paper: Paper = "a4"
    space: Space = "normal"
    """With `paper`, the layout that a recipe asked for. Writing the set can override both."""
