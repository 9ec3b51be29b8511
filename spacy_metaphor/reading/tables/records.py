"""JSON and JSON Lines."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TextIO

from ...errors import InputError
from ..opening import without_surrogates
from .columns import ASK, MissingColumn, Row, as_cell, find_column

_TOO_DEEP = "its JSON is nested too deeply to read."


def read_json_lines(lines: Iterable[str], names: Sequence[str]) -> Iterator[Row]:
    records = (_parse_line(line, number) for number, line in enumerate(lines, 1) if line.strip())
    return _as_rows(records, names)


def _parse_line(line: str, number: int) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except ValueError:
        record = None
    if not isinstance(record, dict):
        raise InputError(f"line {number} is not one whole JSON object, as JSON Lines needs.")
    return record


def read_json(file: TextIO, names: Sequence[str]) -> Iterator[Row]:
    """An array of objects or of strings, alone or in a wrapper such as {"data": [...]}."""
    try:
        value = json.load(file)
    except RecursionError as error:
        raise InputError(_TOO_DEEP) from error
    except ValueError as error:
        if getattr(error, "msg", "") != "Extra data":
            raise InputError(f"it is not valid JSON ({error}).") from error
        file.seek(0)  # JSON Lines is often named .json.
        return read_json_lines(file, names)
    items = _unwrap(value, names) if isinstance(value, dict) else value
    if not isinstance(items, list) or not all(isinstance(item, dict | str) for item in items):
        raise InputError("its JSON is not an array of objects or of strings.")
    return _as_rows(({names[0]: item} if isinstance(item, str) else item for item in items), names)


def _unwrap(wrapper: dict[str, Any], names: Sequence[str]) -> list[Any]:
    """The records that an object wraps, or the object as the only record."""
    arrays = {
        key: value
        for key, value in wrapper.items()
        if isinstance(value, list) and value and isinstance(value[0], dict)
    }
    named = [key for key in arrays if find_column(arrays[key][0], names)]
    if isinstance(wrapper.get(own := find_column(wrapper, names) or ""), str):
        # An API's {"message": "Found 2", "data": [...]} is no text of its own.
        if named and not find_column([own], names[:1]):
            raise InputError(f"the texts could be in {own} or in the rows of {named[0]}. {ASK}")
        return [wrapper]
    if len(named) > 1:
        raise InputError(f"its rows could be in {' or '.join(named)}. Save one array alone.")
    return arrays[(named or list(arrays))[0]] if arrays else [wrapper]


def _as_rows(records: Iterable[dict[str, Any]], names: Sequence[str]) -> Iterator[Row]:
    paths = [name for name in names if "." in name]
    keys: dict[str, None] = {}
    try:
        for record in records:
            for path in paths:
                _lift(record, path)
            keys.update(dict.fromkeys(record))
            yield {without_surrogates(key): as_cell(value) for key, value in record.items()}
    except RecursionError as error:
        raise InputError(_TOO_DEEP) from error
    if keys and not find_column(keys, names):
        raise MissingColumn(names, keys)


def _lift(record: dict[str, Any], path: str) -> None:
    """Make a column of a nested field, such as content.rendered."""
    *parents, last = path.split(".")
    holder: Any = record
    for key in parents:
        holder = holder.get(key) if isinstance(holder, dict) else None
    if isinstance(holder, dict) and last in holder:
        record[path] = holder.pop(last)
