"""The documents in one file."""

import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from zipfile import BadZipFile

from ...errors import InputError, require_extra
from .tables import TABLE_SUFFIXES, MissingColumn, Row, find_column, fold, read_table
from .text import open_text

SUFFIXES = (".txt", ".text", ".md", ".markdown", ".docx", *TABLE_SUFFIXES)
# Some of these would pass for plain text, and their markup would be counted as words.
_UNSUPPORTED = (".pdf", ".doc", ".rtf", ".odt", ".ods", ".xls", ".html", ".htm", ".xml", ".json")
TEXT_COLUMNS = (
    *("text", "texts", "full_text", "content", "body", "sentence", "utterance", "transcript"),
    *("speech", "message", "post", "tweet", "comment", "comments", "review", "response", "answer"),
)


@dataclass(frozen=True)
class Document:
    """A text file, or one row of a table with that row's other columns."""

    source: str
    text: str
    columns: Row = field(default_factory=dict)
    duplicate_of: str | None = None


class Groups:
    """Sorts documents by a column. Values that differ only in letter case are one group."""

    def __init__(self, column: str | None) -> None:
        self.column = column
        self._spellings: dict[str, str] = {}

    def of(self, document: Document) -> str | None:
        if self.column is None:
            return None
        value = unicodedata.normalize("NFKC", document.columns.get(self.column) or "(none)")
        return self._spellings.setdefault(value.casefold(), value)


def source_name(path: Path) -> str:
    return os.fsencode(path.as_posix()).decode(errors="replace")


def read_documents(
    path: Path, *, text_column: str | None = None, encoding: str | None = None
) -> Iterator[Document]:
    source, suffix = source_name(path), path.suffix.lower()
    if suffix in _UNSUPPORTED:
        raise InputError(f"{suffix} files are not read. Save it as one of {', '.join(SUFFIXES)}.")
    if suffix in TABLE_SUFFIXES:
        names = (text_column,) if text_column else TEXT_COLUMNS
        try:
            for number, row in enumerate(read_table(path, names, encoding), start=1):
                column = _text_column(tuple(row), names)
                text = row.pop(column) if column else ""
                others = {name: cell.strip() for name, cell in row.items()}
                yield Document(f"{source}#{number}", text, others)
        except MissingColumn as error:
            raise InputError(f"{error} Name the column of texts with --text-column.") from error
    elif suffix == ".docx":
        yield Document(source, _read_docx(path))
    else:
        with open_text(path.open("rb"), encoding) as file:
            yield Document(source, file.read())


@lru_cache(maxsize=64)
def _text_column(columns: tuple[str, ...], names: tuple[str, ...]) -> str | None:
    matches = [column for column in columns if find_column([column], names)]
    if len(matches) > 1 and "text" not in map(fold, matches):
        raise InputError(
            f"the texts could be in {' or '.join(matches)}. Choose one with --text-column."
        )
    return find_column(matches, names)


def _read_docx(path: Path) -> str:
    """The body and its tables, with tracked changes accepted and a blank line after paragraphs."""
    require_extra("office", "docx")
    import docx

    try:
        with path.open("rb") as file:
            body = docx.Document(file).element.body
    except (BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError("it is not a readable Word document.") from error
    shown = "[not(ancestor::w:txbxContent or ancestor::w:del or ancestor::w:moveFrom)]"
    paragraphs = (
        "".join(run.text for run in p.xpath(f".//w:r{shown}")) for p in body.xpath(".//w:p")
    )
    return "\n\n".join(filter(str.strip, paragraphs))
