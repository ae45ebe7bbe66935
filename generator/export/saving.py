"""Put a run's files in their folder: all of them, whole, or none.

Files are written in a hidden work folder beside their final names, then moved into place.
"""

import errno
import os
import re
import shutil
import signal
import stat
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from generator.base.errors import InputError, shorten
from generator.export import Output

LONGEST_NAME = 120
"""In bytes of UTF-8, which leaves room for any suffix within the usual 255."""

_EDITABLE = (".csv", ".docx")
_WORK_PREFIX = ".oddsmith-"
_ABANDONED_AFTER_SECONDS = 3600
_NOT_PORTABLE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(\.|$)", re.IGNORECASE)
_OTHER_FOLDER = "Choose another folder with --out."


def check_destination(folder: Path, name: str | None) -> None:
    """Refuse a folder or a --name that `save` could not use. Leaves nothing behind."""
    if name is not None and (fault := _name_fault(name, LONGEST_NAME)):
        raise InputError(
            f"--name {shorten(name)!r} {fault}.",
            fix="Give a plain file name, such as --name quiz-3; --out chooses the folder.",
        )
    with _signals_held(), _explained(folder):
        missing = _missing_folders(folder)
        # Rehearsing under another name keeps out of the way of a run that uses the real one.
        base = missing[0].parent if missing else folder
        trial = _work_folder(base)
        try:
            trial.joinpath(*(path.name for path in missing)).mkdir(parents=True)
        finally:
            shutil.rmtree(trial, ignore_errors=True)


def save(
    outputs: Sequence[Output], folder: Path, stem: str, *, named: bool, force: bool
) -> list[Path]:
    """Write each output as `stem + suffix`, and return the paths in the same order."""
    paths = [folder / name for name in _file_names(outputs, stem)]

    def is_wanted(path: Path, data: bytes) -> bool:
        with _explained(path):
            return _needs_writing(path, data, named=named, force=force)

    with _explained(folder):
        missing = _missing_folders(folder)
    files = {p: out.data for p, out in zip(paths, outputs, strict=True) if is_wanted(p, out.data)}
    if not files:
        return paths
    with _signals_held() as stop_if_signalled:
        work = _work_folder(folder)
        try:
            with _explained(folder):
                work.mkdir(parents=True)
            _sweep(folder)
            for number, (path, data) in enumerate(files.items()):
                with _explained(path):
                    _write(work / f"new-{number}", data)
                stop_if_signalled()
            _move_in(files, work, is_wanted, stop_if_signalled)
        except BaseException:
            _discard(work)
            for made in reversed(missing):
                with suppress(OSError):  # Another run's files may be in it by now.
                    made.rmdir()
            raise
        shutil.rmtree(work, ignore_errors=True)
    return paths


def _name_fault(name: str, longest: int) -> str:
    if not name.strip():
        return "is empty"
    if found := _NOT_PORTABLE.search(name):
        return f"holds {found[0]!r}, which a file name cannot hold on every system"
    if name != name.strip().strip("."):
        return "starts or ends with a dot or a space"
    if _WINDOWS_DEVICE.match(name):
        return "is the name of a device on Windows"
    return f"is longer than {longest} bytes" if len(name.encode()) > longest else ""


def _file_names(outputs: Sequence[Output], stem: str) -> list[str]:
    names: dict[str, str] = {}
    for output in outputs:
        name = stem + output.suffix
        if fault := _name_fault(name, 255):
            raise InputError(f"The file name {shorten(name)!r} {fault}.")
        if name.casefold() in names:  # Windows and macOS ignore case.
            raise InputError(f"Two files of this run would both be named {name!r}.")
        names[name.casefold()] = name
    return list(names.values())


def _missing_folders(folder: Path) -> list[Path]:
    """The folders to make, outermost first."""
    full = Path(os.path.realpath(folder))
    missing = list(takewhile(lambda path: not os.path.lexists(path), [full, *full.parents]))[::-1]
    base = missing[0].parent if missing else full
    if base.exists() and not base.is_dir():
        raise InputError(f"Cannot write to {folder}: {base} is a file.", fix=_OTHER_FOLDER)
    return missing


