from pathlib import Path

import pytest

from spacy_metaphor.lexicons import senses
from spacy_metaphor.lexicons.domains import DomainLexicon
from spacy_metaphor.lexicons.senses import Sense, basic_sense, has_wordnet

TABLE = Path(senses.__file__).with_name("senses.tsv")
ROWS = [line.split("\t") for line in TABLE.read_text("utf-8").splitlines()[1:]]
needs_wordnet = pytest.mark.skipif(not has_wordnet(), reason="WordNet is not installed")


@pytest.fixture
def dictionary(monkeypatch):
    """Two senses of "bank" as a noun and one as a verb, laid out as WordNet's files are."""
    glosses = ["a lender", 'the side of a river; "by the shore"; "a muddy bank"', "pay in"]
    data = "".join(f"{80 * i:08} bank | {each}".ljust(79) + "\n" for i, each in enumerate(glosses))
    rows = {"bank": ["NOUN MONEY 0", "VERB MONEY 160", "NOUN WATER 80", "ADJ MONEY 5"]}
    monkeypatch.setattr(senses, "_table", lambda: (rows, {"MONEY", "WATER", "WAR"}))
    monkeypatch.setattr(senses, "_synsets", lambda word_class: data.encode())
    monkeypatch.setattr(senses, "has_wordnet", lambda: True)
    return basic_sense.__wrapped__


def test_word_class_and_domain_choose(dictionary):
    river = Sense("bank", "NOUN", "a muddy bank", "the side of a river")
    assert dictionary("Bank", "NOUN", "WATER") == dictionary("bank", "", "WATER") == river
    assert dictionary("bank", "VERB", "MONEY").definition == "pay in"
    assert dictionary("bank") == dictionary("bank", "PROPN", "A USER'S OWN")
    assert dictionary("bank").definition == "a lender"


@pytest.mark.parametrize(
    "word", [("bank", "NOUN", "WAR"), ("bank", "ADV"), ("bank", "ADJ"), ("zorble",), ("",)]
)
def test_none_rather_than_a_doubtful_sense(dictionary, word):
    assert dictionary(*word) is None


def test_none_without_wordnet(dictionary, monkeypatch):
    monkeypatch.setattr(senses, "has_wordnet", lambda: False)
    assert dictionary("bank") is None


def test_each_row_has_one_of_its_words_domains():
    domains_of = DomainLexicon().domains_of
    assert [row for row in ROWS if row[2] not in domains_of(row[0], row[1], row[0])] == []


@needs_wordnet
def test_each_row_names_a_sense_of_its_word():
    assert [row for row in ROWS if not basic_sense(*row[:3])] == []


@needs_wordnet
@pytest.mark.parametrize(
    ("word", "meaning"),
    [
        (("heart", "NOUN", "BODY"), "organ"),
        (("break", "VERB", "HARM"), "pieces"),
        (("devour", "VERB", "FOOD"), "eat"),
        (("cockroach", "NOUN", "ANIMAL"), "insect"),
    ],
)
def test_real_senses(word, meaning):
    assert meaning in basic_sense(*word).definition
