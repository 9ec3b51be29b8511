"""Every word and what was found, as the columns that scripts/study/data.js reads.

The page joins all the texts, with one character between two. Offsets are in that one string, and
count as JavaScript does: an emoji is two characters.
"""

import re
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import Any

import numpy as np

from ...lexicons.lemmas import lemma_of
from ..filtering.targets import spoken_of
from ..records import Finding, Record, cut

_SECTION = 2_500  # The page draws a few sections of this many characters at a time.
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
# As the tokenizer does, it takes "won't" as "wo" and "n't".
_WORD = re.compile(
    r"\b\w{2,6}(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:ve|ll)\b"
    r"|[^\W_][\w\u0300-\u036f]*(?:[-‐‑\xad]\n?\w+)*",
    re.IGNORECASE,
)
_ANSWERS = ("domain", "target", "target_domain")
_PHRASE_FIELDS = (
    *("kind", "score", "vividness", "target_lemma", *_ANSWERS),
    *(f"{name}_confidence" for name in _ANSWERS),
    *("checked", *(f"model_{name}" for name in _ANSWERS)),  # Only a checked phrase has these.
)
_IDIOM_FIELDS = ("form", "meaning", "register", "domain", "score", "checked")
# A flagged word's lemma, class and domain, and whether it is a content word and is checked.
Entry = tuple[str, str, str, bool, bool]


class Findings:
    """A mark is a word that the model flagged."""

    def __init__(self) -> None:
        self.entries: dict[Entry, int] = defaultdict(count().__next__)
        self._lemma_ids: dict[str, int] = defaultdict(count().__next__)
        self._starts, self._ends, self._lemmas = array("q"), array("q"), array("i")
        self._sentences, self._mark_starts = array("q"), array("q")
        self._lists: dict[str, list[Any]] = {
            name: []
            for name in (
                *("section_ends", "astral", "mark_entries", "mark_scores", "mark_novelty"),
                *("phrases", "idioms", "mwes", "links"),
            )
        }
        self._base = self._next_base = 0
        self._astral: list[int] = []

    def add(self, record: Record) -> None:
        text, lists, place = record["text"], self._lists, self._place
        self._astral = [] if text.isascii() else [m.start() for m in _ASTRAL.finditer(text)]
        self._base = self._next_base
        self._next_base += len(text) + len(self._astral) + 1
        lists["astral"] += place(self._astral)
        lists["section_ends"] += place(end for _, end in cut(text, _SECTION))
        self._sentences.extend(place(record["sentences"] or [0]))
        words = _every_word(record)
        self._starts.extend(place(start for start, _, _ in words))
        self._ends.extend(place(end for _, end, _ in words))
        self._lemmas.extend(self._lemma_ids[lemma] for _, _, lemma in words)
        self._add_marks(record["metaphors"])
        lists["phrases"] += (self._phrase(record, phrase) for phrase in record["phrases"])
        for idiom in record["idioms"]:
            ranges = list(map(place, idiom["ranges"]))
            lists["idioms"].append((ranges, *_values(idiom, _IDIOM_FIELDS)))
        for mwe in record["mwes"]:
            lists["mwes"].append((list(map(place, mwe["ranges"])), mwe["category"]))
        # What a parse says each is said of, for topics typed in the page.
        for each in (*record["metaphors"], *record["idioms"]):
            if linked := each.get("linked"):
                lists["links"].append(list(map(place, [(each["start"], each["end"]), *linked])))

    def _place(self, offsets: Iterable[int]) -> list[int]:
        base, astral = self._base, self._astral
        if astral:
            return [base + at + bisect_left(astral, at) for at in offsets]
        return [base + at for at in offsets]

    def _add_marks(self, words: list[Finding]) -> None:
        self._mark_starts.extend(self._place(word["start"] for word in words))
        for word in words:
            entry = word["lemma"], word["word_class"], word["domain"], word["content_word"]
            self._lists["mark_entries"].append(self.entries[*entry, "checked" in word])
            self._lists["mark_scores"].append(word["score"])
            self._lists["mark_novelty"].append(word["novelty"])

    def _phrase(self, record: Record, phrase: Finding) -> tuple[Any, ...]:
        """Its start; from there, its end, target and the words that it speaks of; its fields."""
        start, end = self._place((phrase["start"], phrase["end"]))
        target = (phrase["target_start"], phrase["target_end"]) if phrase["target"] else ()
        spoken = (at for each in spoken_of(record, phrase) for at in each)
        offsets = ([at - start for at in self._place(each)] for each in (target, spoken))
        return start, end - start, *offsets, *_values(phrase, _PHRASE_FIELDS)

    def columns(self) -> Iterator[tuple[str, Any]]:
        """One at a time, since a list of numbers takes far more memory than an array."""
        starts = np.asarray(self._starts)
        yield "phrase_fields", _PHRASE_FIELDS
        yield "idiom_fields", _IDIOM_FIELDS
        yield "lemmas", list(self._lemma_ids)
        yield "entries", list(self.entries)
        yield "sentence_strides", _strides(self._sentences)
        yield "word_strides", _strides(starts)
        yield "word_lengths", (self._ends - starts).tolist()
        yield "word_lemmas", self._lemmas.tolist()
        yield "mark_strides", _strides(np.searchsorted(starts, self._mark_starts))
        yield from self._lists.items()


def _values(finding: Finding, fields: tuple[str, ...]) -> list[Any]:
    stop = None if "checked" in finding else fields.index("checked")
    return [finding.get(name) for name in fields[:stop]]


def _every_word(record: Record) -> list[tuple[int, int, str]]:
    """Each word's start, end and lemma.

    A record places only its flagged words. Of the others it has the lemmas' counts, which settle
    whether a "saw" is "see".
    """
    text, flagged = record["text"], record["metaphors"]
    edges = [0, *(word[side] for word in flagged for side in ("start", "end")), len(text)]
    others = [
        (*match.span(), _lemmas_of(match[0]))
        for gap in zip(edges[::2], edges[1::2], strict=True)
        for match in _WORD.finditer(text, *gap)
    ]
    words = [(word["start"], word["end"], word["lemma"]) for word in flagged]
    unplaced = Counter[str](record["lemmas"])
    unplaced.subtract(lemma for _, _, lemma in words)
    for start, end, lemmas in sorted(others, key=lambda each: len(each[2])):  # The sure ones first.
        lemma = next((each for each in lemmas if unplaced[each] > 0), lemmas[0])
        unplaced[lemma] -= 1
        words.append((start, end, lemma))
    return sorted(words)


@lru_cache(maxsize=100_000)
def _lemmas_of(form: str) -> tuple[str, ...]:
    classes = ("", "NOUN", "VERB", "ADJ", "PROPN")
    return tuple(dict.fromkeys(lemma_of(form, each).lower() for each in classes))


def _strides(rising: Any) -> list[int]:
    """The differences between neighbours take fewer digits."""
    return np.diff(rising, prepend=0).tolist()
