"""The `gen show` command that makes a failure happen again."""

from generator.answers.agreement import written
from generator.authoring.draws import DRAWS
from generator.authoring.template import Template
from generator.base.chance import Stream
from generator.base.errors import OddsmithError
from generator.base.messages import shell_command
from generator.base.report import Check, Finding
from generator.check.effort import Effort
from generator.language.expression import Scope
from generator.language.functions import flatten
from generator.sets.question import draw_question
from generator.sets.settings import read_settings
from generator.sets.variant import Variant

OUR_FAULT = "This is a fault in Oddsmith, not in the template. Please report it with this file."
_SEEDS = 300
_ALLOWANCE = 1_000_000


def failure(check: Check, error: OddsmithError, *commands: str) -> Finding:
    return Finding(check, True, error.message, error.place, error.fix, commands)


def show_command(template: Template, settings: Scope, *more: str) -> str:
    sets = (word for name in settings for word in ("--set", f"{name}={written(settings[name])}"))
    return shell_command(["gen", "show", *template.reference, *sets, *more])


def failed_variant(variant: Variant, error: OddsmithError) -> Finding:
    """`variant` may have failed part of the way through its params."""
    template = variant.template
    error.message = error.message.removeprefix(f"{template.id}: ")
    error.fix = error.fix.partition("To see it again: ")[0].strip()
    drawn = [name for name, own in variant.definitions.items() if not own.calls.isdisjoint(DRAWS)]
    typed = [
        name
        for name in drawn
        if name in variant.params
        and not any(isinstance(item, float) for item in flatten(variant.params[name]))
    ]
    settings: Scope = {"story": variant.story_number} if len(template.stories) > 1 else {}
    settings |= {"case": variant.case_number} if len(template.cases) > 1 else {}
    settings |= {name: variant.params[name] for name in typed}
    seed = () if typed == drawn else _seed_for(template, settings, error)
    return failure("sweep", error, show_command(template, settings, *seed))


def _seed_for(template: Template, settings: Scope, error: OddsmithError) -> tuple[str, ...]:
    """An irrational value cannot be typed, nor one that failed to be drawn. A seed draws them."""
    effort = Effort(_ALLOWANCE)
    for seed in map(str, range(1, _SEEDS)):
        try:
            with effort.question():
                chosen = read_settings(template, {k: written(v) for k, v in settings.items()})
                draw_question(template, Stream(seed, "show"), chosen)
        except OddsmithError as again:
            if again.place == error.place:
                return "--seed", seed
        if effort.is_spent:
            break
    return ()
