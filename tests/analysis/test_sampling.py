from pathlib import Path

import numpy as np
import pytest

from spacy_metaphor.analysis import check_sample
from spacy_metaphor.analysis.estimates import SampledGroup, Stratum, estimate

pytestmark = pytest.mark.usefixtures("rigged")

# By this user's lights "in" is literal, and the model misses "path".
TRUTH = {"flooded", "soared", "path"}


@pytest.fixture
def draw(run, put):
    red = [f"Letters flooded in on day {n},red" for n in range(10)]
    blue = [f"Prices soared along path {n},blue" for n in range(10)]
    blue[-1] = blue[-1].replace("blue", "Blue ")
    put("posts.csv", "\n".join(["text,party", *red, *blue]))
    return lambda name, *more: run("sample", "posts.csv", "-o", name, "--group-by", "Party", *more)


@pytest.fixture
def label(rows, save_rows):
    def label(path):
        table = [row | {"label": int(row["word"] in TRUTH)} for row in rows(path)]
        save_rows(path, sorted(table, key=lambda row: row["word"]), "cp1252", ";")

    return label


def test_the_sample_is_seeded_and_blind(draw, rows):
    for name, seed in (("a.csv", 1), ("b.csv", 1), ("c.csv", 2)):
        draw(name, "--size", 4, "--seed", seed)
    table = rows("a.csv")
    assert table == rows("b.csv") != rows("c.csv")
    assert list(table[0]) == ["item", "left", "word", "right", "label"]
    assert {row["label"] for row in table} == {""}
    flagged = [row["word"] in ("flooded", "in", "soared") for row in table]
    assert (len(table), sum(flagged)) == (16, 8) and flagged != sorted(flagged)


def test_labelling_every_word_gives_the_exact_figures(draw, label, run):
    draw("a.csv")
    label("a.csv")
    found = check_sample("a.csv")
    assert found["red"].model_density == pytest.approx(2 / 6)
    assert found["red"].density == pytest.approx([1 / 6] * 3)
    assert found["red"].precision == pytest.approx([0.5] * 3)
    assert found["blue"].recall == pytest.approx([0.5] * 3)
    assert found["(all)"].kappa == pytest.approx([13 / 24] * 3)
    assert "corrected density  40.0% (40.0% to 40.0%)" in run("check", "a.csv").out


def test_content_words_only_samples_no_others(draw, rows):
    draw("a.csv", "--content-words-only")
    assert not {"in", "on", "along"} & {row["word"] for row in rows("a.csv")}


def test_mistakes_are_named(draw, label, run, rows, save_rows):
    draw("a.csv")
    assert "too few rows have a label" in run("check", "a.csv").err
    label("a.csv")
    labelled = Path("a.csv").read_bytes()
    assert "a.csv exists" in draw("a.csv").err and Path("a.csv").read_bytes() == labelled
    Path("a.csv").rename("renamed.csv")
    assert "--key" in run("check", "renamed.csv").err
    assert not run("check", "renamed.csv", "--key", "a.key.json").failed
    draw("b.csv", "--seed", 5)
    assert "not those of its key" in run("check", "renamed.csv", "--key", "b.key.json").err
    save_rows("b.csv", [row | {"label": "maybe"} for row in rows("b.csv")])
    assert 'item 1 has the label "maybe"' in run("check", "b.csv").err


def test_strata_are_weighted_by_size():
    found = estimate([SampledGroup(10_000, Stratum(1_000, 100, 80), Stratum(9_000, 100, 2))])
    assert found.density.value == pytest.approx(0.098)
    assert found.recall.value == pytest.approx(800 / 980)
    # The exact binomial interval for 80 of 100 is 0.708 to 0.873.
    assert found.precision == pytest.approx((0.8, 0.712, 0.871), abs=0.005)


def test_intervals_cover_the_truth_when_misses_are_rare():
    random = np.random.default_rng(0)
    covered = 0
    for _ in range(100):
        hits, misses = random.hypergeometric(800, 200, 50), random.hypergeometric(180, 8_820, 50)
        group = SampledGroup(10_000, Stratum(1_000, 50, hits), Stratum(9_000, 50, misses))
        density = estimate([group]).density
        covered += density.low <= 0.098 <= density.high
    assert covered >= 93
