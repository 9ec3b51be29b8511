"""Giving flagged words and their phrases a source domain."""

from collections.abc import Iterable, Sequence

from spacy.tokens import Doc

from ..attributes import Phrase
from ..attributes.grammar import get_word_class
from ..lexicons.domains import DomainLexicon
from ..lexicons.domains.choice import choose_domains, leading_domain
from ..lexicons.domains.lookup import Domains
from ..words.hyphens import HYPHENS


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
    found: dict[int, str] = {}
    named = []
    for start, end, label, score, *_ in phrases:
        chosen = choose_domains(_look_up(lexicon, doc, range(start, end)))
        found.update(chosen)
        named.append(Phrase(start, end, label, score, leading_domain(chosen, scores)))
    domains = {i: found[i] for i in hits if i in found}
    for i, options in _look_up(lexicon, doc, [i for i in hits if i not in found]).items():
        domains[i] = options[0]
    return domains, named


def _look_up(lexicon: DomainLexicon, doc: Doc, indices: Iterable[int]) -> dict[int, Domains]:
    options = {}
    for i in indices:
        token = doc[i]
        domains = lexicon.has_compounds and _of_compound(lexicon, doc, i)
        lemma = token.lemma_ if token.lemma else ""
        if domains := domains or lexicon.domains_of(token.text, get_word_class(token), lemma):
            options[i] = domains
    return options


def _of_compound(lexicon: DomainLexicon, doc: Doc, i: int) -> Domains:
    """Those of the hyphenated word that a token is half of."""
    for first in (i, i - 2):
        if 0 <= first < len(doc) - 2 and doc[first + 1].text in HYPHENS:
            left, hyphen, right = doc[first : first + 3]
            joined = not (left.whitespace_ or hyphen.whitespace_)
            if joined and (domains := lexicon.domains_of(f"{left.text}-{right.text}")):
                return domains
    return ()
