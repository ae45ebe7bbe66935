"""The `gen show` command that makes a failure happen again."""

from generator.answers.agreement import written
from generator.authoring.draws import is_drawn
from generator.authoring.template import Template
from generator.base.chance import Stream
from generator.base.errors import OddsmithError
from generator.base.report import Check, Finding
from generator.check.effort import Effort
from generator.language.expression import Scope
from generator.language.functions import flatten
from generator.sets.question import draw_question
from generator.sets.settings import read_settings
from generator.sets.variant import Variant, show_command

OUR_FAULT = "This is a fault in Oddsmith, not in the template. Please report it with this file."
_SEEDS = 300


def failure(check: Check, error: OddsmithError, *commands: str) -> Finding:
    return Finding(check, True, error.message, error.place, error.fix, commands)


def failed_variant(variant: Variant, error: OddsmithError) -> Finding:
    """`variant` may have failed part of the way through its params."""
    template = variant.template
    error.message = error.message.removeprefix(f"{template.id}: ")
    error.fix = error.fix.partition("To see it again: ")[0].strip()
    settings = {
        name: value
        for name, value in variant.settings().items()
        if not any(isinstance(item, float) for item in flatten(value))
    }
    drawn = {name for name, own in variant.definitions.items() if is_drawn(own)}
    seed = () if drawn <= settings.keys() else _seed_for(template, settings, error)
    return failure("sweep", error, show_command(template, settings, *seed))


def _seed_for(template: Template, settings: Scope, error: OddsmithError) -> tuple[str, ...]:
    """An irrational value cannot be typed, nor one that failed to be drawn. A seed draws them."""
    effort = Effort()
    for seed in effort.while_it_lasts(map(str, range(1, _SEEDS))):
        try:
            with effort.question():
                chosen = read_settings(template, {k: written(v) for k, v in settings.items()})
                draw_question(template, Stream(seed, "show"), chosen)
        except OddsmithError as again:
            if again.place == error.place:
                return "--seed", seed
    return ()
