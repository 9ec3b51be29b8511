import pytest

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
        *((cell, None) for cell in ("", "n/a", "12", "7345", "123456", "10:30", "March 3")),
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


def test_names():
    assert all(map(is_date_name, ["Year", "created_at", "StartDate", "date of speech"]))
    assert not any(map(is_date_name, ["candidate", "sentiment", "id"]))
    names = ["a/1961-Kennedy.txt", "2020-03-04 notes.md", "1961/a.txt", "19615.txt"]
    assert list(map(date_in_name, names)) == ["1961", "2020-03-04", "", ""]
