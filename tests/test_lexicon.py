import json
import re
import string
from types import SimpleNamespace

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor import lexicon
from spacy_metaphor.cli.lexicon import lexicon as write_lexicon
from spacy_metaphor.corpora.docbin import write_docs
from spacy_metaphor.errors import InputError
from spacy_metaphor.lexicon import Lexicon, Sense, WordNet, read_senses, same_sentence

# Definition, WordNet's file and examples, in order of frequency. Capitals mark a metaphor.
SYNSETS = {
    ("hoist", "v"): [
        ("increase", "verb.change", ["The bank HOISTED its rates"]),
        ("lift", "verb.motion", ["Two sailors hoisted the flag", "hoist a crate onto the cart"]),
        ("rise", "verb.motion", ["The sail hoists slowly"]),
    ],
    ("hoist", "n"): [("a machine that lifts", "noun.artifact", [])],
    ("dwell", "v"): [("think at length", "verb.cognition", ["Never DWELL on old grudges"])],
    ("lane", "n"): [
        ("a way of life", "noun.act", ["She prefers the quiet LANE"]),
        ("a narrow road", "noun.artifact", []),
    ],
    ("clutch", "v"): [
        ("affect", "verb.emotion", ["Fear SEIZED him"]),
        ("hold tightly", "verb.contact", ["She seized the rope"]),
    ],
    ("in", "n"): [("an inch", "noun.quantity", [])],
}


class Reader:
    """The little that is used of NLTK's reader."""

    def _morphy(self, word, pos):
        stem = re.sub("(ed|s)$", "", word)
        return [
            lemma for lemma in {stem, f"{stem}e"} if (lemma, pos) in SYNSETS or lemma == "seize"
        ]

    def all_lemma_names(self, pos):
        return [lemma for lemma, other in SYNSETS if other == pos]

    def lemmas(self, lemma, pos):
        return [self._lemma(lemma, *synset) for synset in SYNSETS[lemma, pos]]

    def _lemma(self, lemma, definition, lexname, examples):
        synset = SimpleNamespace(
            definition=lambda: definition,
            lexname=lambda: lexname,
            examples=lambda: examples,
            lemma_names=lambda: [lemma, "seize"],
        )
        return SimpleNamespace(synset=lambda: synset, count=lambda: 0)


@pytest.fixture
def wordnet(monkeypatch):
    def capitals(self, example):
        return {word.lower() for word in example.split() if word.isupper()}

    monkeypatch.setattr(WordNet, "_find_metaphors", capitals)
    return WordNet(Reader())


@pytest.mark.parametrize(
    ("word", "pos", "definition", "example"),
    [
        ("hoisted", "VERB", "lift", "Two sailors hoisted the flag"),
        ("Hoists", "", "lift", "Two sailors hoisted the flag"),
        ("hoists", "NOUN", "a machine that lifts", ""),
        ("lane", "NOUN", "a narrow road", ""),
        ("clutch", "VERB", "hold tightly", ""),
        ("dwell", "VERB", "think at length", "Never DWELL on old grudges"),
    ],
)
def test_first_literal_sense_or_else_the_first(wordnet, word, pos, definition, example):
    assert wordnet.basic_sense(word, pos)[2:] == (example, definition)


@pytest.mark.parametrize(("word", "pos"), [("zorble", ""), ("in", ""), ("hoist", "ADP"), ("", "")])
def test_no_sense(wordnet, word, pos):
    assert wordnet.basic_sense(word, pos) is None


def test_a_sentence_is_not_its_own_example(wordnet):
    sense = wordnet.basic_sense("hoisted", "VERB", "Two sailors hoisted the flag .")
    assert sense.example == "hoist a crate onto the cart"


@pytest.mark.parametrize(
    ("example", "sentence"),
    [
        ("the kettle hissed", " The kettle hissed ."),
        ("I can't lift Ann's bag", "I ca n't lift Ann 's bag ."),
        ("rake the leaves", "He raked the leaves yesterday."),
        ("calm somebody's nerves", "She tried to calm his nerves."),
        ("After lunch we slowly rowed the boat home", "We rowed the boat."),
        ("motorised wheelbarrow", "Buy a motorised whealbarrow."),
        ("Duck!", "duck"),
    ],
)
def test_same_sentence_in_spite_of_small_edits(example, sentence):
    assert same_sentence(example, sentence) and same_sentence(sentence, example)


