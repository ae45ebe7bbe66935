"""The expression language: an allow-listed subset of Python syntax, compiled to closures."""

import ast
import inspect
import math
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

from generator.base.errors import (
    OddsmithError,
    Overflow,
    Place,
    TemplateError,
    UndefinedValue,
    shorten,
    suggest,
    traceback_if_wanted,
)
from generator.base.numbers import Fraction
from generator.language import limits, syntax
from generator.language.functions import FUNCTIONS, as_list, contains, make_list
from generator.language.operations import OPERATIONS, PLAIN_NUMBERS, Lifted, Value, operate, whole

Scope: TypeAlias = dict[str, Value]
"""Values by name. Keys that start with `$` carry context, which no expression can name."""

Evaluator: TypeAlias = Callable[[Scope], Value]

CONSTANTS: Scope = {"pi": math.pi, "inf": math.inf, "true": True, "false": False}

_FREE_SIZE = 6
"""Whatever evaluates an expression repeatedly pays for each turn, which covers this many nodes."""

SYMBOLS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Pow: "**",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.And: "and",
    ast.Or: "or",
    ast.Not: "not",
    ast.USub: "neg",
}


@dataclass(frozen=True)
class Form:
    """A function that gets the scope, then its arguments as unevaluated Expressions."""

    function: Callable[..., Value]
    binds: str = ""
    """A name that the form itself gives a value in its first argument."""


Functions: TypeAlias = Mapping[str, Callable[..., Value] | Form]


_KNOWN_AS = {
    **dict.fromkeys(("C", "choose", "nCr", "ncr", "binom"), "comb"),
    **dict.fromkeys(("randint", "random", "rand"), "between"),
    **dict.fromkeys(("avg", "average"), "mean"),
    "set": "unique",
    "ln": "log",
    "choice": "one_of",
    "Pr": "P",
    "prob": "P",
}


class UnknownFunction(TemplateError):
    def __init__(self, name: str, known: Collection[str] = ()) -> None:
        fix = suggest(_KNOWN_AS.get(name, name), known)
        super().__init__(f"There is no function `{name}` here.", fix=fix)
        self.name = name


