from itertools import repeat

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.encoding.windows import MAX_SENTENCE
from spacy_metaphor.runtime.bundle import shipped_bundle
from spacy_metaphor.words.parts import is_joined

FRAGMENTS = ["tide", "unfathomably", ". ", " ", "\n", "\n\n", "'s", "\x00", "🙂", "x" * 90, "[SEP]"]


@pytest.fixture(scope="module")
def tokenizer():
    return shipped_bundle().tokenizer


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=400), st.integers(0, 200))
def test_each_token_reads_its_own_pieces_once(nlp, tokenizer, fragments, size):
    doc = nlp.make_doc("".join(fragments))
    encoding = tokenizer.encode([doc], repeat(size))
    ids = np.concatenate([np.zeros(0, dtype=int), *encoding.windows])
    for token in doc:
        rows = encoding.rows[encoding.tokens == token.i]
        assert tuple(ids[rows]) == tokenizer.pieces(token.text) or is_joined(token.text)
        weights = encoding.weights[encoding.tokens == token.i]
        assert weights.sum() == pytest.approx(min(len(rows), 1))
    assert len(set(encoding.rows)) == len(encoding.rows) == len(ids) - 2 * len(encoding.windows)
    assert all(2 < len(window) < MAX_SENTENCE + 52 for window in encoding.windows)


def test_text_cannot_insert_special_pieces(tokenizer):
    assert tokenizer.end_id not in tokenizer.pieces("[SEP]")
