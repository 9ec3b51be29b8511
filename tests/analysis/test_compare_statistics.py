import math
import statistics

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_metaphor.analysis.comparing.statistics import (
    interval,
    log_likelihood,
    log_ratio,
    poisson_interval,
)

# Student's t at 97.5% by degrees of freedom, as tables give it.
T = {4: 2.776445, 5: 2.570582, 6: 2.446912, 7: 2.364624, 8: 2.306004, 9: 2.262157}
units = st.lists(st.tuples(st.integers(0, 40), st.integers(40, 5_000)), min_size=5, max_size=10)


def test_equal_documents_give_the_textbook_interval_of_a_mean():
    # scipy.stats.ttest_1samp([12, 15, 9, 20, 14], 0).confidence_interval()
    assert interval([12, 15, 9, 20, 14], [10_000] * 5) == pytest.approx((8.9563, 19.0437), abs=2e-3)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(units.filter(lambda units: any(count for count, _ in units)))
def test_the_interval_is_the_jackknife_or_wider(units):
    counts, words = zip(*units, strict=True)
    n, rate = len(units), 1e4 * sum(counts) / sum(words)
    without = [1e4 * (sum(counts) - count) / (sum(words) - size) for count, size in units]
    margin = T[n - 1] * math.sqrt((n - 1) * statistics.pvariance(without))
    low, high = (1e4 * end / sum(words) for end in poisson_interval(sum(counts)))
    expected = (max(min(rate - margin, low), 0), min(max(rate + margin, high), 1e4))
    assert interval(counts, words) == pytest.approx(expected, abs=margin / 1_000 + 1e-3)


def test_no_hits_give_the_poisson_bound():
    assert interval([0] * 5, [2_000] * 5) == pytest.approx((0, -math.log(0.025)), abs=1e-3)


@pytest.mark.parametrize(
    ("count", "expected"),
    [  # scipy.stats.chi2.ppf([0.025, 0.975], [2 * count, 2 * count + 2]) / 2
        (1, (0.025318, 5.571643)),
        (10, (4.795389, 18.390356)),
        (1_000_000, (998040.98, 1001961.91)),
    ],
)
def test_the_exact_poisson_interval(count, expected):
    assert poisson_interval(count) == pytest.approx(expected, rel=1e-6, abs=1e-6)


@pytest.mark.parametrize("expected", [1, 3, 4, 5, 20])
def test_intervals_cover_rare_items(expected):
    random, words = np.random.default_rng(0), [1_000] * 10
    found = [interval(random.poisson(expected / 10, 10), words) for _ in range(1_000)]
    assert sum(low <= expected <= high for low, high in found) >= 950


def test_documents_without_words_are_no_units():
    assert interval([1, 2, 3, 4, 0], [50, 50, 50, 50, 0]) is None


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [  # scipy.stats.power_divergence(observed, expected, lambda_="log-likelihood")
        ((52, 50_000, 57, 75_000), 2.65171),
        ((10, 1_000, 0, 3_000), 27.72589),
        ((5, 1_000, 15, 3_000), 0),
    ],
)
def test_log_likelihood(sizes, expected):
    assert log_likelihood(*sizes) == pytest.approx(expected, abs=1e-4)
    assert log_likelihood(*sizes[2:], *sizes[:2]) == pytest.approx(expected, abs=1e-4)


def test_each_point_of_log_ratio_doubles_the_rate():
    assert log_ratio(40, 1_000, 20, 2_000) == 2
    assert log_ratio(0, 1_000, 4, 1_000) == -3


def test_no_hits_are_never_overuse():
    assert log_ratio(0, 10, 4, 1_000) == log_ratio(4, 1_000, 0, 10) == 0
