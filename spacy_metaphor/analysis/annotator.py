"""Running a pipeline over documents, to make their records."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from ..components.detector import MetaphorDetector
from ..components.mwe_tagger import MWETagger
from ..errors import InputError
from ..pipelines import find_pipe, load_pipeline
from ..reading.documents import Document
from ..words.tokenizer import separate_words
from .records import Record, cut, head_of
from .records.from_docs import findings_of, joined
from .settings import Provenance, Settings

# Characters given to the pipeline at once, and in each part of a text past its length limit.
_BATCH = 200_000
# spaCy keeps every word that it has seen. Past this many, new ones are dropped after each batch.
_VOCABULARY = 50_000


class _Passage(NamedTuple):
    document: Document
    start: int
    text: str


class Annotator:
    """A pipeline with those of the user's settings that need scoring. The rest are filters."""

    def __init__(self, settings: Settings | None = None) -> None:
        settings = settings or Settings()
        nlp = load_pipeline(
            settings.model, threads=settings.threads, architecture=settings.architecture
        )
        self.nlp = separate_words(nlp)
        detector, tagger = find_pipe(self.nlp, MetaphorDetector), find_pipe(self.nlp, MWETagger)
        if detector is None:
            raise InputError(
                f"The pipeline {settings.model} has no metaphor_detector. "
                "Leave --model out to use the bundled one."
            )
        if settings.min_novelty is not None and "novelty" not in detector.schema:
            raise InputError("This model gives no novelty, so --min-novelty can't be used with it.")
        if settings.threshold is not None:
            detector.threshold = min(settings.threshold, detector.threshold)
        if settings.phrase_threshold is not None:
            detector.phrase_threshold = settings.phrase_threshold
        self.provenance = _describe(detector, tagger, settings)
        if settings.phrase_threshold is not None:
            self.provenance.require("phrases", "--phrase-threshold")
        if settings.idioms:
            self.provenance.require("idioms", "--idioms")
            assert tagger
            tagger.add_idioms(Path(settings.idioms))

    def records(
        self,
        documents: Iterable[Document],
        keep_docs: bool = False,
        progress: Callable[[int], object] | None = None,
    ) -> Iterator[Record]:
        """One for each document. With `keep_docs` it holds its Docs, valid until the next one."""
        parts, docs = [], []
        for (document, start, text), doc in self._score(documents):
            parts.append(findings_of(doc, text, start))
            end = start + len(text)
            if keep_docs:  # Packed, a long text's parts take less room and outlast their batch.
                docs.append(
                    (start, end, doc if len(text) == len(document.text) else doc.to_bytes())
                )
            if progress:
                progress(len(text))
            if end == len(document.text):
                found = joined(parts) if start else parts[0]
                scored = {"scored": found | {"docs": docs}} if keep_docs else {}
                yield head_of(document, self.provenance) | found | scored
                parts, docs = [], []

    def _score(self, documents: Iterable[Document]) -> Iterator[tuple[_Passage, Doc]]:
        for batch in self._batches(documents):
            crowded = len(self.nlp.vocab) > _VOCABULARY
            with self.nlp.memory_zone() if crowded else nullcontext():
                yield from zip(batch, self.nlp.pipe([each.text for each in batch]), strict=True)

    def _batches(self, documents: Iterable[Document]) -> Iterator[list[_Passage]]:
        batch: list[_Passage] = []
        size, limit = 0, self.nlp.max_length
        for document in documents:
            whole = len(document.text) <= limit
            for start, end in cut(document.text, limit if whole else min(limit, _BATCH)):
                if batch and (size + end - start > _BATCH or len(batch) == self.nlp.batch_size):
                    yield batch
                    batch, size = [], 0
                batch.append(_Passage(document, start, document.text[start:end]))
                size += end - start
        yield batch


def _describe(
    detector: MetaphorDetector, tagger: MWETagger | None, settings: Settings
) -> Provenance:
    idioms = None
    if tagger and tagger.finds_idioms:
        own = (
            Path(settings.idioms).name if settings.idioms else tagger.user_list.rows and "own list"
        )
        idioms = f"bundled + {own}" if own else "bundled"
    return Provenance(
        model=detector.version + (f" ({Path(settings.model).name})" if settings.model else ""),
        threshold=detector.threshold,
        content_words_only=detector.content_words_only,
        min_novelty=None,
        phrase_threshold=detector.phrase_threshold,
        domain_lexicon=detector.domain_lexicon.name,
        idiom_list=idioms,
        about=None,
        onnxruntime=sys.modules["onnxruntime"].__version__ if detector.runtime else None,
        meanings="target" in detector.schema,
    )
