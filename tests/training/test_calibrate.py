import numpy as np
import pytest
import spacy

from spacy_metaphor.components import gold
from spacy_metaphor.errors import InputError
from spacy_metaphor.schema import sigmoid
from spacy_metaphor.training.calibrate import (
    best_threshold,
    calibrate,
    fit_logistic,
    shared_threshold,
)


def test_a_known_distortion_is_undone():
    rng = np.random.default_rng(0)
    logits = rng.normal(0, 3, 50_000)
    truth = (rng.random(len(logits)) < sigmoid(0.6 * logits - 1)).astype("f")
    assert fit_logistic(logits, truth) == pytest.approx((0.6, -1), abs=0.04)


def test_the_threshold_gives_calibrated_scores_their_best_f1():
    rng = np.random.default_rng(0)
    scores = rng.beta(0.2, 1, 200_000)
    truth = rng.random(len(scores)) < scores

    def f1(threshold):
        return 2 * truth[scores >= threshold].sum() / ((scores >= threshold).sum() + truth.sum())

    assert f1(best_threshold(scores, truth)) > max(map(f1, np.arange(0.1, 0.9, 0.02))) - 0.001


def test_calibration_is_saved_with_the_pipeline(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("metaphor_detector")
    doc = nlp.make_doc("Complaints flooded the office.")
    gold.set_metaphors(doc, {0: False, 2: False})
    with pytest.raises(InputError, match="both metaphors and literal"):
        calibrate(nlp, [doc])
    gold.set_metaphors(doc, {0: False, 1: True, 2: False, 3: False})
    learnt = calibrate(nlp, [doc] * 20)
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert loaded.get_pipe("metaphor_detector").threshold == learnt["threshold"]
    assert loaded(doc.text)[1]._.metaphor_score == pytest.approx(21 / 22, abs=0.05)
    assert loaded.get_pipe("metaphor_detector").version == nlp.get_pipe("metaphor_detector").version
    assert ", calibrated " in loaded.get_pipe("metaphor_detector").version

    gold.set_metaphors(doc, {0: True, 1: False, 2: True, 3: True})
    with pytest.raises(InputError, match="reversed"):
        calibrate(nlp, [doc] * 20)


def test_a_shared_threshold_suits_every_corpus():
    truth = np.array([0, 1])
    corpora = [(np.array([0.1, 0.8]), truth), (np.array([0.2, 0.4]), truth)]
    assert shared_threshold(corpora) == pytest.approx(0.3, abs=0.011)
