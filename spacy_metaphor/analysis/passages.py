"""A scored document in the units that an analyst counts. Offsets are in the whole document."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, count
from operator import add, attrgetter
from typing import NamedTuple

from spacy.attrs import IDX
from spacy.tokens import Doc

from ..attributes import (
    MWE,
    Idiom,
    get_idioms,
    get_mwes,
    get_phrases,
    has_idioms,
    has_phrases,
    read_column,
    unflag,
    write_idioms,
)
from ..encoding.sentences import sentence_starts
from ..reading.documents import Document
from .scored_words import Word, Words
from .topics import Topic, linked_ranges

_CONTEXT = 80


class Phrase(NamedTuple):
    start: int
    end: int
    first: int  # In tokens of the passage's Doc.
    last: int
    text: str
    kind: str  # METAPHOR or SIMILE.
    score: float
    novelty: float | None  # That of its freshest word.
    domain: str
    topic: str


class IdiomUse(NamedTuple):
    start: int
    end: int
    first: int
    last: int
    ranges: list[tuple[int, int]]  # Each unbroken stretch of the idiom's own words.
    text: str  # From start to end, so with the words in its gaps.
    form: str
    score: float
    domain: str  # That of its highest-scoring metaphor that has one.
    topic: str


Finding = Word | Phrase | IdiomUse


class Counts(NamedTuple):
    words: int = 0
    content_words: int = 0
    metaphors: int = 0
    content_metaphors: int = 0
    phrases: int = 0  # Similes included.
    similes: int = 0
    idioms: int = 0


@dataclass
class Passage:
    """A whole document, or one part of a document that is too long for a single Doc."""

    document: Document
    offset: int
    length: int
    doc: Doc
    earlier: Counts  # Of the document's earlier passages.
    word_topics: dict[int, str] = field(default_factory=dict)  # By the word's start.
    idiom_topics: dict[int, str] = field(default_factory=dict)  # By the idiom's start.

    @property
    def is_last(self) -> bool:
        return self.offset + self.length == len(self.document.text)

    @property
    def _text(self) -> str:
        return self.document.text[self.offset : self.offset + self.length]

    @cached_property
    def words(self) -> Words:
        return Words(self.doc, self._text, self.offset, self.word_topics)

    @cached_property
    def counts(self) -> Counts:
        """Of the document so far, this passage included."""
        own = Counts(
            len(self.words),
            sum(self.words.content),
            len(self.metaphors),
            sum([word.is_content for word in self.metaphors]),
            len(self.phrases),
            sum([phrase.kind == "SIMILE" for phrase in self.phrases]),
            len(self.idioms),
        )
        return Counts(*map(add, self.earlier, own))

    @cached_property
    def metaphors(self) -> list[Word]:
        return self.words.flagged()

    @cached_property
    def phrases(self) -> list[Phrase]:
        phrases = []
        for span in get_phrases(self.doc) if has_phrases(self.doc) else ():
            start, end = self.offset + span.start_char, self.offset + span.end_char
            words = self._metaphors_in(start, end)
            own = span._
            phrases.append(
                Phrase(
                    *(start, end, span.start, span.end - 1, self.document.text[start:end]),
                    *(span.label_, own.metaphor_score),
                    max((w.novelty for w in words if w.novelty is not None), default=None),
                    own.metaphor_domain,
                    next((word.topic for word in words), ""),
                )
            )
        return phrases

    @cached_property
    def idioms(self) -> list[IdiomUse]:
        return list(map(self._use_of, get_idioms(self.doc))) if has_idioms(self.doc) else []

    def _use_of(self, idiom: Idiom) -> IdiomUse:
        ranges = self.mwe_ranges(idiom)
        start, end = ranges[0][0], ranges[-1][1]
        words = [word for each in ranges for word in self._metaphors_in(*each) if word.domain]
        return IdiomUse(
            *(start, end, idiom.tokens[0].i, idiom.tokens[-1].i, ranges),
            *(self.document.text[start:end], idiom.form, idiom.score),
            max(words, key=attrgetter("score")).domain if words else "",
            self.idiom_topics.get(start, ""),
        )

    def _metaphors_in(self, start: int, end: int) -> list[Word]:
        first = bisect_left(self.metaphors, start + 1, key=attrgetter("end"))
        return self.metaphors[first : bisect_left(self.metaphors, end, key=attrgetter("start"))]

    @cached_property
    def mwes(self) -> list[MWE]:
        return get_mwes(self.doc)

    def mwe_ranges(self, mwe: MWE | Idiom) -> list[tuple[int, int]]:
        """Where each unbroken stretch of it lies."""
        return [(self.offset + run.start_char, self.offset + run.end_char) for run in mwe.runs]

    @cached_property
    def first_tokens(self) -> list[int]:
        """The first token of each sentence: by the pipeline's own boundaries, if it has any."""
        if self.doc.has_annotation("SENT_START", require_complete=True):
            return [sentence.start for sentence in self.doc.sents]
        return sentence_starts(self.doc)

    @property
    def sentences(self) -> list[int]:
        """Where each sentence starts."""
        return (self.doc.to_array(IDX)[self.first_tokens] + self.offset).tolist()

    @cached_property
    def is_parsed(self) -> bool:
        return self.doc.has_annotation("DEP")

    def linked(self, found: Finding) -> list[tuple[int, int]]:
        """Where the words lie that the parse ties it to."""
        ranges = linked_ranges(self.doc, found.first, found.last) if self.is_parsed else []
        return [(self.offset + start, self.offset + end) for start, end in ranges]

    def about(self, topic: Topic) -> "Passage":
        """The passage with only what is said of `topic`. Its Doc is changed to match."""
        words = self.metaphors
        items: list[Finding] = [*words, *self.idioms]
        places = [(item.start, item.end, self.linked(item)) for item in items]
        topics = topic.find(self._text, self.sentences, places, self.offset)
        of_words, of_idioms = topics[: len(words)], topics[len(words) :]
        kept = {i for word in compress(words, of_words) for i in range(word.first, word.last + 1)}
        flagged = compress(count(), read_column(self.doc, "is_metaphor"))
        unflag(self.doc, [i for i in flagged if i not in kept])
        if self.idioms:
            write_idioms(self.doc, compress(get_idioms(self.doc), of_idioms))
        return replace(
            self,
            word_topics={word.start: t for word, t in zip(words, of_words, strict=True)},
            idiom_topics={idiom.start: t for idiom, t in zip(self.idioms, of_idioms, strict=True)},
        )

    def context(self, found: Finding, width: int = _CONTEXT) -> tuple[int, int]:
        """The offsets of up to `width` characters either side, in whole words."""
        text, start, end = self.document.text, found.start, found.end
        left, right = text[max(0, start - width) : start], text[end : end + width]
        if start > width:
            left = left.partition(" ")[2] or left
        if end + width < len(text):
            right = right.rpartition(" ")[0] or right
        return start - len(left.lstrip()), end + len(right.rstrip())


def cut(text: str, size: int) -> Iterator[tuple[int, int]]:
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
