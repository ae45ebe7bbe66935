"""Spreads work over processes."""

import multiprocessing
import signal
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def map_in_processes(function: Callable[[T], R], items: Sequence[T], workers: int) -> list[R]:
    """Workers ignore Ctrl-C: the parent gets it, and ends them on leaving the pool."""
    ignore_interrupts = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.Pool(min(workers, len(items)), signal.signal, ignore_interrupts) as pool:
        return list(pool.imap(function, items))
