"""Measures over arrays with one value a token."""

import numpy as np
from numpy.typing import NDArray

from ..components.scorers import Confusion, Flags

CALIBRATION_BINS = 15


def classification_scores(flagged: Flags, truth: Flags) -> dict[str, float | None]:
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


def calibration_error(scores: NDArray[np.floating], truth: Flags) -> float | None:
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
