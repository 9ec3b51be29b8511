import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_metaphor.attributes.expressions import MWE, write_mwes
from spacy_metaphor.attributes.storage import write_columns
from spacy_metaphor.components import gold
from spacy_metaphor.components.losses import MetaphorLoss
from spacy_metaphor.components.scorers import score_metaphors, score_mwes
from spacy_metaphor.schema import Schema

english = spacy.blank("en")


def example_of(*words):
    reference = Doc(english.vocab, list(words))
    return Example(english(reference.text), reference)


@given(st.lists(st.sampled_from(["rock-solid", "can't", "a", ",", "more than", "\n", "3km"])))
def test_aligned_tokens_overlap_in_the_text(words):
    example = example_of(*words)
    expected = [
        (p.i, r.i)
        for p in example.predicted
        for r in example.reference
        if p.idx < r.idx + len(r) and r.idx < p.idx + len(p) and not (p.is_punct or p.is_space)
    ]
    assert list(zip(*gold.overlaps(example), strict=True)) == expected


def test_a_split_word_gives_its_label_to_each_part():
    example = example_of("a", "rock-solid", "case")
    gold.set_metaphors(example.reference, {1: True, 2: False})
    targets = gold.to_predicted(example, gold.get_metaphors(example.reference))
    np.testing.assert_array_equal(targets[:, 0], [np.nan, 1, np.nan, 1, 0])


def test_a_split_word_takes_its_mean_score_and_unlabelled_words_do_not_count():
    example = example_of("a", "rock-solid", "case", "fell", "apart")
    gold.set_metaphors(example.reference, {1: True, 2: False, 3: True, 4: True})
    scores = [0.9, 0.6, 0.0, 0.3, 0.7, 0.8, 0.9]
    write_columns(example.predicted, metaphor_score=scores, is_metaphor=[s > 0.5 for s in scores])
    result = score_metaphors([example], threshold=0.5)
    assert result["spans_metaphor_p"] == result["spans_metaphor_r"] == pytest.approx(2 / 3)
    assert result["metaphor_accuracy"] == 0.5


def test_an_expression_counts_only_if_all_its_words_are_right():
    example = example_of("give", "up", "and", "take", "a", "walk")
    gold.set_mwes(example.reference, [([0, 1], "VPC.full"), ([3, 5], "LVC.full")])
    doc = example.predicted
    write_mwes(doc, [MWE(tuple(doc[:2]), "VID", 1.0), MWE(tuple(doc[3:]), "LVC.full", 1.0)])
    assert score_mwes([example])["spans_mwe_f"] == pytest.approx(0.5)


def test_an_absent_group_is_unlabelled_and_an_empty_one_means_none(nlp):
    example = example_of("give", "up")
    tagger = nlp.get_pipe("mwe_tagger")
    assert not tagger.get_targets(example)["mwe"].labelled.any()
    assert score_mwes([example])["spans_mwe_f"] is None
    gold.set_mwes(example.reference, [])
    assert tagger.get_targets(example)["mwe"].values[:, 0].tolist() == [1, 1]


def test_the_gradient_is_the_loss_s_and_spares_unlabelled_words():
    docs = [english("in deep water today")]
    schema = Schema.of(["metaphor", "novelty", "phrase", "word_class"])
    values = {
        "metaphor": [[1], [0.7], [0], [np.nan]],
        "novelty": [[np.nan], [0.4], [np.nan], [np.nan]],
        "phrase": [[1], [np.nan], [0], [np.nan]],
        "word_class": [*np.eye(6)[:3], [np.nan] * 6],
    }
    targets = {k: gold.Target(np.array(v), np.array([1, 2, 0.5, 1])) for k, v in values.items()}
    outputs = np.random.default_rng(0).normal(size=(4, schema.width))
    loss = MetaphorLoss(metaphor_weight=3, fresh_weight=2, function_word_weight=0.5)
    value, gradient = loss(docs, schema, outputs, targets)
    for cell in np.ndindex(outputs.shape):
        nudged = outputs.copy()
        nudged[cell] += 1e-6
        slope = (loss(docs, schema, nudged, targets).value - value) / 1e-6
        assert gradient[cell] == pytest.approx(slope, abs=1e-4)
    assert gradient[:3, 0].all() and not gradient[3].any()


def test_spans_with_no_id_are_expressions_of_their_own():
    doc = english("They gave up and set off")
    doc.spans["mwe"] = [Span(doc, 1, 3, "VPC.full"), Span(doc, 4, 6, "VPC.full")]
    assert [mwe.indices for mwe in gold.get_mwes(doc)] == [(1, 2), (4, 5)]


def test_metaphors_alone_are_not_enough_to_train_on(nlp):
    example = example_of("prices", "soared")
    gold.set_metaphors(example.reference, {1: True})
    assert not nlp.get_pipe("metaphor_detector").has_gold(example)


def test_joined_docs_keep_their_gold_apart():
    docs = [english("They gave up"), english("They gave up")]
    for doc in docs:
        gold.set_mwes(doc, [([1, 2], "VPC.full")])
        gold.set_novelty(doc, [np.nan, -0.3, np.nan])
        gold.set_phrases(doc, [(1, 3)])
    labels = gold.Labels.read(Doc.from_docs(docs))
    assert [mwe.indices for mwe in labels.mwes] == [(1, 2), (4, 5)]
    np.testing.assert_allclose(labels.targets["novelty"], [np.nan, -0.3, np.nan] * 2)
    assert labels.targets["phrase"].tolist() == [0, 1, 1] * 2
