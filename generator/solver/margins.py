"""Turns a condition into a number, so that a search can tell how near it is to changing."""

import ast
from itertools import pairwise

DEPENDENCE = "$dependence"
"""The function that measures how far `independent` is from holding."""


def _call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name), list(arguments), [])


def _negated(node: ast.expr) -> ast.expr:
    return ast.UnaryOp(ast.USub(), node)


def _lead(left: ast.expr, relation: ast.cmpop, right: ast.expr) -> ast.expr:
    difference = ast.BinOp(left, ast.Sub(), right)
    match relation:
        case ast.Gt() | ast.GtE():
            return difference
        case ast.Lt() | ast.LtE():
            return _negated(difference)
        case ast.NotEq():
            return _call("abs", difference)
        case ast.Eq():
            return _negated(_call("abs", difference))
    raise NotImplementedError


def margin_of(condition: ast.expr) -> ast.expr:
    """Above zero where the condition holds and below where it fails; at zero it may do either.

    Raises NotImplementedError for a condition that has no such measure.
    """
    match condition:
        case ast.Compare(left, relations, others):
            pairs = zip(pairwise([left, *others]), relations, strict=True)
            return _call("min", ast.List([_lead(a, relation, b) for (a, b), relation in pairs]))
        case ast.BoolOp(op, parts):
            return _call("min" if isinstance(op, ast.And) else "max", *map(margin_of, parts))
        case ast.UnaryOp(ast.Not(), inner):
            return _negated(margin_of(inner))
        case ast.IfExp(test, then, otherwise):
            return ast.IfExp(test, margin_of(then), margin_of(otherwise))
        case ast.Constant(bool(truth)):
            return ast.Constant(1 if truth else -1)
        case ast.List(parts):
            return ast.List(list(map(margin_of, parts)))
        case ast.ListComp(part, loops) | ast.GeneratorExp(part, loops):
            return ast.ListComp(margin_of(part), loops)
        case ast.Call(ast.Name("all" | "any" as name), [parts]):
            return _call("min" if name == "all" else "max", margin_of(parts))
        case ast.Call(ast.Name("at"), [inner], values):
            return ast.Call(ast.Name("at"), [margin_of(inner)], values)
        case ast.Call(ast.Name("independent"), arguments, named):
            return _negated(ast.Call(ast.Name(DEPENDENCE), arguments, named))
    raise NotImplementedError


def fails_on_a_tie(condition: ast.expr) -> bool:
    """Whether it may fail where its margin is just zero."""
    strict = (ast.Lt, ast.Gt, ast.NotEq, ast.Not)
    match condition:
        case ast.Compare(_, relations, _):
            return any(isinstance(relation, strict) for relation in relations)
        case ast.UnaryOp(ast.Not(), ast.Compare(_, [relation], _)):
            return not isinstance(relation, strict)
        case ast.BoolOp(op, parts):
            return (any if isinstance(op, ast.And) else all)(map(fails_on_a_tie, parts))
    return any(isinstance(node, strict) for node in ast.walk(condition))
