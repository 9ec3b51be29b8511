"""Every installed config, through spaCy's own training loop."""

import io
import pickle
import re
import shutil
from types import SimpleNamespace

import numpy as np
import pytest
import spacy
from spacy.cli.evaluate import evaluate
from spacy.cli.package import generate_readme
from spacy.matcher import Matcher
from spacy.training import Example
from spacy.training.loop import train

from spacy_metaphor.cli.calibrate import calibrate
from spacy_metaphor.components.base import WordPipe
from spacy_metaphor.configs import INSTALLED
from spacy_metaphor.words.masks import word_mask

from .corpus import SENTENCES, initialize, make_examples, references, write_corpus

TRANSFORMERS = {"components.metaphor_detector.model.tok2vec": "${encoders.transformers}"}
RUNS = {name: (name, {}) for name in INSTALLED} | {
    "bert-transformers": ("bert", TRANSFORMERS),
    "gcn-transformers": ("mwe-gcn", TRANSFORMERS | {"vars.mwes": False}),
}
TEXTS = [
    "Doubt flooded her mind, and she gave up.",
    "He drained it. " * 30 + "\n\nThe town swallowed them.",
    "Go",
]


def last_pipe(nlp):
    pipe = nlp.pipeline[-1][1]
    assert isinstance(pipe, WordPipe)
    return pipe


def outputs(nlp, texts):
    return [rows for rows, _ in last_pipe(nlp).run_model(list(nlp.pipe(texts)))]


def assert_same(first, second):
    for one, other in zip(first, second, strict=True):
        np.testing.assert_allclose(one, other, atol=1e-4)


def loss(nlp):
    examples = [Example(nlp(doc.text), doc) for doc in references(nlp.vocab)]
    docs, pipe = [each.predicted for each in examples], last_pipe(nlp)
    return pipe.get_loss(examples, pipe.model.predict((docs, list(map(word_mask, docs)))))[0]


@pytest.fixture(scope="module", params=RUNS)
def run(request, tmp_path_factory, tiny_encoder):
    inputs, output = tmp_path_factory.mktemp("inputs"), tmp_path_factory.mktemp("output")
    encoder = shutil.copytree(tiny_encoder, inputs / "encoder")
    name, overrides = RUNS[request.param]
    nlp = initialize(name, write_corpus(inputs), encoder, **overrides)
    first_loss = loss(nlp)
    train(nlp, output, stdout=io.StringIO())
    # A saved pipeline must need neither the encoder's folder nor the lexicon's file.
    shutil.rmtree(inputs)
    return SimpleNamespace(nlp=nlp, first_loss=first_loss, saved=output / "model-last")


def test_training_lowers_the_loss(run):
    assert loss(run.nlp) < 0.8 * run.first_loss


def test_reloads_to_the_same_scores(run):
    assert_same(outputs(spacy.load(run.saved), TEXTS), outputs(run.nlp, TEXTS))


def test_reloads_with_the_names_that_release_0_3_saved(corpus, tiny_encoder, tmp_path):
    nlp = initialize("teacher", corpus, tiny_encoder)
    train(nlp, tmp_path, stdout=io.StringIO())
    config = spacy.util.load_config(path := tmp_path / "model-last/config.cfg")
    config["training"]["logger"] = {"@loggers": "spacy_metaphor.Progress.v1"}
    config["corpora"]["train"] = {"@readers": "spacy_metaphor.Stream.v1", "paths": {"a": None}}
    config["presets"] = {"bundled": {"training.max_steps": 100}}
    loss = {"@losses": "spacy_metaphor.MetaphorLoss.v1", "hard_label_weight": 2.0}
    config["components"]["metaphor_detector"]["loss"] = loss
    config.to_disk(path, interpolate=False)
    assert_same(outputs(spacy.load(path.parent), TEXTS), outputs(nlp, TEXTS))


def test_pickles_to_the_same_scores(run):
    # Fresh from training, a pipeline holds its optimiser, whose schedule spaCy can't pickle.
    nlp = spacy.load(run.saved)
    expected = outputs(nlp, TEXTS)
    assert_same(outputs(pickle.loads(pickle.dumps(nlp)), TEXTS), expected)


def test_spacy_evaluate_prints_its_scores_with_no_flag(run, corpus, capsys):
    key = last_pipe(run.nlp).task
    evaluate(str(run.saved), corpus / "gold.spacy", silent=False)
    expected = run.nlp.evaluate(make_examples(run.nlp))
    printed = re.findall(r"SPAN ([PRF]) +(\S+)", capsys.readouterr().out)
    assert printed == [
        (name.upper(), f"{100 * expected[f'spans_{key}_{name}']:.2f}") for name in "prf"
    ]


def test_a_packages_readme_shows_the_calibrated_scores(run, corpus, tmp_path):
    key = f"spans_{last_pipe(run.nlp).task}_f"
    folder = run.saved
    if "metaphor_detector" in run.nlp.pipe_names:
        calibrate(run.saved, [corpus / "gold.spacy"], folder := tmp_path / "calibrated")
    nlp = spacy.load(folder)
    measured = nlp.evaluate(make_examples(nlp))[key]
    assert f"| `{key.upper()}` | {100 * measured:.2f} |" in generate_readme(nlp.meta)


def test_matcher_and_a_shared_spans_key_show_all_that_is_found(run):
    nlp = spacy.load(run.saved)
    for name in ("mwe_tagger", "metaphor_detector"):
        pipe = nlp.get_pipe(name) if name in nlp.pipe_names else nlp.add_pipe(name)
        pipe.spans_key = "sc"
    # After so few steps, a student is still unsure of every word.
    nlp.get_pipe("metaphor_detector").threshold = 0.05
    doc = nlp(" ".join(SENTENCES))
    matcher = Matcher(nlp.vocab, validate=True)
    matcher.add("METAPHOR", [[{"_": {"is_metaphor": True}}]])
    matcher.add("MWE", [[{"_": {"mwe_category": {"REGEX": "."}}}]])
    matcher.add("NOVEL", [[{"_": {"metaphor_novelty": {">=": -1}}}]])
    expected = {
        (token.i, "METAPHOR" if span.label_ == "METAPHOR" else "MWE")
        for span in doc.spans["sc"]
        for token in span
    }
    assert len(doc.spans["sc"]) == len(doc._.metaphors) + sum(len(m.runs) for m in doc._.mwes) > 0
    expected |= {(token.i, "NOVEL") for token in doc if token._.metaphor_novelty >= -1}
    assert {(span.start, span.label_) for span in matcher(doc, as_spans=True)} == expected


def test_scores_do_not_depend_on_the_batch(run):
    assert_same([outputs(run.nlp, [text])[0] for text in TEXTS], outputs(run.nlp, TEXTS))


@pytest.mark.parametrize("blank", ["", " \n ", "?!"])
def test_docs_with_no_words(run, blank):
    alone = run.nlp(blank)
    assert (alone._.mwes if last_pipe(run.nlp).task == "mwe" else alone._.metaphors) == []
    _, among_others, _ = outputs(run.nlp, [blank, TEXTS[0], blank])
    assert_same([among_others], outputs(run.nlp, TEXTS[:1]))
