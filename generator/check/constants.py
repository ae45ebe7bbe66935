"""Fixed numbers that an answer rests on, and that the question does not give."""

import ast
import copy
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from generator.answers.agreement import agree, written
from generator.authoring.draws import is_drawn
from generator.authoring.template import Story
from generator.base.errors import OddsmithError, Place
from generator.base.numbers import NUMBERS, Fraction, fixed, from_text, is_whole, round_half_up
from generator.base.records import Question
from generator.base.report import Finding
from generator.check.answerability import as_printed, shown_answers
from generator.check.choices import Picks
from generator.check.effort import Effort
from generator.check.sweep import Sweep, Trial, representatives
from generator.language.definitions import literals
from generator.language.expression import Expression, Scope
from generator.language.functions import flatten
from generator.language.operations import Value
from generator.sets.columns import reading_of
from generator.sets.question import make_question
from generator.sets.variant import Variant, show_command

_TRIALS = 12
_OBVIOUS = (Fraction(1, 4), Fraction(1, 2), Fraction(3, 4))
_NUMBER = re.compile(
    r"(?P<top>\d+)(?:/|\}\{)(?P<bottom>[1-9]\d*)|(?P<digits>\d*\.?\d+)(?P<percent>\s*\\?%)?"
)
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"


def check_constants(sweep: Sweep) -> list[Finding]:
    """One finding for each line at fault."""
    effort = Effort()
    found: dict[Place | None, Finding] = {}
    for trial in representatives(sweep.trials, _TRIALS):
        printed = _printed_numbers(trial.question)
        for search in (_unprinted_params, _unprinted_decimals):
            for finding in search(trial, printed, effort):
                earlier = found.get(finding.place)
                if not earlier or (finding.fails and not earlier.fails):
                    found[finding.place] = finding
    return list(found.values())


def _printed_numbers(question: Question) -> set[Value]:
    options = (option.text for part in question.parts for option in part.options)
    text = " ".join([question.question, *(part.prompt for part in question.parts), *options])
    labels = (
        re.sub(r"<[^>]*>", " ", svg) for name, svg in question.figures.items() if name in text
    )
    text = re.sub(r"(?<=\d)(,|\{,\})(?=\d{3})", "", " ".join([text, *labels]))
    words = set(re.findall(r"[a-z]+", text.lower()))
    numbers: set[Value] = {n for n, word in enumerate(_NUMBER_WORDS.split()) if word in words}
    for match in _NUMBER.finditer(re.sub(r"\d{100,}", "", text)):
        if match["top"]:
            top, bottom = int(match["top"]), int(match["bottom"])
            numbers |= {top, bottom, Fraction(top, bottom)}
        else:
            number = from_text(match["digits"])
            numbers |= {number, number / 100} if match["percent"] else {number}
    return numbers


def _unprinted_params(trial: Trial, printed: set[Value], effort: Effort) -> Iterator[Finding]:
    """Params with one value in all stories and cases, which no sweep would change."""
    variant, template = trial.variant, trial.variant.template
    for name, own in variant.definitions.items():
        value = variant.params[name]
        if own.names or is_drawn(own) or type(value) not in NUMBERS or abs(value) == math.inf:
            continue
        others = (case.params.get(name) for case in template.cases)
        if any(name in story.params for story in template.stories) or any(
            not other or other.place != own.place for other in others
        ):
            continue
        if changed := _silent_change(trial, name, effort):
            is_typed = abs(value) in printed
            message = f"Changing `{name}` changes an answer, but not the printed question. " + (
                "Its value is typed there, so --set would make the key wrong."
                if is_typed
                else "A learner cannot know its value."
            )
            fix = (
                f"Print it in the question: \\var{{{name}}}. If the wording implies it, as with "
                "a fair coin, write the number itself in the model and steps."
            )
            commands = variant.command(), show_command(template, changed)
            yield Finding("answerability", not is_typed, message, own.place, fix, commands)


