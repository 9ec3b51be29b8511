from pathlib import Path

import pytest
import spacy
from spacy.language import Language
from spacy.util import load_config_from_str
from typer.testing import CliRunner

from spacy_metaphor.cli import crossval  # noqa: F401
from spacy_metaphor.cli.app import app
from spacy_metaphor.corpora.docbin import write_docs
from spacy_metaphor.corpora.reference import CorpusWord, Sentence, make_doc
from spacy_metaphor.corpora.subsets import split_folds
from spacy_metaphor.errors import InputError
from spacy_metaphor.training.crossval import CrossValidation

CONFIG = """
[paths]
train = null
dev = null

[nlp]
lang = "en"
pipeline = ["counter", "metaphor_detector"]

[components]

[components.counter]
factory = "tests_counter"

[components.metaphor_detector]
factory = "metaphor_detector"

[components.metaphor_detector.model]
@architectures = "spacy_metaphor.Linear.v1"

[components.metaphor_detector.model.tok2vec]
@architectures = "spacy.HashEmbedCNN.v2"
width = 32
depth = 1
embed_size = 500
window_size = 1
maxout_pieces = 2
subword_features = false
pretrained_vectors = false

[training]
seed = 0
gpu_allocator = null
dropout = 0.0
frozen_components = ["counter"]
annotating_components = ["counter"]

[training.batcher]
@batchers = "spacy.batch_by_sequence.v1"
size = 4

[training.optimizer]
@optimizers = "Adam.v1"
learn_rate = 0.01
"""
COUNTED = []


@Language.component("tests_counter")
def count(doc):
    COUNTED.append(doc.text)
    return doc


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """A corpus in which the verb alone gives the label away."""
    folder = tmp_path_factory.mktemp("folds")
    vocab = spacy.blank("en").vocab
    docs = [
        make_doc(
            vocab, [Sentence([CorpusWord(f"w{i}"), CorpusWord(verb, is_metaphor=verb == "soared")])]
        )
        for i in range(12)
        for verb in ("soared", "walked")
    ]
    for number, parts in enumerate(split_folds(docs, 3, seed=0)):
        for name, part in zip(("train", "test"), parts, strict=True):
            write_docs(folder / f"fold-{number}/{name}.spacy", part)
    return folder


@pytest.fixture
def make_run(corpus, tmp_path):
    def make(epochs=5, overrides=None, **settings):
        config = load_config_from_str(CONFIG, overrides=overrides or {})
        return CrossValidation(config, corpus, tmp_path / "scores", epochs, **settings)

    return make


def test_every_fold_learns_and_frozen_pipes_read_each_sentence_once(make_run):
    COUNTED.clear()
    run = make_run()
    for fold in run.folds:
        epochs = run.run(fold)["epochs"]
        assert [scores["tokens"] for scores in epochs] == [8] * 5
        assert epochs[-1]["accuracy"] == 1
    assert len(COUNTED) == len(set(COUNTED)) == 24


def test_a_fold_does_not_depend_on_the_folds_before_it(make_run):
    slow = {"training.optimizer.learn_rate": 0.0005}
    run = make_run(overrides=slow)
    run.run(0)
    assert run.run(1) == make_run(overrides=slow).run(1)


def test_a_run_resumes_only_with_the_same_settings(make_run):
    make_run(epochs=1).run(0)
    assert make_run(epochs=1).result(0)["epochs"][0]["tokens"] == 8
    assert make_run(epochs=1).result(1) is None
    assert make_run(epochs=2).result(0) is None
    assert make_run(epochs=1, overrides={"training.seed": 1}).result(0) is None


def test_training_starts_from_the_given_weights(make_run, corpus, tmp_path):
    paths = {f"paths.{name}": str(corpus / "fold-0/train.spacy") for name in ("train", "dev")}
    config = load_config_from_str(CONFIG, overrides=paths | {"training.max_steps": 30})
    trained, _ = spacy.training.loop.train(spacy.training.initialize.init_nlp(config))
    trained.to_disk(tmp_path / "trained")

    still = {"training.optimizer.learn_rate": 0.0}
    runs = (make_run(1, still, start_from=start) for start in (None, tmp_path / "trained"))
    cold, warm = (run.run(0)["epochs"][0]["accuracy"] for run in runs)
    assert cold < warm == 1


def test_mistakes_are_named(make_run, tmp_path):
    with pytest.raises(InputError, match="no fold 3"):
        make_run().run(3)
    with pytest.raises(InputError, match="not a saved pipeline"):
        make_run(start_from=Path("nowhere"))
    with pytest.raises(InputError, match="has no folds"):
        CrossValidation(load_config_from_str(CONFIG), tmp_path, tmp_path, 1)


def test_a_run_begins_afresh_when_a_file_that_a_component_reads_changes(corpus, tmp_path):
    lexicon = tmp_path / "lexicon.jsonl"
    config = load_config_from_str(CONFIG)
    config["paths"]["lexicon"] = str(lexicon)
    config["components"]["metaphor_detector"]["model"]["lexicon"] = "${paths.lexicon}"
    folders = []
    for text in ("one", "two", "one"):
        lexicon.write_text(text)
        folders.append(CrossValidation(config, corpus, tmp_path, 1).results_folder)
    assert folders[0] == folders[2] != folders[1]


def test_a_table_is_cross_validated_item_by_item_and_resumes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("run.cfg").write_text(CONFIG)
    rows = [f"w{i} {verb},1,{y}" for i in range(8) for y, verb in enumerate(("walked", "soared"))]
    Path("mine.csv").write_text("\n".join(["sentence,word_index,label", *rows]))
    command = "crossval run.cfg mine.csv -o out --folds 2 --predictions items.csv --overwrite"
    for saved in (0, 2):
        result = CliRunner().invoke(app, command, catch_exceptions=False)
        assert result.output.count("(saved)") == saved
        header, *items = (line.split(",") for line in Path("items.csv").read_text().splitlines())
        assert header[1:] == ["gold", "predicted", "score", "sentence", "word_index", "label"]
        assert [",".join(item[4:]) for item in items] == rows
        assert all(item[1] == item[2] == item[6] for item in items)
        assert {item[0] for item in items} == {"0", "1"}
