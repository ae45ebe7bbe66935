"""Put a run's files in their folder: all of them, whole, or none.

Files are written in a hidden work folder beside their final names, then moved into place.
"""

import errno
import os
import re
import shutil
import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from generator.base.errors import InputError, shorten
from generator.export import Output

_LONGEST_STEM = 120  # Bytes of UTF-8, which leaves room for any suffix within the usual 255.
_EDITABLE = (".csv", ".docx")
_ABANDONED_AFTER_SECONDS = 3600
_NOT_PORTABLE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(\.|$)", re.IGNORECASE)
_STOPS = [own for own in signal.Signals if own.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
_OTHER_FOLDER = "Choose another folder with --out."


def check_destination(folder: Path, name: str | None) -> None:
    """Refuse a folder or a --name that `save` could not use. Leaves nothing behind."""
    if name is not None and (fault := _name_fault(name, _LONGEST_STEM)):
        fix = "Give a plain file name, such as --name quiz-3; --out chooses the folder."
        raise InputError(f"--name {shorten(name)!r} {fault}.", fix=fix)
    with _explained(folder):
        base, missing = _nearest_existing(folder)
        # Rehearsing under another name keeps out of the way of a run that uses the real one.
        with _signals_held(), _work_folder(base) as trial:
            (trial / missing).mkdir(parents=True, exist_ok=True)


def save(
    outputs: Sequence[Output], folder: Path, stem: str, *, named: bool, force: bool
) -> list[Path]:
    """Write each output as `stem + suffix`, and return the paths in the same order."""
    paths = [folder / name for name in _file_names(outputs, stem)]
    with _explained(folder), _signals_held() as signals, _work_folder(folder) as work:
        written = []
        for number, (path, output) in enumerate(zip(paths, outputs, strict=True)):
            with _explained(path):
                if not signals and _needs_writing(path, output.data, named, force):
                    with (new := work / f"new-{number}").open("xb") as file:
                        file.write(output.data)
                        file.flush()
                        os.fsync(file.fileno())
                    written.append((new, path, output.data))
        with ExitStack() as undo:
            while written and not signals:
                new, path, data = written.pop(0)
                with _explained(path):
                    if _claim(new, path):
                        undo.callback(path.unlink, missing_ok=True)
                    elif _needs_writing(path, data, named, force):  # Another run may have come.
                        earlier = _replace(new, path)
                        undo.callback(earlier.replace, path)
            if signals:
                raise KeyboardInterrupt
            undo.pop_all()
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
    for name in (stem + output.suffix for output in outputs):
        if fault := _name_fault(name, 255):
            raise InputError(f"The file name {shorten(name)!r} {fault}.")
        if name.casefold() in names:  # Windows and macOS ignore case.
            raise InputError(f"Two files of this run would both be named {name!r}.")
        names[name.casefold()] = name
    return list(names.values())


def _needs_writing(path: Path, data: bytes, named: bool, force: bool) -> bool:
    """Whether `path` has yet to hold `data`. Raises where the file there must be kept."""
    if not os.path.lexists(path):
        return True
    if path.is_dir():
        raise InputError(f"Cannot write {path}: a folder has that name.", fix=_OTHER_FOLDER)
    if named and not force:
        fix = "Add --force to replace it, or choose another --name."
        raise InputError(f"{path} already exists.", fix=fix)
    if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
        return False
    if path.suffix in _EDITABLE and not force:
        message = f"{path} differs from what this run would write, and may hold your edits."
        raise InputError(message, fix="Move or rename it, or add --force to replace it.")
    return True


def _claim(new: Path, path: Path) -> bool:
    """Give `new` the name `path` if that is free. Of two runs that try at once, one succeeds."""
    try:
        os.link(new, path)
    except OSError:
        if os.path.lexists(path):
            return False
        new.rename(path)  # Memory sticks and some network drives have no hard links.
    return True


def _replace(new: Path, path: Path) -> Path:
    """Replace `path` in one step, and return a copy of what it held."""
    earlier = shutil.copy2(
        path, new.with_name(new.name.replace("new", "old")), follow_symlinks=False
    )
    with suppress(OSError):  # A key that its owner made private stays private.
        new.chmod(path.stat().st_mode & 0o666 | 0o200)
    new.replace(path)
    return Path(earlier)


def _nearest_existing(folder: Path) -> tuple[Path, Path]:
    """The deepest part of this path that exists, and the rest of it."""
    full = Path(os.path.realpath(folder))
    base = next(filter(os.path.lexists, [full, *full.parents]), full)
    if base.exists() and not base.is_dir():
        raise InputError(f"Cannot write to {folder}: {base} is a file.", fix=_OTHER_FOLDER)
    return base, full.relative_to(base)


@contextmanager
def _work_folder(folder: Path) -> Iterator[Path]:
    """A hidden folder inside `folder`. It goes afterwards, with any folder made only for it."""
    base, missing = _nearest_existing(folder)
    # Not tempfile, whose folders on Windows hand their private permissions on to the files.
    work = folder / f".oddsmith-{os.urandom(8).hex()}"
    try:
        work.mkdir(parents=True)
        with suppress(OSError):  # Runs that were killed outright could not clear up.
            for other in folder.glob(".oddsmith-" + "[0-9a-f]" * 16):
                if time.time() - other.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                    _discard(other)
        yield work
    finally:
        _discard(work)
        for made in [missing, *missing.parents][:-1]:
            with suppress(OSError):  # It holds files: this run's, or another's.
                (base / made).rmdir()


def _discard(work: Path) -> None:
    """Remove a work folder, unless it holds the only copy of a file that was replaced."""
    with suppress(OSError):
        if all((work / old.name.replace("old", "new")).exists() for old in work.glob("old-*")):
            shutil.rmtree(work)


@contextmanager
def _signals_held() -> Iterator[list[int]]:
    """Put off Ctrl-C and its kin until the block has tidied up. Yields those that have come."""
    caught: list[int] = []
    handlers = {}
    with suppress(ValueError):  # Off the main thread, which alone is interrupted.
        for number in _STOPS:
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                handlers[number] = signal.signal(number, lambda sent, _: caught.append(sent))
    try:
        yield caught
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
