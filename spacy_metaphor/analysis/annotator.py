"""Running a pipeline over documents."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import compress, count
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from ..attributes import content_mask, read_column, unflag
from ..components.detector import MetaphorDetector
from ..components.mwe_tagger import MWETagger
from ..errors import InputError
from ..lexicons.domains import DomainLexicon, read_domains
from ..pipelines import find_pipe, load_pipeline
from ..reading.documents import Document
from ..runtime.layer import find_runtime
from ..words.tokenizer import separate_words
from .passages import Counts, Passage, cut
from .settings import Provenance, Settings
from .topics import Topic

# Characters given to the pipeline at once, and in each part of a text past its length limit.
_BATCH = 200_000
# spaCy keeps every word that it has seen. Past this many, new ones are dropped after each batch.
_VOCABULARY = 50_000

Reader = Callable[[Passage], object]


class _Part(NamedTuple):
    document: Document
    start: int
    text: str


class Annotator:
    """A pipeline with the user's settings applied."""

    def __init__(self, settings: Settings | None = None) -> None:
        settings = settings or Settings()
        self.topic = None if settings.about is None else Topic(settings.about)
        self.nlp = separate_words(load_pipeline(settings.model, threads=settings.threads))
        detector = find_pipe(self.nlp, MetaphorDetector)
        if detector is None:
            raise InputError(
                f"The pipeline {settings.model} has no metaphor_detector. "
                "Leave --model out to use the bundled one."
            )
        self.detector, self.tagger = detector, find_pipe(self.nlp, MWETagger)
        self.has_phrases = detector.phrase_threshold is not None
        self.has_idioms = bool(self.tagger and self.tagger.finds_idioms)
        self._apply(settings)
        self.provenance = self._describe(settings)

    def _apply(self, settings: Settings) -> None:
        detector = self.detector
        detector.content_words_only |= settings.content_words_only
        if settings.threshold is not None:
            detector.threshold = settings.threshold
        if settings.phrase_threshold is not None:
            self.require("phrases", "--phrase-threshold")
            detector.phrase_threshold = settings.phrase_threshold
        if settings.min_novelty is not None and "novelty" not in detector.schema:
            raise InputError("This model gives no novelty, so --min-novelty can't be used with it.")
        if file := settings.domains:
            replace = settings.replace_domains
            detector.domain_lexicon = DomainLexicon(read_domains(file), replace, file)
        if settings.idioms:
            self.require("idioms", "--idioms")
            assert self.tagger
            self.tagger.add_idioms(Path(settings.idioms))

    def _describe(self, settings: Settings) -> Provenance:
        detector = self.detector
        idioms = "bundled"
        if self.tagger and self.tagger.user_list.rows:
            idioms += f" + {Path(settings.idioms).name if settings.idioms else 'own list'}"
        return Provenance(
            detector.version + (f" ({Path(settings.model).name})" if settings.model else ""),
            detector.threshold,
            detector.content_words_only,
            settings.min_novelty,
            detector.phrase_threshold,
            detector.domain_lexicon.name,
            idioms if self.has_idioms else None,
            settings.about,
            sys.modules["onnxruntime"].__version__ if find_runtime(detector.model) else None,
        )

    def require(self, what: str, option: str) -> None:
        """Refuse an `option` that needs "phrases" or "idioms" of a model that has none."""
        if not {"phrases": self.has_phrases, "idioms": self.has_idioms}.get(what, True):
            raise InputError(
                f"This model has no output for {what}, so {option} can't be used with it. "
                "The bundled model has one: leave --model out."
            )

    def feed(
        self,
        documents: Iterable[Document],
        *readers: Reader,
        unfiltered: Sequence[Reader] = (),
        least_score: float = 1.0,
    ) -> None:
        """Show each reader every passage in order. A passage's Doc is valid only in that call.

        The `unfiltered` readers apply the settings themselves. For them, every word from
        `least_score` up is flagged, whatever its class, novelty or topic.
        """
        detector, wanted = self.detector, self.provenance
        detector.threshold = min(least_score, wanted.threshold)
        detector.content_words_only = wanted.content_words_only and not unfiltered
        try:
            self._feed(documents, readers, unfiltered)
        finally:
            detector.threshold = wanted.threshold
            detector.content_words_only = wanted.content_words_only

    def _feed(
        self, documents: Iterable[Document], readers: Sequence[Reader], unfiltered: Sequence[Reader]
    ) -> None:
        counts = Counts()
        for (document, start, text), doc in self._score(documents):
            for reader in unfiltered:
                reader(Passage(document, start, len(text), doc, Counts()))
            if not (readers or self.topic):
                continue
            if unfiltered or self.provenance.min_novelty is not None:
                unflag(doc, self._not_counted(doc))
            passage = Passage(document, start, len(text), doc, counts if start else Counts())
            if self.topic:
                passage = passage.about(self.topic)
            for reader in readers:
                reader(passage)
            if not passage.is_last:
                counts = passage.counts

    def _score(self, documents: Iterable[Document]) -> Iterator[tuple[_Part, Doc]]:
        for batch in self._batches(documents):
            crowded = len(self.nlp.vocab) > _VOCABULARY
            with self.nlp.memory_zone() if crowded else nullcontext():
                yield from zip(batch, self.nlp.pipe([part.text for part in batch]), strict=True)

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

    def _not_counted(self, doc: Doc) -> list[int]:
        """The flagged tokens that the user's settings leave out."""
        wanted, flags = self.provenance, read_column(doc, "is_metaphor")
        scores, novelty = read_column(doc, "metaphor_score"), read_column(doc, "metaphor_novelty")
        content = content_mask(doc) if wanted.content_words_only else flags
        return [
            i
            for i in compress(count(), flags)
            if scores[i] < wanted.threshold
            or not content[i]
            or (wanted.min_novelty is not None and novelty[i] < wanted.min_novelty)
        ]
