"""Readers for models that need tags, a parse or MWEs, or that pay for every word they score."""

import random
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Corpus, Example
from spacy.util import registry

from ..attributes.copying import span_as_doc
from ..components import gold
from ..corpora.subsets import sample_docs
from ..errors import InputError
from ..schema import Floats
from .cuts import labelled_cuts, passage_sizes

# A Doc as the frozen components left it, and each token's label.
_Text = tuple[Doc, Floats]


@registry.readers("spacy_metaphor.Annotated.v1")
class Annotated:
    """Shuffled passages of metaphor gold. Each call is one epoch.

    The frozen components at the pipeline's head run once over the corpus. Listed as annotating
    components, they would run again in every epoch.

    passage_words: a longer Doc is cut at sentence ends, in new places each epoch.
    one_target: make an example of each labelled word and its sentence instead.
    """

    def __init__(self, path: Path, passage_words: int = 200, one_target: bool = False) -> None:
        self.path = path
        self.passage_words = 0 if one_target else passage_words
        self.one_target = one_target
        self._texts: dict[tuple[str, ...], list[_Text]] = {}

    def __call__(self, nlp: Language) -> Iterator[Example]:
        frozen = nlp.config.interpolate()["training"]["frozen_components"]
        # spaCy switches them off while it initialises the others.
        head = tuple(takewhile(frozen.__contains__, nlp.pipe_names))
        if head not in self._texts:
            self._texts[head] = self._read(nlp, head)
        texts = self._texts[head]
        if self.one_target:
            targets = [
                (doc, labels, i)
                for doc, labels in texts
                for i in np.flatnonzero(~np.isnan(labels)).tolist()
            ]
            for doc, labels, i in random.sample(targets, len(targets)):
                yield _example(doc, np.where(np.arange(len(doc)) == i, labels, np.nan))
        else:
            passages = [passage for text in texts for passage in self._cut(*text)]
            for doc, labels in random.sample(passages, len(passages)):
                yield _example(doc, labels)

    def _read(self, nlp: Language, head: tuple[str, ...]) -> list[_Text]:
        from ..evaluation.predictions import annotate  # Every `Language()` imports this module.

        examples = _read_examples(nlp, self.path)
        others = [name for name in nlp.pipe_names if name not in head]
        texts: list[_Text] = []
        for example in annotate(nlp, examples, skip=others, step="Annotating the corpus"):
            doc = example.predicted
            # Every update would copy the tagger's vectors.
            doc.tensor = np.zeros((0,), dtype=np.float32)
            labels = gold.to_predicted(example, gold.get_metaphors(example.reference))[:, 0]
            texts += self._cut(doc, labels) if self.one_target else [(doc, labels)]
        if all(np.isnan(labels).all() for _, labels in texts):
            raise InputError(f'{self.path} has no labels in doc.spans["{gold.METAPHOR_KEY}"].')
        return texts

    def _cut(self, doc: Doc, labels: Floats) -> list[_Text]:
        cuts = labelled_cuts(doc, ~np.isnan(labels), passage_sizes(self.passage_words))
        return [(_part(doc, start, end), labels[start:end]) for start, end in cuts]


@registry.readers("spacy_metaphor.Labelled.v1")
class Labelled:
    """A dev set in which the detector scores only the labelled words.

    limit: use a fixed sample of so many Docs; 0 for all.
    """

    def __init__(self, path: Path, limit: int = 0) -> None:
        self.path = path
        self.limit = limit

    def __call__(self, nlp: Language) -> Iterator[Example]:
        examples = _read_examples(nlp, self.path)
        if 0 < self.limit < len(examples):
            kept = set(sample_docs([example.reference for example in examples], self.limit))
            examples = [example for example in examples if example.reference in kept]
        for example in examples:
            gold.want_only_labelled(example)
            yield example


def _read_examples(nlp: Language, path: Path) -> list[Example]:
    if not Path(path).exists():
        raise InputError(f"{path} is missing. `spacy-metaphor convert` writes the corpora.")
    return list(map(gold.keep_given_sentence, Corpus(path)(nlp)))


def _part(doc: Doc, start: int, end: int) -> Doc:
    return doc if end - start == len(doc) else span_as_doc(doc[start:end])


def _example(doc: Doc, labels: Floats) -> Example:
    reference = doc.copy()
    gold.set_targets(reference, "metaphor", labels)
    return Example(doc, reference)
