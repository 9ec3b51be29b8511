"""What users stored in format version 1 must open in every later release.

Never write version-1.zip again. If a format changes, add a migration and a new archive.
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
    folder = tmp_path_factory.mktemp("version-1")
    shutil.unpack_archive(Path(__file__).with_name("version-1.zip"), folder)
    return folder


def assert_as_stored(doc, stored, name):
    expected = srsly.read_json(stored / "expected.json")[name]
    assert [t._.metaphor_score for t in doc] == pytest.approx(expected["scores"], abs=0.005)
    assert [token.text for token in doc._.metaphors] == expected["metaphors"]
    assert [mwe.text for mwe in doc._.mwes] == expected["mwes"]


@pytest.mark.parametrize("name", ["exported", "student", "misnet", "gcn"])
def test_pipelines(stored, name):
    nlp = spacy.load(stored / name)
    (parsed,) = read_docs(stored / "gold.spacy", nlp.vocab)
    assert_as_stored(nlp(parsed), stored, name)
    assert nlp.get_pipe("metaphor_detector").threshold == 0.45


def test_annotated_docs(stored):
    register_extensions()
    (doc,) = read_docs(stored / "annotated.spacy", spacy.blank("en").vocab)
    assert_as_stored(doc, stored, "exported")
    assert doc[1]._.metaphor_novelty == pytest.approx(0.3, abs=0.15)
    assert (doc[9]._.mwe.text, doc[9]._.mwe.category) == ("brushed off", "VPC.full")


def test_corpora(stored):
    (doc,) = read_docs(stored / "gold.spacy", spacy.blank("en").vocab)
    labels = gold.Labels.read(doc)
    assert labels.targets["metaphor"].nonzero()[0].tolist() == [1, 7]
    assert labels.targets["novelty"][1] == pytest.approx(0.3)
    assert labels.mwes == [((7, 9), "VPC.full")]


@pytest.mark.parametrize("name", ["exported", "student", "misnet"])
def test_asking_for_a_later_output_says_that_the_model_has_none(stored, name):
    nlp = spacy.load(stored / name)
    doc = nlp(read_docs(stored / "gold.spacy", nlp.vocab)[0])
    with pytest.raises(ValueError, match="phrase"):
        _ = doc._.metaphor_phrases
    with pytest.raises(ValueError, match="idiom"):
        _ = doc._.idioms
