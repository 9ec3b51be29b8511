"""How a reference Doc holds gold, under the name of the output that it teaches.

Hard labels are span groups, so that any tool can read and join them. Soft targets are float arrays
in `user_data`, a value or a row for each token. Throughout, NaN means unlabelled.
"""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from spacy.tokens import Doc, Span

from ...errors import InputError
from ...schema import MEANINGS, OUTPUTS, Floats
from ...words.masks import function_word_mask, runs_of, word_mask

METAPHOR_KEY, NOVELTY_KEY, MWE_KEY, PHRASE_KEY, IDIOM_KEY = (
    "metaphor",
    "novelty",
    "mwe",
    "phrase",
    "idiom",
)
METAPHOR, IDIOM, LITERAL = "METAPHOR", "IDIOM", "LITERAL"
# The span groups that say yes or no, and the label that says yes.
_YES = {METAPHOR_KEY: METAPHOR, PHRASE_KEY: METAPHOR, IDIOM_KEY: IDIOM}
_TARGETS, _WEIGHTS = "_targets", "_weights"
# A metaphor whose novelty is above this counts as fresh.
FRESH = 0.25
NO_TARGET = -1
# In `user_data`: the phrases that have a meaning, as (start, end) tokens.
_MEANT_KEY = "meant_phrases"

Range = tuple[int, int]


class GoldMWE(NamedTuple):
    indices: tuple[int, ...]
    category: str


class GoldMeaning(NamedTuple):
    """A phrase's. None is unlabelled, and `target` is a token's index or `NO_TARGET`."""

    domain: str | None = None
    target: int | None = None
    target_domain: str | None = None
    vividness: float | None = None


def _set_verdicts(doc: Doc, key: str, verdicts: Mapping[Range, bool]) -> None:
    doc.spans[key] = [
        Span(doc, *place, _YES[key] if yes else LITERAL) for place, yes in sorted(verdicts.items())
    ]


def set_metaphors(doc: Doc, labels: Mapping[int, bool]) -> None:
    """Label tokens by index. Every other token stays unlabelled."""
    _set_verdicts(doc, METAPHOR_KEY, {(i, i + 1): label for i, label in labels.items()})


def set_phrases(doc: Doc, phrases: Iterable[Range], labelled: ArrayLike | None = None) -> None:
    """Label phrases as (start, end) tokens. The other tokens, or those `labelled`, are in none."""
    outside = np.ones(len(doc), dtype=bool) if labelled is None else np.array(labelled, dtype=bool)
    verdicts = dict.fromkeys(phrases, True)
    for start, end in verdicts:
        outside[start:end] = False
    _set_verdicts(doc, PHRASE_KEY, verdicts | dict.fromkeys(runs_of(outside), False))


def set_idioms(doc: Doc, uses: Mapping[Range, bool]) -> None:
    """Say of (start, end) tokens that look like an idiom whether they are one."""
    _set_verdicts(doc, IDIOM_KEY, uses)


def set_novelty(doc: Doc, scores: ArrayLike) -> None:
    """A score or NaN for each token. A span's label is its score."""
    values = np.asarray(scores, dtype=np.float32)
    scored = np.flatnonzero(~np.isnan(values)).tolist()
    doc.spans[NOVELTY_KEY] = [Span(doc, i, i + 1, str(values[i])) for i in scored]


def set_mwes(doc: Doc, mwes: Iterable[tuple[Sequence[int], str]]) -> None:
    """Label MWEs as (token indices, category). An empty list says that the Doc has none."""
    # Counted ids would fuse two Docs' MWEs when the Docs are joined.
    numbered = [(secrets.token_hex(8), *mwe) for mwe in mwes]
    doc.spans[MWE_KEY] = [
        Span(doc, i, i + 1, category, span_id=name)
        for name, indices, category in numbered
        for i in indices
    ]


def set_meanings(doc: Doc, meanings: Mapping[Range, GoldMeaning]) -> None:
    """Say what phrases mean. Each phrase counts once, spread over the words that carry its image.

    A word holds each domain's number in the schema, and its distance to the target, or 0.
    """
    values, weights = np.tile(_unlabelled(doc), (4, 1)), np.ones(len(doc), dtype=np.float32)
    words = word_mask(doc)
    content = words & ~function_word_mask(doc)
    for (start, end), (domain, target, target_domain, vividness) in meanings.items():
        own = start + (content if content[start:end].any() else words)[start:end].nonzero()[0]
        weights[own] = 1 / max(len(own), 1)
        values[0, own] = _number("domain", "NONE" if domain == "" else domain)
        if target is not None:
            values[1, own] = 0 if target == NO_TARGET or start <= target < end else target - own
        values[2, own] = _number("target_domain", target_domain)
        values[3, own] = np.nan if vividness is None else vividness - 2
    for name, row in zip(MEANINGS, values, strict=True):
        set_targets(doc, name, row)
        doc.user_data[name + _WEIGHTS] = weights
    doc.user_data[_MEANT_KEY] = [(*place, *meaning) for place, meaning in meanings.items()]


