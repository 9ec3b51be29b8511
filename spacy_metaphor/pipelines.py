"""Whole pipelines, for the commands that are given a model's name or none."""

from pathlib import Path

import spacy
from spacy.language import Language

from .errors import InputError
from .runtime.layer import find_runtime


def bundled_pipeline(*, threads: int | None = None) -> Language:
    nlp = spacy.blank("en")
    for factory in ("mwe_tagger", "metaphor_detector"):
        nlp.add_pipe(factory, config={"threads": threads})
    return nlp


def exported_pipeline(exported: bytes) -> Language:
    """The bundled pipeline with other weights."""
    nlp = bundled_pipeline()
    for _, pipe in nlp.pipeline:
        runtime = find_runtime(pipe.model)  # type: ignore[attr-defined]
        assert runtime is not None
        runtime.from_bytes(exported)
    return nlp


def save_exported(exported: bytes, path: Path) -> None:
    """Write a bare .onnx file, or else a pipeline folder that `spacy.load` opens."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".onnx":
        path.write_bytes(exported)
    else:
        exported_pipeline(exported).to_disk(path)


def load_pipeline(name: str | Path | None, *, threads: int | None = None) -> Language:
    """A saved or installed pipeline. "bundled" and None name the default one."""
    if name is None or name == "bundled":
        return bundled_pipeline(threads=threads)
    try:
        return spacy.load(name)
    except OSError as error:
        raise InputError(
            f"{name} is neither a saved pipeline's folder nor an installed pipeline."
        ) from error
