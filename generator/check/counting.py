"""How many questions that read differently a template can make."""

import math
from collections import Counter
from typing import Literal

from generator.base.chance import Stream
from generator.check.choices import Picks
from generator.check.effort import Effort
from generator.check.sweep import Sweep, Trial

_DRAWS = 800
_ALLOWANCE = 400_000
_ENOUGH_REPEATS = 6


def count_variants(sweep: Sweep) -> tuple[int, Literal["exact", "estimate", "lower bound"]]:
    """Many ways to draw may read alike, so their number stands only if repeats bear it out."""
    seen = len({trial.reading for trial in sweep.trials})
    if sweep.exhaustive:
        return seen, "exact"
    fit = [(path, trial) for path, trial in sweep.draws if isinstance(trial, Trial)]
    ways = sum(path.one_in for path, _ in fit) / len(sweep.draws)
    tally, fit_share = Counter(trial.reading for _, trial in fit), 1.0
    if tally.total() - len(tally) < 3 * _ENOUGH_REPEATS:
        tally, fit_share = _identities(sweep), 1 - sweep.redrawn
    repeats = tally.total() - len(tally)
    once, twice = (sum(count == times for count in tally.values()) for times in (1, 2))
    # Chao's estimate of the number of species, from those seen once and twice.
    estimate = fit_share * (len(tally) + once * (once - 1) / (2 * (twice + 1)))
    if repeats < _ENOUGH_REPEATS:
        least = fit_share * tally.total() ** 2 / (2 * (repeats + 2 * _ENOUGH_REPEATS))
        return max(seen, _two_figures(min(ways, least))), "lower bound"
    if ways < estimate * (1 + 2 / math.sqrt(repeats)):
        estimate = ways
    return max(seen, _two_figures(estimate)), "estimate"


def _identities(sweep: Sweep) -> Counter[str]:
    """More draws, told apart by their givens, which costs far less than making them."""
    sweep.effort = Effort(_ALLOWANCE)
    stream, tally = Stream("count", sweep.template.id), Counter[str]()
    for _ in sweep.effort.while_it_lasts(range(_DRAWS)):
        with sweep.effort.question():
            tally[sweep.draw(Picks(rest=stream.below)).identity] += 1
    return tally


def _two_figures(count: float) -> int:
    return round(float(f"{count:.2g}"))
