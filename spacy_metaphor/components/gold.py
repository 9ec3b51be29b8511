"""How a reference Doc holds gold labels, and how they reach the predicted Doc's tokens.

Hard labels are span groups, so that any tool can read them. Soft targets and novelty are float
arrays in `user_data`, one value a token. Throughout, NaN means unlabelled.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from spacy.attrs import IS_ALPHA, IS_PUNCT, LENGTH
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..errors import InputError
from ..words import word_mask

METAPHOR_KEY = "metaphor"
MWE_KEY = "mwe"
METAPHOR, LITERAL = "METAPHOR", "LITERAL"
_SOFT_KEY = "metaphor_targets"
_NOVELTY_KEY = "novelty_targets"
_SOFT_TAGS_KEY = "mwe_tag_targets"
# On a predicted Doc: a mask of the only tokens to score.
WANTED_KEY = "wanted_tokens"
# A metaphor whose novelty is above this counts as fresh.
FRESH = 0.25

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]


class GoldMWE(NamedTuple):
    indices: tuple[int, ...]
    category: str


def set_metaphors(doc: Doc, labels: Mapping[int, bool]) -> None:
    """Label tokens by index. Every other token stays unlabelled."""
    doc.spans[METAPHOR_KEY] = [
        Span(doc, i, i + 1, METAPHOR if label else LITERAL) for i, label in sorted(labels.items())
    ]


def set_soft_metaphors(doc: Doc, probabilities: ArrayLike) -> None:
    doc.user_data[_SOFT_KEY] = np.asarray(probabilities, dtype=np.float32)


def set_novelty(doc: Doc, scores: ArrayLike) -> None:
    doc.user_data[_NOVELTY_KEY] = np.asarray(scores, dtype=np.float32)


def set_mwes(doc: Doc, mwes: Iterable[tuple[Sequence[int], str]]) -> None:
    """Label MWEs as (token indices, category). An empty list says that the Doc has none."""
    doc.spans[MWE_KEY] = [
        Span(doc, i, i + 1, category, span_id=str(number))
        for number, (indices, category) in enumerate(mwes, start=1)
        for i in indices
    ]


def set_soft_mwe_tags(doc: Doc, probabilities: ArrayLike) -> None:
    """Label each token with a probability for every MWE tag."""
    doc.user_data[_SOFT_TAGS_KEY] = np.asarray(probabilities, dtype=np.float32)


def get_soft_mwe_tags(doc: Doc) -> Floats | None:
    return doc.user_data.get(_SOFT_TAGS_KEY)


def get_metaphors(doc: Doc) -> Floats:
    """Each token's label or probability."""
    if _SOFT_KEY in doc.user_data:
        return doc.user_data[_SOFT_KEY]
    labels = np.full(len(doc), np.nan, dtype=np.float32)
    for span in doc.spans.get(METAPHOR_KEY, ()):
        if span.label_ not in (METAPHOR, LITERAL):
            raise InputError(
                f'Spans in doc.spans["{METAPHOR_KEY}"] must be labelled {METAPHOR} or {LITERAL}, '
                f'but "{span.text}" is labelled "{span.label_}".'
            )
        labels[span.start : span.end] = span.label_ == METAPHOR
    return labels


def get_novelty(doc: Doc) -> Floats:
    return doc.user_data.get(_NOVELTY_KEY, np.full(len(doc), np.nan, dtype=np.float32))


def get_mwes(doc: Doc) -> list[GoldMWE] | None:
    """The labelled MWEs, or None if the Doc was not labelled for them."""
    if MWE_KEY not in doc.spans:
        return None
    members: dict[tuple[int, str], list[int]] = {}
    for number, span in enumerate(doc.spans[MWE_KEY]):
        # A span with no id is a whole MWE.
        key = (span.id or ~number, span.label_)
        members.setdefault(key, []).extend(range(span.start, span.end))
    return [GoldMWE(tuple(sorted(indices)), label) for (_, label), indices in members.items()]


class Labels(NamedTuple):
    """All of a Doc's gold, to carry over to a part of it or to a reworded copy."""

    metaphors: Floats
    novelty: Floats
    mwes: list[GoldMWE] | None
    soft_mwe_tags: Floats | None

    @classmethod
    def read(cls, doc: Doc) -> "Labels":
        return cls(get_metaphors(doc), get_novelty(doc), get_mwes(doc), get_soft_mwe_tags(doc))

    @property
    def mask(self) -> NDArray[np.bool_]:
        """The tokens that have a label for either task."""
        return ~np.isnan(self.metaphors) | (self.mwes is not None)

    def between(self, start: int, end: int) -> "Labels":
        mwes = self.mwes and [
            GoldMWE(tuple(i - start for i in indices), category)
            for indices, category in self.mwes
            if start <= indices[0] and indices[-1] < end
        ]
        tags = None if self.soft_mwe_tags is None else self.soft_mwe_tags[start:end]
        return Labels(self.metaphors[start:end], self.novelty[start:end], mwes, tags)

    def write(self, doc: Doc) -> None:
        set_soft_metaphors(doc, self.metaphors)
        set_novelty(doc, self.novelty)
        if self.mwes is not None:
            set_mwes(doc, self.mwes)
        if self.soft_mwe_tags is not None:
            set_soft_mwe_tags(doc, self.soft_mwe_tags)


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


def to_predicted(example: Example, *columns: Floats) -> Floats:
    """Carry values from the reference's tokens to the predicted Doc's words, a column each."""
    predicted, reference = overlaps(example)
    values = np.column_stack(columns)
    projected = np.full((len(example.predicted), values.shape[1]), np.nan, dtype=np.float32)
    # A word that covers several gold tokens is a metaphor if any of them is.
    np.fmax.at(projected, predicted, values[reference])
    return projected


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
