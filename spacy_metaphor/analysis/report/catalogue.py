"""What the report says of each document: its name, title, group and date.

No other column of the user's table goes into the page, which she may share.
"""

import re
from collections.abc import Sequence
from typing import Any

from ...reading.documents import Document, Groups
from ...reading.tables import find_column, fold
from ..dates import Date, date_in_name, is_date_name, read_dates

_OWN_ID = re.compile(
    r"(doc|document|text|post|tweet|comment|article|speech|review|response|item|row)?_?id"
)
_TITLES = ("title", "headline", "heading", "subject")


class Catalogue:
    def __init__(self, columns: Sequence[str], group_by: str | None) -> None:
        self._groups = Groups(group_by)
        own_id = next((column for column in columns if _OWN_ID.fullmatch(fold(column))), None)
        self._naming = list(filter(None, (own_id, find_column(columns, _TITLES))))
        # The finest come first: "date" before "year".
        dated = sorted(filter(is_date_name, columns), key=lambda column: "year" in fold(column))
        self._dates: dict[str, list[str]] = {column: [] for column in dated}
        self._rows: list[tuple[str, str, str | None, str | None]] = []

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, document: Document) -> None:
        cells = document.columns
        title = " · ".join(filter(None, map(cells.get, self._naming)))
        self._rows.append(
            (document.source, title, self._groups.of(document), document.duplicate_of)
        )
        for column, dates in self._dates.items():
            dates.append(cells.get(column, ""))

    def describe(self) -> dict[str, Any]:
        sources = [row[0] for row in self._rows]
        shared = len(_shared_folders(sources))
        dated_by, dates = self._read_dates(sources)
        return {
            "group_by": self._groups.column,
            "dated_by": dated_by,
            "rows": [
                (source[shared:], title, group, date and date[:3], original and original[shared:])
                for (source, title, group, original), date in zip(self._rows, dates, strict=True)
            ],
        }

    def _read_dates(self, sources: list[str]) -> tuple[str | None, Sequence[Date | None]]:
        """From the first column that dates most documents, or else from the files' names."""
        for name, cells in (*self._dates.items(), ("file name", list(map(date_in_name, sources)))):
            dates = list(map(read_dates(cells).get, cells))
            if 2 * dates.count(None) <= len(dates):
                return name, dates
        return None, [None] * len(sources)


def _shared_folders(sources: list[str]) -> str:
    """They tell nothing about one document, and may name the user."""
    shared, last = min(sources), max(sources)
    shared = shared[: shared.rfind("/") + 1]
    while not last.startswith(shared):
        shared = shared[: shared.rfind("/", 0, -1) + 1]
    return shared
