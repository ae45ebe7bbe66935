"""A parameter's likelihood, and perhaps its posterior, each with its maximum marked."""

import math

from generator.base.errors import TemplateError
from generator.base.numbers import NUMBERS, Number
from generator.language.expression import Expression, Scope
from generator.solver import SOLVER
from generator.solver.likelihood import Likelihood
from generator.solver.model import Unknown
from generator.solver.numerics import Function
from generator.solver.queries.searches import argmax
from generator.solver.search.unknowns import attempt
from generator.solver.solver import Solver
from generator.text.figures.canvas import THIN, Point, polyline, px
from generator.text.figures.lettering import equation, number, recognised, words
from generator.text.figures.plot import HEIGHT, Plot, rounded_out, window
from generator.text.page import PAGE, Page, Printed, short_decimal
from generator.text.wording import listing, say

_SOLID = 'stroke-width="1.6"'
_DASHED = 'stroke-width="1.2" stroke-dasharray="5 3"'
_PEAK = 'stroke-width="6" stroke-linecap="round"'
_DOT = 'stroke-width="3.5" stroke-linecap="round"'
_MOST_DOTS = 40
_TRUTHS = {flag: Expression(str(flag)) for flag in (True, False)}


class _Curve:
    """The likelihood or posterior as a share of its maximum, other parameters at their best."""

    def __init__(self, scope: Scope, theta: Expression, prior: bool, has_prior: bool) -> None:
        solver: Solver = scope[SOLVER]
        self.name = say("figure.posterior" if prior else "figure.likelihood")
        self.estimate = say("figure.map" if prior else "figure.mle")
        self._likelihood, self._prior = Likelihood(solver), prior
        # Without a prior the two estimates are one, and a plain argmax has cached it under True.
        key = prior if has_prior else False not in solver.estimates
        self.peak: Number = argmax(scope, theta, prior=_TRUTHS[key])
        self._best, self._theta = solver.estimates[key], theta.name or ""
        self._top = self._log(self.peak)

    def _log(self, x: Number) -> float:
        return float(self._likelihood.log_at(self._best | {self._theta: x}, prior=self._prior))

    def __call__(self, x: Number) -> float:
        drop = attempt(self._log, x, -math.inf) - self._top
        return 0.0 if math.isnan(drop) else math.exp(min(drop, 0))


def likelihood_curve(
    scope: Scope,
    theta: Expression,
    prior: Expression | None = None,
    label: Expression | None = None,
) -> Printed:
    page: Page = scope[PAGE]
    if page.is_question:
        message = "A likelihood curve shows the estimate, so it cannot be part of a question."
        raise TemplateError(message, fix="Move it to the solution.")
    solver: Solver = scope[SOLVER]
    parameters = Likelihood(solver).parameters()
    unknown = parameters.get(theta.name or "")
    if unknown is None or not all(type(value) in NUMBERS for value in unknown.candidates):
        raise TemplateError("This figure needs a numerical parameter of the observed data.")
    has_prior = any(not solver.model.variables[name].is_unknown for name in parameters)
    with_prior = bool(prior and prior.evaluate(scope))
    if with_prior and not has_prior:
        fix = f"Give `{theta.name}` a distribution in the model, or leave out prior=True."
        raise TemplateError("There is no prior, and so no posterior to draw.", fix=fix)
    curves = [_Curve(scope, theta, flag, has_prior) for flag in (False, True)[: 1 + with_prior]]
    name = words(page, label.evaluate(scope)) if label else str(theta.name).replace("_", " ")

    plot, values = _frame(page, curves, unknown)
    marks = []
    for curve in curves:
        style = _SOLID if curve is curves[-1] else _DASHED
        plot.path(style, polyline(_points(plot, curve, values)))
        plot.legend(-HEIGHT - 30, style, curve.name)
        peak = _exact(page, curve.peak, unknown, (plot.high - plot.low) * 1e-7)
        plot.path(THIN, f"M{px(plot.x(peak))} 0v-{HEIGHT}")
        plot.path(_PEAK, f"M{px(plot.x(peak))}-{HEIGHT}h.01")
        marks.append((peak, equation(curve.estimate, number(page, peak))))
    plot.hold(-3, 0, 0, 0)
    plot.row(-HEIGHT - 12, sorted(marks), bold=True)
    few = values if 0 < len(values) <= 8 else []
    plot.axis(name, few or plot.ticks(unknown.whole))
    peaks = listing(text for _, text in marks)
    alt = say("alt.posterior" if with_prior else "alt.likelihood", name=name, peaks=peaks)
    return page.figure(plot.svg(), alt)


def _exact(page: Page, peak: Number, unknown: Unknown, near: float) -> Number:
    ends: list[Number] = [end for end in (unknown.low, unknown.high) if abs(end - peak) <= near]
    known = ends[0] if ends else recognised(page, peak, 8, near)
    # A fraction such as 677/3 is hard to find on an axis.
    is_awkward = (
        not -1 <= known <= 1 and not short_decimal(known) and known not in page.answer_places
    )
    return float(known) if is_awkward else known


def _frame(page: Page, curves: list[_Curve], unknown: Unknown) -> tuple[Plot, list[Number]]:
    """The plot, and the values to draw where the parameter cannot take those between."""
    if unknown.candidates:
        values = sorted(unknown.candidates)
        margin = float(values[-1] - values[0]) / 12 or 1
        return Plot(page, float(values[0]) - margin, float(values[-1]) + margin), values
    low, high = float(unknown.low), float(unknown.high)
    windows = [
        window(_stepped(curve) if unknown.whole else curve, float(curve.peak), low, high)
        for curve in curves
    ]
    start, end = min(start for start, _ in windows), max(end for _, end in windows)
    if not unknown.whole:
        return Plot(page, *rounded_out(start, end, low, high)), []
    first, last = max(math.floor(start), math.ceil(low)), min(math.ceil(end), math.floor(high))
    peak = int(curves[0].peak)
    whole = {*range(first, last + 1, 1 + (last - first) // 120), max(peak - 1, first), peak}
    return Plot(page, first - 0.5, last + 0.5), sorted(whole)


def _stepped(curve: _Curve) -> Function:
    return lambda x: curve(round(x))


def _points(plot: Plot, curve: _Curve, values: list[Number]) -> list[Point]:
    if not values:
        return plot.trace(curve, [float(curve.peak)])
    points = [(plot.x(value), -HEIGHT * curve(value)) for value in values]
    if len(points) <= _MOST_DOTS:
        plot.path(_DOT, "".join(f"M{px(x)} {px(y)}h.01" for x, y in points))
    return points
