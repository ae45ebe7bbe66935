"""Typesets an expression as LaTeX: with its numbers put in, or as a formula in symbols."""

import ast
import re
from functools import cache, lru_cache, reduce
from typing import NamedTuple

from generator.base.errors import TemplateError
from generator.base.numbers import EXACT, NUMBERS, Number, fixed, round_half_up
from generator.language import limits
from generator.language.expression import SYMBOLS, Expression, Scope
from generator.language.functions import FUNCTIONS, as_list
from generator.language.operations import Value, describe, operate
from generator.text.page import Page, is_short_fraction, short_decimal
from generator.text.wording.numbers import fraction, styled

SUM, OPEN, PRODUCT, POWER, ATOM = range(5)
"""How tightly a term holds together. OPEN is `\\ln x` or `\\sum x`, which swallows what follows."""

_WRAPPERS = {
    "sqrt": r"\sqrt{{{}}}",
    "abs": r"\left\lvert {} \right\rvert",
    "ceil": r"\left\lceil {} \right\rceil",
    "floor": r"\left\lfloor {} \right\rfloor",
    "comb": r"\binom{{{}}}{{{}}}",
}
_NAMED = {"log": r"\ln", "phi": r"\Phi", "sin": r"\sin", "cos": r"\cos", "atan": r"\arctan"}
RELATIONS = {"==": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}
OPPOSITE: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Lt: ast.GtE,
    ast.LtE: ast.Gt,
    ast.Eq: ast.NotEq,
}
OPPOSITE |= {other: one for one, other in OPPOSITE.items()}


class Term(NamedTuple):
    latex: str
    binding: int
    value: Value
    """What a calculator makes of the printed term."""


def bracketed(latex: str) -> str:
    return rf"\left({latex}\right)" if "frac" in latex or "binom" in latex else f"({latex})"


def operand(term: Term, least: int, *, leading: bool = False) -> str:
    loose = term.binding < least or (not leading and term.latex.startswith("-"))
    return bracketed(term.latex) if loose else term.latex


def negative(term: Term) -> Term:
    return Term("-" + operand(term, OPEN), min(max(term.binding, OPEN), PRODUCT), -term.value)


@lru_cache(maxsize=8192)
def _exact(value: Number) -> Term:
    digits = short_decimal(value)
    latex = fraction(value, True) if digits is None else styled(digits, True)
    return Term(latex, PRODUCT if digits is None or value < 0 else ATOM, value)


