from pathlib import Path

import pytest

from spacy_metaphor.lexicons import senses
from spacy_metaphor.lexicons.domains import DomainLexicon
from spacy_metaphor.lexicons.senses import basic_sense

TABLE = Path(senses.__file__).with_name("senses.tsv")
ROWS = [line.split("\t") for line in TABLE.read_text("utf-8").splitlines()[1:]]


def test_word_class_and_domain_choose():
    assert basic_sense("Devour", "VERB", "FOOD") == basic_sense("devour", "", "A USER'S OWN")
    assert (
        basic_sense("flood", "NOUN")
        == basic_sense("flood", "PROPN")
        != basic_sense("flood", "VERB")
    )


@pytest.mark.parametrize("word", [("flood", "NOUN", "WAR"), ("flood", "ADV"), ("zorble",), ("",)])
def test_none_rather_than_a_doubtful_sense(word):
    assert basic_sense(*word) is None


def test_each_row_has_one_of_its_words_domains():
    domains_of = DomainLexicon().domains_of
    assert [row for row in ROWS if row[2] not in domains_of(row[0], row[1], row[0])] == []


def test_each_row_names_a_sense_of_its_word():
    assert [row for row in ROWS if not basic_sense(*row[:3])] == []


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
