"""The tidy table: one row for each group and item."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from ..counting import folded
from ..settings import Provenance
from .statistics import PER, Interval, log_likelihood, log_ratio
from .tally import Group, Key, Tally

ResultRow = dict[str, Any]
# Rows of zeros grow as groups times items. Only the commonest items get them, up to this many rows.
_MOST_ROWS = 100_000
_TOPIC_WORDS = 10
_PLACES = 4


class Table:
    def __init__(self, tally: Tally, provenance: Provenance, where: str) -> None:
        self.tally, self.provenance, self.where = tally, provenance, where
        self.columns, self.is_chosen = _columns(tally, provenance), bool(tally.counting.only)
        order = sorted(tally.groups, key=lambda key: [value.order() for value in key])
        self.groups = {key: tally.groups[key] for key in order if tally.groups[key].words}
        self.words = sum(group.words for group in self.groups.values())
        self._names = list(tally.items)
        self._totals = Counter[int]()
        for group in self.groups.values():
            self._totals.update(group.counts)
        items = sorted(tally.items.values(), key=lambda i: (-self._totals[i], self._names[i]))
        self.unseen = tally.counting.unseen([self._names[item] for item in items])
        if only := list(map(folded, tally.counting.only)):
            chosen = (item for item in items if tally.counting.is_chosen(self._names[item]))
            items = sorted(chosen, key=lambda item: only.index(folded(self._names[item])))
        self.items = [self._names[item] for item in items]
        self._ranks = {item: rank for rank, item in enumerate(items)}
        self.filled = items if only else items[: max(_MOST_ROWS // len(self.groups), 1)]
        # Of a tie, the first by the alphabet is the last to be set.
        ranked = sorted(tally.domains, key=lambda pair: (-tally.domains[pair], pair), reverse=True)
        self._domains = {(item, column): name for item, column, name in ranked if name}

    def rows(self) -> Iterator[tuple[Key, list[Any]]]:
        """The values of `columns`. Groups are in order, and items from the commonest overall."""
        for key, group in self.groups.items():
            used = (self.tally.items.get(lemma, -1) for lemma in group.uses)
            items = {*self.filled, *group.counts, *used} & self._ranks.keys()
            jackknife, total = group.jackknife, group.counts.total()
            for item in sorted(items, key=self._ranks.__getitem__):
                row = self._row(group, item, total, jackknife.interval(item))
                yield key, [row.get(name) for name in self.columns]

    def row(self, key: Key, name: str) -> ResultRow:
        """Any group's row for any item, though `rows` may leave it out as a 0."""
        group, item = self.groups[key], self.tally.items[name]
        return self._row(group, item, group.counts.total(), group.jackknife.interval(item))

    def _row(self, group: Group, item: int, total: int, interval: Interval | None) -> ResultRow:
        name, count = self._names[item], group.counts[item]
        row: ResultRow = {
            "domain": self._domains.get((item, "domain"), ""),
            "target_domain": self._domains.get((item, "target_domain"), ""),
            self.tally.counting.column: name,
            "count": count,
            "checked": group.checked[item],
            "uses": group.uses[name],
            "flagged": f"{count} of {group.uses[name]}",
            "words": group.words,
            "rate": round(PER * count / group.words, _PLACES),
            "share": round(count / total, _PLACES) if total else None,
            "documents": group.documents,
            "documents_with_hits": group.documents_with[item],
            "clusters": group.units,
        }
        if vividness := group.vividness.get(item):
            row["vividness"] = round(fmean(vividness), 2)
        if interval:
            row["rate_low"], row["rate_high"] = (round(end, _PLACES) for end in interval)
        if group.words < self.words and self._totals[item]:
            sizes = (count, group.words, self._totals[item] - count, self.words - group.words)
            row["log_ratio"] = round(log_ratio(*sizes), _PLACES)
            row["log_likelihood"] = round(log_likelihood(*sizes), _PLACES)
        topics = group.topics[item].most_common(_TOPIC_WORDS) if item in group.topics else []
        return row | {"topic_word": "; ".join(word for word, _ in topics)}


def _columns(tally: Tally, provenance: Provenance) -> list[str]:
    has_meanings = provenance.meanings and tally.counting.unit == "phrases"
    has_items = tally.count != "all"
    return [
        *dict.fromkeys(
            [tally.counting.column, *["target_domain"] * has_meanings, "domain"] * has_items
        ),
        *["count", "checked"],
        *["uses", "flagged"] * (tally.count == "lemma"),
        *["words", "rate", "rate_low", "rate_high"],
        *["share"] * has_items,
        *["documents", "documents_with_hits"],
        *["clusters"] * bool(tally.cluster),
        *["log_ratio", "log_likelihood"],
        *["vividness"] * has_meanings,
        *["topic_word"] * (provenance.topic is not None),
    ]
