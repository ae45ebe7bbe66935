"""Reads the calls and choices in a line of the model, or in an ask, without solving anything."""

import ast
import copy
import inspect
from functools import lru_cache

from generator.base.numbers import Fraction
from generator.language.expression import Expression, Form, Functions, Scope
from generator.language.limits import passing_over_faults
from generator.language.operations import Value
from generator.language.syntax import called
from generator.solver.distributions.base import DISTRIBUTIONS
from generator.solver.model import MODEL_FUNCTIONS, Line, Model
from generator.solver.queries import ASK_FUNCTIONS
from generator.solver.query import holds_a_query

_CALLABLE: Functions = {**MODEL_FUNCTIONS, **ASK_FUNCTIONS}
YES_NO = (True, False)


def arguments_of(node: ast.expr) -> dict[str, ast.expr]:
    """A call's arguments by name, however they were given."""
    assert isinstance(node, ast.Call)
    function = _CALLABLE[called(node)]
    is_form = isinstance(function, Form)
    signature = inspect.signature(function.function if isinstance(function, Form) else function)
    named = {str(keyword.arg): keyword.value for keyword in node.keywords}
    return dict(zip(list(signature.parameters)[is_form:], node.args, strict=False)) | named


def known(node: ast.expr, scope: Scope) -> Value:
    """Its value; or None where that takes the model, or where a branch has none."""
    if isinstance(node, ast.Constant):
        return node.value
    with passing_over_faults():
        if not holds_a_query(node) and (own := Expression(node)).names <= scope.keys():
            return own.evaluate(scope)
    return None


def taken(node: ast.expr, scope: Scope) -> ast.expr:
    """The branch that this variant takes, where the node is a choice that the params settle."""
    while isinstance(node, ast.IfExp) and (holds := known(node.test, scope)) is not None:
        node = node.body if holds else node.orelse
    return node


@lru_cache(maxsize=4096)
def source(node: ast.expr) -> str:
    """The node as an author would type it."""
    node = copy.deepcopy(node)
    for inner in ast.walk(node):
        if isinstance(inner, ast.Constant) and isinstance(inner.value, Fraction):
            inner.value = float(inner.value)
    return ast.unparse(node)


def listed_values(line: Line, scope: Scope) -> dict[str, tuple[Value, ...]]:
    """The values that a line's variables take, where the line lists them."""
    node, (name, *others) = taken(line.expression.node, scope), line.names
    family = DISTRIBUTIONS.get(called(node))
    if (family and family.gives == "truth") or isinstance(node, ast.Compare | ast.BoolOp):
        return {name: YES_NO}
    if called(node) == "joint" and others:
        return dict(zip(line.names, axes_of(line, node, scope), strict=False))
    key = "low" if called(node) == "unknown" else family.values_in if family else ""
    values = known(arguments_of(node)[key], scope) if key and not others else None
    return {name: tuple(dict.fromkeys(values))} if isinstance(values, tuple) else {}


def axes_of(line: Line, joint: ast.expr, scope: Scope) -> tuple[tuple[Value, ...], ...]:
    listed = arguments_of(joint).get("values")
    return (known(listed, scope) or ()) if listed else (YES_NO,) * len(line.names)


def varies(name: str, model: Model) -> bool:
    """Whether a variable is random, or is made from one that is."""
    return any(line.is_random for line in model.ancestry(frozenset([name])))


def evidence(model: Model, scope: Scope) -> list[Line]:
    """The observed lines that say something about a random variable."""
    return [
        line
        for line in model.lines
        if "observed" in map(called, ast.walk(taken(line.expression.node, scope)))
        and any(varies(parent, model) for parent in line.parents)
    ]


def redrawn_by(copied: ast.expr, model: Model) -> list[str]:
    """The random variables behind a quantity, which each copy of it draws again."""
    if called(copied) in DISTRIBUTIONS:
        return []
    own = frozenset(x.id for x in ast.walk(copied) if isinstance(x, ast.Name))
    lines = model.ancestry(own.intersection(model.variables))
    return [name for line in lines if line.is_random for name in line.names if name not in own]
