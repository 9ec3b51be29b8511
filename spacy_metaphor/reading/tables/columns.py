"""Columns' names, and cells as text."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from ...errors import InputError
from ..opening import without_surrogates

Row = dict[str, str]
ASK = "Name the column of texts with --text-column."


class Nested(str):
    """A cell that was a JSON object or array, and not a text."""


class MissingColumn(InputError):
    def __init__(self, names: Sequence[str], found: Iterable[str]) -> None:
        top = " / ".join(name[:40] for name in islice(filter(str.strip, found), 40))
        wanted = names[0] if len(names) == 1 else f"{names[0]} or the like"
        super().__init__(f"it has no column named {wanted} (found: {top}).")


def fold(name: str) -> str:
    """A column's name, whatever its letter case and the way its words are joined."""
    return "_".join(name.casefold().replace("_", " ").replace("-", " ").split())


def find_column(columns: Iterable[str], names: Sequence[str]) -> str | None:
    """The column that has the earliest of `names`."""
    folded = {fold(column): column for column in columns}
    return next((folded[name] for name in _fold_all(tuple(names)) if name in folded), None)


@lru_cache(maxsize=16)
def _fold_all(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(fold, names))


def as_cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list | dict):
        return Nested(without_surrogates(json.dumps(value, ensure_ascii=False)))
    return without_surrogates(str(value))
