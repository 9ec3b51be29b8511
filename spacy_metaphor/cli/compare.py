"""`spacy-metaphor compare`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from .. import analysis
from ..analysis.comparing.comparison import plan_files
from ..analysis.settings import Settings
from ..errors import InputError
from . import scoring_options as scoring
from . import text_options as options
from .app import app
from .inputs import Text, print_any_text, read_texts


class Chart(StrEnum):
    BARS = "bars"
    TREND = "trend"
    HEATMAP = "heatmap"


@app.command()
@scoring.takes_settings
def compare(
    inputs: scoring.Inputs = None,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="What to group by, once or twice. Dates give a trend."),
    ] = None,
    count: scoring.Count = "domain",
    unit: Annotated[
        str | None,
        typer.Option(metavar="phrases|words", help="Domains are counted over phrases by default."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .csv file for the whole table.")
    ] = None,
    figure: Annotated[Path | None, typer.Option(help="A .svg, .png or .pdf file.")] = None,
    chart: Annotated[
        Chart | None, typer.Option(case_sensitive=False, help="By default, what suits the groups.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(min=1, help="How many items the figure or the terminal shows.")
    ] = None,
    only: scoring.Only = "",
    where: scoring.Where = None,
    bins: Annotated[
        str | None,
        typer.Option(
            "--bin", help="A number of years, or day, week, month, quarter, year, decade."
        ),
    ] = None,
    cluster: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Count documents that share it as one, in intervals."),
    ] = None,
    overwrite: scoring.Overwrite = False,
    text: Text = None,
    metadata: options.MetadataTable = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = None,
    language: options.Language = None,
    *,
    settings: Settings,
) -> None:
    """Count domains, mappings, targets, words, phrases or idioms, in a table and a figure."""
    if chart and not figure:
        raise InputError("--chart chooses the kind of figure: name its file with --figure.")
    plan_files(output, figure, [*(inputs or []), *settings.files], overwrite)
    collection = read_texts(
        inputs or [], text, text_column, metadata, encoding, language, settings.model
    )
    paths = plan_files(output, figure, collection.files, overwrite)
    with options.working_on(collection) as progress:
        comparison = analysis.compare(
            collection,
            by or [],
            count or "domain",
            unit=unit and unit.lower(),
            where=where or [],
            bins=bins,
            cluster=cluster,
            only=only,
            settings=settings,
            progress=progress,
        )
        for note in comparison.notes:
            print(f"Note: {note}", file=sys.stderr)
        if not output:
            print_any_text()
            print(*comparison.lines(top), sep="\n")
        # The table is saved first, so that a figure which can't be drawn doesn't cost the run.
        for path in paths:
            files = (path, None) if path == output else (None, path)
            comparison.save(*files, chart=chart, top=top, overwrite=overwrite)
            print(f"Wrote {path}", file=sys.stderr)
