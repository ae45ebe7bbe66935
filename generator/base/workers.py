"""Spreads work over processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def map_in_processes(function: Callable[[T], R], items: Sequence[T], workers: int) -> list[R]:
    with multiprocessing.Pool(min(workers, len(items)), _follow_parent) as pool:
        return list(pool.imap(function, items))


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, which ends the pool; and stop if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():

        def exit_with_parent() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=exit_with_parent, daemon=True).start()
