"""The detector's loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from ..words import function_word_mask
from .base import Loss
from .gold import FRESH, Floats

_NOVELTY_WEIGHT = 0.25


def sigmoid(logits: NDArray[Any]) -> NDArray[Any]:
    return 0.5 + 0.5 * np.tanh(logits / 2)


@dataclass(frozen=True)
class MetaphorLoss:
    """Binary cross-entropy, plus squared error on novelty if the model has that output.

    metaphor_weight: the weight of a metaphor, against 1 for a literal word.
    fresh_weight: a further factor for fresh metaphors, reached gradually from novelty 0.
    function_word_weight: the weight of "in", "to" and their like, whatever their label.
    hard_label_weight: the weight of a label of 0 or 1, against 1 for a probability.
    """

    metaphor_weight: float = 1.0
    fresh_weight: float = 1.0
    function_word_weight: float = 1.0
    hard_label_weight: float = 1.0

    def __call__(self, docs: Sequence[Doc], outputs: Floats, targets: Floats) -> Loss:
        labelled, has_novelty = ~np.isnan(targets).T
        truth, novelty = np.nan_to_num(targets).T
        logits = outputs[:, 0]

        function_words = np.concatenate([function_word_mask(doc) for doc in docs])
        weights = np.where(function_words, self.function_word_weight, 1.0)
        weights *= np.where(truth % 1 == 0, self.hard_label_weight, 1.0)
        weights *= labelled / max(labelled.sum(), 1)
        freshness = 1 + (self.fresh_weight - 1) * np.clip(novelty / FRESH, 0, 1)
        positive = weights * truth * self.metaphor_weight * freshness
        negative = weights * (1 - truth)

        gradient = np.zeros_like(outputs)
        gradient[:, 0] = (positive + negative) * sigmoid(logits) - positive
        value = (positive * np.logaddexp(0, -logits) + negative * np.logaddexp(0, logits)).sum()
        if outputs.shape[1] > 1:
            shares = truth * has_novelty
            shares *= _NOVELTY_WEIGHT / max(shares.sum(), 1)
            errors = outputs[:, 1] - novelty
            gradient[:, 1] = 2 * shares * errors
            value += (shares * errors**2).sum()
        return Loss(float(value), gradient)
