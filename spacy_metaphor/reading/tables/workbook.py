"""Excel workbooks."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ...errors import require_extra
from ..opening import parsing
from .columns import MissingColumn, Row, as_cell
from .header import name_cells


def read_workbook(path: Path, names: Sequence[str]) -> Iterator[Row]:
    """Every sheet that has the column. Where several do, a `sheet` column tells them apart."""
    require_extra("studies", "python_calamine", task="Reading an Excel file")
    from python_calamine import CalamineWorkbook

    tables, errors = {}, []
    with (
        path.open("rb") as file,
        parsing("Excel workbook"),
        CalamineWorkbook.from_filelike(file) as book,
    ):
        for sheet in book.sheet_names:
            cells = book.get_sheet_by_name(sheet, load_merged_cells=False).to_python()
            try:
                if rows := list(name_cells(([*map(as_cell, row)] for row in cells), names)):
                    tables[sheet] = rows
            except MissingColumn as error:
                errors.append(error)
    if errors and not tables:
        raise errors[0]
    for sheet, rows in tables.items():
        yield from ({"sheet": sheet, **row} for row in rows) if len(tables) > 1 else rows
