"""CSV and TSV."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TextIO

from ...errors import InputError
from .columns import Row
from .header import find_header, name_cells, width

_ONE_COLUMN = "\x1f"  # A separator that no text holds.
_SEPARATORS = ("\t", ";", ",", "|", _ONE_COLUMN)
_SAMPLE_LINES = 200
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


def read_delimited(file: TextIO, names: Sequence[str]) -> Iterator[Row]:
    csv.field_size_limit(2**31 - 1)
    separator, header = _find_separator(list(islice(file, _SAMPLE_LINES)), names)
    file.seek(0)
    unquoted = _is_unquoted(file, separator, len(header))
    file.seek(0)
    if unquoted:
        rows = ([*map(_unquote, line.rstrip("\n").split(separator))] for line in file)
        return name_cells(rows, names)
    spaced = len(header) > 1 and all(name.startswith(" ") for name in header[1:])
    return name_cells(_split_quoted(file, separator, spaced), names)


def _find_separator(lines: list[str], names: Sequence[str]) -> tuple[str, list[str]]:
    """The separator that gives a header with one of `names`, and the most rows that fit it.

    A sniffer sees only the shape, and prose has enough commas to mislead it.
    """
    readings = []
    for separator in _SEPARATORS:
        rows = [*csv.reader(lines, delimiter=separator)]
        top = find_header([[cell.strip(' "') for cell in row] for row in rows], names)
        header, *data = [row for row in rows[top:] if width(row)] or [[]]
        if len(header) > 1 or separator == _ONE_COLUMN:
            fitting = sum(len(row) > 1 and width(row) <= len(header) for row in data)
            is_grid = len(header) > 1 and 2 * fitting >= len(data)
            rank = (top is not None, is_grid, len(header) == 1, fitting, len(header))
            readings.append((rank, separator, header))
    return max(readings, key=lambda reading: reading[0])[1:]


def _is_unquoted(lines: Iterable[str], separator: str, columns: int) -> bool:
    """Whether each line is a row, so that a quotation mark is only a character in a text.

    Scripts write TSV so. Read as CSV, one text's opening mark would swallow the rows after it.
    """
    quoting = (line for line in lines if '"' in line)
    if separator == _ONE_COLUMN:
        return all(line.count('"') % 2 == 0 for line in quoting)
    return separator in "\t|" and all(line.count(separator) == columns - 1 for line in quoting)


def _unquote(cell: str) -> str:
    """A spreadsheet's TSV also has a row on each line, but quotes the odd cell."""
    return match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell)) else cell


def _split_quoted(file: TextIO, separator: str, spaced: bool) -> Iterator[list[str]]:
    reader = csv.reader(file, delimiter=separator, skipinitialspace=spaced, strict=True)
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
