"""`spacy-metaphor label`: silver data from any teachers and any text."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from .app import app
from .text_options import Encoding, TextColumn
from .training_options import GpuId, use_gpu

SHARD_PASSAGES = 5000


@app.command()
def label(
    texts: Annotated[list[Path], typer.Argument(help="Files or folders of text.")],
    teacher: Annotated[
        list[str], typer.Option(help='A pipeline, or "bundled". Repeat it to average several.')
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder for the silver files.")],
    exclude: Annotated[
        list[Path] | None,
        typer.Option(help="A .spacy test file whose sentences to leave out. May be repeated."),
    ] = None,
    wordnet: Annotated[bool, typer.Option(help="Also label WordNet's examples.")] = False,
    overwrite: Annotated[bool, typer.Option(help="Replace the folder's silver files.")] = False,
    text_column: TextColumn = None,
    encoding: Encoding = None,
    gpu_id: GpuId = -1,
) -> None:
    """Have teacher pipelines label text, to distil a student from."""
    from spacy.util import minibatch
    from spacy.vocab import Vocab

    from ..corpora.docbin import read_docs
    from ..corpora.held_out import COPIED_WORDNET_RUN, HeldOut
    from ..corpora.silver import write_silver
    from ..pipelines import load_pipeline
    from ..reading.collection import Collection
    from ..training.label import (
        Teachers,
        TeacherText,
        make_passages,
        wordnet_examples,
    )

    old = set(output.glob("*.jsonl.xz"))
    if old and not overwrite:
        raise InputError(
            f"{output} holds silver files. Choose another folder, or pass --overwrite."
        )
    collection = Collection.read(texts, text_column=text_column, encoding=encoding, language="any")
    if collection.errors:
        raise InputError("\n".join(["Some files could not be read.", *collection.errors]))
    for warning in collection.warnings:
        print(f"Note: {warning}", file=sys.stderr)

    tests = [doc for path in exclude or () for doc in read_docs(path, Vocab())]
    documents = (TeacherText(document.source, document.text) for document in collection)
    passages = make_passages(documents, HeldOut(tests))
    if not passages:
        raise InputError(f"There is no text to label in {', '.join(map(str, texts))}.")
    shards = {f"passages-{i}": shard for i, shard in enumerate(minibatch(passages, SHARD_PASSAGES))}
    if wordnet:
        held_out = HeldOut(tests, COPIED_WORDNET_RUN)
        shards["wordnet-examples"] = make_passages(wordnet_examples(), held_out)

    use_gpu(gpu_id)
    teachers = Teachers([load_pipeline(name) for name in teacher])
    for name, shard in shards.items():
        path = output / f"{name}.jsonl.xz"
        write_silver(path, teachers.label(shard))
        old.discard(path)
        print(f"{path}: {len(shard):,} passages", flush=True)
    for path in old:
        path.unlink()
