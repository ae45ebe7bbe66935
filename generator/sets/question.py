"""Makes one question: draw, verify, then fill in the text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from generator.authoring.draws import Chooser
from generator.authoring.template import Template
from generator.base.errors import InputError, TemplateError, UnfitVariant
from generator.base.records import Question
from generator.language import limits
from generator.language.expression import Scope
from generator.language.operations import Value
from generator.sets.fairness import settle
from generator.sets.parts import make_part
from generator.sets.variant import Solved, Variant
from generator.solver.certainty import made_exact
from generator.text.page import Page

_MOST_PASSES = 12


def make_question(
    variant: Variant, solved: Solved | None = None, *, can_redraw: bool = True
) -> Question:
    """Raises UnfitVariant where other numbers should be drawn, and otherwise stops the run."""
    with naming(variant):
        variant.check_requirements()
        answers = variant.verify(solved)
        worked = settle(variant, answers, can_redraw=can_redraw)
        case = variant.case
        page = blank_page(variant)
        question = case.question.fill(page)
        prompts = [part.prompt.fill(page) for part in case.parts]
        choices = [[choice.text.fill(page) for choice in part.choices] for part in case.parts]

        turn_to_answers(page, variant)
        page.answer_places = {v: places for one in worked for v, places in one.places.items()}
        solution = _settled_solution(variant, page)
        parts = [
            make_part(one, page, prompts[at], choices[at], answers[at].method)
            for at, one in enumerate(worked)
        ]
    template = variant.template
    params = variant.settings() | {name: variant.params[name] for name in case.params}
    return Question(
        template=template.id,
        title=template.title,
        level=template.level,
        variant=variant.identity,
        params={name: _plain(value) for name, value in params.items()},
        question=question,
        parts=tuple(parts),
        solution=solution,
        figures=page.figures,
        needs_normal_table=case.needs_normal_table,
    )


def blank_page(variant: Variant) -> Page:
    page = Page(variant.solver.scope, variant.case.steps)
    page.symbols = {name: text.fill(page).strip("$") for name, text in variant.case.symbols.items()}
    return page


def turn_to_answers(page: Page, variant: Variant) -> Page:
    """From here on, the page may print the steps and what the model yields."""
    page.is_question = False
    page.scope.update(variant.values)
    for name, query in variant.case.yields.items():
        page.scope[name] = made_exact(query).evaluate(page.scope)
    return page


def _settled_solution(variant: Variant, page: Page) -> str:
    """A later line may need more digits of an earlier result, so fill until none does."""
    question_figures = page.figures
    for _ in range(_MOST_PASSES):
        raised, page.figures = dict(page.raised_places), dict(question_figures)
        solution = variant.case.solution.fill(page)
        if page.raised_places == raised:
            return solution
    raise UnfitVariant("The digits of the working do not settle.", variant.case.solution.place)


def _plain(value: Value) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        return f"{value:.12g}"
    return value if isinstance(value, bool) else str(value)


@contextmanager
def naming(variant: Variant) -> Iterator[None]:
    """Adds the template, and the command that shows these very numbers, to a failure."""
    try:
        yield
    except UnfitVariant:
        raise
    except (TemplateError, ArithmeticError, RecursionError) as problem:
        too_much = TemplateError("A number here is too large, or a formula is nested too deeply.")
        error = problem if isinstance(problem, TemplateError) else too_much
        error.message = f"{variant.template.id}: {error.message}"
        error.fix = f"{error.fix}\nTo see it again: {variant.command()}".strip()
        raise error from None


def draw_question(
    template: Template, chooser: Chooser, chosen: Scope | None = None
) -> tuple[Variant, Question]:
    """The first fit variant. Values in `chosen` stay as they are; only the rest is drawn again."""
    problems: list[UnfitVariant] = []
    chosen = chosen or {}
    # Chosen values may make a later mistake right whatever else is drawn. It is then left out.
    for can_redraw in (True, False) if chosen else (True,):
        with limits.budget(charged=True):
            for _ in range(limits.REDRAWS):
                variant = Variant(template, chooser, chosen)
                if strangers := sorted(chosen.keys() - {"story", "case", *variant.params}):
                    if "case" in chosen:
                        raise InputError(f"Case {chosen['case']} has no param `{strangers[0]}`.")
                    continue
                try:
                    return variant, make_question(variant, can_redraw=can_redraw)
                except UnfitVariant as problem:
                    problems.append(problem.with_traceback(None))
                    if variant.settings().keys() <= chosen.keys():
                        break
    if not problems:
        raise InputError("No case of this template has all of those params.")
    unfit = commonest(problems)
    if chosen:
        message = f"{template.id} cannot be made with those values. {unfit.message}"
        raise TemplateError(message, unfit.place, unfit.fix)
    raise never_fit(template, unfit)


def commonest(problems: Sequence[UnfitVariant]) -> UnfitVariant:
    """The first from the line that turned most draws away. The last draw's may be a rare one."""
    places = Counter(problem.place for problem in problems)
    return max(problems, key=lambda problem: places[problem.place])


def never_fit(template: Template, last: UnfitVariant) -> TemplateError:
    message = f"{template.id}: no fit variant in {limits.REDRAWS:,} draws. {last.message}"
    return TemplateError(message, last.place, last.fix or "Change the line above.")
