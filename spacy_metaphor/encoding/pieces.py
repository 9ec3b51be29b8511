"""Word pieces: what a transformer reads, and how its rows average back into tokens."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, compress, count, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IS_SPACE
from spacy.tokens import Doc
from tokenizers import Tokenizer

from ..words.hyphens import is_break, keeps_hyphen
from ..words.masks import runs_of
from ..words.parts import is_joined, split_token
from ..words.texts import visible_texts
from .plain import plain_form
from .sentences import sentence_starts
from .windows import MAX_SENTENCE, cut_windows

# The start of an enormous token says all that the model can use.
_MAX_TOKEN_CHARACTERS = 64
_MAX_TOKEN_PIECES = 16
_MAX_JOINED_PIECES = 48

Ints = NDArray[np.int64]
Pieces = tuple[int, ...]


class Encoding(NamedTuple):
    """Docs as windows of piece ids. Rows count through all windows, special pieces included.

    A token's vector is the mean of its rows: add row `rows[k]`, times `weights[k]`, to token
    `tokens[k]`. Whitespace and HTML tags have no rows. In a token like "soared,—and", the rows
    between the words weigh 0.
    """

    windows: list[Ints]
    rows: Ints
    tokens: Ints
    weights: NDArray[np.float32]


class _Read(NamedTuple):
    """One Doc's pieces by token, how many of them it averages, and the few exceptions."""

    pieces: list[Pieces]
    own_counts: list[int]
    holders: dict[int, int]
    in_words: dict[int, list[bool]]


