"""`spacy-metaphor annotate`."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..analysis.settings import Settings
from ..errors import InputError
from . import scoring_options as scoring
from . import text_options as options
from .app import app
from .inputs import Text, print_any_text, read_texts


@app.command()
@scoring.takes_settings
def annotate(
    inputs: Annotated[
        list[Path] | None, typer.Argument(help="Files and folders. With none, standard input.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="A .csv, .html, .jsonl, .conllu, .conllup, .cupt or .spacy file."
        ),
    ] = None,
    text: Text = None,
    rows: Annotated[
        str | None,
        typer.Option(metavar="words|phrases|idioms", help="What a table or the terminal lists."),
    ] = None,
    summary: Annotated[Path | None, typer.Option(help="A .csv file of counts by document.")] = None,
    overwrite: scoring.Overwrite = False,
    metadata: options.MetadataTable = None,
    group_by: Annotated[
        str | None, typer.Option(help="The column whose groups the report compares.")
    ] = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = None,
    language: options.Language = None,
    all_words: Annotated[
        bool, typer.Option("--all-words", help="Give every word a row in .csv output, to label.")
    ] = False,
    senses: Annotated[
        bool, typer.Option(help="Put WordNet's senses in the report, if it is installed.")
    ] = True,
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Ray cluster, in shards.")
    ] = None,
    *,
    settings: Settings,
) -> None:
    """Find the metaphors in texts. With no --output, print their phrases and idioms in context."""
    from .. import analysis

    collection = read_texts(
        inputs or [], text, text_column, metadata, encoding, language, settings.model
    )
    print_any_text()
    run = partial(analysis.annotate, group_by=group_by, senses=senses)
    if ray:
        if group_by:
            raise InputError("--group-by is for the .html report, which --ray does not write.")
        run = partial(analysis.annotate_on_ray, address=ray)
    with options.working_on(collection, bar=bool(output) or not sys.stdout.isatty()) as progress:
        notes = run(
            collection,
            output,
            summary=summary,
            settings=settings,
            rows=rows and rows.lower(),
            all_words=all_words,
            overwrite=overwrite,
            progress=progress,
        )
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    for path in filter(None, (output, summary)):
        print(f"Wrote {path}", file=sys.stderr)
