"""Idioms end to end: a labelled use that the list never proposes counts as judged literal."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Span
from spacy.training import Example

from ..attributes import get_idioms
from ..components import gold
from ..components.idioms import score_proposal
from ..components.mwe_tagger import MWETagger
from .metrics import classification_scores

# Precision is also given at this recall, to compare models whatever their thresholds.
FIXED_RECALL = 0.88


def report_idioms(tagger: MWETagger, examples: Sequence[Example]) -> dict[str, Any]:
    rows = [row for example in examples for row in _judge(tagger, example)]
    truth, found, margins = map(np.array, zip(*rows, strict=True))
    proposed = np.isfinite(margins)
    hits = truth[proposed][np.argsort(-margins[proposed])].cumsum()
    enough = np.flatnonzero(hits >= FIXED_RECALL * truth.sum())
    return classification_scores(found, truth) | {
        "proposed": float(proposed[truth].mean()) if truth.any() else None,
        "p_at_fixed_recall": float(hits[enough[0]] / (enough[0] + 1)) if len(enough) else None,
    }


def _judge(tagger: MWETagger, example: Example) -> Iterator[tuple[bool, bool, float]]:
    """For each use: its label, whether it was found, and its log odds above the threshold."""
    doc, schema = example.predicted, tagger.schema
    ((rows, words),) = tagger.run_activated([doc])
    probabilities = schema.take(rows, "idiom")[:, 0]
    proposals = tagger.user_list.lexicon.propose(doc)
    for use in example.reference.spans.get(gold.IDIOM_KEY, ()):
        found = any(_covers(use, [t.idx for t in idiom.tokens]) for idiom in get_idioms(doc))
        margins = [
            _log_odds(score_proposal(proposal, probabilities, words))
            - _log_odds(schema["idiom"].thresholds.get(proposal.kind, 0))
            for proposal in proposals
            if _covers(use, [doc[i].idx for i in proposal.indices])
        ]
        yield use.label_ == gold.IDIOM, found, max(margins, default=-np.inf)


def _covers(use: Span, offsets: list[int]) -> bool:
    """Whether at least half of a match's tokens lie in the labelled stretch."""
    return 2 * sum(use.start_char <= at < use.end_char for at in offsets) >= len(offsets)


def _log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-7), 1 - 1e-7)
    return float(np.log(probability / (1 - probability)))
