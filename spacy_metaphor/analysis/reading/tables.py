"""Tables as rows of named cells: CSV, TSV, xlsx and JSON Lines."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import clevercsv

from ...errors import InputError, require_extra
from .text import open_text, without_surrogates

Row = dict[str, str]
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson")
_HEADER_REACH = 30  # How many rows down a header is looked for.
_SEPARATORS = ",;\t|"


class MissingColumn(InputError):
    def __init__(self, names: Sequence[str], found: Iterable[str]) -> None:
        top = " / ".join(line for line in islice(filter(None, found), 12))
        wanted = names[0] if len(names) == 1 else f"{names[0]} or the like"
        super().__init__(f"it has no column named {wanted} (found: {top[:200]}).")


def fold(name: str) -> str:
    """A column's name, whatever its letter case and the way its words are joined."""
    return "_".join(name.casefold().replace("_", " ").replace("-", " ").split())


def find_column(columns: Iterable[str], names: Sequence[str]) -> str | None:
    """The column that has the earliest of `names`."""
    folded = {fold(column): column for column in columns}
    return next((folded[name] for name in map(fold, names) if name in folded), None)


def read_table(path: Path, names: Sequence[str], encoding: str | None = None) -> Iterator[Row]:
    """The rows that aren't empty. The header is the row that holds one of `names`."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        yield from _read_workbook(path, names)
        return
    with open_text(path.open("rb"), encoding) as lines:
        if suffix in (".jsonl", ".ndjson"):
            yield from _read_json_lines(lines, names)
        else:
            yield from _name_cells(_split_lines(lines, names), names)


def _split_lines(lines: Iterator[str], names: Sequence[str]) -> Iterator[list[str]]:
    head = list(islice(lines, _HEADER_REACH))
    # The dialect comes from the header alone: prose has enough commas to mislead any sniffer.
    header = _header_line(head, names)
    dialect = clevercsv.Sniffer().sniff(header, delimiters=list(_SEPARATORS))
    separator = (dialect and dialect.delimiter) or "\x1f"  # One column: nothing separates.
    csv.field_size_limit(2**31 - 1)
    spaced = header.count(f"{separator} ") == header.count(separator) > 0
    reader = csv.reader(
        chain(head, lines), delimiter=separator, skipinitialspace=spaced, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"line {line} opens a cell with a quotation mark that does not enclose the whole "
            "cell. Save the table again from a spreadsheet, which quotes such cells."
        ) from error


def _header_line(lines: list[str], names: Sequence[str]) -> str:
    lines = [line for line in lines if line.strip()]
    fields = [re.split(f"[{_SEPARATORS}]", line.replace('"', "")) for line in lines]
    named = [i for i, row in enumerate(fields) if find_column(row, names)]
    if not named:
        if lines:
            raise MissingColumn(names, (line.strip() for line in lines[:3]))
        return ""
    # A title such as "Comments" may stand just above the real header.
    return lines[max((i for i in named if i <= named[0] + 1), key=lambda i: len(fields[i]) > 1)]


def _name_cells(rows: Iterator[list[str]], names: Sequence[str]) -> Iterator[Row]:
    head = list(islice(rows, _HEADER_REACH))
    if not any(map(_width, head)):
        return
    top = _find_header(head, names)
    header = [cell.strip() for cell in head[top]]
    columns = _distinct(header)
    for number, cells in enumerate(chain(head[top + 1 :], rows), start=top + 2):
        width = _width(cells)
        if width > len(header):
            raise InputError(
                f"row {number} has {width} cells, but the header has {len(header)}. "
                "A text that holds the separator must be in quotation marks."
            )
        if width:
            cells = cells + [""] * (len(header) - len(cells))
            named = zip(columns, header, cells, strict=False)
            yield {column: cell for column, name, cell in named if name or cell.strip()}


def _width(cells: list[str]) -> int:
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1].strip()), 0)


def _find_header(rows: list[list[str]], names: Sequence[str]) -> int:
    """The widest row that has one of `names`, unless it is data under another header."""
    candidates, fullest_above = [], 0
    for i, cells in enumerate(rows):
        filled = sum(1 for cell in cells if cell.strip())
        if fullest_above < max(filled, 2) and find_column(cells, names):
            candidates.append(i)
        fullest_above = max(fullest_above, filled) if filled else 0
    if not candidates:
        raise MissingColumn(names, max(rows, key=_width))
    return max(candidates, key=lambda i: _width(rows[i]))


def _distinct(header: list[str]) -> list[str]:
    """Names for columns that have none, or have an earlier one's."""
    seen: dict[str, str] = {}
    for number, name in enumerate(header, start=1):
        if not name or fold(name) in seen:
            name = f"{name or 'column'}_{number}"
        seen[fold(name)] = name
    return list(seen.values())


def _read_workbook(path: Path, names: Sequence[str]) -> Iterator[Row]:
    """Every sheet that has the column. Where several do, a `sheet` column tells them apart."""
    require_extra("office", "python_calamine")
    from python_calamine import CalamineError, CalamineWorkbook

    tables, errors = {}, []
    try:
        with CalamineWorkbook.from_path(path) as book:
            for sheet in book.sheet_names:
                cells = book.get_sheet_by_name(sheet, load_merged_cells=False).to_python()
                try:
                    rows = list(_name_cells(([*map(_as_text, row)] for row in cells), names))
                except MissingColumn as error:
                    errors.append(error)
                    continue
                if rows:
                    tables[sheet] = rows
    except CalamineError as error:
        raise InputError(f"it is not a readable Excel workbook ({error}).") from error
    if errors and not tables:
        raise errors[0]
    for sheet, rows in tables.items():
        yield from ({"sheet": sheet, **row} for row in rows) if len(tables) > 1 else rows


def _read_json_lines(lines: Iterable[str], names: Sequence[str]) -> Iterator[Row]:
    keys: dict[str, None] = {}
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except ValueError:
            record = None
        if not isinstance(record, dict):
            raise InputError(f"line {number} is not one whole JSON object, as JSON Lines needs.")
        keys.update(dict.fromkeys(record))
        yield {without_surrogates(key): _as_text(value) for key, value in record.items()}
    if keys and not find_column(keys, names):
        raise MissingColumn(names, keys)


def _as_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    return without_surrogates(str(value))
