"""Rates, their 95% intervals, and keyness. The report's scripts recompute the same interval."""

from collections.abc import Sequence
from math import log, log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

PER = 10_000
FEWEST_UNITS = 5
# Student's t at 97.5% as a series in 1 / degrees of freedom: within 0.001 from 4 degrees.
_T_SERIES = (1.95996, 2.37227, 2.8225, 2.55585, 1.58953)
# The exact Poisson upper bound for a count of 0.
_UNSEEN = 3.689

Integers = NDArray[np.int64]
Interval = tuple[float, float]


class Cells(NamedTuple):
    """The counts that are not 0, with one entry for each unit and item."""

    units: Integers
    items: Integers
    counts: Integers


class Jackknife:
    """Intervals for one group's rates, by leaving out one unit (a document or cluster) at a time.

    Leaving out a unit of w words and c hits moves the rate R by (R w - c) / (W - w). Only the
    second term depends on the item, and it is mostly 0, so time is linear in the cells.
    """

    def __init__(self, words: Integers, cells: Cells) -> None:
        """`words` is each unit's, and holds no 0."""
        self._words = int(words.sum())
        self._intervals: dict[int, Interval] | None = None
        n = len(words)
        if n < FEWEST_UNITS:
            return
        items, at = np.unique(cells.items, return_inverse=True)
        rates = np.bincount(at, cells.counts) / self._words
        left = self._words - words
        u, v = words / left, cells.counts / left[cells.units]
        moves = rates * u.sum() - np.bincount(at, v)
        squares = rates**2 * (u @ u) + np.bincount(at, v * (v - 2 * rates[at] * u[cells.units]))
        error = np.sqrt((n - 1) / n * np.maximum(squares - moves**2 / n, 0))
        margin = error * sum(term / (n - 1) ** i for i, term in enumerate(_T_SERIES))
        lows, highs = ((PER * end.clip(0, 1)).tolist() for end in (rates - margin, rates + margin))
        self._intervals = dict(zip(items.tolist(), zip(lows, highs, strict=True), strict=True))

    def interval(self, item: int) -> Interval | None:
        if self._intervals is None:
            return None
        return self._intervals.get(item) or (0.0, PER * min(_UNSEEN / self._words, 1.0))


def interval(counts: Sequence[int], words: Sequence[int]) -> Interval | None:
    """For one item, from each unit's count and words. None if too few units have words."""
    sizes = np.array(words, np.int64)
    hits = np.array(counts, np.int64)[sizes > 0]
    (units,) = hits.nonzero()
    return Jackknife(sizes[sizes > 0], Cells(units, np.zeros_like(units), hits[units])).interval(0)


def log_ratio(count: int, words: int, other_count: int, other_words: int) -> float:
    """Hardie's (2014): each 1 doubles the rate. A count of 0 is taken as a half."""
    ratio = log2((count or 0.5) / words / ((other_count or 0.5) / other_words))
    # In a small group, that half would pass for overuse.
    return ratio if count and other_count else max(ratio, 0.0) if count else min(ratio, 0.0)


def log_likelihood(count: int, words: int, other_count: int, other_words: int) -> float:
    """Rayson and Garside's (2000)."""
    rate = (count + other_count) / (words + other_words)
    own = count and count * log(count / (words * rate))
    others = other_count and other_count * log(other_count / (other_words * rate))
    return max(0.0, 2.0 * (own + others))
