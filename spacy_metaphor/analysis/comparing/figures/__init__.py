"""Bars, trends and heat maps, at the width of a journal's page."""

from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from ....errors import InputError
from ..rows import Table
from .bars import draw_bars
from .drawing import Drawing
from .heatmap import draw_heatmap, draw_mappings
from .trend import draw_trend

_CHARTS = {"bars": draw_bars, "trend": draw_trend, "heatmap": draw_heatmap}
_MOST_BARS = 5  # For one item.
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


def draw(table: Table, chart: str | None, top: int | None) -> Figure:
    drawing = Drawing(table, top)
    if not drawing.table.items:
        raise InputError(f"No {drawing.kind} was found, so there is nothing to draw.")
    many = len(drawing.table.groups) > _MOST_BARS and drawing.kind != "all"
    is_grid = drawing.kind.startswith(("mapping", "target")) and len(table.groups) == 1
    many |= is_grid
    chart = chart or ("trend" if drawing.time is not None else "heatmap" if many else "bars")
    if chart not in _CHARTS:
        raise InputError(f"--chart is one of {', '.join(_CHARTS)}; not {chart}.")
    with matplotlib.rc_context(_STYLE):
        (draw_mappings if is_grid and chart == "heatmap" else _CHARTS[chart])(drawing)
        return drawing.finish()


def save_figure(figure: Figure, path: Path) -> None:
    """Drawn in memory, since matplotlib's own writers turn a full disk into other errors."""
    drawn, suffix = BytesIO(), path.suffix.lower()
    with matplotlib.rc_context(_STYLE):
        figure.savefig(drawn, format=suffix[1:], dpi=300, metadata=_UNDATED[suffix])
    path.write_bytes(drawn.getvalue())
