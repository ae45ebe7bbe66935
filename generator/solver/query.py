"""How a query is registered: once, with all that the rest of the program must know about it."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from generator.language.expression import Form
from generator.language.functions import FUNCTIONS
from generator.language.operations import Value
from generator.language.syntax import calls_in

F = TypeVar("F", bound=Callable[..., Value])


class Trait(Flag):
    NONE = 0
    SEES_DATA = auto()
    """It is conditioned on the observed data."""
    JUMPS = auto()
    """Its arguments are events or random quantities, whose jumps a search must not step over."""
    WHOLE_MODEL = auto()
    """It rests even on the variables that it does not name."""
    YES_NO = auto()
    SETS_VALUES = auto()
    """Its keywords give values to variables."""
    ALL_UNKNOWNS = auto()
    """It ranges over every unknown."""
    AVERAGE = SEES_DATA | JUMPS


class Cannot(NamedTuple):
    reason: str
    """As `gen check` prints it."""


Proof: TypeAlias = Literal["same", "own"] | Cannot
"""The same function runs on symbols, or it has its own in check/proof/queries.py."""
Simulation: TypeAlias = Literal["own", "at its result", "on the way"] | Cannot
"""It has its own estimator in check/simulation/audit.py. Or it is a search, and the queries inside
it are simulated: with the unknown at the value that it returns, or at one that it tried.
"""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Query(Form):
    words: str
    """For the read-back, with its arguments in braces."""
    traits: Trait
    proof: Proof
    simulation: Simulation
    varies: str
    """The argument that names the unknown which it varies, if it has such an argument."""


QUERIES: dict[str, Query] = {}


def register(
    name: str,
    words: str,
    traits: Trait,
    *,
    proof: Proof,
    simulation: Simulation,
    varies: str = "over",
) -> Callable[[F], F]:
    """Registers a function of the scope and of unevaluated arguments, for asks to call."""

    def add(function: F) -> F:
        QUERIES[name] = Query(
            function, words=words, traits=traits, proof=proof, simulation=simulation, varies=varies
        )
        return function

    return add


def queries_with(trait: Trait) -> set[str]:
    return {name for name, own in QUERIES.items() if trait in own.traits}


@lru_cache(maxsize=4096)
def holds_a_query(node: ast.AST) -> bool:
    """Or, in a model line, a distribution: any call that plain values do not settle."""
    return not calls_in(node) <= FUNCTIONS.keys()
