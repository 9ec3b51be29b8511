"""MWEs as one tag a word: outside, a first word with its category, or a later word.

A later word joins the nearest first word before it in its sentence, which allows gaps.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from ..errors import InputError
from ..schema import MWE_CATEGORIES as CATEGORIES
from ..words.hyphens import is_tail
from .sentences import sentence_starts

OUTSIDE, LATER, FIRST = 0, 1, 2
TAG_COUNT = FIRST + len(CATEGORIES)
MAX_GAP = 8


def encode_tags(length: int, mwes: Iterable[tuple[Sequence[int], str]]) -> NDArray[np.intp]:
    """Tag each token. Of two MWEs that interlock or share a word, the earlier is kept."""
    tags = np.full(length, OUTSIDE, dtype=np.intp)
    free_from = 0
    for indices, category in sorted(mwes):
        if category not in CATEGORIES:
            raise InputError(f'"{category}" is no MWE category. Use {", ".join(CATEGORIES)}.')
        if len(indices) > 1 and indices[0] >= free_from:
            tags[list(indices)] = LATER
            tags[indices[0]] = FIRST + CATEGORIES.index(category)
            free_from = indices[-1] + 1
    return tags


def decode_tags(
    doc: Doc, probabilities: NDArray[np.float32], words: NDArray[np.bool_]
) -> list[tuple[list[int], str, float]]:
    """The (token indices, category, score) of each MWE, from each token's tag probabilities."""
    inside = 1 - probabilities[:, OUTSIDE]
    tagged = ((inside > 0.5) & words).nonzero()[0]
    if len(tagged) < 2:
        return []
    ranks = words.cumsum()
    # Only a mark ends a sentence, and few expressions have one in a gap.
    starts = cache(lambda: sentence_starts(doc))

    groups: list[list[int]] = []
    for i in tagged.tolist():
        if probabilities[i, FIRST:].sum() > probabilities[i, LATER] and not is_tail(doc, i):
            groups.append([i])
        elif groups:
            before = groups[-1][-1]
            apart = ranks[i] - ranks[before]
            if apart <= MAX_GAP + 1 and (
                apart == i - before or bisect_right(starts(), before) == bisect_right(starts(), i)
            ):
                groups[-1].append(i)
    return [
        (group, CATEGORIES[probabilities[group[0], FIRST:].argmax()], float(inside[group].mean()))
        for group in groups
        if not all(is_tail(doc, i) for i in group[1:])
    ]
