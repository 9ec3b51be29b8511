"""From an example's gold to a row of targets for each predicted token."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.training import Example

from ...encoding.mwe_tags import encode_tags
from ...schema import REACH, Floats, Output
from .alignment import Indices, carry, move_mwes, overlaps
from .labels import MWE_KEY, get_mwes, get_targets, get_weights


class Target(NamedTuple):
    """One output's gold, a row a token with NaN if unlabelled, and each token's weight."""

    values: Floats
    weights: Floats

    @property
    def labelled(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.values[:, 0])


def align_targets(example: Example, outputs: Iterable[Output]) -> dict[str, Target]:
    pairs, length = overlaps(example), len(example.predicted)
    return {
        output.name: Target(
            _values(example, output, pairs),
            np.nan_to_num(carry(get_weights(example.reference, output.name), pairs, length)[:, 0]),
        )
        for output in outputs
    }


def _values(example: Example, output: Output, pairs: tuple[Indices, Indices]) -> Floats:
    length = len(example.predicted)
    if (given := get_targets(example.reference, output.name)) is not None:
        if output.kind == "classes" and given.ndim == 1:
            numbers = _offsets(given, pairs, length) if output.name == "target" else None
            numbers = carry(given, pairs, length) if numbers is None else numbers
            return one_hot(numbers, output.width)
        values = carry(given, pairs, length)
        return values / values.sum(axis=1, keepdims=True) if output.kind == "classes" else values
    values = np.full((length, output.width), np.nan, dtype=np.float32)
    if output.name == MWE_KEY and (mwes := get_mwes(example.reference)) is not None:
        predicted, reference = pairs
        tags = encode_tags(length, move_mwes(mwes, reference, predicted))
        values[predicted] = np.eye(output.width, dtype=np.float32)[tags[predicted]]
    return values


def one_hot(numbers: Floats, width: int) -> Floats:
    """From a column of classes' numbers to a row for each. One out of range is unlabelled."""
    rows = (numbers == np.arange(width)).astype(np.float32)
    return np.where(rows.any(axis=1, keepdims=True), rows, np.float32("nan"))


def _offsets(given: Floats, pairs: tuple[Indices, Indices], length: int) -> Floats:
    """Each word's column of "target". One that a cut has parted from its target has none."""
    predicted, reference = pairs
    place_of = np.full(len(given) + 1, np.nan, dtype=np.float32)
    place_of[reference] = predicted
    targets = np.nan_to_num(given + np.arange(len(given)), nan=-1).clip(-1, len(given))
    offsets = carry(place_of[targets.astype(int)], pairs, length) - np.arange(length)[:, None]
    return np.where(carry(given, pairs, length) == 0, 0, offsets) + REACH
