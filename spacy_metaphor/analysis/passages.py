"""A scored document in the units that an analyst counts."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import simplemma
from spacy.tokens import Doc

from ..attributes import MWE, get_mwes, read_column
from ..words import is_content_word, word_mask
from .reading.documents import Document

# A hyphen inside a word, alone or at the end of a line.
_JOINT = re.compile(r"[-‐‑\xad](?<=\w.)(?:[ \t]*\r?\n[ \t]*)?(?=\w)")
_LINE_END_HYPHEN = re.compile(r"[-‐‑\xad]\s+|\xad")
_CONTEXT = 80


@dataclass(slots=True)
class Word:
    """One word token, or all those of a hyphenated word, which takes its best part's scores."""

    start: int  # In characters of the whole document.
    end: int
    first: int  # In tokens of the passage's Doc.
    last: int
    score: float
    novelty: float | None
    is_metaphor: bool
    is_content: bool


@dataclass(frozen=True)
class Counts:
    words: int = 0
    content_words: int = 0
    metaphors: int = 0
    content_metaphors: int = 0

    def __str__(self) -> str:
        return f"{counted(self.metaphors, 'metaphor')} in {counted(self.words, 'word')}"

    def plus(self, words: list[Word]) -> "Counts":
        metaphors = [word.is_content for word in words if word.is_metaphor]
        return Counts(
            self.words + len(words),
            self.content_words + sum([word.is_content for word in words]),
            self.metaphors + len(metaphors),
            self.content_metaphors + sum(metaphors),
        )


@dataclass
class Passage:
    """A whole document, or one part of a document that is too long for a single Doc."""

    document: Document
    offset: int
    length: int
    doc: Doc
    words: list[Word]
    counts: Counts  # Of the document so far, this passage included.

    @property
    def is_last(self) -> bool:
        return self.offset + self.length == len(self.document.text)

    @property
    def metaphors(self) -> list[Word]:
        return [word for word in self.words if word.is_metaphor]

    @cached_property
    def mwes(self) -> list[MWE]:
        return get_mwes(self.doc)

    @cached_property
    def _mwe_by_token(self) -> dict[int, MWE]:
        return {token.i: mwe for mwe in self.mwes for token in mwe.tokens}

    def mwe(self, word: Word) -> MWE | None:
        return self._mwe_by_token.get(word.first) or self._mwe_by_token.get(word.last)

    def mwe_ranges(self, mwe: MWE) -> list[tuple[int, int]]:
        """Where each stretch of the MWE lies in the document."""
        return [(self.offset + run.start_char, self.offset + run.end_char) for run in mwe.runs]

    def text(self, word: Word) -> str:
        return self.document.text[word.start : word.end]

    def lemma(self, word: Word) -> str:
        """The pipeline's lemma if it has a lemmatiser, else a dictionary's."""
        own = self.doc[word.first].lemma_ if word.first == word.last else ""
        return own.lower() or _look_up_lemma(self.text(word))

    def context(self, word: Word, width: int = _CONTEXT) -> tuple[int, int]:
        """The offsets of up to `width` characters either side, in whole words."""
        text = self.document.text
        left, right = (
            text[max(0, word.start - width) : word.start],
            text[word.end : word.end + width],
        )
        if word.start > width:
            left = left.partition(" ")[2] or left
        if word.end + width < len(text):
            right = right.rpartition(" ")[0] or right
        return word.start - len(left.lstrip()), word.end + len(right.rstrip())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@lru_cache(maxsize=20_000)
def _look_up_lemma(word: str) -> str:
    word = unicodedata.normalize("NFKC", word).lower()
    mended = _LINE_END_HYPHEN.sub("", word) or word
    if mended != word and not simplemma.is_known(mended, lang="en"):
        mended = "".join(word.split())  # A compound that happened to break at its own hyphen.
    return simplemma.lemmatize(mended or word, lang="en").lower()


def find_words(doc: Doc, text: str, offset: int) -> list[Word]:
    """The words of a scored Doc whose `text` starts at `offset` in its document."""
    joints = {match.end() + offset: match.start() + offset for match in _JOINT.finditer(text)}
    tokens = zip(
        doc.to_array(["IDX", "LENGTH", "LOWER", "POS"]).tolist(),
        word_mask(doc).tolist(),
        read_column(doc, "metaphor_score"),
        read_column(doc, "metaphor_novelty"),
        read_column(doc, "is_metaphor"),
        strict=True,
    )
    if len(_is_content) > 50_000:
        _is_content.clear()
    words: list[Word] = []
    for i, ((start, length, lower, pos), is_word, score, novelty, flag) in enumerate(tokens):
        if not is_word:
            continue
        start += offset
        content = _is_content.get((lower, pos))
        if content is None:
            content = _is_content[lower, pos] = is_content_word(doc[i])
        word = Word(start, start + length, i, i, score or 0.0, novelty, bool(flag), content)
        if start in joints and words and words[-1].end >= joints[start]:
            word = _join(words.pop(), word)
        words.append(word)
    return words


_is_content: dict[tuple[int, int], bool] = {}


def _join(a: Word, b: Word) -> Word:
    # Content parts come first, so that "in-depth" has one verdict whether or not "in" may count.
    top = max(a, b, key=lambda word: (word.is_content, word.is_metaphor, word.score))
    return replace(top, start=a.start, end=b.end, first=a.first, last=b.last)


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
