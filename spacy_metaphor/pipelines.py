"""Whole pipelines, for the commands that are given a model's name or none."""

import configparser
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import spacy
from spacy.language import Language

from .components.base import WordPipe
from .components.detector import MetaphorDetector
from .components.user_list import ListPipe
from .errors import InputError, require_extra
from .runtime.reader import BUNDLE_SUFFIXES, BundleReader, find_bundle

if TYPE_CHECKING:
    from .runtime.bundle import Bundle

Pipe = TypeVar("Pipe", bound=WordPipe)
PARSER = "en_core_web_sm"
_KEPT_SETTINGS = {"threshold", "phrase_threshold", "content_words_only", "spans_key"}


def parsing_pipeline(bundle: "Bundle", parser: str = PARSER) -> Language:
    """What the GCN needs before it: a parser, and the bundle's mwe_tagger."""
    if not (spacy.util.is_package(parser) or Path(parser).exists()):
        raise InputError(f"The GCN needs a parser. Run `python -m spacy download {parser}`.")
    nlp = spacy.load(parser, exclude=["tagger", "attribute_ruler", "lemmatizer", "ner", "senter"])
    return _add_pipe(nlp, bundle, "mwe_tagger")


def exported_pipeline(bundle: "Bundle", architecture: str | None = None) -> Language:
    """Both pipes with a bundle, in its language."""
    if architecture == "gcn":
        nlp = parsing_pipeline(bundle)
    else:
        nlp = _add_pipe(spacy.blank(bundle.schema.language), bundle, "mwe_tagger")
    return _add_pipe(nlp, bundle, "metaphor_detector", architecture=architecture)


def _add_pipe(nlp: Language, bundle: "Bundle", factory: str, **config: Any) -> Language:
    if factory != "mwe_tagger" or "mwe" in bundle.schema:
        pipe: Any = nlp.add_pipe(factory, config=config)
        pipe.runtime.bundle = bundle
    return nlp


def bundle_of(nlp: Language) -> "Bundle":
    """The pipeline's, with what calibration has learnt since it was exported."""
    pipes = [(pipe, pipe.runtime) for _, pipe in nlp.pipeline if isinstance(pipe, WordPipe)]
    readers = [(pipe.learnt(), reader) for pipe, reader in pipes if reader]
    if not readers:
        raise InputError(
            "This pipeline holds no exported model. Start from the bundled one, or from what "
            "`spacy-metaphor train` or `spacy-metaphor export` wrote."
        )
    bundle = readers[-1][1].bundle
    for learnt, reader in readers:
        if any(learnt.values()):
            bundle = bundle.calibrated(learnt, reader.head)
    return bundle


def save_exported(bundle: "Bundle", path: Path, meta: dict[str, Any] | None = None) -> None:
    """Write a bare .zip file, or else a pipeline folder that `spacy.load` opens, with `meta`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix in BUNDLE_SUFFIXES:
        path.write_bytes(bundle.to_bytes())
    else:
        nlp = exported_pipeline(bundle)
        nlp.meta.update(meta or {})
        nlp.to_disk(path)


def load_pipeline(
    name: str | Path | None, *, threads: int | None = None, architecture: str | None = None
) -> Language:
    """A saved or installed pipeline, or an exported file. "bundled" and None name the default.

    architecture: which of its bundle's heads scores metaphors. For the GCN, a parser is added.
    """
    name = name or "bundled"
    if bundle := find_bundle(name):
        nlp = exported_pipeline(bundle, architecture)
    else:
        nlp = _load_saved(name)
        if architecture and architecture not in [each.head for each in _runtimes(nlp)]:
            nlp = _with_head(nlp, architecture)
    if threads:
        for runtime in _runtimes(nlp):
            runtime.threads = threads
    return nlp


def _with_head(saved: Language, architecture: str) -> Language:
    """The same model with another head. The user's own lists and limits still hold."""
    nlp = exported_pipeline(bundle_of(saved), architecture)
    for name, old in saved.pipeline:
        if isinstance(old, ListPipe) and (new := find_pipe(nlp, type(old))):
            new.user_list, config = old.user_list, saved.get_pipe_config(name)
            for setting in config.keys() & _KEPT_SETTINGS:
                setattr(new, setting, config[setting])
    return nlp


def _load_saved(name: str | Path) -> Language:
    try:
        return spacy.load(name)
    except InputError:
        raise
    except (OSError, ValueError, LookupError, AttributeError, configparser.Error) as error:
        if "'spacy-transformers." in str(error):
            require_extra("train", "spacy_transformers")
        if not Path(name, "config.cfg").is_file() and not spacy.util.is_package(str(name)):
            raise InputError(
                f"{name} is neither a saved pipeline's folder nor an installed pipeline."
            ) from error
        raise InputError(f"The pipeline {name} can't be loaded: {error}") from error


def find_pipe(nlp: Language, kind: type[Pipe]) -> Pipe | None:
    """The last pipe of a kind, whatever its name: that one has the last word on a Doc."""
    return next((pipe for _, pipe in reversed(nlp.pipeline) if isinstance(pipe, kind)), None)


def find_detector(nlp: Language, name: str = "The pipeline") -> MetaphorDetector:
    if (detector := find_pipe(nlp, MetaphorDetector)) is None:
        raise InputError(f"{name} has no metaphor_detector.")
    return detector


def _runtimes(nlp: Language) -> list[BundleReader]:
    return [each.runtime for _, each in nlp.pipeline if isinstance(each, WordPipe) and each.runtime]
