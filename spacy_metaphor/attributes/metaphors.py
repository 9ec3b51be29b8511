"""Flagged words, their source domains, and the phrases round them."""

import math
from collections.abc import Iterable, Mapping
from itertools import compress
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from ..errors import NotAnnotatedError
from ..words.masks import word_mask
from .storage import (
    DOMAIN,
    FLAG,
    MEANING_LINK,
    NOVELTY,
    PHRASE_LINK,
    SCORE,
    clear,
    find_text,
    is_stored,
    read_column,
    read_links,
    read_token,
    read_value,
    write_sparse,
)


class Meaning(NamedTuple):
    """What a phrase is about, how vivid it is (1 to 3), and how sure the model is (0 to 1)."""

    target: int | None  # A token's index.
    target_domain: str
    vividness: float
    target_confidence: float
    domain_confidence: float
    target_domain_confidence: float


class Phrase(NamedTuple):
    """A range of tokens, and all that is known of it."""

    start: int
    end: int
    label: str
    score: float
    domain: str = ""
    meaning: Meaning | None = None


def has_scores(doc: Doc) -> bool:
    """Whether a detector has seen the Doc, even if it flagged nothing."""
    return is_stored(doc, SCORE) or is_stored(doc, FLAG)


def get_score(token: Token) -> float | None:
    score = read_token(SCORE, token)
    return math.nan if score is None and is_stored(token.doc, SCORE) else score


def get_novelty(token: Token) -> float:
    """NaN for none, since Matcher compares every token's value and None can't be compared."""
    novelty = read_token(NOVELTY, token)
    return math.nan if novelty is None else novelty


def get_metaphors(tokens: Doc | Span) -> list[Token]:
    """The flagged tokens of a Doc or Span."""
    if len(tokens) and not has_scores(tokens.doc):
        raise NotAnnotatedError("metaphor score", "metaphor_detector")
    flags = read_column(tokens, FLAG)
    return [tokens[i] for i in compress(range(len(flags)), flags)]


def get_density(tokens: Doc | Span) -> float:
    """Metaphors per word; 0 where there are no words."""
    metaphors, words = get_metaphors(tokens), int(word_mask(tokens).sum())
    return len(metaphors) / words if words else 0.0


def write_domains(doc: Doc, domains: Mapping[int, str]) -> None:
    """Replace the tokens' source domains, given by token index."""
    write_sparse(doc, DOMAIN, {doc[i].idx: domain for i, domain in domains.items() if domain})


def write_phrases(doc: Doc, phrases: Iterable[Phrase], meanings: bool = False) -> None:
    """Replace the Doc's phrases. `meanings` says that the model gives those, if it finds any."""
    links, meant = {}, {}
    for start, end, label, score, domain, meaning in phrases:
        span = doc[start:end]
        links[span.start_char] = (span.text, label, score, domain)
        if meaning:
            target = None if meaning.target is None else doc[meaning.target]
            place = target and (target.idx - span.start_char, target.text)
            meant[span.start_char] = (place, meaning.target_domain, *map(float, meaning[2:]))
    write_sparse(doc, PHRASE_LINK, links)
    if meanings or meant:
        write_sparse(doc, MEANING_LINK, meant)
    else:
        clear(doc, MEANING_LINK)


def has_meanings(doc: Doc) -> bool:
    """Whether the model that scored the Doc gives phrases a target and a vividness."""
    return has_phrases(doc) and is_stored(doc, MEANING_LINK)


def has_phrases(doc: Doc) -> bool:
    """Whether a detector has looked for phrases in the Doc, even if it found none."""
    return is_stored(doc, PHRASE_LINK)


def read_phrases(tokens: Doc | Span) -> list[Phrase]:
    """The phrases wholly inside a Doc or Span. Two that a merge has tied together are one."""
    doc, phrases = tokens.doc, list[Phrase]()
    for start, (text, label, score, domain) in read_links(tokens, PHRASE_LINK):
        span = find_text(doc, start, text)
        if span is None or span.end > tokens[-1].i + 1:
            continue
        phrase = Phrase(span.start, span.end, label, score, domain, _read_meaning(doc, start))
        if phrases and phrase.start < phrases[-1].end:
            before = phrases.pop()
            best = phrase if phrase.score > before.score else before
            phrase = best._replace(start=before.start, end=phrase.end)
        phrases.append(phrase)
    return phrases


def _read_meaning(doc: Doc, start: int) -> Meaning | None:
    if not (link := read_value(doc, MEANING_LINK, start)):
        return None
    place, *rest = link
    target = place and find_text(doc, start + place[0], place[1])
    return Meaning(target.start if target else None, *rest)


def get_phrases(tokens: Doc | Span) -> list[Span]:
    """The metaphorical phrases and similes that lie wholly inside a Doc or Span."""
    doc = tokens.doc
    if len(tokens) and not has_phrases(doc):
        raise NotAnnotatedError("phrase", "metaphor_detector", has_run=has_scores(doc))
    return [Span(doc, *phrase[:3]) for phrase in read_phrases(tokens)]
