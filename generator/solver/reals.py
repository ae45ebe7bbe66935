"""Irrational numbers: floats when a question is solved, exact when a template is proved."""

import math
from collections.abc import Callable
from contextvars import ContextVar

from generator.language.operations import PLAIN_NUMBERS, Lifted, Quantity, Value, operate


class Exact(Lifted):
    """One definite number, held in symbols. Comparing it gives a plain True or False."""

    __slots__ = ()
    rank = 1


def is_pending(value: Value) -> bool:
    """Is it random or sampled, so that nothing can be decided about it yet?"""
    return isinstance(value, Lifted) and not isinstance(value, Exact)


class Reals:
    """Carries out the operations that can take a rational number to an irrational one."""

    def __init__(self, operate: Callable[..., Value], pi: Value) -> None:
        self.operate = operate
        self.log_two = operate("log", 2)
        self.log_root_two_pi = operate("log", 2 * pi) / 2


_FLOATS = Reals(operate, math.pi)
REALS = ContextVar("reals", default=_FLOATS)
reals = REALS.get


def is_numerical() -> bool:
    """False during a proof, where nothing can be settled by quadrature."""
    return reals() is _FLOATS


def log(value: Quantity) -> Value:
    if type(value) is float:
        return math.log(value) if value > 0 else -math.inf
    if not is_pending(value) and value <= 0:
        return -math.inf
    return reals().operate("log", value)


def times_log(factor: Quantity, value: Quantity) -> Value:
    """factor * log(value), taking 0 log 0 as 0."""
    if type(factor) not in PLAIN_NUMBERS and (is_pending(factor) or is_pending(value) or value > 0):
        return factor * log(value)
    return factor * log(value) if factor else 0
