"""All the documents of a study."""

import hashlib
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...errors import InputError
from .documents import SUFFIXES, Document, read_documents, source_name
from .metadata import Metadata
from .tables import Row, find_column, fold

# How this package's own tables begin. Found in an input folder, they are not texts to study.
_OWN_OUTPUT = re.compile(
    rb'\xef\xbb\xbf(source,start,end,|source,words,|item,left,)|\{"source": "[^"]*", "model": '
)


class Collection:
    """Documents read once into a temporary database on disk, so that memory stays flat.

    A file is in it whole or not at all, and its size and columns are known before scoring starts.
    """

    def __init__(self, documents: Iterable[Document] = ()) -> None:
        self.files: set[Path] = set()
        self.errors: list[str] = []  # Each file that could not be read, with the cause.
        self._columns: dict[str, str] = {}
        self._skipped: list[str] = []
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
        inputs: str | Path | Iterable[str | Path],
        *,
        text_column: str | None = None,
        metadata: str | Path | None = None,
        encoding: str | None = None,
    ) -> "Collection":
        """Read files and folders. A file that can't be read is left out and named in `errors`."""
        collection = cls()
        table = Metadata(Path(metadata), encoding) if metadata else None
        if metadata:
            collection.files.add(Path(metadata).resolve())
        inputs = [inputs] if isinstance(inputs, str | Path) else inputs
        for path in collection._list_files(map(Path, inputs)):
            row = table.find(path) if table else {}
            try:
                documents = read_documents(path, text_column=text_column, encoding=encoding)
                collection.add(documents, row)
            except (InputError, OSError) as error:
                cause = getattr(error, "strerror", None) or error
                collection.errors.append(f"{source_name(path)}: {cause}")
                continue
            if row is None:
                collection._without_metadata.append(source_name(path))
        return collection

    def _list_files(self, inputs: Iterable[Path]) -> Iterator[Path]:
        for given in inputs:
            for path in self._walk(given) if given.is_dir() else [given]:
                if (resolved := path.resolve()) not in self.files:
                    self.files.add(resolved)
                    yield path

    def _walk(self, folder: Path) -> Iterator[Path]:
        try:
            entries = sorted(folder.iterdir())
        except OSError as error:
            self.errors.append(f"{source_name(folder)}: {error.strerror}")
            return
        for path in entries:
            if path.name.startswith((".", "~$")):  # Hidden files, and Office's lock files.
                continue
            if path.is_dir() and not path.is_symlink():
                yield from self._walk(path)
            elif path.suffix.lower() not in SUFFIXES or _is_own_output(path):
                self._skipped.append(source_name(path))
            else:
                yield path

    def add(self, documents: Iterable[Document], extra_columns: Row | None = None) -> None:
        """Add all of `documents`, or none if reading them fails."""
        spellings, names = dict(self._columns), dict[str, str]()
        with self._database as database:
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
        known = f"The columns are: {', '.join(self.columns)}." if self.columns else ""
        raise InputError(
            f'No document has a column "{name}". {known or "Give files columns with --metadata."}'
        )

    @property
    def warnings(self) -> list[str]:
        """What a user should know about the input, though it stops nothing."""
        repeats = self._first_few("source || ' = ' || duplicate_of", "duplicate_of NOT NULL")
        found = [
            ("Duplicate documents, counted each time", *repeats),
            ("Documents with no text", *self._first_few("source", "digest IS NULL")),
            ("Files with no metadata row", len(self._without_metadata), self._without_metadata),
            ("Files skipped as not texts", len(self._skipped), self._skipped),
        ]
        return [
            f"{what} ({count:,}): {', '.join(names[:5])}{', …' * (count > 5)}"
            for what, count, names in found
            if count
        ]

    def _first_few(self, value: str, condition: str) -> tuple[int, list[str]]:
        run, matching = self._database.execute, f"FROM documents WHERE {condition}"
        (count,) = run(f"SELECT count(*) {matching}").fetchone()
        return count, [text for (text,) in run(f"SELECT {value} {matching} LIMIT 5")]


def _digest(text: str) -> bytes | None:
    """Equal for texts that differ only in whitespace. Empty texts are not duplicates."""
    hasher, empty = hashlib.blake2b(digest_size=16), True
    for start in range(0, len(text), 100_000):
        visible = "".join(text[start : start + 100_000].split())
        hasher.update(visible.encode())
        empty = empty and not visible
    return None if empty else hasher.digest()


def _is_own_output(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return bool(_OWN_OUTPUT.match(file.read(1000)))
    except OSError:
        return False  # Reading it as a text will report the cause.
