"""Which documents take part: `--where party=Whig,Federalist` and `--where year=1901-2001`."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ...errors import InputError
from ...reading.documents import Document
from ..dates import Date, read_dates
from ..grouping import NONE, YEAR, Column
from ..wording import counted

_YEARS = re.compile(r"([0-9]{4})(?: ?[-–] ?([0-9]{4}))?")
_VALUES_SHOWN = 10


class Condition:
    def __init__(self, text: str, documents: Iterable[Document]) -> None:
        name, _, self._values = (part.strip() for part in text.partition("="))
        if not (name and self._values):
            raise InputError(f'--where takes a column and its values, as "party=Whig"; not {text}.')
        self._column = Column(name, documents)
        self._wanted = list(filter(None, map(str.strip, self._values.split(","))))
        has_years = any(map(_YEARS.fullmatch, self._wanted))
        # As --by reads them: "2020.0" and "3/14/20" too.
        self._dates = read_dates(map(self._column.cell, documents) if has_years else ())
        self._verdicts: dict[str, bool] = {}
        self._found: set[str] = set()

    def holds(self, document: Document) -> bool:
        cell = self._column.cell(document) or NONE
        if cell not in self._verdicts:
            # The whole may be one value with a comma in it: "Smith, J."
            date = self._dates.get(cell)
            fitting = [each for each in (self._values, *self._wanted) if _fits(each, cell, date)]
            self._found.update(fitting)
            self._verdicts[cell] = bool(fitting)
        return self._verdicts[cell]

    def require_found(self) -> None:
        missing = [each for each in self._wanted if each not in self._found]
        if self._values not in self._found and (missing or not self._found):
            seen = list({cell.casefold(): cell for cell in self._verdicts}.values())
            raise InputError(
                f"The group {' or '.join(missing) or self._values} is empty: no document has it "
                f'in "{self._column.name}". That column has {counted(len(seen), "value")}: '
                f"{', '.join(seen[:_VALUES_SHOWN])}{', …' * (len(seen) > _VALUES_SHOWN)}"
            )


def _fits(value: str, cell: str, date: Date | None) -> bool:
    if value.casefold() == cell.casefold():
        return True
    if not (years := _YEARS.fullmatch(value)):
        return False
    first, last = int(years[1]), int(years[2] or years[1])
    if date:
        return first <= date.year <= last
    year = YEAR.search(cell)
    return bool(years[2] and year and first <= int(year[0]) <= last)


class Selection:
    """The documents that meet every condition. A value that none has is refused at once."""

    def __init__(self, documents: Iterable[Document], where: Sequence[str]) -> None:
        self._documents, self.where = documents, " and ".join(where)
        self._conditions = [Condition(text, documents) for text in where]
        if not where:
            return
        kept = sum(1 for _ in self)
        for condition in self._conditions:
            condition.require_found()
        if not kept:
            raise InputError(f"Every group is empty: no document has {self.where}.")

    def keeps(self, document: Document) -> bool:
        # Every condition sees every document, so that it knows all its column's values.
        return False not in [condition.holds(document) for condition in self._conditions]

    def __iter__(self) -> Iterator[Document]:
        return filter(self.keeps, self._documents)
