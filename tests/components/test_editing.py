from itertools import pairwise

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.pipeline import merge_entities, merge_noun_chunks

from spacy_metaphor import to_dict
from spacy_metaphor.attributes.expressions import MWE, write_mwes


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


def test_a_split_metaphor_stays_with_its_first_part(doc):
    split(doc, 1)
    assert doc._.metaphors[0].text == "fl"


@pytest.mark.parametrize("start, end", [(6, 8), (7, 9), (9, 11), (10, 12), (5, 12)])
def test_an_expression_merged_with_other_words_takes_them_in(doc, start, end):
    merge(doc, start, end)
    (mwe,) = doc._.mwes
    assert doc[start] in mwe.tokens and len(set(mwe.tokens)) == len(mwe.tokens)
    assert doc[start]._.mwe == mwe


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


def test_a_phrase_or_idiom_merged_with_other_words_takes_them_in(rich, carry):
    merge(rich, 9, 11)
    merge(rich, 0, 2)
    copy = carry(rich)
    assert [span.text for span in copy._.metaphor_phrases] == ["He planted the seeds", "like a log"]
    assert [token.text for token in copy._.metaphors] == ["He planted", "seeds", "log"]
    assert [idiom.text for idiom in copy._.idioms] == ["swept under the rug and"]
    assert copy._.metaphor_phrases[0]._.metaphor_score > 0.9


def values(token):
    return token._.is_metaphor, token._.metaphor_score, token._.metaphor_domain


@given(cuts=st.sets(st.integers(1, 15)))
def test_any_merges_keep_the_best_words_and_every_figure(nlp, cuts):
    doc = nlp("A flood of rumours spread like wildfire, and then he spilled the beans again.")
    ranges = list(pairwise([0, *sorted(cuts), len(doc)]))
    best = [max(map(values, doc[start:end])) for start, end in ranges]
    places = [(span.start_char, span.end_char) for span in doc._.metaphor_phrases]
    forms = [idiom.form for idiom in doc._.idioms]
    with doc.retokenize() as retokenizer:
        for start, end in ranges:
            retokenizer.merge(doc[start:end])
    assert list(map(values, doc)) == best
    assert doc._.metaphors == [token for token in doc if token._.is_metaphor]
    assert forms and [idiom.form for idiom in doc._.idioms] == forms
    phrases = doc._.metaphor_phrases
    assert places and all(span._.metaphor_score for span in phrases)
    for start, end in places:
        assert sum(span.start_char <= start and end <= span.end_char for span in phrases) == 1


def test_a_merged_token_can_be_unflagged(rich):
    merge(rich, 0, 4)
    rich[0]._.is_metaphor = False
    assert [token.text for token in rich._.metaphors] == ["log"]


@pytest.fixture(scope="module")
def parser():
    return spacy.load("en_core_web_sm")


@pytest.mark.parametrize("merger", [merge_noun_chunks, merge_entities])
@pytest.mark.parametrize("is_streamed", [False, True])
def test_merging_before_the_pipes_is_as_merging_after(nlp, parser, findings, merger, is_streamed):
    text = "A flood of rock-solid claims hit New York. Then the old mayor spilled the beans."
    after, before = merger(nlp(parser(text))), merger(parser(text))
    assert (next(nlp.pipe([before])) if is_streamed else nlp(before)) is before
    assert len(before) < len(parser.make_doc(text))
    assert findings(before) == findings(after) and to_dict(before) == to_dict(after)
    assert before._.metaphor_phrases and before._.idioms


def test_spans_of_a_merged_doc_are_its_own_tokens(scripted):
    shared = {"spans_key": "sc"}
    nlp = scripted(shared, shared, metaphor="big flood", idiom="spilled the beans")
    doc = nlp.make_doc("A big flood spilled the beans.")
    merge(doc, 4, 6)
    merge(doc, 0, 3)
    spans = [(span.text, span.label_) for span in nlp(nlp(doc)).spans["sc"]]
    assert spans == [("A big flood", "METAPHOR"), ("spilled the beans", "VID")]


def test_a_lone_merged_compound_is_read_as_its_words(nlp, findings):
    after, before = nlp("It is rock-solid."), nlp.make_doc("It is rock-solid.")
    for doc in (after, before):
        merge(doc, 2, 5)
    assert findings(nlp(before)) == findings(after)
