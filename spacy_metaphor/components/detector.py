"""The `metaphor_detector` pipe."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import compress, pairwise
from numbers import Real
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary, WeakSet

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..attributes.grammar import content_mask, read_word_classes, write_word_classes
from ..attributes.metaphors import Phrase, write_domains, write_phrases
from ..attributes.storage import DETECTOR_NAMES, forget, write_columns
from ..encoding.tokens import Tokens
from ..errors import InputError
from ..lexicons.domains import DomainLexicon, read_domains
from ..lexicons.lists import WordLists
from ..runtime.reader import ARCHITECTURES, Reading
from ..schema import Floats, Mask
from . import gold
from .base import Scorer, WordModel
from .domains import assign_domains
from .losses import MetaphorLoss
from .meanings import Images
from .phrases import PhraseFinder
from .user_list import ListPipe, Rows, UserList

# These let `explain(token)` find the detector that scored a token. A Doc from a worker is a copy,
# which only its vocab ties to a detector; a sourced detector keeps its old pipeline's vocab.
SCORED_BY: WeakKeyDictionary[Doc, "MetaphorDetector"] = WeakKeyDictionary()
LIVE_DETECTORS: WeakSet["MetaphorDetector"] = WeakSet()


def _probability(setting: str, value: float | None) -> float | None:
    if value is not None and not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise InputError(f"{setting} is a probability, from 0 to 1, but it is {value!r}.")
    return value


def _lexicon_with(own: Rows, lists: WordLists, *, replace: bool, source: str) -> DomainLexicon:
    return DomainLexicon(own, replace, source, lists.text("domains")) if own else lists.domains


class Detection(NamedTuple):
    """What the detector finds in a Doc. A field is None if the model has no such output.

    The lists have a value for each token, and only a token that is no word has the score 0.
    """

    scores: list[float]
    flags: list[bool]
    novelty: list[float] | None = None
    word_classes: list[str] | None = None
    domains: Mapping[int, str] = {}
    phrases: list[Phrase] | None = None


class MetaphorDetector(ListPipe):
    """Scores every word, flags those at or above a threshold, and finds their phrases."""

    expected_gold = f'{gold.LITERAL} beside {gold.METAPHOR} in doc.spans["{gold.METAPHOR_KEY}"]'
    task = "metaphor"
    span_labels = (gold.METAPHOR,)

    def __init__(
        self,
        nlp: Language,
        model: WordModel,
        name: str,
        *,
        threshold: float | None,
        phrase_threshold: float | None,
        content_words_only: bool,
        domains: str | None,
        replace_domains: bool,
        spans_key: str | None,
        threads: int | None,
        architecture: str | None,
        loss: MetaphorLoss,
        scorer: Scorer | None,
    ) -> None:
        super().__init__(nlp, model, name, spans_key=spans_key, threads=threads, scorer=scorer)
        if architecture not in (None, *ARCHITECTURES):
            raise InputError(f'architecture is "misnet" or "gcn", not {architecture!r}.')
        if self.runtime:
            self.runtime.architecture = architecture
        elif architecture:
            raise InputError("architecture chooses a bundle's head. Leave it or `model` out.")
        self.threshold = threshold
        self.phrase_threshold = phrase_threshold
        self.content_words_only = content_words_only
        if replace_domains and not domains:
            raise InputError("replace_domains needs a lexicon of your own: set domains too.")
        build = partial(_lexicon_with, replace=replace_domains, source=domains or "")
        self.user_list = UserList(domains, read_domains, build)
        self.loss = loss
        LIVE_DETECTORS.add(self)

    @property
    def threshold(self) -> float:
        """The user's setting, or else the one that the model was tuned to."""
        if self._threshold is not None:
            return self._threshold
        return self.schema["metaphor"].threshold

    @threshold.setter
    def threshold(self, value: float | None) -> None:
        self._threshold = _probability("threshold", value)

    @property
    def phrase_threshold(self) -> float | None:
        """The same for phrases. None if the model has no such output."""
        schema = self.schema
        if "phrase" not in schema:
            return None
        setting = self._phrase_threshold
        return schema["phrase"].threshold if setting is None else setting

    @phrase_threshold.setter
    def phrase_threshold(self, value: float | None) -> None:
        self._phrase_threshold = _probability("phrase_threshold", value)

    @property
    def domain_lexicon(self) -> DomainLexicon:
        """The one in force. One that is set here, not by the `domains` setting, isn't saved."""
        return self.user_list.over(self.reader.lists)

    @domain_lexicon.setter
    def domain_lexicon(self, lexicon: DomainLexicon) -> None:
        self.user_list.replace(lexicon, self.reader.lists)

    def wanted(self, docs: Sequence[Doc], tokens: Tokens) -> Mask:
        wanted = tokens.words.copy()
        for doc, start in zip(docs, tokens.starts.tolist(), strict=False):
            if (only := doc.user_data.get(gold.WANTED_KEY)) is not None:
                wanted[start : start + len(doc)] &= only
        return wanted

    def predict(self, docs: Iterable[Doc]) -> list[Detection]:
        if not (docs := list(docs)):
            return []
        with self.read(docs) as reading:
            tokens, rows = reading.tokens, self.activate(reading.rows())
            words = self.wanted(docs, tokens)
            rows[:, 0] = np.maximum(rows[:, 0], 1e-7) * words
            found = self._decode(docs, tokens, rows, words)
            if "target" in self.schema:
                self._add_meanings(found, reading, rows[:, 0])
        lexicon = self.domain_lexicon
        return [_with_domains(lexicon, *each) for each in zip(docs, found, strict=True)]

    def _decode(
        self, docs: list[Doc], tokens: Tokens, rows: Floats, words: Mask
    ) -> list[Detection]:
        """The whole batch's arrays become lists at once, which is quicker for short Docs."""
        schema = self.schema
        scores = rows[:, 0].tolist()
        flags = (words & (rows[:, 0].astype(float) >= self.threshold)).tolist()
        novelty = schema.take(rows, "novelty")[:, 0].tolist() if "novelty" in schema else None
        classes = schema.word_classes(rows, words) if "word_class" in schema else None
        finder = None
        if (threshold := self.phrase_threshold) is not None:
            in_phrase = schema.take(rows, "phrase")[:, 0]
            finder = PhraseFinder(tokens, in_phrase, words, threshold, schema["phrase"].thresholds)
        found = []
        for doc, (start, end) in zip(docs, pairwise(tokens.starts.tolist()), strict=True):
            own = slice(start, end)
            own_flags, own_classes = flags[own], classes and classes[own]
            if self.content_words_only:
                own_flags = (content_mask(doc, own_classes) & np.array(own_flags, bool)).tolist()
            phrases = finder.find(doc, start, own_flags, own_classes) if finder else None
            found.append(
                Detection(
                    scores[own], own_flags, novelty and novelty[own], own_classes, {}, phrases
                )
            )
        return found

    def _add_meanings(self, found: list[Detection], reading: Reading, scores: Floats) -> None:
        lists = [each.phrases or [] for each in found]
        firsts = zip(reading.tokens.starts.tolist(), lists, strict=False)
        ranges = [(first + p.start, first + p.end) for first, phrases in firsts for p in phrases]
        images, logits = self.read_images(reading, ranges, scores)
        meanings = images.decode(self.schema.of_images, logits)
        for phrases in lists:
            phrases[:] = [Phrase(*phrase[:4], *next(meanings)) for phrase in phrases]

    def read_images(
        self, reading: Reading, ranges: Sequence[tuple[int, int]], scores: Floats
    ) -> tuple[Images, Floats]:
        """Phrases among a batch's tokens, and their words' calibrated logits of meanings."""
        images = Images(reading.tokens, ranges, scores)
        return images, self.schema.of_images.rescale(reading.meanings(images.queries))

    def set_annotations(self, docs: Iterable[Doc], scores: list[Detection]) -> None:
        has_meanings = "target" in self.schema
        for doc, found in zip(docs, scores, strict=True):
            if doc.vocab is not self.vocab:
                SCORED_BY[doc] = self
            forget(doc, DETECTOR_NAMES)
            if found.word_classes is not None:
                write_word_classes(doc, found.word_classes)
            write_domains(doc, found.domains)
            if found.phrases is not None:
                write_phrases(doc, found.phrases, has_meanings)
            hits = list(compress(range(len(doc)), found.flags))
            novelty: list[float | None] = [None] * len(doc)
            if found.novelty:
                for i in hits:
                    novelty[i] = found.novelty[i]
            write_columns(
                doc, is_metaphor=found.flags, metaphor_score=found.scores, metaphor_novelty=novelty
            )
            if self.spans_key:
                spans = [Span(doc, i, i + 1, gold.METAPHOR) for i in hits]
                self.write_spans(doc, self.spans_key, spans)

    def has_gold(self, example: Example) -> bool:
        """From metaphors alone, a model would learn to flag every word."""
        return bool((self.get_targets(example)["metaphor"].values < 0.5).any())

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return super().score(examples, threshold=self.threshold)


def _with_domains(lexicon: DomainLexicon, doc: Doc, found: Detection) -> Detection:
    if not (hits := list(compress(range(len(doc)), found.flags))):
        return found
    classes = read_word_classes(doc, found.word_classes)
    domains, phrases = assign_domains(
        lexicon, doc, hits, found.phrases or [], found.scores, classes
    )
    return found._replace(domains=domains, phrases=found.phrases and phrases)
