"""Teachers label plain text, which makes the silver data that a student learns from."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..attributes.expressions import MWE
from ..components.detector import MetaphorDetector
from ..components.mwe_tagger import MWETagger, make_mwes
from ..corpora.held_out import HeldOut
from ..corpora.silver import Record, make_record
from ..encoding.mwe_tags import decode_tags
from ..encoding.sentences import sentence_ranges, sentence_starts
from ..errors import InputError
from ..lexicons.wordnet import wordnet_reader
from ..pipelines import find_pipe
from ..schema import Floats, sigmoid, softmax
from ..words.masks import word_mask

PASSAGE_TOKENS = 400
# Softer targets than the teachers' own tell a student more about the near misses.
TEMPERATURE = 1.5
BATCH_SIZE = 64


class TeacherText(NamedTuple):
    source: str
    text: str


def make_passages(
    texts: Iterable[TeacherText], held_out: HeldOut, seed: int = 0
) -> list[TeacherText]:
    """Cut texts at sentence ends, and shuffle the parts so that any shard is a fair sample."""
    passages = [
        TeacherText(source, part)
        for source, text in texts
        for part in _cut(_english().make_doc(text), held_out)
        if part
    ]
    random.Random(seed).shuffle(passages)
    return passages


@cache
def _english() -> Language:
    return spacy.blank("en")


def _cut(doc: Doc, held_out: HeldOut) -> Iterator[str]:
    sentences, size = [], 0
    for start, end in sentence_ranges(doc):
        sentence = doc[start:end].text_with_ws
        if sentence not in held_out:
            sentences.append(sentence)
            size += end - start
        if size >= PASSAGE_TOKENS or end == len(doc):
            yield "".join(sentences).strip()
            sentences, size = [], 0


def wordnet_examples() -> Iterator[TeacherText]:
    """Short examples, many of them of senses that running text seldom has."""
    examples = {text for synset in wordnet_reader().all_synsets() for text in synset.examples()}
    return (TeacherText("wordnet_examples", text) for text in sorted(examples))


class Teachers:
    """Trained pipelines, whose logits are averaged. Each may have either pipe, or both."""

    def __init__(self, pipelines: Sequence[Language]) -> None:
        self._teachers = [
            (nlp, find_pipe(nlp, MetaphorDetector), find_pipe(nlp, MWETagger)) for nlp in pipelines
        ]
        if not any(detector for _, detector, _ in self._teachers):
            raise InputError("At least one teacher must have a metaphor_detector.")
        if not all(detector or tagger for _, detector, tagger in self._teachers):
            raise InputError("Every teacher must have a metaphor_detector or an mwe_tagger.")
        self._english = spacy.blank("en")

    def label(self, passages: Iterable[TeacherText]) -> Iterator[Record]:
        for batch in minibatch(passages, BATCH_SIZE):
            docs = [self._english.make_doc(passage.text) for passage in batch]
            detections, taggings = self._predict(docs)
            for i, (passage, doc) in enumerate(zip(batch, docs, strict=True)):
                starts = set(sentence_starts(doc))
                for token in doc:
                    token.is_sent_start = token.i in starts
                outputs = [detection[i] for detection in detections]
                novelties = [output[:, 1] for output in outputs if output.shape[1] > 1]
                yield make_record(
                    doc,
                    source=passage.source,
                    probabilities=_soften([output[:, 0] for output in outputs]),
                    novelty=np.mean(novelties, axis=0) if novelties else None,
                    mwes=_decode(doc, [logits[i] for logits in taggings]) if taggings else None,
                )

    def _predict(self, docs: list[Doc]) -> tuple[list[list[Floats]], list[list[Floats]]]:
        """Each detector's outputs and each tagger's logits, for each Doc."""
        detections, taggings = [], []
        for nlp, detector, tagger in self._teachers:
            # A tagger still annotates if a detector follows, which may read its MWEs.
            last = detector or tagger
            copies = (
                Doc(nlp.vocab, [t.text for t in doc], [bool(t.whitespace_) for t in doc])
                for doc in docs
            )
            annotated = list(nlp.pipe(copies, disable=[last.name] if last else []))
            if detector:
                found = detector.run_activated(annotated)
                detections.append([rows * words[:, None] for rows, words in found])
            if tagger:
                taggings.append([logits for logits, _ in tagger.run_model(annotated)])
        return detections, taggings


def _soften(probabilities: Sequence[Floats]) -> Floats:
    clipped = np.clip(probabilities, 1e-7, 1 - 1e-7)
    return sigmoid(np.log(clipped / (1 - clipped)).mean(axis=0) / TEMPERATURE)


def _decode(doc: Doc, logits: Sequence[Floats]) -> list[MWE]:
    return make_mwes(doc, decode_tags(doc, softmax(np.mean(logits, axis=0)), word_mask(doc)))
