"""Which tokens are words, function words and content words. Every Doc is asked, so it is quick."""

from functools import lru_cache
from itertools import filterfalse

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IS_STOP, ORTH, POS
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from .function_words import ARCHAIC_WORDS, FUNCTION_WORDS, THOU_VERBS
from .parts import is_joined, split_token
from .texts import read_attributes, visible_texts

Mask = NDArray[np.bool_]

CONTENT_POS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})
_IS_CONTENT_POS = np.isin(np.arange(max(POS_IDS.values()) + 1), [POS_IDS[p] for p in CONTENT_POS])

# In rising order: a token that holds several words takes their highest.
NO_WORD, _THOU, ARCHAIC, FUNCTION, _THOU_VERB, _OTHER = range(6)
_KINDS = (
    dict.fromkeys(FUNCTION_WORDS, FUNCTION)
    | dict.fromkeys(ARCHAIC_WORDS, ARCHAIC)
    | dict.fromkeys(THOU_VERBS, _THOU_VERB)
    | {"thou": _THOU}
)
# A token's code is its kind, in the low bits, and four flags.
_KIND_BITS, _JOINED, _MAY_START_MARKUP, _HYPHENATED, _SPACED = 7, 8, 16, 32, 64
_MAX_CODES = 100_000

# By the hash of a token's text, which spares decoding the text.
_codes: dict[int, int] = {}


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
    """Whether any token has a space inside it, or a hyphen at which spaCy would have cut it."""
    return max(_read_codes(doc), default=0) >= (_HYPHENATED if is_english(doc.vocab) else _SPACED)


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
    flags = _JOINED * is_joined(text) + _SPACED * (len(text.split()) > 1)
    flags += _HYPHENATED * ("-" in text and all(map(str.isalpha, text.split("-"))))
    return kind + flags + _MAY_START_MARKUP * any(c in text for c in "<&\\")
