"""Which tokens of a Doc are words, function words and content words."""

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import POS
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, Span

from .kinds import ARCHAIC, FUNCTION, NO_WORD, read_kinds
from .texts import read_attributes

Mask = NDArray[np.bool_]

CONTENT_POS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})
_IS_CONTENT_POS = np.isin(np.arange(max(POS_IDS.values()) + 1), [POS_IDS[p] for p in CONTENT_POS])


def word_mask(tokens: Doc | Span) -> Mask:
    """The tokens that hold a word: a letter or digit in no address, handle, emoticon or markup."""
    return read_kinds(tokens) > NO_WORD


def function_word_mask(tokens: Doc | Span) -> Mask:
    """The words on the closed list, whatever their tags. Outside English, spaCy's stop words."""
    kinds = read_kinds(tokens)
    return (kinds > NO_WORD) & (kinds <= FUNCTION)


def content_word_mask(tokens: Doc | Span) -> Mask:
    """Nouns, verbs, adjectives and adverbs: by their tags if they have any, else by the list."""
    kinds, tags = read_kinds(tokens), read_attributes(tokens, POS)[0]
    return np.where(tags, _IS_CONTENT_POS[tags] & (kinds > ARCHAIC), kinds > FUNCTION)


def runs_of(mask: Mask) -> list[tuple[int, int]]:
    """The (start, end) of each stretch of tokens that a mask picks."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
