"""Measures over arrays with one value a token, and their 95% intervals.

The intervals are by the percentile bootstrap. Whole Docs are drawn: their words go together.
"""

import numpy as np
from numpy.typing import NDArray

from ..components.scorers import Confusion
from ..schema import Mask
from .predictions import Table

CALIBRATION_BINS = 15
DRAWS = 1000
Interval = list[float] | None


def classification_scores(flagged: Mask, truth: Mask) -> dict[str, float | None]:
    """P, R and F1 are the metaphor class's. `count_ratio` is predicted over true metaphors."""
    counts = Confusion.of(flagged, truth)
    return {
        "tokens": len(truth),
        "metaphors": int(truth.sum()),
        **counts.metaphors.to_dict(),
        "accuracy": counts.accuracy,
        "macro_f": counts.macro_f,
        "count_ratio": float(flagged.sum() / truth.sum()) if truth.any() else None,
    }


def calibration_error(scores: NDArray[np.floating], truth: Mask) -> float | None:
    """The gap between score and share of metaphors, averaged over bins of equal width."""
    if not len(scores):
        return None
    bins = np.minimum((scores * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, weights=scores - truth)).sum() / len(scores))


def spearman(a: NDArray[np.floating], b: NDArray[np.floating]) -> float | None:
    """Rank correlation, with tied values sharing their mean rank. None if either is constant."""
    if min(len(np.unique(a)), len(np.unique(b))) < 2:
        return None
    return float(np.corrcoef(_ranks(a), _ranks(b))[0, 1])


def _ranks(values: NDArray[np.floating]) -> NDArray[np.floating]:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[places]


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
