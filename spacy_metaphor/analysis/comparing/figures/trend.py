"""Rates over time: a panel for each item, and a line for each value of the other column."""

from math import ceil

from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.lines import Line2D
from matplotlib.transforms import ScaledTranslation

from ....errors import InputError
from ...wording import shortened
from ..rows import ResultRow
from ..tally import Key
from .drawing import COLOURS, Drawing, columns_of

_MARKERS = "os^DvPX*"  # For print in grey.


def draw_trend(drawing: Drawing) -> None:
    if (time := drawing.time) is None:
        raise InputError("A trend needs a column of years or dates: name one with --by.")
    lines: dict[Key, list[Key]] = {}
    for key in drawing.sizes:
        if key[time].start:
            lines.setdefault(key[:time] + key[time + 1 :], []).append(key)
    if sum(map(len, lines.values())) < len(drawing.sizes):
        drawing.caption.append("Undated documents are not shown.")
    sizes = {line: sum(drawing.sizes[key] for key in keys) for line, keys in lines.items()}
    shown, items, drawn = drawing.largest(sizes, len(COLOURS)), drawing.items(6), []
    across = 1 if len(items) == 1 else 2 if len(items) in (2, 4) else 3
    down = ceil(len(items) / across)
    for number, item in enumerate(items, start=1):
        plot, handles = drawing.figure.add_subplot(down, across, number), []
        for i, line in enumerate(shown):
            rows = [drawing.table.row(key, item) for key in lines[line]]
            days = date2num([key[time].start for key in lines[line]])
            handles.append(_draw_line(plot, days, rows, i, len(shown)))
            drawn += rows
        locator = AutoDateLocator(minticks=2, maxticks=max(5, 12 // across))
        plot.xaxis.set(major_locator=locator, major_formatter=ConciseDateFormatter(locator))
        plot.set(title=shortened(item, 84 // across), ylim=(0, None))
        plot.grid(axis="y")
    drawing.figure.supylabel(drawing.rate_label, size="medium")
    if bins := drawing.table.tally.axes[time].bins:
        period = f"{bins} years" if bins.isdigit() else bins
        drawing.caption.append(f"Each point stands at the start of its {period}.")
    drawing.add_legend(handles, shown)
    drawing.explain_intervals(drawn)
    drawing.height += max(2.6, 1.8 * down)


def _draw_line(
    plot: Axes, days: list[float], rows: list[ResultRow], number: int, of: int
) -> Line2D:
    rates, lows, highs = columns_of(rows, "rate", "rate_low", "rate_high")
    colour, size = COLOURS[number], 3 if len(days) < 40 else 1.5
    (line,) = plot.plot(days, rates, _MARKERS[number] + "-", color=colour, ms=size, lw=1)
    whiskers = plot.vlines(days, lows, highs, colors=colour, lw=1, alpha=0.5)
    # A little aside, so that one group's interval doesn't hide another's.
    aside = ScaledTranslation(0.02 * (number - (of - 1) / 2), 0, plot.figure.dpi_scale_trans)
    for each in (line, whiskers):
        each.set(transform=plot.transData + aside, clip_on=False, in_layout=False)
    return line
