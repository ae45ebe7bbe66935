"""A derivative, from differences over ever smaller steps."""

import math

from generator.base.errors import Unsettled
from generator.solver.numerics.survey import Function


def lost(x: float) -> Unsettled:
    return Unsettled(
        f"The slope at {x:.6g} is so small beside the value that rounding loses it.",
        fix="Take the slope of the part that is small, such as the other tail.",
    )


def slope(function: Function, x: float) -> float:
    """Two sizes of step must agree, and so must the two sides. The function may return NaN."""
    here, step = function(x), 0.0093 * max(abs(x), 1)
    earlier, steepest = math.nan, 0.0
    is_clear = False  # Two steps have roughly agreed on a slope well above the noise.
    while step > (1e-11 * abs(x) or 1e-14):
        far_left, left, right, far_right = rises = [
            function(x + k * step) - here for k in (-2, -1, 1, 2)
        ]
        estimate = (far_left - 8 * left + 8 * right - far_right) / (12 * step)
        corner = abs(4 * (left + right) - far_left - far_right) / (2 * step)
        error = abs(estimate - earlier) / 100 + corner
        if math.isfinite(estimate):
            steepest = steepest or min(abs(far_left), abs(far_right)) / step
        noise = 2e-14 * (abs(here) + max(map(abs, rises))) / step
        is_clear |= max(abs(estimate - earlier), noise) < 0.01 * abs(estimate)
        if error <= 1e-8 * abs(estimate) + noise + 1e-12 * steepest:
            if abs(estimate) <= error + noise + 1e-12 * steepest and not is_clear:
                return 0.0
            if min(noise, abs(estimate - earlier) + noise / 100) <= 1e-4 * abs(estimate):
                return estimate
            if is_clear:
                raise lost(x)
        earlier, step = estimate, step / 4
    raise Unsettled(
        f"There is no slope at {x:.6g}: a corner, a jump or an end of its range is there."
    )
