from itertools import compress

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_metaphor.words.masks import content_word_mask, function_word_mask, word_mask
from spacy_metaphor.words.parts import split_token

english = spacy.blank("en")


def picked(mask, text):
    doc = english(text) if isinstance(text, str) else text
    return " ".join(token.text for token in compress(doc, mask(doc)))


@pytest.mark.parametrize(
    "other",
    [
        *["😂😂", "👩‍👩‍👧", "1️⃣", "ℹ️", "🇬🇧", ":D", "<3", "™", "$", "+", "=", "©", "\u200b"],
        *["@user_1", ".@user", "@user@example.social", "me@example.org"],
        *["https://example.org/a?b=1&amp;c=2", "www.example.org", "bbc.co.uk", "youtu.be/x1"],
        *["<br />", "</p><p>", '<a href="https://example.org/a b" class=big>', "<!-- a note -->"],
        *["&amp;", "&amp;gt;", "&#8212;", "&#x1F602;", "&nbsp;", "&lt;3", "&lt;br&gt;", "\\n"],
    ],
)
def test_what_is_no_word(other):
    doc = english(f"Prices soared {other} and sank")
    assert picked(word_mask, doc) == "Prices soared and sank"
    assert word_mask(doc[1:]).tolist() == word_mask(doc)[1:].tolist()
    assert picked(content_word_mask, doc) == "Prices soared sank"


def test_text_that_only_resembles_markup_keeps_its_words():
    text = "R&D; if a < b or c > d & amp; <the tide turned> Q&notes;"
    assert picked(word_mask, text) == "R&D if a b or c d amp the tide turned Q&notes"


@pytest.mark.parametrize(
    "word", ["U.S.", "10:30", "1,000.5", "1990–95", "f**k", "AT&T", "o'clock", "C++", "flood\xaded"]
)
def test_marks_inside_a_word_do_not_cut_it(word):
    assert split_token(word) == [(word, True)]


@given(st.text(st.sampled_from("ab1.,-—!@/:&; 😂") | st.characters(), max_size=30))
def test_parts_make_up_their_token(text):
    parts = split_token(text)
    assert "".join(part.text for part in parts) == text
    assert all(part.text for part in parts)


def test_old_and_curly_function_words():
    text = "Thou art my sun, and thy light doth warm me; ’tis thine art that isn’t cold."
    assert picked(content_word_mask, text) == "sun light warm art cold"
    assert picked(function_word_mask, text).startswith("Thou art my and thy doth me")


def test_tags_decide_but_for_the_old_words_that_taggers_mistake():
    words = ["thou", "wilt", "can", "peaches", "😂"]
    doc = Doc(english.vocab, words, pos=["NOUN", "VERB", "VERB", "NOUN", "NOUN"])
    assert picked(content_word_mask, doc) == "can peaches"


def test_a_token_of_several_words_is_a_content_word_if_any_is():
    assert picked(content_word_mask, "so it,—and they soared,—and") == "so soared,—and"
