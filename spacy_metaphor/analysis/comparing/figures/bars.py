"""Bars with their intervals: one for each item and group."""

import numpy as np

from ...wording import shortened
from ..tally import label_of
from .drawing import COLOURS, MOST_ROWS, Drawing, columns_of


def draw_bars(drawing: Drawing) -> None:
    if drawing.kind == "all":  # With one item, the groups go down the side.
        keys = drawing.largest(drawing.sizes, MOST_ROWS)
        names, series = list(map(label_of, keys)), [[drawing.table.row(key, "") for key in keys]]
    else:
        keys, names = drawing.largest(drawing.sizes, len(COLOURS)), drawing.items(12)
        series = [[drawing.table.row(key, name) for name in names] for key in keys]
    plot, step, bars = drawing.figure.subplots(), 0.8 / len(series), []
    for i, rows in enumerate(series):
        places = np.arange(len(rows)) - 0.4 + step * (i + 0.5)
        rates, lows, highs = columns_of(rows, "rate", "rate_low", "rate_high")
        bars.append(plot.barh(places, rates, step * 0.9, color=COLOURS[i]))
        plot.hlines(places, lows, highs, color="#222222", linewidth=0.8)
    plot.set_yticks(range(len(names)), map(shortened, names))
    plot.set(xlabel=drawing.rate_label, xlim=(0, None), ylim=(len(names) - 0.5, -0.5))
    plot.tick_params(axis="y", length=0)
    plot.grid(axis="x")
    if drawing.kind != "all":
        drawing.add_legend(bars, keys)
    drawing.explain_intervals(row for rows in series for row in rows)
    drawing.height += 0.8 + len(names) * (0.12 + 0.1 * len(series))
