"""A variable's density or mass function, and its range, typeset from its line of the model."""

import ast
import copy
import math

from generator.base.errors import TemplateError
from generator.language.expression import Expression, Scope
from generator.language.syntax import called
from generator.solver import SOLVER
from generator.solver.distributions.base import DISTRIBUTIONS
from generator.solver.model import Model
from generator.text.latex.letters import InLetters, usual_symbol
from generator.text.latex.typeset import names_in
from generator.text.model_syntax import arguments_of, taken
from generator.text.page import PAGE, Page, Printed

VARIABLE = "$x"
"""The density's own variable, under a name that no param can have."""


class _Substitution(ast.NodeTransformer):
    def __init__(self, nodes: dict[str, ast.expr]) -> None:
        self.nodes = nodes

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.nodes.get(node.id, node)


class Density:
    def __init__(
        self,
        scope: Scope,
        variable: Expression,
        letter: Expression | None,
        symbols: Expression | None,
    ):
        page: Page = scope[PAGE]
        model: Model = scope[SOLVER].model
        if variable.name not in model.variables:
            raise TemplateError("This needs the name of a variable of the model.")
        self.line = model.variables[variable.name].expression
        self.scope = page.scope
        node = taken(self.line.node, self.scope)
        if called(node) == "observed":
            node = taken(arguments_of(node)["distribution"], self.scope)
        family = DISTRIBUTIONS.get(called(node))
        if not (family and family.textbook):
            printable = sorted(name for name, own in DISTRIBUTIONS.items() if own.textbook)
            raise TemplateError(
                f"`{variable.name}` has no formula of its own to print.",
                fix=f"Its line must be one of {', '.join(printable)}. "
                "For listed values, print probability_table(...).",
            )
        self.shape = family.textbook
        self.nodes = arguments_of(node) | {"x": ast.Name(VARIABLE)}
        if "formula" in self.nodes:
            own = copy.deepcopy(self.nodes["formula"])
            self.nodes["formula"] = _Substitution({"x": ast.Name(VARIABLE)}).visit(own)
        letters = {name: usual_symbol(name) for name in model.variables}
        letters[VARIABLE] = str(letter.evaluate(scope)) if letter else "x"
        free = set(letters)
        if symbols and symbols.evaluate(scope):
            given = self.line.names - free
            letters |= {name: page.symbols.get(name) or usual_symbol(name) for name in given}
        self.typesetter = InLetters(page, letters, free)
        self.letter = self.typesetter.symbol(VARIABLE).latex

    def expression(self, source: str) -> Expression:
        node = _Substitution(self.nodes).visit(ast.parse(source, mode="eval").body)
        return Expression(node, self.shape.functions, self.line.place)

    def latex(self, source: str) -> str:
        """Empty for an end that is infinite."""
        own = self.expression(source)
        is_plain = names_in(own.node).isdisjoint(self.typesetter.letters)
        if is_plain and abs(own.evaluate(self.scope)) == math.inf:
            return ""
        return self.typesetter.term(own, own.node, self.scope).latex


def density_formula(
    scope: Scope,
    variable: Expression,
    *,
    letter: Expression | None = None,
    symbols: Expression | None = None,
) -> Printed:
    density = Density(scope, variable, letter, symbols)
    return Printed(density.latex(density.shape.formula), True)


def density_range(
    scope: Scope,
    variable: Expression,
    *,
    letter: Expression | None = None,
    symbols: Expression | None = None,
) -> Printed:
    density = Density(scope, variable, letter, symbols)
    x, shape = density.letter, density.shape
    low, high = density.latex(shape.low), density.latex(shape.high)
    if shape.is_count:
        if low.isdigit() and high.isdigit() and int(high) - int(low) < 4:
            values = [str(value) for value in range(int(low), int(high) + 1)]
        else:
            values = [low, density.latex(f"{shape.low} + 1"), r"\dots", high]
        return Printed(f"{x} = {', '.join(filter(None, values))}", True)
    if low and high:
        return Printed(rf"{low} \le {x} \le {high}", True)
    one_sided = rf"{x} \ge {low}" if low else rf"{x} \le {high}"
    return Printed(one_sided if low or high else rf"-\infty < {x} < \infty", True)
