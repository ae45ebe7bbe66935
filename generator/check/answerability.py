"""Finds two variants that read the same and yet have different answers."""

from collections.abc import Iterator
from string import ascii_lowercase

from generator.base.chance import Stream
from generator.base.errors import TemplateError, shorten
from generator.base.expression import Scope
from generator.base.report import Finding
from generator.build.draws import DRAWS
from generator.build.variant import Variant
from generator.check.choices import FIRST_DRAW, Path
from generator.check.effort import Effort
from generator.check.sweep import Sweep, Trial, representatives
from generator.text.page import Page

_ALLOWANCE = 1_000_000
_STARTS = 6
_CHANGES = 3
"""Other values tried for each draw of a starting variant."""
_MOST_POSITIONS = 24
_MOST_SOLVED = 80
_WIDEST_SEARCH = 200


def check_answerable(sweep: Sweep) -> list[Finding]:
    """May add trials to the sweep, and raise Failed as it does."""
    if not (clash := _closest_clash(sweep.trials)) or len(_differences(*clash)) > 1:
        if not sweep.exhaustive:
            _try_neighbours(sweep)
        clash = _closest_clash(sweep.trials)
    return [_finding(*clash)] if clash else []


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
        if first.question.parts[at].kind == "formula":
            fix += " Or keep it as a symbol, under `symbols`."
    commands = variant.command(), second.variant.command()
    return Finding("answerability", True, message, place, fix, commands)


def _try_neighbours(sweep: Sweep) -> None:
    """Change one choice at a time, and solve the variants that then read the same."""
    sweep.effort = Effort(_ALLOWANCE)
    starts = representatives(sweep.trials, _STARTS)
    share = max(_MOST_SOLVED // len(starts), 4)
    stream = Stream("neighbours", sweep.template.id)
    for start in starts:
        with sweep.effort.question():
            text, answers = as_printed(start.variant), _step_answers(start.variant)
        solved = 0
        for path in _neighbours(sweep, start, stream):
            if sweep.effort.is_spent:
                return
            with sweep.effort.question():
                variant = sweep.draw(path)
                if as_printed(variant) != text or _step_answers(variant) == answers:
                    continue
            sweep.attempt(Path(path.picks))
            if (solved := solved + 1) == share:
                break


def _neighbours(sweep: Sweep, start: Trial, stream: Stream) -> Iterator[Path]:
    picks, counts = start.path.picks, start.path.counts
    draws = stream.shuffled(range(FIRST_DRAW, len(picks)))[:_MOST_POSITIONS]
    for turn in range(_CHANGES):
        for at in (*range(FIRST_DRAW), *draws):
            if counts[at] - 1 <= turn:
                continue
            is_short = counts[at] - 1 <= _CHANGES
            path = start.path.changed(
                at, picks[at] + 1 + (turn if is_short else stream.below(counts[at] - 1))
            )
            yield path
            if not turn and _has_dependent_draws(start.variant):
                yield from _with_later_values_kept(sweep, start.variant.settings(), path, at)


def _has_dependent_draws(variant: Variant) -> bool:
    return any(own.names and own.calls & DRAWS.keys() for own in variant.definitions.values())


def _with_later_values_kept(sweep: Sweep, wanted: Scope, path: Path, at: int) -> Iterator[Path]:
    """Where one draw sets a later one's range, the same index gives another value. Look for it."""

    def misses(candidate: Path) -> int:
        with sweep.effort.question():
            settings = sweep.draw(candidate).settings()
        return sum(settings.get(name) != value for name, value in wanted.items())

    best = Path(path.picks)
    if (fewest := misses(best)) == 1 or at < FIRST_DRAW or len(best.picks) > len(wanted) + 2:
        return
    for later in range(at + 1, len(best.picks)):
        count = best.counts[later] if later < len(best.counts) else 0
        for pick in range(count if count <= _WIDEST_SEARCH else 0):
            if sweep.effort.is_spent:
                return
            if (missed := misses(candidate := best.changed(later, pick))) < fewest:
                best, fewest = candidate, missed
                break
    yield Path(best.picks)


def as_printed(variant: Variant) -> list[str] | None:
    """What the learner reads, without the cost of solving. The sweep judges any error."""
    try:
        variant.check_requirements()
        case, page = variant.case, Page(variant.solver.scope, variant.case.steps)
        page.symbols = {name: symbol.fill(page).strip("$") for name, symbol in case.symbols.items()}
        return [text.fill(page) for text in case.question_texts]
    except (TemplateError, ArithmeticError):
        return None


def _step_answers(variant: Variant) -> object:
    """Equal for two variants only if their shown answers must be."""
    parts = variant.case.parts
    try:
        if all(part.kind in (None, "number", "boolean") for part in parts):
            return [variant.work_out(part.answer) for part in parts]
    except (TemplateError, ArithmeticError):
        pass
    return object()
