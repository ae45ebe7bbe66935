"""A variable's density or mass function, and its range, typeset from its line of the model."""

import ast
import copy
import math
from typing import NamedTuple

from generator.base.errors import TemplateError
from generator.language.expression import Expression, Scope
from generator.language.functions import FUNCTIONS
from generator.language.operations import Value
from generator.solver.model import SOLVER, Model
from generator.text.latex.letters import InLetters, usual_symbol
from generator.text.latex.typeset import names_in
from generator.text.model_syntax import arguments_of, called, taken
from generator.text.page import PAGE, Page, Printed

VARIABLE = "$x"
"""The density's own variable, under a name that no param can have."""


class Shape(NamedTuple):
    """Expressions in `x` and the distribution's arguments."""

    formula: str
    low: str
    high: str
    is_count: bool = False


SHAPES = {
    "bernoulli": Shape("p**x * (1 - p)**(1 - x)", "0", "1", True),
    "binomial": Shape("comb(n, x) * p**x * (1 - p)**(n - x)", "0", "n", True),
    "poisson": Shape("rate**x * exp(-rate) / factorial(x)", "0", "inf", True),
    "geometric": Shape("(1 - p)**(x - 1) * p", "1", "inf", True),
    "hypergeometric": Shape(
        "comb(marked, x) * comb(others, n - x) / comb(marked + others, n)",
        "max(0, n - others)",
        "min(n, marked)",
        True,
    ),
    "uniform": Shape("1 / (high - low)", "low", "high"),
    "normal": Shape("exp(-((x - mean)**2 / (2 * sd**2))) / (sd * sqrt(2 * pi))", "-inf", "inf"),
    "exponential": Shape("rate * exp(-(rate * x))", "0", "inf"),
    "laplace": Shape("exp(-(abs(x - mean) / scale)) / (2 * scale)", "-inf", "inf"),
    "beta": Shape("x**(a - 1) * (1 - x)**(b - 1) / B(a, b)", "0", "1"),
    "custom": Shape("formula", "low", "high"),
}


def _beta_function(a: Value, b: Value) -> float:
    return math.exp(math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b))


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
        if called(node) not in SHAPES:
            raise TemplateError(
                f"`{variable.name}` has no formula of its own to print.",
                fix=f"Its line must be one of {', '.join(SHAPES)}. "
                "For listed values, print probability_table(...).",
            )
        self.shape = SHAPES[called(node)]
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
        return Expression(node, {**FUNCTIONS, "B": _beta_function}, self.line.place)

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
