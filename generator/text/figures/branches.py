"""A model taken one variable at a time: what a tree and a unit square both show."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from generator.base.errors import TemplateError
from generator.base.numbers import EXACT
from generator.language import limits
from generator.language.definitions import literals
from generator.language.expression import Expression, Scope
from generator.language.functions import flatten
from generator.language.operations import Value, divide
from generator.solver import SOLVER
from generator.solver.model import Model
from generator.solver.shapes import truth
from generator.solver.solver import Solver
from generator.text.figures.lettering import number, words
from generator.text.page import PAGE, Page
from generator.text.tables import Grid
from generator.text.wording import say

_MOST_OUTCOMES = 36


@dataclass(slots=True)
class Branch:
    label: str
    share: float
    """Its chance, given the branches before it."""
    chance: str
    """The share in print; empty where a question must not show it."""
    joint: str
    """In print, on a last branch outside a question."""
    highlighted: bool
    """Whether it leads to a highlighted outcome."""
    onward: list["Branch"]


def branches(
    scope: Scope,
    variables: Sequence[Expression],
    labels: Expression | None,
    highlight: Expression | None,
) -> list[Branch]:
    """The first variable's possible values, each with the next one's after it."""
    page: Page = scope[PAGE]
    grid = Grid(scope, variables, labels)
    if len(grid.cells) > _MOST_OUTCOMES:
        raise limits.LimitError(f"This figure has room for {_MOST_OUTCOMES} outcomes at most.")
    chosen = _outcomes_in(scope, grid, variables, highlight) if highlight else set()
    givens = _givens(scope, variables) if page.is_question else None
    masses = dict(grid.cells)
    for outcome, mass in grid.cells.items():
        for depth in range(1, len(outcome)):
            start = outcome[:depth]
            masses[start] = masses[start] + mass if start in masses else mass

    def after(start: tuple[Value, ...], total: Value) -> list[Branch]:
        found, depth = [], len(start)
        is_last = depth == len(variables) - 1
        for value, label in grid.labels[depth].items():
            if not (mass := masses.get(route := (*start, value))):
                continue
            share = divide(mass, total) if start else mass
            onward = [] if is_last else after(route, mass)
            found.append(
                Branch(
                    words(page, label),
                    float(share),
                    number(page, share) if givens is None or share in givens[depth] else "",
                    number(page, mass) if is_last and givens is None else "",
                    route in chosen if is_last else any(b.highlighted for b in onward),
                    onward,
                )
            )
        return found

    return after((), 1)


def _outcomes_in(
    scope: Scope, grid: Grid, variables: Sequence[Expression], event: Expression
) -> set[tuple[Value, ...]]:
    names = [variable.name or "" for variable in variables]
    if event.names.issubset(names):  # The usual case, which needs no second table.
        return {
            outcome
            for outcome in grid.cells
            if truth(event.evaluate(scope | dict(zip(names, outcome, strict=True))))
        }
    verdicts: dict[tuple[Value, ...], bool] = {}
    for values in scope[SOLVER].table(scope, [*variables, event]):
        holds = truth(values[-1])
        if verdicts.setdefault(values[:-1], holds) != holds:
            raise TemplateError("`highlight` must be settled by the variables in the figure.")
    return {outcome for outcome, holds in verdicts.items() if holds}


def _givens(scope: Scope, variables: Sequence[Expression]) -> list[list[Value]]:
    """For each variable, the numbers that its line states, if they are its branches' chances."""
    solver: Solver = scope[SOLVER]
    names = tuple(variable.name for variable in variables)
    return [
        [*constants, *flatten(tuple(solver.params[name] for name in params))]
        for constants, params in (
            _stated(solver.model, names[: at + 1]) for at in range(len(names))
        )
    ]


@lru_cache(maxsize=256)
def _stated(model: Model, route: tuple[str | None, ...]) -> tuple[list[Value], list[str]]:
    """The constants and params of the last variable's line, if it draws it given the others."""
    if model.observed or not all(name in model.variables for name in route):
        return [], []
    *earlier, line = (model.variables[str(name)] for name in route)
    before = frozenset(name for other in earlier for name in other.names)
    if len(line.names) > 1 or not line.parents.issubset(route) or line in model.ancestry(before):
        return [], []
    chances = [
        value for value in literals([line.expression]) if type(value) in EXACT and value != 1
    ]
    return chances, sorted(line.expression.names - model.variables.keys())


def described(first: list[Branch], joint: str) -> str:
    """Each route in words, with just the numbers that the figure shows."""

    def route(branch: Branch) -> str:
        notes = [branch.chance] if branch.chance else []
        if branch.joint:
            notes.append(f"{joint} {branch.joint}")
        if branch.highlighted and not branch.onward:
            notes.append(say("alt.highlighted"))
        text = f"{branch.label} ({', '.join(notes)})" if notes else branch.label
        if not branch.onward:
            return text
        link = ";" * bool(branch.onward[0].onward) + f" {say('value.or')} "
        return say("alt.then", first=text, onward=link.join(map(route, branch.onward)))

    return ". ".join(map(route, first)) + "."
