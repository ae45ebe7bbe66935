"""Tables and whole-number frequencies, drawn from the model so that they cannot contradict it."""

import ast
import math
from collections.abc import Iterable, Sequence
from itertools import product

from generator.base.errors import TemplateError, UnfitVariant
from generator.base.numbers import EXACT, is_whole
from generator.language import limits
from generator.language.expression import Expression, Scope
from generator.language.functions import as_list, flatten
from generator.language.operations import Value, divide
from generator.solver import SOLVER
from generator.solver.queries.moments import probability
from generator.solver.solver import Solver
from generator.text.page import PAGE, Page, Printed
from generator.text.wording import say

_MOST_CELLS = 400


def population(scope: Scope) -> int:
    """The smallest round number, from 100 up, of which every outcome is a whole number."""
    page: Page = scope[PAGE]
    if page.population is None:
        solver: Solver = scope[SOLVER]
        known = [name for name, line in solver.model.variables.items() if not line.unknowns]
        weights = [weight for _, weight in solver.worlds(known)]
        if not all(isinstance(weight, EXACT) for weight in weights):
            raise UnfitVariant("These probabilities are not exact, so no population fits them.")
        least = math.lcm(*(weight.denominator for weight in weights))
        round_sizes = (lead * 10**zeros for zeros in range(2, 9) for lead in (1, 2, 5))
        multiples = (least * 10**zeros for zeros in range(3) if least * 10**zeros >= 100)
        page.population = next((n for n in round_sizes if n % least == 0), 0) or next(multiples)
    return page.population


def _count(chance: Value, total: Value) -> int:
    if not is_whole(count := chance * total):
        raise UnfitVariant(f"A count out of {total} would be {float(count):g}, not whole.")
    return int(count)


def frequency(scope: Scope, event: Expression, total: Expression | None = None) -> int:
    """How many of the population the event holds for."""
    return _count(probability(scope, event), total.evaluate(scope) if total else population(scope))


class Grid:
    """The joint table of some variables, with each one's values in order and their labels."""

    def __init__(
        self, scope: Scope, variables: Sequence[Expression], labels: Expression | None
    ) -> None:
        if not variables:
            raise TemplateError("A table needs at least one variable.")
        self.cells: dict[tuple[Value, ...], Value] = scope[SOLVER].table(scope, variables)
        self.names = [variable.name or ast.unparse(variable.node) for variable in variables]
        self.values = [_in_order(seen) for seen in zip(*self.cells, strict=True)]
        if math.prod(map(len, self.values)) > _MOST_CELLS:
            raise limits.LimitError(f"A table has more than {_MOST_CELLS} cells.")
        page: Page = scope[PAGE]
        given = as_list(labels.evaluate(scope)) if labels else ()
        if given and not isinstance(given[0], tuple):
            given = (given,)
        if given and [len(as_list(words)) for words in given] != list(map(len, self.values)):
            sizes = ", ".join(str(len(values)) for values in self.values)
            raise TemplateError(f"`labels` needs a list for each variable, of length {sizes}.")
        self.labels = [
            dict(zip(values, given[at] if given else _labels(page, name, values), strict=True))
            for at, (name, values) in enumerate(zip(self.names, self.values, strict=True))
        ]
        if given:
            page.legends += zip((own.node for own in variables), self.labels, strict=True)

    def row_labels(self, values: Sequence[Value]) -> list[Value]:
        return [labels[value] for labels, value in zip(self.labels, values, strict=False)]

    def row(self, values: Sequence[Value]) -> list[Value]:
        """The cells for these values of all but the last variable."""
        return [self.cells.get((*values, last), 0) for last in self.values[-1]]


def _in_order(seen: Iterable[Value]) -> list[Value]:
    values = list(dict.fromkeys(seen))
    if all(isinstance(value, bool) for value in values):
        return [True, False]
    return values if any(isinstance(value, str | tuple) for value in values) else sorted(values)


def _symbol(name: str) -> str:
    return f"${name}$" if len(name) == 1 else name.replace("_", " ")


def _labels(page: Page, name: str, values: list[Value]) -> list[str]:
    symbol = _symbol(name)
    if values[0] is True:
        return [symbol, say("table.not", event=symbol)]
    return [
        value if isinstance(value, str) else f"{symbol} = {page.show(value).text}"
        for value in values
    ]


