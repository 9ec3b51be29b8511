"""Who uses which metaphors: rates by group or over time, as a table and a figure.

records ─► counts by group ─► rows, with intervals and keyness ─► CSV, terminal or figure
           tally.py           rows.py, statistics.py              comparison.py, figures/
"""

from collections.abc import Sequence
from pathlib import Path

from ...errors import InputError
from ..counting import Counting
from ..grouping import Column, check_grouping, read_axes
from ..settings import Settings
from ..study import Inputs, Progress, Study, as_collection
from .comparison import Comparison
from .notes import notes_on
from .rows import Table
from .tally import Tally

__all__ = ["Comparison", "compare"]


def compare(
    inputs: Inputs,
    by: str | Sequence[str] = (),
    count: str = "domain",
    *,
    unit: str | None = None,
    where: str | Sequence[str] = (),
    bins: str | int | None = None,
    cluster: str | None = None,
    only: str | Sequence[str] = (),
    settings: Settings | None = None,
    metadata: str | Path | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Count domains, mappings, targets, words, phrases or idioms in each group of documents.

    inputs: a collection, paths of texts, or paths of JSONL that `annotate` wrote.
    by: one column or two. Dates are cut into `bins`: a number of years, "month" and so on.
    unit: "phrases" or "words", where either could be counted.
    where: conditions that a document must meet, such as "party=Whig,Federalist".
    cluster: the column whose values are the intervals' units, in place of documents.
    only: the items to keep, as a list or between commas.
    metadata, encoding: for paths. A collection has been read with its own.
    """
    by = [by] if isinstance(by, str) else list(by)
    bins = check_grouping(by, bins)
    collection, settings = as_collection(inputs, metadata, encoding), settings or Settings()
    study = Study(collection, settings, where)
    counting = Counting(study.provenance, count, unit, only)
    axes = read_axes(by, bins, study.documents)
    tally = Tally(counting, axes, Column(cluster, collection) if cluster else None)
    for record in study.records(progress):
        tally.add(record)
    if not any(group.words for group in tally.groups.values()):
        raise InputError("Every group is empty: no document has any words.")
    table = Table(tally, study.provenance, study.documents.where)
    notes = [*notes_on(table, None if where else collection.metadata), *study.filters.notes]
    return Comparison(table, notes + counting.notes, [*collection.files, *settings.files])
