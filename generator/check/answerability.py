"""Finds two variants that read the same and yet have different answers."""

from collections.abc import Iterator
from contextlib import suppress
from string import ascii_lowercase

from generator.authoring.draws import is_drawn
from generator.base.chance import Stream
from generator.base.errors import Place, TemplateError, shorten
from generator.base.numbers import NUMBERS
from generator.base.report import Finding
from generator.check.choices import FIRST_DRAW, Picks
from generator.check.effort import Effort
from generator.check.sweep import Sweep, Trial, representatives
from generator.language.definitions import resting_on
from generator.language.expression import Scope
from generator.language.functions import flatten
from generator.sets.question import blank_page
from generator.sets.variant import Variant

_STARTS = 6
_CHANGES = 3
"""Other values tried for each draw of a starting variant."""
_MOST_POSITIONS = 24
_MOST_SOLVED = 80
_WIDEST_SEARCH = 200
_LOOKALIKE_DRAWS = 5_000


def check_answerable(sweep: Sweep) -> list[Finding]:
    """May add trials to the sweep, and raise Failed as it does."""
    if not (clash := _closest_clash(sweep.trials)) or len(_differences(*clash)) > 1:
        if not sweep.exhaustive:
            _try_neighbours(sweep)
        clash = _closest_clash(sweep.trials)
    unseen = _unseen_inputs(sweep)
    if unseen and not clash and not sweep.exhaustive:
        _try_lookalikes(sweep)
        clash = _closest_clash(sweep.trials)
    return [_finding(*clash)] if clash else unseen


def _unseen_inputs(sweep: Sweep) -> list[Finding]:
    """Drawn numbers that the working starts from, though the question shows only what they led to.

    Nothing checks that such a number follows from the printed ones.
    """
    found: dict[Place | None, Finding] = {}
    for trial in representatives(sweep.trials, 1):
        variant, case = trial.variant, trial.variant.case
        answers = [spec.answer for spec in case.parts if spec.shows_its_value]
        steps = [case.steps[name] for answer in answers for name in case.needs(answer)]
        used = {name for working in (*answers, *steps) for name in working.names}
        unprinted = {k: own for k, own in variant.definitions.items() if k not in case.givens}
        hidden = resting_on((name for name, own in unprinted.items() if is_drawn(own)), unprinted)
        for name in sorted(hidden & used):
            if any(type(value) in NUMBERS for value in flatten(variant.params[name])):
                message = (
                    f"The working uses `{name}`, which the question does not print. Nothing checks "
                    "that the printed numbers lead to it."
                )
                fix = "Work from the printed params, in both the model and the steps."
                place = variant.definitions[name].place
                found[place] = Finding("answerability", False, message, place, fix)
    return list(found.values())


def _try_lookalikes(sweep: Sweep) -> None:
    """Draw many variants without solving them, to meet two that read alike by chance."""
    sweep.effort = Effort()
    stream = Stream("lookalikes", sweep.template.id)
    seen: dict[tuple[str, ...], tuple[Picks, object]] = {}
    for _ in sweep.effort.while_it_lasts(range(_LOOKALIKE_DRAWS)):
        with sweep.effort.question():
            variant = sweep.draw(path := Picks(rest=stream.below))
            text, answers = as_printed(variant), _step_answers(variant)
        earlier, its_answers = seen.setdefault(tuple(text or ()), (path, answers))
        if text and its_answers != answers:
            pair = [sweep.attempt(Picks(each.picks)) for each in (earlier, path)]
            if _closest_clash([trial for trial in pair if isinstance(trial, Trial)]):
                return


def shown_answers(trial: Trial) -> list[str]:
    return [part.shown for part in trial.question.parts]


def _closest_clash(trials: list[Trial]) -> tuple[Trial, Trial] | None:
    alike: dict[str, list[tuple[list[str], Trial]]] = {}
    clashes: list[tuple[Trial, Trial]] = []
    for trial in reversed(trials):
        shown, others = shown_answers(trial), alike.setdefault(trial.reading, [])
        clashes += [(other, trial) for answers, other in others[-20:] if answers != shown]
        others.append((shown, trial))
    return min(clashes, key=lambda pair: len(_differences(*pair)), default=None)


def _differences(first: Trial, second: Trial) -> list[str]:
    a, b = first.variant.settings(), second.variant.settings()
    return [name for name in a if name in b and a[name] != b[name]]


