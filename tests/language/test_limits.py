from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from generator.language import limits


def test_threads_neither_spend_nor_renew_each_others_budgets():
    in_step = Barrier(2, timeout=30)

    def left_after(operations):
        with limits.budget(100) as own:
            in_step.wait()
            limits.spend(operations)
            in_step.wait()
            return own.left

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(left_after, [70, 60])) == [30, 40]


def test_an_inner_budget_leaves_the_outer_as_it_was():
    with limits.budget(100) as outer:
        with pytest.raises(limits.LimitError), limits.budget(10):
            limits.spend(11)
        limits.spend(1)
    assert outer.left == 99


def test_catching_the_error_wins_no_more_work():
    with limits.budget(10):
        for operations in (11, 1):
            with pytest.raises(limits.LimitError):
                limits.spend(operations)
