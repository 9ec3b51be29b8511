"""Choosing the score that each kind of idiom match must reach."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.training import Example

from ..components.idioms import threshold_of
from ..components.mwe_tagger import MWETagger
from ..evaluation.idioms import Use, score_uses
from ..lexicons.idioms import KINDS

_CANDIDATES = np.arange(1, 50) / 50
# The score is flat and noisy near its peak, so all thresholds this close to it count as the best.
_PLATEAU = 0.0005
# A kind with fewer idioms or fewer literal uses than this keeps the model's own threshold.
_FEWEST_OF_A_CLASS = 10
# Of the F-score. A false idiom misleads a learner, while a missed one only fails to help.
_BETA = 0.7


class _LabelledUses(NamedTuple):
    """One corpus: each use's best score for each kind, or -1, and whether it is an idiom."""

    scores: NDArray[Any]
    truth: NDArray[Any]

    @classmethod
    def of(cls, uses: Sequence[Use]) -> "_LabelledUses":
        scores = [
            [
                max((score for own, score in use.matches if own == kind), default=-1)
                for kind in KINDS
            ]
            for use in uses
        ]
        return cls(np.array(scores), np.array([use.is_idiom for use in uses]))

    def f_score(self, thresholds: NDArray[Any]) -> float:
        found = (self.scores >= thresholds).any(axis=1)
        hits = (found & self.truth).sum()
        return (1 + _BETA**2) * hits / (_BETA**2 * self.truth.sum() + found.sum())


def fit_idiom_thresholds(tagger: MWETagger, *corpora: Iterable[Example]) -> dict[str, float]:
    """The thresholds with the best mean F-score on the corpora that have labelled idioms.

    The first of those counts as much as all the others. It should be informal text with matches at
    their natural shares, where most false idioms lie. Earlier pipes must have seen the examples.
    """
    own = tagger.schema["idiom"].thresholds
    thresholds = np.array([threshold_of(kind, own) for kind in KINDS])
    uses = ([use for each in corpus for use in score_uses(tagger, each)] for corpus in corpora)
    judged = [_LabelledUses.of(each) for each in uses if any(use.is_idiom for use in each)]
    weights = [max(len(judged) - 1, 1), *[1] * (len(judged) - 1)]
    # Twice over, since each kind's best threshold depends a little on the others'.
    for column in 2 * [column for column in range(len(KINDS)) if _has_enough(judged, column)]:
        trials = np.tile(thresholds, (len(_CANDIDATES), 1))
        trials[:, column] = _CANDIDATES
        scores = np.average([list(map(each.f_score, trials)) for each in judged], 0, weights)
        thresholds[column] = np.median(_CANDIDATES[scores >= scores.max() - _PLATEAU])
    return dict(zip(KINDS, thresholds.round(2).tolist(), strict=True))


def _has_enough(judged: Sequence[_LabelledUses], column: int) -> bool:
    labels = [label for each in judged for label in each.truth[each.scores[:, column] >= 0]]
    return min(sum(labels), len(labels) - sum(labels)) >= _FEWEST_OF_A_CLASS
