"""All the documents of a study."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ..errors import InputError
from .documents import Document, FileReader, name_of, require_reader
from .folders import Listing, real_path
from .language import (
    ANY_LANGUAGE,
    foreign_stretches,
    language_code,
    other_language,
    require_language,
)
from .metadata import Metadata
from .opening import FULL_DISK
from .tables import Row, find_column, fold

_NAMES_SHOWN = 5


class UnknownColumn(InputError):
    def __init__(self, name: str, columns: Iterable[str]) -> None:
        known = ", ".join(columns)
        advice = f"The columns are: {known}." if known else "Give files columns with --metadata."
        super().__init__(f'No document has a column "{name}". {advice}')


class Collection:
    """Documents read once into a temporary database on disk, so that memory stays flat.

    A file is in it whole or not at all, and its size and columns are known before scoring starts.
    """

    def __init__(self, documents: Iterable[Document] = ()) -> None:
        self.files: set[Path] = set()
        self.errors: list[str] = []  # Each file or document left out, with the cause.
        self.text_columns: dict[str, list[str]] = {}  # Each column read, with its tables.
        self.metadata: Metadata | None = None
        self.language = ANY_LANGUAGE  # What the documents were checked to be in.
        self._remarks: list[str] = []  # On files and documents that were read.
        self._columns: dict[str, str] = {}
        self._listing = Listing()
        self._without_rows: list[str] = []
        self._without_metadata: list[str] = []
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.executescript(
            "CREATE TABLE documents (source, size, digest, duplicate_of, columns, text);"
            "CREATE INDEX by_digest ON documents (digest);"
        )
        self.add(documents)

    def __del__(self) -> None:
        self._database.close()

    @classmethod
    def read(
        cls,
        inputs: str | Path | Iterable[str | Path | BinaryIO],
        *,
        text_column: str | None = None,
        metadata: str | Path | None = None,
        encoding: str | None = None,
        language: str = "en",
    ) -> "Collection":
        """Read files, folders and binary streams.

        A file that can't be read, or a document that is plainly not in `language`, is left out
        and named in `errors`.
        """
        collection = cls()
        listing, collection.language = collection._listing, language_code(language)
        table = collection.metadata = Metadata(Path(metadata), encoding) if metadata else None
        if metadata:
            listing.seen.add(real_path(Path(metadata)))
        sources: list[Path | BinaryIO] = []
        for given in [inputs] if isinstance(inputs, str | Path) else inputs:
            sources += listing.files(Path(given)) if isinstance(given, str | Path) else [given]
        for source in sources:
            require_reader(name_of(source), source.suffix if isinstance(source, Path) else "")
        collection.files |= listing.seen
        collection.errors += listing.errors
        rows = table.match(path for path in sources if isinstance(path, Path)) if table else {}
        for source in sources:
            row = rows.get(source) if table and isinstance(source, Path) else {}
            collection._add_file(FileReader(source, text_column, encoding), row)
        return collection

    def _add_file(self, reader: FileReader, row: Row | None) -> None:
        name, language = name_of(reader.source), self.language
        foreign, mixed = [], []

        def is_wanted(document: Document) -> bool:
            if found := other_language(document.text, language):
                wanted = "English" if language == "en" else f'in "{language}"'
                foreign.append(f'{document.source}: it is not {wanted}, but looks like "{found}".')
            elif stretches := foreign_stretches(document.text, language):
                mixed.append(f"{document.source}: {stretches}")
            return not found

        before = self._database.total_changes
        try:
            self.add(filter(is_wanted, reader), row)
        except (InputError, OSError) as error:
            self.errors.append(f"{name}: {getattr(error, 'strerror', None) or error}")
            return
        self.errors += foreign
        self._remarks += [*(f"{name}: {note}" for note in reader.notes), *mixed]
        if self._database.total_changes == before and not foreign:
            self._without_rows.append(name)
        for column in reader.columns_read:
            self.text_columns.setdefault(column, []).append(name)
        if row is None:
            self._without_metadata.append(name)

    def require_language(self, models: str) -> None:
        """Refuse to be read by a model of another language."""
        require_language(self.language, models)

    def add(self, documents: Iterable[Document], extra_columns: Row | None = None) -> None:
        """Add all of `documents`, or none if reading them fails."""
        spellings, names = dict(self._columns), dict[str, str]()
        with _storing(), self._database as database:
            for document in documents:
                cells = {**(extra_columns or {}), **document.columns}
                for name in cells:
                    if name not in names:
                        names[name] = spellings.setdefault(fold(name), name)
                columns = json.dumps({names[name]: cell for name, cell in cells.items()})
                text = document.text
                database.execute(
                    "INSERT INTO documents VALUES (?1, ?2, ?3, (SELECT source FROM documents"
                    " WHERE digest = ?3 ORDER BY rowid LIMIT 1), ?4, ?5)",
                    (document.source, len(text), _digest(text), columns, text),
                )
        self._columns = spellings

    def __iter__(self) -> Iterator[Document]:
        query = "SELECT source, text, columns, duplicate_of FROM documents ORDER BY rowid"
        with _storing():
            for source, text, columns, duplicate_of in self._database.execute(query):
                yield Document(source, text, json.loads(columns), duplicate_of)

    def __len__(self) -> int:
        return self._database.execute("SELECT count(*) FROM documents").fetchone()[0]

    @property
    def characters(self) -> int:
        return int(self._database.execute("SELECT total(size) FROM documents").fetchone()[0])

    @property
    def columns(self) -> list[str]:
        """Every document's columns, each under its first spelling."""
        return list(self._columns.values())

    def column(self, name: str) -> str:
        """The column called `name`, in any letter case."""
        if column := find_column(self.columns, [name]):
            return column
        raise UnknownColumn(name, self.columns)

    @property
    def warnings(self) -> list[str]:
        """What a user should know about the input, though it stops nothing."""
        repeats = self._first_few("source || ' = ' || duplicate_of", "duplicate_of NOT NULL")
        others, results = self._listing.other_formats, self._listing.own_results
        found = [
            ("Duplicate documents, counted each time", *repeats),
            ("Documents with no text", *self._first_few("source", "digest IS NULL")),
            ("Tables with no rows", len(self._without_rows), self._without_rows),
            ("Files with no metadata row", len(self._without_metadata), self._without_metadata),
            ("Files skipped as not in a format that is read", len(others), others),
            ("Files skipped as this program's own results", len(results), results),
        ]
        return self._remarks + [
            f"{what} ({count:,}): {_some(names, count)}" for what, count, names in found if count
        ]

    @property
    def notes(self) -> list[str]:
        """Which column of each table was read."""
        return [
            f'Reading the column "{column}" of {_some(tables, len(tables))}'
            for column, tables in self.text_columns.items()
        ]

    def _first_few(self, value: str, condition: str) -> tuple[int, list[str]]:
        run, matching = self._database.execute, f"FROM documents WHERE {condition}"
        (count,) = run(f"SELECT count(*) {matching}").fetchone()
        return count, [text for (text,) in run(f"SELECT {value} {matching} LIMIT {_NAMES_SHOWN}")]


@contextmanager
def _storing() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise InputError(f"the texts could not be stored ({error}). {FULL_DISK}") from error
    except (sqlite3.DataError, OverflowError) as error:
        raise InputError("it holds a text of more than 1 GB. Split it into files.") from error


def _some(names: list[str], count: int) -> str:
    return ", ".join(names[:_NAMES_SHOWN]) + ", …" * (count > _NAMES_SHOWN)


def _digest(text: str) -> bytes | None:
    """Equal for texts that differ only in whitespace. Empty texts are not duplicates."""
    hasher, empty = hashlib.blake2b(digest_size=16), True
    for start in range(0, len(text), 100_000):
        visible = "".join(text[start : start + 100_000].split())
        hasher.update(visible.encode())
        empty = empty and not visible
    return None if empty else hasher.digest()
