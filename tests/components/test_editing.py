import pytest

from spacy_metaphor.attributes import MWE, write_mwes


def merge(doc, start, end):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[start:end])


def split(doc, i):
    token = doc[i]
    with doc.retokenize() as retokenizer:
        retokenizer.split(token, [token.text[:2], token.text[2:]], [(token, 0), (token, 0)])


@pytest.mark.parametrize("start, end", [(2, 4), (5, 7), (8, 10)])
def test_merging_other_tokens_moves_nothing(doc, start, end):
    score = doc[1]._.metaphor_score
    merge(doc, start, end)
    assert (doc[1].text, doc[1]._.metaphor_score) == ("flooded", score)
    assert [mwe.text for mwe in doc._.mwes] == ["called off"]


@pytest.mark.parametrize("i", [0, 3, 7, 9, 10])
def test_splitting_moves_nothing(doc, i):
    split(doc, i)
    assert doc._.metaphors[0].text == "flooded"
    (mwe,) = doc._.mwes
    assert mwe.text == "called off" and all(token._.mwe == mwe for token in mwe.tokens)


def test_an_edited_metaphor_stays_with_the_token_that_starts_where_it_did(doc):
    merged = doc.copy()
    merge(merged, 1, 3)
    split(doc, 1)
    assert (merged._.metaphors[0].text, doc._.metaphors[0].text) == ("flooded the", "fl")


@pytest.mark.parametrize("start, end", [(6, 8), (7, 9), (9, 11), (10, 12)])
def test_an_expression_merged_with_other_words_is_dropped(doc, start, end):
    merge(doc, start, end)
    assert doc._.mwes == []


def test_an_expression_can_become_one_token(nlp):
    doc = nlp.make_doc("They gave up early")
    write_mwes(doc, [MWE((doc[1], doc[2]), "VPC.full", 1.0)])
    merge(doc, 1, 3)
    assert doc[1]._.mwe.tokens == (doc[1],)


def test_running_twice_changes_nothing(pipeline, doc, findings):
    before = findings(doc)
    assert findings(pipeline(doc)) == before


def test_running_after_an_edit_scores_the_new_tokens(pipeline, sentence, doc, findings):
    fresh = pipeline.make_doc(sentence)
    for each in (doc, fresh):
        split(each, 1)
        merge(each, 8, 10)
    assert findings(pipeline(doc)) == findings(pipeline(fresh))


def test_the_pipes_can_come_in_either_order(pipeline, sentence, doc, findings):
    other = pipeline.make_doc(sentence)
    for _, pipe in reversed(pipeline.pipeline):
        pipe(other)
    assert findings(other) == findings(doc)


@pytest.mark.parametrize("start, end", [(1, 4), (2, 4), (8, 10), (10, 12), (12, 15)])
def test_a_merge_inside_or_between_phrases_and_idioms_keeps_them(rich, findings, start, end):
    before = findings(rich)[-2:]
    merge(rich, start, end)
    assert findings(rich)[-2:] == before


@pytest.mark.parametrize("i", [0, 1, 5, 9, 14])
def test_a_split_keeps_phrases_and_idioms(rich_pipeline, findings, i):
    doc = rich_pipeline("Some planted the seeds, swept it under the rug and felt like a log.")
    before = findings(doc)[-2:]
    split(doc, i)
    assert findings(doc)[-2:] == before


def test_a_phrase_or_idiom_merged_with_other_words_is_dropped(rich):
    merge(rich, 9, 11)
    merge(rich, 0, 2)
    assert [span.text for span in rich._.metaphor_phrases] == ["like a log"]
    assert rich._.idioms == []
