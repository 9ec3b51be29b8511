"""Grids: items by groups, and targets by source domains."""

from collections import Counter
from textwrap import wrap

import numpy as np

from ....errors import InputError
from ...counting import IS
from ...wording import shortened
from ..tally import label_of
from .drawing import MOST_ROWS, Drawing, columns_of

_MOST_COLUMNS = 24
_CHARACTERS_ACROSS = 74


def draw_heatmap(drawing: Drawing) -> None:
    """Each cell gives its rate, and is shaded by its keyness."""
    keys, items = drawing.largest(drawing.sizes, _MOST_COLUMNS), drawing.items(20)
    rows = [drawing.table.row(key, item) for item in items for key in keys]
    rates, ratios = columns_of(rows, "rate", "log_ratio").reshape(2, len(items), len(keys))
    plot = drawing.figure.subplots()
    mesh = plot.pcolormesh(ratios, cmap="RdBu_r", vmin=-2, vmax=2, edgecolors="white", lw=0.5)
    size = 7.5 if len(keys) <= 14 else 5.5
    for (y, x), rate in np.ndenumerate(rates):
        text = f"{rate:.1f}" if 0 < rate < 9.95 else f"{rate:.0f}"
        colour = "white" if abs(ratios[y, x]) > 1.1 else "black"
        plot.text(x + 0.5, y + 0.5, text, ha="center", va="center_baseline", size=size, c=colour)
    names, room = [shortened(label_of(key)) for key in keys], _CHARACTERS_ACROSS // len(keys)
    wrapped = [wrap(name, room, break_long_words=False) for name in names]
    places = np.arange(len(keys)) + 0.5
    if all(len(line) <= room for lines in wrapped for line in lines):
        plot.set_xticks(places, map("\n".join, wrapped), size=7.5)
        drawing.height += 0.13 * max(map(len, wrapped))
    else:
        plot.set_xticks(places, names, size=7.5, rotation=45, ha="right", rotation_mode="anchor")
        drawing.height += 0.05 * max(map(len, names))
    plot.set_yticks(np.arange(len(items)) + 0.5, [shortened(item or "All") for item in items])
    plot.invert_yaxis()
    plot.tick_params(length=0)
    plot.spines[:].set_visible(False)
    scale = drawing.figure.colorbar(mesh, ticks=range(-2, 3), extend="both", aspect=30, pad=0.02)
    scale.set_ticklabels(["¼", "½", "1", "2", "4"])
    scale.set_label("Times the other groups' rate")
    drawing.caption.append(f"Numbers are {drawing.rate_label.lower()}.")
    drawing.height += 0.3 + max(1.8, 0.22 * len(items))


def draw_mappings(drawing: Drawing) -> None:
    """Of one group. Each cell counts the phrases that speak of its row in terms of its column."""
    (key,) = drawing.sizes
    tally = drawing.table.tally
    names = {tally.items[name]: name for name in drawing.table.items}
    counts = {
        (names[item].removesuffix(IS + source), source): count
        for (item, column, source), count in tally.domains.items()
        if column == "domain" and source and item in names
    }
    if not counts:
        raise InputError("These phrases have no source domains to draw. Use --chart bars.")
    targets, sources = Counter[str](), Counter[str]()
    for (target, source), count in counts.items():
        targets[target] += count
        sources[source] += count
    most = min(drawing.top or 18, MOST_ROWS)
    down, across = ([name for name, _ in each.most_common(most)] for each in (targets, sources))
    if max(len(targets), len(sources)) > most:
        drawing.caption.append(
            f"The commonest {len(down)} of {len(targets):,} targets, "
            f"and {len(across)} of {len(sources)} source domains."
        )
    grid = np.array([[counts.get((target, source), 0) for source in across] for target in down])
    shades, plot = np.sqrt(grid / grid.max()), drawing.figure.subplots()
    plot.pcolormesh(shades, cmap="Blues", vmin=0, vmax=1, edgecolors="white", lw=0.5)
    size = 7 if len(across) <= 18 else 5
    for y, x in np.argwhere(grid):
        colour = "white" if shades[y, x] > 0.6 else "black"
        text = str(grid[y, x])
        plot.text(x + 0.5, y + 0.5, text, ha="center", va="center_baseline", size=size, c=colour)
    labels = [shortened(name, 20) for name in across]
    places = np.arange(len(across)) + 0.5
    plot.set_xticks(places, labels, size=7, rotation=45, ha="right", rotation_mode="anchor")
    plot.set_yticks(np.arange(len(down)) + 0.5, map(shortened, down), size=7)
    plot.set(xlabel="Source domain: the image", ylabel="Target: what is spoken of")
    plot.invert_yaxis()
    plot.tick_params(length=0)
    plot.spines[:].set_visible(False)
    drawing.caption.append(f"Numbers are phrases, in {drawing.sizes[key]:,} words.")
    drawing.add_legend([], [key])
    drawing.height += 0.7 + 0.05 * max(map(len, labels)) + max(1.8, 0.22 * len(down))
