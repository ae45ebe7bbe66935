"""An ask, or any other expression about the model, in plain words with a variant's numbers."""

import ast
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import TypeAlias

from generator.base.numbers import NUMBERS
from generator.language.expression import SYMBOLS, Scope, target_names
from generator.language.functions import flatten
from generator.language.operations import Value
from generator.language.syntax import called
from generator.solver.distributions.base import DISTRIBUTIONS
from generator.solver.model import Model
from generator.solver.queries import QUERIES
from generator.solver.queries.structure import is_one_event
from generator.solver.query import Trait, queries_with
from generator.text.figures.lettering import plain
from generator.text.model_syntax import (
    arguments_of,
    evidence,
    known,
    listed_values,
    source,
    taken,
    varies,
)
from generator.text.page import is_short_fraction, short_decimal
from generator.text.wording import listing

QUERY_WORDS = {name: query.words for name, query in QUERIES.items()} | {"at": "{query}"}
_LIST_WORDS = {
    "any": "at least one of {} holds",
    "all": "every one of {} holds",
    "max": "the largest of {}",
    "min": "the smallest of {}",
}
_RELATIONS = {
    ast.Lt: "less than",
    ast.LtE: "at most",
    ast.Gt: "more than",
    ast.GtE: "at least",
    ast.Eq: "exactly",
    ast.NotEq: "not",
    ast.In: "one of",
    ast.NotIn: "none of",
}
Relation: TypeAlias = type[ast.cmpop]
MIRRORED: dict[Relation, Relation] = {
    ast.Lt: ast.Gt,
    ast.LtE: ast.GtE,
    ast.Gt: ast.Lt,
    ast.GtE: ast.LtE,
    ast.Eq: ast.Eq,
    ast.NotEq: ast.NotEq,
}
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "//": 2, "**": 4}
_SIGNS = {"*": " × ", "**": "^"}
_MOST_LISTED = 24


def spelled(value: Value) -> str:
    if isinstance(value, tuple):
        items = [spelled(item) for item in value]
        if len(items) > _MOST_LISTED:
            return f"[{', '.join(items[:6])}, ..., {items[-1]}: {len(items)} in all]"
        return f"[{', '.join(items)}]"
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, NUMBERS):
        return f'"{plain(str(value))}"'
    if value in (math.inf, -math.inf):
        return "-" * (value < 0) + "infinity"
    if digits := short_decimal(value):
        return digits
    is_plain = is_short_fraction(value) or not -1e300 < value < 1e300
    return str(value) if is_plain else f"{float(value):.6g}"


