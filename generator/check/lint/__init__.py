"""Warnings of wording that does not say what the model says.

The solver never reads the prose, so a slip there releases a right key to another question. Each
lint looks for one kind of slip, and keeps silent where the wording has an honest reading.

A lint takes a *sample*, which is one variant with its texts *traced*: filled in as for a learner,
but with one character, a *mark*, in place of each printed value. A pattern can then match "at least
MARK", and ask which expression the mark stands for. A lint yields *slips*, and goes in `LINTS`.
"""

from contextlib import suppress

from generator.base.errors import TemplateError
from generator.base.report import Finding
from generator.check.effort import Effort
from generator.check.lint import asks, formulas, givens, notation, relations, working
from generator.check.lint.traced import Sample
from generator.check.sweep import Sweep, representatives

_ALLOWANCE = 2_000_000
_SAMPLES = 12
"""Variants of each case are drawn alike, so these take both sides of most choices in a text."""

LINTS = (
    givens.only_printed,
    givens.percent_signs,
    givens.misnamed_roles,
    givens.typed_numbers,
    givens.images,
    asks.percentages,
    asks.unscaled_mistakes,
    asks.other_quantity,
    asks.answer_not_shown,
    asks.repeats_the_steps,
    asks.combines_by_hand,
    asks.copies_with_parents,
    asks.one_draw_repeated,
    asks.numbers_as_events,
    notation.misstated,
    notation.misasked,
    relations.other_relation,
    formulas.typed_working,
    formulas.typed_density,
    working.unchecked_steps,
)


def check_wording(sweep: Sweep) -> list[Finding]:
    """One finding for each kind of slip on each line."""
    effort = Effort(_ALLOWANCE)
    found: dict[object, Finding] = {}
    for trial in effort.while_it_lasts(representatives(sweep.trials, _SAMPLES)):
        # A warning that cannot be worked out is no reason to fail a template.
        with suppress(TemplateError, ArithmeticError), effort.question():
            sample = Sample(trial, sweep.trials)
            for lint in LINTS:
                for message, place, fix in lint(sample):
                    command = (trial.variant.command(),)
                    finding = Finding("wording", False, message, place, fix, command)
                    found.setdefault((lint, place), finding)
    return list(found.values())