class Typesetter:
    def __init__(self, page: Page) -> None:
        self.page = page

    def leaf(self, expression: Expression, node: ast.expr, scope: Scope) -> Term:
        """A part that is not taken apart further."""
        return self.number(expression.evaluators[node](scope))

    def term(self, expression: Expression, node: ast.expr, scope: Scope) -> Term:
        if type(node) is ast.Name and node.id != "pi":
            return self.leaf(expression, node, scope)
        limits.spend(16)
        match node:
            case ast.BinOp(left, op, right) if not isinstance(op, ast.FloorDiv):
                sides = self.term(expression, left, scope), self.term(expression, right, scope)
                return self.combine(SYMBOLS[type(op)], *sides)
            case ast.Name("pi"):
                return Term(r"\pi", ATOM, expression.evaluators[node](scope))
            case ast.Constant(value) if isinstance(value, NUMBERS):
                return _exact(value * 1)
            case ast.UnaryOp(ast.USub(), negated):
                return negative(self.term(expression, negated, scope))
            case ast.IfExp(test, body, orelse):
                taken = body if expression.evaluators[test](scope) else orelse
                return self.term(expression, taken, scope)
            case ast.Call(ast.Name(name), arguments, []):
                if term := self._call(name, arguments, expression, scope):
                    return term
        return self.leaf(expression, node, scope)

    def statement(self, expression: Expression, node: ast.expr, scope: Scope) -> Term:
        """A whole step. A comparison shows the relation that holds; inside a sum it is 0 or 1."""
        match node:
            case ast.Compare(left, [op], [right]) if type(op) in SYMBOLS:
                a, b = self.term(expression, left, scope), self.term(expression, right, scope)
                true_one = type(op) if expression.evaluators[node](scope) else OPPOSITE[type(op)]
                latex = f"{a.latex} {RELATIONS[SYMBOLS[true_one]]} {b.latex}"
                return Term(latex, SUM, operate(SYMBOLS[type(op)], a.value, b.value))
        return self.term(expression, node, scope)

    def combine(self, symbol: str, left: Term, right: Term) -> Term:
        value = operate(symbol, left.value, right.value)
        if symbol == "+":
            return Term(f"{left.latex} + {operand(right, SUM)}", SUM, value)
        if symbol == "-":
            return Term(f"{left.latex} - {operand(right, OPEN)}", SUM, value)
        if symbol == "/":
            return Term(rf"\frac{{{left.latex}}}{{{right.latex}}}", PRODUCT, value)
        if symbol == "**":
            return Term(f"{operand(left, ATOM)}^{{{right.latex}}}", POWER, value)
        first, second = operand(left, PRODUCT, leading=True), operand(right, OPEN)
        binding = OPEN if right.binding == OPEN else PRODUCT
        return Term(first + self.times(first, second) + second, binding, value)

    def times(self, left: str, right: str) -> str:
        return r" \times "

    def _call(
        self, name: str, arguments: list[ast.expr], expression: Expression, scope: Scope
    ) -> Term | None:
        if name in ("sum", "prod", "mean", "min", "max") and len(arguments) == 1:
            terms = self._items(expression, arguments[0], scope)
        elif name in _WRAPPERS or name in _NAMED or name in ("exp", "factorial", "min", "max"):
            terms = [self.term(expression, argument, scope) for argument in arguments]
        else:
            return None
        if not terms:
            return None
        if name in ("sum", "prod", "mean"):
            symbol = "*" if name == "prod" else "+"
            folded = reduce(lambda left, right: self.combine(symbol, left, right), terms)
            return self.combine("/", folded, _exact(len(terms))) if name == "mean" else folded
        values, first = [term.value for term in terms], terms[0]
        if name in ("min", "max"):
            listed = bracketed(", ".join(term.latex for term in terms))
            return Term(f"\\{name}{listed}", POWER, FUNCTIONS[name](tuple(values)))
        value = operate(name, *values)
        if name in _WRAPPERS:
            latex = _WRAPPERS[name].format(*(term.latex for term in terms))
            return Term(latex, POWER if name == "sqrt" else ATOM, value)
        if name == "exp":
            tall = "frac" in first.latex
            latex = rf"\exp{bracketed(first.latex)}" if tall else f"e^{{{first.latex}}}"
            return Term(latex, POWER, value)
        if name == "factorial":
            return Term(operand(first, ATOM) + "!", POWER, value)
        if name == "log" and first.binding == ATOM:
            return Term(rf"\ln {first.latex}", OPEN, value)
        return Term(_NAMED[name] + bracketed(first.latex), POWER, value)

    def _items(self, expression: Expression, node: ast.expr, scope: Scope) -> list[Term]:
        if (elements := written_items(expression, node, scope)) is not None:
            return [self.term(expression, element, inner) for element, inner in elements]
        return [self.number(item) for item in as_list(expression.evaluators[node](scope))]

    def number(self, value: Value) -> Term:
        if not isinstance(value, NUMBERS):
            raise TemplateError(f"Working can show only numbers, but meets {describe(value)}.")
        return _exact(value * 1)


def written_items(
    expression: Expression, node: ast.expr, scope: Scope
) -> list[tuple[ast.expr, Scope]] | None:
    """Each item's own expression and scope, where a list is written out or comprehended."""
    if isinstance(node, ast.List | ast.Tuple):
        return [(element, scope) for element in node.elts]
    if isinstance(node, ast.ListComp | ast.GeneratorExp):
        return [(node.elt, dict(inner)) for inner in expression.loop_scopes(node.generators, scope)]
    return None