def _number(name: str, label: str | None) -> float:
    labels = OUTPUTS[name].labels
    return labels.index(label) if label in labels else np.nan


def get_meanings(doc: Doc) -> dict[Range, GoldMeaning]:
    return {(a, b): GoldMeaning(*rest) for a, b, *rest in doc.user_data.get(_MEANT_KEY, ())}


def set_targets(doc: Doc, name: str, values: ArrayLike) -> None:
    """Soft targets for an output. They take the place of its span group."""
    doc.user_data[name + _TARGETS] = np.asarray(values, dtype=np.float32)


def get_targets(doc: Doc, name: str) -> Floats | None:
    """Each token's gold for an output, or None. Hard MWEs come from `get_mwes`."""
    if name + _TARGETS in doc.user_data:
        return doc.user_data[name + _TARGETS]
    if name not in doc.spans or name not in (*_YES, NOVELTY_KEY):
        return None
    values = _unlabelled(doc)
    for span in doc.spans[name]:
        values[span.start : span.end] = _value(span, name)
    return values


def _value(span: Span, key: str) -> float:
    if key == NOVELTY_KEY:
        return float(span.label_)
    if span.label_ not in (_YES[key], LITERAL):
        raise InputError(
            f'Spans in doc.spans["{key}"] must be labelled {_YES[key]} or {LITERAL}, '
            f'but "{span.text}" is labelled "{span.label_}".'
        )
    return span.label_ != LITERAL


def _unlabelled(doc: Doc) -> Floats:
    return np.full(len(doc), np.nan, dtype=np.float32)


def get_weights(doc: Doc, name: str) -> Floats:
    """How much each token's label for an output counts in the loss."""
    return doc.user_data.get(name + _WEIGHTS, np.ones(len(doc), dtype=np.float32))


def get_metaphors(doc: Doc) -> Floats:
    """Each token's label or probability."""
    values = get_targets(doc, METAPHOR_KEY)
    return _unlabelled(doc) if values is None else values


def get_novelty(doc: Doc) -> Floats:
    values = get_targets(doc, NOVELTY_KEY)
    return _unlabelled(doc) if values is None else values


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


@dataclass
class Labels:
    """All of a Doc's gold by output, to carry over to a part of it or to a reworded copy."""

    length: int
    targets: dict[str, Floats]
    mwes: list[GoldMWE] | None
    weights: dict[str, Floats] = field(default_factory=dict)

    @classmethod
    def read(cls, doc: Doc) -> "Labels":
        names = [*doc.spans, *_stored(doc, _TARGETS)]
        targets = {name: v for name in names if (v := get_targets(doc, name)) is not None}
        return cls(len(doc), targets, get_mwes(doc), _stored(doc, _WEIGHTS))

    def labelled(self, name: str) -> NDArray[np.bool_]:
        """The tokens that have gold for an output."""
        if name in self.targets:
            return ~np.isnan(np.column_stack([self.targets[name]])[:, 0])
        return np.full(self.length, name == MWE_KEY and self.mwes is not None)

    @property
    def mask(self) -> NDArray[np.bool_]:
        """The tokens that have gold for any output."""
        return np.any([self.labelled(name) for name in (*self.targets, MWE_KEY)], axis=0)

    def only(self, names: Sequence[str]) -> "Labels":
        targets = {name: values for name, values in self.targets.items() if name in names}
        return replace(self, targets=targets, mwes=self.mwes if MWE_KEY in names else None)

    def between(self, start: int, end: int) -> "Labels":
        mwes = self.mwes and [
            GoldMWE(tuple(i - start for i in indices), category)
            for indices, category in self.mwes
            if start <= indices[0] and indices[-1] < end
        ]
        targets, weights = (
            {name: values[start:end] for name, values in arrays.items()}
            for arrays in (self.targets, self.weights)
        )
        return Labels(end - start, targets, mwes, weights)

    def write(self, doc: Doc) -> None:
        for name, values in self.targets.items():
            set_targets(doc, name, values)
        doc.user_data.update({name + _WEIGHTS: values for name, values in self.weights.items()})
        if self.mwes is not None:
            set_mwes(doc, self.mwes)


def _stored(doc: Doc, suffix: str) -> dict[str, Floats]:
    return {
        key.removesuffix(suffix): values
        for key, values in doc.user_data.items()
        if isinstance(key, str) and key.endswith(suffix) and isinstance(values, np.ndarray)
    }
