"""From a record back to Docs, for the outputs that show every token and not only the findings.

A record fresh from the model may hold its Docs under "scored", with the findings that they gave.
A saved one is tokenised anew, so its unflagged words have no scores.
"""

from collections.abc import Iterator
from functools import cache
from math import nan

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from ...attributes.expressions import MWE, Idiom, write_idioms, write_mwes
from ...attributes.grammar import write_word_classes
from ...attributes.metaphors import Meaning, Phrase, write_domains, write_phrases
from ...attributes.storage import read_column, write_columns
from ...words.tokenizer import separate_words
from ..settings import Provenance
from . import UNITS, Finding, Record, cut, within
from .words import Words

_PART = 200_000


@cache
def _blank() -> Language:
    return separate_words(spacy.blank("en"))


def docs_of(record: Record, provenance: Provenance) -> Iterator[tuple[int, str, Doc]]:
    """Each part of the document: where it starts, its text, and a Doc with its findings."""
    text, scored = record["text"], record.get("scored")
    is_changed = not scored or any(record[key] != scored[key] for key in UNITS.values())
    for start, end, doc in scored["docs"] if scored else ((*at, None) for at in cut(text, _PART)):
        if doc is None:
            doc = _tokenised(text[start:end], start, record)
        elif isinstance(doc, bytes):
            doc = Doc(_blank().vocab).from_bytes(doc)
        if is_changed and len(doc):
            _mark_words(doc, start, record["metaphors"])
            _mark_expressions(doc, start, record, provenance)
        yield start, text[start:end], doc


def every_word(record: Record, provenance: Provenance) -> Iterator[tuple[Finding, bool]]:
    """Each word, and whether it is flagged."""
    for offset, text, doc in docs_of(record, provenance):
        for word in Words(doc, text, offset):
            flagged = within(record["metaphors"], word["start"], word["end"])
            yield (flagged[0], True) if flagged else (word, False)


def _tokenised(text: str, offset: int, record: Record) -> Doc:
    doc = _blank().tokenizer(text)
    write_word_classes(
        doc, [_word_at(t, offset, record["metaphors"]).get("word_class", "") for t in doc]
    )
    found = ((_tokens(doc, offset, mwe["ranges"]), mwe) for mwe in record["mwes"])
    write_mwes(doc, [MWE(tokens, mwe["category"], mwe["score"]) for tokens, mwe in found if tokens])
    return doc


def _word_at(token: Token, offset: int, words: list[Finding]) -> Finding:
    found = within(words, offset + token.idx, offset + token.idx + len(token))
    return found[0] if found and not (token.is_punct or token.is_space) else {}


def _mark_words(doc: Doc, offset: int, metaphors: list[Finding]) -> None:
    words = [_word_at(token, offset, metaphors) for token in doc]
    scores = zip(read_column(doc, "metaphor_score"), words, strict=True)
    write_columns(
        doc,
        is_metaphor=list(map(bool, words)),
        metaphor_score=[own or word.get("score") or 0.0 for own, word in scores],
        metaphor_novelty=[word.get("novelty") for word in words],
    )
    write_domains(doc, {i: word["domain"] for i, word in enumerate(words) if word})


def _mark_expressions(doc: Doc, offset: int, record: Record, provenance: Provenance) -> None:
    """What the user added has no score, and is taken as certain."""
    phrases = [
        Phrase(
            *(span.start, span.end, each["kind"], each["score"] or 1.0, each["domain"]),
            _meaning(doc, offset, each) if provenance.meanings else None,
        )
        for each in record["phrases"]
        if (span := _span(doc, offset, each["start"], each["end"]))
    ]
    idioms = [
        Idiom(tokens, each["form"], each["score"] or 1.0, each["meaning"], each["register"])
        for each in record["idioms"]
        if (tokens := _tokens(doc, offset, each["ranges"]))
    ]
    if provenance.gives("phrases"):
        write_phrases(doc, phrases, meanings=provenance.meanings)
    if provenance.gives("idioms"):
        write_idioms(doc, idioms)


def _meaning(doc: Doc, offset: int, phrase: Finding) -> Meaning:
    target = phrase["target"] and _span(doc, offset, phrase["target_start"], phrase["target_end"])
    sure = (1.0 if phrase[name] is None else phrase[name] for name in Meaning._fields[3:])
    index = target.end - 1 if target else None
    return Meaning(index, phrase["target_domain"], phrase["vividness"] or nan, *sure)


def _span(doc: Doc, offset: int, start: int, end: int) -> Span | None:
    """None if the range lies in another part of the document."""
    if start < offset or end > offset + doc[-1].idx + len(doc[-1]):
        return None
    return doc.char_span(start - offset, end - offset, alignment_mode="expand")


def _tokens(doc: Doc, offset: int, ranges: list[list[int]]) -> tuple[Token, ...]:
    spans = (_span(doc, offset, *each) or () for each in ranges)
    return tuple(token for span in spans for token in span if not token.is_space)