class PieceTokenizer:
    """Splits tokens into pieces. `definition` is the JSON of a Hugging Face tokenizer."""

    def __init__(self, definition: str) -> None:
        self.definition = definition
        # With no added tokens, a text that happens to say "[SEP]" can't steer the model.
        plain = json.loads(definition) | {"added_tokens": [], "padding": None, "truncation": None}
        tokenizer = Tokenizer.from_str(json.dumps(plain))
        # tokenizers 1.x encodes only once compiled; transformers still requires 0.x.
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        frame = self._tokenizer.encode("").ids
        self.start_id, self.end_id = frame[0], frame[-1]
        self.pieces = lru_cache(maxsize=2**16)(self._split)

    def __reduce__(self) -> tuple[Any, ...]:
        return PieceTokenizer, (self.definition,)

    def _split(self, text: str) -> Pieces:
        plain = plain_form(text[:_MAX_TOKEN_CHARACTERS])
        if not plain:
            return ()
        # Byte-level vocabularies mark a word's start with the space before it.
        ids = self._tokenizer.encode(f" {plain}", add_special_tokens=False).ids
        return tuple(ids[:_MAX_TOKEN_PIECES])

    def _is_known(self, word: str) -> bool:
        return len(self.pieces(word)) == 1

    def _split_joined(self, text: str) -> tuple[Pieces, list[bool]]:
        """The pieces of a token that holds more than a word, and which of them are in words."""
        pieces, in_words = list[int](), list[bool]()
        parts = split_token(text)[:_MAX_JOINED_PIECES]
        for i, part in enumerate(parts):
            own = self.pieces(part.text)
            if not own and 0 < i < len(parts) - 1:
                own = self.pieces(",")  # An unseen gap, such as a tag, must keep two words apart.
            pieces += own
            in_words += [part.is_word] * len(own)
        return tuple(pieces[:_MAX_JOINED_PIECES]), in_words[:_MAX_JOINED_PIECES]

    def _read(self, doc: Doc) -> _Read:
        texts = visible_texts(doc)
        pieces = list(map(self.pieces, texts))
        in_words = {}
        for i in compress(count(), map(is_joined, texts)):
            pieces[i], in_words[i] = self._split_joined(texts[i])
        own_counts = list(map(len, pieces))
        # Both halves of a word broken at a line end read the rows that the first half holds.
        holders: dict[int, int] = {}
        for i in (doc.to_array(IS_SPACE)[1:-1].nonzero()[0] + 1).tolist():
            head, blank, tail = texts[i - 1 : i + 2]
            if not is_break(head, blank, tail) or i - 1 in in_words or i + 1 in in_words:
                continue
            if keeps_hyphen(head, tail, self._is_known):
                own_counts[i - 1] = len(self.pieces(head[:-1]))
            elif i - 1 not in holders:
                pieces[i - 1], pieces[i + 1] = self.pieces(head[:-1] + tail), ()
                own_counts[i - 1], holders[i + 1] = len(pieces[i - 1]), i - 1
        return _Read(pieces, own_counts, holders, in_words)

    def encode(self, docs: Sequence[Doc], sizes: Iterator[int]) -> Encoding:
        """Cut each Doc into windows of about `sizes` pieces. Tokens count through all the Docs."""
        pieces, own_counts, held, in_words = _Read([], [], {}, {})
        windows, ends = [], []
        for doc in docs:
            first, read = len(pieces), self._read(doc)
            pieces += read.pieces
            own_counts += read.own_counts
            held.update((first + i, first + holder) for i, holder in read.holders.items())
            in_words.update((first + i, mask) for i, mask in read.in_words.items())
            offsets = [0, *accumulate(map(len, read.pieces))]
            size, cuts = next(sizes), [(0, len(doc))]
            # Most posts fit one window, and need no search for their sentences.
            if offsets[-1] > min(size, MAX_SENTENCE):
                starts = sentence_starts(doc)
                cuts = cut_windows(offsets, starts, chain([size], sizes), limit=MAX_SENTENCE)
            for start, end in cuts:
                if offsets[start] < offsets[end]:
                    windows.append(self.frame(read.pieces[start:end]))
                    ends.append(first + end)

        holders = np.arange(len(pieces))
        holders[list(held)] = list(held.values())
        # Each earlier window adds two special pieces before a token's rows, and its own adds one.
        first_rows = np.cumsum([0, *map(len, pieces)])[holders]
        first_rows += 2 * np.searchsorted(ends, holders, side="right") + 1
        counts = np.array(own_counts, dtype=np.int64)[holders]
        tokens = np.repeat(np.arange(len(pieces)), counts)
        rows = np.arange(len(tokens)) + (first_rows - counts.cumsum() + counts)[tokens]
        weights = (1 / counts[tokens]).astype(np.float32)
        for i, mask in in_words.items():
            first = int(tokens.searchsorted(i))
            weights[first : first + len(mask)] = np.divide(mask, sum(mask) or 1)
        return Encoding(windows, rows, tokens, weights)

    def frame(self, words: Sequence[Pieces]) -> Ints:
        """The words' pieces between the start and end markers."""
        return np.array([self.start_id, *chain.from_iterable(words), self.end_id], dtype=np.int64)


def keep_best_words(encoding: Encoding, scores: NDArray[np.float32]) -> Encoding:
    """Make each token of several words read only the one whose rows have the highest `scores`."""
    _, rows, tokens, weights = encoding
    if weights.all():
        return encoding
    weights = weights.copy()
    for token in set(tokens[weights == 0].tolist()):
        own = slice(*tokens.searchsorted([token, token + 1]))
        if words := runs_of(weights[own] > 0):
            start, end = words[np.argmax([scores[rows[own][a:b]].mean() for a, b in words])]
            weights[own] = 0
            weights[own][start:end] = 1 / (end - start)
    return encoding._replace(weights=weights)


def split_encoding(encoding: Encoding, size: int) -> Iterator[tuple[int, Encoding]]:
    """Runs of whole windows with about `size` pieces, each with the token that it counts from."""
    windows, rows, tokens, weights = encoding
    first_rows = np.cumsum([0, *map(len, windows)])
    firsts = np.unique(first_rows[:-1] // size, return_index=True)[1].tolist()
    for start, end in pairwise([*firsts, len(windows)]):
        own = slice(*rows.searchsorted(first_rows[[start, end]]))
        if own.start < own.stop:
            first = int(tokens[own.start])
            shifted = rows[own] - first_rows[start], tokens[own] - first
            yield first, Encoding(windows[start:end], *shifted, weights[own])
