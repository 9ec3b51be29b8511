"""A batch of Docs as one run of tokens, so that short Docs cost no more than long ones."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import LOWER
from spacy.tokens import Doc

from ..words import word_mask
from .pieces import Ints
from .sentences import sentence_starts


class Tokens:
    """Each array has a value for every token, and is worked out when a head first reads it."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        self.strings = docs[0].vocab.strings
        self.starts: Ints = np.cumsum([0, *map(len, docs)])

    @cached_property
    def words(self) -> NDArray[np.bool_]:
        return np.concatenate([word_mask(doc) for doc in self.docs])

    @cached_property
    def lowers(self) -> NDArray[np.uint64]:
        return np.concatenate([doc.to_array(LOWER) for doc in self.docs])

    @cached_property
    def doc_of(self) -> Ints:
        return np.repeat(np.arange(len(self.docs)), np.diff(self.starts))

    @cached_property
    def sentence_of(self) -> Ints:
        opens = np.zeros(self.starts[-1], dtype=np.int64)
        pairs = zip(self.starts.tolist(), self.docs, strict=False)
        opens[[first + i for first, doc in pairs for i in sentence_starts(doc)]] = 1
        return opens.cumsum() - 1
