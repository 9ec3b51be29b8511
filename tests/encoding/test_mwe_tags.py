import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_metaphor.encoding.mwe_tags import (
    CATEGORIES,
    FIRST,
    LATER,
    MAX_GAP,
    OUTSIDE,
    TAG_COUNT,
    decode_tags,
    encode_tags,
)
from spacy_metaphor.errors import InputError
from spacy_metaphor.words.masks import word_mask

gaps = st.lists(st.integers(0, MAX_GAP), min_size=2, max_size=4)


def decode(doc, tags):
    found = decode_tags(doc, np.eye(TAG_COUNT, dtype="f")[tags], word_mask(doc))
    return [(indices, category) for indices, category, _ in found]


@given(st.lists(st.tuples(gaps, st.sampled_from(CATEGORIES)), max_size=6))
def test_encoding_and_decoding_round_trip(shapes):
    mwes, length = [], 0
    for skips, category in shapes:
        indices = (length - 1 + np.cumsum(np.add(skips, 1))).tolist()
        mwes.append((indices, category))
        length = indices[-1] + 1
    assert decode(Doc(Vocab(), ["word"] * length), encode_tags(length, mwes)) == mwes


@pytest.mark.parametrize(
    "text, tags",
    [
        ("an orphan", [OUTSIDE, LATER]),
        ("two firsts", [FIRST, FIRST]),
        ("Give. Up", [FIRST, OUTSIDE, LATER]),
        ("give " + "it " * (MAX_GAP + 1) + "up", [FIRST, *[OUTSIDE] * (MAX_GAP + 1), LATER]),
        ("giv-\ning", [FIRST, OUTSIDE, LATER]),
    ],
)
def test_what_is_no_expression_is_dropped(nlp, text, tags):
    assert decode(nlp.make_doc(text), tags) == []


def test_a_word_broken_at_a_line_end_stays_in_its_expression(nlp):
    found = decode(nlp.make_doc("giv-\ning up"), [FIRST, OUTSIDE, FIRST, LATER])
    assert found == [([0, 2, 3], CATEGORIES[0])]


def test_an_unknown_category_is_named():
    with pytest.raises(InputError, match="IDIOM"):
        encode_tags(2, [([0, 1], "IDIOM")])
