"""Lemmas from a word and its class, by LemmInflect's table of the SPECIALIST Lexicon."""

import gzip
import re
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from ..encoding.plain import HYPHENS, plain_form
from ..words import FUNCTION_WORDS

_TABLE_CLASSES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv", "OTHER": "aux"}
_BROKEN = re.compile(rf"(?<=\w)[{''.join(HYPHENS)}][^\S\r\n]*[\r\n]\s*")


@cache
def _table() -> list[str]:
    """Sorted lines of "form,class,lemma/lemma". Searching them spares parsing all 80,000."""
    # Not imported, since that would register LemmInflect's own `token._.lemma`.
    package = find_spec("lemminflect")
    assert package and package.origin, "lemminflect is not installed"
    data = (Path(package.origin).parent / "resources" / "lemma_lu.csv.gz").read_bytes()
    return sorted(gzip.decompress(data).decode().splitlines())


def _look_up(word: str) -> dict[str, list[str]]:
    """A form's lemmas in each class that it has."""
    table, start = _table(), f"{word},"
    at, found = bisect_left(table, start), {}
    while at < len(table) and table[at].startswith(start):
        _, kind, lemmas = table[at].rsplit(",", 2)
        found[kind] = lemmas.split("/")
        at += 1
    return found


def classes_of(lemma: str) -> set[str]:
    """The word classes in which a word in lower case is a dictionary form."""
    found = _look_up(lemma)
    return {name for name, kind in _TABLE_CLASSES.items() if lemma in found.get(kind, ())}


def is_known(word: str) -> bool:
    return bool(_look_up(word.lower()))


@lru_cache(maxsize=50_000)
def lemma_of(word: str, word_class: str = "") -> str:
    """A word's dictionary form, in lower case unless it is a name. The class may be unknown."""
    word = plain_form(word) or word
    if word_class == "PROPN":
        return word
    word = word.lower()
    known = _look_up(word)
    for kind in (_TABLE_CLASSES.get(word_class), "verb", "noun", "adj"):
        if kind in known:
            return known[kind][0]
    return word


def all_lemmas(word: str) -> set[str]:
    """What a word in lower case could be a form of, in any class."""
    found = {lemma for lemmas in _look_up(word).values() for lemma in lemmas}
    return found or ({word[:-1]} if len(word) > 4 and word.endswith("s") else set())
