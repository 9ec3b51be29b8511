"""Which phrases and idioms are one figure. By their ranges, for Docs and saved findings."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple


class Figure(NamedTuple):
    """A figurative expression, with the indices of the phrase and the idiom that describe it."""

    start: int
    end: int
    phrase: int | None
    idiom: int | None


def join_figures(
    phrases: Sequence[tuple[int, int, float]], idioms: Sequence[tuple[int, int]]
) -> list[Figure]:
    """Each expression once, in order.

    phrases: (start, end, score). idioms: (start, end), in order. Both in tokens or in characters.
    An idiom takes in the phrases that overlap it, and the one that scores highest describes it.
    A phrase that runs across several idioms gives way to them.
    """
    figures = [Figure(start, end, None, i) for i, (start, end) in enumerate(idioms)]
    starts = [start for start, _ in idioms]
    reach = list(accumulate((end for _, end in idioms), max))
    for i, (start, end, score) in enumerate(phrases):
        near = range(bisect_left(reach, start + 1), bisect_left(starts, end))
        overlapped = [j for j in near if idioms[j][1] > start]
        if not overlapped:
            figures.append(Figure(start, end, i, None))
        elif len(overlapped) == 1:
            first, last, best, idiom = figures[overlapped[0]]
            best = i if best is None or score > phrases[best][2] else best
            figures[overlapped[0]] = Figure(min(first, start), max(last, end), best, idiom)
    return sorted(figures, key=lambda figure: figure[:2])