class Expression:
    """Compiled once, evaluated in many scopes.

    >>> Expression("x / 3 + 0.1").evaluate({"x": 1}) == Fraction(13, 30)
    True
    """

    def __init__(
        self,
        source: str | ast.expr,
        functions: Functions = FUNCTIONS,
        place: Place | None = None,
        depth: int = 0,
    ) -> None:
        self.place = place
        self.names: set[str] = set()
        """The names that it reads from its scope."""
        self.calls: set[str] = set()
        self.evaluators: dict[ast.AST, Evaluator] = {}
        self.functions = functions
        self._bound: list[str] = []
        self._depth = depth
        self._size = 0
        try:
            self.node = syntax.parse(source) if isinstance(source, str) else source
            self._evaluate = self._compile(self.node)
        except OddsmithError as error:
            error.place = error.place or place
            raise
        self.name = self.node.id if isinstance(self.node, ast.Name) else ""
        """The name, where the expression is nothing else."""

    def evaluate(self, scope: Scope) -> Value:
        try:
            if self._size > _FREE_SIZE:
                limits.spend(self._size)
            return self._evaluate(scope)
        except OddsmithError as error:
            error.place = error.place or self.place
            raise
        except ZeroDivisionError:
            raise UndefinedValue("This divides by zero.", self.place) from None
        except OverflowError:
            raise Overflow("A number here is too large.", self.place) from None
        except ValueError:
            message = "This has no value, as with the log or square root of a negative number."
            raise UndefinedValue(message, self.place) from None
        except (TypeError, IndexError, AttributeError, RecursionError) as error:
            message = f"These values do not fit together ({shorten(str(error), 100)})."
            # This is usually the template's slip, but it may be a distribution's or a query's.
            raise TemplateError(message, self.place, traceback_if_wanted(hint=False)) from error

    def _compile(self, node: ast.AST) -> Evaluator:
        self._size += 1
        self._depth += 1
        if self._depth > limits.EXPRESSION_DEPTH:
            raise limits.LimitError(
                f"An expression is nested more than {limits.EXPRESSION_DEPTH} deep."
            )
        evaluator = self.evaluators[node] = self._evaluator_for(node)
        self._depth -= 1
        return evaluator

    def _evaluator_for(self, node: ast.AST) -> Evaluator:
        match node:
            case ast.Constant(value) if type(value) in (bool, int, Fraction, str):
                return lambda scope: value
            case ast.Name(name):
                return self._name(name)
            case ast.BinOp(left, op, right) if type(op) in SYMBOLS:
                return _binary(SYMBOLS[type(op)], self._compile(left), self._compile(right))
            case ast.UnaryOp(ast.UAdd(), operand):
                return self._compile(operand)
            case ast.UnaryOp(op, operand) if type(op) in SYMBOLS:
                symbol, inner = SYMBOLS[type(op)], self._compile(operand)
                return lambda scope: operate(symbol, inner(scope))
            case ast.BoolOp(op, values):
                return _logical(SYMBOLS[type(op)], [self._compile(value) for value in values])
            case ast.Compare(left, ops, comparators):
                sides = [self._compile(side) for side in (left, *comparators)]
                tests = [_comparison(op, *sides[at : at + 2]) for at, op in enumerate(ops)]
                return tests[0] if len(tests) == 1 else _logical("and", tests)
            case ast.IfExp(test, body, orelse):
                return _conditional(*(self._compile(part) for part in (test, body, orelse)))
            case ast.List(elements) | ast.Tuple(elements):
                items = [self._compile(element) for element in elements]
                return lambda scope: make_list([item(scope) for item in items])
            case ast.Subscript(value, ast.Slice(lower, upper, None)):
                ends = [self._compile(end) if end else None for end in (lower, upper)]
                listed = self._compile(value)
                return lambda scope: as_list(listed(scope))[
                    slice(*(whole(end(scope), "A position") if end else None for end in ends))
                ]
            case ast.Subscript(value, index):
                listed, position = self._compile(value), self._compile(index)
                return lambda scope: _item(listed(scope), position(scope))
            case ast.ListComp() | ast.GeneratorExp():
                return self._comprehension(node)
            case ast.Call(ast.Name(name)):
                return self._call(name, node)
            case ast.Call():
                raise TemplateError("Only a function can be called.", fix="Write * to multiply.")
        raise TemplateError(f"`{shorten(ast.unparse(node))}` is not allowed in an expression.")

    def _name(self, name: str) -> Evaluator:
        if name not in self._bound:
            if name in CONSTANTS:
                constant = CONSTANTS[name]
                return lambda scope: constant
            self.names.add(name)

        def look_up(scope: Scope) -> Value:
            try:
                return scope[name]
            except KeyError:
                fix = "A variable of the model has one only inside a query, such as P(...)."
                raise TemplateError(f"`{name}` has no value here.", fix=fix) from None

        return look_up

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> Evaluator:
        already_bound, size_before = len(self._bound), self._size
        for loop in node.generators:
            self._compile(loop.iter)
            self._bound += target_names(loop.target)
            for test in loop.ifs:
                self._compile(test)
        element = self._compile(node.elt)
        del self._bound[already_bound:]
        cost = self._size - size_before
        return lambda scope: make_list(
            [element(inner) for inner in self.loop_scopes(node.generators, scope, cost)]
        )

    def loop_scopes(
        self, loops: list[ast.comprehension], scope: Scope, cost: int = 1
    ) -> Iterator[Scope]:
        """The scope of each turn of a comprehension."""
        if not loops:
            yield scope
            return
        loop, inner = loops[0], dict(scope)
        names = target_names(loop.target)
        for item in as_list(self.evaluators[loop.iter](scope)):
            limits.spend(cost + 2)
            bind(names, item, inner)
            if all(self.evaluators[test](inner) for test in loop.ifs):
                yield from self.loop_scopes(loops[1:], inner, cost)

    def _call(self, name: str, node: ast.Call) -> Evaluator:
        if name not in self.functions:
            raise UnknownFunction(name, self.functions)
        self.calls.add(name)
        function = self.functions[name]
        keywords = {keyword.arg or "**": keyword.value for keyword in node.keywords}
        _check_arguments(name, function, len(node.args), tuple(keywords))
        if isinstance(function, Form):
            parts = [
                self._argument(argument, "" if at else function.binds)
                for at, argument in enumerate(node.args)
            ]
            named_parts = {key: self._argument(value) for key, value in keywords.items()}
            form = function.function
            return lambda scope: form(scope, *parts, **named_parts)
        arguments = [self._compile(argument) for argument in node.args]
        named = {key: self._compile(value) for key, value in keywords.items()}
        if len(arguments) == 1 and not named:
            (only,) = arguments
            return lambda scope: function(only(scope))
        if not named:
            return lambda scope: function(*[argument(scope) for argument in arguments])
        return lambda scope: function(
            *[argument(scope) for argument in arguments],
            **{key: argument(scope) for key, argument in named.items()},
        )

    def _argument(self, node: ast.expr, bound: str = "") -> "Expression":
        argument = Expression(node, self.functions, self.place, self._depth)
        self.names |= argument.names.difference(self._bound, [bound])
        self.calls |= argument.calls
        return argument


