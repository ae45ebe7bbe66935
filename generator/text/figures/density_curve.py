"""The density of a continuous variable, with an event shaded."""

import math
from functools import partial
from itertools import pairwise

from generator.base.errors import TemplateError
from generator.base.numbers import Number, from_text
from generator.language.expression import Expression, Scope, bind
from generator.language.operations import Value, divide
from generator.solver import SOLVER, numerics
from generator.solver.cuts import edges
from generator.solver.distributions.base import Distribution
from generator.solver.distributions.continuous import Normal, Uniform
from generator.solver.random_value import Random, Source, coefficients
from generator.solver.search.unknowns import attempt
from generator.solver.shapes import truth
from generator.solver.solver import Solver
from generator.text.figures.canvas import PLAIN, THIN, Point, polyline, px, tint
from generator.text.figures.lettering import chance, equation, number, recognised
from generator.text.figures.plot import HEIGHT, Plot, rounded_out, window
from generator.text.page import PAGE, Page, Printed
from generator.text.wording import listing, say

_SHADE = tint(".3")
_MOST_LIMITS = 4
Stretch = tuple[Number, Number]


class _Density:
    """A variable's density: a mixture, where its distribution depends on finite variables."""

    def __init__(self, scope: Scope, name: str | None) -> None:
        solver: Solver = scope[SOLVER]
        line = solver.model.variables.get(name or "")
        if line in solver.model.ancestry(solver.model.observed):
            fix = "Use likelihood_curve(..., prior=True)."
            raise TemplateError(f"The observed data change the density of `{name}`.", fix=fix)
        worlds = solver.worlds(line.parents) if line else []
        self.parts: list[tuple[Distribution, float]] = []
        for world, weight in worlds:
            source = line and line.expression.evaluate(scope | world)
            is_fixed = not any(isinstance(value, Random) for value in (weight, *world.values()))
            if is_fixed and isinstance(source, Distribution) and source.is_continuous:
                self.parts.append((source, float(weight)))
        if not worlds or len(self.parts) < len(worlds):
            raise TemplateError(
                "This figure needs a variable with a continuous distribution of its own.",
                fix="Only variables with a few values may affect it. For a count, use pmf_bars.",
            )
        self._mass = sum(weight for _, weight in self.parts)
        self.knots = sorted({knot for part, _ in self.parts for knot in part.knots()})
        ends = [part.support() for part, _ in self.parts]
        self.low, self.high = min(low for low, _ in ends), max(high for _, high in ends)
        self.ends = sorted({end for pair in ends for end in pair if math.isfinite(end)})

    def __call__(self, x: float) -> float:
        return sum([weight * _height(part, x) for part, weight in self.parts]) / self._mass

    def area(self, start: Number, end: Number) -> float:
        start, end = max(float(start), self.knots[0]), min(float(end), self.knots[-1])
        knots = [start, *(knot for knot in self.knots if start < knot < end), end]
        return numerics.integrate(lambda x: y if (y := self(x)) < math.inf else 0, knots)

    def outline(self) -> tuple[float, float, list[float]]:
        """The range worth drawing, and the peaks in it."""
        starts, ends, peaks = zip(*(_outline(part) for part, _ in self.parts), strict=True)
        return min(starts), max(ends), list(peaks)


def _height(source: Distribution, x: float) -> float:
    log = attempt(source.log_density, x, -math.inf)
    return math.exp(log) if log < 700 else math.inf


def _outline(source: Distribution) -> tuple[float, float, float]:
    if isinstance(source, Normal):
        mean, reach = float(source.location), 3.4 * float(source.scale)
        return mean - reach, mean + reach, mean
    low, high = map(float, source.support())
    height, knots = partial(_height, source), source.knots()
    if math.isfinite(high - low):
        return low, high, max(numerics.grid(low, high, 24)[1:-1], key=lambda x: round(height(x), 9))
    points = [x for pair in pairwise(knots) for x in numerics.grid(*pair, 3)]
    peak = max((x for x in points if height(x) < math.inf), key=lambda x: float(f"{height(x):.9g}"))
    return *window(height, peak, low, high), peak


