"""Dates as people write them in a table's column, or at the start of a file's name."""

import datetime
import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

# A corpus is about the past, so "28" is 1928. A constant, so that results don't change by the day.
LATEST_YEAR = 2027
_SAME_ERA = 8  # Years. In a column of 25, 29 and 33, the first is 1925 too.

_DATE_WORDS = re.compile(
    r"(?<![a-z])(year|fy|quarter|month|date|datetime|time|timestamp|ts|utc|epoch|created|published"
    r"|posted)(?![a-z])"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_FULL_YEAR = r"(?:1\d{3}|20\d\d)"
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?"
_TIME = r"\d\d?(?::\d\d|\.\d\d| ?[ap]\.?m)"
_PARTS = {
    "year": rf"(?P<year>{_FULL_YEAR})",
    "any_year": rf"'?(?P<year>{_FULL_YEAR}|\d\d)",
    "month": r"(?P<month>1[0-2]|0?[1-9])",
    "name": rf"(?P<month>{'|'.join(_MONTHS)})(?:r?uary|ch|il|[ety]|ust|t?ember|ober)?\.?",
    "day": r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?",
    "gap": r"[-/., ]{0,3}",
    "dash": r"[-/.] ?",
    "quarter": r"(?:q(?P<quarter>[1-4])|(?P<nth>[1-4])(?:q|(?:st|nd|rd|th) quarter(?: of)?))",
}
_FORMS = (
    r"{year}(?:\.0+)?",
    r"{year}(?:{dash}|m){month}(?:{dash}{day}(?:[t z+].*)?)?",
    r"{year}(?P<month>0[1-9]|1[0-2])(?:(?P<day>0[1-9]|[12]\d|3[01])(?:t?\d{{4}}|t?\d{{6}}z?)?)?",
    r"(?P<one>\d\d?)(?P<mark>[-/.]) ?(?P<other>\d\d?)(?P=mark) ?{any_year}",
    r"{month}{dash}{year}",
    r"{day}(?: of)?{gap}{name}{gap}{any_year}",
    r"{name}{gap}{day}[-/., ]+{any_year}",
    r"{name} +{day} [\d:]+ (?:\S+ )?{year}",  # As C and Twitter write it.
    r"{year}{gap}{name}(?:{gap}{day})?",
    r"{name}{gap}{year}",
    r"{name}(?:-| ')(?P<year>\d\d)",  # As Excel shows a month.
    r"(?:fy ?)?{year}{gap}{quarter}",
    r"{quarter}{gap}(?:fy ?)?{any_year}",
    r"fy ?{any_year}",
)
_BEFORE = rf"(?:(?:published|updated|posted|on|the|{_WEEKDAY}|{_TIME}[\d:]*(?: ?[ap]m)?)[:,]? )*"
_AFTER = rf"(?:(?:t|[-,|· ]+(?:at )?){_TIME}.*|,? \(?{_WEEKDAY}.*|,? .*edition.*|\.)?"
_DATES = [re.compile(_BEFORE + form.format(**_PARTS) + _AFTER, re.ASCII) for form in _FORMS]
_TWO_YEARS = re.compile(rf"(fy ?)?({_FULL_YEAR}|(?<=[y ])\d\d) ?[-–/] ?(\d\d|\d{{4}})", re.ASCII)
_NUMBER = re.compile(r"(\d{5}|-?\d{9,10}|-?\d{12,13}|\d{16}|\d{19})(\.\d*)?", re.ASCII)
_IN_NAME = re.compile(rf"{_FULL_YEAR}(?:-[01]\d(?:-[0-3]\d)?)?(?!\d)", re.ASCII)
_LONGEST = 100


class Date(NamedTuple):
    """A part that was not given is 0. A quarter or fiscal year is dated by its start."""

    year: int
    month: int = 0
    day: int = 0
    quarter: int = 0
    last_year: int = 0  # The 2010 of the fiscal year 2009-10.


class Dates(dict[str, Date]):
    """The date in each cell that holds one, and what could also have been read another way."""

    def __init__(self) -> None:
        self.doubts: list[str] = []


def is_date_name(column: str) -> bool:
    """As "Year", "created_at" and "StartDate" are."""
    return bool(_DATE_WORDS.search(re.sub("(?<=[a-z])(?=[A-Z])", " ", column).lower()))


def date_in_name(source: str) -> str:
    """The "1961" of "speeches/1961-Kennedy.txt"; or ""."""
    match = _IN_NAME.match(source.rpartition("/")[2])
    return match[0] if match else ""


def read_dates(cells: Iterable[str]) -> Dates:
    """Read a whole column, since its other cells settle what 03/04/20 and 2009-10 are."""
    texts = {c: " ".join(c.lower().split()) for c in sorted(set(cells)) if len(c) <= _LONGEST}
    dates = Dates()
    dates.update(_fiscal_years(texts, dates.doubts))
    written = {}
    for cell, text in texts.items():
        if cell in dates:
            continue
        if match := next(filter(None, (form.fullmatch(text) for form in _DATES)), None):
            written[cell] = {name: part for name, part in match.groupdict().items() if part}
        elif _NUMBER.fullmatch(text) and (date := _counted(text)):
            dates[cell] = date
    _settle_days(written, dates.doubts)
    centuries = _centuries({parts["year"] for parts in written.values()}, dates.doubts)
    for cell, parts in written.items():
        month, quarter = parts.get("month", "0"), int(parts.get("quarter") or parts.get("nth", 0))
        number = _MONTHS.index(month) + 1 if month in _MONTHS else int(month)
        year = int(parts["year"]) + centuries.get(parts["year"], 0)
        dates[cell] = Date(
            year, number or max(0, 3 * quarter - 2), int(parts.get("day", 0)), quarter
        )
    return dates


def _fiscal_years(texts: dict[str, str], doubts: list[str]) -> dict[str, Date]:
    """2009-10 is a month if the column has others that can only be months, such as 2009-11."""
    years, could_be_months, has_months = dict[str, Date](), list[str](), False
    for cell, text in texts.items():
        if match := _TWO_YEARS.fullmatch(text):
            first, last = int(match[2]), int(match[3])
            first += 0 if first > 99 else 2000 if 2000 + first <= LATEST_YEAR else 1900
            follows = last in (first + 1, (first + 1) % 100)
            is_month = not match[1] and 1 <= last <= 12
            has_months |= is_month and not follows
            could_be_months += [cell] * (is_month and follows)
            years |= {cell: Date(first, last_year=first + 1)} if follows else {}
    if has_months:
        return {cell: date for cell, date in years.items() if cell not in could_be_months}
    if could_be_months and len(could_be_months) == len(years):
        doubts.append(
            f"{could_be_months[0]} is read as a fiscal year. For a month, add a day: 2009-10-01."
        )
    return years


def _counted(number: str) -> Date | None:
    """Excel counts days from 1899, and Unix seconds, or their thousandths, from 1970 in UTC."""
    whole = number.partition(".")[0]
    if len(whole) == 5:
        day = datetime.date(1899, 12, 30) + datetime.timedelta(int(whole))
    else:
        seconds = int(whole) // 1000 ** ((len(whole.lstrip("-")) - 9) // 3)
        day = datetime.date(1970, 1, 1) + datetime.timedelta(seconds=seconds)
    return Date(day.year, day.month, day.day) if 1900 < day.year < 2050 else None


def _settle_days(written: dict[str, dict[str, str]], doubts: list[str]) -> None:
    """Whether 03/04/2020 is in March or April. If no cell settles it, only the year is kept."""
    unsettled = {cell: parts for cell, parts in written.items() if "one" in parts}
    for cell in [c for c, p in unsettled.items() if not _is_day_and_month(p["one"], p["other"])]:
        del unsettled[cell], written[cell]
    # No country that writes 03.04.2020 puts the month first.
    day_first = any(int(p["one"]) > 12 or p["mark"] == "." for p in unsettled.values())
    month_first = any(int(parts["other"]) > 12 for parts in unsettled.values())
    if unsettled and day_first == month_first:
        doubts.append(
            f"Only the years are used, since {min(unsettled)} could be day or month first. "
            "Write dates as 1961-01-20."
        )
        return
    for parts in unsettled.values():
        order = ("day", "month") if day_first else ("month", "day")
        parts.update(zip(order, (parts["one"], parts["other"]), strict=True))


def _is_day_and_month(*numbers: str) -> bool:
    month, day = sorted(map(int, numbers))
    return 1 <= month <= 12 and day <= 31


def _centuries(years: set[str], doubts: list[str]) -> dict[str, int]:
    """What to add to each year of two digits."""
    short = sorted((year for year in years if len(year) == 2), reverse=True)
    centuries = {year: 2000 if 2000 + int(year) <= LATEST_YEAR else 1900 for year in short}
    for later, year in pairwise(short):
        if centuries[later] == 1900 and int(later) - int(year) <= _SAME_ERA:
            centuries[year] = 1900
    if read := sorted(century + int(year) for year, century in centuries.items()):
        span = f"{read[0]} to {read[-1]}" if len(read) > 1 else read[0]
        doubts.append(f"Years of two digits are read as {span}. If that is wrong, write all four.")
    return centuries
