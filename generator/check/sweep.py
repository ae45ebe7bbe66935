"""Makes every variant of a small space, or a sample, the corners and the ties of a large one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from statistics import fmean

from generator.authoring.template import Template
from generator.base.chance import Stream
from generator.base.errors import TemplateError, UnfitVariant
from generator.base.records import Question
from generator.base.report import Finding
from generator.check.boundaries import Boundaries
from generator.check.choices import CASE, FIRST_DRAW, STORY, Picks, at_an_end
from generator.check.effort import Effort
from generator.check.reproduce import failed_variant, failure
from generator.language import limits
from generator.sets.columns import reading_of
from generator.sets.question import commonest, make_question
from generator.sets.variant import Variant

SMALL_SPACE = 500
"""Up to this many ways to draw, all are tried."""
SAMPLE = 200
"""Fit variants drawn at random from a larger space."""
CORNERS = 96
ALLOWANCE = 10_000_000
LEAST_SAMPLE = 20
"""Fit draws for which a costly template's allowance is raised, up to the greatest."""
GREATEST_ALLOWANCE = 4 * limits.WORK

_USUAL_EFFORT = 1_500_000
"""Past this much work, half of the sample is enough."""
_BOUNDARY_EFFORT = 600_000
_EFFORT_FOR_A_CHARACTER = 0.65
_MOST_DRAWS = 4_000
_MOST_PAIRS = 120
_TRIES_FOR_A_PAIR = 300
_LEAST_FIT_SHARE = 0.01
"""Below this, the redraws of one question run out more than once in 25,000 times."""


