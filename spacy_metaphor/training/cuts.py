"""Cutting a reference Doc into passages to train on."""

import random
from collections.abc import Iterator
from itertools import count

from spacy.tokens import Doc

from ..components import gold
from ..encoding.sentences import sentence_starts
from ..encoding.windows import Window, cut_windows
from ..schema import Mask

_MAX_PASSAGE = 500


def passage_sizes(most: int) -> Iterator[int]:
    return (random.randint(most // 2, most) for _ in count())


def labelled_cuts(doc: Doc, labelled: Mask, sizes: Iterator[int]) -> list[Window]:
    """Passages of whole sentences and about `sizes` tokens, less those with no label."""
    cuts = cut_windows(range(len(doc) + 1), sentence_starts(doc), sizes, limit=_MAX_PASSAGE)
    return [(start, end) for start, end in cuts if labelled[start:end].any()]


def make_passage(doc: Doc, labels: gold.Labels, start: int, end: int) -> Doc:
    tokens = doc[start:end]
    words, spaces = [t.text for t in tokens], [bool(t.whitespace_) for t in tokens]
    starts: list[bool | int | None] = [t.is_sent_start for t in tokens]
    passage = Doc(doc.vocab, words, spaces, pos=[t.pos_ for t in tokens], sent_starts=starts)
    labels.between(start, end).write(passage)
    return passage
