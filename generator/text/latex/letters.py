"""Typesets an expression in letters that stand for any value: a general rule, or a density."""

import ast
import copy
import re

from generator.base.errors import TemplateError
from generator.language.expression import SYMBOLS, Expression, Scope, target_names
from generator.language.operations import Lifted, Value
from generator.language.syntax import called
from generator.text.latex.typeset import (
    ATOM,
    OPEN,
    POWER,
    RELATIONS,
    SUM,
    InSymbols,
    Term,
    binding_of,
    bracketed,
    names_in,
    negative,
    operand,
)
from generator.text.model_syntax import source
from generator.text.page import Page
from generator.text.wording import say

GREEK = (
    "alpha beta gamma delta epsilon eta theta kappa lambda mu nu rho sigma tau phi chi psi omega"
)
_INDEX = re.compile(r"_(i|\{i\})")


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


def plain_letter(latex: str) -> str:
    """One spelling for x_1, x_{1} and x _1."""
    return re.sub(r"[{}\s]", "", latex)


def _unwritable(expression: Expression, node: ast.expr) -> TemplateError:
    return TemplateError(
        f"`{source(node)}` cannot be written in a formula.",
        expression.place,
        "Work it out on a line of its own, and use that line's name here.",
    )


class InLetters(InSymbols):
    """Writes the names in `letters` as their LaTeX, and all others as numbers.

    A choice that rests on one of the `free` names, which have no value, shows both branches.
    Lists count from 1, and no letter stands for two things.
    """

    def __init__(self, page: Page, letters: dict[str, str], free: set[str]) -> None:
        super().__init__(page)
        self.letters, self.free = letters, free
        self.loops: list[ast.comprehension] = []
        """The sums and products that the term stands inside."""
        self.meanings: dict[str, str] = {}

    def claim(self, letter: str, meaning: str) -> str:
        """The letter, which from now on may stand for nothing else."""
        first = self.meanings.setdefault(plain_letter(letter), meaning)
        if first != meaning:
            raise TemplateError(
                f"The letter {letter} would stand for both {first} and {meaning}.",
                fix="Write one of them another way, under `symbols` or with letter=.",
            )
        return letter

    def _is_bound(self, name: str) -> bool:
        return any(name in target_names(loop.target) for loop in self.loops)

    def _has_symbols(self, node: ast.expr) -> bool:
        return not names_in(node).isdisjoint(self.letters)

    def symbol(self, name: str) -> Term:
        if not self._is_bound(name):
            self.claim(self.letters[name], f"`{name}`" if name.isidentifier() else "the variable")
        return Term(self.letters[name], binding_of(self.letters[name]), _ANYTHING)

    def term(self, expression: Expression, node: ast.expr, scope: Scope) -> Term:
        if not (isinstance(node, ast.IfExp) and names_in(node.test) & self.free):
            term = super().term(expression, node, scope)
            if called(node) == "exp" and term.latex.startswith("e^"):
                self.claim("e", "a constant")
            elif isinstance(node, ast.Name) and node.id == "pi":
                self.claim(term.latex, "a constant")
            return term
        rows = []
        while isinstance(node, ast.IfExp) and names_in(node.test) & self.free:
            test = self.condition(expression, node.test, scope)
            value = self.term(expression, node.body, scope).latex
            rows.append(rf"{value} & \text{{{say('value.if')} }} {test}")
            node = node.orelse
        value = self.term(expression, node, scope).latex
        rows.append(rf"{value} & \text{{{say('value.otherwise')}}}")
        return Term(r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}", SUM, _ANYTHING)

    def condition(self, expression: Expression, node: ast.expr, scope: Scope) -> str:
        match node:
            case ast.Compare(left, ops, others) if all(type(op) in SYMBOLS for op in ops):
                first, *rest = (self.term(expression, x, scope).latex for x in (left, *others))
                signs = (RELATIONS[SYMBOLS[type(op)]] for op in ops)
                return first + "".join(f" {a} {b}" for a, b in zip(signs, rest, strict=True))
            case ast.BoolOp(op, values):
                tests = [self.condition(expression, value, scope) for value in values]
                word = say("value.and" if isinstance(op, ast.And) else "value.or")
                return rf" \text{{ {word} }} ".join(
                    f"({test})" if isinstance(value, ast.BoolOp) else test
                    for test, value in zip(tests, values, strict=True)
                )
            case ast.UnaryOp(ast.Not(), inner):
                return rf"\text{{{say('value.not')} }} ({self.condition(expression, inner, scope)})"
            case ast.Name(name) if name.isidentifier() and not self._is_bound(name):
                return self.term(expression, node, scope).latex
        return rf"{self.term(expression, node, scope).latex} \ne 0"

    def leaf(self, expression: Expression, node: ast.expr, scope: Scope) -> Term:
        match node:
            case ast.Name(name) if name in self.letters:
                return self.symbol(name)
            case ast.Subscript(ast.Name() as listed, index) if not isinstance(index, ast.Slice):
                at = expression.evaluators[index]
                if not names_in(index) & self.free:
                    position = str(at(scope) % len(expression.evaluators[listed](scope)) + 1)
                    return self._item(expression, listed, position)
                # A position counted from the end has no such formula.
                if all(map(self._is_bound, names_in(index) & self.free)) and all(
                    at(turn) >= 0 for turn in expression.loop_scopes(self.loops, scope)
                ):
                    return self._item(expression, listed, self._plus(expression, index, 1, scope))
            case ast.Call(ast.Name("sum" | "prod" as name), [items]):
                limits, item = self._series(expression, items, scope)
                return Term(rf"\{name}{limits} {operand(item, OPEN)}", OPEN, _ANYTHING)
            # These two count from 0, which nothing on the page does.
            case ast.Call(ast.Name(name), arguments, []) if name not in ("range", "position"):
                shown = ", ".join(self.term(expression, x, scope).latex for x in arguments)
                return Term(rf"\operatorname{{{name}}}{bracketed(shown)}", POWER, _ANYTHING)
            case ast.BinOp(left, ast.FloorDiv(), right):
                top, bottom = (self.term(expression, side, scope).latex for side in (left, right))
                latex = rf"\left\lfloor \frac{{{top}}}{{{bottom}}} \right\rfloor"
                return Term(latex, ATOM, _ANYTHING)
        raise _unwritable(expression, node)

    def _plus(self, expression: Expression, node: ast.expr, by: int, scope: Scope) -> str:
        """The node plus `by`, which joins any whole number that the node ends in."""
        match node:
            case ast.BinOp(left, ast.Add() | ast.Sub() as op, ast.Constant(int(value))):
                node, by = left, by + (value if isinstance(op, ast.Add) else -value)
        start = self.term(expression, node, scope)
        if not self._has_symbols(node) and not isinstance(start.value, float):
            return self.number(start.value + by).latex
        return self.combine("+", start, self.number(by)).latex

    def _item(self, expression: Expression, listed: ast.expr, position: str) -> Term:
        """An item of a list whose letter is x, or is written with an i, as in x_i^2."""
        name = listed.id if isinstance(listed, ast.Name) else ""
        letter = "" if self._is_bound(name) else self.letters.get(name, "")
        if not _INDEX.search(letter):
            if not letter or binding_of(letter) != ATOM:
                raise _unwritable(expression, listed)
            letter = (f"{{{letter}}}" if "_" in letter else letter) + "_i"
        self.claim(letter, f"`{name}`")
        latex = self.claim(_INDEX.sub(lambda _: f"_{{{position}}}", letter), f"`{name}`")
        return Term(latex, binding_of(letter), _ANYTHING)

    def _series(self, expression: Expression, node: ast.expr, scope: Scope) -> tuple[str, Term]:
        """The limits and the general term of a sum or a product."""
        match node:
            case ast.ListComp(item, [loop]) | ast.GeneratorExp(item, [loop]):
                names, over = target_names(loop.target), loop.iter
            case ast.Name():
                return "", self.term(expression, node, scope)
            case _:
                item, over, names = ast.Name("$item"), node, ["$item"]
                loop = ast.comprehension(item, over, [], 0)
        index, ends, letters = self._turns(expression, over, names, scope)
        self.claim(index, f"the index of a sum {len(self.loops) + 1} deep")
        inner = copy.copy(self)
        inner.letters = self.letters | dict(zip(names, letters, strict=True))
        inner.free, inner.loops = self.free | {*names}, [*self.loops, loop]
        below = [f"{index} = {first}" for first in ends[:1]]
        below += [inner.condition(expression, test, scope) for test in loop.ifs]
        limits = f"_{{{', '.join(below)}}}" if below else ""
        return limits + (f"^{{{ends[1]}}}" if ends else ""), inner.term(expression, item, scope)

    def _turns(
        self, expression: Expression, over: ast.expr, names: list[str], scope: Scope
    ) -> tuple[str, list[str], list[str]]:
        """A loop's index, its first and last values if it needs them, and its names' letters."""
        match over, names:
            case ast.Call(ast.Name("range"), [*start, stop], []), [name] if len(start) < 2:
                first = self.term(expression, start[0], scope).latex if start else "0"
                index = usual_symbol(name)
                return index, [first, self._plus(expression, stop, -1, scope)], [index]
            case ast.Call(ast.Name("zip"), lists, []), [_, _, *_] if len(lists) == len(names):
                return "i", [], [self._item(expression, x, "i").latex for x in lists]
            case ast.Subscript(listed, ast.Slice(low, high)), [_] if not names_in(over) & self.free:
                letter = self._item(expression, listed, "i").latex
                cut = slice(
                    *(end and int(expression.evaluators[end](scope)) for end in (low, high))
                )
                start_at, stop_at, _ = cut.indices(len(expression.evaluators[listed](scope)))
                return "i", [str(start_at + 1), str(stop_at)], [letter]
            case _, [_]:
                return "i", [], [self._item(expression, over, "i").latex]
        raise _unwritable(expression, over)

    def combine(self, symbol: str, left: Term, right: Term) -> Term:
        if symbol == "**" and right.latex == "0":
            return self.number(1)
        if symbol == "*" and left.latex == "-1":
            return negative(right)
        return super().combine(symbol, left, right)

    def times(self, left: str, right: str) -> str:
        return r" \times " if r"\text" in left + right else super().times(left, right)
