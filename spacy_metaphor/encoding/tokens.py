"""A batch of Docs as one run of tokens, so that short Docs cost little more than long ones."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import LOWER
from spacy.tokens import Doc
from thinc.types import Floats2d

from ..words.masks import FUNCTION, NO_WORD, read_kinds
from .sentences import sentence_starts


class Tokens:
    """Each array but `starts` has a value for every token. It holds on to no Doc."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.strings = docs[0].vocab.strings
        self.starts = np.cumsum([0, *map(len, docs)])
        self.doc_of = np.repeat(np.arange(len(docs)), np.diff(self.starts))
        self.lowers = np.concatenate([doc.to_array(LOWER) for doc in docs])
        kinds = np.concatenate([read_kinds(doc) for doc in docs])
        self.words, self.content_words = kinds > NO_WORD, kinds > FUNCTION
        opens = np.zeros(len(kinds), dtype=bool)
        firsts = zip(self.starts.tolist(), docs, strict=False)
        opens[[first + i for first, doc in firsts for i in sentence_starts(doc)]] = True
        self.sentence_of = opens.cumsum()

    def __len__(self) -> int:
        return len(self.words)

    def split(self, values: NDArray[Any]) -> list[NDArray[Any]]:
        """Each Doc's view of an array."""
        return [values[start:end] for start, end in pairwise(self.starts.tolist())]


def split_by_doc(rows: Floats2d, docs: Sequence[Doc]) -> list[Floats2d]:
    """Each Doc's view of a batch's rows, with no copy and no wait for the GPU."""
    return [rows[start:end] for start, end in pairwise(accumulate(map(len, docs), initial=0))]
