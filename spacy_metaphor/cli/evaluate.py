"""`spacy-metaphor evaluate` and `robustness`: the papers' tables and ours, for any pipeline."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from .app import app
from .predictions import Overwrite, Predictions, check_predictions, write_predictions
from .text_options import Architecture
from .training_options import GpuId, Quick, Split, SplitOption, use_gpu

_QUICK_TOKENS = 3000


@app.command()
def evaluate(
    model: Annotated[str, typer.Argument(help='A pipeline\'s folder or package, or "bundled".')],
    corpora: Annotated[
        list[str] | None,
        typer.Argument(
            help="vua18, vua18-sentences, vua-verb, vua-verb-sentences, mohx, trofi, parseme, "
            "jankowiak, film-reviews, magpie, vua20, meanings, lcc-targets, lcc-domains, "
            ".spacy files, "
            "or tables of sentences, word indices and labels. "
            "Default: all that the pipeline can be scored on."
        ),
    ] = None,
    split: SplitOption = Split.test,
    corpus: Annotated[Path, typer.Option(help="Where `convert` put its files.")] = Path("corpus"),
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Also save the figures as JSON.")
    ] = None,
    predictions: Predictions = None,
    overwrite: Overwrite = False,
    against: Annotated[
        str | None, typer.Option(help="Another pipeline, to compare on the same words.")
    ] = None,
    architecture: Architecture = None,
    quick: Quick = False,
    gpu_id: GpuId = -1,
) -> None:
    """Score a pipeline on the benchmarks, by genre, part of speech and novelty."""
    import srsly

    from ..evaluation.suite import Suite
    from ..evaluation.tables import format_results
    from ..pipelines import load_pipeline

    use_gpu(gpu_id)
    check_predictions(predictions, overwrite, corpora or ())
    suite = Suite(
        load_pipeline(model, architecture=architecture),
        corpus,
        split.value,
        _QUICK_TOKENS if quick else None,
        against=load_pipeline(against) if against else None,
        items={} if predictions else None,
    )
    results = {"model": model, **suite.run(corpora or ())}
    print(format_results(results))
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        srsly.write_json(output, results)
    if predictions:
        if not suite.items:
            raise InputError("--predictions lists words scored for metaphor, and there are none.")
        items = [(name, item) for name, each in suite.items.items() for item in each]
        write_predictions(predictions, items, "corpus" if len(suite.items) > 1 else None)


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
