"""What a labelled sample says about the model, and about the true density."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_DRAWS = 20_000
Floats = NDArray[np.float64]


class Stratum(NamedTuple):
    """The flagged or the unflagged words of one group."""

    size: int
    labelled: int
    metaphors: int  # Among the labelled.


class SampledGroup(NamedTuple):
    words: int
    flagged: Stratum
    unflagged: Stratum


class Estimate(NamedTuple):
    """A value and its 95% interval. NaN where it is undefined."""

    value: float
    low: float
    high: float


class Estimates(NamedTuple):
    labelled: int
    model_density: float
    density: Estimate
    precision: Estimate
    recall: Estimate
    kappa: Estimate


def estimate(groups: Sequence[SampledGroup]) -> Estimates:
    """Findings for `groups` taken together, each stratum weighted by its size.

    Intervals join each stratum's exact (Clopper-Pearson) distribution by simulation, so they hold
    when a sample has few missed metaphors, or none.
    """
    random = np.random.default_rng(0)
    hits = _true_counts([group.flagged for group in groups], random)
    misses = _true_counts([group.unflagged for group in groups], random)
    words = sum(group.words for group in groups)
    flagged = np.float64(sum(group.flagged.size for group in groups))
    unflagged = np.float64(sum(group.unflagged.size for group in groups))
    # Recall and kappa fall as misses rise, so their low end takes the high count of misses.
    opposed = misses[[0, 2, 1]]
    with np.errstate(invalid="ignore", divide="ignore"):
        total, true = flagged + unflagged, hits + opposed
        agreement = (hits + unflagged - opposed) / total
        chance = (flagged * true + unflagged * (total - true)) / total**2
        return Estimates(
            labelled=sum(group.flagged.labelled + group.unflagged.labelled for group in groups),
            model_density=float(flagged / words),
            density=_summarise((hits + misses) / words),
            precision=_summarise(hits / flagged),
            recall=_summarise(hits / true),
            kappa=_summarise((agreement - chance) / (1 - chance)),
        )


def _true_counts(strata: Sequence[Stratum], random: np.random.Generator) -> Floats:
    """Three rows of draws of how many metaphors the strata hold: best guess, low and high."""
    counts = np.zeros((3, _DRAWS))
    # An exact bound supposes one more word against it. The strata share that one word.
    doubt = 1 / len(strata)
    for size, labelled, found in strata:
        if not size:
            continue
        unseen, literal = size - labelled, labelled - found
        low = random.beta(found, literal + doubt, _DRAWS) if found else 0.0
        high = random.beta(found + doubt, literal, _DRAWS) if literal else 1.0
        counts[0] += size * found / labelled
        counts[1] += found + random.binomial(unseen, low)
        counts[2] += found + random.binomial(unseen, high)
    return counts


def _summarise(draws: Floats) -> Estimate:
    value, low, high = draws[0, 0], np.quantile(draws[1], 0.025), np.quantile(draws[2], 0.975)
    return Estimate(float(value), float(min(low, value)), float(max(high, value)))
