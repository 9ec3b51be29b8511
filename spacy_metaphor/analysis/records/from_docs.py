"""From a scored Doc to its record."""

from collections import Counter
from collections.abc import Sequence

from spacy.attrs import IDX
from spacy.tokens import Doc

from ...attributes.expressions import (
    Expression,
    Idiom,
    get_idioms,
    get_mwes,
    has_idioms,
    has_mwe_tags,
)
from ...attributes.metaphors import Meaning, Phrase, get_metaphors, read_phrases
from ...encoding.sentences import sentence_starts
from ...errors import InputError
from . import NO_MEANING, Finding, Record, rounded, with_findings
from .words import Words

_LISTS = ("metaphors", "phrases", "idioms", "mwes", "sentences")


def to_dict(doc: Doc) -> Record:
    """A scored Doc's text, metaphors, phrases, idioms and counts, ready for `json.dumps`.

    This is a line of `annotate`'s `.jsonl` output, less the keys that describe the file and the
    run: `source`, `columns`, `duplicate_of`, `model` and `settings`.
    """
    if not isinstance(doc, Doc):
        raise InputError(f"to_dict takes one whole Doc, not a {type(doc).__name__}.")
    get_metaphors(doc[:1])  # It refuses a Doc that has no scores.
    text = doc.text
    return {"text": text, **findings_of(doc, text, 0)}


def findings_of(doc: Doc, text: str, offset: int) -> Record:
    """`text` is the Doc's, and starts at `offset` in its document."""
    words = Words(doc, text, offset)
    found = {
        "metaphors": words.flagged(),
        "phrases": [
            _phrase(doc, phrase, text, offset) | _meaning(doc, phrase.meaning, words, offset)
            for phrase in read_phrases(doc)
        ],
        "idioms": [
            _idiom(idiom, text, offset) | words.links(idiom.tokens[0].i, idiom.tokens[-1].i)
            for idiom in (get_idioms(doc) if has_idioms(doc) else ())
        ],
        "mwes": [
            {
                "text": mwe.text,
                "category": mwe.category,
                "score": rounded(mwe.score),
                "ranges": _ranges(mwe, offset),
            }
            for mwe in (get_mwes(doc) if has_mwe_tags(doc) else ())
        ],
        "sentences": (doc.to_array(IDX)[first_tokens(doc)] + offset).tolist(),
        "lemmas": Counter(words.lemmas),
        "counts": {"words": len(words.lemmas), "content_words": words.content_words},
    }
    return with_findings(found)


def joined(parts: Sequence[Record]) -> Record:
    """The findings of a text that was too long for one Doc."""
    whole: Record = {name: [each for part in parts for each in part[name]] for name in _LISTS}
    for name in ("lemmas", "counts"):
        whole[name] = Counter()
        for part in parts:
            whole[name].update(part[name])
    return whole | {"counts": dict(whole["counts"])}


def first_tokens(doc: Doc) -> list[int]:
    """Of each sentence: by the pipeline's own boundaries, if it has any."""
    if doc.has_annotation("SENT_START", require_complete=True):
        return [sentence.start for sentence in doc.sents]
    return sentence_starts(doc)


def _phrase(doc: Doc, phrase: Phrase, text: str, offset: int) -> Finding:
    span = doc[phrase.start : phrase.end]
    return {
        "start": offset + span.start_char,
        "end": offset + span.end_char,
        "text": text[span.start_char : span.end_char],
        "kind": phrase.label,
        "domain": phrase.domain,
        "score": rounded(phrase.score),
        **NO_MEANING,
    }


def _meaning(doc: Doc, meaning: Meaning | None, words: Words, offset: int) -> Finding:
    if not meaning:
        return {}
    index, domain, *numbers = meaning
    found = dict(zip(meaning._fields[1:], (domain, *map(rounded, numbers)), strict=True))
    if index is not None:
        target = doc[index]
        start = offset + target.idx
        found |= {"target": target.text, "target_lemma": words.token_lemmas[index].lower()}
        found |= {"target_start": start, "target_end": start + len(target)}
    return found


def _idiom(idiom: Idiom, text: str, offset: int) -> Finding:
    ranges = _ranges(idiom, offset)
    start, end = ranges[0][0], ranges[-1][1]
    return {
        "start": start,
        "end": end,
        "ranges": ranges,
        "text": text[start - offset : end - offset],
        "form": idiom.form,
        "meaning": idiom.meaning,
        "register": idiom.register,
        "score": rounded(idiom.score),
    }


def _ranges(expression: Expression, offset: int) -> list[list[int]]:
    """Where each unbroken stretch of it lies."""
    return [[offset + run.start_char, offset + run.end_char] for run in expression.runs]
