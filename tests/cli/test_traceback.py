"""ODDSMITH_TRACEBACK adds the traceback to the message of a fault that nobody foresaw."""

import subprocess
import sys

import pytest

# Workers that are not forked import this script too, so they all have the fault.
SCRIPT = """
import {module} as module
from generator import cli

def planted_fault(*args, **kwargs):
    return dict()["planted"]

module.{name} = planted_fault
cli.check.cores = cli.make.cores = lambda: 2
if __name__ == "__main__":
    cli.main()
"""


@pytest.mark.parametrize("switch", ["", "1"])
@pytest.mark.parametrize(
    ("target", "command"),
    [
        ("sets.assembly.fill_grid", "--topic bayes"),
        ("sets.grid.draw_columns", "--topic bayes --n 300"),  # In a worker.
        ("sets.settings.read_settings", "show bayes/positive-test"),
        ("check.runner._examine", "check rules/identity"),
        ("check.runner._examine", "check rules/identity bayes/positive-test"),  # In a worker.
    ],
)
def test_the_switch_shows_where_a_fault_arose(tmp_path, monkeypatch, target, command, switch):
    monkeypatch.setenv("ODDSMITH_TRACEBACK", switch)
    module, _, name = f"generator.{target}".rpartition(".")
    (tmp_path / "faulty.py").write_text(SCRIPT.format(module=module, name=name))
    words = [sys.executable, "faulty.py", *command.split()]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    said = done.stdout + done.stderr
    assert done.returncode == 1
    assert "stopped on KeyError('planted')" in said
    assert ("in planted_fault" in said) == bool(switch)
    assert ("ODDSMITH_TRACEBACK=1" in said) != bool(switch)


@pytest.mark.parametrize("switch", ["", "1"])
def test_it_also_shows_a_fault_that_looks_like_the_templates(run, monkeypatch, switch):
    def planted_fault(what, *bounds):
        return what.missing

    monkeypatch.setenv("ODDSMITH_TRACEBACK", switch)
    monkeypatch.setattr("generator.solver.distributions.discrete.require", planted_fault)
    said = run("show", "bayes/positive-test").stderr
    assert "do not fit together" in said
    assert ("in planted_fault" in said) == bool(switch)
