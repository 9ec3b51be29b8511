from pathlib import Path
from typing import Annotated

import typer

from .app import app
from .training_options import GpuId, Quick, use_gpu


@app.command()
def calibrate(
    model: Annotated[Path, typer.Argument(help="A trained pipeline's folder.", exists=True)],
    dev: Annotated[
        list[Path],
        typer.Argument(
            help="Dev gold, as .spacy files. Scores fit the first; all choose the threshold."
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="Where to save the pipeline.")],
    quick: Quick = False,
    gpu_id: GpuId = -1,
) -> None:
    """Make a trained detector's scores true probabilities, and choose its threshold."""
    from ..corpora.docbin import read_docs
    from ..corpora.trial import sample_tokens
    from ..pipelines import load_pipeline
    from ..training import calibrate as calibration
    from ..training.quick import CALIBRATED_TOKENS

    use_gpu(gpu_id)
    nlp = load_pipeline(model)
    corpora = [read_docs(path, nlp.vocab) for path in dev]
    if quick:
        corpora = [sample_tokens(docs, CALIBRATED_TOKENS) for docs in corpora]
    names = [f"{'a sample of ' * quick}{Path(*path.parts[-2:]).as_posix()}" for path in dev]
    learnt = calibration.calibrate(nlp, *corpora, names=names)
    output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)
    phrase = learnt.pop("phrase", {})
    learnt |= {f"phrase {name}": value for name, value in phrase.items()}
    print(", ".join(f"{name} {value:.3f}" for name, value in learnt.items()))
