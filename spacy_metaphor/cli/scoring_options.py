"""Options of the commands that score texts and write tables."""

from pathlib import Path
from typing import Annotated

import typer

Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace output files that exist.")]
MinNovelty = Annotated[
    float | None, typer.Option(help="Leave out metaphors more worn than this, from -1 to 1.")
]
PhraseThreshold = Annotated[
    float | None, typer.Option(help="The least score of a phrase, from 0 to 1.")
]
Idioms = Annotated[Path | None, typer.Option(help="A list of idioms to find besides ours.")]
Domains = Annotated[Path | None, typer.Option(help="A lexicon of source domains, to extend ours.")]
ReplaceDomains = Annotated[
    bool, typer.Option("--replace-domains", help="Use --domains alone, without ours.")
]
About = Annotated[
    str | None,
    typer.Option(metavar="WORDS", help='Keep only what is said of these: "econom*,inflation".'),
]
