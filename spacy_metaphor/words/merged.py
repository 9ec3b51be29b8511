"""The words inside merged tokens. The models learnt from words, and read "a flood" as two."""

from functools import cache
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import spacy
from spacy.attrs import DEP, HEAD, LEMMA, NORM, ORTH, POS, SENT_START, TAG
from spacy.language import Language
from spacy.tokens import Doc, Token

from .hyphens import find_joints
from .masks import has_merged

# So that both pipes read one twin, in one pass of the encoder. With it is what it was made from.
_twins: WeakKeyDictionary[Doc, tuple[bytes, Doc]] = WeakKeyDictionary()


def unmerged(doc: Doc) -> Doc:
    """A twin of the Doc with its merged tokens cut into words; the Doc itself if it has none.

    The two share `user_data`, where values are kept by character. So annotating the twin annotates
    the Doc, just as if it had been merged afterwards.
    """
    if not has_merged(doc):
        return doc
    state = doc.to_array([ORTH, POS, TAG, LEMMA, DEP, HEAD, SENT_START]).tobytes()
    made_from, twin = _twins.get(doc, (b"", doc))
    if made_from != state:
        twin = _cut(doc)
        _twins[doc] = state, twin
    twin.user_data = doc.user_data
    return twin


@cache
def _blank(language: str) -> Language:
    return spacy.blank(language or "en")


def _words_of(token: Token) -> list[tuple[str, bool]]:
    """Each word's text, and whether a space follows it."""
    text = token.text
    if len(text.split()) < 2 and not any(find_joints(text)):
        return [(text, bool(token.whitespace_))]
    words = _blank(token.vocab.lang).tokenizer(token.text_with_ws)
    return [(word.text, bool(word.whitespace_)) for word in words]


def _cut(doc: Doc) -> Doc:
    """Other tokens keep their grammar. A merged token's words depend on its last one."""
    groups = list(map(_words_of, doc))
    words, spaces = zip(*chain.from_iterable(groups), strict=True)
    twin = Doc(doc.vocab, list(words), list(spaces))
    sizes = np.array(list(map(len, groups)))
    owners, lasts = np.repeat(np.arange(len(doc)), sizes), sizes.cumsum() - 1
    grammar = [NORM, POS, TAG, LEMMA]
    twin.from_array(grammar, doc.to_array(grammar)[owners] * (sizes[owners, None] == 1))
    if doc.has_annotation("DEP"):
        heads = lasts[owners]
        heads[lasts] = lasts[[token.head.i for token in doc]]
        arcs: Any = np.full((len(twin), 2), doc.vocab.strings.add("dep"), dtype=np.uint64)
        arcs[:, 0], arcs[lasts, 1] = heads - np.arange(len(twin)), doc.to_array(DEP)
        return twin.from_array([HEAD, DEP], arcs)
    starts: Any = np.zeros(len(twin), dtype=np.uint64)
    starts[lasts - sizes + 1] = doc.to_array(SENT_START)
    return twin.from_array([SENT_START], starts)
