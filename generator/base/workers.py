"""Spreads work over processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def map_in_processes(function: Callable[[T], R], items: Sequence[T], workers: int) -> list[R]:
    """The function must not run Typst, which hangs in a process forked after it has run."""
    others = set(multiprocessing.active_children())
    # Unlike multiprocessing.Pool, this notices a worker that the system has killed.
    with ProcessPoolExecutor(min(workers, len(items)), initializer=_follow_parent) as pool:
        try:
            futures = [pool.submit(function, item) for item in items]
            return [future.result() for future in futures]
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, which ends the pool; and stop if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():

        def exit_with_parent() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=exit_with_parent, daemon=True).start()
