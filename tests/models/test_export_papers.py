"""An exported MisNet, GCN or linear head scores as the trained one does."""

import io
import shutil
from pathlib import Path

import numpy as np
import pytest
import spacy
import srsly
from spacy.training.loop import train
from typer.testing import CliRunner

import spacy_metaphor
from spacy_metaphor.cli import train as train_command  # noqa: F401
from spacy_metaphor.cli.app import app
from spacy_metaphor.cli.export import export
from spacy_metaphor.corpora.docbin import read_docs, write_docs
from spacy_metaphor.errors import InputError
from spacy_metaphor.models.shim import TorchShim
from spacy_metaphor.training import export_papers

from .corpus import SENTENCES, initialize, scores

MODEL = "components.metaphor_detector.model"
TAGGING = ["tok2vec", "tagger", "attribute_ruler"]
RUNS = {
    "misnet": ("misnet-single-pass", {f"{MODEL}.feature_embeddings": True}, TAGGING),
    "gcn": ("mwe-gcn", {}, ["tok2vec", "parser", "mwe_tagger"]),
    "gcn-alone": ("mwe-gcn", {"vars.mwes": False}, ["tok2vec", "parser"]),
    "teacher": ("teacher", {}, []),
}
TEXTS = [
    "Floods drained the towns, and doubt is flooding her mind. She gave up.",
    "He drains it. " * 30 + "\n\nTown swallowed them.",
    "Go",
    "",
]


def trained(name, corpus, encoder, folder, **overrides):
    nlp = initialize(name, corpus, encoder, **overrides)
    train(nlp, stdout=io.StringIO())
    nlp.get_pipe("metaphor_detector").cfg.update(scale=0.7, shift=0.5, threshold=0.35)
    nlp.to_disk(folder)
    return nlp


def shims_of(nlp):
    models = (pipe.model for _, pipe in nlp.pipeline if hasattr(pipe, "model"))
    return [shim for model in models for node in model.walk() for shim in node.shims]


def all_scores(nlp, texts=TEXTS):
    return np.concatenate([scores(doc) for doc in nlp.pipe(texts)])


@pytest.mark.parametrize("run", RUNS)
def test_the_export_follows_the_trained_model(run, corpus, tiny_encoder, tmp_path, capsys):
    name, overrides, kept = RUNS[run]
    overrides = overrides | {"components.metaphor_detector.spans_key": "found"}
    nlp = trained(name, corpus, tiny_encoder, tmp_path / "torch", **overrides)
    export(tmp_path / "torch", tmp_path / "fast")
    assert "approximation" not in capsys.readouterr().out

    fast = spacy.load(tmp_path / "fast")
    assert fast.component_names == [*kept, "metaphor_detector"]
    expected = all_scores(nlp)
    assert expected[expected > 0].std() > 0.05
    np.testing.assert_allclose(all_scores(fast), expected, atol=0.02)
    detector = fast.get_pipe("metaphor_detector")
    assert not any(isinstance(shim, TorchShim) for shim in shims_of(fast))
    assert detector.runtime and detector.spans_key == "found"
    assert detector.threshold == pytest.approx(0.35)

    if run == "misnet":
        before, after = (spacy_metaphor.explain(each(TEXTS[0])[1]).shares for each in (nlp, fast))
        assert after.basic_usage == before.basic_usage == "Please drain this tank"
        assert after[:4] == pytest.approx(before[:4], abs=0.05)
        with pytest.raises(InputError, match="can't hold this model's tok2vec, tagger"):
            export(tmp_path / "torch", tmp_path / "fast.zip")
        command = f"train {corpus}/gold.spacy --model {tmp_path}/fast -o {tmp_path}/tuned"
        with pytest.raises(InputError, match="can't be fine-tuned"):
            CliRunner().invoke(app, command.split(), catch_exceptions=False)


def test_a_sample_frees_misnet_from_its_tagger(corpus, tiny_encoder, tmp_path, monkeypatch):
    nlp = trained("misnet-single-pass", corpus, tiny_encoder, tmp_path / "torch")
    texts = [text for text in SENTENCES if text != "The river flooded the barn."]
    write_docs(tmp_path / "sample.spacy", spacy.blank("en").pipe(texts * 20))
    export(tmp_path / "torch", tmp_path / "too-few", sample=tmp_path / "sample.spacy")
    assert "tagger" in spacy.load(tmp_path / "too-few").pipe_names

    monkeypatch.setattr(export_papers, "_LEAST_CHECKED_WORDS", 50)
    export(tmp_path / "torch", tmp_path / "fast", sample=tmp_path / "sample.spacy")
    fast = spacy.load(tmp_path / "fast")
    assert fast.component_names == ["metaphor_detector"]
    assert [t._.word_class for t in fast("She drained the pasta")] == [
        "OTHER",
        "VERB",
        "OTHER",
        "NOUN",
    ]
    np.testing.assert_allclose(all_scores(fast, texts), all_scores(nlp, texts), atol=0.05)


def test_an_earlier_misnet_is_approximated_and_says_so(corpus, tiny_encoder, tmp_path, capsys):
    nlp = trained("misnet", corpus, tiny_encoder, tmp_path / "torch", **{f"{MODEL}.window": 160})
    export(tmp_path / "torch", tmp_path / "fast")
    assert "approximation" in capsys.readouterr().out
    fast = spacy.load(tmp_path / "fast")
    assert fast.component_names == [*TAGGING, "metaphor_detector"]
    # Function words, and the lexicon's in their dictionary form, are read as in training.
    listed = ["They flood the town."]
    np.testing.assert_allclose(all_scores(fast, listed), all_scores(nlp, listed), atol=0.02)
    assert np.abs(all_scores(fast) - all_scores(nlp)).mean() < 0.1


@pytest.mark.parametrize(
    ("name", "overrides", "message"),
    [
        ("misnet", {}, "as published"),
        ("misnet-single-pass", {f"{MODEL}.layers": [1, -1]}, r"layers = \[-1\]"),
        ("bert", {f"{MODEL}.tok2vec": "${encoders.transformers}"}, "Encoder.v1"),
    ],
)
def test_what_cannot_be_exported(name, overrides, message, corpus, tiny_encoder):
    with pytest.raises(InputError, match=message):
        export_papers.export_pipes(initialize(name, corpus, tiny_encoder, **overrides))


def test_export_never_replaces_its_source_nor_exports_twice(nlp, tmp_path):
    with pytest.raises(InputError, match="would replace"):
        export(tmp_path, tmp_path)
    with pytest.raises(InputError, match="no trained metaphor_detector"):
        export_papers.export_pipes(nlp)


def test_a_stored_gcn_is_exported_with_its_trained_mwe_tagger(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "stored/version-1.zip", tmp_path)
    export(tmp_path / "gcn", tmp_path / "fast")
    fast = spacy.load(tmp_path / "fast")
    assert all(pipe.runtime for _, pipe in fast.pipeline)
    doc = fast(read_docs(tmp_path / "gold.spacy", fast.vocab)[0])
    expected = srsly.read_json(tmp_path / "expected.json")["gcn"]
    assert scores(doc) == pytest.approx(expected["scores"], abs=0.02)
    assert [mwe.text for mwe in doc._.mwes] == expected["mwes"]
