"""Rates, their 95% intervals, and keyness. The report's scripts recompute the same interval."""

from collections.abc import Sequence
from functools import cache
from math import exp, lgamma, log, log2, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

PER = 10_000
FEWEST_UNITS = 5
# Student's t at 97.5% as a series in 1 / degrees of freedom: within 0.001 from 4 degrees.
_T_SERIES = (1.95996, 2.37227, 2.8225, 2.55585, 1.58953)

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

    With few hits that is too narrow, so it is widened to hold the exact Poisson interval.
    """

    def __init__(self, words: Integers, cells: Cells) -> None:
        """`words` is each unit's, and holds no 0."""
        self._words = int(words.sum())
        self._intervals: dict[int, Interval] | None = None
        n = len(words)
        if n < FEWEST_UNITS:
            return
        items, at = np.unique(cells.items, return_inverse=True)
        counts = np.bincount(at, cells.counts).astype(int)
        rates = counts / self._words
        left = self._words - words
        u, v = words / left, cells.counts / left[cells.units]
        moves = rates * u.sum() - np.bincount(at, v)
        squares = rates**2 * (u @ u) + np.bincount(at, v * (v - 2 * rates[at] * u[cells.units]))
        error = np.sqrt((n - 1) / n * np.maximum(squares - moves**2 / n, 0))
        margin = error * sum(term / (n - 1) ** i for i, term in enumerate(_T_SERIES))
        exact = (
            np.array(list(map(poisson_interval, counts.tolist()))).reshape(-1, 2).T / self._words
        )
        ends = np.minimum(rates - margin, exact[0]), np.maximum(rates + margin, exact[1])
        lows, highs = ((PER * end.clip(0, 1)).tolist() for end in ends)
        self._intervals = dict(zip(items.tolist(), zip(lows, highs, strict=True), strict=True))

    def interval(self, item: int) -> Interval | None:
        if self._intervals is None:
            return None
        return self._intervals.get(item) or (
            0.0,
            PER * min(poisson_interval(0)[1] / self._words, 1.0),
        )


def interval(counts: Sequence[int], words: Sequence[int]) -> Interval | None:
    """For one item, from each unit's count and words. None if too few units have words."""
    sizes = np.array(words, np.int64)
    hits = np.array(counts, np.int64)[sizes > 0]
    (units,) = hits.nonzero()
    return Jackknife(sizes[sizes > 0], Cells(units, np.zeros_like(units), hits[units])).interval(0)


@cache
def poisson_interval(count: int) -> Interval:
    """Garwood's exact interval for the mean of a count."""
    return _mean_at(count - 1, 0.975, -1.96) if count else 0.0, _mean_at(count, 0.025, 1.96)


def _mean_at(k: int, p: float, z: float) -> float:
    """The mean at which k or fewer has probability p: Newton's method, from Byar's estimate."""
    a = k + 1
    mean = a * (1 - 1 / (9 * a) + z / (3 * sqrt(a))) ** 3
    fewer = np.arange(k, max(k - 10 * sqrt(a) - 10, 0), -1)
    for _ in range(6):
        exactly_k = exp(k * log(mean) - mean - lgamma(a))
        mean += 1 + float(np.cumprod(fewer / mean).sum()) - p / exactly_k
    return mean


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
