"""Files that appear whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import TextIO

from ...errors import InputError


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A place to make a file or folder that becomes `path` if the block succeeds."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(mkdtemp(prefix=".unfinished-", dir=path.parent))
    except OSError as error:
        raise InputError(f"Cannot write in the folder {path.parent}: {error.strerror}.") from error
    try:
        draft = scratch / path.name
        yield draft
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        shutil.rmtree(scratch)


@contextmanager
def open_whole(path: Path) -> Iterator[TextIO]:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file to write.")
    with draft_of(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
