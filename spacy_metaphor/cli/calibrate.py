from pathlib import Path
from typing import Annotated

import typer

from .app import app
from .text_options import Architecture
from .training_options import GpuId, Quick, use_gpu

_QUICK_TOKENS = 10_000


@app.command()
def calibrate(
    model: Annotated[Path, typer.Argument(help="A pipeline's folder, or a .zip.", exists=True)],
    dev: Annotated[
        list[Path],
        typer.Argument(
            help="Dev gold, as .spacy files. Scores fit the first; all choose the threshold."
        ),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A folder, or a .zip for a bundle.")
    ],
    architecture: Architecture = None,
    quick: Quick = False,
    gpu_id: GpuId = -1,
) -> None:
    """Make a trained detector's scores true probabilities, and choose its threshold."""
    from ..corpora.docbin import read_docs
    from ..corpora.subsets import sample_tokens
    from ..pipelines import bundle_of, load_pipeline, save_exported
    from ..runtime.reader import BUNDLE_SUFFIXES
    from ..training import calibrate as calibration

    use_gpu(gpu_id)
    nlp = load_pipeline(model, architecture=architecture)
    corpora = [read_docs(path, nlp.vocab) for path in dev]
    if quick:
        corpora = [sample_tokens(docs, _QUICK_TOKENS) for docs in corpora]
    names = [f"{'a sample of ' * quick}{Path(*path.parts[-2:]).as_posix()}" for path in dev]
    learnt = calibration.calibrate(nlp, *corpora, names=names)
    if output.suffix in BUNDLE_SUFFIXES:
        save_exported(bundle_of(nlp), output)
    else:
        output.mkdir(parents=True, exist_ok=True)
        nlp.to_disk(output)
    own = {name: value for name, value in learnt.items() if not isinstance(value, dict)}
    for name, values in {"metaphor": own, **learnt}.items():
        if isinstance(values, dict):
            print(f"{name}:", ", ".join(f"{key} {value:.3f}" for key, value in values.items()))
