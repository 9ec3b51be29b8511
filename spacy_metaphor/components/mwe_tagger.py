"""The `mwe_tagger` pipe."""

from collections.abc import Iterable, Sequence

import numpy as np
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..attributes import MWE, write_mwes
from ..encoding.mwe_tags import CATEGORIES, TAG_COUNT, decode_tags, encode_tags
from . import gold
from .base import Loss, Mask, WordPipe
from .gold import Floats


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def find_mwes(doc: Doc, logits: Floats, scorable: Mask) -> list[MWE]:
    found = decode_tags(doc, softmax(logits), scorable)
    return [MWE(tuple(doc[i] for i in indices), kind, score) for indices, kind, score in found]


class MWETagger(WordPipe):
    """Finds verbal multiword expressions, gaps and all."""

    expected_gold = f'doc.spans["{gold.MWE_KEY}"]'
    outputs = TAG_COUNT

    @property
    def labels(self) -> tuple[str, ...]:
        return CATEGORIES

    def predict(self, docs: Iterable[Doc]) -> list[list[MWE]]:
        docs = list(docs)
        outputs = zip(docs, self.run_model(docs), strict=True)
        return [find_mwes(doc, logits, scorable) for doc, (logits, scorable) in outputs]

    def set_annotations(self, docs: Iterable[Doc], scores: list[list[MWE]]) -> None:
        for doc, mwes in zip(docs, scores, strict=True):
            write_mwes(doc, mwes)
            if self.spans_key:
                doc.spans[self.spans_key] = [
                    Span(doc, run.start, run.end, mwe.category, span_id=str(number))
                    for number, mwe in enumerate(mwes, start=1)
                    for run in mwe.runs
                ]

    def get_targets(self, example: Example) -> Floats:
        soft_tags = gold.get_soft_mwe_tags(example.reference)
        if soft_tags is not None:
            return gold.to_predicted(example, soft_tags)
        targets = np.full((len(example.predicted), TAG_COUNT), np.nan, dtype=np.float32)
        mwes = gold.get_mwes(example.reference)
        if mwes is not None:
            predicted, reference = gold.overlaps(example)
            tags = encode_tags(len(targets), gold.move_mwes(mwes, reference, predicted))
            targets[predicted] = np.eye(TAG_COUNT, dtype=np.float32)[tags[predicted]]
        return targets

    def compare(self, docs: Sequence[Doc], outputs: Floats, targets: Floats) -> Loss:
        labelled = ~np.isnan(targets[:, :1])
        shares = labelled / np.float32(max(labelled.sum(), 1))
        truth, probabilities = np.nan_to_num(targets), softmax(outputs)
        value = -(shares * truth * np.log(probabilities + 1e-12)).sum()
        return Loss(float(value), shares * (probabilities - truth))
