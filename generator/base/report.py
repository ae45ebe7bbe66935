"""What `gen check` finds out about one template, and what `gen show` reads back from one."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from generator.base.errors import OddsmithError, Place
from generator.base.records import Question

Check: TypeAlias = Literal[
    "load", "sweep", "proof", "simulation", "answerability", "quality", "wording", "text", "page"
]


@dataclass(frozen=True, slots=True)
class Finding:
    """A fault, which fails the template, or a warning, which does not."""

    check: Check
    fails: bool
    message: str
    place: Place | None = None
    fix: str = ""
    commands: tuple[str, ...] = ()
    """The `gen show` commands that show it."""

    def __str__(self) -> str:
        lines = [str(OddsmithError(self.message, self.place, self.fix))]
        if self.commands:
            lines += ["To see it again:", *(f"  {command}" for command in self.commands)]
        return "\n".join(lines)


@dataclass(frozen=True, slots=True)
class Answers:
    """How the answers of one kind to one part are spread."""

    part: str
    """Its letter."""
    kind: str
    low: str | None = None
    high: str | None = None
    """A number's range, as shown."""
    shares: tuple[tuple[str, float], ...] = ()
    """How often each of Yes and No, or each choice by its number, is right."""


@dataclass(frozen=True, slots=True)
class Report:
    """A check that was not reached, after an earlier one failed, leaves its defaults."""

    id: str
    file: str
    findings: tuple[Finding, ...] = ()
    swept: int = 0
    """The variants on which the solver and the steps agreed."""
    exhaustive: bool = False
    """Whether those are all there are."""
    proof: Literal["proved", "swept", "refuted"] | None = None
    proof_reason: str = ""
    simulated: int = 0
    """The solver's results that sampling confirmed."""
    simulation_note: str = ""
    """Why some or all could not be sampled."""
    variants: int = 0
    """Questions that read differently."""
    variants_basis: Literal["exact", "estimate", "lower bound"] | None = None
    redrawn: float | None = None
    """The share of draws that are unfit."""
    answers: tuple[Answers, ...] = ()

    @property
    def passed(self) -> bool:
        return not any(finding.fails for finding in self.findings)


@dataclass(frozen=True, slots=True)
class ReadBack:
    """A question, and plain sentences on what was verified, to compare with its wording."""

    question: Question
    model: tuple[str, ...]
    labels: tuple[str, ...]
    """What each label of a table or figure stands for."""
    asks: tuple[str, ...]
    """One for each part."""
    working: tuple[str, ...]
    """The steps, checks, yields and mistakes."""
