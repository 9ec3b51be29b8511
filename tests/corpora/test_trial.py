import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.components import gold
from spacy_metaphor.corpora.subsets import sample_docs, sample_tokens

ENGLISH = spacy.blank("en")


def labelled_docs(labels):
    docs = [ENGLISH("Prices soared again") for _ in labels]
    for doc, label in zip(docs, labels, strict=True):
        gold.set_metaphors(doc, {} if label is None else {1: label})
    return docs


@given(st.lists(st.sampled_from([True, False, None]), max_size=30), st.integers(1, 5))
def test_a_sample_is_small_in_order_and_has_each_class_that_the_corpus_has(labels, count):
    docs = labelled_docs(labels)
    places = [docs.index(doc) for doc in sample_docs(docs, count)]
    assert places == sorted(set(places))
    assert min(count, len(docs)) <= len(places) <= count + 2
    assert {labels[i] for i in places} - {None} == set(labels) - {None}
    assert sample_tokens(docs, 3 * count - 1) == [docs[i] for i in places]
