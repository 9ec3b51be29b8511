"""Giving flagged words and their phrases a source domain: the user's, the model's or the list's."""

from collections.abc import Iterable, Sequence

from spacy.tokens import Doc

from ..attributes.metaphors import Phrase
from ..lexicons.domains import DomainLexicon
from ..lexicons.domains.choice import choose_domains, leading_domain, overruling_domain
from ..lexicons.domains.lookup import Domains
from ..words.hyphens import HYPHENS


def assign_domains(
    lexicon: DomainLexicon,
    doc: Doc,
    hits: Sequence[int],
    phrases: Sequence[Phrase],
    scores: Sequence[float],
    classes: Sequence[str],
) -> tuple[dict[int, str], list[Phrase]]:
    """The domains of the tokens in `hits`, by index, and the phrases with theirs.

    A phrase with a meaning keeps the model's domain and gives it to its words, unless the user
    lists one of them. Which tokens are flagged changes no domain.
    """

    def look_up(indices: Iterable[int], own: bool = False) -> dict[int, Domains]:
        found = ((i, _domains_of(lexicon, doc, i, classes[i], own)) for i in indices)
        return {i: domains or ("",) for i, domains in found if domains or (own and domains == ())}

    by_token: dict[int, str] = {}
    named = []
    for phrase in phrases:
        members = range(phrase.start, phrase.end)
        if phrase.meaning is None:
            chosen = choose_domains(look_up(members))
            phrase = phrase._replace(domain=leading_domain(chosen, scores))
        else:
            chosen = choose_domains(look_up(members, own=True)) if lexicon.has_own_rows else {}
            domain = overruling_domain(chosen, scores, members)
            if domain is not None or lexicon.replaces:
                meaning = phrase.meaning._replace(domain_confidence=1.0)
                phrase = phrase._replace(domain=domain or "", meaning=meaning)
            chosen = dict.fromkeys(members, phrase.domain) | chosen
        by_token |= chosen
        named.append(phrase)
    domains = {i: by_token[i] for i in hits if i in by_token}
    domains |= {i: found[0] for i, found in look_up(i for i in hits if i not in by_token).items()}
    return domains, named


def _domains_of(
    lexicon: DomainLexicon, doc: Doc, i: int, word_class: str, own: bool
) -> Domains | None:
    token, search = doc[i], lexicon.own_domains_of if own else lexicon.domains_of
    if lexicon.has_compounds and (domains := _of_compound(lexicon, doc, i)):
        return domains
    return search(token.text, word_class, token.lemma_ if token.lemma else "")


def _of_compound(lexicon: DomainLexicon, doc: Doc, i: int) -> Domains:
    """Those of the hyphenated word that a token is half of."""
    for first in (i, i - 2):
        if 0 <= first < len(doc) - 2 and doc[first + 1].text in HYPHENS:
            left, hyphen, right = doc[first : first + 3]
            joined = not (left.whitespace_ or hyphen.whitespace_)
            if joined and (domains := lexicon.domains_of(f"{left.text}-{right.text}")):
                return domains
    return ()
