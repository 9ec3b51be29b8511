"""Running a pipeline over documents."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from ..attributes import read_column, write_columns
from ..components.detector import MetaphorDetector
from ..errors import InputError
from ..pipelines import find_pipe, load_pipeline
from ..runtime.layer import find_runtime
from .passages import Counts, Passage, cut, find_words
from .reading.documents import Document

# Characters given to the pipeline at once, and in each part of a text past its length limit.
_BATCH = 200_000
# spaCy keeps every word that it has seen. Past this many, new ones are dropped after each batch.
_VOCABULARY = 50_000


@dataclass(frozen=True)
class Settings:
    """Which model to run and what to count as a metaphor. The defaults are the model's own."""

    model: str | Path | None = None
    threshold: float | None = None
    content_words_only: bool = False
    min_novelty: float | None = None
    threads: int | None = None


class Provenance(NamedTuple):
    """The model and settings in force, to cite beside results."""

    model: str
    threshold: float
    content_words_only: bool
    min_novelty: float | None
    onnxruntime: str | None  # Scores differ between its versions.


class _Part(NamedTuple):
    document: Document
    start: int
    text: str


class Annotator:
    """A pipeline with the user's settings applied."""

    def __init__(self, settings: Settings | None = None) -> None:
        settings = settings or Settings()
        if settings.min_novelty is not None and not -1 <= settings.min_novelty <= 1:
            raise InputError(f"Novelty runs from -1 to 1, so {settings.min_novelty} is no limit.")
        self.nlp = load_pipeline(settings.model, threads=settings.threads)
        detector = find_pipe(self.nlp, MetaphorDetector)
        if detector is None:
            raise InputError(
                f"The pipeline {settings.model} has no metaphor_detector. "
                "Leave --model out to use the bundled one."
            )
        if settings.threshold is not None:
            detector.threshold = settings.threshold
        detector.content_words_only |= settings.content_words_only
        name = detector.version + (f" ({Path(settings.model).name})" if settings.model else "")
        self.provenance = Provenance(
            name,
            detector.threshold,
            detector.content_words_only,
            settings.min_novelty,
            sys.modules["onnxruntime"].__version__ if find_runtime(detector.model) else None,
        )

    def feed(self, documents: Iterable[Document], *readers: Callable[[Passage], object]) -> None:
        """Show each reader every passage in order. A passage's Doc is valid only in that call."""
        counts = Counts()
        for batch in self._batches(documents):
            crowded = len(self.nlp.vocab) > _VOCABULARY
            with self.nlp.memory_zone() if crowded else nullcontext():
                docs = self.nlp.pipe([part.text for part in batch])
                for (document, start, text), doc in zip(batch, docs, strict=True):
                    self._drop_worn(doc)
                    words = find_words(doc, text, start)
                    counts = (counts if start else Counts()).plus(words)
                    passage = Passage(document, start, len(text), doc, words, counts)
                    for reader in readers:
                        reader(passage)

    def _batches(self, documents: Iterable[Document]) -> Iterator[list[_Part]]:
        batch: list[_Part] = []
        size, limit = 0, self.nlp.max_length
        for document in documents:
            whole = len(document.text) <= limit
            for start, end in cut(document.text, limit if whole else min(limit, _BATCH)):
                if batch and (size + end - start > _BATCH or len(batch) == self.nlp.batch_size):
                    yield batch
                    batch, size = [], 0
                batch.append(_Part(document, start, document.text[start:end]))
                size += end - start
        yield batch

    def _drop_worn(self, doc: Doc) -> None:
        least = self.provenance.min_novelty
        if least is None:
            return
        novelty = read_column(doc, "metaphor_novelty")
        if any(read_column(doc, "is_metaphor")) and all(value is None for value in novelty):
            raise InputError("This model gives no novelty, so --min-novelty can't be used with it.")
        kept = [value if value is not None and value >= least else None for value in novelty]
        write_columns(doc, is_metaphor=[value is not None for value in kept], metaphor_novelty=kept)
