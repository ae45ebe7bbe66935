"""Parses text with Jinja, and admits only the constructs that print a value.

Jinja's nodes become nodes of our own expression language, which has no attributes and no
imports. Nothing in a text is ever run as Python.
"""

import ast

from jinja2 import Environment, TemplateSyntaxError, nodes

from generator.base.errors import Place, TemplateError
from generator.language.syntax import exact_decimal

_COMPARISONS = {
    "eq": ast.Eq,
    "ne": ast.NotEq,
    "lt": ast.Lt,
    "lteq": ast.LtE,
    "gt": ast.Gt,
    "gteq": ast.GtE,
    "in": ast.In,
    "notin": ast.NotIn,
}
LOOP_NAMES = ("loop.index", "loop.index0", "loop.first", "loop.last")
_ENVIRONMENT = Environment(
    variable_start_string=r"\var{",
    variable_end_string="}",
    block_start_string=r"\block{",
    block_end_string="}",
    comment_start_string=r"\comment{",
    comment_end_string="}",
    trim_blocks=True,
    lstrip_blocks=True,
)


def place_in(source: str, start: Place, line: int, words: str = "") -> Place:
    """The place in its file of a text's own line, or of the first from there with these words."""
    lines = source.split("\n")
    line += next((at for at, text in enumerate(lines[line - 1 :]) if words in text), 0)
    return Place(start.file, start.line + line - 1, lines[min(line, len(lines)) - 1].strip())


def parse(source: str, start: Place) -> list[nodes.Node]:
    if "\\var{" not in source and "\\block{" not in source and "\\comment{" not in source:
        return [nodes.Output([nodes.TemplateData(source, lineno=1)], lineno=1)]
    try:
        return _ENVIRONMENT.parse(source).body
    except TemplateSyntaxError as error:
        message = f"This text cannot be read: {error.message}"
        fix = r"Close each \var{...}, and end each \block{if ...} with \block{endif}."
        raise TemplateError(message, place_in(source, start, error.lineno), fix) from None
    except (RecursionError, ValueError):
        message = "This text is nested too deeply or holds a huge number."
        raise TemplateError(message, start) from None


def translate(node: nodes.Node) -> ast.expr:
    """A filter becomes a call of the function named `| filter`."""
    match node:
        case nodes.Name(name=name):
            return ast.Name(name)
        case nodes.Const(value=float() as value):
            return ast.Constant(exact_decimal(repr(value)))  # type: ignore[arg-type]
        case nodes.Const(value=value) if value is not None:
            return ast.Constant(value)
        case nodes.Neg(node=nodes.Const() as operand):
            return ast.UnaryOp(ast.USub(), translate(operand))
        case nodes.List(items=items) | nodes.Tuple(items=items):
            return ast.Tuple([translate(item) for item in items])
        case nodes.Getitem(node=listed, arg=nodes.Slice(start=first, stop=stop, step=None)):
            ends = [translate(end) if end else None for end in (first, stop)]
            return ast.Subscript(translate(listed), ast.Slice(*ends))
        case nodes.Getitem(node=listed, arg=index):
            return ast.Subscript(translate(listed), translate(index))
        case nodes.Getattr(node=nodes.Name(name="loop"), attr=attr) if f"loop.{attr}" in LOOP_NAMES:
            return ast.Name(f"loop.{attr}")
        case nodes.Compare(expr=left, ops=others):
            symbols = [_COMPARISONS[other.op]() for other in others]
            return ast.Compare(translate(left), symbols, [translate(o.expr) for o in others])
        case nodes.And(left=left, right=right):
            return ast.BoolOp(ast.And(), [translate(left), translate(right)])
        case nodes.Or(left=left, right=right):
            return ast.BoolOp(ast.Or(), [translate(left), translate(right)])
        case nodes.Not(node=operand):
            return ast.UnaryOp(ast.Not(), translate(operand))
        case nodes.CondExpr(test=test, expr1=then, expr2=otherwise):
            fallback = translate(otherwise) if otherwise else ast.Constant("")
            return ast.IfExp(translate(test), translate(then), fallback)
        case nodes.Call(node=nodes.Name(name=name), dyn_args=None, dyn_kwargs=None):
            return _call(name, node)
        case nodes.Filter(node=nodes.Expr() as first, dyn_args=None, dyn_kwargs=None):
            return _call(f"| {node.name}", node, first)
        case nodes.BinExpr() | nodes.UnaryExpr():
            raise TemplateError(
                "Text prints values; arithmetic there would go unchecked.",
                fix="Name the value and print the name: under `params` for a question, "
                "and under `steps` for a solution.",
            )
    raise TemplateError(
        "This is not allowed in text.", fix=r"Write \var{name} or \var{name | filter}."
    )


def _call(name: str, node: nodes.Call | nodes.Filter, *first: nodes.Expr) -> ast.Call:
    named = [ast.keyword(str(keyword.key), translate(keyword.value)) for keyword in node.kwargs]
    return ast.Call(ast.Name(name), [translate(own) for own in (*first, *node.args)], named)
