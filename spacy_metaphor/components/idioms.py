"""Deciding which of the list's proposals are figurative uses."""

from collections.abc import Iterable, Mapping

from spacy.tokens import Doc

from ..lexicons.idioms import ALWAYS, IdiomEntry, Proposal
from ..schema import Floats, Mask

# An expression's token indices, its category or entry, and its score.
FoundMWE = tuple[list[int], str, float]
FoundIdiom = tuple[list[int], IdiomEntry, float]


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
) -> list[FoundIdiom]:
    scored = [(each, score_proposal(each, probabilities, words)) for each in proposals]
    return [
        ([i for i in proposal.indices if not doc[i].is_space], proposal.entry, score)
        for proposal, score in choose_proposals(scored, thresholds)
    ]


def with_idioms(mwes: list[FoundMWE], idioms: list[FoundIdiom]) -> list[FoundMWE]:
    """Each verbal idiom as a whole VID, in place of the MWEs that share a word with it."""
    whole = [(indices, "VID", score) for indices, entry, score in idioms if entry.verbal]
    taken = {i for indices, _, _ in whole for i in indices}
    return sorted([mwe for mwe in mwes if taken.isdisjoint(mwe[0])] + whole)
