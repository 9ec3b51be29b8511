"""Word classes and lemmas: those of the user's own tagger and lemmatiser, or else ours.

They are chosen when read, so her components may come before or after the detector. Our lemmas are
English, and only English Docs get them.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import LEMMA, POS
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, Token

from ..lexicons.lemmas import lemma_of
from ..words.masks import CONTENT_POS, content_word_mask, is_english
from ..words.texts import token_texts
from .storage import WORD_CLASS, read_column, read_token, write_columns

_CLASS_OF_POS = {
    int(pos): name if name in CONTENT_POS else "OTHER" for name, pos in POS_IDS.items() if name
}
# What follows these serves as no verb: "the ground", "a guiding light".
_BEFORE_NOUNS = {"a", "an", "the", "my", "your", "his", "its", "our", "their", "every", "no"}


def write_word_classes(doc: Doc, classes: Sequence[str]) -> None:
    write_columns(doc, **{WORD_CLASS: classes})


def get_word_class(token: Token) -> str:
    return _CLASS_OF_POS.get(token.pos) or read_token(WORD_CLASS, token)


def get_lemma(token: Token) -> str:
    if token.lemma_ or not is_english(token.vocab):
        return token.lemma_
    before = token.nbor(-1).text if token.i else ""
    return _our_lemma(before, token.text, get_word_class(token))


def _our_lemma(before: str, text: str, word_class: str) -> str:
    if word_class in ("", "VERB") and before.lower() in _BEFORE_NOUNS:
        word_class = "ADJ"  # Which leaves a verb's form as it is, and takes a plural for one.
    return lemma_of(text, word_class)


def read_word_classes(doc: Doc, ours: Sequence[str] | None = None) -> list[str]:
    """NOUN, VERB, ADJ, ADV, PROPN or OTHER for every token; "" where nothing gave it a class."""
    return list(
        map(_CLASS_OF_POS.get, doc.to_array(POS).tolist(), ours or read_column(doc, WORD_CLASS))
    )


def content_mask(doc: Doc, ours: Sequence[str] | None = None) -> NDArray[np.bool_]:
    """The nouns, names, verbs, adjectives and adverbs. Our classes can only narrow the list's."""
    other = np.array([kind == "OTHER" for kind in read_word_classes(doc, ours)], dtype=bool)
    return content_word_mask(doc) & ~other


def read_lemmas(doc: Doc) -> list[str]:
    """`token._.lemma` for every token at once. A word that has none stands for itself."""
    strings, texts = doc.vocab.strings, token_texts(doc)
    if is_english(doc.vocab):
        ours = map(_our_lemma, ["", *texts], texts, read_word_classes(doc))
    else:
        ours = map(str.lower, texts)
    theirs = doc.to_array(LEMMA).tolist()
    return [strings[their] if their else our for their, our in zip(theirs, ours, strict=True)]
