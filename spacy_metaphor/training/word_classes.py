"""Targets for the word-class output: a corpus's own tags, or else a tagger's."""

from functools import cached_property

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..components import gold
from ..pipelines import load_pipeline
from ..schema import OUTPUTS

_CLASSES = OUTPUTS["word_class"].labels
# An easy output, which must not crowd out the hard ones.
_WEIGHT = 0.15


class WordClasses:
    def __init__(self, tagger: str) -> None:
        self.tagger = tagger

    @cached_property
    def _nlp(self) -> Language:
        return load_pipeline(self.tagger)

    def label(self, doc: Doc, labels: gold.Labels) -> None:
        if not doc.has_annotation("POS"):
            untagged = Doc(self._nlp.vocab, [t.text for t in doc], doc.to_array("SPACY").tolist())
            doc = self._nlp(untagged, disable=["parser", "ner", "lemmatizer"])
        classes = [_CLASSES.index(t.pos_) if t.pos_ in _CLASSES else 0 for t in doc]
        labels.targets["word_class"] = np.eye(len(_CLASSES), dtype=np.float32)[classes]
        labels.weights["word_class"] = np.full(len(doc), _WEIGHT, dtype=np.float32)
