"""Filling in what a corpus leaves unsaid with an earlier model's answers.

Learning its own answers again is what keeps a model's other outputs and words as they were.
"""

from functools import cached_property

import numpy as np
from spacy.tokens import Doc

from ..components import gold
from ..errors import InputError
from ..runtime.engine import Engine, load_engine
from ..runtime.layer import find_exported
from ..schema import Floats
from ..words import function_word_mask, runs_of, word_mask

# In a phrase of so many words, one may be there only to hold the image together.
_LONG_PHRASE, _LEAST_IN_LONG_PHRASE = 3, 0.75


class Rehearsal:
    def __init__(self, model: str) -> None:
        self.model = model
        self._answers: dict[bytes, Floats] = {}

    @cached_property
    def engine(self) -> Engine:
        exported = find_exported(self.model)
        if exported is None:
            raise InputError(f'Rehearsal needs "bundled" or an .onnx file, not {self.model}.')
        return load_engine(exported)

    def fill(self, doc: Doc, labels: gold.Labels, scheme: str | None = None) -> None:
        """Give every token a target for each of the model's outputs. Given labels stay."""
        schema = self.engine.schema
        # Short passages come again in every epoch.
        if (key := doc.to_array("ORTH").tobytes()) not in self._answers:
            (self._answers[key],) = self.engine.score([doc], threads=1)
        rows = self._answers[key]
        answers = {
            output.name: output.activate(schema.take(rows, output.name)) for output in schema
        }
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
            labels.targets[name] = np.where(np.isnan(given), values, given)


def _raise_in_phrases(doc: Doc, metaphors: Floats, in_phrase: np.ndarray) -> None:
    """A phrase's content words are metaphors. Outside one, a word may still be."""
    words = word_mask(doc)
    content = words & ~function_word_mask(doc)
    for start, end in runs_of(in_phrase):
        least = _LEAST_IN_LONG_PHRASE if words[start:end].sum() >= _LONG_PHRASE else 1
        np.maximum(metaphors[start:end], least * content[start:end], out=metaphors[start:end])
