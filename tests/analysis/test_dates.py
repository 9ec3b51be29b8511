import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.analysis.dates import Date, date_in_name, is_date_name, read_dates


@pytest.mark.parametrize(
    ("cell", "date"),
    [
        ("1961", Date(1961)),
        (" 1961.0", Date(1961)),
        ("1961-02", Date(1961, 2)),
        ("1961-02-03T10:00:00Z", Date(1961, 2, 3)),
        ("19610203", Date(1961, 2, 3)),
        ("3 February 1961", Date(1961, 2, 3)),
        ("Feb 1961", Date(1961, 2)),
        ("Wed Oct 10 20:19:24 +0000 2018", Date(2018, 10, 10)),
        ("03.02.1961", Date(1961, 2, 3)),
        *(
            (cell, Date(2020, 9, 23))
            for cell in (
                "September 23, 2020 Wednesday, Final Edition",
                "Wednesday, 23rd September 2020 at 10.15am",
                "Wed, 23 Sep 2020 10:15:00 +0000",
                "Updated: Sept. 23, 2020, 10:15 a.m. ET",
                "10:15 AM, 23 Sep 2020",
                "2020 Sep 23",
                "23SEP2020",
                "2020/09/23 10:15",
                "20200923101500",
                "9/23/20 10:15",
                "1600856100",
                "1600856100.5",
                "1600856100000",
                "1600856100000000000",
                "44097",
                "44097.43",
            )
        ),
        *((cell, Date(2020, 7, quarter=3)) for cell in ("2020Q3", "Q3 2020", "2020-q3", "3Q20")),
        *((cell, Date(2019, last_year=2020)) for cell in ("2019/20", "2019–2020", "FY 19-20")),
        *((cell, Date(2020, 9)) for cell in ("Sep-20", "9/2020", "202009", "2020M09")),
        ("-282400000", Date(1961, 1, 19)),
        ("1961-02-03 UTC", Date(1961, 2, 3)),
        ("FY2020", Date(2020)),
        ("1999-00", Date(1999, last_year=2000)),
        *((cell, None) for cell in ("", "n/a", "12", "7345", "123456", "10:30", "March 3")),
        *((cell, None) for cell in ("March 23", "99999", "1939-1945", "Market 2020", "45/13/2020")),
    ],
)
def test_a_cell(cell, date):
    assert read_dates([cell]).get(cell) == date


@pytest.mark.parametrize(
    ("other", "date"),
    [("25/04/2020", Date(2020, 4, 3)), ("04/25/2020", Date(2020, 3, 4)), ("", Date(2020))],
)
def test_the_column_settles_which_is_the_month(other, date):
    assert read_dates(["03/04/2020", other])["03/04/2020"] == date


@pytest.mark.parametrize(
    ("column", "years"),
    [
        ("61 73 09 21", [1961, 1973, 2009, 2021]),
        ("21 25 29 33", [1921, 1925, 1929, 1933]),
        ("97 01 24", [1997, 2001, 2024]),
    ],
)
def test_years_of_two_digits_are_past_and_said_to_be_in_doubt(column, years):
    cells = [f"20-Jan-{year}" for year in column.split()]
    dates = read_dates(cells)
    assert [dates[cell].year for cell in cells] == years
    assert f"{min(years)} to {max(years)}" in dates.doubts[0]


@pytest.mark.parametrize(
    ("other", "date", "doubts"),
    [
        ("2009-11", Date(2009, 10), 0),
        ("2012-13", Date(2009, last_year=2010), 0),
        ("2010-11", Date(2009, last_year=2010), 1),
    ],
)
def test_the_column_settles_month_or_fiscal_year(other, date, doubts):
    dates = read_dates(["2009-10", other])
    assert (dates["2009-10"], len(dates.doubts)) == (date, doubts)


@given(
    st.dates(datetime.date(1800, 1, 1), datetime.date(2027, 1, 1)),
    st.sampled_from(["%F", "%d.%m.%Y", "%B %d, %Y %A", "%a %d %b %Y", "%d-%b-%Y", "%Y%m%d", "%c"]),
)
def test_any_day_is_read_back(day, form):
    cell = day.strftime(form)
    assert read_dates([cell])[cell] == Date(day.year, day.month, day.day)


def test_names():
    assert all(map(is_date_name, ["Year", "created_at", "StartDate", "date of speech"]))
    assert not any(map(is_date_name, ["candidate", "sentiment", "id"]))
    names = ["a/1961-Kennedy.txt", "2020-03-04 notes.md", "1961/a.txt", "19615.txt"]
    assert list(map(date_in_name, names)) == ["1961", "2020-03-04", "", ""]
