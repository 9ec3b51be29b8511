"""Bars, trends and heat maps, at the width of a journal's page."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from math import ceil, nan
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any, TypeVar

import matplotlib
import numpy as np
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.figure import Figure
from matplotlib.transforms import offset_copy

from ...errors import InputError
from ..writing.spreadsheet import one_line
from .grouping import Timeline
from .notes import label_of
from .rows import Row
from .statistics import FEWEST_UNITS
from .tally import ITEMS, Key

if TYPE_CHECKING:
    from .comparison import Comparison

T = TypeVar("T")

_WIDTH = 6.5  # Inches.
# Okabe and Ito's, which colour-blind readers tell apart. Markers serve print in grey.
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#999999")
_MARKERS = "os^DvPX*"
_MOST_BARS, _MOST_COLUMNS, _MOST_ROWS = 5, 24, 40
_STYLE: Any = {
    "font.size": 8.5,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
    # Users' text stays text: "$5 to $10" is no formula, and an editor can change any label.
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
    "svg.hashsalt": "spacy-metaphor",
}
# With no date in it, the same figure is the same file.
_UNDATED: Any = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}, ".png": {}}


def draw(comparison: "Comparison", chart: str | None, top: int | None) -> Figure:
    with matplotlib.rc_context(_STYLE):
        return _Drawing(comparison, top).draw(chart)


def save_figure(figure: Figure, path: Path, suffix: str) -> None:
    with matplotlib.rc_context(_STYLE):
        figure.savefig(path, format=suffix[1:], dpi=300, metadata=_UNDATED[suffix])


class _Drawing:
    def __init__(self, comparison: "Comparison", top: int | None) -> None:
        self.comparison, self.table = comparison, comparison.table
        self.kind, self.axes = self.table.tally.count, self.table.tally.axes
        self.top = top or (len(self.table.items) if self.table.is_chosen else None)
        self.time = next((i for i, a in enumerate(self.axes) if isinstance(a, Timeline)), None)
        self.figure = Figure(layout="constrained")
        self.caption: list[str] = []

    def draw(self, chart: str | None) -> Figure:
        if not self.table.items:
            raise InputError(f"No {self.kind} was found, so there is nothing to draw.")
        many = len(self.table.groups) > _MOST_BARS and self.kind != "all"
        chart = chart or ("trend" if self.time is not None else "heatmap" if many else "bars")
        charts = {"bars": self._bars, "trend": self._trend, "heatmap": self._heatmap}
        if chart not in charts:
            raise InputError(f"--chart is one of {', '.join(charts)}; not {chart}.")
        height = charts[chart]()
        caption = fill(one_line(" ".join([*self.caption, self._settings()])), 125)
        self.figure.supxlabel(caption, x=0.01, ha="left", size=6.5, color="#555555")
        self.figure.set_size_inches(_WIDTH, height + 0.12 * (caption.count("\n") + 1))
        return self.figure

    def _bars(self) -> float:
        if self.kind == "all":
            keys = self._largest(self._sizes(), _MOST_ROWS)
            names = list(map(label_of, keys))
            series = {"": [self._row(key, "") for key in keys]}
        else:
            keys, names = self._largest(self._sizes(), len(_COLOURS)), self._items(12)
            series = {label_of(key): [self._row(key, name) for name in names] for key in keys}
        plot, step, bars = self.figure.subplots(), 0.8 / len(series), []
        for i, rows in enumerate(series.values()):
            places = np.arange(len(rows)) - 0.4 + step * (i + 0.5)
            rates, lows, highs = _columns(rows, "rate", "rate_low", "rate_high")
            bars.append(plot.barh(places, rates, step * 0.9, color=_COLOURS[i]))
            plot.hlines(places, lows, highs, color="#222222", linewidth=0.8)
        plot.set_yticks(range(len(names)), map(_short, names))
        plot.set(xlabel=self._rate_label(), xlim=(0, None), ylim=(len(names) - 0.5, -0.5))
        plot.tick_params(axis="y", length=0)
        plot.grid(axis="x")
        self._explain_intervals(row for rows in series.values() for row in rows)
        return self._legend(bars, series) + 0.8 + len(names) * (0.12 + 0.1 * len(series))

    def _trend(self) -> float:
        if (time := self.time) is None:
            raise InputError("A trend needs a column of years or dates: name one with --by.")
        lines: dict[Key, list[Key]] = {}
        for key in self.table.groups:
            if key[time].start:
                lines.setdefault(key[:time] + key[time + 1 :], []).append(key)
        if sum(map(len, lines.values())) < len(self.table.groups):
            self.caption.append("Undated documents are not shown.")
        sizes = self._sizes()
        shown = self._largest({k: sum(map(sizes.get, v)) for k, v in lines.items()}, len(_COLOURS))
        shown.sort(key=lambda key: [value.order() for value in key])
        items, drawn = self._items(6), []
        across = 1 if len(items) == 1 else 2 if len(items) in (2, 4) else 3
        down, first = ceil(len(items) / across), None
        for number, item in enumerate(items):
            plot = self.figure.add_subplot(down, across, number + 1, sharex=first)
            first, handles = first or plot, []
            for i, line in enumerate(shown):
                rows = [self._row(key, item) for key in lines[line]]
                days = date2num([key[time].start for key in lines[line]])
                rates, lows, highs = _columns(rows, "rate", "rate_low", "rate_high")
                style = {"color": _COLOURS[i], "marker": _MARKERS[i], "clip_on": False}
                handles += plot.plot(days, rates, ms=3 if len(days) < 40 else 1.5, lw=1, **style)
                # Side by side, so that one group's interval doesn't hide another's.
                aside = offset_copy(
                    plot.transData, self.figure, 1.2 * (i - (len(shown) - 1) / 2), units="points"
                )
                plot.vlines(days, lows, highs, _COLOURS[i], lw=1, alpha=0.5).set_transform(aside)
                drawn += rows
            locator = AutoDateLocator(minticks=2, maxticks=max(5, 12 // across))
            plot.xaxis.set(major_locator=locator, major_formatter=ConciseDateFormatter(locator))
            plot.set(title=_short(item), ylim=(0, None))
            plot.set_ylabel("" if number % across else self._rate_label())
            plot.grid(axis="y")
        if bins := self.axes[time].bins:
            period = f"{bins} years" if bins.isdigit() else bins
            self.caption.append(f"Each point stands at the start of its {period}.")
        self._explain_intervals(drawn)
        return self._legend(handles, list(map(label_of, shown))) + down * (
            3 if across == 1 else 1.9
        )

    def _heatmap(self) -> float:
        keys, items = self._largest(self._sizes(), _MOST_COLUMNS), self._items(20)
        rows = [self._row(key, item) for item in items for key in keys]
        rates, ratios = _columns(rows, "rate", "log_ratio").reshape(2, len(items), len(keys))
        # A log ratio takes no hits for half a hit, which in a small group would show as overuse.
        shades = np.nan_to_num(np.where(rates == 0, np.minimum(ratios, 0), ratios))
        plot = self.figure.subplots()
        mesh = plot.pcolormesh(shades, cmap="RdBu_r", vmin=-2, vmax=2, edgecolors="white", lw=0.5)
        for (y, x), rate in np.ndenumerate(rates):
            text = f"{rate:.1f}" if 0 < rate < 9.95 else f"{rate:.0f}"
            colour = "white" if abs(shades[y, x]) > 1.2 else "black"
            size = 7.5 if len(keys) <= 14 else 5.5
            plot.text(x + 0.5, y + 0.5, text, ha="center", va="center", size=size, color=colour)
        names = [_short(label_of(key)) for key in keys]
        longest = max(map(len, names))
        slant = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
        is_crowded = longest * len(names) > 55
        plot.set_xticks(np.arange(len(keys)) + 0.5, names, **(slant if is_crowded else {}))
        plot.set_yticks(np.arange(len(items)) + 0.5, [_short(item or "All") for item in items])
        plot.invert_yaxis()
        plot.tick_params(length=0)
        plot.spines[:].set_visible(False)
        key = self.figure.colorbar(mesh, ticks=range(-2, 3), extend="both", aspect=30, pad=0.02)
        key.set_ticklabels(["¼", "½", "1", "2", "4"])
        key.set_label("Times the other groups' rate")
        self.caption.append(f"Numbers are {self._rate_label().lower()}.")
        return max(1.8, 0.22 * len(items)) + 0.4 + 0.05 * longest * is_crowded

    def _items(self, usual: int) -> list[str]:
        items = self.table.items[: min(self.top or usual, _MOST_ROWS)]
        if len(items) < len(self.table.items):
            which = "first" if self.table.is_chosen else "commonest"
            self.caption.append(
                f"The {len(items)} {which} of {len(self.table.items):,} {self.kind}s."
            )
        return items

    def _row(self, key: Key, item: str) -> Row:
        return next(row for row in self.comparison.by_group[key] if row.get(self.kind, "") == item)

    def _sizes(self) -> dict[Key, int]:
        return {key: group.words for key, group in self.table.groups.items()}

    def _largest(self, sizes: dict[T, int], most: int) -> list[T]:
        if len(sizes) > most:
            self.caption.append(f"The {most} largest of {len(sizes):,} groups.")
        kept = set(nlargest(most, sizes, key=sizes.__getitem__))
        return [key for key in sizes if key in kept]

    def _legend(self, handles: Sequence[Any], names: Iterable[str]) -> float:
        """Returns its height."""
        if len(handles) < 2:
            return 0
        labels = list(map(_short, names))
        across = min(len(labels), 90 // (max(map(len, labels)) + 8))
        self.figure.legend(handles, labels, loc="outside upper center", ncols=across)
        return 0.1 + 0.18 * ceil(len(labels) / across)

    def _explain_intervals(self, rows: Iterable[Row]) -> None:
        cluster = self.table.tally.cluster
        has_interval = {row["rate_low"] is not None for row in rows}
        if True in has_interval:
            over = f"clustered by {cluster.name}" if cluster else "over documents"
            self.caption.append(f"Whiskers are 95% intervals, {over}.")
        if False in has_interval:
            units = "clusters" if cluster else "documents"
            self.caption.append(f"Groups of under {FEWEST_UNITS} {units} have no interval.")

    def _rate_label(self) -> str:
        return f"{ITEMS[self.kind][0].title()} per 10,000 words"

    def _settings(self) -> str:
        used = self.comparison.provenance
        parts = [f"Model {used.model}", f"threshold {used.threshold:g}"]
        parts += [f"phrase threshold {used.phrase_threshold}"] * (self.kind == "phrase")
        parts += ["content words only"] * used.content_words_only
        parts += [f"novelty from {used.min_novelty}"] * (used.min_novelty is not None)
        parts += [f"lexicon {used.domain_lexicon}"] * (self.kind == "domain")
        parts += [f"said of “{used.about}”"] * (used.about is not None)
        return ", ".join(parts) + "."


def _columns(rows: Sequence[Row], *names: str) -> Any:
    return np.array([[nan if row[name] is None else row[name] for row in rows] for name in names])


def _short(name: str, width: int = 32) -> str:
    return one_line(name if len(name) <= width else name[: width - 1] + "…")
