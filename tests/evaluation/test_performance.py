"""The scores in a packaged pipeline's README."""

import pytest
import spacy
from spacy.cli.package import generate_readme

from spacy_metaphor.cli.calibrate import calibrate
from spacy_metaphor.components import gold
from spacy_metaphor.corpora.docbin import write_docs
from spacy_metaphor.evaluation.performance import exported_scores, record_scores, score_pipeline
from spacy_metaphor.evaluation.predictions import make_examples
from spacy_metaphor.pipelines import bundle_of, save_exported

from .word_list import word_list_pipeline

# Too timid to flag a word until it is calibrated.
SCORES = {"soared": (0.3,), "burst": (0.25,), "rose": (0.01,), "rock": (0.3,), "solid": (0.2,)}
SENTENCES = [("soared", True)] * 5 + [("rock-solid", True), ("burst", False), ("rose", True)]
SENTENCES += [("rose", False)] * 12


@pytest.fixture
def dev():
    vocab = spacy.blank("en").vocab
    docs = [spacy.tokens.Doc(vocab, ["It", word]) for word, _ in SENTENCES]
    for doc, (_, label) in zip(docs, SENTENCES, strict=True):
        gold.set_metaphors(doc, {1: label})
    return docs


@pytest.fixture
def calibrated(dev, tmp_path):
    nlp = word_list_pipeline(SCORES)
    nlp.meta["notes"] = "Trained on memos."
    nlp.meta["performance"] = {"spans_metaphor_f": 0.1, "tok2vec_loss": 52.0, "ents_f": 0.5}
    nlp.to_disk(tmp_path / "model")
    write_docs(tmp_path / "memos/dev.spacy", dev)
    for quick in (True, False):
        model = tmp_path / "model"
        calibrate(model, [tmp_path / "memos/dev.spacy"], model, quick=quick)
    return spacy.load(tmp_path / "model")


def test_calibration_leaves_the_scores_that_spacy_evaluate_gives(calibrated, dev):
    shown, measured = (
        calibrated.meta["performance"],
        calibrated.evaluate(make_examples(calibrated, dev)),
    )
    assert shown.pop("ents_f") == 0.5
    assert shown == pytest.approx({name: measured[name] for name in shown})
    readme = generate_readme(calibrated.meta)
    assert "| `SPANS_METAPHOR_F` | 85.71 |" in readme and "LOSS" not in readme
    assert "Trained on memos.\n\nThe metaphor scores were measured on memos/dev.spacy" in readme
    assert readme.count("measured on") == 1


def test_an_export_keeps_them_and_says_that_they_predate_it(calibrated, nlp, tmp_path):
    save_exported(bundle_of(nlp), tmp_path / "int8", exported_scores(calibrated))
    readme = generate_readme(spacy.util.load_meta(tmp_path / "int8/meta.json"))
    assert "| `SPANS_METAPHOR_F` | 85.71 |" in readme and "ENTS_F" not in readme
    assert "before the weights were rounded to int8" in readme


def test_held_out_scores(dev):
    nlp = word_list_pipeline(SCORES, threshold=0.28)
    record_scores(nlp, score_pipeline(nlp, dev), "20 documents that training held out")
    assert nlp.meta["performance"]["spans_metaphor_r"] == pytest.approx(5 / 7)
    assert "20 documents that training held out" in nlp.meta["notes"]
