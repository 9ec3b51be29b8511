"""Open the corpora's files, and say what is wrong with one that is damaged."""

import csv
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ..errors import InputError

# Each column's name, and the function that parses its values.
Columns = Mapping[str, Callable[[str], Any]]


def read_rows(path: Path, columns: Columns) -> Iterator[list[Any]]:
    """Yield the named columns of a CSV file."""
    # The published VUA files are not valid UTF-8; their text is taken from the XML instead.
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        reader = csv.DictReader(file, restval="")
        missing = [name for name in columns if name not in (reader.fieldnames or [])]
        if missing:
            raise InputError(
                f"{path}: the first line must name the columns {', '.join(columns)}, "
                f"with commas between them; it lacks {', '.join(missing)}."
            )
        for row in reader:
            if not any(row.values()):
                continue
            values = []
            for name, parse in columns.items():
                try:
                    values.append(parse(row[name]))
                except (ValueError, SyntaxError) as error:
                    raise InputError(
                        f"{path}, line {reader.line_num}: {row[name]!r} is not a valid {name}."
                    ) from error
            yield values


def parse_label(value: str | int) -> bool:
    if int(value) not in (0, 1):
        raise ValueError(value)
    return bool(int(value))
