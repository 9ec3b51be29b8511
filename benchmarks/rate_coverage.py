"""How often the 95% intervals of `spacy-metaphor compare` cover the true rate, by simulation.

    python benchmarks/rate_coverage.py

Documents differ in length. In the bursty rows each has a rate of its own, from a gamma distribution
whose standard deviation equals its mean.
"""

import numpy as np

from spacy_metaphor.analysis.comparing.statistics import PER, interval

EXPECTED = (1, 3, 5, 10, 30, 100)
SAMPLES = 4_000


def coverage(documents: int, expected: int, is_bursty: bool) -> float:
    random, covered = np.random.default_rng(0), 0
    words = (2_000 * random.lognormal(0, 0.5, documents)).astype(int)
    rate = expected / words.sum()
    for _ in range(SAMPLES):
        rates = rate * (random.gamma(1, 1, documents) if is_bursty else 1)
        low, high = interval(random.poisson(rates * words), words)
        covered += low <= PER * rate <= high
    return covered / SAMPLES


def main() -> None:
    print(f"| Expected hits | {' | '.join(map(str, EXPECTED))} |\n|---{'|---' * len(EXPECTED)}|")
    for kind in ("even", "bursty"):
        for documents in (5, 50):
            cells = (f"{coverage(documents, each, kind == 'bursty'):.1%}" for each in EXPECTED)
            print(f"| {documents} {kind} documents | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
