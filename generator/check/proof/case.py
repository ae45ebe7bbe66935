"""One case of a template, told in one story, compiled again to run over symbols."""

import ast
import copy
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from string import ascii_lowercase

from generator.authoring.draws import CHOOSER
from generator.authoring.template import Case, Story
from generator.base.numbers import Number
from generator.check.boundaries import mathematics
from generator.check.proof.draws import SYMBOLIC_DRAWS, SymbolChooser
from generator.check.proof.expectation import SymbolicCustom, SymbolicSolver, always_valid
from generator.check.proof.queries import SYMBOLIC_QUERIES
from generator.check.proof.symbolic.region import Region
from generator.check.proof.symbolic.values import IRRATIONAL, PI, exactly
from generator.language import limits
from generator.language.expression import Expression, Functions, Scope
from generator.language.functions import FUNCTIONS
from generator.language.operations import Value
from generator.solver.distributions.base import DISTRIBUTIONS, Distribution
from generator.solver.model import MODEL_FUNCTIONS, Model, Observed
from generator.solver.queries import ASK_FUNCTIONS
from generator.solver.reals import REALS, Reals

_PI = "$pi"

Loose = dict[str, tuple[tuple[Number, ...], int | None]]
"""Params that become symbols whatever their definitions: their values, and a list's length."""


@dataclass(frozen=True)
class Claim:
    """An ask, with what the steps say that it comes to."""

    label: str
    source: Expression
    """The ask as the template holds it."""
    ask: Expression
    answer: Expression
    choices: tuple[Expression, ...] = ()


class _SymbolicObserved(Observed):
    def log_likelihood(self) -> Value:
        """Stops at an impossible point, so that the others need not be told apart."""
        total: Value = 0
        for source, value, _ in self.points:
            if (total := total + source.log_density(value)) == -math.inf:
                break
        return total


def _observed(distribution: Value, data: Value) -> Observed:
    """Point by point, since tallying would ask which symbols are equal."""
    data = data if isinstance(data, tuple) else (data,)
    if isinstance(distribution, Distribution):
        distribution = (distribution,) * len(data)
    return _SymbolicObserved(MODEL_FUNCTIONS["observed"](distribution, data).points)  # type: ignore[operator]


_EXACT: Functions = {name: partial(exactly, name) for name in IRRATIONAL}
_STEPS: Functions = {**FUNCTIONS, **_EXACT}
_PARAMS: Functions = {**_STEPS, **SYMBOLIC_DRAWS}
_ASKS: Functions = {**ASK_FUNCTIONS, **_EXACT, **SYMBOLIC_QUERIES}
_MODEL: Functions = {
    **MODEL_FUNCTIONS,
    **{
        name: always_valid(make)
        for name in DISTRIBUTIONS
        if callable(make := MODEL_FUNCTIONS[name])
    },
    **_EXACT,
    "custom": SymbolicCustom.function(),
    "observed": _observed,
}


class _KeepExact(ast.NodeTransformer):
    """`pi` and `**` would otherwise give floats."""

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Name(_PI) if node.id == "pi" else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        is_power = isinstance(node.op, ast.Pow)
        return ast.Call(ast.Name("**"), [node.left, node.right], []) if is_power else node


def _compiled(expression: Expression, functions: Functions) -> Expression:
    node = _KeepExact().visit(copy.deepcopy(expression.node))
    return Expression(node, functions, expression.place)


@contextmanager
def over_symbols(region: Region) -> Iterator[None]:
    """Within this, the engine keeps irrational numbers exact and decides for the whole region."""
    with limits.budget(), region.entered():
        token = REALS.set(Reals(exactly, PI))
        try:
            yield
        finally:
            REALS.reset(token)


def _params_behind(case: Case, story: Story) -> dict[str, Expression]:
    """Leaves out those that only colour the text."""
    wanted = {name for expression in mathematics(case) for name in expression.names}
    wanted.update(case.checks)
    wanted |= {name for step in case.steps_behind(wanted) for name in case.steps[step].names}
    params = {name: story.params.get(name, own) for name, own in case.params.items()}
    for name in reversed(params):
        if name in wanted:
            wanted |= params[name].names
    return {name: definition for name, definition in params.items() if name in wanted}


def likeness(case: Case, story: Story) -> str:
    """Equal for stories that give the same mathematics."""
    params = _params_behind(case, story)
    used = (*params.values(), *case.steps.values(), *mathematics(case))
    names = {name for expression in used for name in expression.names}
    words = {name: word for name, word in story.words.items() if name in names}
    return repr((words, [ast.dump(definition.node) for definition in params.values()]))


class SymbolicCase:
    def __init__(
        self,
        case: Case,
        story: Story,
        loose: Loose | None = None,
        stated: Iterable[Expression] = (),
    ) -> None:
        """What is `stated` of the loose params counts as required."""
        self.case, self.words, self.loose = case, story.words, loose or {}
        self.params = {n: _compiled(e, _PARAMS) for n, e in _params_behind(case, story).items()}
        self.model = Model(
            (line.names, _compiled(line.expression, _MODEL)) for line in case.model.lines
        )
        self.steps = {name: _compiled(step, _STEPS) for name, step in case.steps.items()}
        self.claims = [
            Claim(
                f"({letter})",
                part.ask,
                _compiled(part.ask, _ASKS),
                _compiled(part.answer, _STEPS),
                tuple(_compiled(choice.value, _STEPS) for choice in part.choices),
            )
            for letter, part in zip(ascii_lowercase, case.parts, strict=False)
        ] + [
            Claim(f"the check of `{name}`", ask, _compiled(ask, _ASKS), Expression(ast.Name(name)))
            for name, ask in case.checks.items()
        ]
        self.mistakes = [
            _compiled(mistake.value, _STEPS) for part in case.parts for mistake in part.mistakes
        ]
        self.yields = {
            name: _compiled(query, _ASKS)
            for name, query in case.yields.items()
            if query.calls <= _ASKS.keys()
        }
        conditions = (*case.require, *stated)
        self.require = [_compiled(part, _STEPS) for line in conditions for part in _conjuncts(line)]

    def draw(self) -> Scope:
        """The story's words and the params, in the current region."""
        scope: Scope = {**self.words, _PI: PI}
        for name, (values, length) in self.loose.items():
            items = [SymbolChooser(name).number(str(at), values) for at in range(length or 1)]
            scope[name] = items[0] if length is None else tuple(items)
        for name, definition in self.params.items():
            if name not in self.loose:
                scope[name] = definition.evaluate(scope | {CHOOSER: SymbolChooser(name)})
        return scope

    def solver(self, params: Scope) -> SymbolicSolver:
        return SymbolicSolver(self.model, params)

    def work_out(self, expression: Expression, values: Scope) -> Value:
        """Its value, after adding to `values` the steps that it needs."""
        for name in self.case.steps_behind(expression.names):
            if name not in values:
                values[name] = self.steps[name].evaluate(values)
        return expression.evaluate(values)


def _conjuncts(condition: Expression) -> Iterable[Expression]:
    match condition.node:
        case ast.BoolOp(ast.And(), parts):
            return (Expression(part, place=condition.place) for part in parts)
    return (condition,)
