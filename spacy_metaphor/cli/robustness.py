from pathlib import Path
from typing import Annotated

import typer

from .app import app


@app.command()
def robustness(
    model: Annotated[str, typer.Argument(help='A pipeline\'s folder or package, or "bundled".')],
    texts: Annotated[Path, typer.Argument(help="Running text, as a .spacy file.", exists=True)],
) -> None:
    """Check that verdicts don't depend on who is spoken of, or on where windows are cut."""
    from ..corpora.docbin import read_docs
    from ..evaluation.robustness import group_gap, window_flips
    from ..evaluation.tables import format_table, percent
    from ..pipelines import load_pipeline

    nlp = load_pipeline(model)
    groups = group_gap(nlp)
    rows = [[group, percent(share)] for group, share in groups["flagged"].items()]
    print(format_table([['"X are locusts"', "% flagged"], *rows]))
    print(f"\nGap between groups: {percent(groups['gap'])} points")
    print(f'"X are tenants" flagged: {percent(groups["literal"])}%')
    flips = window_flips(nlp, (doc.text for doc in read_docs(texts, nlp.vocab)))
    print(f"Labels that flip when window cuts move: {percent(flips)}%")
