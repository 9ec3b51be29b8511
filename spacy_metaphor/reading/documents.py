"""The documents in one file."""

import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import BinaryIO
from zipfile import ZipFile

from ..errors import InputError, require_extra
from .formats.exports import split_export
from .formats.markdown import markdown_text
from .formats.pdf import read_pdf
from .formats.plain import plain_text
from .formats.subtitles import subtitle_text
from .formats.web import html_text
from .formats.word import read_word
from .opening import open_text, parsing, rereadable
from .tables import ASK, TABLE_SUFFIXES, MissingColumn, Row, find_column, read_table
from .text_column import TEXT_COLUMNS, TextColumn

_WEB_PAGES = (".html", ".htm", ".xhtml")
_FROM_TEXT = {
    **dict.fromkeys((".txt", ".text"), plain_text),
    **dict.fromkeys((".md", ".markdown"), markdown_text),
    **dict.fromkeys(_WEB_PAGES, html_text),
    **dict.fromkeys((".srt", ".vtt"), subtitle_text),
}
SUFFIXES = (*_FROM_TEXT, ".docx", ".pdf", *TABLE_SUFFIXES)
_LIBRARIES = {".pdf": "pypdfium2", ".xlsx": "python_calamine"} | dict.fromkeys(
    _WEB_PAGES, "selectolax"
)
# Most of these would pass for plain text, and their markup would be counted as words.
_REFUSED = {
    ".cha": "CHAT transcripts",
    **dict.fromkeys((".conll", ".conllu", ".conllup", ".cupt", ".vrt"), "tagged corpora"),
    **dict.fromkeys((".eaf", ".textgrid", ".trs", ".ass", ".ssa", ".sbv"), "timed annotations"),
    **dict.fromkeys((".xml", ".tei", ".tex", ".mht", ".mhtml", ".eml", ".ipynb"), "markup"),
    **dict.fromkeys((".doc", ".rtf", ".odt", ".ods", ".xls", ".pptx", ".epub"), "documents"),
}
# How formats begin, for pipes and for files saved as .txt.
_SIGNATURES = {
    ".vtt": re.compile(r"\s*WEBVTT"),
    ".srt": re.compile(r"\s*\d+\s+\d+:\d+:\d+[,.]\d+ *-->"),
    ".html": re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)", re.IGNORECASE),
    ".json": re.compile(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:'),
}


@dataclass(frozen=True)
class Document:
    """A text file, or a table's row or an export's article, with its other columns."""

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


def name_of(source: Path | BinaryIO) -> str:
    return source_name(source) if isinstance(source, Path) else "stdin"


def require_reader(name: str, suffix: str) -> None:
    if library := _LIBRARIES.get(suffix.lower()):
        require_extra("studies", library, task=f"Reading {name}")


@dataclass
class FileReader:
    """Gives the documents of a file or stream, and remembers what a user should be told."""

    source: Path | BinaryIO
    text_column: str | None = None
    encoding: str | None = None
    columns_read: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[Document]:
        with rereadable(self.source) as path:
            suffix = self._format(path)
            require_reader("it", suffix)
            if suffix in TABLE_SUFFIXES:
                yield from self._rows(path, suffix)
                return
            name, text = name_of(self.source), self._text(path, suffix)
        if (parts := split_export(text)) is None:
            yield Document(name, text)
        for number, (part, columns) in enumerate(parts or (), start=1):
            yield Document(f"{name}#{number}", part, columns)

    def _text(self, path: Path, suffix: str) -> str:
        if suffix == ".pdf":
            return read_pdf(path, self.notes)
        if suffix == ".docx":
            return read_word(path)
        with open_text(path.open("rb"), self.encoding) as file:
            return _FROM_TEXT[suffix](file.read())

    def _format(self, path: Path) -> str:
        suffix = path.suffix.lower()
        if suffix in _REFUSED:
            raise InputError(
                f"{suffix} files ({_REFUSED[suffix]}) are not read. "
                f"Save it as one of {', '.join(SUFFIXES)}."
            )
        if suffix in SUFFIXES and _FROM_TEXT.get(suffix) is not plain_text:
            return suffix
        with path.open("rb") as file:
            magic = file.read(4)
        if magic == b"%PDF":
            return ".pdf"
        if magic == b"PK\x03\x04":
            with parsing("Office file"), ZipFile(path) as archive:
                return ".xlsx" if "xl/workbook.xml" in archive.namelist() else ".docx"
        with open_text(path.open("rb"), self.encoding) as text:
            start = text.read(1000)
        # Excel saves a table with tabs as .txt.
        header = [cell.strip(' "') for cell in start.partition("\n")[0].strip().split("\t")]
        if len(header) > 1 and find_column(header, self._names):
            return ".tsv"
        otherwise = ".csv" if self.text_column and suffix not in SUFFIXES else ".txt"
        return next((kind for kind, sign in _SIGNATURES.items() if sign.match(start)), otherwise)

    @property
    def _names(self) -> tuple[str, ...]:
        return (self.text_column,) if self.text_column else TEXT_COLUMNS

    def _rows(self, path: Path, suffix: str) -> Iterator[Document]:
        rows = partial(read_table, path, self._names, self.encoding, suffix=suffix)
        try:
            column = TextColumn(rows(), self.text_column)
        except MissingColumn as error:
            raise InputError(f"{error} {ASK} A table needs a header row.") from error
        name = name_of(self.source)
        for number, row in enumerate(rows(), start=1):
            text = column.take(row, number)
            yield Document(f"{name}#{number}", text, {key: row[key].strip() for key in row})
        self.columns_read = list(column.read)