def _finding(first: Trial, second: Trial) -> Finding:
    names = _differences(first, second)
    at, (one, other) = next(
        (at, pair)
        for at, pair in enumerate(zip(shown_answers(first), shown_answers(second), strict=False))
        if pair[0] != pair[1]
    )
    variant = first.variant
    params = [name for name in names if name in variant.definitions]
    what = " and ".join(f"`{name}`" if name in params else f"the {name}" for name in names)
    message = (
        f"Changing {what} changes the answer to ({ascii_lowercase[at]}) from {shorten(one)} to "
        f"{shorten(other)}, but not the printed question. A learner cannot know which is meant."
    )
    if not params:
        place, fix = variant.case.question.place, f"Say in the question how {what} differs."
    else:
        place = variant.definitions[params[0]].place or variant.case.question.place
        fix = f"Print it in the question: \\var{{{params[0]}}}."
        if variant.case.parts[at].in_symbols:
            fix += " Or keep it as a symbol, under `symbols`."
    commands = variant.command(), second.variant.command()
    return Finding("answerability", True, message, place, fix, commands)


def _try_neighbours(sweep: Sweep) -> None:
    """Change one choice at a time, and solve the variants that then read the same."""
    sweep.effort = Effort()
    starts = representatives(sweep.trials, _STARTS)
    share = max(_MOST_SOLVED // len(starts), 4)
    stream = Stream("neighbours", sweep.template.id)
    for start in sweep.effort.while_it_lasts(starts):
        with sweep.effort.question():
            text, answers = as_printed(start.variant), _step_answers(start.variant)
        solved = 0
        for path in sweep.effort.while_it_lasts(_neighbours(sweep, start, stream)):
            with sweep.effort.question():
                variant = sweep.draw(path)
                if as_printed(variant) != text or _step_answers(variant) == answers:
                    continue
            sweep.attempt(Picks(path.picks))
            if (solved := solved + 1) == share:
                break


def _neighbours(sweep: Sweep, start: Trial, stream: Stream) -> Iterator[Picks]:
    picks, counts = start.path.picks, start.path.counts
    draws = stream.shuffled(range(FIRST_DRAW, len(picks)))[:_MOST_POSITIONS]
    for turn in range(_CHANGES):
        for at in (*range(FIRST_DRAW), *draws):
            if counts[at] - 1 <= turn:
                continue
            is_short = counts[at] - 1 <= _CHANGES
            skipped = turn if is_short else stream.below(counts[at] - 1)
            yield (path := start.path.changed(at, picks[at] + 1 + skipped))
            if not turn and _has_dependent_draws(start.variant):
                yield from _with_later_values_kept(sweep, start.variant.settings(), path, at)


def _has_dependent_draws(variant: Variant) -> bool:
    return any(own.names and is_drawn(own) for own in variant.definitions.values())


def _with_later_values_kept(sweep: Sweep, wanted: Scope, path: Picks, at: int) -> Iterator[Picks]:
    """Where one draw sets a later one's range, the same index gives another value. Look for it."""

    def misses(candidate: Picks) -> int:
        with sweep.effort.question():
            settings = sweep.draw(candidate).settings()
        return sum(settings.get(name) != value for name, value in wanted.items())

    best = Picks(path.picks)
    if (fewest := misses(best)) == 1 or at < FIRST_DRAW or len(best.picks) > len(wanted) + 2:
        return
    for later in range(at + 1, len(best.picks)):
        count = best.counts[later] if later < len(best.counts) else 0
        for pick in sweep.effort.while_it_lasts(range(count if count <= _WIDEST_SEARCH else 0)):
            if (missed := misses(candidate := best.changed(later, pick))) < fewest:
                best, fewest = candidate, missed
                break
    yield Picks(best.picks)


def as_printed(variant: Variant) -> list[str] | None:
    """What the learner reads, without the cost of solving. The sweep judges any error."""
    try:
        variant.check_requirements()
        page = blank_page(variant)
        return [text.fill(page) for text in variant.case.question_texts]
    except (TemplateError, ArithmeticError):
        return None


def _step_answers(variant: Variant) -> object:
    """Equal for two variants only if their shown answers must be."""
    parts = variant.case.parts
    with suppress(TemplateError, ArithmeticError):
        if all(part.shows_its_value for part in parts):
            return [variant.work_out(part.answer) for part in parts]
    return object()
