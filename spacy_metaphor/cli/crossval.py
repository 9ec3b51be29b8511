"""`spacy-metaphor crossval`: any config, on every fold of a corpus or a table."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from .app import app
from .predictions import Overwrite, Predictions, check_predictions, write_predictions
from .training_options import WITH_OVERRIDES, ConfigName, Encoder, GpuId, read_config, use_gpu


@app.command(context_settings=WITH_OVERRIDES)
def crossval(
    context: typer.Context,
    config: ConfigName,
    corpus: Annotated[Path, typer.Argument(help="A table, or folds such as corpus/mohx.")],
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
    folds: Annotated[int, typer.Option(min=2, help="How many folds to make of a table.")] = 10,
    predictions: Predictions = None,
    overwrite: Overwrite = False,
    encoder: Encoder = "",
    gpu_id: GpuId = -1,
) -> None:
    """Cross-validate a config. Takes overrides as `spacy train` does, and resumes if run again."""
    import srsly
    from weasel.util.validation import show_validation_error

    from ..evaluation.folds import format_summary, summarise_folds
    from ..evaluation.tables import percent
    from ..training.crossval import CrossValidation

    use_gpu(gpu_id)
    check_predictions(predictions, overwrite, [corpus])
    settings = read_config(config, context.args, encoder)
    if batch_size:
        settings["training"]["batcher"] = {
            "@batchers": "spacy.batch_by_sequence.v1",
            "size": batch_size,
        }
    if corpus.is_file():
        corpus = _write_folds(corpus, Path(context.with_resource(TemporaryDirectory())), folds)
    start = Path(start_from) if start_from else None
    run = CrossValidation(settings, corpus, output, epochs, start, gpu_id)
    for number in fold or run.folds:
        saved = None if predictions and run.items(number) is None else run.result(number)
        with show_validation_error(config, hint_fill=False):
            by_epoch = " ".join(
                percent(scores["f"]) for scores in (saved or run.run(number))["epochs"]
            )
        print(f"Fold {number}{' (saved)' if saved else ''}, F1 by epoch: {by_epoch}", flush=True)

    # Other processes may have added folds.
    summary = summarise_folds([result for number in run.folds if (result := run.result(number))])
    origin = start_from or settings.get("vars", {}).get("encoder")
    summary |= {"started_from": origin, "folder": run.results_folder.name}
    srsly.write_json(output / "summary.json", summary)
    print(f"\n{format_summary(summary)}")
    if origin == "bundled":
        print("The bundled encoder has already learnt from VUA, so this reproduces no paper.")
    if predictions:
        items = [(str(number), item) for number in run.folds for item in run.items(number) or ()]
        write_predictions(predictions, sorted(items, key=lambda pair: pair[1].number), "fold")


def _write_folds(table: Path, folder: Path, count: int) -> Path:
    from spacy.vocab import Vocab

    from ..corpora.convert import fold_files
    from ..corpora.docbin import write_docs
    from ..corpora.targets import read_targets

    docs = [doc for doc in read_targets(table, Vocab()) if doc.spans]
    for stem, part in fold_files(docs, count, seed=0):
        write_docs(folder / f"{stem}.spacy", part)
    return folder
