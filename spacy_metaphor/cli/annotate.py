"""`spacy-metaphor annotate`."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from .. import analysis
from ..analysis.settings import Settings, option
from ..errors import InputError
from . import scoring_options as scoring
from . import text_options as options
from .app import app
from .inputs import Text, print_any_text, read_texts


@app.command()
@scoring.takes_settings
def annotate(
    inputs: scoring.Inputs = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="A .csv, .html, .jsonl, .conllu, .conllup, .cupt or .spacy file."
        ),
    ] = None,
    text: Text = None,
    rows: Annotated[
        str | None,
        typer.Option(
            "--rows",
            "--unit",
            metavar="words|phrases|idioms",
            help="What a table or the terminal lists.",
        ),
    ] = None,
    count: scoring.Count = None,
    only: scoring.Only = "",
    where: scoring.Where = None,
    sample: Annotated[
        int | None, typer.Option(metavar="N", help="List only so many lines, drawn at random.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed draws the same sample.")] = 0,
    sort: Annotated[
        str | None,
        typer.Option(metavar="doubt|vividness", help="Put the least sure or the freshest first."),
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
    senses: Annotated[bool, typer.Option(help="Put words' basic senses in the report.")] = True,
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Ray cluster, in shards.")
    ] = None,
    *,
    settings: Settings,
) -> None:
    """Find the metaphors in texts. With no --output, print each figure of speech in context."""
    collection = read_texts(
        inputs or [], text, text_column, metadata, encoding, language, settings.model
    )
    print_any_text()
    local: dict[str, Any] = {"group_by": group_by, "count": count, "only": only}
    local |= {"sample": sample, "sort": sort and sort.lower()}
    run: Callable[..., list[str]] = partial(analysis.annotate, senses=senses, seed=seed, **local)
    if ray:
        for name in filter(local.get, local):
            raise InputError(
                f"{option(name)} can't be used with --ray. Save .jsonl, and give it that."
            )
        run = partial(analysis.annotate_on_ray, address=ray)
    with options.working_on(collection, bar=bool(output) or not sys.stdout.isatty()) as progress:
        notes = run(
            collection,
            output,
            summary=summary,
            settings=settings,
            where=where or [],
            rows=rows and rows.lower(),
            all_words=all_words,
            overwrite=overwrite,
            progress=progress,
        )
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    for path in filter(None, (output, summary)):
        print(f"Wrote {path}", file=sys.stderr)
