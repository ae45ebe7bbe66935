"""Spreads work over processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.connection import Connection, wait
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def map_in_processes(function: Callable[[T], R], items: Sequence[T], workers: int) -> list[R]:
    """The function must not run Typst, which hangs in a process forked after it has run."""
    stop, order = multiprocessing.Pipe(duplex=False)
    # Unlike multiprocessing.Pool, this notices a worker that the system has killed.
    pool = ProcessPoolExecutor(min(workers, len(items)), None, _follow_parent, (stop,))
    with stop, order, pool:
        try:
            futures = [pool.submit(function, item) for item in items]
            return [future.result() for future in futures]
        except BaseException:
            order.send_bytes(b"stop")
            raise


def _follow_parent(stop: Connection) -> None:
    """Leave Ctrl-C to the parent, and exit when it says so or is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():

        def exit_with_parent() -> None:
            wait([parent.sentinel, stop])
            os._exit(1)

        threading.Thread(target=exit_with_parent, daemon=True).start()
