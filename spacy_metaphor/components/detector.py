"""The `metaphor_detector` pipe."""

from collections.abc import Iterable
from numbers import Real
from typing import Any
from weakref import WeakSet

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..attributes import write_columns
from ..errors import InputError
from ..words import is_content_word
from . import gold
from .base import Mask, Scorer, WordModel, WordPipe
from .gold import Floats
from .losses import MetaphorLoss

# Lets `explain(token)` find the detector that scored a token.
LIVE_DETECTORS: WeakSet["MetaphorDetector"] = WeakSet()


class MetaphorDetector(WordPipe):
    """Scores every word, and flags those at or above a threshold."""

    expected_gold = f'{gold.LITERAL} beside {gold.METAPHOR} in doc.spans["{gold.METAPHOR_KEY}"]'
    task = "metaphor"

    def __init__(
        self,
        nlp: Language,
        model: WordModel,
        name: str,
        *,
        threshold: float | None,
        content_words_only: bool,
        spans_key: str | None,
        threads: int | None,
        loss: MetaphorLoss,
        scorer: Scorer | None,
    ) -> None:
        super().__init__(nlp, model, name, spans_key=spans_key, threads=threads, scorer=scorer)
        self.threshold = threshold
        self.content_words_only = content_words_only
        self.loss = loss
        LIVE_DETECTORS.add(self)

    @property
    def threshold(self) -> float:
        """The user's setting, or else the one that the model was tuned to."""
        if self._threshold is not None:
            return self._threshold
        return self.schema["metaphor"].threshold

    @threshold.setter
    def threshold(self, value: float | None) -> None:
        if value is not None and not (isinstance(value, Real) and 0 <= float(value) <= 1):
            raise InputError(f"threshold is a probability, from 0 to 1, but it is {value!r}.")
        self._threshold = value

    def wanted(self, doc: Doc) -> Mask:
        return super().wanted(doc) & doc.user_data.get(gold.WANTED_KEY, True)

    def predict(self, docs: Iterable[Doc]) -> list[Floats]:
        """A row a token, laid out as `schema` says: first its probability of being a metaphor.

        Only a token that is no word has probability 0.
        """
        schema = self.schema
        predictions = []
        for rows, scorable in self.run_model(list(docs)):
            scores = np.hstack(
                [output.activate(schema.take(rows, output.name)) for output in schema]
            )
            scores[:, 0] = np.maximum(scores[:, 0], 1e-7) * scorable
            predictions.append(scores)
        return predictions

    def set_annotations(self, docs: Iterable[Doc], scores: list[Floats]) -> None:
        threshold, schema = self.threshold, self.schema
        for doc, rows in zip(docs, scores, strict=True):
            probabilities = rows[:, 0].tolist()
            hits = [i for i, p in enumerate(probabilities) if p >= threshold and p > 0]
            if self.content_words_only:
                hits = [i for i in hits if is_content_word(doc[i])]
            flags = [False] * len(doc)
            novelty: list[float | None] = [None] * len(doc)
            for i in hits:
                flags[i] = True
                novelty[i] = schema.take(rows, "novelty")[i].item() if "novelty" in schema else None
            write_columns(
                doc, is_metaphor=flags, metaphor_score=probabilities, metaphor_novelty=novelty
            )
            if self.spans_key:
                doc.spans[self.spans_key] = [Span(doc, i, i + 1, gold.METAPHOR) for i in hits]

    def has_gold(self, example: Example) -> bool:
        """From metaphors alone, a model would learn to flag every word."""
        return bool((self.get_targets(example)["metaphor"].values < 0.5).any())

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return self.scorer(examples, threshold=self.threshold) if self.scorer else {}
