"""Which column of a table holds its texts."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import fmean

from ..errors import InputError
from .formats.plain import refuse_tagged
from .tables import ASK, Nested, Row, find_column, fold

# Exports of posts cut `text` short, and keep the whole in one of the others.
_VERSIONS = ("extended_tweet.full_text", "note_tweet.text", "full_text")
TEXT_COLUMNS = (
    *("text", *_VERSIONS, "texts", "content", "body", "sentence", "utterance", "transcript"),
    *("speech", "message", "post", "tweet", "comment", "comments", "review", "response", "answer"),
)

_SAMPLE_CELLS, _SAMPLE_CHARACTERS = 200, 1000
_PROSE_WORDS = 4  # Names, places and categories are shorter, on average.
_WORD = re.compile(r"(?<![\w@/.:-])[^\W\d_]{2,}(?![\w/@]|[.:-][\w/])")
_MACHINE_MADE = re.compile(r"[\d_@/]")
_NESTED = re.compile(r"""(\[\s*["'{]|\{\s*["']).*[]}]|\[[\d\s.,-]*]|\{}""", re.DOTALL)


class TextColumn:
    """Judges each column by its name and by a sample of its distinct cells."""

    def __init__(self, rows: Iterable[Row], name: str | None) -> None:
        self._name = name
        self._choice = lru_cache(256)(self._choose)  # JSON rows and sheets differ in columns.
        samples: dict[str, set[str]] = defaultdict(set)
        for row in rows:
            for column, cell in row.items():
                if len(samples[column]) < _SAMPLE_CELLS and cell.strip():
                    samples[column].add(cell if isinstance(cell, Nested) else _abridge(cell))
        self._samples = samples
        # The mean number of words, of each column that holds text.
        self._words = {
            column: fmean(len(_WORD.findall(cell)) for cell in cells or [""])
            for column, cells in samples.items()
            if 2 * sum(map(_is_not_text, cells)) <= len(cells)
        }
        self.read: dict[str, None] = {}  # The columns that texts came from, in order.

    def take(self, row: Row, number: int) -> str:
        """Remove the row's text from it."""
        versions = {column: row.pop(column) for column in self._choice(tuple(row))}
        for column, cell in versions.items():
            if isinstance(cell, Nested) and cell not in ("[]", "{}"):
                raise InputError(f"in row {number}, {self._holds_no_text(column, [cell])}")
            if cell.strip() and not isinstance(cell, Nested):
                self.read[column] = None
                return cell
        return ""

    def _choose(self, columns: Sequence[str]) -> list[str]:
        """The column to read or, the fullest first, the versions of `text`."""
        names = [self._name] if self._name else TEXT_COLUMNS
        named = [column for column in columns if find_column([column], names)]
        for column in named:
            refuse_tagged(" ".join(sorted(self._samples[column])))
        usable = [column for column in named if column in self._words]
        if not usable:
            if named and not find_column(self._words, names):
                raise InputError(self._holds_no_text(named[0], self._samples[named[0]]))
            return []
        versions = [c for name in (*_VERSIONS, "text") if (c := find_column(usable, [name]))]
        if self._name:
            chosen = usable[:1]
        elif "text" in map(fold, versions) and max(map(self._words.__getitem__, versions)) > 1:
            chosen = versions
        else:
            chosen = [self._guess(usable, columns)]
        return chosen

    def _guess(self, usable: list[str], columns: Sequence[str]) -> str:
        """A name such as `post` is trusted if it heads texts and no column has as good a claim."""
        filled = [column for column in usable if self._samples[column]] or usable[:1]
        least = max(_PROSE_WORDS, 2 * self._words[filled[0]])
        candidates = [c for c in columns if c in filled or self._words.get(c, 0) >= least]
        if len(candidates) > 1:
            raise InputError(f"the texts could be in {' or '.join(candidates)}. {ASK}")
        (column,) = candidates
        # Codes, "NA", "Yes" and "5 Jan 2020" are a word each, or less.
        if self._samples[column] and self._words[column] <= 1 and fold(column) != "text":
            raise InputError(self._holds_no_text(column, self._samples[column]))
        return column

    def _holds_no_text(self, column: str, cells: Iterable[str]) -> str:
        example = max(cells, key=lambda cell: (_is_not_text(cell), len(cell)))
        others = [name for name, words in self._words.items() if words >= 2 and name != column]
        others += [f"{column}.{field}" for field in _string_fields(example)]
        hint = f" The texts could be in {' or '.join(others[:10])}." if others else ""
        return (
            f'the column "{column}" holds no text, but values such as {example[:40]}.{hint} {ASK}'
        )


def _abridge(cell: str) -> str:
    return cell if len(cell) <= _SAMPLE_CHARACTERS else f"{cell[:_SAMPLE_CHARACTERS]} {cell[-1]}"


def _is_not_text(cell: str) -> bool:
    """Numbers, dates, ids, links and nested data."""
    if isinstance(cell, Nested) or _NESTED.fullmatch(cell.strip()):
        return True
    return cell.isascii() and bool(_MACHINE_MADE.search(cell)) and not _WORD.search(cell)


def _string_fields(cell: str) -> list[str]:
    record = json.loads(cell) if isinstance(cell, Nested) else None
    fields = record.items() if isinstance(record, dict) else ()
    return [key for key, value in fields if isinstance(value, str) and not key.isdigit()]
