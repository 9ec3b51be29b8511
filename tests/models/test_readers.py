from collections import Counter

import numpy as np
import pytest
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_metaphor.attributes.expressions import MWE, has_mwe_tags, write_mwes
from spacy_metaphor.components import gold
from spacy_metaphor.corpora.docbin import write_docs
from spacy_metaphor.errors import InputError
from spacy_metaphor.training.annotated import Annotated, Labelled

from .corpus import references

WORDS = Counter(
    (doc.text, span.text, span.label_ == gold.METAPHOR)
    for doc in references()
    for span in doc.spans[gold.METAPHOR_KEY]
)


@Language.component("link_called_off")
def link_called_off(doc):
    doc.vocab.cfg["docs_seen"] = doc.vocab.cfg.get("docs_seen", 0) + 1
    pairs = [(token, doc[token.i + 3]) for token in doc if token.text == "called"]
    write_mwes(doc, [MWE(pair, "VPC.full", 1.0) for pair in pairs])
    return doc


@pytest.fixture
def frozen():
    nlp = spacy.blank("en")
    nlp.add_pipe("link_called_off")
    nlp.config["training"]["frozen_components"] = ["link_called_off"]
    return nlp


@pytest.fixture
def one_text(tmp_path):
    write_docs(tmp_path / "text.spacy", [Doc.from_docs(references())])
    return tmp_path / "text.spacy"


def labelled_words(example):
    labels = gold.get_metaphors(example.reference)
    words = np.flatnonzero(~np.isnan(labels)).tolist()
    return [(example.text.strip(), example.reference[i].text, bool(labels[i])) for i in words]


def test_one_example_for_each_target_in_a_new_order_each_epoch(frozen, one_text):
    reader = Annotated(one_text, one_target=True)
    first, second = ([word for (word,) in map(labelled_words, reader(frozen))] for _ in range(2))
    assert Counter(first) == Counter(second) == WORDS
    assert first != second


def test_passages_keep_labels_and_annotations_made_once(frozen, one_text):
    reader = Annotated(one_text, passage_words=14)
    for _ in range(3):
        examples = list(reader(frozen))
        assert len(examples) > 1
        words = [word[1:] for example in examples for word in labelled_words(example)]
        assert sorted(words) == sorted(word[1:] for word in WORDS.elements())
        assert all(has_mwe_tags(example.predicted) for example in examples)
        assert [mwe.text for each in examples for mwe in each.predicted._.mwes] == ["called off"]
    assert frozen.vocab.cfg["docs_seen"] == 1


def test_dev_reader_wants_only_labelled_words(nlp, tmp_path):
    docs = references()
    for doc in docs:
        gold.set_metaphors(doc, {1: True})
    write_docs(tmp_path / "dev.spacy", docs)
    examples = list(Labelled(tmp_path / "dev.spacy", limit=2)(nlp))
    wanted = [np.flatnonzero(each.predicted.user_data[gold.WANTED_KEY]) for each in examples]
    assert np.array(wanted).tolist() == [[1], [1]]


def test_missing_or_unlabelled_corpus(frozen, tmp_path):
    with pytest.raises(InputError, match="is missing"):
        list(Annotated(tmp_path / "train.spacy")(frozen))
    write_docs(tmp_path / "train.spacy", [frozen.make_doc("No labels here.")])
    with pytest.raises(InputError, match="has no labels"):
        list(Annotated(tmp_path / "train.spacy")(frozen))
