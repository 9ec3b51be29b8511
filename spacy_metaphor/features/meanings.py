"""What the head for meanings reads of each word and its neighbours."""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..encoding.pieces import Ints
from ..encoding.plain import plain_form
from ..encoding.tokens import Tokens
from ..lexicons.lists import WordLists
from ..schema import REACH, SOURCE_DOMAINS, TARGET_DOMAINS

# Stems are hashed, so that a word's own habits can be learnt with no vocabulary.
STEMS = 2**15
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|ly|s|e)$")
_OFFSETS = np.arange(-REACH, REACH + 1)
# 0 says that the lexicon is silent.
_SOURCE_IDS, _TARGET_IDS = (
    {name: number for number, name in enumerate(names, start=1)}
    for names in (SOURCE_DOMAINS, TARGET_DOMAINS)
)


def meaning_inputs(
    lists: WordLists, tokens: Tokens, queries: Ints, classes: Sequence[str]
) -> dict[str, NDArray[Any]]:
    """For the tokens `queries`, whose word classes are `classes`.

    nearby: the tokens within reach of any query. The other arrays count in it.
    entries: each nearby token's stem, and its two likeliest target domains.
    votes: each query's two likeliest source domains.
    candidates: for each query, the token at each offset.
    places: whether a candidate is no word of its Doc (0), or in the same sentence (1) or not (2).
    """
    around = queries[:, None] + _OFFSETS
    inside = around.clip(0, len(tokens) - 1)
    usable = (around == inside) & tokens.words[inside]
    usable &= tokens.doc_of[inside] == tokens.doc_of[queries, None]
    places = usable * (1 + (tokens.sentence_of[inside] != tokens.sentence_of[queries, None]))
    inside = np.where(usable, inside, queries[:, None])
    first = inside.min(initial=len(tokens))
    is_near = np.bincount(inside.ravel() - first) > 0
    nearby = first + is_near.nonzero()[0]

    keys, numbers = np.unique(tokens.lowers[nearby], return_inverse=True)
    entries = [_entry(lists, tokens.strings[key]) for key in keys.tolist()]
    words = [tokens.strings[int(key)] for key in tokens.lowers[queries].tolist()]
    votes = [_ids(found, _SOURCE_IDS) for found in map(lists.domains.domains_of, words, classes)]
    return {
        "nearby": nearby,
        "entries": np.array(entries, dtype=np.int64).reshape(-1, 3)[numbers],
        "votes": np.array(votes, dtype=np.int64).reshape(-1, 2),
        "candidates": (is_near.cumsum() - 1)[inside - first],
        "places": places.astype(np.int64),
    }


@lru_cache(maxsize=2**16)
def _entry(lists: WordLists, word: str) -> tuple[int, ...]:
    listed, word = lists.target_domains, word if word.isascii() else plain_form(word)
    domains = listed.get(word)
    if domains is None and word.endswith("s"):
        domains = listed.get(word[:-1]) or listed.get(word[:-2]) or listed.get(word[:-3] + "y")
    stem = _ENDING.sub("", word).encode(errors="replace")
    return zlib.crc32(stem) % STEMS, *_ids(domains or (), _TARGET_IDS)


def _ids(names: Sequence[str], ids: dict[str, int]) -> tuple[int, int]:
    first, second, *_ = *names, "", ""
    return ids.get(first, 0), ids.get(second, 0)
