"""Cutting a run of words into windows that end where sentences end."""

import random
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

Window = tuple[int, int]

# In pieces. No window is longer, and a sentence that is longer is cut.
MAX_SENTENCE = 256


def cut_windows(
    offsets: Sequence[int], starts: Iterable[int], sizes: Iterator[int], *, limit: int
) -> list[Window]:
    """Cover every word exactly once with (start, end) windows of whole sentences.

    offsets: where each word begins, in pieces, and last of all the total.
    starts: the words that begin a sentence.
    sizes: how many pieces each window in turn should hold. It always takes one sentence.
    limit: a sentence with more pieces than this is cut into even parts.
    """
    words = len(offsets) - 1
    bounds = [0]
    for start, end in pairwise(sorted({0, *starts, words})):
        length = offsets[end] - offsets[start]
        parts = -(-length // limit)
        middles = (offsets[start] + length * part // parts for part in range(1, parts))
        bounds += sorted({bisect_left(offsets, at, start, end) for at in middles} | {end})

    positions = [offsets[bound] for bound in bounds]
    windows = []
    first, last = 0, len(bounds) - 1
    while first < last:
        size = next(sizes)
        left = positions[last] - positions[first]
        # Stretch rather than leave the text's last few words without neighbours.
        reach = left if left <= min(size * 1.3, limit) else min(size, limit)
        end = max(first + 1, bisect_right(positions, positions[first] + reach) - 1)
        windows.append((bounds[first], bounds[end]))
        first = end
    return windows


def varied_sizes(size: int) -> Iterator[int]:
    """Sizes to train on: four in ten windows are a lone sentence, as users' texts often are."""
    while True:
        yield 0 if random.random() < 0.4 else random.randint(size // 3, size * 5 // 4)
