from pathlib import Path
from typing import Annotated

import typer

from .app import app
from .training_options import Split, SplitOption


@app.command()
def robustness(
    model: Annotated[str, typer.Argument(help='A pipeline\'s folder or package, or "bundled".')],
    texts: Annotated[Path, typer.Argument(help="Running text, as a .spacy file.", exists=True)],
    split: SplitOption = Split.test,
) -> None:
    """Check that verdicts don't depend on who is spoken of, or on where windows are cut."""
    from ..corpora.docbin import read_docs
    from ..evaluation.robustness import group_scores, window_flips
    from ..evaluation.tables import format_table, percent
    from ..pipelines import load_pipeline

    nlp = load_pipeline(model)
    scores = group_scores(nlp, split.value)
    groups = scores["by_group"] | {"all": scores["all"], "gap": scores["gap"]}
    rows = [[name, *(percent(each[key]) for key in "prf")] for name, each in groups.items()]
    print(format_table([["Metaphors for people", "P", "R", "F1"], *rows]), end="\n\n")
    flips = window_flips(nlp, (doc.text for doc in read_docs(texts, nlp.vocab)))
    print(f"Labels that flip when window cuts move: {percent(flips)}%")
