"""The commands that make a bundle: `export`, `fit-heads` and `ship`."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError, require_extra
from .app import app
from .training_options import GpuId, use_gpu

Exported = Annotated[str, typer.Argument(help='An exported pipeline or .zip file, or "bundled".')]
_OUTPUT = "A folder for a pipeline, or a .zip file for the bundle alone."
# Enough to show the range of each layer's inputs.
_SAMPLE_TOKENS = 10_000


@app.command()
def export(
    model: Annotated[Path, typer.Argument(help="A trained pipeline's folder.", exists=True)],
    output: Annotated[Path, typer.Argument(help=_OUTPUT)],
    name: Annotated[str, typer.Option(help="Begins the model's version.")] = "",
    sample: Annotated[
        Path | None,
        typer.Option(help="A .spacy file of typical text, for a faster model."),
    ] = None,
    gpu_id: GpuId = -1,
) -> None:
    """Convert a trained MisNet, GCN or student to the fast int8 runtime, which needs no torch."""
    require_extra("train", "torch", "transformers", "onnx")
    from ..corpora.docbin import read_docs
    from ..corpora.subsets import sample_tokens
    from ..evaluation.performance import exported_scores
    from ..models.linear import find_student_shim
    from ..pipelines import bundle_of, load_pipeline, save_exported
    from ..runtime.reader import BUNDLE_SUFFIXES
    from ..training.export import export_student
    from ..training.export_papers import export_pipes

    if output.resolve() == model.resolve():
        raise InputError(f"Export would replace the trained model in {model}. Name another folder.")
    use_gpu(gpu_id)
    nlp = load_pipeline(model)
    docs = read_docs(sample, nlp.vocab) if sample else []
    if find_student_shim(nlp):
        docs = sample_tokens(docs, _SAMPLE_TOKENS)
        bundle = export_student(nlp, name=name or "student", sample=docs)
        save_exported(bundle, output, exported_scores(nlp))
    else:
        export_pipes(nlp, name=name, sample=docs)
        bundle = bundle_of(nlp)
        if output.suffix not in BUNDLE_SUFFIXES:
            nlp.meta.update(exported_scores(nlp))
            output.mkdir(parents=True, exist_ok=True)
            nlp.to_disk(output)
        elif nlp.component_names != ["metaphor_detector"]:
            others = ", ".join(nlp.component_names)
            raise InputError(f"A .zip can't hold this model's {others}. Name a folder.")
        else:
            save_exported(bundle, output)
    print(f"Wrote {output} ({sum(map(len, bundle.parts.values())) / 1e6:.1f} MB)")


@app.command()
def fit_heads(
    model: Exported,
    corpora: Annotated[list[Path], typer.Argument(help=".spacy or silver files to learn from.")],
    output: Annotated[Path, typer.Option("--output", "-o", help=_OUTPUT)],
    lexicon: Annotated[
        Path | None, typer.Option(help="The basic usages. With none, MisNet reads no usage.")
    ] = None,
    parser: Annotated[
        str, typer.Option(help='The pipeline that parses for the GCN; "" for no GCN.')
    ] = "en_core_web_sm",
    tokens: Annotated[int, typer.Option(min=1, help="The most to read of each file.")] = 250_000,
) -> None:
    """Fit MisNet's head and the GCN on an exported model's encoder. Calibrate them afterwards."""
    require_extra("train", "torch", "transformers", "onnx")
    from ..lexicons.usages import read_senses
    from ..pipelines import bundle_of, load_pipeline, parsing_pipeline, save_exported
    from ..training.heads import fit_gcn, fit_misnet
    from ..training.mixture import sample_examples

    nlp = load_pipeline(model)
    bundle, senses = bundle_of(nlp), read_senses(lexicon) if lexicon else None
    if not bundle.settings["width"]:
        raise InputError(f"{model} is from a release whose encoders gave no vectors for heads.")
    parsing = parsing_pipeline(bundle, parser) if parser else None
    examples = [each for path in corpora for each in sample_examples(parsing or nlp, path, tokens)]
    fitted = fit_gcn(bundle, examples, parsing) if parsing else bundle
    fitted = fit_misnet(fitted, examples, senses)
    save_exported(fitted, output)
    print(f"Wrote {output}, with the heads {', '.join(fitted.architectures)}")


@app.command(hidden=True)
def ship(model: Exported, folder: Annotated[Path, typer.Argument()]) -> None:
    """Make a bundle the package's own. Its word lists stay those of `lexicons/`."""
    from ..pipelines import bundle_of, load_pipeline
    from ..runtime.reader import ARCHITECTURES
    from ..schema import OUTPUTS

    bundle = bundle_of(load_pipeline(model))
    has = (*bundle.schema.columns, *bundle.architectures)
    if missing := [name for name in (*OUTPUTS, *ARCHITECTURES) if name not in has]:
        raise InputError(f"{model} can't be shipped: it lacks {', '.join(missing)}.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in bundle.parts.items():
        if not name.endswith(".tsv"):
            (folder / name).write_bytes(data)
