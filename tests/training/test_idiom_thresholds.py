import numpy as np
import pytest
import spacy
from thinc.api import Model

from spacy_metaphor.corpora.marked import idiom_doc
from spacy_metaphor.evaluation.predictions import make_examples
from spacy_metaphor.schema import OUTPUTS, Schema
from spacy_metaphor.training.idiom_thresholds import fit_idiom_thresholds

OWN = OUTPUTS["idiom"].thresholds


@spacy.registry.architectures("tests.ScoreAsWritten.v1")
def build_tagger():
    """Every word's idiom score is the percentage that ends its Doc."""
    schema = Schema.of(["mwe", "idiom"])

    def forward(model, inputs, is_train):
        outputs = [np.zeros((len(doc), schema.width), "f") for doc in inputs[0]]
        for doc, rows in zip(inputs[0], outputs, strict=True):
            schema.take(rows, "idiom")[:] = -np.log(100 / int(doc[-1].text) - 1)
        return outputs, None

    return Model("written", forward, attrs={"schema": schema.to_dict()})


@pytest.fixture(scope="module")
def fit():
    """A corpus is {(words, percentage): whether they are an idiom}, twelve times over."""
    nlp = spacy.blank("en")
    model = {"@architectures": "tests.ScoreAsWritten.v1"}
    tagger = nlp.add_pipe("mwe_tagger", config={"model": model})

    def examples(uses):
        docs = [idiom_doc(nlp, f"{w} {n}", (0, len(w)), yes) for (w, n), yes in uses.items()]
        return make_examples(nlp, docs * 12)

    return lambda *corpora: fit_idiom_thresholds(tagger, *map(examples, corpora))


def test_each_kind_gets_the_threshold_that_parts_its_own_uses(fit):
    beans = {("spill the beans", 25): False, ("spill the beans", 45): True}
    table = {("on the table", 55): False, ("on the table", 75): True}
    thresholds = fit(beans | table)
    assert thresholds["idiom"] == pytest.approx(0.35)
    assert thresholds["mostly-literal"] == pytest.approx(0.65)


def test_the_first_corpus_outweighs_another(fit):
    common = {("spill the beans", 5): False, ("spill the beans", 95): True}
    strict, lenient = (common | {("spill the beans", 51): yes} for yes in (False, True))
    assert fit(lenient, strict, lenient)["idiom"] < 0.51 < fit(strict, lenient, strict)["idiom"]
    assert fit(lenient, strict, common, common)["idiom"] < 0.51


@pytest.mark.parametrize("uses", [{}, {("spill the beans", 5): True}, {("no match", 5): True}])
def test_kinds_with_too_few_labels_keep_their_thresholds(fit, uses):
    assert fit(uses).items() >= OWN.items()
