"""Where a proof fails, looks for a variant on which the engine itself fails."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from generator.base import limits
from generator.base.chance import Stream
from generator.base.errors import OddsmithError, TemplateError
from generator.base.expression import Scope
from generator.base.functions import flatten
from generator.build.template import Template
from generator.build.variant import Variant
from generator.check.proof_case import SymbolicCase, over_symbols
from generator.check.proof_errors import Impossible, Unprovable
from generator.check.symbolic import Symbolic
from generator.check.symbolic_algebra import Algebra
from generator.check.symbolic_bounds import NONZERO
from generator.check.symbolic_region import Domains, Region, Split
from generator.check.symbolic_ring import Expr

_MOST_POINTS = 60
_MOST_SOLVED = 6


def witness(
    template: Template, case: SymbolicCase, chosen: Scope, region: Region, difference: Expr | None
) -> tuple[str, Scope] | None:
    """The engine's complaint, and the settings of a variant that can be drawn and earns it."""
    region = replace(region, algebra=Algebra())
    if difference is not None:
        region = region.given(difference, NONZERO)
    with suppress(Unprovable):
        for points in (_scattered(region), _sought(region)):
            for variant in islice(
                _fit_variants(template, case, chosen, region, points), _MOST_SOLVED
            ):
                try:
                    variant.verify()
                except TemplateError as error:
                    return error.message, variant.settings()
    return None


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


def _fit_variants(
    template: Template, case: SymbolicCase, chosen: Scope, region: Region, points: Iterator[Domains]
) -> Iterator[Variant]:
    stream = Stream("witness")
    for point in points:
        try:
            # Drawing again from the point applies each draw's own limits.
            settings = chosen | _drawn_at(case, Region(region.algebra, point), stream)
            limits.renew_budget()
            variant = Variant(template, stream, settings)
            variant.check_requirements()
        except (Impossible, OddsmithError):
            continue
        yield variant


def _drawn_at(case: SymbolicCase, region: Region, stream: Stream) -> Scope:
    """The drawn params. Draws that the proof had not come to are made at random."""
    while True:
        with suppress(Split), over_symbols(region):
            params = case.draw()
            if all(len(values) == 1 for values in region.domains.values()):
                break
        if all(len(values) == 1 for values in region.domains.values()):
            raise Impossible
        region = Region(region.algebra, _point(region.domains, stream))
    drawn = {name: params[name] for name in case.drawn()}
    if any(isinstance(item, Symbolic) for item in flatten(tuple(drawn.values()))):
        raise Impossible  # An irrational param cannot be set.
    return drawn
