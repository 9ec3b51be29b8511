"""A grid's header, and the rows under it."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from ...errors import InputError
from .columns import MissingColumn, Row, find_column, fold

HEADER_REACH = 30  # How many rows down a header is looked for.
_NUMBER_OR_SENTENCE = re.compile(r"[-+]?\d[\d.,:/ -]*|\S+ .*[.!]", re.DOTALL)
# What Qualtrics and SurveyMonkey write under a header's cell, before the first respondent.
_SUBHEADING = re.compile(
    r'.*\t(\{"ImportId":.*|Open-Ended Response)'
    r"|(ResponseId|V1)\tResponse ?ID|StartDate\tStart Date",
    re.IGNORECASE,
)


def name_cells(rows: Iterator[list[str]], names: Sequence[str]) -> Iterator[Row]:
    """The rows under the header that holds one of `names`, without the empty ones."""
    head = list(islice(rows, HEADER_REACH + 2))
    if not any(map(width, head)):
        return
    top = find_header(head, names)
    if top is None:
        raise MissingColumn(names, next((row for row in head if _filled(row) > 1), head[0]))
    header = [cell.strip() for cell in head[top]]
    columns, first = _distinct(header), _first_data_row(head, top)
    for number, cells in enumerate(chain(head[first:], rows), start=first + 1):
        if width(cells) > len(header):
            raise InputError(
                f"row {number} has {width(cells)} cells, but the header has {len(header)}. "
                "A text that holds the separator must be in quotation marks."
            )
        is_repeated_header = len(cells) > 1 and cells == head[top]  # As in files joined by `cat`.
        if width(cells) and not is_repeated_header:
            named = zip(columns, header, chain(cells, [""] * len(header)), strict=False)
            yield {column: cell for column, name, cell in named if name or cell.strip()}


def find_header(rows: list[list[str]], names: Sequence[str]) -> int | None:
    """The first row that holds one of `names`, and is neither a title nor another header's data."""
    named = [
        i
        for i, row in enumerate(rows[:HEADER_REACH])
        if find_column(row, names) and not _is_data(row, rows[:i])
    ]
    # A lone "Comments" heads a table of one column only if no fuller header follows it.
    fuller = (i for i in named if _filled(rows[i]) > 1 and (i == named[0] or _all_names(rows[i])))
    return next(chain(fuller, named), None)


def _is_data(row: list[str], above: list[list[str]]) -> bool:
    """Whether a row above could be this one's header. Titles and "By:, Zoë" could not."""
    headers = [cells for cells in above if _filled(cells) > 1 and not cells[0].endswith(":")]
    if not headers:
        return False
    set_apart = not width(above[-1]) or max(map(width, headers)) < width(row)
    return not (set_apart and _all_names(row))


def _all_names(row: list[str]) -> bool:
    return not any(_NUMBER_OR_SENTENCE.fullmatch(cell.strip()) for cell in row)


def _first_data_row(head: list[list[str]], top: int) -> int:
    below = [i for i in range(top + 1, len(head)) if width(head[i])][:2]
    for i in reversed(below):
        if any(map(_SUBHEADING.fullmatch, map("\t".join, zip(head[top], head[i], strict=False)))):
            return i + 1
    return top + 1


def width(cells: list[str]) -> int:
    """How many cells there are up to the last that isn't empty."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1].strip()), 0)


def _filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _distinct(header: list[str]) -> list[str]:
    """Names for columns that have none, or have an earlier one's."""
    seen: dict[str, str] = {}
    for number, name in enumerate(header, start=1):
        while not name or fold(name) in seen:
            name = f"{name or 'column'}_{number}"
        seen[fold(name)] = name
    return list(seen.values())
