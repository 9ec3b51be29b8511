import json
import sys

import pytest
import spacy
from spacy.training import Corpus

from spacy_metaphor.cli.convert import convert
from spacy_metaphor.cli.evaluate import evaluate
from spacy_metaphor.errors import InputError
from spacy_metaphor.evaluation.suite import Suite

from ..corpora.sample_assets import write_assets
from .word_list import word_list_pipeline

# The sample test text's metaphors are "attacked", "rock-solid" and "upto", among 21 tokens.
SCORES = {
    "attacked": (0.9, 0.0),
    "rock": (0.7, 0.2),
    "solid": (0.1, 0.6),
    "said": (0.8, 0.0),
    "upto": (0.2, -0.9),
    "flooded": (0.9, 0.0),
}
MWES = [(["called", "off"], "VID"), (["gave", "up"], "VPC.full"), (["bus", "left"], "VID")]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    convert(assets=write_assets(folder / "assets"), output=folder, folds=2, verify=False)
    return folder


@pytest.fixture(scope="module")
def results(corpus):
    return Suite(word_list_pipeline(SCORES, MWES), corpus, "test").run()


def pick(scores, *keys):
    return pytest.approx([scores[key] for key in keys], abs=1e-5)


def test_a_split_word_takes_its_mean_score_and_every_token_counts(results):
    report = results["metaphors"]["vua18"]
    assert pick(report["all"], "tokens", "p", "r", "accuracy") == [21, 1 / 2, 1 / 3, 18 / 21]
    assert pick(report["baseline"], "p", "r") == [3 / 21, 1]
    assert report["by_genre"] == {"academic": report["all"]}
    assert pick(report["by_pos"]["VERB"], "tokens", "p", "r") == [3, 1 / 2, 1]
    # Intervals draw whole Docs, so only they depend on how the text is cut.
    assert results["metaphors"]["vua18-sentences"] | {"intervals": report["intervals"]} == report


def test_seen_lemmas_are_those_labelled_in_training(results):
    # "the" twice, "said", a comma and two full stops.
    assert pick(results["metaphors"]["vua18"]["by_lemma"]["seen"], "tokens", "metaphors") == [6, 0]


def test_calibration_among_notable_scores(results):
    error = results["metaphors"]["vua18"]["calibration_error"]
    gaps = 0.1 + 0.6 + 0.8 + 0.8
    assert pick(error, "all", "notable") == [gaps / 21, gaps / 4]


def test_novelty_is_ranked_on_words_that_were_not_flagged_too(results):
    novelty = results["metaphors"]["vua18"]["novelty"]
    assert pick(novelty, "tokens", "spearman") == [3, 1]
    assert novelty["recall"] == {"worn": {"count": 2, "r": 0.5}, "fresh": {"count": 1, "r": 0}}


def test_vua_verb_is_counted_both_ways(results):
    report = results["metaphors"]["vua-verb"]
    assert pick(report["all"], "tokens", "p") == [3, 1 / 2]
    assert pick(report["with_repeats"], "tokens", "p") == [4, 1 / 3]


def test_only_the_labelled_verb_counts_zero_shot(results):
    assert pick(results["metaphors"]["mohx"]["all"], "tokens", "p", "r") == [8, 2 / 3, 2 / 5]


def test_an_mwe_is_found_whatever_its_category(results):
    report = results["mwes"]["parseme"]
    assert pick(report, "count", "p", "r") == [5, 2 / 3, 2 / 5]
    assert report["by_category"]["VPC.full"] == {"count": 2, "r": 1}
    assert report["by_expression"] == {
        "seen": {"count": 4, "r": 0.25},
        "unseen": {"count": 1, "r": 1},
    }


@pytest.mark.parametrize("settings", [{}, {"threshold": 0.15}, {"content_words_only": True}])
def test_scores_equal_those_of_nlp_pipe(corpus, settings):
    nlp = word_list_pipeline(SCORES | {"or": (0.9, 0.0)}, **settings)
    ours = Suite(nlp, corpus, "test").run(["vua18"])["metaphors"]["vua18"]["all"]
    theirs = nlp.evaluate(Corpus(corpus / "vua18/test.spacy")(nlp))
    assert pick(ours, *"prf") == [theirs[f"spans_metaphor_{key}"] for key in "prf"]


def test_dev_reads_no_test_data(corpus):
    suite = Suite(word_list_pipeline({"swallowed": (0.9,)}), corpus, "dev")
    results = suite.run()
    assert list(results["metaphors"]) == [
        "vua18",
        "vua18-sentences",
        "vua-verb",
        "vua-verb-sentences",
    ]
    assert results["metaphors"]["vua18"]["all"]["f"] == pytest.approx(1)
    assert results["metaphors"]["vua18"]["novelty"]["spearman"] is None
    with pytest.raises(InputError, match="mohx has no dev set"):
        suite.run(["mohx"])


@pytest.mark.parametrize(
    ("name", "message"),
    [("vua99", "no corpus 'vua99'"), ("none.spacy", "is missing"), ("parseme", "no gold labels")],
)
def test_a_corpus_that_cannot_be_scored_is_named(corpus, name, message):
    with pytest.raises(InputError, match=message):
        Suite(word_list_pipeline(SCORES), corpus, "test").run([name])


def test_a_pipeline_with_neither_pipe_is_refused(corpus):
    with pytest.raises(InputError, match="neither"):
        Suite(spacy.blank("en"), corpus, "test")


def test_the_command_prints_and_saves_the_tables(corpus, results, tmp_path, capsys):
    word_list_pipeline(SCORES, MWES).to_disk(tmp_path / "model")
    evaluate(str(tmp_path / "model"), corpus=corpus, output=tmp_path / "new/scores.json")
    saved = json.loads((tmp_path / "new/scores.json").read_text())
    assert saved["metaphors"]["vua18"]["all"] == pytest.approx(results["metaphors"]["vua18"]["all"])
    printed = " ".join(capsys.readouterr().out.split())
    assert "all tokens 21 50.0 33.3 40.0 85.7" in printed
    assert "all MWEs 5 66.7 40.0 50.0" in printed


def test_the_bundled_model_is_evaluated_without_wordfreq(corpus, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    evaluate("bundled", ["vua18"], corpus=corpus)
    assert "word frequency alone: needs the [train] extra" in capsys.readouterr().out
