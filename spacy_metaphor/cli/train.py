from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError, require_extra
from .app import app
from .training_options import WITH_OVERRIDES, Encoder, GpuId, read_config, use_gpu


@app.command(context_settings=WITH_OVERRIDES)
def train(
    context: typer.Context,
    labels: Annotated[
        Path,
        typer.Argument(
            help="A concordance with a corrected `label` column, a table of sentences, word "
            "indices and labels, CoNLL columns, or a .spacy file.",
            exists=True,
            dir_okay=False,
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder for the pipeline.")],
    model: Annotated[
        str,
        typer.Option(help='The exported model to start from: a folder, a .zip file or "bundled".'),
    ] = "bundled",
    config: Annotated[
        str | None,
        typer.Option(
            help="Train this config instead: a file, or a name such as misnet-single-pass or "
            "mwe-gcn. It takes overrides as `spacy train` does."
        ),
    ] = None,
    encoder: Encoder = "",
    held_out: Annotated[float, typer.Option(help="The share of documents to score on.")] = 0.2,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the labels.")] = 4,
    seed: Annotated[int, typer.Option(help="Chooses the held-out documents.")] = 0,
    gpu_id: GpuId = -1,
) -> None:
    """Fine-tune a model on your labels of words or phrases, or train MisNet or the GCN on them."""
    if config and model != "bundled":
        raise InputError(
            "Give --model or --config. To start a config from a .zip file, use --encoder."
        )
    if not config and (stray := [*context.args, *["--encoder"] * bool(encoder)]):
        raise InputError(f"{stray[0]} is no option of `train`, unless it is given a --config.")
    require_extra("train", "torch", "transformers", "onnx")
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise InputError(f"{output} already exists. Name a new folder, or delete it first.")

    from ..analysis.labels import read_labelled
    from ..corpora.targets import holds_targets, read_targets
    from ..evaluation.performance import format_comparison, record_scores, score_pipeline
    from ..pipelines import bundle_of, exported_pipeline, load_pipeline, save_exported
    from ..training.finetune import finetune
    from ..training.own_labels import DECIDED, hold_out, train_config

    for name in (argument.lstrip("-").partition("=")[0] for argument in context.args):
        if name in DECIDED:
            raise InputError(f"`train` sets {name} itself, from the labels, --epochs and --seed.")
    use_gpu(gpu_id)
    settings = read_config(config, context.args, encoder) if config else None
    before = load_pipeline(model)
    if not settings and "mwe" not in bundle_of(before).schema:
        raise InputError(
            f"{model} was exported from a config such as MisNet's, and can't be fine-tuned. "
            "Train that config on your labels instead, with --config."
        )
    if holds_targets(labels):
        docs = [doc for doc in read_targets(labels, before.vocab) if doc.spans]
    else:
        docs = read_labelled(labels, before)
    training, testing = hold_out(docs, held_out, seed)
    output.parent.mkdir(parents=True, exist_ok=True)  # Fail now, rather than after training.
    if settings:
        after = train_config(settings, training, epochs=epochs, seed=seed, gpu_id=gpu_id)
    else:
        weights = bundle_of(before)
        exported = finetune(training, weights, epochs=epochs, seed=seed, gpu_id=gpu_id)
        after = exported_pipeline(exported)
    names = ("bundled", "trained") if settings else ("before", "after")
    scores = [score_pipeline(nlp, testing, "Scoring held-out text") for nlp in (before, after)]
    record_scores(after, scores[1], f"{len(testing):,} documents that training held out")
    if settings:
        after.to_disk(output)
    else:
        save_exported(exported, output, after.meta)
    print(f"Trained on {len(training):,} documents. Scores on {len(testing):,} held out:\n")
    print(format_comparison(dict(zip(names, scores, strict=True))))
    print(f"\nUse it with `spacy-metaphor annotate --model {output}`.")
