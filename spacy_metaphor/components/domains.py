"""Giving flagged words and their phrases a source domain."""

from collections.abc import Sequence

from spacy.attrs import SPACY
from spacy.tokens import Doc

from ..attributes import Phrase
from ..attributes.grammar import get_word_class
from ..lexicons.domains import DomainLexicon
from ..lexicons.domains.lookup import Domains
from ..words.hyphens import HYPHENS

# Their words stand in phrases of every kind: "took a beating" is HARM, not HANDLING.
_GENERAL = frozenset({"CONTAINER", "HANDLING", "HEIGHT", "MOTION", "PERSON", "SIZE", "SPACE"})
_GENERAL_WEIGHT = 0.4


def assign_domains(
    lexicon: DomainLexicon,
    doc: Doc,
    hits: Sequence[int],
    phrases: Sequence[Phrase],
    scores: Sequence[float],
) -> tuple[dict[int, str], list[Phrase]]:
    """The domains of the tokens in `hits`, by index, and the phrases with theirs.

    scores: each token's metaphor score. Which tokens are flagged changes no domain.
    """
    spaces = doc.to_array(SPACY).tolist()
    in_phrases: dict[int, str] = {}
    named = []
    for phrase in phrases:
        options = {
            i: domains
            for i in range(phrase.start, phrase.end)
            if (domains := _domains_at(lexicon, doc, i, spaces))
        }
        chosen = choose_domains(options)
        in_phrases.update(chosen)
        named.append(phrase._replace(domain=phrase_domain(chosen, scores)))
    found = {}
    for i in hits:
        if i in in_phrases:
            found[i] = in_phrases[i]
        elif domains := _domains_at(lexicon, doc, i, spaces):
            found[i] = domains[0]
    return found, named


def choose_domains(options: dict[int, Domains]) -> dict[int, str]:
    """A word takes its second domain if more of its phrase's words have that than its first."""
    if len(options) == 1:
        return {i: domains[0] for i, domains in options.items()}
    offered = [domain for domains in options.values() for domain in domains]
    return {i: max(domains, key=offered.count) for i, domains in options.items()}


def phrase_domain(chosen: dict[int, str], scores: Sequence[float]) -> str:
    """The domain whose words' scores add up to most."""
    totals: dict[str, float] = {}
    for i, domain in chosen.items():
        weight = _GENERAL_WEIGHT if domain in _GENERAL else 1.0
        totals[domain] = totals.get(domain, 0.0) + weight * scores[i]
    return max(totals, key=totals.__getitem__, default="")


def _domains_at(lexicon: DomainLexicon, doc: Doc, i: int, spaces: list[int]) -> Domains:
    token = doc[i]
    if not (spaces[i] and spaces[i - 1]):
        # "Cold-blooded" has an entry of its own.
        for first in (i, i - 2):
            joined = 0 <= first < len(spaces) - 2 and not (spaces[first] or spaces[first + 1])
            if joined and doc[first + 1].text in HYPHENS:
                whole = lexicon.domains_of(f"{doc[first].text}-{doc[first + 2].text}")
                if whole:
                    return whole
    return lexicon.domains_of(token.text, get_word_class(token), token.lemma_)
