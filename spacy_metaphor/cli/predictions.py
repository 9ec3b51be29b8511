"""`--predictions`: the sheet of items that `evaluate` and `crossval` write."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..drafts import refuse_existing
from ..errors import InputError

if TYPE_CHECKING:
    from ..evaluation.items import Item

Predictions = Annotated[
    Path | None,
    typer.Option(dir_okay=False, help="Write each item with gold, predicted and score, as CSV."),
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the --predictions file.")]


def check_predictions(path: Path | None, overwrite: bool, inputs: Sequence[str | Path]) -> None:
    """Fail before the run, rather than after it."""
    if path is None:
        return
    if path.suffix.lower() != ".csv":
        raise InputError(f"--predictions writes CSV. Name it {path.with_suffix('.csv')}.")
    if path.exists() and any(Path(each).exists() and path.samefile(each) for each in inputs):
        raise InputError(f"{path} is an input. Choose another name for --predictions.")
    refuse_existing([path], overwrite)


def write_predictions(path: Path, groups: Sequence[tuple[str, "Item"]], group: str | None) -> None:
    """`group` names a column that tells where each item is from."""
    from ..analysis.writing.spreadsheet import escape, start_sheet
    from ..drafts import open_whole

    own = list(dict.fromkeys(name for _, item in groups for name in item.cells))
    with open_whole(path) as file:
        sheet = start_sheet(file, [*filter(None, [group]), "gold", "predicted", "score"], own)
        for name, item in groups:
            gold = "" if item.gold is None else int(item.gold)
            verdict = [gold, int(item.predicted), f"{item.score:.4f}"]
            cells = (escape(item.cells.get(column, "")) for column in own)
            sheet.writerow([*([escape(name)] if group else []), *verdict, *cells])
    print(f"\nWrote {len(groups):,} items to {path}")
