"""Open the corpora's files, and say what is wrong with one that is damaged."""

import csv
import io
import lzma
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ..errors import InputError

# Each column's name, and the function that parses its values.
Columns = Mapping[str, Callable[[str], Any]]


def read_text(path: Path, errors: str = "strict") -> str:
    try:
        return path.read_text(encoding="utf-8-sig", errors=errors)
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8: {error}") from error


def read_xz_lines(path: Path | str) -> list[tuple[int, bytes]]:
    """The lines that aren't blank, with their numbers."""
    try:
        with lzma.open(path) as lines:
            return [(number, line) for number, line in enumerate(lines, start=1) if line.strip()]
    except (lzma.LZMAError, EOFError) as error:
        raise InputError(f"{path} is not a whole .jsonl.xz file: {error}") from error


def read_rows(path: Path, columns: Columns, errors: str = "strict") -> Iterator[list[Any]]:
    """Yield the named columns of a CSV file."""
    reader = csv.reader(io.StringIO(read_text(path, errors)), skipinitialspace=True)
    rows = (row for row in reader if "".join(row).strip())
    try:
        header = [name.strip().lower() for name in next(rows, [])]
        if missing := [name for name in columns if name not in header]:
            raise InputError(
                f"{path}: the first line must name the columns {', '.join(columns)}, "
                f"with commas between them; it lacks {', '.join(missing)}."
            )
        for row in rows:
            cells = dict(zip(header, row, strict=False))
            place = f"{path}, line {reader.line_num}"
            yield [_parse(cells.get(name, ""), name, columns, place) for name in columns]
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}") from error


def _parse(value: str, name: str, columns: Columns, place: str) -> Any:
    try:
        return columns[name](value)
    except (ValueError, SyntaxError, TypeError) as error:
        raise InputError(f"{place}: {value!r} is not a valid {name}.") from error


def parse_label(value: str | int) -> bool:
    if int(value) not in (0, 1):
        raise ValueError(value)
    return bool(int(value))