def _silent_change(trial: Trial, name: str, effort: Effort) -> Scope | None:
    """Settings in which that param alone differs, and changes an answer unseen."""
    value = trial.variant.params[name]
    exact = round_half_up(value, 3) if isinstance(value, float) else value
    for other in effort.while_it_lasts([exact + 1, exact - 1, exact * Fraction(9, 10), exact * 2]):
        try:
            with effort.question():
                variant = Variant(trial.variant.template, Picks(trial.path.picks), {name: other})
                question = make_question(variant)
        except OddsmithError:
            continue
        if reading_of(question) != trial.reading:
            break
        if [part.shown for part in question.parts] != shown_answers(trial):
            return variant.settings() | {name: other}
    return None


def _unprinted_decimals(trial: Trial, printed: set[Value], effort: Effort) -> Iterator[Finding]:
    """Decimals in the working, in params that are not drawn, or among the story's words."""
    variant, case = trial.variant, trial.variant.case
    answers = [part.answer for part in case.parts]
    steps = [case.steps[name] for name in case.steps_behind(n for a in answers for n in a.names)]
    params = [own for own in variant.definitions.values() if not is_drawn(own)]
    sources = [(own.place, literals([own])) for own in (*params, *steps, *answers)]
    sources.append((case.question.place, [*flatten(tuple(variant.story.words.values()))]))
    seen = {*_OBVIOUS, *printed, *(1 - number for number in printed)}
    for place, values in sources:
        for value in values:
            if type(value) is not Fraction or is_whole(value) or abs(value) in seen:
                continue
            seen.add(abs(value))
            if not effort.is_spent and _matters(trial, value, effort):
                message = f"An answer rests on {written(value)}, which the question does not print."
                fix = "Print it in the question, from a param."
                yield Finding("answerability", True, message, place, fix, (variant.command(),))


def _matters(trial: Trial, value: Value, effort: Effort) -> bool:
    """False for a tolerance, a branch not taken, or a number that shapes the printed ones."""
    for factor in (Fraction(4, 5), Fraction(5, 4)):
        with suppress(OddsmithError, ArithmeticError), effort.question():
            nudged = _with_constant(trial, value, value * factor)
            if as_printed(nudged) == as_printed(trial.variant) and _differs(nudged, trial):
                return True
    return False


def _with_constant(trial: Trial, old: Value, new: Value) -> Variant:
    """The same draw from a template that has `new` wherever it had `old`, outside its draws."""
    variant, case = trial.variant, trial.variant.case

    def swapped(value: Value) -> Value:
        return (
            tuple(map(swapped, value)) if type(value) is tuple else new if value == old else value
        )

    def changed(own: Expression) -> Expression:
        if is_drawn(own) or old not in literals([own]):
            return own
        tree = copy.deepcopy(own.node)
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant):
                node.value = swapped(node.value)
        return Expression(tree)

    altered = replace(
        case,
        params={name: changed(own) for name, own in variant.definitions.items()},
        steps={name: changed(own) for name, own in case.steps.items()},
        parts=tuple(replace(part, answer=changed(part.answer)) for part in case.parts),
        _needs={},
    )
    story = Story({name: swapped(word) for name, word in variant.story.words.items()})
    template = replace(variant.template, stories=(story,), cases=(altered,))
    return Variant(template, Picks(trial.path.picks))


def _differs(variant: Variant, trial: Trial) -> bool:
    """Whether the variant's steps give another answer. A formula shows its own constants."""
    for spec, part in zip(variant.case.parts, trial.question.parts, strict=True):
        answer = variant.work_out(spec.answer)
        if part.decimals is not None:
            if fixed(answer, part.decimals) != part.shown:
                return True
        elif spec.shows_its_value and not agree(answer, trial.variant.work_out(spec.answer), None):
            return True
        rights = [agree(variant.work_out(choice.value), answer, None) for choice in spec.choices]
        if any(rights) and rights != [option.correct for option in part.options]:
            return True
    return False
