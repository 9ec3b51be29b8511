"""Looking a word up, by its lemma and word class."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from ..lemmas import lemma_of
from .derivation import stems_of
from .entries import Entry

Domains = tuple[str, ...]  # None, one or two. The first is the likelier.
_Table = dict[str, str]  # From "lemma<tab>word class" to "domain<tab>second domain".
_Found = tuple[Domains, bool]  # And whether they are the user's.
_BUNDLED = Path(__file__).with_name("domains.tsv")
_MOST_REMEMBERED = 50_000


def _table_of(lines: Iterable[str]) -> _Table:
    cells = (line.split("\t", 2) for line in lines)
    return {f"{lemma}\t{word_class}": domains for lemma, word_class, domains in cells}


@lru_cache(maxsize=4)
def _base_table(text: str) -> _Table:
    return _table_of(text.splitlines()[1:])


class DomainLexicon:
    """Ours, with a user's `rows` laid over it or, if `replace`, in its place.

    source: the file that the rows came from, for `name`.
    base: a model's own lexicon, as TSV, in place of the package's.
    """

    def __init__(
        self,
        rows: Iterable[Sequence[str]] = (),
        replace: bool = False,
        source: str | Path = "",
        base: str | None = None,
    ) -> None:
        self._base = _BUNDLED.read_text("utf-8") if base is None else base
        self._own = [Entry(*row) for row in rows]
        self.has_own_rows = bool(self._own)
        self.replaces, self._source = replace and self.has_own_rows, source
        self.has_compounds = any("-" in entry.lemma for entry in self._own)  # Ours has none.
        self._remembered: dict[tuple[str, str, str], _Found] = {}

    @property
    def name(self) -> str:
        """To cite beside results. Each part has a checksum, which any edit changes."""
        parts = [] if self.replaces or not self._base else [("bundled", self._base)]
        if self._own:
            parts.append((Path(self._source).name or "own", repr(sorted(map(tuple, self._own)))))
        return " + ".join(f"{name} ({zlib.crc32(text.encode()):08x})" for name, text in parts)

    @property
    def entries(self) -> list[Entry]:
        """The rows in force, in order."""
        own = {(entry.lemma, entry.word_class) for entry in self._own}
        lines = [] if self.replaces else self._base.splitlines()[1:]
        ours = [Entry(*line.split("\t")) for line in lines]
        kept = [each for each in ours if own.isdisjoint([each[:2], (each.lemma, "")])]
        return sorted(kept + self._own)

    def domains_of(self, word: str, word_class: str = "", lemma: str = "") -> Domains:
        """`word` is as written. Its class may be unknown, and `lemma` is a lemmatiser's, if any."""
        return self._find(word, word_class, lemma)[0]

    def own_domains_of(self, word: str, word_class: str = "", lemma: str = "") -> Domains | None:
        """The same, but None unless a row of the user's gives them."""
        domains, is_own = self._find(word, word_class, lemma)
        return domains if is_own else None

    def _find(self, *key: Any) -> _Found:
        if (found := self._remembered.get(key)) is None:
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
            found = self._remembered[key] = self._search(*key)
        return found

    def _search(self, word: str, word_class: str, lemma: str) -> _Found:
        if word_class == "PROPN":  # In a headline, any noun may pass for a name.
            lemma = ""
        lemma = (lemma or lemma_of(word, word_class.replace("PROPN", "NOUN"))).lower()
        # With no class to go by, "ground" is likelier itself than a form of "grind".
        forms = [lemma, word.lower()] if word_class else [word.lower(), lemma]
        # "It remains" has nothing to do with the noun "remains".
        words = [(form, word_class) for form in ([lemma] if word_class == "VERB" else forms)]
        # A user's list may hold verbs as they were found: "soared".
        if self._own and word_class == "VERB" and not self._is_base_verb(word.lower()):
            found = self._first_listed([(word.lower(), word_class)])
            if found is not None:
                return found
        for _ in range(3):  # The word, then one step back, then two: "un-sink-able".
            found = self._first_listed(words)
            if found is not None:
                return found
            words = [stem for each in words for stem in stems_of(*each)]
        return (), False

    def _is_base_verb(self, lemma: str) -> bool:
        return any(f"{lemma}\t{each}" in _base_table(self._base) for each in ("", "VERB"))

    def _first_listed(self, words: list[tuple[str, str]]) -> _Found | None:
        for table in self._tables:
            for form, word_class in words:
                for each in _classes_to_try(word_class):
                    if (domains := table.get(f"{form}\t{each}")) is not None:
                        return tuple(filter(None, domains.split("\t"))), table is self._tables[0]
        return None

    @cached_property
    def _tables(self) -> list[_Table]:
        own = _table_of(map("\t".join, self._own))
        return [own] if self.replaces else [own, _base_table(self._base)]


def _classes_to_try(word_class: str) -> tuple[str, ...]:
    return ("PROPN", "NOUN", "") if word_class == "PROPN" else (word_class, "")
