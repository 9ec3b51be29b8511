"""Choosing among the domains that a phrase's words offer."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from .lookup import Domains

# Their words stand in phrases of every kind: "took a beating" is HARM, not HANDLING.
_GENERAL = frozenset({"CONTAINER", "HANDLING", "HEIGHT", "MOTION", "PERSON", "SIZE", "SPACE"})
_GENERAL_WEIGHT = 0.4


def choose_domains(options: dict[int, Domains]) -> dict[int, str]:
    """A word takes its second domain if more of its phrase's words have that than its first."""
    chosen = {i: domains[0] for i, domains in options.items()}
    if len(options) > 1 and (torn := [i for i in options if len(options[i]) > 1]):
        offered = Counter(chain.from_iterable(options.values()))
        chosen.update({i: max(options[i], key=offered.__getitem__) for i in torn})
    return chosen


def leading_domain(chosen: dict[int, str], scores: Sequence[float]) -> str:
    """The domain whose words' scores add up to most."""
    if len(chosen) < 2:
        return "".join(chosen.values())
    totals: dict[str, float] = {}
    for i, domain in chosen.items():
        weight = _GENERAL_WEIGHT if domain in _GENERAL else 1.0
        totals[domain] = totals.get(domain, 0.0) + weight * scores[i]
    return max(totals, key=totals.__getitem__)


def overruling_domain(own: dict[int, str], scores: Sequence[float], members: range) -> str | None:
    """A phrase's domain by the words that the user lists, or None if the model's stands.

    A row with no domain counts only for the phrase's highest-scoring word.
    """
    listed = {i: domain for i, domain in own.items() if domain}
    if listed or (own and max(members, key=scores.__getitem__) in own):
        return leading_domain(listed, scores)
    return None
