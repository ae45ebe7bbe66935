"""Where a proof fails, looks for a variant that stops a run or has a wrong key."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from generator.answers.agreement import written
from generator.authoring.draws import is_drawn
from generator.authoring.template import Template
from generator.base.chance import Stream
from generator.base.errors import OddsmithError, TemplateError, UnfitVariant
from generator.check.effort import Effort
from generator.check.proof.case import SymbolicCase, over_symbols
from generator.check.proof.duties import Duty
from generator.check.proof.errors import Impossible, Mismatch, Refuted, Unprovable
from generator.check.proof.symbolic.algebra import Algebra
from generator.check.proof.symbolic.bounds import NONZERO
from generator.check.proof.symbolic.region import Domains, Region, Split
from generator.check.proof.symbolic.values import Symbolic
from generator.language import limits
from generator.language.expression import Scope
from generator.language.functions import flatten
from generator.sets.question import make_question
from generator.sets.variant import Variant

_MOST_POINTS = 60
_MOST_SOLVED = 6


def seek_witness(
    template: Template, duty: Duty, region: Region, problem: Exception, effort: Effort
) -> None:
    """Raises Refuted at a variant that can be drawn and shows what is wrong."""
    region = replace(region, algebra=Algebra())
    work_before = region.algebra.work_left
    if isinstance(problem, Mismatch) and problem.difference is not None:
        region = region.given(problem.difference, NONZERO)
    with suppress(Unprovable):
        for points in (_scattered(region), _sought(region)):
            for variant, at in islice(_variants(template, duty, region, points), _MOST_SOLVED):
                if effort.is_spent:
                    return
                if complaint := _complaint(variant, duty, at, effort):
                    raise Refuted(complaint, variant.settings())
    effort.spend(work_before - region.algebra.work_left)


def _complaint(variant: Variant, duty: Duty, at: Region, effort: Effort) -> str:
    """Why it would stop a run; or why its key is wrong, though the numerical solver agrees."""
    try:
        with effort.question():
            make_question(variant)
    except UnfitVariant:
        return ""
    except TemplateError as error:
        return error.message.removeprefix(f"{variant.template.id}: ")
    try:
        with over_symbols(at):
            duty.work()
    except Mismatch as mismatch:
        if mismatch.sides:
            steps, model = map(written, mismatch.sides)
            return (
                f"For {duty.label} the steps give {steps}, but algebra on the model gives {model}."
            )
    except (Split, Impossible, Unprovable, TemplateError, RecursionError):
        pass
    return ""


def _point(box: Domains, stream: Stream) -> Domains:
    return {symbol: (values[stream.below(len(values))],) for symbol, values in box.items()}


def _scattered(region: Region) -> Iterator[Domains]:
    stream = Stream("witness")
    for _ in range(_MOST_POINTS):
        at_point = replace(region, domains=_point(region.domains, stream))
        yield from at_point.candidates(region.facts.items())


def _sought(region: Region) -> Iterator[Domains]:
    stream = Stream("witness")
    for box in islice(region.candidates(region.facts.items(), boxes=5_000), _MOST_POINTS):
        yield _point(box, stream)


def _variants(
    template: Template, duty: Duty, region: Region, points: Iterator[Domains]
) -> Iterator[tuple[Variant, Region]]:
    """Those that `require` does not turn away, each with the region that holds it alone."""
    stream = Stream("witness")
    for point in points:
        try:
            # Drawing again from the point applies each draw's own limits.
            drawn, at = _drawn_at(duty.case, Region(region.algebra, point), stream)
            with limits.budget():
                variant = Variant(template, stream, duty.chosen | drawn)
        except (Impossible, OddsmithError):
            continue
        try:
            with limits.budget():
                variant.check_requirements()
        except UnfitVariant:
            continue
        except TemplateError:
            pass  # Which stops a run.
        yield variant, at


def _drawn_at(case: SymbolicCase, region: Region, stream: Stream) -> tuple[Scope, Region]:
    """The drawn params. Draws that the proof had not come to are made at random."""
    while True:
        with suppress(Split), over_symbols(region):
            params = case.draw()
            if all(len(values) == 1 for values in region.domains.values()):
                break
        if all(len(values) == 1 for values in region.domains.values()):
            raise Impossible
        region = Region(region.algebra, _point(region.domains, stream))
    drawn = {name: params[name] for name, own in case.params.items() if is_drawn(own)}
    if any(isinstance(item, Symbolic) for item in flatten(tuple(drawn.values()))):
        raise Impossible  # An irrational param cannot be set.
    return drawn, region
