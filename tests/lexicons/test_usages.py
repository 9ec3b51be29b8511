import json
import re
import string
from types import SimpleNamespace

import nltk
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from nltk.corpus import LazyCorpusLoader, WordNetCorpusReader
from spacy.vocab import Vocab

from spacy_metaphor.cli.lexicon import lexicon as write_lexicon
from spacy_metaphor.corpora.docbin import write_docs
from spacy_metaphor.corpora.targets import read_targets
from spacy_metaphor.errors import InputError
from spacy_metaphor.lexicons import wordnet as lexicon
from spacy_metaphor.lexicons.senses import Sense
from spacy_metaphor.lexicons.usages import Lexicon, read_senses, same_sentence
from spacy_metaphor.lexicons.wordnet import WordNet

# Definition and examples, in order of frequency. Capitals mark a metaphor.
SYNSETS = {
    ("hoist", "v"): [
        ("increase", ["The bank HOISTED its rates"]),
        ("lift", ["Two sailors hoisted the flag", "hoist a crate onto the cart"]),
        ("rise", ["The sail hoists slowly"]),
    ],
    ("hoist", "n"): [("a machine that lifts", [])],
    ("dwell", "v"): [("think at length", ["Never DWELL on old grudges"])],
    ("lane", "n"): [
        ("a way of life", ["She prefers the quiet LANE"]),
        ("a narrow road", []),
    ],
    ("clutch", "v"): [
        ("affect", ["Fear SEIZED him"]),
        ("hold tightly", ["She seized the rope"]),
    ],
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

    def _lemma(self, lemma, definition, examples):
        synset = SimpleNamespace(
            definition=lambda: definition,
            examples=lambda: examples,
        )
        return SimpleNamespace(synset=lambda: synset)


@pytest.fixture
def wordnet(monkeypatch):
    def capitals(self, examples):
        return {text: {w.lower() for w in text.split() if w.isupper()} for text in examples}

    monkeypatch.setattr(WordNet, "_find_metaphors", capitals)
    basic = {("lane", "NOUN"): Sense("lane", "NOUN", "", "a narrow road")}
    monkeypatch.setattr(lexicon, "basic_sense", lambda *word: basic.get(word))
    monkeypatch.setattr(lexicon, "wordnet_reader", Reader)
    return WordNet(Reader())


def test_literal_examples_come_first_definitions_last_and_synonyms_are_left_out(wordnet):
    assert [sense.example for sense in wordnet.usages()] == [
        "Never DWELL on old grudges",
        "think at length",
        "Two sailors hoisted the flag",
        "hoist a crate onto the cart",
        "The sail hoists slowly",
        "The bank HOISTED its rates",
        "increase",
        "She prefers the quiet LANE",
        "a narrow road",
    ]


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


def test_command_leaves_out_a_test_corpus(wordnet, tmp_path):
    tested = ["Two sailors hoisted the flag.", "He hoisted a crate onto the cart."]
    write_docs(tmp_path / "test.spacy", spacy.blank("en").pipe(tested))
    write_lexicon(tmp_path / "new/lexicon.jsonl", [tmp_path / "test.spacy"])
    senses = read_senses(tmp_path / "new/lexicon.jsonl")
    assert [sense.example for sense in senses if sense.lemma == "hoist"] == [
        "The sail hoists slowly",
        "The bank HOISTED its rates",
        "increase",
    ]
    assert Lexicon(senses).basic_usage("Hoist", "VERB", "Prices were hoisted.").endswith("slowly")
    assert Lexicon(senses).basic_usage("hoist", "NOUN", "Fetch the hoist.") == ""


def test_a_word_left_without_examples_gets_its_definition(wordnet, tmp_path, capsys):
    (tmp_path / "test.csv").write_text(
        "sentence,index,label,lemma,pos\n"
        "She prefers the quiet lane,4,1,lane,NOUN\n"
        "Prices were hoisted,2,1,hoist,VERB\n"
        "Panic clutched us,1,1,clutch,VERB\n"
    )
    write_docs(tmp_path / "test.spacy", read_targets(tmp_path / "test.csv", Vocab()))
    write_lexicon(tmp_path / "lexicon.jsonl", [tmp_path / "test.spacy"])
    assert "1 have an example, 1 a definition, and 1 neither" in capsys.readouterr().out
    usages = Lexicon(read_senses(tmp_path / "lexicon.jsonl"))
    assert usages.basic_usage("lane", "NOUN", "Take the fast lane.") == "a narrow road"
    assert usages.basic_usage("lane", "NOUN", "A lane is a narrow road.") == ""


def test_command_says_how_to_get_wordnet(monkeypatch, tmp_path):
    monkeypatch.setattr(nltk.data, "path", [])
    monkeypatch.setattr(nltk.corpus, "wordnet", LazyCorpusLoader("wordnet", WordNetCorpusReader))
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
    try:
        wordnet = WordNet(lexicon.wordnet_reader())
    except InputError:
        pytest.skip("WordNet is not installed")
    examples = [each.sense.example for each in wordnet._examples("drown", "VERB")]
    assert len(examples) > 2 and all("drown" in example for example in examples)
