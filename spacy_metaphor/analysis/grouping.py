"""Which group a document is in: by a column's values, or by periods of its dates."""

import datetime
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ..errors import InputError
from ..reading.collection import UnknownColumn
from ..reading.documents import Document, Groups
from ..reading.tables import find_column, fold
from .dates import Date, Dates, date_in_name, is_date_name, read_dates

NONE = "(none)"
_YEARS = {"year": 1, "decade": 10, "century": 100}
_MONTHS = {"month": 1, "quarter": 3}
_DAYS = {"day": 1, "week": 7}
YEAR = re.compile(r"(?<![0-9])(1[0-9]|20)[0-9]{2}")
_LONG_NUMBER = re.compile(r"([0-9]{5,7}|[0-9]{9,})(\.[0-9]*)?")
# What every document has, with no metadata.
_FROM_NAME: dict[str, Callable[[str], str]] = {
    "source": str,
    "date": date_in_name,
    "year": lambda source: date_in_name(source)[:4],
}


class Value(NamedTuple):
    """Where a document stands on one column."""

    label: str | int
    start: datetime.date | None = None  # Of a period.

    def order(self) -> tuple[object, ...]:
        """Periods by time, names by the alphabet and their numbers, and no value last."""
        parts = re.split("([0-9]{1,18})", str(self.label).casefold())
        name = [int(part) if i % 2 else part for i, part in enumerate(parts)]
        return self.label == NONE, self.start or datetime.date.min, name


class Column:
    """A column's values. Those that differ only in letter case are one."""

    bins = None

    def __init__(self, name: str, documents: Iterable[Document]) -> None:
        """Reads `documents` only as far as the first that has the column."""
        self._from_name: Callable[[str], str] | None = None
        self.name = self._find(name, documents)
        self._groups, self._values = Groups(self.name), dict[str, Value]()

    def _find(self, name: str, documents: Iterable[Document]) -> str:
        known: dict[str, str] = {}
        from_name, is_named = _FROM_NAME.get(fold(name)), False
        for document in documents:
            if not document.columns.keys() <= known.keys():
                known |= document.columns
                if column := find_column(known, [name]):
                    return column
            is_named = is_named or bool(from_name and from_name(document.source))
        if is_named:
            self._from_name = from_name
            return fold(name)
        raise UnknownColumn(name, known)

    def cell(self, document: Document) -> str:
        if self._from_name:
            return self._from_name(document.source)
        return document.columns.get(self.name, "")

    def of(self, document: Document) -> Value:
        cell = self.cell(document)
        if cell not in self._values:
            self._values[cell] = Value(self._groups.of(Document("", "", {self.name: cell})) or NONE)
        return self._values[cell]


class Timeline:
    """A column of dates, cut into periods. A cell that holds no date has no value."""

    def __init__(self, column: Column, dates: Dates, bins: str | None) -> None:
        self.name, self.cell, self.bins = column.name, column.cell, bins
        periods = {date: _period(date, bins) for date in set(dates.values())}
        self._periods = {cell: periods[date] for cell, date in dates.items()}
        self.doubts = dates.doubts
        if not any(period.start for period in periods.values()):
            raise InputError(
                f'The dates in "{self.name}" are too rough for --bin {bins}, or could be either '
                "day or month first. Use --bin year, or write them as 1961-01-20."
            )

    def of(self, document: Document) -> Value:
        return self._periods.get(self.cell(document)) or Value(NONE)


Axis = Column | Timeline


def check_grouping(by: list[str], bins: str | int | None) -> str | None:
    """Refuse what is wrong whatever the documents are, and give `bins` its plain name."""
    if len(by) > 2:
        raise InputError(f"--by takes one column or two, not {len(by)}.")
    if len(set(map(fold, by))) < len(by):
        raise InputError(f'--by names the column "{by[0]}" twice.')
    return None if bins is None else _known_bins(str(bins))


def read_axes(by: list[str], bins: str | None, documents: Iterable[Document]) -> list[Axis]:
    """`documents` is read again for each column, and to the end only for dates."""
    axes: list[Axis] = []
    for name in by:
        column = Column(name, documents)
        dates = _dates_in(column.name, filter(None, map(column.cell, documents)), bool(bins))
        # Unless the user says that they are dates, no two values may become one group.
        is_safe = bins or is_date_name(column.name) or len(set(dates.values())) == len(dates)
        axes.append(Timeline(column, dates, bins) if dates and is_safe else column)
    if bins and not any(isinstance(axis, Timeline) for axis in axes):
        cause = f"but {' and '.join(by)} holds none" if by else "so name it with --by"
        raise InputError(f"--bin is for a column of years or dates, {cause}.")
    return axes


def _dates_in(name: str, cells: Iterator[str], is_asked: bool) -> Dates:
    """Empty unless the cells are all dates or, under a name such as "Year", half of them."""
    first = next(cells, "")
    # A long number is a time only if the user or the column's name says so.
    may_be_an_id = not is_asked and bool(_LONG_NUMBER.fullmatch(first))
    if not is_date_name(name) and (not read_dates([first]) or may_be_an_id):
        return Dates()
    distinct = set(chain([first], cells))
    dates = read_dates(distinct)
    return dates if len(dates) >= len(distinct) * (0.5 if is_date_name(name) else 1) else Dates()


def _known_bins(bins: str) -> str:
    name = bins.strip().lower().removesuffix("s")
    if years := re.fullmatch(r"([1-9][0-9]{0,2}) ?(y|year)?", name):
        return years[1]
    if name not in (names := [*_DAYS, *_MONTHS, *_YEARS]):
        raise InputError(f"--bin is a number of years, or one of {', '.join(names)}; not {bins}.")
    return name


def _period(date: Date, bins: str | None) -> Value:
    year, month, day, quarter, last_year = date
    if last_year and bins in (None, "year", "1"):
        return Value(f"{year}-{last_year % 100:02}", datetime.date(year, 1, 1))
    bins = bins or ("day" if day else "quarter" if quarter else "month" if month else "year")
    if bins in _DAYS:
        try:
            start = datetime.date(year, month, day)
        except ValueError:  # No day was given, or 30 February was.
            return Value(NONE)
        start -= datetime.timedelta(start.weekday() % _DAYS[bins])
        return Value(start.isoformat(), start)
    if bins in _MONTHS:
        if not month or (quarter and bins == "month"):
            return Value(NONE)
        month -= (month - 1) % _MONTHS[bins]
        label = f"{year}-{month:02}" if bins == "month" else f"{year}-Q{month // 3 + 1}"
        return Value(label, datetime.date(year, month, 1))
    years = _YEARS.get(bins) or int(bins)
    year -= year % years
    return Value(year if years == 1 else f"{year}-{year + years - 1}", datetime.date(year, 1, 1))
