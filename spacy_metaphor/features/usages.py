"""MisNet's right side, encoded beforehand: a row for each word that has a basic usage."""

import io
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..encoding.pieces import Encoding, Ints
from ..schema import Floats

Keys = NDArray[np.uint64]


class Vectors(NamedTuple):
    """Rows in int8, each with its scale."""

    values: NDArray[np.int8]
    scales: Floats

    @classmethod
    def pack(cls, rows: Floats, largest: int = 127) -> "Vectors":
        work = np.abs(rows)
        scales = work.max(axis=-1, keepdims=True, initial=1e-12) / np.float32(largest)
        np.rint(np.divide(rows, scales, out=work), out=work)
        return cls(work.astype(np.int8), scales)

    def take(self, indices: Any) -> Floats:
        return self.values[indices] * self.scales[indices]


class Evidence(NamedTuple):
    """MisNet's MIP, SPV, POS and bias terms for a word, and the basic usage that it read."""

    terms: list[float]
    usage: str
    distance: float | None = None


def piece_keys(pieces: Ints) -> Keys:
    """A word's key is the sum of its pieces'. So typography that they undo changes no usage."""
    mixed = (pieces.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    return mixed ^ (mixed >> np.uint64(27))


def word_keys(encoding: Encoding, length: int) -> Keys:
    keys, pieces = np.zeros(length, dtype=np.uint64), np.concatenate(encoding.windows)
    np.add.at(keys, encoding.tokens, piece_keys(pieces[encoding.rows]) * (encoding.weights > 0))
    return keys


class UsageTable:
    """The first entries, one for each tag, stand for the words that have no usage.

    tags: the word classes or parts of speech. A form's key is its word's, plus its tag's number.
    keys, entries: each inflected form's key in rising order, and its entry.
    entry_tags: each entry's tag.
    values, scales: each entry's h_b.
    pos_terms: each entry's POS term of equation 9.
    usages: each entry's basic usage, on a line of its own, in UTF-8.
    """

    def __init__(self, **arrays: NDArray[Any]) -> None:
        self.arrays = arrays
        self.tags: list[str] = arrays["tags"].tolist()
        self.h_b = Vectors(arrays["values"], arrays["scales"])
        self.pos_terms = arrays["pos_terms"]
        self._has_h_b = self.h_b.values.any(axis=1)

    @classmethod
    def build(
        cls,
        tags: Sequence[str],
        forms: dict[int, int],
        entry_tags: Sequence[int],
        usages: Sequence[str],
        h_b: Floats,
    ) -> "UsageTable":
        """forms: from key to entry. The POS terms start at 0."""
        keys = sorted(forms) or [0]
        lines = "\n".join(" ".join(usage.split()) for usage in usages)
        return cls(
            tags=np.array(tags),
            keys=np.array(keys, dtype=np.uint64),
            entries=np.array([forms.get(key, 0) for key in keys], dtype=np.int32),
            entry_tags=np.array(entry_tags, dtype=np.int8),
            pos_terms=np.zeros(len(h_b), dtype=np.float32),
            usages=np.frombuffer(lines.encode(), dtype=np.uint8),
            **Vectors.pack(h_b)._asdict(),
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "UsageTable":
        return cls(**np.load(io.BytesIO(data)))

    def to_bytes(self) -> bytes:
        np.savez(file := io.BytesIO(), **self.arrays)  # type: ignore[arg-type]
        return file.getvalue()

    @cached_property
    def usages(self) -> list[str]:
        return self.arrays["usages"].tobytes().decode().split("\n")

    def find(self, keys: Keys, tags: Ints) -> Ints:
        """The entries of words, given their keys and their tags' numbers."""
        known, keys = self.arrays["keys"], keys + tags.astype(np.uint64)
        places = known.searchsorted(keys).clip(max=len(known) - 1)
        return np.where(known[places] == keys, self.arrays["entries"][places], tags)

    def basic(self, entries: Ints, h_t: Floats) -> Floats:
        """h_b. A word whose entry has only zeros stands for itself, and so shows no contrast."""
        h_b = h_t.copy()
        listed = np.take(self._has_h_b, entries)
        h_b[listed] = self.h_b.take(entries[listed])
        return h_b
