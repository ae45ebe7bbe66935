from textwrap import dedent

import pytest
from click.testing import CliRunner

from generator.cli import gen
from generator.language import limits


@pytest.fixture(autouse=True)
def shared_bytes_stay_whole():
    """Fails the test in which text reached quicktions other than through `from_text`."""
    before = bytes(2)[:1][0]
    yield
    assert bytes(2)[:1][0] == before


@pytest.fixture
def budget():
    """For a test that calls below the API, which opens the budgets in a real run."""
    with limits.budget(20 * limits.WORK):
        yield


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs `gen` in an empty folder. Any exception but an exit fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(gen, [str(w) for w in words], catch_exceptions=False)


@pytest.fixture
def library(tmp_path):
    """Saves a template as mine/<name>, and returns the library's folder."""

    def save(text, name="it"):
        path = tmp_path / "library" / "mine" / f"{name}.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
        return tmp_path / "library"

    return save
