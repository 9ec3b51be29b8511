from itertools import pairwise

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.words.merged import unmerged

TEXT = "A rock-solid plan  can't fail,\nsaid Ann Lee.  \n\nThe old flood came (again)."


@pytest.fixture(scope="module")
def parsed():
    return spacy.load("en_core_web_sm")(TEXT)


def test_an_ordinary_doc_is_its_own_twin(parsed):
    assert unmerged(parsed) is parsed


@given(cuts=st.sets(st.integers(1, 22), max_size=6), has_arcs=st.booleans())
def test_a_twin_has_the_text_and_shares_the_data(parsed, cuts, has_arcs):
    doc = parsed.copy() if has_arcs else spacy.tokens.Doc.from_docs([parsed], attrs=["ORTH"])
    with doc.retokenize() as retokenizer:
        for start, end in pairwise([0, *sorted(cuts), len(doc)]):
            retokenizer.merge(doc[start:end])
    twin = unmerged(doc)
    assert twin.text == TEXT and twin.user_data is doc.user_data and unmerged(doc) is twin
    assert not any(len(token.text.split()) > 1 for token in twin)


def test_other_tokens_keep_their_grammar(parsed):
    doc = spacy.pipeline.merge_noun_chunks(parsed.copy())
    twin = unmerged(doc)
    assert [token.text for token in twin] == [token.text for token in parsed]
    old, flood, came = twin[-7:-4]
    assert (old.head, flood.head, flood.dep_, flood.pos_) == (flood, came, "nsubj", "")
    assert (came.lemma_, came.pos_, came.dep_) == ("come", "VERB", "ROOT")
    doc[-5].lemma_ = "arrive"
    assert unmerged(doc)[-5].lemma_ == "arrive"
