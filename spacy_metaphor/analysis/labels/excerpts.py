"""A document's text, rebuilt from the excerpts in a sheet, so that its file isn't needed."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...errors import InputError
from ...reading.tables import Row

_THOUSANDS = re.compile(r"[,.\s'](?=\d{3}\b)")  # Offsets are whole, so "1.007" is 1,007.


class Offsets(NamedTuple):
    start: int
    end: int
    context_start: int
    context_end: int

    def moved(self, shift: int) -> "Offsets":
        return Offsets(*(offset + shift for offset in self))


def require_columns(row: Row, *names: str) -> None:
    if missing := [name for name in ("source", *Offsets._fields, *names) if name not in row]:
        raise InputError(
            f"it lacks the columns {', '.join(missing)}. Keep those that `annotate` wrote."
        )


def parse_offsets(row: Row, place: str) -> Offsets:
    try:
        at = Offsets(
            *(
                int(float(_THOUSANDS.sub("", row[name]).replace(",", ".")))
                for name in Offsets._fields
            )
        )
    except (ValueError, OverflowError):
        at = Offsets(-1, -1, -1, -1)
    if (
        not 0
        <= at.context_start
        <= at.start
        < at.end
        <= at.context_end
        <= at.context_start + 100_000
    ):
        raise InputError(f"{place} has damaged offsets. Keep {', '.join(at._fields)} as written.")
    return at


def lay_out(excerpts: Iterable[Offsets]) -> tuple[list[str], dict[Offsets, Offsets]]:
    """Blank characters to write the excerpts on, and where each excerpt lies among them."""
    characters: list[str] = []
    places, reached, shift = {}, 0, 0
    for at in sorted(excerpts, key=lambda at: at.context_start):
        if at.context_start > reached:  # Text that no row shows becomes a paragraph break.
            characters += "\n\n" if characters else ""
            shift = len(characters) - at.context_start
        reached = max(reached, at.context_end)
        characters += " " * (reached + shift - len(characters))
        places[at] = at.moved(shift)
    return characters, places