def target_names(target: ast.expr) -> list[str]:
    targets = target.elts if isinstance(target, ast.Tuple) else [target]
    names = [name.id for name in targets if isinstance(name, ast.Name)]
    if len(names) != len(targets):
        raise TemplateError("Only names can follow `for`.")
    return names


def bind(names: list[str] | tuple[str, ...], value: Value, scope: Scope) -> None:
    """Give one name the value, or several names its items."""
    if len(names) == 1:
        scope[names[0]] = value
    elif isinstance(value, tuple) and len(value) == len(names):
        scope.update(zip(names, value, strict=True))
    else:
        raise TemplateError(f"`{', '.join(names)}` needs a list of {len(names)} values.")


@cache
def _check_arguments(name: str, function: Any, count: int, keywords: tuple[str, ...]) -> None:
    is_form = isinstance(function, Form)
    signature = inspect.signature(function.function if is_form else function)
    try:
        signature.bind(*range(count + is_form), **dict.fromkeys(keywords))
    except TypeError:
        wanted = [
            {p.VAR_POSITIONAL: f"{p.name}...", p.VAR_KEYWORD: "name=value"}.get(p.kind)  # type: ignore[call-overload]
            or (p.name if p.default is p.empty else f"{p.name}=...")
            for p in list(signature.parameters.values())[is_form:]
        ]
        fix = f"Write {name}({', '.join(wanted)})."
        if not set(keywords) <= signature.parameters.keys():
            fix += " To compare two values, write ==."
        elif "given" in signature.parameters:
            fix += " Join events with `and`, and name a condition with given=."
        else:
            fix += " Decimals take a point, not a comma."
        raise TemplateError(f"`{name}` is given the wrong arguments.", fix=fix) from None


def _binary(symbol: str, left: Evaluator, right: Evaluator) -> Evaluator:
    plain = OPERATIONS[symbol]

    def evaluate(scope: Scope) -> Value:
        a, b = left(scope), right(scope)
        if type(a) in PLAIN_NUMBERS and type(b) in PLAIN_NUMBERS:
            return plain(a, b)
        return operate(symbol, a, b)

    return evaluate


def _comparison(op: ast.cmpop, left: Evaluator, right: Evaluator) -> Evaluator:
    if isinstance(op, ast.In):
        return lambda scope: contains(right(scope), left(scope))
    if isinstance(op, ast.NotIn):
        return lambda scope: operate("not", contains(right(scope), left(scope)))
    if type(op) not in SYMBOLS:
        raise TemplateError("`is` is not used here.", fix="Write == to compare two values.")
    return _binary(SYMBOLS[type(op)], left, right)


def _logical(symbol: str, operands: list[Evaluator]) -> Evaluator:
    decisive = symbol == "or"

    def evaluate(scope: Scope) -> Value:
        result: Value = not decisive
        for operand in operands:
            value = operand(scope)
            if type(value) is not bool and isinstance(value, Lifted):
                value = value.settled()
                if isinstance(value, Lifted):
                    result = operate(symbol, result, value)
                    continue
            if bool(value) is decisive:
                return decisive
        return result

    return evaluate


def _conditional(test: Evaluator, then: Evaluator, otherwise: Evaluator) -> Evaluator:
    def evaluate(scope: Scope) -> Value:
        truth = test(scope)
        if isinstance(truth, Lifted) and isinstance(truth := truth.settled(), Lifted):
            return operate("if", truth, then(scope), otherwise(scope))
        return then(scope) if truth else otherwise(scope)

    return evaluate


def _item(items: Value, position: Value) -> Value:
    index = whole(position, "A position in a list")
    if type(items) is not tuple:
        as_list(items)
    if not -len(items) <= index < len(items):
        message = f"A list of {len(items)} has no position {shorten(str(index))}."
        raise TemplateError(message, fix="Positions start at 0.")
    return items[index]
