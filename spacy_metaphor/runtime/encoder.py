"""One pass of a bundle's encoder over a batch of Docs. It serves every head of both pipes."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby, repeat
from typing import Any

import numpy as np
from spacy.attrs import ORTH, SPACY
from spacy.tokens import Doc
from spacy.util import minibatch, registry

from ..encoding.pieces import Encoding, Ints, keep_best_words, split_encoding
from ..encoding.sentences import ONE_SENTENCE_KEY
from ..encoding.tokens import Tokens
from ..errors import require_extra
from ..features.usages import Vectors, word_keys
from ..schema import Floats
from .bundle import Bundle

# In pieces: a thread's share of the work, and one call of the encoder.
_LARGEST_PART, _LARGEST_CALL = 1200, 400


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def thread_map(threads: int | None, tasks: int) -> Iterator[Callable[..., Iterator[Any]]]:
    """A `map` that works ahead in threads until the block ends, where that pays."""
    threads = min(threads or available_cores(), tasks)
    if threads < 2:
        yield map
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


class EncoderPass:
    """For every token: `rows` of linear outputs, `vectors`, and what finds its basic usage.

    parts: the stretches of tokens that were encoded together. None cuts a window.
    contexts: by a part's start, the mean of the pieces of each of its sentences, within a window.
    """

    def __init__(self, bundle: Bundle, docs: Sequence[Doc], fingerprint: list[Any]) -> None:
        self.fingerprint, self.is_done, self.has_vectors = fingerprint, False, True
        self._schema = bundle.schema.of_words
        length, width = sum(map(len, docs)), bundle.settings["width"]
        self.rows = np.zeros((length, self._schema.width), dtype=np.float32)
        self.vectors = Vectors(np.zeros((length, width), np.int8), np.zeros((length, 1), "f"))
        self.keys = np.zeros(length, dtype=np.uint64)
        self.contexts: dict[int, Floats] = {}
        self.context_of = np.zeros(length, dtype=np.int64)
        self.parts: list[slice] = []
        self.tokens = Tokens(docs)
        self.work: Iterable[slice] = ()

    def wait(self) -> "EncoderPass":
        self.parts += self.work
        self.is_done = True
        return self

    def forget_vectors(self) -> None:
        self.has_vectors = False
        del self.vectors, self.contexts

    def store(self, first: int, encoding: Encoding, outputs: Floats) -> slice:
        """Average the pieces' outputs into the tokens from `first` on."""
        length = int(encoding.tokens[-1]) + 1
        own = slice(first, first + length)
        encoding = keep_best_words(encoding, outputs[:, :1])
        _, rows, tokens, weights = encoding
        counts = np.bincount(tokens)
        starts = counts.cumsum() - counts
        # Most words are one piece, and adding the others is far quicker than `np.add.at`.
        pooled = outputs[rows[starts]]
        shares = weights[starts] * (counts > 0)
        pooled[shares < 1] *= shares[shares < 1, None]
        longer = np.arange(length)
        for number in range(1, counts.max()):
            longer = longer[counts[longer] > number]
            at = starts[longer] + number
            pooled[longer] += outputs[rows[at]] * weights[at, None]

        self.rows[own] = pooled[:, : self._schema.width]
        if self.vectors.values.shape[1]:
            packed = Vectors.pack(pooled[:, self._schema.width :])
            self.vectors.values[own], self.vectors.scales[own] = packed
            self.keys[own] = word_keys(encoding, length)
            self._store_contexts(first, encoding, outputs[:, self._schema.width :])
        return own

    def _store_contexts(self, first: int, encoding: Encoding, vectors: Floats) -> None:
        rows, tokens = encoding.rows, first + encoding.tokens
        window_ends = np.cumsum(list(map(len, encoding.windows))) - 1
        window_of = window_ends.searchsorted(rows)
        opens = np.diff(self.tokens.sentence_of[tokens] + window_of, prepend=-1) > 0
        starts = rows[opens]
        ends = np.minimum([*starts[1:], len(vectors)], window_ends[window_of[opens]])
        ends = np.maximum(ends, starts + 1)
        sums = [
            vectors[a:b].sum(axis=0) for a, b in zip(starts.tolist(), ends.tolist(), strict=True)
        ]
        self.contexts[first] = np.array(sums) / (ends - starts)[:, None].astype(np.float32)
        self.context_of[tokens] = opens.cumsum() - 1


@contextmanager
def encoding_pass(
    bundle: Bundle,
    docs: Sequence[Doc],
    *,
    threads: int | None,
    gpu: bool = False,
    vectors: bool = True,
) -> Iterator[EncoderPass]:
    """The pass runs in threads during the block, which must `wait` for it.

    The next pipe to ask for the same Docs gets the same pass, unless it needs `vectors` that
    have been forgotten.
    """
    fingerprint = [
        (doc.to_array([ORTH, SPACY]).tobytes(), ONE_SENTENCE_KEY in doc.user_data) for doc in docs
    ]
    latest = bundle.latest.get(docs[0])
    is_usable = latest and latest.is_done and (latest.has_vectors or not vectors)
    if latest and is_usable and latest.fingerprint == fingerprint:
        yield latest
        return
    bundle.latest.clear()
    done = bundle.latest[docs[0]] = EncoderPass(bundle, docs, fingerprint)
    length, window = len(done.rows), bundle.settings["window"]
    size = min(_LARGEST_PART, max(window, length // (2 * (threads or available_cores()))))
    encode = _on_gpu(bundle) if gpu else _on_cpu(bundle)
    with thread_map(1 if gpu else threads, 1 + length // window) as spread:
        parts = _parts(bundle, docs, 10 * size if gpu else size)
        done.work = spread(
            lambda part: done.store(part[0], part[1], encode(part[1].windows)), parts
        )
        try:
            yield done
        finally:
            done.work = ()


def _parts(bundle: Bundle, docs: Sequence[Doc], size: int) -> Iterator[tuple[int, Encoding]]:
    """Lazily, so that later Docs are cut into pieces while earlier ones are encoded."""
    first, start, held = 0, 0, 0
    for end, doc in enumerate(docs, start=1):
        held += len(doc)
        if held >= 0.7 * size or end == len(docs):
            encoding = bundle.tokenizer.encode(docs[start:end], repeat(bundle.settings["window"]))
            yield from ((first + at, part) for at, part in split_encoding(encoding, size))
            first, start, held = first + held, end, 0


def _on_cpu(bundle: Bundle) -> Callable[[list[Ints]], Floats]:
    """Windows share a call only if they need no padding and the int8 scales are static.

    Then no text can move another's scores.
    """
    encoder, is_static = bundle.module("encoder"), bundle.settings["static_scales"]

    def encode(windows: list[Ints]) -> Floats:
        lengths, outputs = list(map(len, windows)), dict[int, Floats]()
        order = sorted(range(len(windows)), key=lengths.__getitem__)
        for length, alike in groupby(order, lengths.__getitem__):
            for call in minibatch(alike, max(1, is_static * _LARGEST_CALL // length)):
                found = encoder(pieces=np.array([windows[i] for i in call]))
                outputs.update(zip(call, found, strict=True))
        return np.concatenate([outputs[i] for i in range(len(windows))])

    return encode


@lru_cache(maxsize=1)
def _on_gpu(bundle: Bundle) -> Callable[[list[Ints]], Floats]:
    """The same weights in torch."""
    require_extra("train", "torch", "transformers", "onnx")
    build = registry.architectures.get("spacy_metaphor.Student.v1")
    (student,) = build("", outputs=list(bundle.schema.of_words.columns)).shims
    student.restore(bundle)
    return student.read_pieces
