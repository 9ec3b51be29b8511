"""A comparison's rows, and the files that they are saved in."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from ...drafts import drafts_of, refuse_existing, refuse_folder
from ...errors import InputError, require_extra
from ..records import UNITS
from ..settings import Provenance
from ..study import refuse_inputs
from ..wording import aligned, counted, shortened
from ..writing.spreadsheet import as_cells, escape, named_apart, one_line, start_sheet
from .rows import ResultRow, Table
from .tally import Key, label_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FIGURE_SUFFIXES = (".svg", ".png", ".pdf")
_TOP = 10
_WIDEST_ITEM = 40


class Comparison(list[ResultRow]):
    """One dict for each group and item, so `pandas.DataFrame(comparison)` is the table."""

    def __init__(self, table: Table, notes: list[str], inputs: list[Path]) -> None:
        self.table, self.provenance = table, table.provenance
        self.notes, self._inputs = notes, inputs
        names = (axis.name for axis in table.tally.axes)
        self.by = list(named_apart(names, [*table.columns, *Provenance._fields]))
        self.columns = [*self.by, *table.columns]
        self.by_group: dict[Key, list[ResultRow]] = {key: [] for key in table.groups}
        for key, values in table.rows():
            cells = (*(value.label for value in key), *values)
            self.append(dict(zip(self.columns, cells, strict=True)))
            self.by_group[key].append(self[-1])

    def figure(self, chart: str | None = None, top: int | None = None) -> "Figure":
        """A matplotlib figure of the `top` commonest items: "bars", "trend" or "heatmap"."""
        require_extra("studies", "matplotlib", task="A figure")
        from .figures import draw

        return draw(self.table, chart, top)

    def save(
        self,
        table: str | Path | None = None,
        figure: str | Path | None = None,
        *,
        chart: str | None = None,
        top: int | None = None,
        overwrite: bool = False,
    ) -> None:
        """Write the table as CSV, and the figure as SVG, PNG or PDF."""
        paths = plan_files(table, figure, self._inputs, overwrite)
        with drafts_of(paths) as drafts:
            if table:
                with drafts[0].open("w", encoding="utf-8", newline="") as file:
                    self._write(file)
            if figure:
                from .figures import save_figure

                save_figure(self.figure(chart, top), drafts[-1])

    def lines(self, top: int | None = None) -> Iterator[str]:
        """For the terminal: each group's commonest items or, for all metaphors, a line a group."""
        kind = self.table.tally.counting.column
        if kind == "all":
            yield from self._aligned(", ".join(self.by), map(label_of, self.by_group), self)
            return
        for key, rows in self.by_group.items():
            group = self.table.groups[key]
            sizes = f"{counted(group.documents, 'document')}, {counted(group.words, 'word')}"
            yield f"{one_line(label_of(key))}: {sizes}"
            if not self.table.is_chosen:
                used = (row for row in rows if row["count"])
                rows = sorted(used, key=lambda row: -row["count"])[: top or _TOP]
            names = [shortened(row[kind], _WIDEST_ITEM) for row in rows]
            yield from (f"  {line}" for line in (self._aligned(kind, names, rows) if rows else ()))

    def _aligned(self, heading: str, names: Iterable[str], rows: list[ResultRow]) -> Iterator[str]:
        """Without the columns that have nothing to show."""
        headings = (UNITS[self.table.tally.counting.unit], "checked", "per 10,000", "95% interval")
        columns = zip((*headings, "log ratio", "LL"), *map(self._figures, rows), strict=True)
        return aligned(zip([heading, *names], *(c for c in columns if any(c[1:])), strict=True))

    def _figures(self, row: ResultRow) -> tuple[str, ...]:
        has_interval, has_keyness = row["rate_low"] is not None, row["log_ratio"] is not None
        return (
            row.get("flagged") or f"{row['count']:,}",
            f"{row['checked']:,}" if self.provenance.corrections else "",
            f"{row['rate']:.1f}",
            f"{row['rate_low']:.1f} to {row['rate_high']:.1f}" if has_interval else "",
            f"{row['log_ratio']:+.2f}" if has_keyness else "",
            f"{row['log_likelihood']:.1f}" if has_keyness else "",
        )

    def _write(self, file: TextIO) -> None:
        sheet = start_sheet(file, [*map(escape, self.columns), *Provenance._fields])
        settings = as_cells(self.provenance)
        sheet.writerows(as_cells(map(row.get, self.columns)) + settings for row in self)


def plan_files(
    table: str | Path | None, figure: str | Path | None, inputs: Iterable[Path], overwrite: bool
) -> list[Path]:
    """The files to write, unless one is misnamed or would cost the user another."""
    paths = []
    for name, suffixes in ((table, (".csv",)), (figure, _FIGURE_SUFFIXES)):
        if not name:
            continue
        paths.append(path := Path(name))
        if path.suffix.lower() not in suffixes:
            raise InputError(f"The name {path} must end in {' or '.join(suffixes)}.")
        refuse_folder(path)
    if figure:
        require_extra("studies", "matplotlib", task="A figure")
    refuse_inputs(paths, inputs)
    refuse_existing(paths, overwrite)
    return paths
