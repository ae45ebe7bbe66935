"""Fixed numbers that an answer rests on, and that the question does not give."""

import ast
import copy
import re
from collections.abc import Iterator

from generator.base.errors import OddsmithError
from generator.base.expression import Expression, Scope
from generator.base.numbers import EXACT, NUMBERS, Fraction, fixed
from generator.base.operations import Value
from generator.base.records import Question
from generator.base.report import Finding
from generator.build.columns import reading_of
from generator.build.draws import DRAWS
from generator.build.question import make_question
from generator.build.variant import Variant, written
from generator.check.answerability import shown_answers
from generator.check.choices import Path
from generator.check.effort import Effort
from generator.check.reproduce import show_command
from generator.check.sweep import Sweep, Trial, representatives

_ALLOWANCE = 1_000_000
_TRIALS = 12
_OBVIOUS = (Fraction(1, 4), Fraction(1, 2), Fraction(3, 4))
_NUDGED = "$constant"
_NUMBER = re.compile(
    r"(?P<top>\d+)(?:/|\}\{)(?P<bottom>[1-9]\d*)|(?P<digits>\d*\.?\d+)(?P<percent>\s*\\?%)?"
)
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"


def check_constants(sweep: Sweep) -> list[Finding]:
    effort = Effort(_ALLOWANCE)
    found: dict[object, Finding] = {}
    for trial in representatives(sweep.trials, _TRIALS):
        printed = _printed_numbers(trial.question)
        for key, finding in (
            *_in_params(trial, printed, effort),
            *_in_steps(trial, printed, effort),
        ):
            if key not in found or (finding.fails and not found[key].fails):
                found[key] = finding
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
            number = Fraction(match["digits"])
            numbers |= {number, number / 100} if match["percent"] else {number}
    return numbers


def _in_params(trial: Trial, printed: set[Value], effort: Effort) -> Iterator[tuple[str, Finding]]:
    """Params with one value in all stories and cases, which no sweep would change."""
    variant, template = trial.variant, trial.variant.template
    for name, own in variant.definitions.items():
        value = variant.params[name]
        if own.names or own.calls & DRAWS.keys() or type(value) not in NUMBERS:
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
            yield name, Finding("answerability", not is_typed, message, own.place, fix, commands)


def _silent_change(trial: Trial, name: str, effort: Effort) -> Scope | None:
    """Settings in which that param alone differs, and changes an answer unseen."""
    value = trial.variant.params[name]
    exact = value if isinstance(value, EXACT) else Fraction(fixed(value, 3))
    for other in (exact + 1, exact - 1, exact * Fraction(9, 10), exact * 2):
        if effort.is_spent:
            break
        try:
            with effort.question():
                variant = Variant(trial.variant.template, Path(trial.path.picks), {name: other})
                question = make_question(variant)
        except OddsmithError:
            continue
        if reading_of(question) != trial.reading:
            break
        if [part.shown for part in question.parts] != shown_answers(trial):
            return variant.settings() | {name: other}
    return None


def _in_steps(trial: Trial, printed: set[Value], effort: Effort) -> Iterator[tuple[Value, Finding]]:
    case = trial.variant.case
    answers = [part.answer for part in case.parts]
    steps = [case.steps[name] for name in case.steps_behind(n for a in answers for n in a.names)]
    for expression in (*steps, *answers):
        for value in _decimals_in(expression):
            if value in printed or 1 - value in printed or effort.is_spent:
                continue
            with effort.question():
                matters = _matters(trial, expression, value)
            if matters:
                message = f"An answer rests on {written(value)}, which the question does not print."
                fix = "Make it a param, and print that in the question."
                command = (trial.variant.command(),)
                yield value, Finding("answerability", True, message, expression.place, fix, command)


def _decimals_in(expression: Expression) -> list[Value]:
    values: Iterator[Value] = (
        node.value for node in ast.walk(expression.node) if isinstance(node, ast.Constant)
    )
    decimals = (value for value in values if type(value) is Fraction and value.denominator > 1)
    return [value for value in dict.fromkeys(decimals) if value not in _OBVIOUS]


def _matters(trial: Trial, source: Expression, value: Value) -> bool:
    """False for a tolerance, or for a number in a branch that this variant does not take."""

    class Nudge(ast.NodeTransformer):
        def visit_Constant(self, node: ast.Constant) -> ast.expr:
            return ast.Name(_NUDGED) if node.value == value else node

    nudged = Expression(Nudge().visit(copy.deepcopy(source.node)))
    case = trial.variant.case
    for factor in (Fraction(4, 5), Fraction(5, 4)):
        scope = trial.variant.params | {_NUDGED: value * factor}
        try:
            for spec, part in zip(case.parts, trial.question.parts, strict=True):
                for name in case.needs(spec.answer):
                    step = case.steps[name]
                    scope[name] = (nudged if step is source else step).evaluate(scope)
                answer = (nudged if spec.answer is source else spec.answer).evaluate(scope)
                if part.decimals is not None:
                    if fixed(answer, part.decimals) != part.shown:
                        return True
                elif part.kind != "formula" and answer != trial.variant.work_out(spec.answer):
                    return True
        except (OddsmithError, ArithmeticError):
            return True
    return False
