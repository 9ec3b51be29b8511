"""`spacy-metaphor crossval`: any config, on every fold of MOH-X or TroFi."""

from pathlib import Path
from typing import Annotated

import typer

from .app import app
from .training_options import (
    WITH_OVERRIDES,
    ConfigPath,
    Encoder,
    GpuId,
    Quick,
    read_config,
    use_gpu,
)


@app.command(context_settings=WITH_OVERRIDES)
def crossval(
    context: typer.Context,
    config: ConfigPath,
    corpus: Annotated[Path, typer.Argument(help="A folder of folds, such as corpus/mohx.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder for the scores.")],
    epochs: Annotated[int, typer.Option(min=1, help="Passes over each fold's training part.")] = 5,
    batch_size: Annotated[
        int | None, typer.Option(min=1, help="Sentences a batch, in place of the config's batcher.")
    ] = None,
    start_from: Annotated[
        str, typer.Option(help="A trained pipeline to go on training, in each fold anew.")
    ] = "",
    fold: Annotated[
        list[int] | None, typer.Option(help="Run only this fold. May be repeated.")
    ] = None,
    encoder: Encoder = "",
    quick: Quick = False,
    gpu_id: GpuId = -1,
) -> None:
    """Cross-validate a config. Takes overrides as `spacy train` does, and resumes if run again."""
    import srsly
    from spacy.cli._util import show_validation_error

    from ..evaluation.folds import format_summary, summarise_folds
    from ..evaluation.tables import percent
    from ..training.crossval import CrossValidation
    from ..training.quick import FOLD_SENTENCES, FOLDS

    use_gpu(gpu_id)
    settings = read_config(config, context.args, encoder=encoder, quick=quick)
    if batch_size:
        settings["training"]["batcher"] = {
            "@batchers": "spacy.batch_by_sequence.v1",
            "size": batch_size,
        }
    run = CrossValidation(
        settings,
        corpus,
        output,
        epochs=1 if quick else epochs,
        start_from=Path(start_from) if start_from else None,
        limit=FOLD_SENTENCES if quick else None,
        gpu_id=gpu_id,
    )
    for number in fold or run.folds[: FOLDS if quick else None]:
        saved = run.result(number)
        with show_validation_error(config, hint_fill=False):
            by_epoch = " ".join(
                percent(scores["f"]) for scores in (saved or run.run(number))["epochs"]
            )
        print(f"Fold {number}{' (saved)' if saved else ''}, F1 by epoch: {by_epoch}", flush=True)

    # Other processes may have added folds.
    summary = summarise_folds([result for number in run.folds if (result := run.result(number))])
    srsly.write_json(output / "summary.json", summary)
    print(f"\n{format_summary(summary)}")
