"""`spacy-metaphor sample` and `spacy-metaphor check`."""

import math
import sys
from pathlib import Path
from typing import Annotated

import typer

from ..analysis import Settings, check_sample, check_sheet, compare_coders, draw_sample
from ..analysis.checking import Precision
from ..analysis.estimates import Estimate
from ..analysis.sampling import key_path
from ..analysis.sheets import is_sheet
from ..analysis.wording import aligned, counted
from ..analysis.writing.spreadsheet import one_line
from ..errors import InputError
from . import scoring_options as scoring
from . import text_options as options
from .app import app
from .inputs import read_texts


@app.command()
def sample(
    inputs: Annotated[list[Path], typer.Argument(help="Texts and folders, or annotate's .jsonl.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .csv file to label.")],
    size: Annotated[int, typer.Option(help="Flagged words, and unflagged, in each group.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed draws the same sample.")] = 0,
    metadata: options.MetadataTable = None,
    group_by: Annotated[str | None, typer.Option(help="The column of groups to sample.")] = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = None,
    language: options.Language = None,
    model: options.Model = None,
    architecture: options.Architecture = None,
    threshold: options.Threshold = None,
    content_words_only: options.ContentWordsOnly = False,
    overwrite: scoring.Overwrite = False,
) -> None:
    """Draw a blind sample of words to label, to test the model on your own texts."""
    collection = read_texts(inputs, None, text_column, metadata, encoding, language, model)
    with options.working_on(collection) as progress:
        rows = draw_sample(
            collection,
            output,
            size=size,
            seed=seed,
            group_by=group_by,
            settings=Settings(model, threshold, content_words_only, architecture=architecture),
            overwrite=overwrite,
            progress=progress,
        )
    print(
        f"Wrote {rows:,} words to {output}. Label each 1 (metaphor) or 0 (literal), then run\n"
        f"  spacy-metaphor check {output}\n"
        f"Keep {key_path(output)}, but don't look in it: it holds the model's verdicts.",
        file=sys.stderr,
    )


@app.command()
def check(
    labelled: Annotated[
        Path, typer.Argument(help="A corrected sheet, or a labelled blind sample.")
    ],
    second: Annotated[
        Path | None, typer.Argument(help="Another coder's copy of the sheet.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .csv file for two coders' disagreements."),
    ] = None,
    key: Annotated[
        Path | None, typer.Option(help="A blind sample's key, if it was renamed.")
    ] = None,
    overwrite: scoring.Overwrite = False,
) -> None:
    """Score the model against your labels, or two coders against each other."""
    if second:
        _print_agreement(labelled, second, output, overwrite)
    elif output:
        raise InputError("--output is for the disagreements of two sheets: name both.")
    elif not key and is_sheet(labelled):
        _print_precision(labelled)
    else:
        _print_densities(labelled, key)


def _show(estimate: Estimate, form: str) -> str:
    value, low, high = ("n/a" if math.isnan(x) else format(x, form) for x in estimate)
    return value if value == "n/a" else f"{value} ({low} to {high})"


def _print_agreement(first: Path, second: Path, output: Path | None, overwrite: bool) -> None:
    output = output or first.with_name(f"{first.stem}-{second.stem}-disagreements.csv")
    lines = [
        (
            name,
            f"{agreed:,} of {rows:,}",
            f"{agreed / rows:.0%}",
            "" if math.isnan(k) else f"{k:.2f}",
        )
        for name, (agreed, rows, k) in compare_coders(first, second, output, overwrite).items()
    ]
    print(*aligned([("column", "agreed", "share", "Cohen's kappa"), *lines]), sep="\n")
    print(f"Wrote the rows on which they differ to {output}", file=sys.stderr)


def _print_precision(sheet: Path) -> None:
    def table(heading: str, found: dict[str, Precision]) -> str:
        lines = [
            (k, f"{v.right:,} of {v.checked:,}", _show(v.estimate, ".2f")) for k, v in found.items()
        ]
        return "\n".join(aligned([(heading, "right", "precision (95% interval)"), *lines])) + "\n"

    found = check_sheet(sheet)
    print(table("model's domain", found.domains), table("column", found.others), sep="\n")
    if found.added:
        print(f"You added {counted(found.added, 'line')}, which precision leaves out.")
    if not found.knows_changes:
        print("The sheet has no model_domain column, so a domain that you changed counts as right.")
    print(found.drawn)


def _print_densities(labelled: Path, key: Path | None) -> None:
    for group, found in check_sample(labelled, key).items():
        print(
            f"{one_line(group)}: {found.labelled:,} labelled words\n"
            f"  model's density    {found.model_density:.1%}\n"
            f"  corrected density  {_show(found.density, '.1%')}\n"
            f"  precision          {_show(found.precision, '.2f')}\n"
            f"  recall             {_show(found.recall, '.2f')}\n"
            f"  kappa              {_show(found.kappa, '.2f')}\n"
        )
    print("In brackets: 95% intervals.")
