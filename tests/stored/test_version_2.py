"""Format version 2: models with a schema, and Docs and corpora with phrases and idioms.

Never write version-2.zip again. If a format changes, add a migration and a new archive.
"""

import shutil
from pathlib import Path

import pytest
import spacy
import srsly

from spacy_metaphor import register_extensions
from spacy_metaphor.components import gold
from spacy_metaphor.corpora.docbin import read_docs


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("version-2")
    shutil.unpack_archive(Path(__file__).with_name("version-2.zip"), folder)
    return folder


def assert_as_stored(doc, stored, name):
    assert srsly.read_json(stored / "expected.json")[name] == {
        "scores": pytest.approx([token._.metaphor_score for token in doc], abs=0.005),
        "metaphors": [token.text for token in doc._.metaphors],
        "mwes": [mwe.text for mwe in doc._.mwes],
        "phrases": [phrase.text for phrase in doc._.metaphor_phrases],
        "phrase_scores": pytest.approx(
            [p._.metaphor_score for p in doc._.metaphor_phrases], abs=0.005
        ),
        "idioms": [idiom.form for idiom in doc._.idioms],
        "word_classes": [token._.word_class for token in doc],
    }


@pytest.mark.parametrize("name", ["exported", "student"])
def test_pipelines(stored, name):
    nlp = spacy.load(stored / name)
    (reference,) = read_docs(stored / "gold.spacy", nlp.vocab)
    assert_as_stored(nlp(reference.text), stored, name)
    detector = nlp.get_pipe("metaphor_detector")
    assert (detector.threshold, detector.phrase_threshold) == (0.45, 0.55)


def test_annotated_docs(stored):
    register_extensions()
    (doc,) = read_docs(stored / "annotated.spacy", spacy.blank("en").vocab)
    assert_as_stored(doc, stored, "exported")
    assert doc[1]._.metaphor_domain == "WATER"


def test_corpora(stored):
    (doc,) = read_docs(stored / "gold.spacy", spacy.blank("en").vocab)
    labels = gold.Labels.read(doc)
    marked = {name: (values > 0).nonzero()[0].tolist() for name, values in labels.targets.items()}
    assert marked == {
        "metaphor": [1, 7, 11, 13],
        "novelty": [1],
        "phrase": [1, 11, 12, 13],
        "idiom": [7, 8, 9, 11, 12, 13],
    }
    assert labels.mwes == [((7, 9), "VPC.full")]
