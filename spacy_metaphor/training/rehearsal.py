"""Filling in what a corpus leaves unsaid with an earlier model's answers.

Learning its own answers again is what keeps a model's other outputs and words as they were.
"""

from functools import cached_property

import numpy as np
from spacy.tokens import Doc

from ..components import gold
from ..encoding.pieces import Ints
from ..errors import InputError
from ..runtime.bundle import Bundle
from ..runtime.encoder import encoding_pass
from ..runtime.heads import run_meanings
from ..runtime.reader import find_bundle
from ..schema import REACH, Floats
from ..words.masks import function_word_mask, runs_of, word_mask

# In a phrase of so many words, one may be there only to hold the image together.
_LONG_PHRASE, _LEAST_IN_LONG_PHRASE = 3, 0.75
# Only a word that may be in a phrase has a meaning worth keeping.
_LEAST_IMAGE_LOGIT = -1.0


class Rehearsal:
    def __init__(self, model: str) -> None:
        self.model = model
        self._remembered: dict[bytes, tuple[Floats, Ints, Floats]] = {}

    @cached_property
    def bundle(self) -> Bundle:
        bundle = find_bundle(self.model)
        if bundle is None:
            raise InputError(f'Rehearsal needs "bundled" or an exported file, not {self.model}.')
        return bundle

    def _answers(self, doc: Doc) -> dict[str, Floats]:
        """Uncalibrated, and before MisNet's head, as a student gives them. Meanings are sparse."""
        schema = self.bundle.schema
        # Short passages come again in every epoch.
        if (key := doc.to_array("ORTH").tobytes()) not in self._remembered:
            with encoding_pass(self.bundle, [doc], threads=1) as encoded:
                rows, images = encoded.wait().rows, np.zeros(0, dtype=np.int64)
            meanings: Floats = np.zeros((0, 0), dtype=np.float32)
            if schema.of_images.width:
                is_image = schema.take(rows, "phrase")[:, 0] > _LEAST_IMAGE_LOGIT
                images = (is_image & encoded.tokens.content_words).nonzero()[0]
                meanings = schema.of_images.activate(run_meanings(self.bundle, encoded, images, 1))
            self._remembered[key] = schema.of_words.activate(rows), images, meanings
        rows, images, meanings = self._remembered[key]
        whole = np.full((len(doc), schema.width), np.nan, dtype=np.float32)
        whole[:, : rows.shape[1]] = rows
        whole[images, rows.shape[1] :] = meanings
        return {output.name: schema.take(whole, output.name) for output in schema}

    def fill(self, doc: Doc, labels: gold.Labels, scheme: str | None = None) -> None:
        """Give every token a target for each of the model's outputs. Given labels stay."""
        answers = self._answers(doc)
        metaphors = answers["metaphor"][:, 0]
        if "phrase" in labels.targets:
            _raise_in_phrases(doc, metaphors, labels.targets["phrase"] == 1)
        if scheme in labels.targets:
            # Another scheme's verdict is evidence for ours, and no more.
            judged = labels.labelled(scheme)
            metaphors[judged] = (metaphors[judged] + labels.targets[scheme][judged]) / 2
            if scheme in labels.weights:
                labels.weights["metaphor"] = labels.weights[scheme]
        if labels.mwes is not None:
            answers.pop(gold.MWE_KEY, None)
        for name, values in answers.items():
            values = values[:, 0] if values.shape[1] == 1 else values
            given = labels.targets.get(name, values)
            if given.ndim < values.ndim:
                given = gold.one_hot(given[:, None] + REACH * (name == "target"), values.shape[1])
            labels.targets[name] = np.where(np.isnan(given), values, given)


def _raise_in_phrases(doc: Doc, metaphors: Floats, in_phrase: np.ndarray) -> None:
    """A phrase's content words are metaphors. Outside one, a word may still be."""
    words = word_mask(doc)
    content = words & ~function_word_mask(doc)
    for start, end in runs_of(in_phrase):
        least = _LEAST_IN_LONG_PHRASE if words[start:end].sum() >= _LONG_PHRASE else 1
        np.maximum(metaphors[start:end], least * content[start:end], out=metaphors[start:end])
