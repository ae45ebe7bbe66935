"""A finished set: the neutral record between making questions and exporting them.

Fields said to hold Markdown may have `$LaTeX$`, tables and figures. All other text is plain.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["number", "boolean", "choice", "formula"]
Unit: TypeAlias = Literal["", "percent"]
Paper: TypeAlias = Literal["a4", "letter"]
Space: TypeAlias = Literal["none", "normal", "large"]

FILLER_WHY = "This matches no known mistake."
"""The reason that goes with an option which only makes up the number."""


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
class Part:
    """One thing asked, and its verified answer.

    kind      value            shown (inline Markdown)
    number    a float          '-0.161', '12000': ASCII digits, to `decimals` places
    boolean   True or False    'Yes' or 'No'
    choice    the right text   the right option's text
    formula   its LaTeX        '$k/n$'

    A part with `options` is answered by picking one: every choice part, and number and formula
    parts made multiple-choice. Boolean parts have none.
    """

    kind: Kind
    prompt: str
    """Markdown. It stands alone beside the question, without the other parts."""
    value: float | bool | str
    shown: str
    solver: str
    """The method that verified the answer, such as 'enumeration'."""
    instruction: str = ""
    """A plain sentence on the form of a number answer, printed after the prompt."""
    exact: str | None = None
    """A rational number answer in full, such as '19/118'."""
    decimals: int | None = None
    accept: tuple[str, str] | None = None
    """A number's accepted range, bounds included. It may be lopsided in a later part."""
    is_probability: bool = False
    """Whether it must lie from 0 to 1; or, as a percentage, to 100."""
    mistakes: tuple[Mistake, ...] = ()
    options: tuple[Option, ...] = ()
    unit: Unit = ""
    """With 'percent', every number of this part is a percentage, written without its sign."""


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
