"""The `mwe_tagger` pipe."""

from collections.abc import Iterable

from spacy.tokens import Doc, Span

from ..attributes import MWE, write_mwes
from ..encoding.mwe_tags import CATEGORIES, decode_tags
from ..schema import softmax
from . import gold
from .base import Mask, WordPipe
from .gold import Floats


def find_mwes(doc: Doc, logits: Floats, scorable: Mask) -> list[MWE]:
    found = decode_tags(doc, softmax(logits), scorable)
    return [MWE(tuple(doc[i] for i in indices), kind, score) for indices, kind, score in found]


class MWETagger(WordPipe):
    """Finds verbal multiword expressions, gaps and all."""

    expected_gold = f'doc.spans["{gold.MWE_KEY}"]'
    task = "mwe"

    @property
    def labels(self) -> tuple[str, ...]:
        return CATEGORIES

    def predict(self, docs: Iterable[Doc]) -> list[list[MWE]]:
        docs = list(docs)
        outputs = zip(docs, self.run_model(docs), strict=True)
        take = self.schema.take
        return [find_mwes(doc, take(rows, "mwe"), scorable) for doc, (rows, scorable) in outputs]

    def set_annotations(self, docs: Iterable[Doc], scores: list[list[MWE]]) -> None:
        for doc, mwes in zip(docs, scores, strict=True):
            write_mwes(doc, mwes)
            if self.spans_key:
                doc.spans[self.spans_key] = [
                    Span(doc, run.start, run.end, mwe.category, span_id=str(number))
                    for number, mwe in enumerate(mwes, start=1)
                    for run in mwe.runs
                ]
