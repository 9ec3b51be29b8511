"""Dates as people write them in a table's column, or at the start of a file's name."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

_DATE_WORDS = re.compile(
    r"(?<![a-z])(year|month|date|datetime|time|timestamp|created|published|posted)(?![a-z])"
)
_YEAR = r"(1[0-9]{3}|20[0-9]{2})"
_MONTH, _DAY = r"(1[0-2]|0?[1-9])", r"(3[01]|[12][0-9]|0?[1-9])"
_YEAR_FIRST = re.compile(rf"{_YEAR}(?:\.0+|[-/.]{_MONTH}(?:[-/.]{_DAY}(?:[T ].*)?)?)?")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([-/.])([0-9]{1,2})\2(?:[0-9]{4}|[0-9]{2})(?![0-9])")
_IN_NAME = re.compile(rf"{_YEAR}(?:-[01][0-9](?:-[0-3][0-9])?)?(?![0-9])")
_LONGEST = 40


class Date(NamedTuple):
    """A part that was not given is 0."""

    year: int
    month: int = 0
    day: int = 0


def is_date_name(column: str) -> bool:
    """As "Year", "created_at" and "StartDate" are."""
    return bool(_DATE_WORDS.search(re.sub("(?<=[a-z])(?=[A-Z])", " ", column).lower()))


def date_in_name(source: str) -> str:
    """The "1961" of "speeches/1961-Kennedy.txt"; or ""."""
    match = _IN_NAME.match(source.rpartition("/")[2])
    return match[0] if match else ""


def read_dates(cells: Iterable[str]) -> dict[str, Date]:
    """The date in each cell that holds one.

    Whether 03/04/2020 is in March or April is settled once, by the column's other cells. If none
    of them settles it, only the year is kept.
    """
    texts = {cell: cell.strip() for cell in set(cells)}
    day_first = _is_day_first(texts.values())
    dates = {cell: _read(text, day_first) for cell, text in texts.items()}
    return {cell: date for cell, date in dates.items() if date}


def _is_day_first(texts: Iterable[str]) -> bool | None:
    matches = [match for text in texts if (match := _YEAR_LAST.match(text))]
    # No country that writes 03.04.2020 puts the month first.
    day_first = any(int(match[1]) > 12 or match[2] == "." for match in matches)
    month_first = any(int(match[3]) > 12 for match in matches)
    return None if day_first == month_first else day_first


def _read(text: str, day_first: bool | None) -> Date | None:
    if match := _YEAR_FIRST.fullmatch(text):
        return Date(*(int(part or 0) for part in match.groups()))
    if not 4 < len(text) <= _LONGEST or (text.isdigit() and len(text) != len("20200304")):
        return None
    from dateutil.parser import parse

    in_doubt = bool(_YEAR_LAST.match(text))
    try:
        # A part that follows the default was not in the text.
        one, other = (
            parse(text, default=default, dayfirst=bool(in_doubt and day_first), ignoretz=True)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
    except (ValueError, OverflowError):
        return None
    if one.year != other.year or not re.fullmatch(_YEAR, str(one.year)):
        return None
    if one.month != other.month or (in_doubt and day_first is None):
        return Date(one.year)
    return Date(one.year, one.month, one.day if one.day == other.day else 0)
