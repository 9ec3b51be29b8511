from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_metaphor.corpora.reference import CorpusWord, Sentence
from spacy_metaphor.corpora.subsets import split_folds
from spacy_metaphor.corpora.vua import find_words

words = st.lists(st.sampled_from(["up", "to", "upto", "we", "‘", "—", "£5", ","]), max_size=8)


@given(words, words)
def test_every_benchmark_token_gets_its_own_word_in_order(tokens, xml_words):
    sentence = Sentence([CorpusWord(word) for word in xml_words])
    found = find_words(tokens, sentence)
    position = {id(word): i for i, word in enumerate(sentence.words)}
    positions = [position[id(word)] for word in found]
    assert len(positions) == len(tokens)
    assert positions == sorted(set(positions))


@given(st.lists(st.sampled_from("abcdeABCDE")), st.integers(2, 5), st.integers())
def test_folds_are_seeded_and_never_split_copies(extra, count, seed):
    vocab = Vocab()
    docs = [Doc(vocab, words=[word]) for word in [*"abcde", *extra]]
    folds = split_folds(docs, count, seed)
    assert folds == split_folds(docs, count, seed)
    assert sorted(id(doc) for _, test in folds for doc in test) == sorted(map(id, docs))
    for train, test in folds:
        assert test and len(train) + len(test) == len(docs)
        assert not {doc.text.lower() for doc in train} & {doc.text.lower() for doc in test}
