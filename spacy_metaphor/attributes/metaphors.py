"""Flagged words, their source domains, and the phrases round them."""

from collections.abc import Iterable, Mapping
from itertools import compress
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from ..errors import InputError
from ..words import word_mask
from .storage import (
    DOMAIN,
    MEANING_LINK,
    PHRASE_LINK,
    find_text,
    forget,
    is_stored,
    read_column,
    read_links,
    read_value,
    write_columns,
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
    """What `write_phrases` takes: a range of tokens, and all that is known of it."""

    start: int
    end: int
    label: str
    score: float
    domain: str = ""
    meaning: Meaning | None = None


class _Link(NamedTuple):
    text: str
    label: str
    score: float
    domain: str


def get_metaphors(tokens: Doc | Span) -> list[Token]:
    flags = read_column(tokens, "is_metaphor")
    return [tokens[i] for i in compress(range(len(flags)), flags)]


def get_density(tokens: Doc | Span) -> float:
    """Metaphors per word; 0 where there are no words."""
    words = int(word_mask(tokens).sum())
    return len(get_metaphors(tokens)) / words if words else 0.0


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
        forget(doc, [MEANING_LINK])


def has_meanings(doc: Doc) -> bool:
    """Whether the model that scored the Doc gives phrases a target and a vividness."""
    return has_phrases(doc) and is_stored(doc, MEANING_LINK)


def has_phrases(doc: Doc) -> bool:
    """Whether a detector has looked for phrases in the Doc, even if it found none."""
    return is_stored(doc, PHRASE_LINK)


def get_phrases(tokens: Doc | Span) -> list[Span]:
    """The metaphorical phrases and similes that lie wholly inside a Doc or Span."""
    doc = tokens.doc
    if len(tokens) and not has_phrases(doc):
        raise InputError(
            "The model that scored this Doc has no phrase output, so it marks only words: "
            "see `doc._.metaphors`. The bundled model has one."
            if is_stored(doc, "metaphor_score")
            else 'Phrases come from the "metaphor_detector" component, which has not seen this Doc.'
        )
    links = read_links(tokens, PHRASE_LINK)
    spans = (find_text(doc, start, text, label) for start, (text, label, _, _) in links)
    return [span for span in spans if span is not None and span.end <= tokens[-1].i + 1]


def _link_of(span: Span) -> _Link | None:
    link = read_value(span.doc, PHRASE_LINK, span.start_char)
    return _Link(*link) if link and link[0] == span.text else None


def get_phrase_score(span: Span) -> float | None:
    link = _link_of(span)
    return link.score if link else None


def get_phrase_domain(span: Span) -> str:
    link = _link_of(span)
    return link.domain if link else ""


def get_meaning(span: Span) -> Meaning | None:
    """A phrase's meaning, or None for any other Span. A target that was sliced off is None."""
    doc = span.doc
    if not _link_of(span):
        return None
    if not has_meanings(doc):
        raise InputError(
            "The model that scored this Doc gives no targets or vividness. The bundled model does."
        )
    if not (link := read_value(doc, MEANING_LINK, span.start_char)):
        return None
    place, *rest = link
    target = place and find_text(doc, span.start_char + place[0], place[1])
    return Meaning(target.start if target else None, *rest)


def get_target(span: Span) -> Token | None:
    meaning = get_meaning(span)
    return None if not meaning or meaning.target is None else span.doc[meaning.target]


def get_meaning_part(name: str, default: str | None, span: Span) -> str | float | None:
    return getattr(get_meaning(span), name, default)


def unflag(doc: Doc, indices: Iterable[int]) -> None:
    """Make tokens no metaphors. Their novelty and domain go, as does a phrase left with none."""
    flags, novelty, domains = (
        read_column(doc, name) for name in ("is_metaphor", "metaphor_novelty", DOMAIN)
    )
    for i in indices:
        flags[i], novelty[i], domains[i] = False, None, ""
    write_columns(doc, is_metaphor=flags, metaphor_novelty=novelty)
    if is_stored(doc, DOMAIN):
        write_domains(doc, dict(enumerate(domains)))
    if has_phrases(doc):
        kept = [span.start_char for span in get_phrases(doc) if any(flags[span.start : span.end])]
        write_sparse(doc, PHRASE_LINK, {at: read_value(doc, PHRASE_LINK, at) for at in kept})
