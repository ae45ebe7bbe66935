"""Warnings about a template whose keys are right, but which would teach or test poorly."""

from collections import Counter
from collections.abc import Iterator
from string import ascii_lowercase
from typing import Literal

from generator.answers.leeway import passes
from generator.answers.number import NumberPart
from generator.authoring.template import Case, PartSpec, Template
from generator.base.errors import Place, UndefinedValue
from generator.base.records import Part
from generator.base.report import Answers, Finding
from generator.check.effort import Effort
from generator.check.sweep import SAMPLE, Sweep
from generator.language.expression import Expression
from generator.sets.formulas.comparison import same_formula
from generator.sets.variant import Variant

MOST_REDRAWN = 0.9
MOST_OF_ONE_ANSWER = 0.75
FEWEST_VARIANTS = 10

Outcome = Literal["wrong", "too near", "idle"]


def _warning(message: str, place: Place | None = None, fix: str = "") -> Finding:
    return Finding("quality", False, message, place, fix)


def spread_of_answers(sweep: Sweep) -> list[Answers]:
    numbers: dict[int, list[NumberPart]] = {}
    shares: dict[tuple[int, str], dict[str, float]] = {}
    for trial in sweep.trials:
        for at, part in enumerate(trial.question.parts):
            if isinstance(part, NumberPart):
                numbers.setdefault(at, []).append(part)
    for trial, chance in sweep.fair_trials:
        for at, part in enumerate(trial.question.parts):
            for number, pick in enumerate(part.picks, 1):
                label = str(number) if part.options else pick.text
                tally = shares.setdefault((at, part.kind), {})
                tally[label] = tally.get(label, 0) + chance * pick.correct
    spreads = []
    for at, parts in numbers.items():
        low, high = (end(parts, key=lambda part: part.value).shown for end in (min, max))
        spreads.append(Answers(ascii_lowercase[at], parts[0].kind, low, high))
    for (at, kind), tally in shares.items():
        rounded = tuple((key, round(tally[key] / sum(tally.values()), 3)) for key in tally)
        spreads.append(Answers(ascii_lowercase[at], kind, shares=rounded))
    return sorted(spreads, key=lambda spread: spread.part)


def check_quality(sweep: Sweep, variants: int, spreads: list[Answers]) -> Iterator[Finding]:
    yield from _drawing(sweep, variants)
    if variants > 1:
        yield from _guessable(sweep, spreads)
    yield from _idle_mistakes(sweep)
    yield from _unused_names(sweep.template)


def _drawing(sweep: Sweep, variants: int) -> Iterator[Finding]:
    template, trials = sweep.template, sweep.trials
    if not sweep.exhaustive and (fit := len(sweep.fair_trials)) < SAMPLE // 2:
        yield _warning(f"Its questions are so costly to make that only {fit} were drawn at random.")
    reason = sweep.commonest_unfit() if sweep.redrawn > 0.5 else None
    # A tolerance reads as a kindness to students, so its cost in variants comes as a surprise.
    if reason and (sweep.redrawn > MOST_REDRAWN or "tolerance" in reason.message + reason.fix):
        message = f"{sweep.redrawn:.0%} of draws are unfit. The commonest reason: {reason.message}"
        yield _warning(message, reason.place, reason.fix)
    for what, count, made in (
        ("Story", len(template.stories), {trial.variant.story_number for trial in trials}),
        ("Case", len(template.cases), {trial.variant.case_number for trial in trials}),
    ):
        for number in sorted({*range(1, count + 1)} - made):
            fix = f"`gen show` with --set {what.lower()}={number} says why."
            yield _warning(f"{what} {number} never gave a fit variant.", fix=fix)
    has_numbers = any(isinstance(part, NumberPart) for t in trials for part in t.question.parts)
    if has_numbers and variants < FEWEST_VARIANTS:
        message = f"It has so few variants ({variants}) that learners may remember the answers."
        yield _warning(message, fix="Widen the params.")


def _guessable(sweep: Sweep, spreads: list[Answers]) -> Iterator[Finding]:
    for spread in spreads:
        if spread.low is not None and spread.low == spread.high:
            yield _warning(f"The answer to ({spread.part}) is always {spread.low}.")
        for label, share in spread.shares:
            if share > MOST_OF_ONE_ANSWER:
                answer = f"choice {label}" if label.isdigit() else label
                message = f"The answer to ({spread.part}) is {answer} {share:.0%} of the time."
                yield _warning(message, fix="Learners can guess it. Balance the params or cases.")


def _idle_mistakes(sweep: Sweep) -> Iterator[Finding]:
    effort = Effort()
    outcomes: dict[Place | None, set[Outcome]] = {}
    for trial in sweep.trials:
        with effort.question():
            for spec, part in zip(trial.variant.case.parts, trial.question.parts, strict=True):
                for value in (mistake.value for mistake in spec.mistakes):
                    outcome = _outcome(trial.variant, value, spec, part)
                    outcomes.setdefault(value.place, set()).add(outcome)
        if effort.is_spent:
            return
    for place, seen in outcomes.items():
        if "wrong" not in seen:
            yield _warning("This mistake never gives a wrong answer, so it is never shown.", place)
        elif "too near" in seen:
            message = "This mistake is nearly always too near the answer to be marked wrong."
            yield _warning(message, place, "Change the params so that it matters, or remove it.")


def _outcome(variant: Variant, mistake: Expression, spec: PartSpec, part: Part) -> Outcome:
    try:
        value = variant.work_out(mistake)
        if isinstance(part, NumberPart):
            low, high = part.bounds
            if not passes(value, part.decimals, low.fraction, high.fraction):
                return "wrong"
    except (UndefinedValue, OverflowError):
        return "idle"
    if spec.in_symbols:
        return "idle" if same_formula(variant, mistake, spec.answer) else "wrong"
    answer = variant.work_out(spec.answer)
    if spec.kind_of(answer).same(value, answer):
        return "idle"
    return "too near" if part.accept else "wrong"


def _unused_names(template: Template) -> Iterator[Finding]:
    """Definitions that no case needs. One that cases share may serve just one of them."""
    used = Counter[tuple[str, str, Place | None]]()
    for case in template.cases:
        needed = _needed(template, case)
        used.update({("story word", w, None): w in needed for w in template.stories[0].words})
        for kind, section in (("param", case.params), ("step", case.steps), ("yield", case.yields)):
            used.update({(kind, name, own.place): name in needed for name, own in section.items()})
    for (kind, name, place), uses in used.items():
        if not uses:
            yield _warning(f"The {kind} `{name}` is never used.", place, "Use it or remove it.")


def _needed(template: Template, case: Case) -> set[str]:
    roots = [*case.require, *case.checks.values(), *(line.expression for line in case.model.lines)]
    for part in case.parts:
        roots += [part.ask, part.answer, *(listed.value for listed in part.mistakes)]
        roots += [choice.value for choice in part.choices]
    texts = (*case.question_texts, *case.solution_texts, *case.symbols.values())
    needed = {name for text in texts for name in text.uses}
    needed.update(case.checks, *(root.names for root in roots))
    for name, own in reversed([*case.params.items(), *case.steps.items(), *case.yields.items()]):
        if name in needed:
            overrides = (story.params[name] for story in template.stories if name in story.params)
            needed.update(own.names, *(override.names for override in overrides))
    return needed
