"""Every word and what was found, as the columns that scripts/study/data.js reads.

The page joins all the texts, with one character between two. Offsets are in that one string, and
count as JavaScript does: an emoji is two characters.
"""

import re
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np

from ..records import Finding, Record, cut

_SECTION = 2_500  # The page draws a few sections of this many characters at a time.
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
# A lemma, word class and domain, and whether it is a content word.
Entry = tuple[str, str, str, bool]


class Findings:
    """A mark is a word that the page's slider can make a metaphor."""

    def __init__(self, threshold: float, min_novelty: float | None) -> None:
        self._min_novelty = min_novelty
        # Scores are rounded down to these, so that none crosses a threshold that the page offers.
        self._steps = sorted({threshold, *(step / 1000 for step in range(1001))})
        self.entries: dict[Entry, int] = defaultdict(count().__next__)
        self._lemma_ids: dict[str, int] = defaultdict(count().__next__)
        self._starts, self._ends, self._lemmas = array("q"), array("q"), array("i")
        self._scores = array("d")
        self._sections, self._sentences = array("q"), array("q")
        self._mark_starts, self._mark_entries = array("q"), array("i")
        self._mark_novelty: list[int | None] = []
        self._rows: dict[str, list[Any]] = {"phrases": [], "idioms": [], "mwes": [], "links": []}
        self._base = self._next_base = 0
        self._astral: list[int] = []

    def add(self, record: Record, words: list[Finding]) -> None:
        self._start_document(record["text"])
        self._starts.extend(self._place([word["start"] for word in words]))
        self._ends.extend(self._place([word["end"] for word in words]))
        self._scores.extend(1 if word["score"] is None else word["score"] for word in words)
        self._lemmas.extend(self._lemma_ids[word["lemma"]] for word in words)
        self._sentences.extend(self._place(record["sentences"] or [0]))
        self._add_marks(record)
        self._add_expressions(record)

    def _start_document(self, text: str) -> None:
        self._astral = [] if text.isascii() else [m.start() for m in _ASTRAL.finditer(text)]
        self._base = self._next_base
        self._next_base += len(text) + len(self._astral) + 1
        self._sections.extend(self._place([end for _, end in cut(text, _SECTION)]))

    def _place(self, offsets: Sequence[int]) -> list[int]:
        base, astral = self._base, self._astral
        if astral:
            return [base + at + bisect_left(astral, at) for at in offsets]
        return [base + at for at in offsets]

    def _add_marks(self, record: Record) -> None:
        marks, limit = record["metaphors"], self._min_novelty
        if limit is not None:
            marks = [w for w in marks if w["novelty"] is not None and w["novelty"] >= limit]
        self._mark_starts.extend(self._place([word["start"] for word in marks]))
        self._mark_entries.extend(
            self.entries[w["lemma"], w["word_class"], w["domain"], w["content_word"]] for w in marks
        )
        self._mark_novelty += [
            None if word["novelty"] is None else round(1000 * word["novelty"]) for word in marks
        ]
        self._add_links(marks)

    def _add_expressions(self, record: Record) -> None:
        rows, place = self._rows, self._place
        for each in record["phrases"]:
            span = place((each["start"], each["end"]))
            rows["phrases"].append(
                (*span, each["kind"], round(each["score"] or 1, 3), each["domain"])
            )
        for each in record["idioms"]:
            ranges = list(map(place, each["ranges"]))
            rows["idioms"].append((ranges, each["form"], round(each["score"] or 1, 3)))
        for mwe in record["mwes"]:
            rows["mwes"].append((list(map(place, mwe["ranges"])), mwe["category"]))
        self._add_links(record["idioms"])

    def _add_links(self, found: Iterable[Finding]) -> None:
        """What a parse says each is said of, for topics typed in the page."""
        for each in found:
            if linked := each.get("linked"):
                ranges = [(each["start"], each["end"]), *linked]
                self._rows["links"].append(list(map(self._place, ranges)))

    def columns(self) -> Iterator[tuple[str, Any]]:
        """One at a time, since a list of numbers takes far more memory than an array."""
        starts = np.asarray(self._starts)
        yield "steps", self._steps
        yield "lemmas", list(self._lemma_ids)
        yield "entries", list(self.entries)
        yield "section_ends", self._sections.tolist()
        yield "sentence_strides", _strides(self._sentences)
        yield "word_strides", _strides(starts)
        yield "word_lengths", (self._ends - starts).tolist()
        yield "word_lemmas", self._lemmas.tolist()
        yield "word_steps", (np.searchsorted(self._steps, self._scores, "right") - 1).tolist()
        yield "mark_strides", _strides(np.searchsorted(starts, self._mark_starts))
        yield "mark_entries", self._mark_entries.tolist()
        yield "mark_novelty", self._mark_novelty
        yield from self._rows.items()


def _strides(rising: Any) -> list[int]:
    """The differences between neighbours take fewer digits."""
    return np.diff(rising, prepend=0).tolist()
