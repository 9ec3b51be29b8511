"""What phrases mean, scored on the corpus's own phrases, whether or not the model finds them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from ..components import gold
from ..components.detector import MetaphorDetector
from ..components.meanings import NO_DOMAIN, Images
from ..schema import Floats, Schema
from .metrics import calibration_error, spearman

CHOICES = ("target", "domain", "target_domain")
# The least confidences at which accuracy is also given.
LEVELS = (0.5, 0.7, 0.9)


class GivenPhrases(NamedTuple):
    """A batch's labelled phrases, with each one's Doc and gold, and the model's logits."""

    images: Images
    logits: Floats
    docs: list[Doc]
    truth: list[gold.GoldMeaning]


def read_given(detector: MetaphorDetector, examples: Sequence[Example]) -> GivenPhrases:
    """Earlier pipes must have seen the examples. Gold targets move to the predicted tokens."""
    ranges, docs, truth, first = [], [], [], 0
    for example in examples:
        doc, reference = example.predicted, example.reference
        for (start, end), meaning in gold.get_meanings(reference).items():
            phrase = _in(doc, reference, start, end)
            ranges.append((first + phrase[0], first + phrase[1]))
            if meaning.target not in (None, gold.NO_TARGET):
                place = _in(doc, reference, meaning.target, meaning.target + 1)
                meaning = meaning._replace(target=place[0])
            docs.append(doc)
            truth.append(meaning)
        first += len(doc)
    with detector.read([example.predicted for example in examples]) as reading:
        scores = detector.activate(reading.rows())[:, 0]
        return GivenPhrases(*detector.read_images(reading, ranges, scores), docs, truth)


def _in(doc: Doc, reference: Doc, start: int, end: Any) -> tuple[int, int]:
    own = reference[start:end]
    span = doc.char_span(own.start_char, own.end_char, alignment_mode="expand")
    assert span is not None
    return span.start, span.end


def judge(
    schema: Schema, batches: Iterable[GivenPhrases], scale: float = 1.0
) -> dict[str, np.ndarray]:
    """By output, a (confidence, is right) for each labelled phrase; for vividness, (ours, gold)."""
    pairs: dict[str, list[tuple[float, float]]] = {name: [] for name in schema.columns}
    for batch in batches:
        for name, *pair in _pairs(schema, batch, scale):
            pairs[name].append(tuple(pair))
    return {name: np.array(found, dtype=float).T for name, found in pairs.items() if found}


def _pairs(schema: Schema, batch: GivenPhrases, scale: float) -> Iterator[tuple[Any, ...]]:
    found = batch.images.decode(schema, batch.logits * scale)
    for (domain, ours), doc, truth in zip(found, batch.docs, batch.truth, strict=True):
        if truth.target is not None:
            # Readers named the word, so another use of that word is right too.
            unnamed = (None, gold.NO_TARGET)
            word, true = (
                "" if i in unnamed else doc[i].lower_ for i in (ours.target, truth.target)
            )
            yield "target", ours.target_confidence, word == true
        if truth.domain is not None:
            is_right = (domain or NO_DOMAIN) == (truth.domain or NO_DOMAIN)
            yield "domain", ours.domain_confidence, is_right
        if truth.target_domain is not None:
            is_right = ours.target_domain == truth.target_domain
            yield "target_domain", ours.target_domain_confidence, is_right
        if truth.vividness is not None:
            yield "vividness", ours.vividness, truth.vividness


def report_meanings(schema: Schema, batches: Iterable[GivenPhrases]) -> dict[str, Any]:
    report: dict[str, Any] = {}
    for name, (ours, truth) in judge(schema, batches).items():
        report[name] = {"count": len(truth)}
        if name not in CHOICES:
            report[name]["spearman"] = spearman(ours, truth)
            continue
        sure = {str(level): ours >= level for level in LEVELS}
        report[name] |= {
            "accuracy": float(truth.mean()),
            "calibration_error": calibration_error(ours, truth),
            "by_confidence": {
                level: {
                    "share": float(kept.mean()),
                    "accuracy": float(truth[kept].mean()) if kept.any() else None,
                }
                for level, kept in sure.items()
            },
        }
    return report
