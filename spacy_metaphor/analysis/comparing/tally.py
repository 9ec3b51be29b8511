"""Counting: all that is kept of a document is its unit's counts."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from ..counting import Counting
from ..grouping import NONE, Axis, Column, Value
from ..records import Record, document_of
from .statistics import Cells, Jackknife

Key = tuple[Value, ...]


def label_of(key: Key) -> str:
    return ", ".join(str(value.label) for value in key) or "all texts"


class Group:
    """Items are numbers here, so that a document costs a few bytes for each."""

    def __init__(self) -> None:
        self.documents = self.words = 0
        self.counts, self.documents_with = Counter[int](), Counter[int]()
        self.checked = Counter[int]()
        self.uses = Counter[str]()  # Of each lemma, flagged or not.
        self.topics: dict[int, Counter[str]] = defaultdict(Counter)
        self.vividness: dict[int, array[float]] = defaultdict(lambda: array("f"))
        self._clusters: dict[Value, int] = {}
        self._unit_words, self._cells = array("q"), array("I")

    def add(self, words: int, counts: Mapping[int, int], cluster: Value | None) -> None:
        if not words:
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
    def __init__(self, counting: Counting, axes: Sequence[Axis], cluster: Column | None) -> None:
        self.counting, self.count, self.axes, self.cluster = counting, counting.count, axes, cluster
        self.groups: dict[Key, Group] = defaultdict(Group)
        self.items: dict[str, int] = {"": 0} if self.count == "all" else {}
        self.domains = Counter[tuple[int, str, str]]()  # Of each item's hits, with the column.
        self.unclustered = 0

    def add(self, record: Record) -> None:
        document, counts = document_of(record), Counter[int]()
        group = self.groups[tuple(axis.of(document) for axis in self.axes)]
        if self.count == "lemma":
            group.uses.update(record["lemmas"])
        for name, hit in self.counting.hits(record):
            item = self.items.setdefault(name, len(self.items))
            counts[item] += 1
            self.domains[item, "domain", hit["domain"]] += 1
            if "checked" in hit:
                group.checked[item] += 1
            if topic := hit.get("topic"):
                group.topics[item][topic.lower()] += 1
            if target_domain := hit.get("target_domain"):
                self.domains[item, "target_domain", target_domain] += 1
            if vividness := hit.get("vividness"):
                group.vividness[item].append(vividness)
        cluster = self.cluster.of(document) if self.cluster else None
        if cluster and cluster.label == NONE:  # Nothing says that these have one author.
            self.unclustered += 1
            cluster = None
        group.add(record["counts"]["words"], counts, cluster)
