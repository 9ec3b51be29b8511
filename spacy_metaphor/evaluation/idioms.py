"""Idioms end to end: a labelled use that the list never proposes counts as judged literal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..attributes.expressions import get_idioms
from ..components import gold
from ..components.idioms import score_proposal, threshold_of
from ..components.mwe_tagger import MWETagger
from .metrics import classification_scores

# Precision is also given at this recall, to compare models whatever their thresholds.
FIXED_RECALL = 0.88


class Use(NamedTuple):
    """A labelled stretch, with the kind and score of each match that the list proposes there."""

    span: Span
    matches: list[tuple[str, float]]

    @property
    def is_idiom(self) -> bool:
        return self.span.label_ == gold.IDIOM


def report_idioms(tagger: MWETagger, examples: Sequence[Example]) -> dict[str, Any]:
    thresholds = tagger.schema["idiom"].thresholds
    rows = [
        (use.is_idiom, _is_found(use, example.predicted), _margin(use, thresholds))
        for example in examples
        for use in score_uses(tagger, example)
    ]
    truth, found, margins = map(np.array, zip(*rows, strict=True))
    proposed = np.isfinite(margins)
    hits = truth[proposed][np.argsort(-margins[proposed])].cumsum()
    enough = np.flatnonzero(hits >= FIXED_RECALL * truth.sum())
    return classification_scores(found, truth) | {
        "proposed": float(proposed[truth].mean()) if truth.any() else None,
        "p_at_fixed_recall": float(hits[enough[0]] / (enough[0] + 1)) if len(enough) else None,
    }


def score_uses(tagger: MWETagger, example: Example) -> Iterator[Use]:
    if not (spans := example.reference.spans.get(gold.IDIOM_KEY)):
        return
    doc = example.predicted
    ((rows, words),) = tagger.run_activated([doc])
    probabilities = tagger.schema.take(rows, "idiom")[:, 0]
    proposals = tagger.matcher.propose(doc)
    for span in spans:
        near = (each for each in proposals if _covers(span, [doc[i].idx for i in each.indices]))
        yield Use(span, [(each.kind, score_proposal(each, probabilities, words)) for each in near])


def _is_found(use: Use, doc: Doc) -> bool:
    return any(_covers(use.span, [t.idx for t in idiom.tokens]) for idiom in get_idioms(doc))


def _margin(use: Use, thresholds: Mapping[str, float]) -> float:
    """How far its best match lies above its threshold, in log odds."""
    margins = (
        _log_odds(score) - _log_odds(threshold_of(kind, thresholds)) for kind, score in use.matches
    )
    return max(margins, default=-np.inf)


def _covers(use: Span, offsets: list[int]) -> bool:
    """Whether at least half of a match's tokens lie in the labelled stretch."""
    return 2 * sum(use.start_char <= at < use.end_char for at in offsets) >= len(offsets)


def _log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-7), 1 - 1e-7)
    return float(np.log(probability / (1 - probability)))