class Failed(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


@dataclass(frozen=True, eq=False)
class Trial:
    """A variant that would be released."""

    path: Picks
    variant: Variant
    question: Question
    reading: str


class Sweep:
    """`run` and `attempt` raise Failed at the first variant that would stop a run."""

    def __init__(self, template: Template) -> None:
        self.template = template
        self.effort = Effort(GREATEST_ALLOWANCE)
        self.trials: list[Trial] = []
        self.draws: list[tuple[Picks, Trial | UnfitVariant]] = []
        """Every path of a small space, or fair draws from a large one."""
        self.exhaustive = False
        self._stream = Stream("sweep", template.id)
        self._outcomes: dict[str, Trial | UnfitVariant] = {}

    def run(self) -> None:
        self._sample(LEAST_SAMPLE)
        spent = GREATEST_ALLOWANCE - self.effort.left
        self.effort = Effort(max(ALLOWANCE - spent, min(spent, limits.WORK)))
        if fmean(path.one_in for path, _ in self.draws) <= 3 * SMALL_SPACE:
            self._exhaust()
        if not self.exhaustive:
            self._corners()
            self._sample(SAMPLE // 2)
            self._sample(SAMPLE, reserve=ALLOWANCE - _USUAL_EFFORT)
            self._cover()
            self._boundaries(Effort(_BOUNDARY_EFFORT + spent // 2))
        self._require_enough_fit()

    def draw(self, path: Picks) -> Variant:
        # Variant(...) in its two halves. If a param fails, the plain call would return nothing,
        # but the command that repeats the failure needs the story, case and params drawn so far.
        variant = Variant.__new__(Variant)
        try:
            Variant.__init__(variant, self.template, path)
        except TemplateError as error:
            raise Failed(failed_variant(variant, error)) from None
        self.effort.spend(100)
        return variant

    def attempt(self, path: Picks) -> Trial | UnfitVariant:
        with self.effort.question():
            variant = self.draw(path)
            key = repr(variant.settings())
            if key not in self._outcomes:
                self._outcomes[key] = self._make(path, variant)
        return self._outcomes[key]

    def chance(self, path: Picks) -> float:
        """The weight of one of `draws`."""
        return 1 / path.one_in if self.exhaustive else 1 / len(self.draws)

    @property
    def fair_trials(self) -> list[tuple[Trial, float]]:
        """The fit ones among `draws`, with their weights."""
        return [(t, self.chance(path)) for path, t in self.draws if isinstance(t, Trial)]

    @property
    def redrawn(self) -> float:
        return sum(self.chance(path) for path, t in self.draws if not isinstance(t, Trial))

    def commonest_unfit(self) -> UnfitVariant:
        return commonest([one for _, one in self.draws if isinstance(one, UnfitVariant)])

    def _make(self, path: Picks, variant: Variant) -> Trial | UnfitVariant:
        try:
            question = make_question(variant)
        except UnfitVariant as problem:
            return problem.with_traceback(None)
        except TemplateError as error:
            raise Failed(failed_variant(variant, error)) from None
        self.effort.spend(int(_EFFORT_FOR_A_CHARACTER * _printed_length(question)))
        self.trials.append(Trial(path, variant, question, reading_of(question)))
        return self.trials[-1]

    def _sample(self, wanted: int, reserve: int = 0) -> None:
        fit, at_last_fit = len(self.fair_trials), self.effort.left
        while fit < wanted and len(self.draws) < _MOST_DRAWS and self.effort.left > reserve:
            path = Picks(rest=self._stream.below)
            self.draws.append((path, self.attempt(path)))
            if isinstance(self.draws[-1][1], Trial):
                fit, at_last_fit = fit + 1, self.effort.left
            elif at_last_fit - self.effort.left > limits.WORK:
                raise Failed(self._too_costly())

    def _exhaust(self) -> None:
        paths: list[Picks] = []
        path: Picks | None = Picks()
        while path:
            if len(paths) == SMALL_SPACE or self.effort.is_spent:
                return
            with self.effort.question():
                self.draw(path)
            paths.append(path)
            path = path.successor()
        # Shuffled, so that a fault in the last story is met as early as one in the first.
        afforded = self.effort.while_it_lasts(self._stream.shuffled(paths))
        draws = [(path, self.attempt(Picks(path.picks))) for path in afforded]
        if len(draws) == len(paths):
            self.draws, self.exhaustive = draws, True

    def _pairs(self) -> list[tuple[int, int]]:
        """Each story with each case; or, where those are too many, each at least once."""
        stories, cases = len(self.template.stories), len(self.template.cases)
        if stories * cases <= _MOST_PAIRS:
            return list(product(range(stories), range(cases)))
        return [(at % stories, at % cases) for at in range(max(stories, cases))]

    def _cover(self) -> None:
        covered = {tuple(trial.path.picks[:FIRST_DRAW]) for trial in self.trials}
        self.effort = Effort(GREATEST_ALLOWANCE)
        for pair in self._pairs():
            for _ in self.effort.while_it_lasts(range(0 if pair in covered else _TRIES_FOR_A_PAIR)):
                if isinstance(self.attempt(Picks(pair, self._stream.below)), Trial):
                    break

    def _corners(self) -> None:
        """Every story and case gets the lowest and highest; those drawn alike share the rest."""
        pairs = self._pairs()
        corners: dict[tuple[int, ...], Iterator[list[int]]] = {}
        for pair in self.effort.while_it_lasts(pairs):
            highest = Picks(pair, lambda count: count - 1)
            self.attempt(Picks(pair))
            self.attempt(highest)
            counts = highest.counts[FIRST_DRAW:]
            ends = corners.setdefault((pair[1], *counts), at_an_end(counts, self._stream))
            for picks in islice(ends, CORNERS // len(pairs)):
                if not self.effort.is_spent:
                    self.attempt(Picks([*pair, *picks]))

    def _boundaries(self, effort: Effort) -> None:
        """Stories that only word a case differently share one search."""
        alike: dict[tuple[object, ...], list[tuple[int, ...]]] = {}
        for path in (*(trial.path for trial in self.trials), *(path for path, _ in self.draws)):
            story = self.template.stories[path.picks[STORY]]
            numbers = (word for word in story.words.values() if not isinstance(word, str))
            group = alike.setdefault((path.picks[CASE], *story.params.values(), *numbers), [])
            group.append((group[0][STORY] if group else path.picks[STORY], *path.picks[CASE:]))
        for at, paths in enumerate(effort.while_it_lasts(alike.values())):
            self.effort = Effort(share := effort.left // (len(alike) - at))
            search = Boundaries(self.template, self._stream.shuffled(paths), self.effort)
            search.seek(lambda path: isinstance(self.attempt(path), Trial))
            effort.spend(share - self.effort.left)

    def _require_enough_fit(self) -> None:
        if 1 - self.redrawn < _LEAST_FIT_SHARE:
            reason = self.commonest_unfit()
            amount = "Under 1% of the draws are" if self.trials else "No draw is"
            message = f"{amount} fit to print. The commonest reason: {reason.message}"
            fix = reason.fix or "Widen the params or loosen `require`."
            raise Failed(failure("sweep", TemplateError(message, reason.place, fix)))

    def _too_costly(self) -> Finding:
        """As a run would find, where the redraws of one question share its limit."""
        message = (
            f"Drawing until one variant is fit takes more than the limit of {limits.WORK:,} "
            f"operations. The commonest reason to draw again: {self.commonest_unfit().message}"
        )
        fix = "Use shorter lists, fewer variables or a looser `require`."
        return failure("sweep", limits.LimitError(message, fix=fix))


def _printed_length(question: Question) -> int:
    """Of its texts and figures, which take time to fill in that no operation counts."""
    texts = [question.question, question.solution, *question.figures.values()]
    for part in question.parts:
        texts += [part.prompt, part.instruction, part.shown]
        texts += [option.text + option.why for option in part.options]
        texts += [mistake.shown + mistake.why for mistake in part.mistakes]
    return sum(map(len, texts))


def representatives(trials: list[Trial], least: int) -> list[Trial]:
    """A trial of each case, then of each story, then any others up to `least`."""
    by_case = {trial.variant.case_number: trial for trial in reversed(trials)}
    chosen = [by_case[number] for number in sorted(by_case)]
    stories = {trial.variant.story_number for trial in chosen}
    for trial in trials:
        if trial.variant.story_number not in stories:
            stories.add(trial.variant.story_number)
            chosen.append(trial)
    others = (trial for trial in trials if trial not in chosen)
    return chosen + list(islice(others, max(0, least - len(chosen))))