def density_curve(scope: Scope, x: Expression, shade: Expression | None = None) -> Printed:
    page: Page = scope[PAGE]
    density, name = _Density(scope, x.name), x.name or ""
    start, end, peaks = density.outline()
    span = end - start
    stretches = _stretches(scope, name, density, shade, start, end) if shade else []
    limits = [v for pair in stretches for v in pair if start - 2 * span < v < end + 2 * span]
    limits = limits[:_MOST_LIMITS]
    # A margin beyond the ends of its range shows that the density is zero there.
    edge = [float(v) for v in (*limits, *density.ends) if start - 2 * span < v < end + 2 * span]
    start = min([start, *(v - span / 16 for v in edge)])
    end = max([end, *(v + span / 16 for v in edge)])
    plot = Plot(page, *rounded_out(start, end, -math.inf, math.inf))
    points = plot.trace(density, [*peaks, *edge])
    for low, high in stretches:
        _shade(plot, points, low, high)
    plot.path('stroke-width="1.5"', polyline(points))

    name = name.replace("_", " ")
    clauses = [say("alt.density", name=name)]
    marks = list(limits)
    ticks = [tick for tick in plot.ticks() if density.low <= tick <= density.high]
    (source, _), *others = density.parts
    if not page.is_question and not others and isinstance(source, Normal):
        mean = recognised(page, source.location)
        clauses.append(say("alt.bell", mean=number(page, mean)))
        plot.path(f'{THIN} stroke-dasharray="3 2"', f"M{px(plot.x(mean))} 0v-{HEIGHT}")
        marks += [mean] * all(abs(plot.x(mean) - plot.x(limit)) > 0.01 for limit in limits)
        ticks = [] if limits else ticks
    elif not others and isinstance(source, Uniform):
        ticks = density.ends
    plot.axis(name, ticks, marks)
    if stretches:
        shaded = listing(_in_words(page, *pair) for pair in stretches[:_MOST_LIMITS])
        clauses.append(say("alt.shaded", stretches=shaded))
    alt = ", ".join(clauses) + "."
    if shade and not page.is_question:
        area = chance(page, sum(density.area(*pair) for pair in stretches))
        plot.legend(-HEIGHT - 13, _SHADE, equation(say("figure.area"), area), is_area=True)
        alt += " " + say("alt.shaded_area", area=area)
    return page.figure(plot.svg(), alt)


def _shade(plot: Plot, points: list[Point], low: Number, high: Number) -> None:
    left, right = plot.x(low), plot.x(high)
    if inside := [point for point in points if left - 1e-6 <= point[0] <= right + 1e-6]:
        plot.path(_SHADE, polyline([(inside[0][0], 0), *inside, (inside[-1][0], 0)]))
        for limit, (x, y) in ((left, inside[0]), (right, inside[-1])):
            if abs(limit - x) < 1e-6:
                plot.path(PLAIN, f"M{px(x)} 0V{px(min(y, -6))}")


def _in_words(page: Page, low: Number, high: Number) -> str:
    if low == -math.inf:
        return (
            say("alt.everywhere") if high == math.inf else say("alt.below", high=number(page, high))
        )
    if high == math.inf:
        return say("alt.above", low=number(page, low))
    return say("alt.between", low=number(page, low), high=number(page, high))


def _stretches(
    scope: Scope, name: str, density: _Density, shade: Expression, start: float, end: float
) -> list[Stretch]:
    """The intervals on which the event holds."""
    source = Source(density.parts[0][0])
    event = _event_on(scope, name, source, shade)
    if not isinstance(event, Random):
        return [(-math.inf, math.inf)] * bool(event)
    found: set[Number] = set()
    for edge in edges(event):
        if (line := coefficients(edge, 1)) is None:
            scan = sorted({*numerics.grid(start, end, 61), *density.knots})
            roots = numerics.roots(partial(_gap, edge, source), scan)
            found.update(_tidied(edge, source, root) for root in roots)
        elif line[1]:
            found.add(divide(-line[0], line[1]))
    cuts = sorted(cut for cut in found if density.low <= cut <= density.high)
    stretches: list[Stretch] = []
    for low, high in pairwise([-math.inf, *cuts, math.inf]):
        first, last = max(low, density.knots[0]), min(high, density.knots[-1])
        within = {source: first + (last - first) * 0.4937}
        if first < last and attempt(event.at, within, False):
            joins = stretches and stretches[-1][1] == low
            stretches.append((stretches.pop()[0] if joins else low, high))
    return stretches


def _event_on(scope: Scope, name: str, source: Source, shade: Expression) -> Value:
    """The event as a function of the one variable, through any lines that only restate it."""
    model, inner = scope[SOLVER].model, scope | {name: source}
    for line in model.ancestry(frozenset(shade.names & model.variables.keys())):
        if not line.is_random and line.parents <= inner.keys() and line.names[0] not in inner:
            bind(line.names, line.expression.evaluate(inner), inner)
    if not shade.names <= inner.keys():
        raise TemplateError(f"`shade` must be an event about `{name}` alone.")
    return truth(shade.evaluate(inner))


def _gap(edge: Random, source: Source, x: float) -> float:
    return float(attempt(edge.at, {source: x}, math.nan))


def _tidied(edge: Random, source: Source, root: float) -> Number:
    """The short decimal that a root is, if it is one."""
    short = from_text(f"{root:.9g}")
    return short if attempt(edge.at, {source: short}, 1) == 0 else float(f"{root:.12g}")
