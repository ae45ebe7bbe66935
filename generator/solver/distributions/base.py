"""What every distribution has, how it is registered, and the checks on its parameters."""

import math
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import wraps
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

from generator.base.errors import TemplateError, VerificationError, shorten
from generator.language.expression import Form, Functions, Scope
from generator.language.functions import FUNCTIONS
from generator.language.operations import PLAIN_NUMBERS, Lifted, Quantity, Value, describe
from generator.solver.expectation import expectation
from generator.solver.law import Law, Masses
from generator.solver.numerics.feasible import Demand
from generator.solver.random_value import Random, Source, not_definite
from generator.solver.reals import Exact, is_numerical

DEMANDS: ContextVar[list[Demand] | None] = ContextVar("demands", default=None)
"""Where it is set, what a table or a density needs is noted there instead of being required."""


class InvalidModel(VerificationError):
    """The numbers describe no possible situation."""


def require(what: str, value: Value, low: float, high: float, *, strict: bool = False) -> None:
    """Check a distribution's argument. A random one must never fall outside the range."""
    if type(value) in PLAIN_NUMBERS:
        if low < value < high:
            return
    elif not isinstance(value, Exact):
        if isinstance(value, Random) and (low, high) != (-math.inf, math.inf) and is_numerical():
            _require_always(what, value, low, high)
        if isinstance(value, Lifted):
            return
        raise TemplateError(f"{what} must be a number, but is {describe(value)}.")
    slack = 1e-13 if type(value) is float else 0
    if not (low < value if strict else low - slack <= value) or not value <= high + slack:
        wanted = f"{'above' if strict else 'at least'} {low}"
        wanted += f" and at most {high}" if high < math.inf else ""
        raise InvalidModel(f"{what} must be {wanted}, but is {shorten(str(value))}.")


def _require_always(what: str, value: Random, low: float, high: float) -> None:
    for bound, side, outside in (
        (low, "below", value < low - 1e-9),
        (high, "above", value > high + 1e-9),
    ):
        if math.isfinite(bound) and expectation(outside, set()) > 1e-12:
            raise InvalidModel(f"{what} is random here, and can be {side} {bound}.")


class Textbook(NamedTuple):
    """A density or mass function and its range, to print: expressions in `x` and the parameters."""

    formula: str
    low: str
    high: str
    functions: Functions = FUNCTIONS
    is_count: bool = False
    """Set for it, from the distribution."""


DISTRIBUTIONS: dict[str, type["Distribution"]] = {}

Floats: TypeAlias = Callable[[Quantity], Any]
"""Gives a parameter as a float or, where it is itself drawn, as a float for each draw."""


class Distribution(Law):
    """What a model line can draw from. A subclass that has a `name` is registered under it."""

    name: ClassVar[str]
    words: ClassVar[str]
    """What completes "X is ..." in the read-back, with its parameters in braces."""
    textbook: ClassVar[Textbook | None]
    implies: ClassVar[tuple[str, str] | None] = None
    """What the read-back adds where parameters are often mixed up: a noun and its formula."""
    gives: ClassVar[Literal["number", "truth", "list"]] = "number"
    values_in: ClassVar[str] = ""
    """The parameter that lists its values, if one does."""
    copies: ClassVar[bool] = False
    """Whether it is made of fresh copies of `x`, so takes the scope and unevaluated arguments."""
    takes_random: ClassVar[bool] = False
    """Whether it is known to be right when a parameter is continuous or many-valued."""
    refusal: ClassVar[str] = ""
    """What to say of such a parameter, in place of the general message."""

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            if cls.name in DISTRIBUTIONS or not {"words", "textbook"} <= vars(cls).keys():
                raise TypeError(f"{cls.__name__} needs a name, words and a textbook of its own.")
            cls.textbook = cls.textbook and cls.textbook._replace(is_count=not cls.is_continuous)
            DISTRIBUTIONS[cls.name] = cls

    @classmethod
    def function(cls) -> Callable[..., Value] | Form:
        """What its name stands for in a model."""

        @wraps(cls, updated=())
        def with_fixed_parameters(*arguments: Value, **named: Value) -> Distribution:
            cls.refuse_random((*arguments, *named.values()))
            return cls(*arguments, **named)

        return Form(cls) if cls.copies else cls if cls.takes_random else with_fixed_parameters

    @classmethod
    def refuse_random(cls, values: Iterable[Value]) -> None:
        for value in values:
            if isinstance(value, Random):
                raise TemplateError(cls.refusal) if cls.refusal else not_definite()
            if isinstance(value, tuple):
                cls.refuse_random(value)

    @classmethod
    def words_for(cls, arguments: Scope) -> str:
        """An argument is None where the params do not settle it."""
        return cls.words

    def outcomes(self) -> Masses:
        """The branches that a model line splits into. By default one, holding a fresh source."""
        # Sources are independent, so one that rested on another would give wrong answers.
        self.refuse_random(vars(self).values())
        return [(Source(self), 1)]

    def sample(self, rng: Any, size: int, floats: Floats) -> Any:
        """`size` draws from a numpy Generator, as an array. Tables and copies need none."""
        raise NotImplementedError
