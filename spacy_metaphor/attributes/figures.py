"""Phrases and idioms as one list of Spans, and what is known of each such Span."""

from typing import Any

from spacy.tokens import Doc, Span, Token

from ..errors import NotAnnotatedError
from ..figures import join_figures
from .expressions import Idiom, get_idioms, has_idioms
from .metaphors import Meaning, Phrase, has_meanings, has_phrases, read_phrases

IDIOM = "IDIOM"


def _read_figures(tokens: Doc | Span) -> list[tuple[Span, Phrase | None, Idiom | None]]:
    doc, phrases = tokens.doc, read_phrases(tokens)
    # Idioms that a merge has put in the same tokens are one figure.
    by_range = {
        (idiom.tokens[0].i, idiom.tokens[-1].i + 1): idiom
        for idiom in (get_idioms(tokens) if has_idioms(doc) else [])
    }
    idioms, figures = list(by_range.values()), []
    for start, end, i, j in join_figures(
        [(phrase.start, phrase.end, phrase.score) for phrase in phrases], list(by_range)
    ):
        phrase, idiom = None if i is None else phrases[i], None if j is None else idioms[j]
        label = phrase.label if phrase and not idiom else IDIOM
        figures.append((Span(doc, start, end, label), phrase, idiom))
    return figures


def get_figures(tokens: Doc | Span) -> list[Span]:
    """Each metaphor, simile and idiom inside a Doc or Span, once and in order."""
    if len(tokens) and not (has_phrases(tokens.doc) or has_idioms(tokens.doc)):
        raise NotAnnotatedError("phrase", "metaphor_detector")
    return [span for span, _, _ in _read_figures(tokens)]


def _parts(span: Span) -> tuple[Phrase | None, Idiom | None]:
    """The phrase that a Span is, or the phrase and idiom that an IDIOM is made of."""
    if span.label_ == IDIOM:
        found = _read_figures(span)
        return next(
            ((phrase, idiom) for each, phrase, idiom in found if each == span), (None, None)
        )
    whole = (span.start, span.end)
    return next((phrase for phrase in read_phrases(span) if phrase[:2] == whole), None), None


def get_idiom(span: Span) -> Idiom | None:
    return _parts(span)[1]


def get_span_score(span: Span) -> float | None:
    return max((part.score for part in _parts(span) if part), default=None)


def get_span_domain(span: Span) -> str:
    phrase, _ = _parts(span)
    return phrase.domain if phrase else ""


def get_meaning(span: Span) -> Meaning | None:
    """A phrase's or figure's meaning, or None for any other Span."""
    phrase, _ = _parts(span)
    if phrase and not has_meanings(span.doc):
        raise NotAnnotatedError("meaning", "metaphor_detector", has_run=True)
    return phrase.meaning if phrase else None


def get_target(span: Span) -> Token | None:
    meaning = get_meaning(span)
    return None if not meaning or meaning.target is None else span.doc[meaning.target]


def get_meaning_field(name: str, span: Span) -> Any:
    return getattr(get_meaning(span), name, "" if name == "target_domain" else None)
