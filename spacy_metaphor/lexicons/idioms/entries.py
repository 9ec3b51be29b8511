"""The package's idioms, and a user's own."""

from pathlib import Path
from typing import NamedTuple


class Entry(NamedTuple):
    form: str
    grade: str
    verbal: bool


def bundled_entries() -> list[Entry]:
    lines = Path(__file__).with_name("idioms.tsv").read_text("utf-8").splitlines()[1:]
    rows = (line.split("\t") for line in lines)
    return [Entry(form, grade, verbal == "1") for form, grade, verbal in rows]


def read_entries(): ...