class WithNumbers(Typesetter):
    """Puts each name's number in, and notes which of them had to be rounded."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.rounded: set[Number] = set()

    def number(self, value: Value) -> Term:
        if type(value) in EXACT and (short_decimal(value) or is_short_fraction(value)):
            return _exact(value)
        if type(value) not in NUMBERS:
            return super().number(value)
        self.rounded.add(value)
        places = self.page.places(value)
        latex = styled(fixed(value, places), True)
        return Term(latex, ATOM if value >= 0 else PRODUCT, round_half_up(value, places))


class InSymbols(Typesetter):
    """Keeps the names under `symbols`, writes other steps out, and works out plain numbers."""

    def term(self, expression: Expression, node: ast.expr, scope: Scope) -> Term:
        if not self._has_symbols(node):
            value = expression.evaluators[node](scope)
            if not isinstance(value, float):
                return self.number(value)
        return super().term(expression, node, scope)

    def _has_symbols(self, node: ast.expr) -> bool:
        steps = self.page.steps
        limits.spend(4)
        return any(
            name in self.page.symbols or (name in steps and self._has_symbols(steps[name].node))
            for name in names_in(node)
        )

    def leaf(self, expression: Expression, node: ast.expr, scope: Scope) -> Term:
        name = node.id if isinstance(node, ast.Name) else ""
        if (latex := self.page.symbols.get(name)) is not None:
            return Term(latex, binding_of(latex), self.page.scope[name])
        if step := self.page.steps.get(name):
            return self.term(step, step.node, self.page.scope)
        raise TemplateError(
            f"`{ast.unparse(node)}` cannot be written in a formula.",
            expression.place,
            "Make it a step, and give that step a symbol under `symbols`.",
        )

    def number(self, value: Value) -> Term:
        if isinstance(value, float):
            raise TemplateError("A formula cannot hold a rounded number.")
        return super().number(value)

    def _items(self, expression: Expression, node: ast.expr, scope: Scope) -> list[Term]:
        # Spelling out a list would print the hidden numbers.
        return super()._items(expression, node, scope) if isinstance(node, ast.List) else []

    def combine(self, symbol: str, left: Term, right: Term) -> Term:
        neutral = "0" if symbol in "+-" else "1"
        if right.latex == neutral or (symbol == "*" and left.latex == "0"):
            return left
        if symbol in ("+", "*") and left.latex == neutral:
            return right
        if symbol in "+-" and right.latex.startswith("-") and right.binding > SUM:
            positive = Term(right.latex[1:], right.binding, -right.value)
            return super().combine("-" if symbol == "+" else "+", left, positive)
        return super().combine(symbol, left, right)

    def times(self, left: str, right: str) -> str:
        return r" \cdot " if right[0].isdigit() or right.startswith(r"\frac") else r"\,"


@cache
def names_in(node: ast.expr) -> frozenset[str]:
    return frozenset(inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name))


@cache
def binding_of(symbol: str) -> int:
    outer, groups = symbol, 1
    while groups:
        outer, groups = re.subn(r"\([^()]*\)|\{[^{}]*\}|\\lvert.*?\\rvert", "g", outer)
    if re.search(r"[-+]", outer):
        return SUM
    if re.search(r"\\(sum|prod|ln|log|max|min)(?![a-z])", outer):
        return OPEN
    factors = re.sub(
        r"\\(bar|hat|tilde|overline|math\w\w|text|left|right)|[_^] *(\\[A-Za-z]+|.)", " ", outer
    )
    if "frac" in outer or len(re.findall(r"\\[A-Za-z]+|[^\s']", factors)) > 1:
        return PRODUCT
    return POWER if "^" in outer else ATOM
