"""Who uses which metaphors: rates by group or over time, as a table and a figure.

texts or saved JSONL ─► counts by group ─► rows ────► CSV, terminal or figure
scored.py, saved.py     tally.py           rows.py    comparison.py, terminal.py, figures/
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...errors import InputError
from ...reading.collection import Collection
from ...reading.metadata import Metadata
from ..records import is_saved
from ..settings import Settings
from .comparison import Comparison
from .grouping import Column, check_grouping, read_axes
from .notes import notes_on
from .rows import Table
from .saved import Saved
from .selection import Selection
from .tally import ITEMS, Tally

if TYPE_CHECKING:
    from .scored import Scored

__all__ = ["Comparison", "are_saved", "compare"]


def compare(
    inputs: Collection | str | Path | Iterable[str | Path],
    by: str | Sequence[str] = (),
    count: str = "domain",
    *,
    where: str | Sequence[str] = (),
    bins: str | int | None = None,
    cluster: str | None = None,
    only: str | Sequence[str] = (),
    settings: Settings | None = None,
    metadata: str | Path | None = None,
    encoding: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> Comparison:
    """Count domains, lemmas, phrases, idioms or all metaphors in each group of documents.

    inputs: a collection, paths of texts, or paths of JSONL that `annotate` wrote.
    by: one column or two. Dates are cut into `bins`: a number of years, "month" and so on.
    where: conditions that a document must meet, such as "party=Whig,Federalist".
    cluster: the column whose values are the intervals' units, in place of documents.
    only: the items to keep, as a list or between commas.
    metadata, encoding: for paths. A collection has been read with its own.
    """
    count = count.lower().removesuffix("s")
    if count not in ITEMS:
        raise InputError(f"--count is one of {', '.join(ITEMS)}; not {count}.")
    only = [name.strip() for name in (only.split(",") if isinstance(only, str) else only) if name]
    if only and count == "all":
        raise InputError("--only chooses among domains, lemmas, phrases or idioms, not all.")
    by = [by] if isinstance(by, str) else list(by)
    bins = check_grouping(by, bins)
    source = _open(inputs, settings or Settings(), metadata, encoding, progress)
    selection = Selection(source.documents, [where] if isinstance(where, str) else where)
    axes = read_axes(by, bins, selection)
    tally = Tally(count, axes, Column(cluster, source.documents) if cluster else None)
    source.feed(count, selection, tally.add)
    tally.end_document()
    if not any(group.words for group in tally.groups.values()):
        raise InputError("Every group is empty: no document has any words.")
    if source.topic:
        source.topic.require_hits()
    table = Table(tally, only, has_topic=source.provenance.about is not None)
    notes = list(notes_on(table, None if where else source.metadata, source.topic))
    return Comparison(table, source.provenance, selection.where, notes, source.files)


def are_saved(paths: Sequence[Path]) -> bool:
    """Whether the paths are `annotate`'s JSONL, and not texts. A mixture is refused."""
    kinds = {is_saved(path): path for path in paths}
    if len(kinds) > 1:
        raise InputError(
            f"{kinds[True]} holds saved findings, but {kinds[False]} does not. "
            "Give texts or saved .jsonl files, not both."
        )
    return True in kinds


def _open(
    inputs: Collection | str | Path | Iterable[str | Path],
    settings: Settings,
    metadata: str | Path | None,
    encoding: str | None,
    progress: Callable[[int], object] | None,
) -> "Saved | Scored":
    if not isinstance(inputs, Collection):
        paths = list(map(Path, [inputs] if isinstance(inputs, str | Path) else inputs))
        if are_saved(paths):
            return Saved(paths, settings, Metadata(Path(metadata), encoding) if metadata else None)
        inputs = Collection.read(paths, metadata=metadata, encoding=encoding)
        if inputs.errors:
            advice = "To go on without them, pass Collection.read(...) in place of the paths."
            raise InputError("\n".join([*inputs.errors, advice]))
    elif metadata:
        raise InputError("A collection has its columns already: give metadata to Collection.read.")
    from .scored import Scored  # It imports spaCy.

    return Scored(inputs, settings, progress)
