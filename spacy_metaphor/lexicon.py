"""Moved to lexicons/. This goes once nothing imports it."""

from types import SimpleNamespace

from .lexicons.lemmas import lemma_of
from .lexicons.senses import INSTALL_WORDNET, Sense, basic_sense, has_wordnet
from .lexicons.usages import Lexicon, read_senses

__all__ = ["INSTALL_WORDNET", "Lexicon", "Sense", "load_wordnet", "read_senses"]


def load_wordnet() -> SimpleNamespace | None:
    senses = SimpleNamespace(basic_sense=lambda word: basic_sense(lemma_of(word)))
    return senses if has_wordnet() else None