@dataclass(frozen=True)
class Phrases:
    scope: Scope
    model: Model = field(default_factory=lambda: Model(()))
    labels: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """What tables call each variable's values, as spelled."""
    pinned: frozenset[str] = frozenset()
    """The variables that the queries around this one give values to."""

    def known(self, node: ast.expr) -> Value:
        return known(node, self.scope)

    def of(self, node: ast.expr) -> str:
        node = taken(node, self.scope)
        if (value := self.known(node)) is not None:
            return spelled(value)
        match node:
            case ast.Name(name):
                return self._labelled(name, name, True)
            case ast.Call(ast.Name(name)) if name in QUERY_WORDS:
                return self._query(name, node)
            case ast.Call(ast.Name(name), [listed], []) if name in _LIST_WORDS:
                return _LIST_WORDS[name].format(self.part(listed))
            case ast.Call(ast.Name(name), arguments, keywords):
                named = (f"{keyword.arg}={self.part(keyword.value)}" for keyword in keywords)
                return f"{name}({', '.join([*map(self.part, arguments), *named])})"
            case ast.BinOp(left, op, right):
                sign = SYMBOLS[type(op)]
                first = self._operand(left, _BINDING[sign] + (sign == "**"))
                second = self._operand(right, _BINDING[sign] + 1)
                return first + _SIGNS.get(sign, f" {sign} ") + second
            case ast.UnaryOp(ast.USub(), inner):
                return "-" + self.part(inner, 3)
            case ast.UnaryOp(ast.Not()) | ast.BoolOp() | ast.Compare():
                return self.event(node)
            case ast.IfExp(test, body, orelse):
                return f"{self.part(body)} if {self.event(test)}, and otherwise {self.of(orelse)}"
            case ast.List(items) | ast.Tuple(items):
                return f"[{', '.join(map(self.part, items))}]"
            case ast.Subscript(listed, index) if not isinstance(index, ast.Slice):
                at, written = self.known(index), self.items(listed) or []
                if at in range(len(written)):
                    item, inner_words = written[int(at)]
                    return inner_words.part(item, 5)
                return f"{self.part(listed, 5)}[{self.of(index)}]"
            case ast.ListComp() | ast.GeneratorExp() if (turns := self.items(node)) is not None:
                return f"[{', '.join(phrases.part(item) for item, phrases in turns)}]"
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                bound = {name for loop in loops for name in target_names(loop.target)}
                inner_words = self.within({k: v for k, v in self.scope.items() if k not in bound})
                each = " ".join(
                    f"for each {source(loop.target)} in {inner_words.of(loop.iter)}"
                    + "".join(f" where {inner_words.event(test)}" for test in loop.ifs)
                    for loop in loops
                )
                return f"[{inner_words.part(item)}, {each}]"
        return source(node)

    def part(self, node: ast.expr, least: int = 0) -> str:
        """A piece of something larger, in brackets if it holds together less than `least`."""
        node = taken(node, self.scope)
        words = self.of(node)
        if called(node) in QUERY_WORDS:
            return f"[{words}]"
        if self.known(node) is not None:
            is_loose = (words[0] == "-" and least > 1) or ("/" in words and least > 2)
        elif isinstance(node, ast.BinOp):
            is_loose = _BINDING[SYMBOLS[type(node.op)]] < least
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            is_loose = least > 2
        else:
            is_loose = isinstance(node, ast.IfExp | ast.BoolOp | ast.Compare | ast.UnaryOp)
        return f"({words})" if is_loose else words

    def _operand(self, node: ast.expr, least: int) -> str:
        """Words about a list take brackets, or the arithmetic would seem to be done on the list."""
        words = self.part(node, least)
        openings = tuple(own.partition("{")[0] for own in _LIST_WORDS.values())
        return f"({words})" if words.startswith(openings) else words

    def within(self, scope: Scope) -> "Phrases":
        return replace(self, scope=scope)

    def items(self, node: ast.expr) -> list[tuple[ast.expr, "Phrases"]] | None:
        """Each item of a list, where the params settle how many there are."""
        match node := taken(node, self.scope):
            case ast.List(items) | ast.Tuple(items):
                return [(item, self) for item in items]
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                names = [name for loop in loops for name in target_names(loop.target)]
                turns = self.known(ast.ListComp(ast.Tuple([*map(ast.Name, names)]), loops))
                if turns is None:
                    return None
                scopes = (self.scope | dict(zip(names, values, strict=True)) for values in turns)
                return [(item, self.within(scope)) for scope in scopes]
        values = self.known(node)
        return [(ast.Constant(v), self) for v in values] if isinstance(values, tuple) else None

    def event(self, node: ast.expr, as_clause: bool = False) -> str:
        """`as_clause` gives a yes/no variable a verb, so that it can stand beside a comparison."""
        match node := self._simplified(node):
            case ast.Name(name) | ast.UnaryOp(ast.Not(), ast.Name(name)) if name not in self.scope:
                holds = isinstance(node, ast.Name)
                words = f"{name} is {spelled(holds)}" if as_clause else "not " * (not holds) + name
                return self._labelled(words, name, holds)
            case ast.UnaryOp(ast.Not(), inner):
                lead = "it is false that" if as_clause else "not"
                return f"{lead} ({self.event(inner, as_clause)})"
            case ast.BoolOp(values=items) | ast.List(items) | ast.Tuple(items):
                link = SYMBOLS[type(node.op)] if isinstance(node, ast.BoolOp) else "and"
                return f" {link} ".join(
                    f"({self.event(item, as_clause)})"
                    if _is_compound(self._simplified(item), link)
                    else self.event(item, as_clause)
                    for item in items
                )
            case ast.Compare(left, ops, others):
                sides = zip(pairwise([left, *others]), ops, strict=True)
                return " and ".join(self._comparison(a, type(op), b) for (a, b), op in sides)
        return self.part(node) + " is true" * (as_clause and not self._is_clause(node))

    def _simplified(self, node: ast.expr) -> ast.expr:
        """An event compared with a truth value is itself or its opposite. A number is no event."""
        match node := taken(node, self.scope):
            case ast.Compare(left, [ast.Eq()], [right]) if isinstance(self.known(right), bool):
                if self._is_yes_no(left):
                    return left if self.known(right) else ast.UnaryOp(ast.Not(), left)
            case ast.Name() if self._is_number(node):
                return ast.Compare(node, [ast.NotEq()], [ast.Constant(0)])
            case ast.UnaryOp(ast.Not(), inner) if self._is_number(inner):
                return ast.Compare(inner, [ast.Eq()], [ast.Constant(0)])
        return node

    def _is_yes_no(self, node: ast.expr) -> bool:
        match node := taken(node, self.scope):
            case ast.Name(name) if line := self.model.variables.get(name):
                if values := listed_values(line, self.scope).get(name):
                    return all(isinstance(value, bool) for value in values)
                return self._is_yes_no(line.expression.node)
            case ast.IfExp(_, body, orelse):
                return self._is_yes_no(body) and self._is_yes_no(orelse)
            case ast.Subscript(ast.Name(name), index) if line := self.model.variables.get(name):
                listed = taken(line.expression.node, self.scope)
                if called(listed) == "repeat":
                    listed = ast.List([arguments_of(listed)["value"]])
                items = not isinstance(index, ast.Slice) and self.items(listed)
                return all(inner._is_yes_no(item) for item, inner in items) if items else False
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
                return True
        return _gives(node) == "truth" or isinstance(self.known(node), bool)

    def _is_number(self, node: ast.expr) -> bool:
        line = self.model.variables.get(node.id) if isinstance(node, ast.Name) else None
        own = taken(line.expression.node, self.scope) if line else node
        is_single = _gives(own) == "number"
        return (is_single or isinstance(own, ast.BinOp)) and not self._is_yes_no(node)

    def _is_clause(self, node: ast.expr) -> bool:
        match node := self._simplified(node):
            case ast.BoolOp(values=items) | ast.List(items) | ast.Tuple(items):
                return any(map(self._is_clause, items))
            case ast.UnaryOp(operand=inner):
                return self._is_clause(inner)
        return isinstance(node, ast.Compare) or called(node) in ("any", "all")

    def _comparison(self, left: ast.expr, relation: Relation, right: ast.expr) -> str:
        if self.known(left) is not None and relation in MIRRORED:
            left, relation, right = right, MIRRORED[relation], left
        other = self.part(right)
        if isinstance(truth := self.known(right), bool) and not self._is_yes_no(left):
            other = f"{int(truth)} ({other})"
        words = f"{self.part(left)} is {_RELATIONS[relation]} {other}"
        if relation is ast.Eq:
            return self._labelled(words, source(left), self.known(right))
        return words

    def _labelled(self, words: str, name: str, value: Value) -> str:
        label = self.labels.get((name, spelled(value)))
        is_news = label and label.lower() not in (words.lower(), str(value).lower())
        return f'{words} ("{label}")' if is_news else words

    def _introduced(self, node: ast.expr, before_a_noun: str) -> str:
        is_clause = self._is_clause(node)
        return ("that " if is_clause else before_a_noun) + self.event(node, is_clause)

    def _query(self, name: str, node: ast.Call) -> str:
        text = self._asked(name, node)
        # The solver leaves out data that rest on an unknown with no value.
        data = [x.names[0] for x in evidence(self.model, self.scope) if x.unknowns <= self.pinned]
        if not data or name not in queries_with(Trait.SEES_DATA):
            return text
        return f"given the data in {listing(data)}, {'and ' * text.startswith('given ')}{text}"

    def _inside(self, name: str, arguments: dict[str, ast.expr]) -> "Phrases":
        """For what stands inside a query, which may set variables or vary them."""
        pins: set[str] = set()
        if name == "at":
            pins = set(arguments)
        elif name in queries_with(Trait.ALL_UNKNOWNS):
            pins = set(self.model.variables)
        elif over := arguments.get(QUERIES[name].varies):
            pins = {*flatten(known(over, self.scope | {x: x for x in self.model.variables}))}
        return replace(self, pinned=self.pinned | pins)

    def _asked(self, name: str, node: ast.Call) -> str:
        arguments = arguments_of(node)
        inside = self._inside(name, arguments)
        words = {
            key: inside.event(x) if key in ("condition", "claim") else inside.part(x, 3)
            for key, x in arguments.items()
        }
        if name in ("at", *queries_with(Trait.SETS_VALUES)):
            values = []
            for keyword in node.keywords:
                # Setting a random variable also tells about its causes.
                is_seen = name == "at" and varies(str(keyword.arg), self.model)
                verb = "known to be" if is_seen else "set to"
                values.append(f"{keyword.arg} {verb} {self.part(keyword.value)}")
            inner = inside.of(node.args[0]) if name == "at" else QUERY_WORDS[name]
            return f"with {listing(values)}, {inner}" if values else inner
        if name == "argmax" and "over" not in arguments:
            uses_prior = "prior" not in arguments or self.known(arguments["prior"])
            if uses_prior and evidence(self.model, self.scope):
                return f"the MAP estimate of {words['x']}, which uses the prior"
            return f"the maximum-likelihood estimate of {words['x']}, with no prior"
        if name == "P":
            words["event"] = self._introduced(arguments["event"], "of ")
        if name == "d_separated":
            words = {key: names.replace('"', "") for key, names in words.items()}
        text = QUERY_WORDS[name].format_map(words)
        if name == "outcomes" and arguments:
            return f"{text} in which {self.event(arguments['event'], True)}"
        if "given" not in arguments or self.known(arguments["given"]) == ():
            return text
        if name in ("independent", "d_separated") and not is_one_event(arguments["given"]):
            given = words["given"][1:-1] if self.items(arguments["given"]) else words["given"]
            return f"{text}, for known values of {given}"
        return f"given {self._introduced(arguments['given'], '')}, {text}"


def _gives(node: ast.expr) -> str:
    """What sort of value a call has, where its name tells."""
    if (name := called(node)) in DISTRIBUTIONS:
        return DISTRIBUTIONS[name].gives
    if name in ("any", "all", *queries_with(Trait.YES_NO)):
        return "truth"
    return "number" if name in ("sum", "count") else ""


def _is_compound(node: ast.expr, link: str) -> bool:
    """Whether an event needs brackets beside `link`. A chain such as a < x < b holds an "and"."""
    is_chain = isinstance(node, ast.Compare) and len(node.ops) > 1
    return isinstance(node, ast.BoolOp) or (is_chain and link == "or")
