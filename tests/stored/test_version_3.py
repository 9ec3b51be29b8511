"""Format version 3: bundles, and Docs, corpora, findings and sheets with meanings.

Never write version-3.zip again. If a format changes, add a migration and a new archive.
"""

import shutil
from pathlib import Path

import pytest
import spacy
import srsly

from spacy_metaphor import register_extensions
from spacy_metaphor.analysis import Settings, compare
from spacy_metaphor.components import gold
from spacy_metaphor.corpora.docbin import read_docs
from spacy_metaphor.pipelines import load_pipeline


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("version-3")
    shutil.unpack_archive(Path(__file__).with_name("version-3.zip"), folder)
    return folder


@pytest.fixture(scope="module")
def expected(stored):
    return srsly.read_json(stored / "expected.json")


def assert_as_stored(doc, expected):
    phrases = [(phrase.text, phrase._) for phrase in doc._.metaphor_phrases]
    assert [t._.metaphor_score for t in doc] == pytest.approx(expected["scores"], abs=0.005)
    assert expected["phrases"] == [
        [text, own.metaphor_domain, own.metaphor_target.text, own.metaphor_target_domain]
        for text, own in phrases
    ]
    names = ("metaphor_vividness", "metaphor_target_confidence", "metaphor_domain_confidence")
    numbers = [own.get(name) for _, own in phrases for name in names]
    assert numbers == pytest.approx(expected["numbers"], abs=0.005)
    assert [[each.form, each.meaning, each.register] for each in doc._.idioms] == expected["idioms"]


def test_pipelines(stored, expected):
    nlp = spacy.load(stored / "exported")
    assert_as_stored(nlp(expected["text"]), expected)
    assert nlp.get_pipe("metaphor_detector").threshold == 0.45
    doc = load_pipeline(stored / "exported", architecture="gcn")(expected["text"])
    assert [token.text for token in doc._.metaphors] == expected["gcn"]


def test_annotated_docs(stored, expected):
    register_extensions()
    (doc,) = read_docs(stored / "annotated.spacy", spacy.blank("en").vocab)
    assert_as_stored(doc, expected)


def test_corpora(stored):
    (doc,) = read_docs(stored / "gold.spacy", spacy.blank("en").vocab)
    assert gold.get_meanings(doc)[1, 2] == ("WATER", 0, "COMMUNICATION", 2)
    assert gold.get_targets(doc, "target")[[1, 11, 13]].tolist() == [-1, -5, -7]


def test_findings_and_corrected_sheets(stored):
    settings = Settings(corrections=stored / "corrected.csv", min_confidence=0)
    table = compare([stored / "findings.jsonl"], count="mapping", settings=settings)
    assert {row["mapping"] for row in table} == {
        "COMMUNICATION is WEATHER",
        "COMMUNICATION is FOOD",
    }
