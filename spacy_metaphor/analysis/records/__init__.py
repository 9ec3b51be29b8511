"""A document's findings as plain data: a line of `.jsonl` output, which docs/formats.md describes.

from_docs.py makes a record from a Doc, and saved.py reads one back. None is changed in place.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from math import isnan
from operator import itemgetter
from typing import Any

from ...reading.documents import Document
from ..settings import Provenance

Record = dict[str, Any]
Finding = dict[str, Any]  # A flagged word, a phrase or an idiom. Offsets are in the document.
Range = tuple[int, int]
# Each kind of finding, and its key in a record.
UNITS = {"words": "metaphors", "phrases": "phrases", "idioms": "idioms"}
COUNTS = (
    *("words", "content_words", "metaphors", "content_metaphors"),
    *("phrases", "similes", "idioms"),  # Similes count as phrases too.
)
# What a phrase holds if its model gives no meanings.
NO_MEANING = {
    **dict.fromkeys(("target", "target_start", "target_end", "target_lemma")),
    "target_domain": "",
    "vividness": None,
    **dict.fromkeys(("target_confidence", "domain_confidence", "target_domain_confidence")),
}
_CONTEXT = 80


def head_of(document: Document, provenance: Provenance) -> Record:
    """What a record says of its document, and of the run."""
    return {
        "source": document.source,
        "model": provenance.model,
        "columns": document.columns,
        "duplicate_of": document.duplicate_of,
        "text": document.text,
    }


def document_of(record: Record) -> Document:
    return Document(record["source"], record["text"], record["columns"], record["duplicate_of"])


def rounded(value: Any) -> Any:
    """Down, so that a saved score passes a threshold only if the score itself does."""
    if value is None or isnan(value):
        return None
    near = round(value, 4)
    return near if near <= value else round(near - 0.0001, 4)


def within(findings: list[Finding], start: int, end: int) -> list[Finding]:
    """The words or phrases that overlap a range."""
    first = bisect_right(findings, start, key=itemgetter("end"))
    return findings[first : bisect_left(findings, end, key=itemgetter("start"))]


def with_findings(record: Record, **findings: list[Finding]) -> Record:
    """The record with other `metaphors`, `phrases` or `idioms`, and all that follows from them."""
    record = record | findings
    words, phrases = record["metaphors"], record["phrases"]
    record["phrases"] = [phrase | {"novelty": _novelty(phrase, words)} for phrase in phrases]
    record["idioms"] = [idiom | {"domain": _domain(idiom, words)} for idiom in record["idioms"]]
    record["counts"] = record["counts"] | {
        "metaphors": len(words),
        "content_metaphors": sum([word["content_word"] for word in words]),
        "phrases": len(phrases),
        "similes": sum([phrase["kind"] == "SIMILE" for phrase in phrases]),
        "idioms": len(record["idioms"]),
    }
    return record


def _novelty(phrase: Finding, words: list[Finding]) -> float | None:
    own = within(words, phrase["start"], phrase["end"])
    return max([word["novelty"] for word in own if word["novelty"] is not None], default=None)


def _domain(idiom: Finding, words: list[Finding]) -> str:
    """The user's, or else that of its highest-scoring flagged word that has one."""
    if idiom.get("checked"):
        return idiom["domain"]
    own = [word for at in idiom["ranges"] for word in within(words, *at) if word["domain"]]
    return max(own, key=lambda word: word["score"] or 0)["domain"] if own else ""


def context(text: str, start: int, end: int, width: int = _CONTEXT) -> Range:
    """The offsets of up to `width` characters either side, in whole words."""
    left, right = text[max(0, start - width) : start], text[end : end + width]
    if start > width:
        left = left.partition(" ")[2] or left
    if end + width < len(text):
        right = right.rpartition(" ")[0] or right
    return start - len(left.lstrip()), end + len(right.rstrip())


def cut(text: str, size: int) -> Iterator[Range]:
    """Ranges of at most `size` characters that cover `text`, cut at paragraphs where possible."""
    start = 0
    while len(text) - start > size:
        stop = start + size
        ends = (
            at + len(mark)
            for mark in ("\n\n", "\r\n\r\n", ".\n", ". ", "\n", " ")
            if (at := text.rfind(mark, start + size // 4, stop)) >= 0
        )
        end = next(ends, stop)
        yield start, end
        start = end
    yield start, len(text)
