from pathlib import Path
from typing import Annotated

import typer

from .app import app
from .scoring_options import Overwrite


@app.command()
def domains(
    output: Annotated[Path, typer.Option("--output", "-o", help="The .csv file to write.")],
    model: Annotated[
        str | None, typer.Option(help="Write the lexicon that this saved pipeline uses.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Write the lexicon of source domains as a spreadsheet, to edit and give to --domains."""
    from ..analysis.writing.spreadsheet import escape, start_sheet
    from ..drafts import open_whole, refuse_existing
    from ..errors import InputError
    from ..lexicons.domains import DomainLexicon, Entry
    from ..pipelines import find_detector, load_pipeline

    if output.suffix.lower() != ".csv":
        raise InputError(f"The lexicon is written as CSV, so name a .csv file, not {output}.")
    refuse_existing([output], overwrite)
    lexicon = DomainLexicon()
    if model:
        lexicon = find_detector(load_pipeline(model), f"The pipeline {model}").domain_lexicon
    entries = lexicon.entries
    with open_whole(output) as file:
        start_sheet(file, Entry._fields).writerows(map(escape, entry) for entry in entries)
    print(f"Wrote the {len(entries):,} rows of the lexicon {lexicon.name} to {output}")
