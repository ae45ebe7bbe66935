"""Steps that a solution prints although no number rests on them.

A step is verified through the answers that it moves. One that only tips a yes/no or a choice, or
an item of a list that no answer reads, could be wrong without a trace.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from generator.answers.agreement import agree
from generator.base.errors import TemplateError
from generator.base.numbers import NUMBERS, Fraction
from generator.check.lint.traced import Sample, Shown, Slip
from generator.language.expression import Expression, Scope
from generator.language.functions import flatten
from generator.language.operations import Value
from generator.language.syntax import called
from generator.sets.variant import Variant
from generator.solver.queries import QUERIES


def unchecked_steps(sample: Sample) -> Iterator[Slip]:
    anchors = cache(lambda: _anchors(sample))
    for shown in sample.solution.shown:
        name, position = _step_in(sample, shown)
        if not name or any(_moves(each, name, position, anchors()) for each in sample.several):
            continue
        if not _is_a_query(sample, shown.node):
            yield Slip(
                f"`{shown.name}` is printed, but no number that is checked rests on it.",
                shown.place,
                f"Say what it is under `checks`, as in {name}: P(A, given=B).",
            )


def _step_in(sample: Sample, shown: Shown) -> tuple[str, int | None]:
    """The step of numbers that it prints, and which item if just one."""
    if not any(type(item) in NUMBERS for item in flatten(shown.value)):
        return "", None
    match shown.node:
        case ast.Name(name) if name in sample.case.steps:
            return name, None
        case ast.Subscript(ast.Name(name), ast.Constant(int(at))) if name in sample.case.steps:
            return name, at
    return "", None


def _anchors(sample: Sample) -> list[Expression]:
    """What is compared with the solver as a number."""
    case = sample.case
    numbers = (spec.answer for spec, part, _ in sample.parts if not part.picks)
    steps = (Expression(name) for name in case.verified_steps)
    return [*numbers, *(s for s in steps if s.name in case.checks or _is_a_query(sample, s.node))]


def _is_a_query(sample: Sample, node: ast.expr) -> bool:
    """Whether, in several variants, it is one of the things that a yes/no or choice compares."""
    own = Expression(node)
    asks = (spec.ask for spec, part, _ in sample.parts if part.picks)
    for ask in asks:
        nodes = list(ast.walk(ask.node))
        tests = (node for node in nodes if isinstance(node, ast.Compare))
        sides = [side for test in tests for side in (test.left, *test.comparators)]
        calls = [node for node in nodes if isinstance(node, ast.Call) and called(node) in QUERIES]
        for query in (*sides, *calls):
            with suppress(TemplateError):
                found = Expression(query, ask.functions)
                if all(
                    agree(own.evaluate(variant.values), variant.solver.answer(found)[0], None)
                    for variant in sample.several
                ):
                    return True
    return False


def _moves(variant: Variant, name: str, position: int | None, anchors: list[Expression]) -> bool:
    values: Scope = dict(variant.params)
    try:
        for step in variant.case.verified_steps:
            value = variant.case.steps[step].evaluate(values)
            values[step] = _shifted(value, position) if step == name else value
        return any(own.evaluate(values) != own.evaluate(variant.values) for own in anchors)
    except TemplateError:
        return True


def _shifted(value: Value, position: int | None = None) -> Value:
    if isinstance(value, tuple):
        chosen = range(len(value)) if position is None else [position]
        return tuple(_shifted(item) if at in chosen else item for at, item in enumerate(value))
    return value * Fraction(11, 8) + Fraction(1, 9) if type(value) in NUMBERS else value
