"""The commands' tokenizer: a pipeline's own, but every word is a token and time is linear."""

import re
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import NORM, ORTH, SPACY
from spacy.language import Language
from spacy.tokens import Doc

from .masks import find_joined
from .parts import split_token
from .texts import find_markup, read_attributes

# spaCy's time grows with the square of a stretch that has no space in it.
_LONGEST_STRETCH = 100
_LONG_STRETCH = re.compile(rf"(?<!\S)\S{{{_LONGEST_STRETCH},}}")
# So does the time to tell whether one token with many colons is like a URL.
_UP_TO_50_COLONS = re.compile(r"(?:[^:]*:){1,50}[^:]*|.+", re.DOTALL)
_TOKEN = re.compile(r"(\S+|\s+)( ?)")

Rows = NDArray[np.uint64]


def separate_words(nlp: Language) -> Language:
    """Make a pipeline cut "soared,—and" and "soared<br>and" apart. It can't then be saved."""
    if not isinstance(nlp.tokenizer, WordTokenizer):
        nlp.tokenizer = WordTokenizer(nlp.tokenizer)
    return nlp


class WordTokenizer:
    """Gives ordinary text exactly the tokens that `inner` gives it."""

    def __init__(self, inner: Callable[[str], Doc]) -> None:
        self._inner = inner
        self.vocab = inner("").vocab

    def __call__(self, text: str) -> Doc:
        if find_markup(text) or max(map(len, text.split()), default=0) >= _LONGEST_STRETCH:
            return self._assemble(list(self._around_markup(text)))
        doc = self._inner(text)
        return self._assemble(list(self._split_joined(doc))) if find_joined(doc) else doc

    def _around_markup(self, text: str) -> Iterator[Rows]:
        done = 0
        for start, end, visible in find_markup(text):
            if not visible.isalpha():  # "caf&eacute;" is one word.
                yield from self._around_long_stretches(text[done:start])
                done = end + text.startswith(" ", end)
                yield self._as_they_are(_TOKEN.findall(text, start, done))
        yield from self._around_long_stretches(text[done:])

    def _around_long_stretches(self, text: str) -> Iterator[Rows]:
        done = 0
        for found in _LONG_STRETCH.finditer(text):
            yield from self._split_joined(self._inner(text[done : found.start()]))
            has_space = text.startswith(" ", found.end())
            yield self._cut(found[0], has_space)
            done = found.end() + has_space
        yield from self._split_joined(self._inner(text[done:]))

    def _split_joined(self, doc: Doc) -> Iterator[Rows]:
        rows, done = _read_rows(doc), 0
        for i in find_joined(doc):
            if not find_markup(text := doc[i].text):
                yield rows[done:i]
                yield self._cut(text, bool(rows[i, 1]))
                done = i + 1
        yield rows[done:]

    def _cut(self, stretch: str, has_space: bool) -> Rows:
        rows = np.concatenate([self._tokenize(part.text) for part in split_token(stretch)])
        rows[-1, 1] = has_space
        return rows

    def _tokenize(self, part: str) -> Rows:
        if len(part) < _LONGEST_STRETCH:
            return _read_rows(self._inner(part))
        return self._as_they_are([(text, "") for text in _UP_TO_50_COLONS.findall(part)])

    def _as_they_are(self, tokens: list[tuple[str, str]]) -> Rows:
        texts, spaces = zip(*tokens, strict=True)
        return _read_rows(Doc(self.vocab, list(texts), list(map(bool, spaces))))

    def _assemble(self, blocks: list[Rows]) -> Doc:
        orths, spaces, norms = np.concatenate(blocks).T
        doc = Doc(self.vocab, orths.tolist(), spaces.astype(bool).tolist())
        return doc.from_array([NORM], norms)


def _read_rows(doc: Doc) -> Rows:
    return read_attributes(doc, ORTH, SPACY, NORM).T
