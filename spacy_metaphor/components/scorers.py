"""Scores over the gold tokens, under the keys that `spacy evaluate --spans-key` prints."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from spacy.scorer import PRFScore
from spacy.training import Example

from ..attributes.expressions import get_mwes, has_mwe_tags
from ..attributes.storage import read_column
from ..schema import Floats, Mask
from . import gold


class Confusion(NamedTuple):
    """Counts for the metaphor class."""

    hits: int
    false_alarms: int
    misses: int
    rejections: int

    @classmethod
    def of(cls, predicted: Mask, truth: Mask) -> "Confusion":
        cells = (predicted & truth, predicted & ~truth, ~predicted & truth, ~predicted & ~truth)
        return cls(*(int(cell.sum()) for cell in cells))

    @property
    def metaphors(self) -> PRFScore:
        return PRFScore(tp=self.hits, fp=self.false_alarms, fn=self.misses)

    @property
    def literals(self) -> PRFScore:
        return PRFScore(tp=self.rejections, fp=self.misses, fn=self.false_alarms)

    @property
    def macro_f(self) -> float:
        return (self.metaphors.fscore + self.literals.fscore) / 2

    @property
    def accuracy(self) -> float:
        return (self.hits + self.rejections) / max(sum(self), 1)


def judge_gold_tokens(example: Example, threshold: float) -> tuple[Floats, Mask]:
    """Each gold token's score and verdict. One that spaCy splits takes its words' mean score."""
    scores, flags = (
        gold.to_reference(example, [v or 0 for v in read_column(example.x, name)])
        for name in ("metaphor_score", "is_metaphor")
    )
    return scores, (flags > 0) & (scores >= threshold)


def score_metaphors(examples: Iterable[Example], *, threshold: float) -> dict[str, Any]:
    """Precision, recall and F1 of the metaphor class. Unlabelled words don't count."""
    predicted, truth = [np.zeros(0, dtype=bool)], [np.zeros(0, dtype=bool)]
    for example in examples:
        labels = gold.get_metaphors(example.reference)
        labelled = ~np.isnan(labels)
        predicted.append(judge_gold_tokens(example, threshold)[1][labelled])
        truth.append(labels[labelled] >= 0.5)
    counts = Confusion.of(np.concatenate(predicted), np.concatenate(truth))
    scores = _span_scores(
        gold.METAPHOR_KEY,
        counts.metaphors,
        {gold.METAPHOR: counts.metaphors, gold.LITERAL: counts.literals},
    ) | {"metaphor_accuracy": counts.accuracy, "metaphor_macro_f": counts.macro_f}
    return scores if sum(counts) else dict.fromkeys(scores)


def predicted_mwes(example: Example) -> list[gold.GoldMWE]:
    """The predicted MWEs, as indices of gold tokens."""
    predicted, reference = gold.overlaps(example)
    found = get_mwes(example.predicted) if has_mwe_tags(example.predicted) else []
    mwes = [([token.i for token in mwe.tokens], mwe.category) for mwe in found]
    return gold.move_mwes(mwes, predicted, reference)


def score_mwes(examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
    """PARSEME's MWE-based scores: all the words must be right. Only `per_type` checks category."""
    overall = PRFScore()
    per_type: dict[str, PRFScore] = defaultdict(PRFScore)
    labelled = False
    for example in examples:
        truth = gold.get_mwes(example.reference)
        if truth is None:
            continue
        labelled = True
        found = predicted_mwes(example)
        overall.score_set({mwe.indices for mwe in found}, {mwe.indices for mwe in truth})
        for category in {mwe.category for mwe in found + truth}:
            per_type[category].score_set(
                *({mwe for mwe in mwes if mwe.category == category} for mwes in (found, truth))
            )
    scores = _span_scores(gold.MWE_KEY, overall, per_type)
    return scores if labelled else dict.fromkeys(scores)


def _span_scores(key: str, overall: PRFScore, per_type: dict[str, PRFScore]) -> dict[str, Any]:
    scores = overall.to_dict() | {"per_type": {k: v.to_dict() for k, v in per_type.items()}}
    return {f"spans_{key}_{name}": value for name, value in scores.items()}
