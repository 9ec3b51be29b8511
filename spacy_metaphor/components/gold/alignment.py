"""Between the reference's tokens and the predicted Doc's, which is tokenised anew."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from spacy.attrs import IS_ALPHA, IS_PUNCT, LENGTH, SENT_START
from spacy.tokens import Doc
from spacy.training import Example

from ...encoding.sentences import ONE_SENTENCE_KEY
from ...errors import InputError
from ...schema import Floats
from ...words.masks import word_mask
from .labels import GoldMWE, get_metaphors

# On a predicted Doc: a mask of the only tokens to score.
WANTED_KEY = "wanted_tokens"
# On a predicted Doc: it is the one before it in the batch, but for the groups of people named.
TWIN_KEY = "is_twin"

Indices = NDArray[np.intp]


def overlaps(example: Example) -> tuple[Indices, Indices]:
    """Pairs of (predicted word, reference token) that share a character, in reading order."""
    (predicted, predicted_ends), (reference, reference_ends) = (
        _token_ends(example.predicted),
        _token_ends(example.reference),
    )
    if predicted_ends[-1:].tolist() != reference_ends[-1:].tolist():
        raise InputError(f"The predicted and gold texts differ: {example.reference.text[:80]!r}")
    ends = np.union1d(predicted_ends, reference_ends)
    predicted = predicted[np.searchsorted(predicted_ends, ends)]
    reference = reference[np.searchsorted(reference_ends, ends)]
    words = word_mask(example.predicted)[predicted]
    return predicted[words], reference[words]


def _token_ends(doc: Doc) -> tuple[Indices, Indices]:
    """The visible tokens, and where each ends when the text's whitespace is left out."""
    lengths, alpha, punct = doc.to_array([LENGTH, IS_ALPHA, IS_PUNCT]).reshape(-1, 3).T
    lengths = lengths.astype(np.intp)
    for i in np.flatnonzero(alpha + punct == 0).tolist():
        lengths[i] = sum(map(len, doc[i].text.split()))
    visible = np.flatnonzero(lengths)
    return visible, lengths[visible].cumsum()


def carry(values: Floats, pairs: tuple[Indices, Indices], length: int) -> Floats:
    """A value or a row for each reference token, as a row for each of `length` predicted tokens."""
    predicted, reference = pairs
    values = np.column_stack([values])
    projected = np.full((length, values.shape[1]), np.nan, dtype=np.float32)
    # A word that covers several gold tokens is a metaphor if any of them is.
    np.fmax.at(projected, predicted, values[reference])
    return projected


def to_predicted(example: Example, values: Floats) -> Floats:
    return carry(values, overlaps(example), len(example.predicted))


def move_mwes(
    mwes: Iterable[tuple[Sequence[int], str]], sources: Indices, targets: Indices
) -> list[GoldMWE]:
    """The same MWEs in the other Doc's tokens, given the two sides of `overlaps`."""
    moved = []
    for indices, category in mwes:
        runs = map(slice, sources.searchsorted(indices), sources.searchsorted(indices, "right"))
        tokens = {i for run in runs for i in targets[run].tolist()}
        moved.append(GoldMWE(tuple(sorted(tokens)), category))
    return moved


def keep_given_sentence(example: Example) -> Example:
    """If the reference is one sentence, let neither our rule nor a parser cut the predicted Doc."""
    doc, opens = example.predicted, example.reference.to_array(SENT_START).astype(np.int64)
    if len(opens) > 1 and (opens[1:] == -1).all():
        doc.user_data[ONE_SENTENCE_KEY] = True
        starts = np.full(len(doc), -1)
        starts[0] = 1
        doc.from_array([SENT_START], starts.astype(np.uint64))  # type: ignore[arg-type]
    return example


def want_only_labelled(example: Example) -> None:
    """Spare a model that pays for each word, as published MisNet does, the unlabelled ones."""
    labels = to_predicted(example, get_metaphors(example.reference))
    example.predicted.user_data[WANTED_KEY] = ~np.isnan(labels[:, 0])


def to_reference(example: Example, values: ArrayLike) -> Floats:
    """Each reference token's mean over the predicted words in it; 0 if it holds no word."""
    predicted, reference = overlaps(example)
    size = len(example.reference)
    weights = np.asarray(values, dtype=np.float32)[predicted]
    totals = np.bincount(reference, weights, minlength=size)
    return (totals / np.maximum(np.bincount(reference, minlength=size), 1)).astype(np.float32)
