"""What the report says of each document: its name, title, group and date.

No other column of the user's table goes into the page, which she may share.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...reading.documents import Document, Groups
from ...reading.tables import find_column, fold
from ..dates import Date, date_in_name, is_date_name, read_dates

_OWN_ID = re.compile(
    r"(doc|document|text|post|tweet|comment|article|speech|review|response|item|row)?_?id"
)
_TITLES = ("title", "headline", "heading", "subject")


class _Row(NamedTuple):
    source: str
    group: str | None
    duplicate_of: str | None
    words: int
    cells: dict[str, str]


class Catalogue:
    def __init__(self, columns: Sequence[str], group_by: str | None) -> None:
        self._columns, self._groups = columns, Groups(group_by)
        own_id = next((column for column in columns if _OWN_ID.fullmatch(fold(column))), None)
        self._naming = list(filter(None, (own_id, find_column(columns, _TITLES))))
        # The finest come first: "date" before "year".
        self._dating = sorted(filter(is_date_name, columns), key=lambda name: "year" in fold(name))
        self._wanted = list(filter(None, (*self._naming, *self._dating, group_by)))
        self._rows: list[_Row] = []

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, document: Document, words: int) -> None:
        cells = {name: document.columns.get(name, "") for name in self._wanted}
        group = self._groups.of(document)
        self._rows.append(_Row(document.source, group, document.duplicate_of, words, cells))

    def describe(self, left_out: Sequence[str]) -> dict[str, Any]:
        shared = len(_shared_folders([*(row.source for row in self._rows), *left_out]))
        dated_by, dates, doubts = self._read_dates()
        shown = {*self._naming, dated_by, self._groups.column}
        columns = [name for name in self._columns if name in shown]
        return {
            "group_by": self._groups.column,
            "dated_by": dated_by,
            "doubts": doubts,
            "columns": columns,
            "left_out": [line[shared:] for line in left_out],
            "rows": [
                (
                    row.source[shared:],
                    " · ".join(filter(None, map(row.cells.get, self._naming))),
                    row.group,
                    date and date[:3],
                    row.duplicate_of and row.duplicate_of[shared:],
                    row.words,
                    [row.cells[name] for name in columns],
                )
                for row, date in zip(self._rows, dates, strict=True)
            ],
        }

    def _read_dates(self) -> tuple[str | None, Sequence[Date | None], list[str]]:
        """From the first column that dates most documents, or else from the files' names."""
        columns = [(name, [row.cells[name] for row in self._rows]) for name in self._dating]
        columns.append(("file name", [date_in_name(row.source) for row in self._rows]))
        for name, cells in columns:
            read = read_dates(cells)
            dates = list(map(read.get, cells))
            if 2 * dates.count(None) <= len(dates):
                return name, dates, read.doubts
        return None, [None] * len(self._rows), []


def _shared_folders(sources: list[str]) -> str:
    """They tell nothing about one document, and may name the user."""
    shared, last = min(sources), max(sources)
    shared = shared[: shared.rfind("/") + 1]
    while not last.startswith(shared):
        shared = shared[: shared.rfind("/", 0, -1) + 1]
    return shared
