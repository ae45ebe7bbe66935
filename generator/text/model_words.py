"""The lines of a model in plain words, with a variant's numbers."""

import ast
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from generator.language.operations import Value, divide
from generator.language.syntax import called, calls_in, parse
from generator.solver.distributions.base import DISTRIBUTIONS
from generator.solver.distributions.sums import Sum
from generator.solver.model import Line
from generator.text.model_syntax import (
    arguments_of,
    axes_of,
    evidence,
    known,
    listed_values,
    redrawn_by,
    source,
    taken,
    varies,
)
from generator.text.phrases import Phrases, spelled
from generator.text.wording import listing

_LINE_FUNCTIONS = {*DISTRIBUTIONS, "unknown", "observed"}
_MOST_ROWS = 32


class ModelWords:
    def __init__(self, phrases: Phrases) -> None:
        self.model, self.phrases = phrases.model, phrases
        self.chances: dict[str, list[str]] = defaultdict(list)
        """For each yes/no variable, the equations that pin down what it means."""
        self._values: dict[str, tuple[Value, ...]] = {}
        self.sentences = [
            *(sentence for line in self.model.lines for sentence in self._line(line)),
            *self._independence(),
        ]

    def _line(self, line: Line) -> Iterator[str]:
        """A sentence for each combination of its parents' values, where they are few."""
        parents = [name for name in self._values if name in line.parents and line.is_random]
        if math.prod(len(self._values[name]) for name in parents) > _MOST_ROWS:
            parents = []
        for values in product(*(self._values[name] for name in parents)):
            yield from self._row(line, dict(zip(parents, values, strict=True)))
        self._values |= listed_values(line, self.phrases.scope)

    def _row(self, line: Line, parents: dict[str, Value]) -> Iterator[str]:
        phrases = self.phrases.within(self.phrases.scope | parents)
        node, name = taken(line.expression.node, phrases.scope), listing(line.names)
        # A distribution holds only once its random parents have values, listed or not.
        others = [x for x in sorted(line.parents - {*parents}) if varies(x, self.model)]
        unlisted = [f"the value of {x}" for x in others if _is_random(node)]
        state = " and ".join(filter(None, [in_state(parents), *unlisted]))
        lead = f"Given {state}, " if state else ""
        if called(node) == "bernoulli":
            chance = f"P({name}{f' | {state}' if state else ''})"
            p = arguments_of(node)["p"]
            self.chances[name].append(f"{chance} = {phrases.of(p)}")
            yield f"{chance} = {_sourced(p, phrases)}"
        elif called(node) == "joint" and (table := list(self._table(line, node, phrases))):
            yield from (lead + row for row in table)
        elif isinstance(node, ast.Compare | ast.BoolOp):
            yield f"{lead}{name} is true exactly when {phrases.event(node, True)}."
        else:
            verb = "is" if len(line.names) == 1 else "are"
            yield f"{lead}{name} {verb} {self._kind(node, phrases)}."

    def _table(self, line: Line, node: ast.expr, phrases: Phrases) -> Iterator[str]:
        """Each cell of a joint table, then each variable's own chances."""
        listed = taken(arguments_of(node)["probabilities"], phrases.scope)
        is_counted = called(listed) == "shares"
        cells = _flat(arguments_of(listed)["items"] if is_counted else listed, phrases)
        axes = axes_of(line, node, phrases.scope)
        if len(axes) != len(line.names) or len(cells) != math.prod(map(len, axes)):
            return
        states = [dict(zip(line.names, values, strict=True)) for values in product(*axes)]
        weights = [inner.known(cell) for cell, inner in cells]
        for state, (cell, inner) in zip(states, cells, strict=True):
            lead = "Count" if is_counted else "P"
            yield f"{lead}({in_state(state)}) = {_sourced(cell, inner)}"
        if None in weights or line.parents:
            return
        for name, values in zip(line.names, axes, strict=True):
            for value in values[:1] if values[0] is True else values:
                own = (w for w, state in zip(weights, states, strict=True) if state[name] == value)
                chance = f"P({in_state({name: value})}) = {spelled(divide(sum(own), sum(weights)))}"
                self.chances[name] += [chance] if value is True else []
                yield f"So {chance}"

    def _kind(self, node: ast.expr, phrases: Phrases) -> str:
        """What completes "X is ..."."""
        match node := taken(node, phrases.scope):
            case ast.Call(ast.Name(name)) if name in _LINE_FUNCTIONS:
                return self._call(name, arguments_of(node), phrases)
            case ast.Call(ast.Name("repeat")) if _is_random(node):
                item, times = (arguments_of(node)[key] for key in ("value", "times"))
                each = self._kind(item, phrases)
                return f"a list of {_sourced(times, phrases)} independent values, each {each}"
            case ast.IfExp(test, body, orelse):
                first, second = self._kind(body, phrases), self._kind(orelse, phrases)
                if isinstance(taken(body, phrases.scope), ast.IfExp):
                    first = f"({first})"
                return f"{first} if {phrases.event(test)}, and otherwise {second}"
        if _is_random(node) and (items := phrases.items(node)):
            return f"a list of independent values: {self._in_turn(items)}"
        return _sourced(node, phrases)

    def _in_turn(self, items: list[tuple[ast.expr, Phrases]]) -> str:
        return "; ".join(f"({at}) {self._kind(*item)}" for at, item in enumerate(items, 1))

    def _call(self, name: str, arguments: dict[str, ast.expr], phrases: Phrases) -> str:
        words = {key: self._kind(x, phrases) for key, x in arguments.items() if key != "formula"}
        values = {key: phrases.known(arguments[key]) for key in words}
        if name == "unknown":
            if "high" not in words:
                return f"a fixed unknown, one of {words['low']}"
            whole = ", and a whole number" * bool(values.get("whole"))
            return f"a fixed unknown from {words['low']} to {words['high']}{whole}"
        if name == "observed":
            items = phrases.items(arguments["distribution"])
            each = f"in turn {self._in_turn(items)}" if items else words["distribution"]
            return f"the observed data {words['data']}, taken as independent values, each {each}"
        family, after = DISTRIBUTIONS[name], ""
        if "formula" in arguments:
            free = {key: value for key, value in phrases.scope.items() if key != "x"}
            words["formula"] = phrases.within(free).of(arguments["formula"])
        if family.implies and (implied := known(parse(family.implies[1]), values)) is not None:
            after = f", so {family.implies[0]} {spelled(implied)}"
        if family.copies and called(arguments["x"]) in _LINE_FUNCTIONS:
            words["x"] = f"a value that is {words['x']}"
        elif family.copies:
            # A fresh copy does not take the value that the original has in this row.
            fresh = {k: v for k, v in phrases.scope.items() if k not in self.model.variables}
            words["x"] = self._kind(arguments["x"], phrases.within(fresh))
            if issubclass(family, Sum) and (anew := redrawn_by(arguments["x"], self.model)):
                after = f". Each copy draws its own {listing(anew)} anew: the copies share nothing"
        return family.words_for(values).format_map(words) + after

    def _independence(self) -> Iterator[str]:
        """What the model says by leaving a variable out of a line."""
        siblings = defaultdict(list)
        for line in self.model.lines:
            copied = (line.expression.names - line.parents) & self.model.variables.keys()
            if line.is_random and not line.is_observed and not copied:
                parents = (
                    name for name in line.parents if not self.model.variables[name].is_unknown
                )
                names = line.names[0] if len(line.names) == 1 else f"({', '.join(line.names)})"
                siblings[tuple(sorted(parents))].append(names)
        lead = "Before the data are seen, " if evidence(self.model, self.phrases.scope) else ""
        for shared, group in siblings.items():
            if len(group) > 1:
                known = f", for known values of {listing(shared)}" if shared else ""
                yield f"{lead}{listing(group)} are independent{known}."


def _is_random(node: ast.expr) -> bool:
    return not calls_in(node).isdisjoint(_LINE_FUNCTIONS)


def _flat(node: ast.expr, phrases: Phrases) -> list[tuple[ast.expr, Phrases]]:
    items = phrases.items(node)
    return [(node, phrases)] if items is None else [leaf for item in items for leaf in _flat(*item)]


def _sourced(node: ast.expr, phrases: Phrases) -> str:
    """A value, and the params that it comes from."""
    node = taken(node, phrases.scope)
    words = phrases.of(node)
    is_named = any(isinstance(x, ast.Name) and x.id in phrases.scope for x in ast.walk(node))
    return f"{words} ({source(node)})" if is_named and phrases.known(node) is not None else words


def in_state(values: dict[str, Value]) -> str:
    return " and ".join(
        "not " * (not value) + name if isinstance(value, bool) else f"{name} = {spelled(value)}"
        for name, value in values.items()
    )
