import errno
import os
import signal
import stat
import subprocess
import sys
import tempfile
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from generator.base.errors import InputError
from generator.export import Output
from generator.export.saving import check_destination, save

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits, users and signals")
SUFFIXES = [".apkg", "-worksheet.pdf", "-key.pdf"]


def outputs(data, suffixes=SUFFIXES):
    return [Output(suffix, data, "", False) for suffix in suffixes]


def put(folder, data, suffixes=SUFFIXES, *, named=False, force=False):
    return save(outputs(data, suffixes), folder, "s", named=named, force=force)


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def holding(data):
    return {"s" + suffix: data for suffix in SUFFIXES}


def run_child(folder, setup, call="save(outputs, folder, 's', named=False, force=False)"):
    """Save two small files and then a large one, in a process that `setup` has prepared."""
    code = f"""
import os, resource, signal, sys
from pathlib import Path
from generator.base.errors import InputError
from generator.export import Output
from generator.export.saving import check_destination, save
signal.signal(signal.SIGINT, signal.default_int_handler)
folder = Path(sys.argv[1])
outputs = [Output(s, b"new" * n, "", False) for s, n in zip({SUFFIXES}, [1, 1, 99999])]
{textwrap.dedent(setup)}
try:
    {call}
except InputError as error:
    print(error)
    sys.exit(2)
"""
    command = [sys.executable, "-B", "-c", code, str(folder)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def signal_at(name, events, nth):
    """Setup that sends a real signal just before the nth of these operations on a new file."""
    return f"""
    seen = []
    def hook(event, args):
        if event in {events} and "new-" in str(args[0]):
            seen.append(event)
            if len(seen) == {nth}:
                os.kill(os.getpid(), signal.{name})
    sys.addaudithook(hook)
    """


def test_makes_the_folder_and_only_the_files(tmp_path):
    folder = tmp_path / "año 1" / "week 2"
    assert put(folder, b"one") == [folder / ("s" + suffix) for suffix in SUFFIXES]
    assert tree(folder) == holding(b"one")


def test_a_folder_named_by_way_of_one_that_is_missing(tmp_path):
    put(tmp_path / "a" / ".." / "b", b"one")
    assert tree(tmp_path / "b") == holding(b"one")


def test_a_rerun_replaces_fingerprinted_files(tmp_path):
    put(tmp_path, b"one")
    put(tmp_path, b"two")
    assert tree(tmp_path) == holding(b"two")


@pytest.mark.parametrize("data", [b"one", b"two"])
def test_a_named_file_needs_force(tmp_path, data):
    put(tmp_path, b"one", ["-key.pdf"], named=True)
    with pytest.raises(InputError, match=r"(?s)s-key\.pdf already exists.*--force"):
        put(tmp_path, data, named=True)
    assert tree(tmp_path) == {"s-key.pdf": b"one"}
    put(tmp_path, data, named=True, force=True)
    assert tree(tmp_path) == holding(data)


@pytest.mark.parametrize("suffix", ["-answers.csv", "-key.docx"])
def test_an_edited_file_needs_force(tmp_path, suffix):
    assert put(tmp_path, b"one", [suffix]) == put(tmp_path, b"one", [suffix])
    with pytest.raises(InputError, match="--force"):
        put(tmp_path, b"two", [".json", suffix])
    assert tree(tmp_path) == {"s" + suffix: b"one"}
    put(tmp_path, b"two", [suffix], force=True)
    assert tree(tmp_path) == {"s" + suffix: b"two"}


@pytest.mark.parametrize(
    "name",
    ["", " ", "..", "../x", "a\\b", "C:x", "a?", "a\n", "x.", ".x", "NUL", "con.a", "é" * 61],
)
def test_names_that_are_not_portable(tmp_path, name):
    with pytest.raises(InputError, match="--name"):
        check_destination(tmp_path, name)


@pytest.mark.parametrize("name", [None, "quiz 3", "contrôle #1", "v1.2", "小测验", "conic"])
def test_a_check_leaves_nothing(tmp_path, name):
    check_destination(tmp_path, name)
    check_destination(tmp_path / "a" / "b" / ".." / "c", name)
    assert tree(tmp_path) == {}


@pytest.mark.parametrize("suffixes", [["/../x.pdf"], ["-Ann.pdf", "-ann.pdf"], ["x" * 300]])
def test_bad_or_clashing_suffixes_write_nothing(tmp_path, suffixes):
    with pytest.raises(InputError):
        put(tmp_path / "out", b"one", suffixes)
    assert tree(tmp_path) == {}


@pytest.mark.parametrize("below", ["file", "file/sub", "new/" + "x" * 300])
def test_a_folder_that_cannot_be_made(tmp_path, below):
    (tmp_path / "file").write_bytes(b"mine")
    with pytest.raises(InputError, match="--out"):
        check_destination(tmp_path / below, None)
    with pytest.raises(InputError, match="--out"):
        put(tmp_path / below, b"one")
    assert tree(tmp_path) == {"file": b"mine"}


def test_a_folder_in_a_files_place(tmp_path):
    (tmp_path / "s-key.pdf").mkdir()
    with pytest.raises(InputError, match="a folder has that name"):
        put(tmp_path, b"one", force=True)
    assert tree(tmp_path) == {"s-key.pdf": None}


@posix
def test_permissions_are_ordinary_and_a_private_key_stays_private(tmp_path):
    (tmp_path / "ordinary").touch()
    deck, _, key = put(tmp_path, b"one")
    assert deck.stat().st_mode == (tmp_path / "ordinary").stat().st_mode
    key.chmod(0o600)
    put(tmp_path, b"two")
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


@posix
def test_a_link_is_replaced_and_its_target_kept(tmp_path):
    (tmp_path / "thesis").write_bytes(b"mine")
    (tmp_path / "s.apkg").symlink_to(tmp_path / "thesis")
    put(tmp_path, b"one")
    assert tree(tmp_path) == {"thesis": b"mine", **holding(b"one")}


@posix
@pytest.mark.parametrize("below", [".", "a/b"])
def test_a_write_that_fails_part_way(tmp_path, below):
    put(tmp_path, b"old")
    done = run_child(tmp_path / below, "resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))")
    assert done.returncode == 2
    assert "s-key.pdf: the file is larger" in done.stdout
    assert tree(tmp_path) == holding(b"old")


def test_a_full_disk(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="the disk is full"):
        put(tmp_path / "out", b"one")
    assert tree(tmp_path) == {}


@posix
@pytest.mark.parametrize(
    "call",
    ["check_destination(folder, None)", "save(outputs, folder, 's', named=True, force=True)"],
)
def test_a_read_only_folder(call):
    with tempfile.TemporaryDirectory() as name:  # Unlike tmp_path, within another user's reach.
        put(folder := Path(name), b"old")
        folder.chmod(0o555)
        done = run_child(folder, "if os.getuid() == 0: os.setuid(65534)", call)
        assert (done.returncode, done.stderr) == (2, "")
        assert "read-only" in done.stdout
        assert tree(folder) == holding(b"old")


def test_a_locked_file_undoes_the_others(tmp_path, monkeypatch):
    put(tmp_path, b"old", SUFFIXES[1:])
    before, replace = tree(tmp_path), Path.replace

    def as_on_windows(source, target):
        if target.name == "s-key.pdf":
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    if os.name != "nt":
        monkeypatch.setattr(Path, "replace", as_on_windows)
    with (tmp_path / "s-key.pdf").open("rb"), pytest.raises(InputError, match="open in another"):
        put(tmp_path, b"new")
    assert tree(tmp_path) == before


def test_an_earlier_file_that_cannot_be_put_back_is_never_deleted(tmp_path, monkeypatch):
    put(tmp_path, b"old")
    replace, replaced = Path.replace, []

    def only_once(source, target):
        if replaced:
            raise PermissionError(errno.EACCES, "Access is denied")
        replaced.append(replace(source, target))

    with monkeypatch.context() as patch, pytest.raises(InputError):
        patch.setattr(Path, "replace", only_once)
        put(tmp_path, b"new")
    [work] = tmp_path.glob(".*")
    os.utime(work, (0, 0))
    put(tmp_path, b"newer")
    assert b"old" in tree(work).values()


def test_a_disk_without_hard_links(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    put(tmp_path, b"one")
    put(tmp_path, b"two")
    assert tree(tmp_path) == holding(b"two")


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
@pytest.mark.parametrize("below", [".", "a/b"])
@pytest.mark.parametrize(("event", "nth"), [("open", 2), ("os.link", 2), ("os.link", 3)])
def test_an_interruption_changes_nothing(tmp_path, name, below, event, nth):
    put(tmp_path, b"old")
    done = run_child(tmp_path / below, signal_at(name, [event], nth))
    assert done.returncode == -getattr(signal, name)
    assert tree(tmp_path) == holding(b"old")


@posix
def test_a_kill_keeps_earlier_files_and_a_later_run_tidies_up(tmp_path):
    put(tmp_path, b"old")
    assert run_child(tmp_path, signal_at("SIGKILL", ["open"], 3)).returncode == -signal.SIGKILL
    assert tree(tmp_path).items() > holding(b"old").items()
    [work] = tmp_path.glob(".*")
    put(tmp_path, b"two")
    assert work.exists(), "it could belong to a run that is still going"
    os.utime(work, (0, 0))
    put(tmp_path, b"three")
    assert tree(tmp_path) == holding(b"three")


def test_tidying_up_spares_the_only_copy_of_a_replaced_file(tmp_path):
    """As a killed run of any release leaves it: new-0 has taken the place of what old-0 holds."""
    (work := tmp_path / f".oddsmith-{'0' * 16}").mkdir()
    (work / "old-0").write_bytes(b"edited by hand")
    os.utime(work, (0, 0))
    put(tmp_path, b"new")
    assert (work / "old-0").read_bytes() == b"edited by hand"


def race(folder, contents, **how):
    start = Barrier(len(contents))

    def run(data):
        start.wait()
        check_destination(folder, None)
        try:
            put(folder, data, **how)
        except InputError:
            return None
        return data

    with ThreadPoolExecutor(len(contents)) as pool:
        return [data for data in pool.map(run, contents) if data]


def test_two_runs_into_one_new_folder_both_succeed(tmp_path):
    for attempt in range(20):
        folder = tmp_path / str(attempt) / "out"
        assert len(race(folder, [b"one", b"one"], suffixes=[".pdf", ".csv"])) == 2
        assert tree(folder) == {"s.pdf": b"one", "s.csv": b"one"}


def test_of_two_runs_with_one_name_only_one_writes(tmp_path):
    for attempt in range(20):
        [winner] = race(tmp_path / str(attempt), [b"one", b"two"], named=True)
        assert tree(tmp_path / str(attempt)) == holding(winner)
