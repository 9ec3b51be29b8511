"""Making a detector's scores true probabilities, and choosing its threshold."""

from collections.abc import Iterable

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..components.detector import MetaphorDetector
from ..components.gold import Floats
from ..errors import InputError
from ..evaluation.predictions import make_examples, predict_metaphors
from ..pipelines import find_pipe
from ..schema import sigmoid


def calibrate(nlp: Language, references: Iterable[Doc]) -> dict[str, float]:
    """Fit the detector to held-out gold. What it learns is saved with the pipeline."""
    detector = find_pipe(nlp, MetaphorDetector)
    if detector is None:
        raise InputError("The pipeline has no metaphor_detector to calibrate.")
    learnt = detector.cfg
    learnt.clear()
    table = predict_metaphors(nlp, detector, make_examples(nlp, references))
    words = table.score > 0
    scores, truth = table.score[words].clip(1e-6, 1 - 1e-6), table.truth[words].astype(np.float32)
    if not 0 < truth.sum() < len(truth):
        raise InputError("Calibration needs both metaphors and literal words among the labels.")
    logits = np.log(scores) - np.log1p(-scores)
    scale, shift = fit_logistic(logits, truth)
    threshold = best_threshold(sigmoid(logits * scale + shift), truth)
    learnt.update(scale=scale, shift=shift, threshold=threshold)
    return dict(learnt)


def fit_logistic(logits: Floats, truth: Floats) -> tuple[float, float]:
    """Platt's scale and shift, by Newton's method. His softened targets keep both finite."""
    positives, negatives = truth.sum(), (1 - truth).sum()
    targets = np.where(truth >= 0.5, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    inputs = np.column_stack([logits, np.ones(len(logits))])
    weights = np.zeros(2)
    for _ in range(30):
        predicted = sigmoid(inputs @ weights)
        curvature = (inputs.T * predicted * (1 - predicted)) @ inputs
        weights -= np.linalg.pinv(curvature) @ inputs.T @ (predicted - targets)
    return float(weights[0]), float(weights[1])


def best_threshold(scores: Floats, truth: Floats) -> float:
    """For calibrated scores, F1 peaks at half its own best value.

    That is steadier than where the peak happens to fall, since the curve is flat and noisy there.
    """
    hits = truth[np.argsort(-scores)].cumsum()
    f1 = 2 * hits / (np.arange(1, len(truth) + 1) + truth.sum())
    return round(float(f1.max()) / 2, 2)
