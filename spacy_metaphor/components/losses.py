"""A pipe's loss: the sum of one for each of its outputs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..schema import Floats, Output, Schema
from ..words.masks import function_word_mask
from .gold import FRESH, TWIN_KEY, Target

_NOVELTY_WEIGHT = 0.25
# Of the meanings, the target needs most of the encoder.
_TARGET_WEIGHT = 1.75


Targets = Mapping[str, Target]


class Loss(NamedTuple):
    value: float
    gradient: Floats


LossFunction = Callable[[Sequence[Doc], Schema, Floats, Targets], Loss]


def plain_loss(docs: Sequence[Doc], schema: Schema, rows: Floats, targets: Targets) -> Loss:
    """Summed over outputs, and divided by the tokens that have any label.

    Dividing each by its own count would let one rare label outweigh the rest of its batch.
    """
    tokens = max(_count_labelled(targets), 1)
    value, gradient = 0.0, np.zeros_like(rows)
    for output in schema:
        target = targets[output.name]
        known = target.labelled
        shares = (target.weights[known] / tokens)[:, None]
        columns = schema.take(rows, output.name)[known]
        losses, slopes = _compare(output, columns, target.values[known])
        schema.take(gradient, output.name)[known] = shares * slopes
        value += float((shares * losses).sum())
    return Loss(value, gradient)


def _count_labelled(targets: Targets) -> int:
    return int(np.any([target.labelled for target in targets.values()], axis=0).sum())


def _compare(output: Output, columns: Floats, truth: Floats) -> tuple[Floats, Floats]:
    """Each cell's loss and its slope: squared error for a score, else cross-entropy."""
    if output.kind == "score":
        return (columns - truth) ** 2, 2 * (columns - truth)
    predicted = output.activate(columns)
    if output.kind == "classes":
        return -truth * np.log(predicted + 1e-12), predicted - truth
    return np.logaddexp(0, columns) - truth * columns, predicted - truth


@dataclass(frozen=True)
class MetaphorLoss:
    """The plain loss, with weights for kinds of word. Novelty counts only for metaphors.

    metaphor_weight: the weight of a metaphor, against 1 for a literal word.
    fresh_weight: a further factor for fresh metaphors, reached gradually from novelty 0.
    function_word_weight: the weight of "in", "to" and their like, whatever their label.
    meaning_weight: the weight of each of a phrase's four meanings, against 1 for a word.
    twin_weight: the cost of a squared gap between a word's logits in two twins of a mixture.
    """

    metaphor_weight: float = 1.0
    fresh_weight: float = 1.0
    function_word_weight: float = 1.0
    twin_weight: float = 0.0
    meaning_weight: float = 3.0

    def __call__(self, docs: Sequence[Doc], schema: Schema, rows: Floats, targets: Targets) -> Loss:
        metaphor, novelty = targets["metaphor"], targets["novelty"]
        truth = np.nan_to_num(metaphor.values[:, 0])

        function_words = np.concatenate([function_word_mask(doc) for doc in docs])
        weights = metaphor.weights * np.where(function_words, self.function_word_weight, 1.0)
        freshness = np.clip(np.nan_to_num(novelty.values[:, 0]) / FRESH, 0, 1)
        positive = truth * self.metaphor_weight * (1 + (self.fresh_weight - 1) * freshness)
        # Weighing the positive term alone is the same as a heavier, higher target.
        total = positive + 1 - truth
        raised = np.where(metaphor.labelled, positive / np.maximum(total, 1e-12), np.nan)

        shares = truth * novelty.labelled * novelty.weights
        shares *= _NOVELTY_WEIGHT * _count_labelled(targets) / max(shares.sum(), 1)
        weighted = {
            "metaphor": Target(raised[:, None], weights * total),
            "novelty": Target(novelty.values, shares),
        }
        for name in schema.of_images.columns:
            weight = self.meaning_weight * (_TARGET_WEIGHT if name == "target" else 1)
            weighted[name] = Target(targets[name].values, weight * targets[name].weights)
        value, gradient = plain_loss(docs, schema, rows, {**targets, **weighted})
        if self.twin_weight:
            gaps = _twin_gaps(docs, schema.take(rows, "metaphor"))
            share = self.twin_weight / max(_count_labelled(targets), 1)
            schema.take(gradient, "metaphor")[:] += 2 * share * gaps
            value += share * float((gaps**2).sum()) / 2
        return Loss(value, gradient)


def _twin_gaps(docs: Sequence[Doc], logits: Floats) -> Floats:
    """Each word's logit less that of the same word in its twin (Garg et al. 2019).

    Labels alone stop teaching once both twins are right, however far apart they are.
    """
    gaps, start = np.zeros_like(logits), 0
    for before, doc in pairwise(docs):
        first = slice(start, start := start + len(before))
        if doc.user_data.get(TWIN_KEY) and len(doc) == len(before):
            second = slice(start, start + len(doc))
            same = (doc.to_array("ORTH") == before.to_array("ORTH"))[:, None]
            gaps[first] = (logits[first] - logits[second]) * same
            gaps[second] = -gaps[first]
    return gaps
