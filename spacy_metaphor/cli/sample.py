"""`spacy-metaphor sample` and `spacy-metaphor check`."""

import math
import sys
from pathlib import Path
from typing import Annotated

import typer

from . import scoring_options as scoring
from . import text_options as options
from .app import app
from .inputs import checked_language


@app.command()
def sample(
    inputs: Annotated[list[Path], typer.Argument(help="Files and folders.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .csv file to label.")],
    size: Annotated[int, typer.Option(help="Flagged words, and unflagged, in each group.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed draws the same sample.")] = 0,
    metadata: options.MetadataTable = None,
    group_by: Annotated[str | None, typer.Option(help="The column of groups to sample.")] = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = None,
    language: options.Language = None,
    model: options.Model = None,
    threshold: options.Threshold = None,
    content_words_only: options.ContentWordsOnly = False,
    overwrite: scoring.Overwrite = False,
) -> None:
    """Draw a blind sample of words to label, to test the model on your own texts."""
    from ..analysis import Collection, Settings, draw_sample
    from ..analysis.sampling import key_path

    language = checked_language(language, model)
    collection = Collection.read(
        inputs, text_column=text_column, metadata=metadata, encoding=encoding, language=language
    )
    with options.working_on(collection) as progress:
        rows = draw_sample(
            collection,
            output,
            size=size,
            seed=seed,
            group_by=group_by,
            settings=Settings(model, threshold, content_words_only),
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
    labelled: Annotated[Path, typer.Argument(help="A sample with its label column filled in.")],
    key: Annotated[Path | None, typer.Option(help="Its key, if the sample was renamed.")] = None,
) -> None:
    """Score the model against a labelled sample, and correct its densities."""
    from ..analysis import check_sample
    from ..analysis.estimates import Estimate
    from ..analysis.writing.spreadsheet import one_line

    def show(estimate: Estimate, form: str) -> str:
        value, low, high = ("n/a" if math.isnan(x) else format(x, form) for x in estimate)
        return value if value == "n/a" else f"{value} ({low} to {high})"

    for group, found in check_sample(labelled, key).items():
        print(
            f"{one_line(group)}: {found.labelled:,} labelled words\n"
            f"  model's density    {found.model_density:.1%}\n"
            f"  corrected density  {show(found.density, '.1%')}\n"
            f"  precision          {show(found.precision, '.2f')}\n"
            f"  recall             {show(found.recall, '.2f')}\n"
            f"  kappa              {show(found.kappa, '.2f')}\n"
        )
    print("In brackets: 95% intervals.")
