"""Files that appear whole or not at all, and never cost the user a file or a finished run."""

import errno
import os
import secrets
import shutil
import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import TextIO

from .errors import InputError

_TERMINATIONS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


class KeptAsideError(InputError):
    """All is written, but not all under the name that was asked for."""

    def __init__(self, message: str, places: Sequence[Path] = ()) -> None:
        super().__init__(message)
        self.places = places


def refuse_existing(paths: Iterable[Path], overwrite: bool) -> None:
    """A file may hold the user's own labels, or be data that a wildcard put after -o."""
    for path in paths:
        if not overwrite and path.is_file() and path.stat().st_size:
            raise InputError(f"{path} exists. Choose another name, or pass --overwrite.")


def refuse_folder(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file to write.")


@contextmanager
def drafts_of(paths: Sequence[Path]) -> Iterator[list[Path]]:
    """Places to make files or folders, which become `paths` if the block succeeds."""
    for path in paths:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=path.parent).close()
        except OSError as error:
            cause = error.strerror
            raise InputError(f"Cannot write in the folder {path.parent}: {cause}.") from error
    paths = [Path(os.path.realpath(path)) if path.is_symlink() else path for path in paths]
    # Beside its file, a draft gets the folder's ordinary permissions, and moves in one step.
    drafts, before = list(map(_hidden_beside, paths)), list(map(_last_change, paths))
    with _unwinding_on_termination():
        try:
            yield drafts
            moves = list(map(_move, drafts, paths, before))
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            names = " and ".join(map(str, paths)) or "the output"
            raise InputError(f"Cannot finish {names}: {error.strerror}.") from error
        finally:
            for draft in drafts:
                _remove(draft)
    if notes := [note for _, note in moves if note]:
        raise KeptAsideError("\n".join(notes), [place for place, _ in moves])


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    with drafts_of([path]) as (draft,):
        yield draft


@contextmanager
def open_together(paths: Sequence[Path]) -> Iterator[list[TextIO]]:
    """UTF-8 files to write. They have no name until the end, so even a killed run leaves none."""
    for path in paths:
        refuse_folder(path)
    with drafts_of(paths) as drafts, ExitStack() as stack:
        files: list[TextIO] = [
            stack.enter_context(TemporaryFile("w+", encoding="utf-8", newline="", dir=each.parent))
            for each in drafts
        ]
        yield files
        for file, draft in zip(files, drafts, strict=True):
            file.seek(0)
            with draft.open("wb") as named:
                shutil.copyfileobj(file.buffer, named)
                named.flush()
                os.fsync(named.fileno())


@contextmanager
def open_whole(path: Path) -> Iterator[TextIO]:
    with open_together([path]) as (file,):
        yield file


def _move(draft: Path, path: Path, before: int | None) -> tuple[Path, str]:
    """Where the draft ends up, and a note for the user if that is not `path`."""
    cause = "it was saved during the run"
    if _last_change(path) in (before, None):
        try:
            _replace(draft, path)
            return path, ""
        except OSError as error:
            cause = f"{error.strerror}; is it open in another program?"
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    aside = draft.rename(next(name for name in names if not os.path.lexists(name)))
    return aside, f"{path} was not replaced ({cause}). The new result is in {aside}."


def _replace(draft: Path, path: Path) -> None:
    if path.exists() and draft.is_dir():  # No system puts a folder over another in one step.
        old = path.rename(_hidden_beside(path))
        draft.replace(path)
        _remove(old)
        return
    if path.exists():
        shutil.copymode(path, draft)  # A private file stays private.
    draft.replace(path)


def _hidden_beside(path: Path) -> Path:
    return path.with_name(f".unfinished-{secrets.token_hex(4)}{path.suffix}")


def _last_change(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.exists() else None


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


@contextmanager
def _unwinding_on_termination() -> Iterator[None]:
    """By default, Python dies of these signals without running any `finally`."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    unhandled = [
        s for s in _TERMINATIONS if on_main_thread and signal.getsignal(s) == signal.SIG_DFL
    ]
    for each in unhandled:
        signal.signal(each, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        for each in unhandled:
            signal.signal(each, signal.SIG_DFL)