def _needs_writing(path: Path, data: bytes, *, named: bool, force: bool) -> bool:
    """Whether `path` has yet to hold `data`. Raises where the file there must be kept."""
    if not os.path.lexists(path):
        return True
    if path.is_dir():
        raise InputError(f"Cannot write {path}: a folder has that name.", fix=_OTHER_FOLDER)
    if named and not force:
        raise InputError(
            f"{path} already exists.", fix="Add --force to replace it, or choose another --name."
        )
    if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
        return False
    if path.suffix in _EDITABLE and not force:
        raise InputError(
            f"{path} differs from what this run would write, and may hold your edits.",
            fix="Move or rename it, or add --force to replace it.",
        )
    return True


def _work_folder(folder: Path) -> Path:
    # Not tempfile, whose folders on Windows hand their private permissions on to the files.
    return folder / f"{_WORK_PREFIX}{os.urandom(8).hex()}"


def _write(path: Path, data: bytes) -> None:
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _move_in(
    files: dict[Path, bytes],
    work: Path,
    is_wanted: Callable[[Path, bytes], bool],
    stop_if_signalled: Callable[[], None],
) -> None:
    """Give the written files their final names, and undo that if any one of them fails."""
    moved: list[tuple[Path, Path | None]] = []
    try:
        for number, (path, data) in enumerate(files.items()):
            new = work / f"new-{number}"
            with _explained(path):
                if _claim(new, path):
                    moved.append((path, None))
                elif is_wanted(path, data):  # Asked again: another run may have been here since.
                    moved.append((path, _replace(new, path, work / f"old-{number}")))
            stop_if_signalled()
    except BaseException:
        for path, earlier in moved:
            with suppress(OSError):  # A copy that cannot go back stays in the work folder.
                if earlier:
                    earlier.replace(path)
                else:
                    path.unlink()
        raise


def _claim(new: Path, path: Path) -> bool:
    """Give `new` the name `path` if that is free. Of two runs that try at once, one succeeds."""
    try:
        os.link(new, path)
    except OSError:
        if os.path.lexists(path):
            return False
        new.rename(path)  # Memory sticks and some network drives have no hard links.
    return True


def _replace(new: Path, path: Path, earlier: Path) -> Path:
    """Replace `path` in one step, and return a copy of what it held."""
    try:
        shutil.copy2(path, earlier, follow_symlinks=False)
        with suppress(OSError):  # A key that its owner made private stays private.
            new.chmod(stat.S_IMODE(path.stat().st_mode) & 0o666 | stat.S_IWUSR)
        new.replace(path)
    except OSError:
        earlier.unlink(missing_ok=True)
        raise
    return earlier


def _discard(work: Path) -> None:
    """Remove a work folder, unless it holds the only copy of an earlier file."""
    with suppress(OSError):
        for path in work.glob("new-*"):
            path.unlink()
        work.rmdir()


def _sweep(folder: Path) -> None:
    """Clear up after runs that were killed outright, and so could not."""
    with suppress(OSError):
        for work in folder.glob(_WORK_PREFIX + "[0-9a-f]" * 16):
            if not work.is_symlink() and (
                time.time() - work.stat().st_mtime > _ABANDONED_AFTER_SECONDS
            ):
                _discard(work)


@contextmanager
def _signals_held() -> Iterator[Callable[[], None]]:
    """Put off Ctrl-C and its kin until the block has tidied up. Yields a check to call in it."""
    caught: list[int] = []

    def stop_if_signalled() -> None:
        if caught:
            raise KeyboardInterrupt

    handlers = {}
    if threading.current_thread() is threading.main_thread():
        for name in "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK":
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) not in (signal.SIG_IGN, None):
                handlers[number] = signal.signal(number, lambda sent, _: caught.append(sent))
    try:
        yield stop_if_signalled
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write `path` into a cause and a fix."""
    try:
        yield
    except OSError as error:
        cause, fix = (error.strerror or str(error)).lower(), _OTHER_FOLDER
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            cause, fix = "the disk is full", "Free some space, or choose another folder with --out."
        elif error.errno == errno.EFBIG:
            cause = "the file is larger than this disk or account allows"
        elif isinstance(error, PermissionError) and os.path.isfile(path):  # noqa: PTH113
            cause = "it is open in another program, or protected"
            fix = "Close it there and run again, or choose another folder with --out."
        elif isinstance(error, PermissionError) or error.errno == errno.EROFS:
            cause = "the folder is read-only, or you lack permission"
        raise InputError(f"Cannot write to {path}: {cause}.", fix=fix) from error
