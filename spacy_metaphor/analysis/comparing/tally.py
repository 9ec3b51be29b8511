"""Counting: all that is kept of a document is its unit's counts."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...reading.documents import Document
from .grouping import NONE, Axis, Column, Value
from .statistics import Cells, Jackknife

# For each --count: which findings, and the field that names one. "all" has one nameless item.
ITEMS = {
    "domain": ("metaphors", "domain"),
    "lemma": ("metaphors", "lemma"),
    "phrase": ("phrases", "text"),
    "idiom": ("idioms", "form"),
    "all": ("metaphors", ""),
}

Hit = tuple[str, str, str]  # Its item, domain and topic word.
Key = tuple[Value, ...]


class Part(NamedTuple):
    """What is counted in a document, or in one passage of a long one."""

    document: Document
    words: int
    hits: list[Hit]
    uses: Mapping[str, int]  # Of each lemma, flagged or not.
    is_first: bool = True


class Group:
    """Items are numbers here, so that a document costs a few bytes for each."""

    def __init__(self) -> None:
        self.documents = self.empty_documents = self.words = 0
        self.counts, self.documents_with = Counter[int](), Counter[int]()
        self.uses = Counter[str]()
        self.topics: dict[int, Counter[str]] = defaultdict(Counter)
        self._clusters: dict[Value, int] = {}
        self._unit_words, self._cells = array("q"), array("I")

    def add(self, words: int, counts: Mapping[int, int], cluster: Value | None) -> None:
        if not words:
            self.empty_documents += 1
            return
        self.documents += 1
        self.words += words
        unit = self.units if cluster is None else self._clusters.setdefault(cluster, self.units)
        if unit == self.units:
            self._unit_words.append(0)
        self._unit_words[unit] += words
        for item, count in counts.items():
            self.counts[item] += count
            self.documents_with[item] += 1
            self._cells.extend((unit, item, count))

    @property
    def units(self) -> int:
        return len(self._unit_words)

    @cached_property
    def jackknife(self) -> Jackknife:
        """To ask for once all is counted."""
        units, items, counts = np.array(self._cells, np.int64).reshape(-1, 3).T
        if self._clusters:  # A cluster's documents each left a cell for the same item.
            pairs, at = np.unique(items * self.units + units, return_inverse=True)
            items, units = np.divmod(pairs, self.units)
            counts = np.bincount(at, counts).astype(np.int64)
        return Jackknife(np.array(self._unit_words, np.int64), Cells(units, items, counts))


class Tally:
    def __init__(self, count: str, axes: Sequence[Axis], cluster: Column | None) -> None:
        self.count, self.axes, self.cluster = count, axes, cluster
        self.groups: dict[Key, Group] = defaultdict(Group)
        self.items: dict[str, int] = {"": 0} if count == "all" else {}
        self.domains = Counter[tuple[int, str]]()  # Of each item's hits.
        self.unclustered = 0
        self._document: Document | None = None
        self._group, self._words, self._counts = Group(), 0, Counter[int]()

    def add(self, part: Part) -> None:
        if part.is_first:
            self.end_document()
            self._document = part.document
            self._group = self.groups[tuple(axis.of(part.document) for axis in self.axes)]
        self._words += part.words
        if part.uses:
            self._group.uses.update(part.uses)
        for name, domain, topic in part.hits:
            if self.count == "phrase":
                name = " ".join(name.lower().replace("’", "'").split())
            if not name and self.count != "all":
                continue
            item = self.items.setdefault(name, len(self.items))
            self._counts[item] += 1
            self.domains[item, domain] += 1
            if topic:
                self._group.topics[item][topic.lower()] += 1

    def end_document(self) -> None:
        if self._document is None:
            return
        cluster = self.cluster.of(self._document) if self.cluster else None
        if cluster and cluster.label == NONE:  # Nothing says that these have one author.
            self.unclustered += 1
            cluster = None
        self._group.add(self._words, self._counts, cluster)
        self._document, self._words = None, 0
        self._counts.clear()