def _markdown(page: Page, rows: Sequence[Sequence[Value]], label_columns: int) -> Printed:
    def cell(value: Value) -> str:
        text, is_math, rounded = page.show(value)
        text = f"${text}$" if is_math else text
        return "≈ " * rounded + " ".join(text.split()).replace(
            "|", r"\vert " if "$" in text else r"\|"
        )

    if len(rows) * len(rows[0]) > 2 * _MOST_CELLS:
        raise limits.LimitError(f"A table has more than {_MOST_CELLS} cells.")
    header, *body = (f"| {' | '.join(map(cell, row))} |" for row in rows)
    rule = "|:--" * label_columns + "|--:" * (len(rows[0]) - label_columns) + "|"
    return page.block("\n".join([header, rule, *body]))


def _joint_table(
    scope: Scope, grid: Grid, totals: bool, hide: Expression | None, heading: str
) -> Printed:
    hidden = flatten(hide.evaluate(scope)) if hide else None
    leading = list(product(*grid.values[:-1]))
    body = [grid.row(values) for values in leading]
    header = list(grid.labels[-1].values())
    if totals:
        header.append(say("table.total"))
        body = [[*row, sum(row)] for row in body]
        if len(body) > 1:
            body.append([sum(column) for column in zip(*body, strict=True)])
    if hidden is not None:
        if hidden[:-1] not in leading or hidden[-1] not in grid.values[-1]:
            raise TemplateError("`hide` must give one value of each variable.")
        body[leading.index(hidden[:-1])][grid.values[-1].index(hidden[-1])] = "?"
    width = max(len(grid.values) - 1, 1)
    starts = [grid.row_labels(values) or [heading] for values in leading]
    starts.append([say("table.total"), *[""] * (width - 1)])
    rows = [[*start, *row] for start, row in zip(starts, body, strict=False)]
    return _markdown(scope[PAGE], [[""] * width + header, *rows], width)


def count_table(
    scope: Scope,
    *variables: Expression,
    total: Expression | None = None,
    labels: Expression | None = None,
    totals: Expression | None = None,
    hide: Expression | None = None,
) -> Printed:
    grid = Grid(scope, variables, labels)
    size = total.evaluate(scope) if total else population(scope)
    grid.cells = {values: _count(chance, size) for values, chance in grid.cells.items()}
    return _joint_table(scope, grid, not totals or totals.evaluate(scope), hide, say("table.count"))


def probability_table(
    scope: Scope,
    *variables: Expression,
    labels: Expression | None = None,
    totals: Expression | None = None,
    hide: Expression | None = None,
) -> Printed:
    grid = Grid(scope, variables, labels)
    lists_values = len(variables) == 1 and not labels and not isinstance(grid.values[0][0], bool)
    if lists_values:
        grid.labels = [{value: value for value in grid.values[0]}]
    has_totals = bool(totals and totals.evaluate(scope))
    printed = _joint_table(scope, grid, has_totals, hide, say("table.probability"))
    if not lists_values:
        return printed
    return printed._replace(text=printed.text.replace("|  |", f"| {_symbol(grid.names[0])} |", 1))


def conditional_table(
    scope: Scope, *variables: Expression, labels: Expression | None = None
) -> Printed:
    """The chances of the last variable, given each combination of the others."""
    grid = Grid(scope, variables, labels)
    page: Page = scope[PAGE]
    shown = grid.values[-1][:1] if grid.values[-1][0] is True else grid.values[-1]
    header = [say("table.chance_of", event=page.show(grid.labels[-1][v]).text) for v in shown]
    rows = [
        [
            page.joined(tuple(grid.row_labels(values)), ", "),
            *(divide(cell, sum(row)) for cell in row[: len(shown)]),
        ]
        for values in product(*grid.values[:-1])
        if sum(row := grid.row(values))
    ]
    return _markdown(page, [[say("table.given"), *header], *rows], 1)


def data_table(scope: Scope, header: Expression, *rows: Expression) -> Printed:
    """A table of given values. Each row is a label and a list."""
    cells = [flatten(row.evaluate(scope)) for row in (header, *rows)]
    if len(set(map(len, cells))) > 1:
        raise TemplateError("The rows of this table differ in length.")
    for row, (label, *_) in zip((header, *rows), filter(None, cells), strict=False):
        match row.node:
            case ast.Tuple([_, values]) if label:
                scope[PAGE].legends.append((values, {None: label}))
    return _markdown(scope[PAGE], cells, 1)
