import subprocess
import sys

import pytest
import spacy
from spacy.training import Example
from spacy.util import load_config_from_str, load_model_from_config

from spacy_metaphor.components import gold
from spacy_metaphor.runtime import bundle, encoder

CNN = {"@architectures": "spacy.HashEmbedCNN.v2", "width": 16, "depth": 1, "embed_size": 100}
CNN |= {"window_size": 1, "maxout_pieces": 2, "subword_features": True, "pretrained_vectors": None}
LINEAR = {"@architectures": "spacy_metaphor.Linear.v1", "tok2vec": CNN}


@pytest.fixture(scope="module")
def saved(pipeline, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    pipeline.to_disk(folder)
    return folder


def test_a_saved_pipeline_gives_the_same_results(saved, sentence, doc, findings):
    assert findings(spacy.load(saved)(sentence)) == findings(doc)


def test_bytes_give_the_same_results(pipeline, sentence, doc, findings):
    copy = load_model_from_config(pipeline.config).from_bytes(pipeline.to_bytes())
    assert findings(copy(sentence)) == findings(doc)


def test_loading_needs_neither_the_encoder_nor_the_bundle(
    saved, sentence, doc, findings, monkeypatch
):
    monkeypatch.setattr(bundle, "SHIPPED", saved / "missing")
    config = saved / "config.cfg"
    config.write_text(config.read_text().replace("tiny_encoder", "missing_encoder"))
    assert findings(spacy.load(saved)(sentence)) == findings(doc)


def test_settings_can_be_overridden_on_loading(saved, sentence):
    settings = {"threshold": 0.0, "content_words_only": True, "spans_key": "found"}
    nlp = spacy.load(saved, config={"components": {"metaphor_detector": settings}})
    doc = nlp(sentence)
    found = [span.text for span in doc.spans["found"]]
    assert {"office", "launch"} < set(found) and "the" not in found


def test_sourced_and_frozen_pipes_stay_as_they_are(saved, sentence, doc, findings):
    source = spacy.load(saved)
    nlp = spacy.blank("en")
    for name in source.pipe_names:
        nlp.add_pipe(name, source=source)
    nlp.add_pipe("textcat_multilabel")
    examples = [Example.from_dict(nlp.make_doc(sentence), {"cats": {"NEWS": 1.0}})]
    with nlp.select_pipes(disable=source.pipe_names):
        nlp.initialize(lambda: examples)
    nlp.update(examples, exclude=source.pipe_names, annotates=source.pipe_names)
    assert findings(nlp(sentence)) == findings(doc)


def test_initialize_leaves_the_bundle_working(nlp, sentence, findings):
    fresh = load_model_from_config(nlp.config)
    fresh.initialize()
    assert findings(fresh(sentence)) == findings(nlp(sentence))


def test_assemble(nlp, sentence, findings, tmp_path):
    load_config_from_str(nlp.config.to_str()).to_disk(tmp_path / "config.cfg")
    command = [sys.executable, "-m", "spacy", "assemble", "config.cfg", "assembled"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert findings(spacy.load(tmp_path / "assembled")(sentence)) == findings(nlp(sentence))


def test_both_pipes_share_one_pass_even_after_loading(nlp, sentence, tmp_path, monkeypatch):
    nlp.to_disk(tmp_path)
    passes, make = [], encoder.EncoderPass
    monkeypatch.setattr(encoder, "EncoderPass", lambda *given: passes.append(1) or make(*given))
    list(spacy.load(tmp_path).pipe([sentence] * 3))
    assert len(passes) == 1


def test_an_interrupted_batch_can_be_run_again(nlp, sentence, findings):
    docs = [nlp.make_doc(sentence) for _ in range(20)]
    with pytest.raises(KeyboardInterrupt), nlp.get_pipe("mwe_tagger").read(docs):
        raise KeyboardInterrupt
    assert [findings(doc) for doc in nlp.pipe(docs)] == [findings(nlp(sentence))] * 20


@pytest.mark.parametrize("factory", ["metaphor_detector", "mwe_tagger"])
class TestMistakes:
    def test_another_language(self, factory):
        nlp = spacy.blank("de")
        nlp.add_pipe(factory)
        with pytest.raises(ValueError, match=r'"en" only.*"de"'):
            nlp("Die Preise stiegen.")

    def test_no_threads(self, factory):
        with pytest.raises(ValueError, match="threads must be 1 or more"):
            spacy.blank("en").add_pipe(factory, config={"threads": 0})

    def test_an_untrained_architecture(self, factory, sentence):
        nlp = spacy.blank("en")
        nlp.add_pipe(factory, config={"model": LINEAR})
        with pytest.raises(ValueError, match="no weights yet"):
            nlp(sentence)

    def test_a_corpus_with_no_gold(self, factory, sentence):
        nlp = spacy.blank("en")
        nlp.add_pipe(factory, config={"model": LINEAR})
        with pytest.raises(ValueError, match="no gold"):
            nlp.initialize(lambda: [Example.from_dict(nlp.make_doc(sentence), {})])

    def test_training_the_bundle(self, factory, sentence):
        nlp = spacy.blank("en")
        nlp.add_pipe(factory)
        reference = nlp.make_doc(sentence)
        gold.set_metaphors(reference, {1: True})
        with pytest.raises(ValueError, match=r"student\.cfg.*\[train\]"):
            nlp.update([Example(nlp.make_doc(sentence), reference)])

    def test_training_without_the_extra(self, factory, monkeypatch):
        monkeypatch.setitem(sys.modules, "transformers", None)
        tok2vec = {"@architectures": "spacy_metaphor.Encoder.v1", "name": "any"}
        with pytest.raises(ValueError, match=r"needs transformers.*\[train\]"):
            spacy.blank("en").add_pipe(factory, config={"model": LINEAR | {"tok2vec": tok2vec}})

    @pytest.mark.parametrize("damage", ["cut short", "one byte"])
    def test_damaged_weights(self, factory, pipeline, tmp_path, damage):
        pipeline.to_disk(tmp_path)
        file = next(tmp_path.glob("*/*.zip"), tmp_path / factory / "model")
        data = bytearray(file.read_bytes())
        middle = len(data) * 3 // 4
        data[middle] ^= 1
        file.write_bytes(data[:middle] if damage == "cut short" else data)
        with pytest.raises(ValueError, match="damaged"):
            spacy.load(tmp_path)


@pytest.mark.parametrize("threshold", [-0.1, 50.0, "0.5"])
def test_a_threshold_out_of_range(threshold):
    with pytest.raises(ValueError, match="from 0 to 1"):
        spacy.blank("en").add_pipe("metaphor_detector", config={"threshold": threshold})
