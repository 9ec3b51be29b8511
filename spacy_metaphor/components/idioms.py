"""Deciding which of the list's proposals are figurative uses."""

from collections.abc import Iterable, Mapping

from spacy.tokens import Doc

from ..attributes import MWE, Idiom
from ..lexicons.idioms import ALWAYS, Proposal
from ..schema import Floats
from .base import Mask


def score_proposal(proposal: Proposal, probabilities: Floats, words: Mask) -> float:
    """The mean over its words of `probabilities`, which has one number a token."""
    scores = [probabilities.item(i) for i in proposal.indices if words[i]]
    return sum(scores) / max(len(scores), 1)


def threshold_of(kind: str, thresholds: Mapping[str, float]) -> float:
    """A model saved before a kind was known treats it as a loose match."""
    return 0.0 if kind == ALWAYS else thresholds.get(kind, thresholds["loose"])


def choose_proposals(
    scored: Iterable[tuple[Proposal, float]], thresholds: Mapping[str, float]
) -> list[tuple[Proposal, float]]:
    """Those that reach their kind's threshold. Of two that share a word, the better fit is kept."""
    passed = [(p, score) for p, score in scored if score >= threshold_of(p.kind, thresholds)]
    taken: set[int] = set()
    chosen = []
    for proposal, score in sorted(passed, key=lambda pair: -pair[0].fit):
        if taken.isdisjoint(proposal.indices):
            taken.update(proposal.indices)
            chosen.append((proposal, score))
    return sorted(chosen)


def find_idioms(
    doc: Doc,
    proposals: list[Proposal],
    probabilities: Floats,
    words: Mask,
    thresholds: Mapping[str, float],
) -> tuple[list[Idiom], list[Idiom]]:
    """The Doc's idioms, and the verbal ones among them."""
    idioms: list[Idiom] = []
    verbal: list[Idiom] = []
    if proposals:
        scored = [(each, score_proposal(each, probabilities, words)) for each in proposals]
        for proposal, score in choose_proposals(scored, thresholds):
            tokens = tuple(doc[i] for i in proposal.indices if not doc[i].is_space)
            entry = proposal.entry
            idioms.append(Idiom(tokens, entry.form, score, entry.meaning, entry.register))
            if entry.verbal:
                verbal.append(idioms[-1])
    return idioms, verbal


def with_idioms(mwes: list[MWE], verbal: list[Idiom]) -> list[MWE]:
    """Each verbal idiom as a whole VID, in place of the MWEs that share a word with it."""
    taken = {token.i for idiom in verbal for token in idiom.tokens}
    kept = [mwe for mwe in mwes if taken.isdisjoint(token.i for token in mwe.tokens)]
    whole = [MWE(idiom.tokens, "VID", idiom.score) for idiom in verbal]
    return sorted(kept + whole, key=lambda mwe: mwe.tokens[0].i)
