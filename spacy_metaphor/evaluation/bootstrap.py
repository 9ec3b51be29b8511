"""95% intervals by the percentile bootstrap. Whole Docs are drawn: their words go together."""

import numpy as np
from numpy.typing import NDArray

from .predictions import Table

DRAWS = 1000
Interval = list[float] | None


def intervals(table: Table) -> dict[str, Interval]:
    """For P, R and F1. None if there is only one Doc to draw."""
    return {name: _interval(table, values) for name, values in _resample(table).items()}


def f_difference(table: Table, other: Table) -> Interval:
    """For the first F1 less the second, on the same items. Both get the same draws."""
    return _interval(table, _resample(table)["f"] - _resample(other)["f"])


def _resample(table: Table) -> dict[str, NDArray[np.floating]]:
    _, docs = np.unique(table.doc, return_inverse=True)
    columns = (table.flagged & table.truth, table.flagged, table.truth)
    counts = np.column_stack([np.bincount(docs, column) for column in columns])
    size, random = len(counts), np.random.default_rng(0)
    draws = (np.bincount(random.integers(size, size=size), minlength=size) for _ in range(DRAWS))
    hits, flagged, true = np.array([times @ counts for times in draws]).T
    return {
        "p": hits / np.maximum(flagged, 1),
        "r": hits / np.maximum(true, 1),
        "f": 2 * hits / np.maximum(flagged + true, 1),
    }


def _interval(table: Table, values: NDArray[np.floating]) -> Interval:
    return np.quantile(values, [0.025, 0.975]).tolist() if len(np.unique(table.doc)) > 1 else None
