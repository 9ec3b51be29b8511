from itertools import accumulate, pairwise, repeat

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.encoding.sentences import sentence_starts
from spacy_metaphor.encoding.windows import cut_windows, varied_sizes

english = spacy.blank("en")


@given(
    st.lists(st.tuples(st.integers(0, 4), st.booleans()), max_size=200),
    st.integers(0, 60),
    st.booleans(),
)
def test_windows_cover_every_word_exactly_once(words, size, varied):
    offsets = [0, *accumulate(pieces for pieces, _ in words)]
    starts = [i for i, (_, is_start) in enumerate(words) if is_start]
    sizes = varied_sizes(size) if varied else repeat(size)
    windows = cut_windows(offsets, starts, sizes, limit=40)
    assert [i for start, end in windows for i in range(start, end)] == list(range(len(words)))
    assert all(offsets[end] - offsets[start] < 40 + 4 for start, end in windows)


@given(st.lists(st.integers(1, 30), min_size=1, max_size=30), st.integers(0, 60))
def test_windows_end_only_where_sentences_end(lengths, size):
    bounds = [0, *accumulate(lengths)]
    windows = cut_windows(range(bounds[-1] + 1), bounds[:-1], repeat(size), limit=60)
    assert {end for _, end in windows} <= set(bounds)


def test_a_short_last_sentence_joins_its_neighbours():
    assert cut_windows(range(23), [0, 10, 20], repeat(20), limit=99) == [(0, 22)]


def test_a_sentence_past_the_limit_is_cut_evenly():
    assert cut_windows(range(91), [0], repeat(20), limit=40) == [(0, 30), (30, 60), (60, 90)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["It rained. ", "We left!"],
        ['"Go away." ', '"No."'],
        ["A line\nwraps here."],
        ["A line\r\nwraps here."],
        ["A title\n\n", "Then text"],
        ["Done.\r\n\r\n", "Next"],
        ["Mr. Brown paid 3.5 dollars?! ", "Yes"],
    ],
)
def test_sentence_starts(sentences):
    doc = english("".join(sentences))
    bounds = [*sentence_starts(doc), len(doc)]
    assert [doc[start:end].text_with_ws for start, end in pairwise(bounds)] == sentences
