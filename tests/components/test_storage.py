import json
import pickle

import pytest
from spacy.tokens import Doc, DocBin

from spacy_metaphor.attributes import span_as_doc

STORED = ["is_metaphor", "metaphor_score", "metaphor_novelty", "mwe_link"]


def through_docbin(doc):
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin(store_user_data=True).from_bytes(data).get_docs(doc.vocab))


def through_json(doc):
    return Doc(doc.vocab).from_json(json.loads(json.dumps(doc.to_json(underscore=STORED))))


@pytest.mark.parametrize(
    "carry",
    [
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: doc[:].as_doc(copy_user_data=True),
        Doc.copy,
        through_docbin,
        through_json,
    ],
)
@pytest.mark.parametrize("has_findings", [True, False])
def test_annotations_survive(pipeline, sentence, findings, carry, has_findings):
    doc = pipeline(sentence if has_findings else "The office.")
    assert findings(carry(doc)) == findings(doc)


def test_joined_docs_keep_each_ones_annotations(pipeline, doc):
    joined = Doc.from_docs([pipeline("The office."), doc, doc.copy()])
    assert [t._.metaphor_score for t in joined[3:]] == [t._.metaphor_score for t in doc] * 2
    assert [[t.i for t in mwe.tokens] for mwe in joined._.mwes] == [[10, 13], [22, 25]]


def test_a_slice_keeps_a_whole_expression_and_drops_a_cut_one(doc):
    assert [mwe.text for mwe in doc[6:].as_doc(copy_user_data=True)._.mwes] == ["called off"]
    for cut in (doc[:9], doc[8:]):
        copy = cut.as_doc(copy_user_data=True)
        assert copy._.mwes == [] and all(token._.mwe is None for token in copy)


def test_a_cut_expression_does_not_join_the_next_doc(pipeline, doc):
    joined = Doc.from_docs([doc[:10].as_doc(copy_user_data=True), pipeline("day")])
    assert joined._.mwes == []


def test_slices_can_be_joined_in_any_order(pipeline, sentence):
    doc = pipeline(f"{sentence} The office.")
    parts = [doc[12:], doc[6:9], doc[:12]]
    joined = Doc.from_docs([span_as_doc(part) for part in parts])
    assert [t._.metaphor_score for t in joined] == [t._.metaphor_score for p in parts for t in p]
    assert [mwe.text for mwe in joined._.mwes] == [mwe.text for mwe in doc._.mwes]


def test_scoring_again_leaves_nothing_of_merged_tokens(pipeline, doc, findings):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:4])
    assert findings(through_json(pipeline(doc))) == findings(doc)
