import lzma

import numpy as np
import pytest
import spacy

from spacy_metaphor.attributes import MWE
from spacy_metaphor.components import gold
from spacy_metaphor.corpora.silver import lazy_silver, make_record, write_silver
from spacy_metaphor.errors import InputError

PROBABILITIES = np.array([0, 0.914, 0.1, 0, 0, 0.2, 0, 0.3, 0])


def read_silver(path, vocab):
    return [build() for build in lazy_silver(path, vocab)]


@pytest.fixture(scope="module")
def doc():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    return nlp("Prices soared again. We called it off.")


def test_a_passage_comes_back_as_it_was_written(doc, tmp_path):
    path = tmp_path / "silver.jsonl.xz"
    mwe = MWE((doc[5], doc[7]), "VPC.full", 0.9)
    record = make_record(
        doc, source="news", probabilities=PROBABILITIES, novelty=np.full(9, 0.25), mwes=[mwe]
    )
    write_silver(path, [record])
    (back,) = read_silver(path, doc.vocab)
    assert [sentence.text for sentence in back.sents] == [sentence.text for sentence in doc.sents]
    np.testing.assert_allclose(gold.get_metaphors(back), PROBABILITIES.round(2))
    assert np.flatnonzero(gold.get_novelty(back) == 0.25).tolist() == [1, 5, 7]
    assert gold.get_mwes(back) == [((5, 7), "VPC.full")]


def test_what_no_teacher_labelled_stays_unlabelled(doc, tmp_path):
    path = tmp_path / "silver.jsonl.xz"
    write_silver(path, [make_record(doc, source="news", probabilities=PROBABILITIES)])
    (back,) = read_silver(path, doc.vocab)
    assert gold.get_mwes(back) is None
    assert np.isnan(gold.get_novelty(back)).all()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lzma.compress(b'\n{"words": ["a"]}\n'), "line 2 is not a silver passage"),
        (lzma.compress(b"{}\n")[:30], "not a whole"),
        (b"plain text, not compressed", "not a whole"),
    ],
    ids=["fields", "cut", "plain"],
)
def test_a_damaged_file_is_named(doc, tmp_path, content, message):
    (tmp_path / "silver.jsonl.xz").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_silver(tmp_path / "silver.jsonl.xz", doc.vocab)
