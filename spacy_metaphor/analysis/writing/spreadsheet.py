"""CSV that Excel opens correctly, and in which users' text stays text."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TextIO

from ...reading.tables import fold

if TYPE_CHECKING:
    from _csv import Writer

_FORMULA = re.compile(r"'*\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
# Every kind of line break and control character becomes one space, so offsets still hold.
_UNPRINTED = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def start_sheet(file: TextIO, columns: Sequence[str], carried: Iterable[str] = ()) -> "Writer":
    """Write the header: our columns, and then those that the user's input carries."""
    file.write("\ufeff")  # Without this mark, Excel does not read UTF-8.
    sheet = csv.writer(file)
    sheet.writerow([*columns, *map(escape, named_apart(carried, columns))])
    return sheet


def named_apart(names: Iterable[str], ours: Iterable[str]) -> Iterator[str]:
    """A user's column that has the name of one of ours gets a prefix."""
    taken = set(ours)
    for name in names:
        while fold(name) in taken:
            name = f"input_{name}"
        taken.add(fold(name))
        yield name


def escape(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def as_cells(values: Iterable[object]) -> list[Any]:
    return [escape(value) if isinstance(value, str) else value for value in values]


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def one_line(text: str) -> str:
    return text if text.isprintable() else _UNPRINTED.sub(" ", text)
