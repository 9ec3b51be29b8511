"""Making a detector's scores true probabilities, and choosing its thresholds."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..components import gold
from ..components.detector import Detection, MetaphorDetector
from ..components.mwe_tagger import MWETagger
from ..errors import InputError
from ..evaluation.meanings import CHOICES, judge, read_given
from ..evaluation.performance import record_scores
from ..evaluation.predictions import annotate, annotate_batches, make_examples
from ..pipelines import find_pipe
from ..schema import Floats, Mask, sigmoid
from ..words.masks import word_mask
from .idiom_thresholds import fit_idiom_thresholds

_THRESHOLDS = np.arange(1, 100) / 100
# F1 is flat and noisy near its peak, so all thresholds this close to it count as the best.
_PLATEAU = 0.002
_SCALES = (np.arange(6, 27) / 20).tolist()


class _Judged(NamedTuple):
    """One output's logits on one corpus's labelled words, and their gold."""

    logits: Floats
    truth: Floats

    @property
    def rarer(self) -> float:
        """How many labels the rarer class has."""
        return float(min(self.truth.sum(), (1 - self.truth).sum()))


class _Run(NamedTuple):
    """The logits for a Doc before this calibration, and the tokens that they hold for."""

    example: Example
    logits: Floats
    scored: Mask


def calibrate(
    nlp: Language, *corpora: Iterable[Doc], caution: int = 0, names: Sequence[str] = ()
) -> dict[str, Any]:
    """Fit the detector to held-out gold. What it learns, and its new scores, are saved with it.

    Each output's probabilities fit the first corpus with gold for it. The others have a say in its
    threshold. The meanings' confidences fit all the corpora, and so do the idioms' thresholds.

    caution: with so many labels of the rarer class, move only halfway from the model's own values.
    names: the corpora's, for the progress bar and the note under the scores.
    """
    detector = find_pipe(nlp, MetaphorDetector)
    if detector is None:
        raise InputError("The pipeline has no metaphor_detector to calibrate.")
    detector.cfg.clear()
    names = names or ["the dev set"] * len(corpora)
    corpora = tuple(map(list, corpora))
    runs = [_run(nlp, detector, *named) for named in zip(corpora, names, strict=True)]
    judged = [_judge(detector, each) for each in runs]
    schema, learnt = detector.schema, {}
    for name in judged[0]:
        if usable := [each[name] for each in judged if each[name].rarer > 0]:
            own = {"scale": 1.0, "shift": 0.0, "threshold": schema[name].threshold}
            trust = usable[0].rarer / (usable[0].rarer + caution)
            learnt[name] = {
                key: round(own[key] + trust * (value - own[key]), 2 if key == "threshold" else 4)
                for key, value in _fit(usable).items()
            }
    if gold.METAPHOR_KEY not in learnt:
        raise InputError("Calibration needs both metaphors and literal words among the labels.")
    learnt |= _fit_confidences(nlp, detector, [doc for docs in corpora for doc in docs], caution)
    detector.cfg.update(learnt.pop(gold.METAPHOR_KEY) | learnt)
    first = next(i for i, each in enumerate(judged) if each[gold.METAPHOR_KEY].rarer > 0)
    source = f"{names[first]}, which also served to calibrate the model and choose its threshold"
    record_scores(nlp, _rescore(detector, runs[first]), source)
    tagger = find_pipe(nlp, MWETagger)
    if tagger and "idiom" in tagger.schema:
        uses = [[doc for doc in docs if doc.spans.get(gold.IDIOM_KEY)] for docs in corpora]
        if any(uses):
            seen = (annotate(nlp, make_examples(nlp, docs)) for docs in uses)
            fitted = fit_idiom_thresholds(tagger, *seen)
            tagger.cfg["idiom"] = {"thresholds": fitted}
            return detector.cfg | {"idiom": fitted}
    return dict(detector.cfg)


def _fit_confidences(
    nlp: Language, detector: MetaphorDetector, docs: Sequence[Doc], caution: int
) -> dict[str, dict[str, float]]:
    """For each choice in a meaning, the scale whose confidences best tell right from wrong."""
    schema = detector.schema.of_images
    examples = make_examples(nlp, filter(gold.get_meanings, docs if schema.width else ()))
    batches = annotate_batches(nlp, examples, skip=[detector.name], step="")
    given = [read_given(detector, batch) for batch in batches]
    trials = [judge(schema, given, scale) for scale in _SCALES]
    learnt = {}
    for name in filter(trials[0].__contains__, CHOICES):
        errors = [np.mean(np.subtract(*trial[name]) ** 2) for trial in trials]
        count = trials[0][name].shape[1]
        trust = count / (count + 10 * caution)
        learnt[name] = {"scale": round(1 + trust * (_SCALES[np.argmin(errors)] - 1), 4)}
    return learnt


def _run(nlp: Language, detector: MetaphorDetector, corpus: Iterable[Doc], name: str) -> list[_Run]:
    keys = {gold.METAPHOR_KEY, gold.PHRASE_KEY}
    labelled = (doc for doc in corpus if keys & gold.Labels.read(doc).targets.keys())
    runs, examples = [], make_examples(nlp, labelled)
    step = f"Calibrating on {name}"
    for batch in annotate_batches(nlp, examples, skip=[detector.name], step=step):
        for example in batch:
            gold.want_only_labelled(example)
        outputs = detector.run_model([example.predicted for example in batch])
        runs += [_Run(example, *output) for example, output in zip(batch, outputs, strict=True)]
    return runs


def _rescore(detector: MetaphorDetector, runs: Sequence[_Run]) -> dict[str, Any]:
    """What `spacy evaluate` would now give, without running the model again."""
    for example, logits, scored in runs:
        scores = sigmoid(logits[:, 0] * detector.cfg["scale"] + detector.cfg["shift"]) * scored
        found = Detection(scores.tolist(), (scores >= detector.threshold).tolist())
        detector.set_annotations([example.predicted], [found])
    return detector.score(run.example for run in runs)


def _judge(detector: MetaphorDetector, runs: Sequence[_Run]) -> dict[str, _Judged]:
    schema = detector.schema
    names = [name for name in (gold.METAPHOR_KEY, gold.PHRASE_KEY) if name in schema]
    pairs = {name: [np.zeros((0, 2), dtype=np.float32)] for name in names}
    for example, rows, _ in runs:
        targets, words = detector.get_targets(example), word_mask(example.predicted)
        for name in names:
            both = np.hstack([schema.take(rows, name), targets[name].values])
            pairs[name].append(both[targets[name].labelled & words])
    return {name: _Judged(*np.concatenate(rows).T) for name, rows in pairs.items()}


def _fit(corpora: Sequence[_Judged]) -> dict[str, float]:
    scale, shift = fit_logistic(*corpora[0])
    if scale <= 0:
        raise InputError(
            "The model ranks these labels no better than chance, so it can't be calibrated on "
            "them. Check that they aren't reversed, or train it for longer."
        )
    scored = [(sigmoid(logits * scale + shift), truth) for logits, truth in corpora]
    threshold = shared_threshold(scored) if len(scored) > 1 else best_threshold(*scored[0])
    return {"scale": scale, "shift": shift, "threshold": threshold}


def fit_logistic(logits: Floats, truth: Floats) -> tuple[float, float]:
    """Platt's scale and shift, by Newton's method. His softened targets keep both finite."""
    positives, negatives = truth.sum(), (1 - truth).sum()
    targets = truth * (positives + 1) / (positives + 2) + (1 - truth) / (negatives + 2)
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


def shared_threshold(corpora: Sequence[tuple[Floats, Floats]]) -> float:
    """The best mean F1 over (scores, truth), the first counting as much as all the others."""
    first, *others = (
        [2 * truth[scores >= at].sum() / ((scores >= at).sum() + truth.sum()) for at in _THRESHOLDS]
        for scores, truth in corpora
    )
    f1 = (np.array(first) + np.mean(others, axis=0)) / 2
    return round(float(_THRESHOLDS[f1 >= f1.max() - _PLATEAU].mean()), 2)
