from itertools import combinations

import pytest
from spacy.tokens import Doc

from spacy_metaphor.attributes import span_as_doc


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


def test_scoring_again_leaves_nothing_of_merged_tokens(pipeline, doc, findings, through_json):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:4])
    assert findings(through_json(pipeline(doc))) == findings(doc)


def test_phrases_idioms_and_word_classes_survive(rich, findings, carry):
    copy = carry(rich)
    assert findings(copy) == findings(rich)
    assert [span.text for span in copy._.metaphor_phrases] == ["planted the seeds", "like a log"]
    assert [idiom.text for idiom in copy._.idioms] == ["swept under the rug"]
    assert (copy[11]._.lemma, copy[5]._.mwe_category) == ("feel", "VID")


def test_having_found_nothing_survives(rich_pipeline, carry):
    copy = carry(rich_pipeline("We ate."))
    assert copy._.metaphor_phrases == copy._.idioms == []


def test_json_with_the_first_four_names(rich, through_json):
    copy = through_json(rich, ["is_metaphor", "metaphor_score", "metaphor_novelty", "mwe_link"])
    assert [token.text for token in copy._.metaphors] == ["planted", "seeds", "log"]
    assert [mwe.text for mwe in copy._.mwes] == ["swept under the rug"]


@pytest.mark.parametrize("as_doc", [span_as_doc, lambda span: span.as_doc(copy_user_data=True)])
def test_any_slice_keeps_just_its_whole_phrases_and_idioms(rich, as_doc):
    for start, end in combinations(range(len(rich) + 1), 2):
        span = rich[start:end]
        phrases = ["planted the seeds"] * (start <= 1 and end >= 4)
        phrases += ["like a log"] * (start <= 12 and end >= 15)
        for each in (span, as_doc(span)):
            assert [phrase.text for phrase in each._.metaphor_phrases] == phrases
            assert len(each._.idioms) == (start <= 5 and end >= 10)


def test_joined_docs_keep_phrases_and_idioms(rich_pipeline, rich):
    parts = [rich_pipeline.make_doc("Well."), span_as_doc(rich[5:]), span_as_doc(rich[:5]), rich]
    joined = Doc.from_docs(parts)
    assert [span.start for span in joined._.metaphor_phrases] == [9, 14, 19, 30]
    assert [idiom.tokens[0].i for idiom in joined._.idioms] == [2, 23]
