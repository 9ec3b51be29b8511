"""Giving flagged words and their phrases a source domain."""

from collections.abc import Sequence

import numpy as np
from spacy.attrs import IDX, LEMMA, ORTH, POS, SPACY
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..attributes import Phrase
from ..attributes.grammar import get_word_class
from ..attributes.storage import WORD_CLASS, read_value
from ..lexicons.domains import DomainLexicon
from ..lexicons.domains.lookup import Domains
from ..words.hyphens import HYPHENS

# Their words stand in phrases of every kind: "took a beating" is HARM, not HANDLING.
_GENERAL = frozenset({"CONTAINER", "HANDLING", "HEIGHT", "MOTION", "PERSON", "SIZE", "SPACE"})
_GENERAL_WEIGHT = 0.4
_HYPHEN_IDS = np.array([get_string_id(hyphen) for hyphen in HYPHENS], dtype=np.uint64)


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
    in_phrases = (i for phrase in phrases for i in range(phrase.start, phrase.end))
    options = _look_up(lexicon, doc, list({*hits, *in_phrases}))
    found = {i: domains[0] for i, domains in options.items()}
    named = []
    for phrase in phrases:
        chosen = _choose({i: options[i] for i in range(phrase.start, phrase.end) if i in options})
        found.update(chosen)
        named.append(Phrase(*phrase[:4], _leading(chosen, scores)))
    return {i: found[i] for i in hits if i in found}, named


def _choose(options: dict[int, Domains]) -> dict[int, str]:
    """A word takes its second domain if more of its phrase's words have that than its first."""
    offered: dict[str, int] = {}
    for domains in options.values():
        for domain in domains:
            offered[domain] = offered.get(domain, 0) + 1
    return {i: each[offered[each[-1]] > offered[each[0]]] for i, each in options.items()}


def _leading(chosen: dict[int, str], scores: Sequence[float]) -> str:
    """The domain whose words' scores add up to most."""
    totals: dict[str, float] = {}
    for i, domain in chosen.items():
        weight = _GENERAL_WEIGHT if domain in _GENERAL else 1.0
        totals[domain] = totals.get(domain, 0.0) + weight * scores[i]
    return max(totals, key=totals.__getitem__, default="")


def _look_up(lexicon: DomainLexicon, doc: Doc, indices: list[int]) -> dict[int, Domains]:
    """Read from arrays, since making each Token would cost more than all the rest."""
    table = doc.to_array([ORTH, LEMMA, POS, IDX]).reshape(-1, 4)
    strings, domains_of, found = doc.vocab.strings, lexicon.domains_of, {}
    for i, (word, lemma, pos, offset) in zip(indices, table[indices].tolist(), strict=True):
        word_class = get_word_class(doc[i]) if pos else read_value(doc, WORD_CLASS, offset)
        if domains := domains_of(strings[word], word_class, strings[lemma] if lemma else ""):
            found[i] = domains
    if lexicon.has_compounds:
        for i in _hyphens(doc):
            if domains := domains_of(f"{doc[i - 1].text}-{doc[i + 1].text}"):
                found[i - 1] = found[i + 1] = domains
    return found


def _hyphens(doc: Doc) -> list[int]:
    """Those that join two tokens."""
    words, spaces = doc.to_array([ORTH, SPACY]).reshape(-1, 2).T
    joins = np.isin(words[1:-1], _HYPHEN_IDS) & (spaces[:-2] + spaces[1:-1] == 0)
    return (joins.nonzero()[0] + 1).tolist()
