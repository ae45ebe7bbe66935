"""Typst hangs in a process forked after it has run, so workers must leave it to their parent."""

import multiprocessing
import os
import subprocess
import sys

import pytest
import typst

import generator
from generator.base import workers

pytestmark = pytest.mark.skipif(
    "fork" not in multiprocessing.get_all_start_methods(), reason="only a fork inherits Typst"
)


@pytest.fixture
def events(tmp_path, monkeypatch):
    """Notes each worker that starts, and who calls Typst. In a worker, Typst raises instead."""
    log, parent = tmp_path / "events", os.getpid()

    def watch(module, name, event):
        real = getattr(module, name)

        def watched(*args, **kwargs):
            place = "parent" if os.getpid() == parent else "worker"
            with log.open("a") as file:
                print(event, "in", place, file=file)
            assert (event, place) != ("Typst", "worker")
            return real(*args, **kwargs)

        monkeypatch.setattr(module, name, watched)

    for name in "Compiler", "Fonts", "compile":
        watch(typst, name, "Typst")
    watch(workers, "_follow_parent", "start")
    usual = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method("fork", force=True)
    yield lambda: set(log.read_text().splitlines())
    multiprocessing.set_start_method(usual, force=True)


def test_a_check_typesets_in_the_parent_alone(events):
    reports = generator.check_templates(["rules/identity", "bayes/positive-test"], workers=2)
    assert events() == {"start in worker", "Typst in parent"}
    assert all(report.passed for report in reports)


def test_a_set_is_typeset_in_the_parent_alone(events, tmp_path):
    quiz = generator.generate("bayes", n=10, versions=25, seed=1, workers=2)
    generator.write(quiz, "pdf", tmp_path, workers=2)
    assert events() == {"start in worker", "Typst in parent"}


def test_a_failure_ends_its_own_workers_at_once_and_no_others():
    script = """
import time
from concurrent.futures import ThreadPoolExecutor
from generator.base.workers import map_in_processes

with ThreadPoolExecutor(2) as threads:
    failing = threads.submit(map_in_processes, time.sleep, [1.5, -1, 600, 600], 3)
    time.sleep(0.5)
    assert map_in_processes(time.sleep, [3, 3], 2) == [None, None]
    assert isinstance(failing.exception(), ValueError)
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)
