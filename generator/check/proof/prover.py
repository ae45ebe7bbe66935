"""Settles each duty in turn: every region must agree by algebra, or hold no variant.

Nothing is claimed for numbers that do not get past `require`.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from generator.authoring.template import Template
from generator.base.errors import TemplateError
from generator.check.effort import Effort
from generator.check.proof.case import SymbolicCase, over_symbols
from generator.check.proof.duties import MODEL, Duty, duties
from generator.check.proof.errors import (
    Impossible,
    Mismatch,
    OverBudget,
    Refuted,
    Unprovable,
    Unsupported,
)
from generator.check.proof.symbolic import algebra
from generator.check.proof.symbolic.algebra import Algebra
from generator.check.proof.symbolic.region import Region, Split
from generator.check.proof.witness import seek_witness
from generator.language import limits
from generator.language.expression import Expression, Scope

T = TypeVar("T")

RUNS = 1_500
"""Evaluations of a template over symbols, for one duty."""
_SHARES = 3
"""A template gets so many times the runs and the algebra that one duty may take."""
_LESSER_SHARE = 0.05
"""For a duty on which no key rests."""
_SHARE_AFTER_A_GAP = 0.1
_WITNESS_EFFORT = 15_000_000
_MOST_WITNESSES = 6
_REQUIRE_RUNS = 16
"""A `require` line that takes more is left out, which only leaves more to be proved."""
_MOST_ENUMERATED = 24
"""If this many regions come before one that keeps a symbol, the proof would be a sweep."""
_ONLY_NUMBERS = "its numbers set its structure, so each variant has to be worked on its own"


@dataclass(frozen=True)
class Proof:
    status: Literal["proved", "swept", "refuted"]
    reason: str = ""
    """Which parts are only swept and why, or what differs where it is refuted."""
    settings: Scope | None = None
    """Where it is refuted: the story, case and drawn params on which verification fails."""


@limits.budget()
def prove(template: Template) -> Proof:
    try:
        return _prove(template)
    except Refuted as refuted:
        return Proof("refuted", *refuted.args)


def _prove(template: Template) -> Proof:
    """One duty that cannot be proved keeps none of the others from it, nor from being refuted."""
    prover, pending = _Prover(template), deque(duties(template))
    claims = {_name(template, duty) for duty in pending if duty.label not in ("", MODEL)}
    gaps: dict[Duty, str] = {}
    while pending:
        duty = pending.popleft()
        if (reason := prover.settle(duty, len(pending))) and duty.label:
            gaps[duty] = reason
        if not pending and prover.algebraic:
            # A part that has to be worked variant by variant is worth it beside proved ones.
            pending += [duty for duty, reason in gaps.items() if reason == _ONLY_NUMBERS]
            gaps = {duty: reason for duty, reason in gaps.items() if duty not in pending}
    if not prover.algebraic:
        fallback = _ONLY_NUMBERS if prover.enumerated else "no variant meets `require`"
        return Proof("swept", next(iter(gaps.values()), fallback))
    return Proof("swept", _which_parts(template, claims, gaps)) if gaps else Proof("proved")


def _name(template: Template, duty: Duty) -> str:
    return duty.label + f" in case {duty.chosen['case']}" * (len(template.cases) > 1)


def _which_parts(template: Template, claims: set[str], gaps: dict[Duty, str]) -> str:
    names: dict[str, dict[str, None]] = {}
    for duty, reason in gaps.items():
        names.setdefault(reason, {})[_name(template, duty)] = None
    is_any_proved = bool(claims.difference(*names.values()))
    if len(names) == 1 and not is_any_proved:
        return next(iter(names))
    reasons = "; ".join(f"{', '.join(listed)}: {reason}" for reason, listed in names.items())
    return reasons + ". The rest is proved." * is_any_proved


class _Prover:
    def __init__(self, template: Template) -> None:
        self.template = template
        self.algebra, self.effort = Algebra(), Effort(_WITNESS_EFFORT)
        self.algebraic = self.enumerated = self.runs_left = 0
        self._shares_left, self._share = float(_SHARES), 1.0

    def settle(self, duty: Duty, later: int) -> str:
        """Why the duty is not proved; empty if it is."""
        # A whole share of work if there is one to spare, keeping some for each later duty.
        fair = self._shares_left / (later + 1)
        self._share = min(1 if duty.label else _LESSER_SHARE, max(fair, self._shares_left / 2))
        self.algebra.work_left = int(self._share * algebra.WORK)
        self.runs_left = int(self._share * RUNS)
        problems = self._problems(duty)
        unused = min(self.algebra.work_left / algebra.WORK, self.runs_left / RUNS)
        self._shares_left -= self._share - max(unused, 0)
        if not problems:
            return ""
        if isinstance(problems[0], Unprovable):
            return str(problems[0])
        return "algebra alone does not show that every variant can be worked out"

    def _problems(self, duty: Duty) -> list[Exception]:
        """Goes on past a region that cannot be proved: another may be refuted."""
        pending = [(Region(self.algebra), tuple(duty.case.require))]
        problems: list[Exception] = []
        enumerated = 0
        try:
            while pending:
                region, unused = pending.pop()
                try:
                    is_algebraic = bool(self._run(region, duty.work))
                except Split as split:
                    pending += [(part, unused) for part in reversed(region.parts(split))]
                except Impossible:
                    pass
                except OverBudget:
                    raise
                except (Unprovable, TemplateError) as problem:
                    is_final = isinstance(problem, Unsupported)
                    narrower = None if is_final else self._required(duty.case, region, unused)
                    if narrower is not None:
                        pending += narrower
                        continue
                    problems.append(problem)
                    self._try_to_refute(duty, region, problems)
                    if len(problems) == 1:
                        self._cut_short()
                else:
                    self.algebraic += is_algebraic
                    enumerated += not is_algebraic
                    self.enumerated += not is_algebraic and duty.label not in ("", MODEL)
                    if not self.algebraic and enumerated > _MOST_ENUMERATED:
                        raise OverBudget(_ONLY_NUMBERS)
        except Unprovable as problem:
            problems.append(problem)
        return problems

    def _cut_short(self) -> None:
        """A duty that can no longer be proved is worth less work."""
        spare = max(self.algebra.work_left - int(_SHARE_AFTER_A_GAP * algebra.WORK), 0)
        self.algebra.work_left -= spare
        self._share -= spare / algebra.WORK

    def _try_to_refute(self, duty: Duty, region: Region, problems: list[Exception]) -> None:
        """The same complaint in region after region is looked into only a few times."""
        alike = sum(str(problem) == str(problems[-1]) for problem in problems)
        is_suspect = isinstance(problems[-1], Mismatch | TemplateError)
        most, reserve = (_MOST_WITNESSES, 0) if is_suspect else (2, _WITNESS_EFFORT * 2 // 3)
        if not duty.case.loose and alike <= most and self.effort.left > reserve:
            seek_witness(self.template, duty, region, problems[-1], self.effort)

    def _run(self, region: Region, job: Callable[[], T]) -> T:
        self.runs_left -= 1
        if self.runs_left < 0:
            raise OverBudget("it takes too many shapes to prove each one")
        try:
            with over_symbols(region):
                return job()
        except RecursionError:
            raise OverBudget from None

    def _required(
        self, case: SymbolicCase, region: Region, unused: tuple[Expression, ...]
    ) -> list[tuple[Region, tuple[Expression, ...]]] | None:
        """What is left of the region under one more `require` line; None if no line narrows it."""
        options = []
        for condition in unused:
            if (kept := self._meeting(case, region, condition)) == []:
                return []
            if kept:
                others = tuple(other for other in unused if other is not condition)
                options.append([(part, others) for part in kept])
        return min(options, key=len) if options else [] if region.is_empty() else None

    def _meeting(
        self, case: SymbolicCase, region: Region, condition: Expression
    ) -> list[Region] | None:
        """The parts of the region that may meet the condition; None if that is all of it."""
        pending, kept, is_narrower = [replace(region)], [], False
        for _ in range(_REQUIRE_RUNS):
            part = pending.pop()
            try:
                meets = self._run(part, lambda: bool(case.work_out(condition, case.draw())))
            except Split as split:
                pending += part.parts(split)
            except Impossible:
                is_narrower = True
            except OverBudget:
                raise
            except (Unprovable, TemplateError):
                kept.append(part)
            else:
                kept += [part] * meets
                is_narrower |= not meets
            if not pending:
                return kept if is_narrower or not kept else None
        return None
