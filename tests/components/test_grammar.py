import pytest
import spacy
from spacy.language import Language

from spacy_metaphor.attributes.grammar import read_lemmas, read_word_classes
from spacy_metaphor.lexicons.lemmas import lemma_of
from spacy_metaphor.words.masks import function_word_mask


@pytest.mark.parametrize(
    "word, word_class, lemma",
    [
        ("felt", "VERB", "feel"),
        ("felt", "NOUN", "felt"),
        ("Leaves", "NOUN", "leaf"),
        ("leaves", "VERB", "leave"),
        ("soaring", "ADJ", "soaring"),
        ("deepest", "ADJ", "deep"),
        ("was", "OTHER", "be"),
        ("given", "OTHER", "give"),
        ("could", "OTHER", "could"),
        ("Wells", "PROPN", "Wells"),
        ("rebuilt", "VERB", "rebuild"),
        ("doomscrolled", "VERB", "doomscroll"),
        ("vibing", "VERB", "vibe"),
        ("groweth", "VERB", "grow"),
        ("jackboots", "NOUN", "jackboot"),
        ("growing", "", "grow"),
        ("gone", "", "go"),
        ("played", "", "play"),
        ("comes", "", "come"),
        ("Dallas", "", "dallas"),
        ("ﬂooded", "", "flood"),
        ("devo-\nured", "", "devour"),
        ("rock-\nsolid", "", "rock-solid"),
        ("gorgeous", "ADJ", "gorgeous"),
        ("\n", "OTHER", "\n"),
    ],
)
def test_lemmas(word, word_class, lemma):
    assert lemma_of(word, word_class) == lemma


def test_the_models_class_picks_the_lemma(scripted):
    doc = scripted(VERB="saw", NOUN="rose")("I saw one rose.")
    assert read_word_classes(doc) == ["OTHER", "VERB", "OTHER", "NOUN", "OTHER"]
    assert read_lemmas(doc) == [token._.lemma for token in doc] == ["i", "see", "one", "rose", "."]


def test_with_no_class_the_word_before_helps():
    doc = spacy.blank("en")("They ground the ground")
    assert (
        read_lemmas(doc) == [token._.lemma for token in doc] == ["they", "grind", "the", "ground"]
    )
    assert doc[1]._.word_class == ""


@Language.component("own_grammar")
def own_grammar(doc):
    doc[0].pos_, doc[1].pos_, doc[2].lemma_ = "AUX", "NOUN", "hers"
    return doc


@pytest.mark.parametrize("place", [{"first": True}, {"last": True}])
def test_a_users_own_tagger_and_lemmatiser_win(scripted, place):
    nlp = scripted(VERB="has saw rose")
    nlp.add_pipe("own_grammar", **place)
    doc = nlp("has saw rose")
    assert read_word_classes(doc) == [t._.word_class for t in doc] == ["OTHER", "NOUN", "VERB"]
    assert read_lemmas(doc) == [token._.lemma for token in doc] == ["have", "saw", "hers"]


def test_content_words_only_reads_the_models_classes(scripted):
    nlp = scripted({"content_words_only": True, "threshold": 0}, VERB="has", NOUN="bite")
    doc = nlp("It has more bite")
    assert [token.text for token in doc._.metaphors] == ["has", "bite"]


def test_another_language_gets_its_own_lemmas_and_stop_words_or_none(scripted):
    nlp = scripted(
        {"content_words_only": True, "threshold": 0}, nlp=spacy.blank("de"), NOUN="die art"
    )
    doc = nlp("Die Art hat Autos gifted, like")
    doc[2].lemma_ = "haben"
    assert [token._.lemma for token in doc] == ["", "", "haben", "", "", "", ""]
    assert read_lemmas(doc)[2:5] == ["haben", "autos", "gifted"]
    assert function_word_mask(doc).nonzero()[0].tolist() == [0, 2]
    assert [token.text for token in doc._.metaphors] == ["Art"]
