"""Tables as rows of named cells: CSV, TSV, xlsx, JSON and JSON Lines."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ...errors import require_extra
from ..opening import open_text, parsing, rereadable
from .columns import ASK, MissingColumn, Nested, Row, as_cell, find_column, fold
from .delimited import read_delimited
from .header import name_cells
from .records import read_json, read_json_lines

__all__ = [
    "ASK",
    "TABLE_SUFFIXES",
    "MissingColumn",
    "Nested",
    "Row",
    "find_column",
    "fold",
    "read_table",
]

_JSON_READERS = {".json": read_json, ".jsonl": read_json_lines, ".ndjson": read_json_lines}
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", *_JSON_READERS)


def read_table(
    path: Path, names: Sequence[str], encoding: str | None = None, *, suffix: str | None = None
) -> Iterator[Row]:
    """The rows that aren't empty. The header is the row that holds one of `names`.

    `suffix` gives the format of a file whose own name doesn't.
    """
    suffix = suffix or path.suffix.lower()
    with rereadable(path) as path:
        if suffix == ".xlsx":
            yield from _read_workbook(path, names)
            return
        with open_text(path.open("rb"), encoding) as file:
            yield from _JSON_READERS.get(suffix, read_delimited)(file, names)


def _read_workbook(path: Path, names: Sequence[str]) -> Iterator[Row]:
    """Every sheet that has the column. Where several do, a `sheet` column tells them apart."""
    require_extra("studies", "python_calamine", task="Reading an Excel file")
    from python_calamine import CalamineWorkbook

    tables, errors = {}, []
    with (
        path.open("rb") as file,
        parsing("Excel workbook"),
        CalamineWorkbook.from_filelike(file) as book,
    ):
        for sheet in book.sheet_names:
            cells = book.get_sheet_by_name(sheet, load_merged_cells=False).to_python()
            try:
                if rows := list(name_cells(([*map(as_cell, row)] for row in cells), names)):
                    tables[sheet] = rows
            except MissingColumn as error:
                errors.append(error)
    if errors and not tables:
        raise errors[0]
    for sheet, rows in tables.items():
        yield from ({"sheet": sheet, **row} for row in rows) if len(tables) > 1 else rows
