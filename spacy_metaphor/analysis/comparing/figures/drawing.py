"""What every chart shares: its rows, its legend, and a caption that says what it leaves out."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from math import ceil, nan
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ...grouping import Timeline
from ...records import UNITS
from ...wording import shortened
from ...writing.spreadsheet import one_line
from ..rows import ResultRow, Table
from ..statistics import FEWEST_UNITS
from ..tally import Key, label_of

# Okabe and Ito's, which colour-blind readers tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#999999")
MOST_ROWS = 40
_WIDTH = 6.5  # Inches.


class Drawing:
    """A chart draws on `figure`, and adds the inches that it needs to `height`."""

    def __init__(self, table: Table, top: int | None) -> None:
        self.table, self.kind, axes = table, table.tally.count.replace("-", " "), table.tally.axes
        self._unit = table.tally.counting.unit
        self.top = top or (len(self.table.items) if self.table.is_chosen else None)
        self.time = next((i for i, axis in enumerate(axes) if isinstance(axis, Timeline)), None)
        self.rate_label = f"{UNITS[self._unit].title()} per 10,000 words"
        self.sizes = {key: group.words for key, group in self.table.groups.items()}
        self.figure, self.height = Figure(layout="constrained"), 0.0
        self.caption: list[str] = []

    def items(self, usual: int) -> list[str]:
        every = self.table.items
        items = every[: min(self.top or usual, MOST_ROWS)]
        if len(items) < len(every):
            which = "first" if self.table.is_chosen else "commonest"
            self.caption.append(f"The {which} {len(items)} of {len(every):,} {self.kind}s.")
        return items

    def largest(self, sizes: dict[Key, int], most: int) -> list[Key]:
        """The groups to show, in order."""
        if len(sizes) > most:
            self.caption.append(f"The largest {most} of {len(sizes):,} groups.")
        kept = nlargest(most, sizes, key=sizes.__getitem__)
        return sorted(kept, key=lambda key: [value.order() for value in key])

    def add_legend(self, handles: Sequence[Any], keys: Iterable[Key]) -> None:
        labels = [shortened(label_of(key)) for key in keys]
        if len(labels) > 1:
            across = min(len(labels), 90 // (max(map(len, labels)) + 8))
            self.figure.legend(handles, labels, loc="outside upper center", ncols=across)
            self.height += 0.1 + 0.18 * ceil(len(labels) / across)
        elif labels and labels != [label_of(())]:
            self.caption.append(f"Group: {labels[0]}.")

    def explain_intervals(self, rows: Iterable[ResultRow]) -> None:
        cluster = self.table.tally.cluster
        has_interval = {"rate_low" in row for row in rows}
        if True in has_interval:
            over = f"clustered by {cluster.name}" if cluster else "over documents"
            self.caption.append(f"Whiskers are 95% intervals, {over}.")
        if False in has_interval:
            units = "clusters" if cluster else "documents"
            self.caption.append(f"Groups of under {FEWEST_UNITS} {units} have no interval.")

    def finish(self) -> Figure:
        caption = fill(one_line(" ".join([*self.caption, self._settings()])), 125)
        self.figure.supxlabel(caption, x=0.01, ha="left", size=6.5, color="#555555")
        self.figure.set_size_inches(_WIDTH, self.height + 0.12 * (caption.count("\n") + 1))
        return self.figure

    def _settings(self) -> str:
        used, where = self.table.provenance, self.table.where
        parts = [f"Model {used.model}", f"threshold {used.threshold:g}"]
        parts += [f"phrase threshold {used.phrase_threshold}"] * (self._unit == "phrases")
        parts += ["content words only"] * used.content_words_only
        parts += [f"novelty from {used.min_novelty}"] * (used.min_novelty is not None)
        parts += [f"lexicon {used.domain_lexicon}"] * (self.kind == "domain")
        parts += [f"said of “{used.about}”"] * (used.about is not None)
        parts += [f"near “{used.near}”"] * (used.near is not None)
        parts += [f"vividness from {used.min_vividness}"] * (used.min_vividness is not None)
        parts += [f"confidence from {used.min_confidence}"] * bool(
            used.min_confidence and self.kind.endswith(("domain", "mapping", "target"))
        )
        if used.corrections:
            items = {self.table.tally.items[name] for name in self.table.items}
            groups = self.table.groups.values()
            hits, checked = (
                sum(each[item] for each in counters for item in each if item in items)
                for counters in ([g.counts for g in groups], [g.checked for g in groups])
            )
            parts += [f"{checked:,} of {hits:,} hits checked in {used.corrections}"]
        parts += [f"where {where}"] * bool(where)
        return ", ".join(parts) + "."


def columns_of(rows: Sequence[ResultRow], *names: str) -> NDArray[np.float64]:
    return np.array([[row.get(name, nan) for row in rows] for name in names])
