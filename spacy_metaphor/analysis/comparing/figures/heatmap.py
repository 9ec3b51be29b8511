"""Items by groups: each cell gives its rate, and is shaded by its keyness."""

from textwrap import wrap

import numpy as np

from ..notes import label_of, shortened
from .drawing import Drawing, columns_of

_MOST_COLUMNS = 24
_CHARACTERS_ACROSS = 74


def draw_heatmap(drawing: Drawing) -> None:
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