@pytest.mark.parametrize("sentence", ["Rake.", "rake the profits", "Banks rake in the money."])
def test_other_sentences(sentence):
    assert not same_sentence("rake the leaves", sentence)


SENTENCES = st.lists(
    st.lists(st.text(string.ascii_lowercase[:4], min_size=1, max_size=3), min_size=1, max_size=6)
    .map(" ".join),
    max_size=5,
)  # fmt: skip


@given(SENTENCES.filter(bool), st.integers(0, 5))
def test_holding_the_sentence_under_test_changes_nothing(sentences, place):
    tested, *others = sentences
    holding = [*others[:place], f"{tested.upper()}.", *others[place:]]
    first, second = (
        Lexicon(Sense("go", "VERB", each) for each in examples).basic_usage("go", "VERB", tested)
        for examples in (holding, others)
    )
    assert first == second


def test_command_leaves_out_a_test_corpus(wordnet, monkeypatch, tmp_path):
    monkeypatch.setattr(lexicon, "load_wordnet", lambda: wordnet)
    tested = ["Two sailors hoisted the flag.", "He hoisted a crate onto the cart."]
    write_docs(tmp_path / "test.spacy", spacy.blank("en").pipe(tested))
    write_lexicon(tmp_path / "new/lexicon.jsonl", [tmp_path / "test.spacy"])
    senses = read_senses(tmp_path / "new/lexicon.jsonl")
    assert [sense.example for sense in senses if sense.lemma == "hoist"] == [
        "The sail hoists slowly",
        "The bank HOISTED its rates",
    ]
    assert Lexicon(senses).basic_usage("Hoist", "VERB", "Prices were hoisted.").endswith("slowly")
    assert Lexicon(senses).basic_usage("hoist", "NOUN", "Fetch the hoist.") == ""


def test_command_says_how_to_get_wordnet(monkeypatch, tmp_path):
    monkeypatch.setattr(lexicon, "load_wordnet", lambda: None)
    with pytest.raises(InputError, match=r"nltk\.downloader wordnet"):
        write_lexicon(tmp_path / "lexicon.jsonl")


def test_own_dictionary_as_people_save_it(tmp_path):
    line = json.dumps({"Lemma": "Sauté ", "POS": "verb", "example": "Sauté it"}, ensure_ascii=False)
    (tmp_path / "own.jsonl").write_bytes(f"{line}\r\n\r\n".encode("utf-8-sig"))
    assert read_senses(tmp_path / "own.jsonl") == [Sense("sauté", "VERB", "Sauté it")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nlemma,pos,example", "line 2: expected"),
        ('{"lemma": "go", "pos": "VERB"}', "line 1: expected"),
        ('{"lemma": "go", "pos": "VERB", "example": null}', "line 1: expected"),
        ('["go"]', "line 1: expected"),
        ('{"lemma": "go", "pos": "v", "example": "Go home"}', '"v" is no universal tag'),
        ("\n", "has no examples"),
        ('{"lemma": "go", "pos": "VERB", "example": " "}', "has no examples"),
    ],
)
def test_bad_dictionary(tmp_path, text, message):
    (tmp_path / "own.jsonl").write_text(text)
    with pytest.raises(InputError, match=message):
        read_senses(tmp_path / "own.jsonl")


def test_real_wordnet():
    wordnet = lexicon.load_wordnet()
    if wordnet is None:
        pytest.skip("WordNet is not installed")
    assert "insect" in wordnet.basic_sense("cockroaches").definition
    sense = wordnet.basic_sense("drowned", "VERB")
    assert sense.lemma == "drown" and "drown" in sense.example
    assert wordnet.basic_sense("drowned", "VERB", f"{sense.example} .").example != sense.example
