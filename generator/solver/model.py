"""A model: named lines, each a distribution or an expression of earlier variables."""

import ast
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from generator.base.errors import TemplateError
from generator.language.expression import Expression, Functions
from generator.language.functions import FUNCTIONS, as_list
from generator.language.operations import Value, fold, operate
from generator.language.syntax import called
from generator.solver.distributions.base import DISTRIBUTIONS, Distribution, require
from generator.solver.distributions.continuous import Custom


@dataclass(frozen=True)
class Unknown:
    """A fixed quantity to be found: within a range, or among listed candidates."""

    low: Value = -math.inf
    high: Value = math.inf
    whole: bool = False
    candidates: tuple[Value, ...] = ()
    is_cut_short: bool = False
    """The candidates are the first of endlessly many."""


@dataclass(frozen=True)
class Observed:
    """Data, as (distribution, value, how often) for independent points."""

    points: Sequence[tuple[Distribution, Value, int]]

    def likelihood(self) -> Value:
        each = (operate("**", source.density(value), times) for source, value, times in self.points)
        return fold("*", each, 1)

    def log_likelihood(self) -> Value:
        return sum(times * source.log_density(value) for source, value, times in self.points)


def custom_densities(*data: Observed) -> Iterable[Custom]:
    """Each once. Unlike the others, they may not have area 1."""
    return {own: None for term in data for own, _, _ in term.points if isinstance(own, Custom)}


def _unknown(low: Value, high: Value = None, whole: Value = False) -> Unknown:
    if high is None:
        if not as_list(low):
            raise TemplateError("An unknown needs a range or at least one candidate.")
        return Unknown(candidates=low)
    require("The width of an unknown's range", high - low, 0, math.inf, strict=True)
    return Unknown(low, high, bool(whole))


def _observed(distribution: Value, data: Value) -> Observed:
    values = as_list(data) if isinstance(data, tuple) else (data,)
    if isinstance(distribution, Distribution):
        return Observed([(distribution, *tally) for tally in Counter(values).items()])
    sources = as_list(distribution)
    if len(sources) != len(values) or not all(isinstance(s, Distribution) for s in sources):
        raise TemplateError("`observed` needs one distribution, or one for each data point.")
    return Observed([(source, value, 1) for source, value in zip(sources, values, strict=True)])


_COPYING = {name for name, family in DISTRIBUTIONS.items() if family.copies}
MODEL_FUNCTIONS: Functions = {
    **FUNCTIONS,
    **{name: family.function() for name, family in DISTRIBUTIONS.items()},
    "unknown": _unknown,
    "observed": _observed,
}


def _names_used_directly(node: ast.AST) -> set[str]:
    """Leaves out variables that are only copied: a fresh copy does not depend on the original."""
    if isinstance(node, ast.Name):
        return {node.id}
    parts = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Call):
        parts = [*node.args, *(keyword.value for keyword in node.keywords)]
        if called(node) in _COPYING:
            copied = [*node.args[:1], *(own.value for own in node.keywords if own.arg == "x")]
            parts = [part for part in parts if part not in copied or called(part) in DISTRIBUTIONS]
    return set().union(*map(_names_used_directly, parts))


class Line:
    def __init__(
        self, names: tuple[str, ...], expression: Expression, earlier: Mapping[str, "Line"]
    ) -> None:
        self.names = names
        """One variable, or the several of a joint table."""
        self.expression = expression
        self.is_unknown = "unknown" in expression.calls
        self.is_random = not expression.calls.isdisjoint(DISTRIBUTIONS)
        self.is_observed = "observed" in expression.calls
        used = expression.names & earlier.keys()
        self.parents = frozenset(used & _names_used_directly(expression.node))
        own = frozenset(names if self.is_unknown else ())
        self.unknowns: frozenset[str] = own.union(*(earlier[name].unknowns for name in used))
        """The unknowns that it rests on, directly or not, itself included."""


class Model:
    def __init__(self, lines: Iterable[tuple[tuple[str, ...], Expression]]) -> None:
        self.lines: list[Line] = []
        self.variables: dict[str, Line] = {}
        for names, expression in lines:
            self.lines.append(Line(names, expression, self.variables))
            self.variables.update(dict.fromkeys(names, self.lines[-1]))
        self.inputs = {name for line in self.lines for name in line.expression.names}
        """Every name that a line reads."""
        self.observed = frozenset(line.names[0] for line in self.lines if line.is_observed)
        self.ancestry = cache(self._ancestry)
        self.lines_for = cache(self._lines_for)
        self.tied_to = cache(self._tied_to)

    def _ancestry(self, names: frozenset[str]) -> tuple[Line, ...]:
        """The lines that define these variables and their ancestors, in order."""
        wanted, lines = set(names), []
        for line in reversed(self.lines):
            if wanted.intersection(line.names):
                wanted |= line.parents
                lines.append(line)
        return tuple(reversed(lines))

    def _lines_for(self, names: frozenset[str], pinned: frozenset[str]) -> tuple[Line, ...]:
        """What a query on these names needs: also the pinned lines, and the data that apply."""
        evidence = {name for name in self.observed if self.variables[name].unknowns <= pinned}
        lines = self.ancestry(names.union(evidence, pinned))
        for name in sorted(self.observed - evidence):
            if any(own.is_random and own in lines for own in self.ancestry(frozenset({name}))):
                free = min(self.variables[name].unknowns - pinned)
                raise TemplateError(
                    f"`{name}` bears on this query, but rests on `{free}`, which is unknown.",
                    fix=f"Give it a value with at(..., {free}=...), or a prior.",
                )
        return lines

    def _tied_to(self, pinned: frozenset[str]) -> list[tuple[Line, ...]]:
        """The random lines whose unknowns are all pinned, each after its ancestors."""
        found: list[tuple[Line, ...]] = []
        for line in reversed(self.lines):
            is_tied = line.is_random and line.unknowns and line.unknowns <= pinned
            if is_tied and not line.is_observed and not any(line in lines for lines in found):
                found.append(self.ancestry(frozenset(line.names)))
        return found

    def data_on(self, names: frozenset[str], pinned: frozenset[str]) -> frozenset[str]:
        """The observed lines that bear on these variables, and so on copies of them."""
        bearing: set[str] = set()
        for _ in self.observed:  # Data on one variable can tie it to another.
            drawn = {line for line in self.ancestry(names | bearing) if line.is_random}
            for name in self.observed - bearing:
                lines = self.ancestry(frozenset({name}))
                # Data that are themselves made of copies would need these copies first.
                is_plain = all(line.expression.calls.isdisjoint(_COPYING) for line in lines)
                if drawn.intersection(lines) and self.variables[name].unknowns <= pinned:
                    if not is_plain:
                        raise TemplateError(
                            f"Copies cannot be made of a variable that `{name}` tells about.",
                            fix="Write the distribution itself inside sum_of or mean_of.",
                        )
                    bearing.add(name)
        return frozenset(bearing)
