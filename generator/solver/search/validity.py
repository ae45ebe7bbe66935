"""How far values of the unknowns are from making the model's tables valid.

Cells such as 1 - a - b leave a slanted region, or only a point, which a search along the axes
cannot follow. Read as demands, they can be solved for.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice, product

from generator.base.errors import TemplateError
from generator.language.expression import bind
from generator.language.limits import LimitError
from generator.language.operations import Value
from generator.solver.distributions.base import DEMANDS
from generator.solver.distributions.continuous import Custom
from generator.solver.model import Unknown
from generator.solver.numerics.feasible import Demand, feasible
from generator.solver.numerics.landscape import Point, not_unique
from generator.solver.search.unknowns import Pins, Validity, attempt
from generator.solver.solver import Solver

_STARTS = (0.5, 0.17, 0.83)


@contextmanager
def relaxed() -> Iterator[list[Demand]]:
    """Within this, chances out of range and totals other than 1 are noted, not refused."""
    noted: list[Demand] = []
    token = DEMANDS.set(noted)
    try:
        yield noted
    finally:
        DEMANDS.reset(token)


def validity(solver: Solver, pins: Pins) -> list[Demand]:
    """Those of the lines that rest on these unknowns, and on no random variable."""
    scope = {**solver.scope, **pins}
    with relaxed() as noted:
        for line in solver.model.lines:
            if line.is_unknown or not line.unknowns or not line.parents <= scope.keys():
                continue
            try:
                result = line.expression.evaluate(scope)
                if isinstance(result, Custom):
                    result.check_area()
            except LimitError:
                raise
            except TemplateError:
                continue
            if not line.is_random:
                bind(line.names, result, scope)
    return noted


class Region:
    """Real unknowns with their ranges. A point is the share of each range."""

    def __init__(self, ranges: Mapping[str, Unknown], others: Pins, validity: Validity) -> None:
        self.ranges, self.others, self.validity = ranges, others, validity
        self.axes = range(len(ranges))

    def pins(self, point: Point) -> Pins:
        pairs = zip(self.ranges.items(), point, strict=True)
        return self.others | {n: own.low + float(own.high - own.low) * x for (n, own), x in pairs}

    def point(self, pins: Pins) -> Point:
        return tuple(
            float(pins[name] - own.low) / float(own.high - own.low)
            for name, own in self.ranges.items()
        )

    def with_validity(
        self, demands: Callable[[Pins], list[Demand] | None]
    ) -> Callable[[Point], list[Demand] | None]:
        def both(point: Point) -> list[Demand] | None:
            with relaxed():
                own = attempt(demands, pins := self.pins(point), None)
            return None if own is None else [*own, *self.validity(pins)]

        return both

    def valid_points(self) -> Iterator[Point]:
        demands = self.with_validity(lambda pins: [])
        found = (feasible(demands, (share,) * len(self.axes), self.axes) for share in _STARTS)
        return filter(None, found)

    def highest(self, height: Callable[[Pins], Value], start: Pins | None) -> tuple[Point, float]:
        """Climbs by asking for a little more each time, from `start` and from the valid points."""
        starts = [*([self.point(start)] if start else []), *self.valid_points()]
        tops = (self._climb(height, point) for point in starts)
        return max(tops, key=lambda top: top[1], default=((), -math.inf))

    def is_slanted(self) -> bool:
        """Whether a table rules out some corner of the ranges of several unknowns."""
        widths = (own.high - own.low for own in self.ranges.values())
        if len(self.axes) < 2 or not all(map(math.isfinite, widths)):
            return False
        corners = islice(product((0.001, 0.999), repeat=len(self.axes)), 64)
        return any(own.shortfall for at in corners for own in self.validity(self.pins(at)))

    def is_at_an_edge(self, point: Point) -> bool:
        demands = self.validity(self.pins(point)) if point else []
        return any(own.value < 1e-7 for own in demands if not own.is_equation)

    def vouched(
        self, height: Callable[[Pins], Value], top: Point, value: float, *, unique: bool
    ) -> Point:
        """The unknowns' own values there. With `unique`, an edge that is level is an error."""
        if unique:
            self._require_unique(height, top, value)

        def closely(point: Point) -> list[Demand]:
            return [own._replace(value=100 * own.value) for own in self.validity(self.pins(point))]

        pins = self.pins(feasible(closely, top, self.axes) or top)
        return tuple(pins[name] for name in self.ranges)

    def _require_unique(self, height: Callable[[Pins], Value], top: Point, value: float) -> None:
        level = value - 1e-10 * max(abs(value), 1e-3)
        for axis, way in product(self.axes, (-1, 1)):

            def demands(pins: Pins, axis: int = axis, way: int = way) -> list[Demand]:
                away = way * (self.point(pins)[axis] - top[axis]) - 3e-3
                return [Demand(float(height(pins)) - level), Demand(away)]

            if feasible(self.with_validity(demands), top, self.axes):
                raise not_unique()

    def _climb(self, height: Callable[[Pins], Value], point: Point) -> tuple[Point, float]:
        def measured(at: Point) -> float:
            with relaxed():
                return float(attempt(height, self.pins(at), -math.inf))

        def demands(pins: Pins) -> list[Demand] | None:
            found = float(height(pins))
            return [Demand(found - value - gain)] if math.isfinite(found) else None

        value = measured(point)
        gain = size = max(abs(value), 1) / 4
        while math.isfinite(value) and gain > 1e-11 * size:
            if higher := feasible(self.with_validity(demands), point, self.axes):
                point, value = higher, measured(higher)
            else:
                gain /= 8
        return point, value
