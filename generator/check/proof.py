"""Proves that a template's steps give the model's answers for all values of its params.

The engine runs on symbols in place of the drawn numbers. Where it needs something that varies,
such as a list's length or which branch to take, the params' values are parted into regions, and
it runs again on each. Every region must then agree by algebra, or hold no variant.
Nothing is claimed for numbers that do not get past `require`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeVar

from generator.base.errors import TemplateError
from generator.base.expression import Expression, Scope
from generator.base.functions import flatten
from generator.base.numbers import EXACT
from generator.base.operations import Value
from generator.build.template import Template
from generator.check.proof_case import SymbolicCase, likeness, over_symbols
from generator.check.proof_errors import Impossible, OverBudget, Unprovable, Unsupported
from generator.check.proof_witness import witness
from generator.check.symbolic import Symbolic, expr_of
from generator.check.symbolic_algebra import Algebra
from generator.check.symbolic_region import Region, Split, here, symbols_in
from generator.check.symbolic_ring import Expr

T = TypeVar("T")

RUNS = 1_500
"""Evaluations of a template over symbols, in one proof."""
_REQUIRE_RUNS = 16
"""A `require` line that takes more is left out, which only leaves more to be proved."""
_MOST_ENUMERATED = 24
"""If this many regions come before one that keeps a symbol, the proof would be a sweep."""
_ONLY_NUMBERS = "its numbers set its structure, so each variant has to be worked on its own"


@dataclass(frozen=True)
class Proof:
    status: Literal["proved", "swept", "refuted"]
    reason: str = ""
    """Why it is only swept, or what differs where it is refuted."""
    settings: Scope | None = None
    """Where it is refuted: the story, case and drawn params on which verification fails."""


class _Mismatch(Unprovable):
    def __init__(self, difference: Expr | None = None) -> None:
        super().__init__("algebra alone does not show that the steps match the model")
        self.difference = difference


def prove(template: Template) -> Proof:
    prover = _Prover(template)
    for case_number, case in enumerate(template.cases, 1):
        numbers: dict[str, int] = {}
        for number, story in enumerate(template.stories, 1):
            numbers.setdefault(likeness(case, story), number)
        for number in numbers.values():
            symbolic = SymbolicCase(case, template.stories[number - 1])
            if failure := prover.failure(symbolic, {"story": number, "case": case_number}):
                return failure
    if prover.algebraic:
        return Proof("proved")
    return Proof("swept", _ONLY_NUMBERS if prover.enumerated else "no variant meets `require`")


class _Prover:
    def __init__(self, template: Template) -> None:
        self.template = template
        self.algebra = Algebra()
        self.runs = self.algebraic = self.enumerated = 0

    def failure(self, case: SymbolicCase, chosen: Scope) -> Proof | None:
        pending = [(Region(self.algebra), tuple(case.require))]
        try:
            while pending:
                region, unused = pending.pop()
                try:
                    self._count(self._run(region, partial(_verify, case)))
                except Split as split:
                    pending += [(part, unused) for part in reversed(region.parts(split))]
                except Impossible:
                    pass
                except OverBudget:
                    raise
                except (Unprovable, TemplateError) as problem:
                    is_final = isinstance(problem, Unsupported)
                    if is_final or (narrower := self._required(case, region, unused)) is None:
                        return self._verdict(case, chosen, region, problem)
                    pending += narrower
        except Unprovable as problem:
            return Proof("swept", str(problem))
        return None

    def _run(self, region: Region, job: Callable[[], T]) -> T:
        self.runs += 1
        if self.runs > RUNS:
            raise OverBudget("it takes too many shapes to prove each one")
        try:
            with over_symbols(region):
                return job()
        except RecursionError:
            raise OverBudget from None

    def _count(self, is_algebraic: bool) -> None:
        self.algebraic += is_algebraic
        self.enumerated += not is_algebraic
        if not self.algebraic and self.enumerated > _MOST_ENUMERATED:
            raise OverBudget(_ONLY_NUMBERS)

    def _required(
        self, case: SymbolicCase, region: Region, unused: tuple[Expression, ...]
    ) -> list[tuple[Region, tuple[Expression, ...]]] | None:
        """What is left of the region under one more `require` line; None if no line narrows it."""
        options = []
        for condition in unused:
            kept = self._meeting(case, region, condition)
            if kept is not None:
                others = tuple(other for other in unused if other is not condition)
                if not kept:
                    return []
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

    def _verdict(
        self, case: SymbolicCase, chosen: Scope, region: Region, problem: Exception
    ) -> Proof:
        """Refuted only where the engine itself fails, on numbers that can be drawn."""
        difference = problem.difference if isinstance(problem, _Mismatch) else None
        if found := witness(self.template, case, chosen, region, difference):
            return Proof("refuted", *found)
        if isinstance(problem, Unprovable):
            return Proof("swept", str(problem))
        return Proof("swept", "algebra alone does not show that every variant can be worked out")


def _verify(case: SymbolicCase) -> bool:
    """Compare every claim in the current region. Returns whether that took any algebra."""
    region, params = here(), case.draw()
    values, solver = dict(params), case.solver(params)
    is_algebraic = False
    for ask, answer in case.claims:
        region.trail.is_reasoned = False
        expected, _ = solver.answer(ask)
        is_algebraic |= isinstance(expected, bool | str) and region.trail.is_reasoned
        is_algebraic |= _holds_a_draw(expected)
        _compare(case.work_out(answer, values), expected)
    solver.validate()
    return is_algebraic


def _holds_a_draw(value: Value) -> bool:
    return any(isinstance(item, Symbolic) and symbols_in(item.expr) for item in flatten(value))


def _compare(value: Value, expected: Value) -> None:
    if isinstance(value, bool) != isinstance(expected, bool):
        raise _Mismatch
    if isinstance(value, tuple) and isinstance(expected, tuple) and len(value) == len(expected):
        for pair in zip(value, expected, strict=True):
            _compare(*pair)
    elif all(isinstance(side, (Symbolic, *EXACT)) for side in (value, expected)):
        if not here().vanishes(difference := expr_of(value) - expr_of(expected)):
            raise _Mismatch(difference)
    elif not (isinstance(value, str) and isinstance(expected, str) and value == expected):
        raise _Mismatch
