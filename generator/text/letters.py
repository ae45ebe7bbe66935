"""Typesets an expression in letters that stand for any value: a general rule, or a density."""

import ast
import re

from generator.base.errors import TemplateError
from generator.base.expression import SYMBOLS, Expression, Scope, target_names
from generator.base.operations import Lifted, Value
from generator.text.page import Page
from generator.text.typeset import (
    ATOM,
    OPEN,
    POWER,
    PRODUCT,
    RELATIONS,
    SUM,
    InSymbols,
    Term,
    binding_of,
    bracketed,
    names_in,
    operand,
)

GREEK = (
    "alpha beta gamma delta epsilon eta theta kappa lambda mu nu rho sigma tau phi chi psi omega"
)


class _Anything(Lifted):
    """The value of a letter, and of all that is made from it."""

    def apply(self, name: str, *operands: Value) -> Value:
        return self


_ANYTHING = _Anything()


def usual_symbol(name: str) -> str:
    r"""How a name is written where `symbols` does not say.

    >>> [usual_symbol(name) for name in ("n", "sigma_2", "p1", "false_alarm")]
    ['n', '\\sigma_{2}', 'p_{1}', '\\text{false alarm}']
    """
    match = re.fullmatch(r"([^\W\d_]+)(?:_?(\d+)|_(\w))?", name)
    if not match or (len(match[1]) > 1 and match[1] not in GREEK.split()):
        return rf"\text{{{name.replace('_', ' ')}}}"
    index = match[2] or match[3]
    return "\\" * (len(match[1]) > 1) + match[1] + (f"_{{{index}}}" if index else "")


class InLetters(InSymbols):
    """Writes the names in `letters` as their LaTeX, and all others as numbers.

    A choice that rests on one of the `free` names, which have no value, shows both branches.
    """

    def __init__(self, page: Page, letters: dict[str, str], free: set[str]) -> None:
        super().__init__(page)
        self.letters, self.free = letters, free

    def _has_symbols(self, node: ast.expr) -> bool:
        return not names_in(node).isdisjoint(self.letters)

    def symbol(self, name: str) -> Term:
        return Term(self.letters[name], binding_of(self.letters[name]), _ANYTHING)

    def term(self, expression: Expression, node: ast.expr, scope: Scope) -> Term:
        if not (isinstance(node, ast.IfExp) and names_in(node.test) & self.free):
            return super().term(expression, node, scope)
        rows = []
        while isinstance(node, ast.IfExp) and names_in(node.test) & self.free:
            test = self.condition(expression, node.test, scope)
            rows.append(rf"{self.term(expression, node.body, scope).latex} & \text{{if }} {test}")
            node = node.orelse
        rows.append(rf"{self.term(expression, node, scope).latex} & \text{{otherwise}}")
        return Term(r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}", SUM, _ANYTHING)

    def condition(self, expression: Expression, node: ast.expr, scope: Scope) -> str:
        match node:
            case ast.Compare(left, ops, others) if all(type(op) in SYMBOLS for op in ops):
                first, *rest = (self.term(expression, x, scope).latex for x in (left, *others))
                signs = (RELATIONS[SYMBOLS[type(op)]] for op in ops)
                return first + "".join(f" {a} {b}" for a, b in zip(signs, rest, strict=True))
            case ast.BoolOp(op, values):
                tests = [self.condition(expression, value, scope) for value in values]
                return rf" \text{{ {SYMBOLS[type(op)]} }} ".join(
                    f"({test})" if isinstance(value, ast.BoolOp) else test
                    for test, value in zip(tests, values, strict=True)
                )
            case ast.UnaryOp(ast.Not(), inner):
                return rf"\text{{not }} ({self.condition(expression, inner, scope)})"
        return self.term(expression, node, scope).latex

    def leaf(self, expression: Expression, node: ast.expr, scope: Scope) -> Term:
        match node:
            case ast.Name(name) if name in self.letters:
                return self.symbol(name)
            case ast.Subscript(ast.Name(name), index) if name in self.letters and not isinstance(
                index, ast.Slice
            ):
                if names_in(index) & self.free:
                    position = self.term(expression, index, scope).latex
                else:
                    position = str(expression.evaluators[index](scope) % len(scope[name]) + 1)
                stem = re.sub(r"_(i|\{i\})$", "", self.letters[name])
                stem = f"{{{stem}}}" if "_" in stem else stem
                return Term(f"{stem}_{{{position}}}", ATOM, _ANYTHING)
            case ast.Call(ast.Name("sum" | "prod" as name), [items]):
                limits, item = self._series(expression, items, scope)
                return Term(rf"\{name}{limits} {operand(item, OPEN)}", OPEN, _ANYTHING)
            case ast.Call(ast.Name(name), arguments, []):
                listed = ", ".join(self.term(expression, x, scope).latex for x in arguments)
                return Term(rf"\operatorname{{{name}}}{bracketed(listed)}", POWER, _ANYTHING)
            case ast.BinOp(left, ast.FloorDiv(), right):
                top, bottom = (self.term(expression, side, scope).latex for side in (left, right))
                latex = rf"\left\lfloor \frac{{{top}}}{{{bottom}}} \right\rfloor"
                return Term(latex, ATOM, _ANYTHING)
        raise TemplateError(
            f"`{ast.unparse(node)}` cannot be written in a formula.",
            expression.place,
            "Work it out on a line of its own, and use that line's name here.",
        )

    def _series(self, expression: Expression, node: ast.expr, scope: Scope) -> tuple[str, Term]:
        """The limits and the general term of a sum or a product."""
        match node:
            case ast.ListComp(item, [loop]) | ast.GeneratorExp(item, [loop]):
                names = target_names(loop.target)
            case _:
                return "", self.term(expression, node, scope)
        letters = self.letters | {name: usual_symbol(name) for name in names}
        inner = InLetters(self.page, letters, self.free | {*names})
        below, above = [inner.condition(expression, test, scope) for test in loop.ifs], ""
        match loop.iter:
            case ast.Call(ast.Name("range"), [*start, stop]) if len(start) < 2:
                first = self.term(expression, start[0], scope).latex if start else "0"
                below.insert(0, f"{letters[names[0]]} = {first}")
                last = self.combine("-", self.term(expression, stop, scope), self.number(1))
                above = f"^{{{last.latex.removesuffix(' + 1 - 1')}}}"
        limits = f"_{{{', '.join(below)}}}{above}" if below else ""
        return limits, inner.term(expression, item, scope)

    def combine(self, symbol: str, left: Term, right: Term) -> Term:
        if symbol == "**" and right.latex == "0":
            return self.number(1)
        if symbol == "*" and left.latex == "-1":
            return Term(
                "-" + operand(right, OPEN), min(max(right.binding, OPEN), PRODUCT), _ANYTHING
            )
        return super().combine(symbol, left, right)

    def times(self, left: str, right: str) -> str:
        return r" \times " if r"\text" in left + right else super().times(left, right)
