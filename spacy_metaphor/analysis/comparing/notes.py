"""What a reader of the table should know, though it stops nothing."""

from collections.abc import Iterator

from ...reading.documents import Document
from ...reading.metadata import Metadata
from ...reading.tables import find_column
from ..grouping import NONE, Column, Timeline
from ..wording import counted
from .rows import Table
from .statistics import FEWEST_UNITS
from .tally import Tally, label_of

_NAMES_SHOWN = 5


def notes_on(table: Table, metadata: Metadata | None) -> Iterator[str]:
    tally, groups = table.tally, table.groups
    yield from _missing_values(tally)
    units = f'values of "{tally.cluster.name}"' if tally.cluster else "documents"
    wordless = [key for key in tally.groups if key not in groups]
    hitless = [key for key in groups if not groups[key].counts]
    small = [key for key in groups if groups[key].units < FEWEST_UNITS]
    hit = "metaphor" if tally.count in ("all", "lemma") else tally.count
    for what, names in (
        ("Empty groups, left out because their documents have no words", map(label_of, wordless)),
        ("Empty groups, which the metadata names but no document is in", _unread(tally, metadata)),
        (f"Groups in which no {hit} was found", map(label_of, hitless)),
        (f"Groups with no interval, having under {FEWEST_UNITS} {units}", map(label_of, small)),
        ("Named by --only, but never found", table.unseen),
    ):
        if listed := list(names):
            more = "; …" * (len(listed) > _NAMES_SHOWN)
            yield f"{what} ({len(listed):,}): {'; '.join(listed[:_NAMES_SHOWN])}{more}"
    if tally.axes and len(groups) == 1:
        yield f"There is only one group, {label_of(next(iter(groups)))}, so there is no keyness."
    if len(groups) > 1 and len(table.filled) < len(table.items):
        items = counted(len(table.filled), tally.count)
        yield f"Counts of 0 are rows only for the commonest {items}."


def _missing_values(tally: Tally) -> Iterator[str]:
    for i, axis in enumerate(tally.axes):
        if isinstance(axis, Timeline):
            yield from (f'The column "{axis.name}" is ambiguous. {doubt}' for doubt in axis.doubts)
        missing = sum(g.documents for key, g in tally.groups.items() if key[i].label == NONE)
        if missing:
            what = "no date that fits the periods" if isinstance(axis, Timeline) else "no value"
            documents = counted(missing, "document")
            yield f'The group {NONE} is {documents} with {what} in "{axis.name}".'
    if tally.cluster and tally.unclustered:
        documents = counted(tally.unclustered, "document")
        yield f'With no value in "{tally.cluster.name}", so each its own cluster: {documents}.'


def _unread(tally: Tally, metadata: Metadata | None) -> Iterator[str]:
    for i, axis in enumerate(tally.axes):
        if metadata and isinstance(axis, Column):
            cells = (row.get(find_column(row, [axis.name]) or "") for row in metadata.rows)
            named = {axis.of(Document("", "", {axis.name: cell})) for cell in cells if cell}
            missing = named - {key[i] for key in tally.groups}
            yield from sorted(str(value.label) for value in missing if value.label != NONE)
