import pytest
import spacy

from .corpus import write_corpus


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpus"))


@pytest.fixture(scope="session")
def english():
    return spacy.load("en_core_web_sm", exclude=["ner"])
