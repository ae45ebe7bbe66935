"""A line of working: a step with its numbers put in, such that a calculator gives its result."""

import ast

from generator.base.errors import TemplateError, UndefinedValue, UnfitVariant
from generator.base.numbers import (
    NUMBERS,
    Number,
    decimal_places,
    fixed,
    places_for_figures,
    round_half_up,
)
from generator.language.expression import Expression, Scope
from generator.language.limits import LimitError
from generator.language.operations import describe
from generator.text.latex.letters import InLetters, usual_symbol
from generator.text.latex.typeset import InSymbols, Term, WithNumbers, names_in, written_items
from generator.text.page import PAGE, Page, Printed, is_short_fraction, short_decimal
from generator.text.wording import say
from generator.text.wording.numbers import fraction, styled

_MOST_FIGURES = 12


def work(scope: Scope, step: Expression) -> Printed:
    page: Page = scope[PAGE]
    value = step.evaluate(scope)
    if not isinstance(value, NUMBERS):
        raise TemplateError(
            f"`work` shows one number or comparison, but this is {describe(value)}."
        )
    source = _definition(page, step, step.node, scope)
    while True:
        typesetter = WithNumbers(page)
        try:
            term = typesetter.statement(*source)
            if not typesetter.rounded or _reproduces(page, term, value):
                break
        except (ZeroDivisionError, ValueError, UndefinedValue):
            if not typesetter.rounded:
                raise
        for operand in typesetter.rounded:
            page.raised_places[operand] = page.places(operand) + 1
            if page.raised_places[operand] > places_for_figures(operand, _MOST_FIGURES):
                raise UnfitVariant("No number of digits makes this line of working come out right.")
    if isinstance(value, bool):
        return Printed(term.latex, True)
    if isinstance(source[1], ast.Name | ast.Subscript) and typesetter.rounded:
        return Printed(styled(fixed(value, page.result_places(value)), True), True, True)
    rounded = bool(typesetter.rounded)
    return Printed(term.latex + _result(page, term, value, rounded), True, rounded)


def rule(scope: Scope, step: Expression) -> Printed:
    """A step with a symbol for each name, and then its line of working.

    Where letters cannot say truly what the step does, the working stands alone.
    """
    page: Page = scope[PAGE]
    worked = work(scope, step)
    expression, node, inner = _definition(page, step, step.node, scope)
    names = expression.names | (inner.keys() - page.scope.keys())
    if names.isdisjoint(names_in(node)):
        return worked
    # A loop may have taken over the name of a param, but it does not take its symbol.
    own = {
        name: page.symbols.get(name) for name in names if inner.get(name) is page.scope.get(name)
    }
    letters = {name: own.get(name) or usual_symbol(name) for name in names}
    try:
        general = InLetters(page, letters, set()).statement(expression, node, inner).latex
    except LimitError:
        raise
    except TemplateError:
        return worked
    if isinstance(step.evaluate(scope), bool) and isinstance(node, ast.Compare):
        return Printed(rf"{general} \text{{, {say('value.since')} }} {worked.text}", True)
    relation = r"\approx" if worked.rounded else "="
    return Printed(f"{general} {relation} {worked.text}", True)


def formula(scope: Scope, step: Expression) -> Printed:
    """A step in symbols. One that has a symbol of its own is written out one level."""
    page: Page = scope[PAGE]
    term = InSymbols(page).statement(*_definition(page, step, step.node, scope))
    return Printed(term.latex, True)


def _definition(
    page: Page, expression: Expression, node: ast.expr, scope: Scope
) -> tuple[Expression, ast.expr, Scope]:
    """Follow names, positions and choices back to the arithmetic that gives a value."""
    match node:
        case ast.Name(name) if name in page.steps and scope[name] is page.scope.get(name):
            return _definition(page, page.steps[name], page.steps[name].node, page.scope)
        case ast.IfExp(test, body, orelse):
            taken = body if expression.evaluators[test](scope) else orelse
            return _definition(page, expression, taken, scope)
        case ast.Subscript(listed, index) if not isinstance(index, ast.Slice):
            owner, list_node, list_scope = _definition(page, expression, listed, scope)
            if (items := written_items(owner, list_node, list_scope)) is not None:
                return _definition(page, owner, *items[int(expression.evaluators[index](scope))])
    return expression, node, scope


def _places(page: Page, value: Number) -> int:
    if value in page.answer_places or not short_decimal(value):
        return page.result_places(value)
    return decimal_places(value) or 0


def _reproduces(page: Page, term: Term, value: Number) -> bool:
    if isinstance(value, bool):
        return bool(term.value == value)
    places = _places(page, value)
    return round_half_up(term.value, places) == round_half_up(value, places)


def _result(page: Page, term: Term, value: Number, operands_rounded: bool) -> str:
    """What follows the working: the exact value where it is short, then the rounded one."""
    digits, places, text = short_decimal(value), _places(page, value), ""
    if not operands_rounded and (digits or is_short_fraction(value)):
        exact = styled(digits, True) if digits else fraction(value, True)
        text = "" if exact == term.latex else f" = {exact}"
        if digits and decimal_places(value, places) is not None:
            return text
    is_exact = not isinstance(term.value, float) and term.value == round_half_up(value, places)
    relation = "=" if is_exact else r"\approx"
    return f"{text} {relation} {styled(fixed(value, places), True)}"
