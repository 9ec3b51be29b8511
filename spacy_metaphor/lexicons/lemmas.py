"""Lemmas from a word and its class, by LemmInflect's table of the SPECIALIST Lexicon."""

import gzip
import re
from bisect import bisect_left
from collections import defaultdict
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from ..encoding.plain import plain_form
from ..words.function_words import FUNCTION_WORDS
from ..words.hyphens import mend

_TABLE_CLASSES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
_AUXILIARIES = ("be", "have", "do")
_CONTRACTED = {"n't": "not", "ca": "can", "wo": "will", "'ll": "will", "'ve": "have"}
_CONTRACTED |= {"'re": "be", "'m": "be", "'s": "'s", "'d": "'d"}
_ARCHAIC = {"hath": "have", "hast": "have", "doth": "do", "dost": "do", "saith": "say"}
# Where the table's first lemma is the unlikely one.
_OVERRIDES = {
    "noun": {"leaves": "leaf", "thanks": "thanks"},
    "verb": {"axed": "axe", "boded": "bode", "staves": "stave", "routed": "route"},
}
_UNCHANGED = {"cola", "goods", "media", "trousers", "crew", "gel", "lay", "more", "most"}
# Spelling rules for the words that the table lacks. The first that fits is used.
_RULES = {
    "noun": [
        (r"(?<=\w\w)ies$", "y"),
        (r"(?<=ss|sh|ch|.x)es$", ""),
        (r"(?<=\w\w[^sui'\d])(?<!ic)s$", ""),
    ],
    "verb": [
        (r"(?<=\w\w)ie[sd]$", "y"),
        (r"([bdgmnprt])\1(?:ed|ing)$", r"\1"),
        (r"([cuv]|[^n]g|[^s]s|[^z]z|[bdfgkptz]l|[^aeiou][aiou][bdkmnrt])(?:ed|ing)$", r"\1e"),
        (r"(?<=\w{3})(?:ed|ing)$|(?<=ss|sh|ch|.x)es$|(?<=\w\w[^s])s$", ""),
    ],
}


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
    word = plain_form(mend(word, is_known)) or word
    lower = word.lower()
    if word_class == "PROPN" and word != lower:
        return word
    if lower in _CONTRACTED or lower in _ARCHAIC:
        return _CONTRACTED.get(lower) or _ARCHAIC[lower]
    found = _look_up(lower)
    if word_class in ("OTHER", "") and lower in FUNCTION_WORDS:
        return next((lemma for lemma in found.get("verb", ()) if lemma in _AUXILIARIES), lower)
    kind = _TABLE_CLASSES.get(word_class) or _likely_class(lower, found)
    if kind in found:
        return _choose(lower, kind, found[kind])
    verb_endings = ("s", "ed") if kind == "noun" else ("s",)
    if kind != "verb" and "verb" in found and not lower.endswith(verb_endings):
        return lower  # A participle that serves as a noun or adjective: "a leading role".
    if found:
        other = _likely_class(lower, found)
        return _choose(lower, other, found[other])
    # With no class, a capital may mark a name: "Dallas".
    return _guess(lower, kind) if word_class in _TABLE_CLASSES or word == lower else lower


def _likely_class(word: str, found: dict[str, list[str]]) -> str:
    if not found:
        return "verb" if word.endswith(("ed", "ing")) and "-" not in word else "noun"
    plural = word.endswith("s") and word != "does" and word not in found.get("noun", [word])[:1]
    order = ("noun",) if plural else ("verb", "noun")
    return next((kind for kind in (*order, "adj", "adv") if kind in found), next(iter(found)))


def _choose(word: str, kind: str, lemmas: list[str]) -> str:
    """The table lists "rebuild" and "re-build" together, so follow the word's own hyphen."""
    if word in _UNCHANGED:
        return word
    alike = (lemma for lemma in lemmas if ("-" in lemma) == ("-" in word))
    return _OVERRIDES.get(kind, {}).get(word) or next(alike, lemmas[0]).lower()


def _guess(word: str, kind: str) -> str:
    if word.startswith("un") and word.endswith("ed"):
        return word  # "Unbowed" has no verb.
    if kind == "verb":
        # A new verb often ends in a known one: "doomscrolled", "out-thought".
        for cut in range(2, len(word) - 4):
            if lemmas := _look_up(word[cut:]).get(kind):
                return word[:cut] + _choose(word[cut:], kind, lemmas)
        if word.endswith(("eth", "est")):
            stems = (word[:-2], word[:-3], word[:-4])
            return next((stem for stem in stems if "VERB" in classes_of(stem)), word)
    for ending, replacement in _RULES["verb" if kind == "verb" else "noun"]:
        lemma, changed = re.subn(ending, replacement, word)
        if changed:
            return lemma
    return word


def all_lemmas(word: str) -> set[str]:
    """What a word in lower case could be a form of, in any class."""
    found = {lemma for lemmas in _look_up(word).values() for lemma in lemmas}
    return found or ({_guess(word, "noun")} if word.endswith("s") else set())


def inflections(language: str) -> dict[tuple[str, str], list[str]]:
    """The forms of each lemma and word class. We know only English's."""
    names, forms = {kind: name for name, kind in _TABLE_CLASSES.items()}, defaultdict(list)
    for line in _table() if language == "en" else ():
        form, kind, _ = line.rsplit(",", 2)
        if kind in names and form.islower():
            forms[lemma_of(form, names[kind]), names[kind]].append(form)
    return forms
