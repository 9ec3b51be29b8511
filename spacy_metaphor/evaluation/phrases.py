"""Phrases, scored over the words in them: readers seldom agree on where one begins and ends."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from spacy.training import Example

from ..attributes.metaphors import get_phrases
from ..components import gold
from ..words.masks import word_mask
from .metrics import classification_scores


def report_phrases(examples: Iterable[Example]) -> dict[str, Any]:
    found, truth = [], []
    for example in examples:
        labels = gold.get_targets(example.reference, gold.PHRASE_KEY)
        if labels is None:
            continue
        inside = np.zeros(len(example.predicted))
        for phrase in get_phrases(example.predicted):
            inside[phrase.start : phrase.end] = 1
        counted = ~np.isnan(labels) & word_mask(example.reference)
        found += (gold.to_reference(example, inside) >= 0.5)[counted].tolist()
        truth += (labels >= 0.5)[counted].tolist()
    return classification_scores(np.array(found, dtype=bool), np.array(truth, dtype=bool))
