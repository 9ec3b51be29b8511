"""`spacy-metaphor compare`."""

import sys
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..analysis.settings import Settings
from ..errors import InputError
from . import scoring_options as scoring
from . import text_options as options
from .app import app
from .inputs import Text, print_any_text, read_texts


class Count(StrEnum):
    DOMAIN = "domain"
    LEMMA = "lemma"
    PHRASE = "phrase"
    IDIOM = "idiom"
    ALL = "all"


class Chart(StrEnum):
    BARS = "bars"
    TREND = "trend"
    HEATMAP = "heatmap"


@app.command()
@scoring.takes_settings
def compare(
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(help="Texts and folders, or annotate's .jsonl. With none, standard input."),
    ] = None,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="What to group by, once or twice. Dates give a trend."),
    ] = None,
    count: Annotated[
        Count, typer.Option(case_sensitive=False, help="`all` is all metaphors together.")
    ] = Count.DOMAIN,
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
    only: Annotated[str, typer.Option(metavar="ITEMS", help='Keep only these: "WAR,HEALTH".')] = "",
    where: Annotated[
        list[str] | None,
        typer.Option(help='Keep only such documents: "party=Whig,Federalist", "year=1901-2001".'),
    ] = None,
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
    """Compare groups' rates of domains, words, phrases or idioms, in a table and a figure."""
    from ..analysis import comparing
    from ..analysis.comparing.comparison import plan_files
    from ..analysis.comparing.terminal import lines_of
    from ..reading.folders import real_path

    if chart and not figure:
        raise InputError("--chart chooses the kind of figure: name its file with --figure.")
    inputs = inputs or []
    read = (*inputs, metadata, settings.idioms, settings.domains)
    given = {real_path(Path(path)) for path in read if path}
    paths = plan_files(output, figure, given, overwrite)
    collection = None
    if text is not None or not comparing.are_saved(inputs):
        collection = read_texts(
            inputs, text, text_column, metadata, encoding, language, settings.model
        )
        plan_files(output, figure, collection.files, overwrite)
    with nullcontext() if collection is None else options.working_on(collection) as progress:
        comparison = comparing.compare(
            inputs if collection is None else collection,
            by or [],
            count.value,
            where=where or [],
            bins=bins,
            cluster=cluster,
            only=only,
            settings=settings,
            metadata=metadata if collection is None else None,
            encoding=encoding,
            progress=progress,
        )
        for note in comparison.notes:
            print(f"Note: {note}", file=sys.stderr)
        if not output:
            print_any_text()
            print(*lines_of(comparison, top), sep="\n")
        # The table is saved first, so that a figure which can't be drawn doesn't cost the run.
        for path in paths:
            files = (path, None) if path == output else (None, path)
            comparison.save(*files, chart=chart, top=top, overwrite=overwrite)
            print(f"Wrote {path}", file=sys.stderr)
