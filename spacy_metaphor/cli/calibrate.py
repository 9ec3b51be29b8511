from pathlib import Path
from typing import Annotated

import typer

from .app import app
from .training_options import GpuId, use_gpu


@app.command()
def calibrate(
    model: Annotated[Path, typer.Argument(help="A trained pipeline's folder.", exists=True)],
    dev: Annotated[Path, typer.Argument(help="Validation gold, as a .spacy file.", exists=True)],
    output: Annotated[Path, typer.Option("--output", "-o", help="Where to save the pipeline.")],
    gpu_id: GpuId = -1,
) -> None:
    """Make a trained detector's scores true probabilities, and choose its threshold."""

    from ..corpora.docbin import read_docs
    from ..pipelines import load_pipeline
    from ..training import calibrate as calibration

    use_gpu(gpu_id)
    nlp = load_pipeline(model)
    learnt = calibration.calibrate(nlp, read_docs(dev, nlp.vocab))
    output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)
    print(", ".join(f"{name} {value:.3f}" for name, value in learnt.items()))
