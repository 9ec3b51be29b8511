"""A table that says something about each file."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from ..errors import InputError
from .documents import SUFFIXES, source_name
from .tables import Row, find_column, read_table

KEY_COLUMNS = (
    "file",
    "filename",
    "file_name",
    "path",
    "document",
    "doc_id",
    "id",
    "name",
    "source",
)


class Metadata:
    """Rows keyed by a file's name, with or without its folders and extension, in any case."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self._rows: dict[tuple[str, ...], Row] = {}
        try:
            for row in read_table(path, KEY_COLUMNS, encoding):
                name = row.pop(find_column(row, KEY_COLUMNS) or "", "").strip()
                if not name:
                    continue
                cells = {column: cell.strip() for column, cell in row.items()}
                if self._rows.setdefault(_parts(name), cells) != cells:
                    raise InputError(f"it has two different rows for {name}.")
        except InputError as error:
            raise InputError(f"{path}: {error}") from error

    @property
    def rows(self) -> Iterable[Row]:
        return self._rows.values()

    def match(self, files: Iterable[Path]) -> dict[Path, Row]:
        """Each file's row, if it has one. A row may not describe two files."""
        owners: dict[tuple[str, ...], Path] = {}
        for file in files:
            if (key := self._key(file)) and owners.setdefault(key, file) != file:
                raise InputError(
                    f"{self.path}: the row for {'/'.join(key)} fits both "
                    f"{source_name(owners[key])} and {source_name(file)}. "
                    "Give each a row, with its folder and extension."
                )
        return {file: self._rows[key] for key, file in owners.items()}

    def _key(self, file: Path) -> tuple[str, ...] | None:
        """The key that names most of the file's path."""
        *folders, name = _parts(source_name(file.absolute()))
        stem = PurePosixPath(name).stem if name.endswith(SUFFIXES) else name
        keys = ((*folders[i:], last) for i in range(len(folders) + 1) for last in (name, stem))
        return next((key for key in keys if key in self._rows), None)


def _parts(name: str) -> tuple[str, ...]:
    # macOS stores accents apart from their letters, and Windows writes backslashes.
    return PurePosixPath(unicodedata.normalize("NFC", name).casefold().replace("\\", "/")).parts
