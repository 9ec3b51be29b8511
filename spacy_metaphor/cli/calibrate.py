from pathlib import Path
from typing import Annotated

import typer

from .app import app


@app.command()
def calibrate(
    model: Annotated[Path, typer.Argument(help="A trained pipeline's folder.", exists=True)],
    dev: Annotated[Path, typer.Argument(help="Validation gold, as a .spacy file.", exists=True)],
    output: Annotated[Path, typer.Option("--output", "-o", help="Where to save the pipeline.")],
    gpu_id: Annotated[int, typer.Option(help="The GPU to use; -1 for the CPU.")] = -1,
) -> None:
    """Make a trained detector's scores true probabilities, and choose its threshold."""
    import spacy

    from ..corpora.docbin import read_docs
    from ..training import calibrate as calibration

    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    nlp = spacy.load(model)
    learnt = calibration.calibrate(nlp, read_docs(dev, nlp.vocab))
    output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)
    print(", ".join(f"{name} {value:.3f}" for name, value in learnt.items()))
