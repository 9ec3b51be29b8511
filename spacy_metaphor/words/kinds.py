"""What each token is by its spelling. Every Doc is read several times, so this must be quick."""

from functools import lru_cache
from itertools import filterfalse

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IS_STOP, ORTH
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from .function_words import ARCHAIC_WORDS, FUNCTION_WORDS, THOU_VERBS
from .parts import is_joined, split_token
from .texts import read_attributes, visible_texts

# In rising order: a token that holds several words takes their highest.
NO_WORD, _THOU, ARCHAIC, FUNCTION, _THOU_VERB, _OTHER = range(6)
_KINDS = (
    dict.fromkeys(FUNCTION_WORDS, FUNCTION)
    | dict.fromkeys(ARCHAIC_WORDS, ARCHAIC)
    | dict.fromkeys(THOU_VERBS, _THOU_VERB)
    | {"thou": _THOU}
)
# A token's code is its kind, in the low bits, and three flags.
_KIND_BITS, _JOINED, _MAY_START_MARKUP, _MERGED = 7, 8, 16, 32
_MAX_CODES = 100_000

# By the hash of a token's text, which spares decoding the text.
_codes: dict[int, int] = {}


def is_english(vocab: Vocab) -> bool:
    """Stored Docs may be opened with a bare `Vocab()`, which names no language."""
    return vocab.lang in ("en", "", None)


def read_kinds(tokens: Doc | Span) -> NDArray[np.integer]:
    codes = _read_codes(tokens)
    if max(codes, default=0) >= _MAY_START_MARKUP:
        codes = bytes(map(_code_of, visible_texts(tokens)))
    kinds = np.frombuffer(codes, np.uint8) & _KIND_BITS
    if not is_english(tokens.vocab):
        return np.where(read_attributes(tokens, IS_STOP)[0], FUNCTION, _OTHER) * (kinds > NO_WORD)
    for i in (kinds == _THOU_VERB).nonzero()[0].tolist():
        if _THOU in kinds[max(0, i - 1) : i + 2]:
            kinds[i] = ARCHAIC
    return kinds


def find_joined(doc: Doc) -> list[int]:
    """The tokens that hold more than a word, as written."""
    return (np.frombuffer(_read_codes(doc), np.uint8) & _JOINED).nonzero()[0].tolist()


def has_merged(doc: Doc) -> bool:
    """Whether any token has a space inside it, which only a merge gives it."""
    return max(_read_codes(doc), default=0) >= _MERGED


def _read_codes(tokens: Doc | Span) -> bytes:
    global _codes
    if len(_codes) > _MAX_CODES:
        _codes = {}  # Not cleared, since another thread may be reading it.
    codes, keys = _codes, read_attributes(tokens, ORTH)[0].tolist()
    for key in filterfalse(codes.__contains__, keys):
        codes[key] = _code_of(tokens.vocab.strings[key])
    return bytes(map(codes.__getitem__, keys))


@lru_cache(maxsize=2**16)
def _code_of(text: str) -> int:
    words = (part.text.lower().replace("’", "'") for part in split_token(text) if part.is_word)
    kind = max((_KINDS.get(word, _OTHER) for word in words), default=NO_WORD)
    flags = _JOINED * is_joined(text) + _MERGED * (len(text.split()) > 1)
    return kind + flags + _MAY_START_MARKUP * any(c in text for c in "<&\\")
