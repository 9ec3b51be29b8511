import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.evaluation.folds import format_summary, summarise_folds
from spacy_metaphor.evaluation.metrics import calibration_error, classification_scores, spearman


def scores(flagged, truth):
    return classification_scores(np.array(flagged, dtype=bool), np.array(truth, dtype=bool))


def test_classification_scores():
    expected = {"p": 1 / 3, "r": 1 / 2, "f": 0.4, "accuracy": 0.5, "macro_f": (0.4 + 4 / 7) / 2}
    expected |= {"tokens": 6, "metaphors": 2, "count_ratio": 1.5}
    assert scores([1, 1, 1, 0, 0, 0], [1, 0, 0, 1, 0, 0]) == pytest.approx(expected)


def test_calibration_errors_cancel_only_inside_a_bin():
    truth = np.array([True, False, True, False])
    # The last two share the top bin: |0.94 + 1 - 1| there, and 0.9 and 0.5 in the others.
    assert calibration_error(np.array([0.1, 0.5, 0.94, 1]), truth) == pytest.approx(2.34 / 4)
    assert calibration_error(np.full(4, 0.5), truth) == 0


def test_spearman_gives_ties_their_mean_rank():
    # Ranks 1, 2.5, 2.5, 4 against 1, 3, 2, 4.
    assert spearman(np.array([1, 5, 5, 9]), np.array([0, 2, 1, 3])) == pytest.approx(0.9**0.5)
    assert spearman(np.full(3, np.nan), np.arange(3)) is None


@given(st.lists(st.integers(-5, 5)).filter(lambda values: len(set(values)) > 1))
def test_spearman_sees_only_order(values):
    values = np.array(values)
    assert spearman(values, np.exp(values)) == pytest.approx(1)
    assert spearman(values, -(values**3)) == pytest.approx(-1)


def test_the_headline_is_the_last_epoch_and_not_the_best():
    right, wrong, baseline = (scores(flags, [1, 0]) for flags in ([1, 0], [0, 1], [1, 1]))
    summary = summarise_folds(
        [{"epochs": epochs, "baseline": baseline} for epochs in ([right, wrong], [wrong, right])]
    )
    assert summary["last_epoch"]["f"] == pytest.approx({"mean": 0.5, "sd": 0.5**0.5})
    assert summary["best_epoch_on_test"]["f"] == pytest.approx({"mean": 1, "sd": 0})
    assert "chosen on test data 100.0 ± 0.0" in " ".join(format_summary(summary).split())
