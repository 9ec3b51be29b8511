"""Which tokens of a Doc are words, function words and content words."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import POS
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, Span, Token

from .function_words import ARCHAIC_WORDS, FUNCTION_WORDS, THOU_VERBS
from .parts import holds_word, split_token
from .texts import visible_texts

Mask = NDArray[np.bool_]

CONTENT_POS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})
_IS_CONTENT_POS = np.isin(np.arange(max(POS_IDS.values()) + 1), [POS_IDS[p] for p in CONTENT_POS])

# What a token is by its spelling alone. One that holds several words takes their highest.
_NO_WORD, _THOU, _ARCHAIC, _FUNCTION, _THOU_VERB, _OTHER = range(6)
_KINDS = (
    dict.fromkeys(FUNCTION_WORDS, _FUNCTION)
    | dict.fromkeys(ARCHAIC_WORDS, _ARCHAIC)
    | dict.fromkeys(THOU_VERBS, _THOU_VERB)
    | {"thou": _THOU}
)
# How many tokens either side are read to judge one token: enough for an HTML tag.
_REACH = 50


def word_mask(tokens: Doc | Span) -> Mask:
    """The tokens that hold a word: letters or digits that are no address, handle or markup."""
    return np.fromiter(map(holds_word, visible_texts(tokens)), dtype=bool, count=len(tokens))


scorable_mask = word_mask


def function_word_mask(tokens: Doc | Span) -> Mask:
    """The words on the closed list, whatever their tags."""
    kinds = _read_kinds(tokens)
    return (kinds > _NO_WORD) & (kinds <= _FUNCTION)


def content_word_mask(tokens: Doc | Span) -> Mask:
    """Nouns, verbs, adjectives and adverbs: by their tags if they have any, else by the list."""
    kinds, tags = _read_kinds(tokens), tokens.to_array([POS]).ravel()
    return np.where(tags, _IS_CONTENT_POS[tags] & (kinds > _ARCHAIC), kinds > _FUNCTION)


def _read_kinds(tokens: Doc | Span) -> NDArray[np.int8]:
    kinds = np.fromiter(map(_kind_of, visible_texts(tokens)), dtype=np.int8, count=len(tokens))
    for i in np.flatnonzero(kinds == _THOU_VERB).tolist():
        if _THOU in kinds[max(0, i - 1) : i + 2]:
            kinds[i] = _ARCHAIC
    return kinds


@lru_cache(maxsize=2**16)
def _kind_of(text: str) -> int:
    words = (part.text.lower().replace("’", "'") for part in split_token(text) if part.is_word)
    return max((_KINDS.get(word, _OTHER) for word in words), default=_NO_WORD)


def is_word(token: Token) -> bool:
    """For a lone token. For many, `word_mask` is far quicker."""
    start = max(0, token.i - _REACH)
    return bool(word_mask(token.doc[start : token.i + _REACH])[token.i - start])


def is_content_word(token: Token) -> bool:
    start = max(0, token.i - 1)
    return bool(content_word_mask(token.doc[start : token.i + 2])[token.i - start])


def runs_of(mask: Mask) -> list[tuple[int, int]]:
    """The (start, end) of each stretch of tokens that a mask picks."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
