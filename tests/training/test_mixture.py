import random
from collections import Counter

import numpy as np
import pytest
import spacy

from spacy_metaphor.components import gold
from spacy_metaphor.components.losses import MetaphorLoss
from spacy_metaphor.corpora.docbin import write_docs
from spacy_metaphor.errors import InputError
from spacy_metaphor.evaluation import robustness
from spacy_metaphor.schema import OUTPUTS, Schema
from spacy_metaphor.training import groups
from spacy_metaphor.training.registered import make_mixture

english = spacy.blank("en")


def test_an_epoch_holds_every_label_once_in_new_passages(tmp_path):
    doc = english("".join(f"Plan {i} fell through. " for i in range(60)))
    gold.set_metaphors(doc, {t.i: t.text == "fell" for t in doc if not t.is_punct})
    gold.set_mwes(doc, [([t.i, t.i + 1], "VPC.full") for t in doc if t.text == "fell"])
    write_docs(tmp_path / "train.spacy", [doc])
    stream = make_mixture(
        {"gold": {"path": str(tmp_path)}, "absent": {"path": None}}, passage_words=40
    )
    random.seed(0)
    epochs = [[example.reference for example in stream(english)] for _ in range(2)]
    for passages in epochs:
        assert Counter(t.text for p in passages for t in p) == Counter(t.text for t in doc)
        assert max(map(len, passages)) <= 52
        flagged = [p[i].text for p in passages for i in np.flatnonzero(gold.get_metaphors(p) == 1)]
        mwes = [[p[i].text for i in mwe.indices] for p in passages for mwe in gold.get_mwes(p)]
        assert (flagged, mwes) == (["fell"] * 60, [["fell", "through"]] * 60)
    assert {p.text for p in epochs[0]} != {p.text for p in epochs[1]}


def test_a_corpus_that_is_missing_or_unlabelled_is_refused(tmp_path):
    with pytest.raises(InputError, match="nowhere"):
        next(make_mixture({"gold": {"path": "nowhere"}})(english))
    write_docs(tmp_path / "train.spacy", [english("No labels here.")])
    with pytest.raises(InputError, match="no labels"):
        next(make_mixture({"gold": {"path": str(tmp_path)}})(english))


def test_swapping_changes_names_alike():
    random.seed(0)
    words = groups.swap_group_names(["Bankers", "feed", "on", "other", "bankers"])
    assert words == [words[0], "feed", "on", "other", words[0]] and words[0] != "Bankers"


def test_what_measures_the_group_gap_is_never_trained_on():
    random.seed(0)
    statements = [groups.group_statement(english.vocab) for _ in range(3000)]
    trained = {token.lower_ for doc in statements for token in doc}
    assert not trained & {name.lower() for name in robustness.GROUPS}
    assert {1.0, 0.0} == {np.nanmax(gold.get_metaphors(doc)) for doc in statements}


def mixture_of(tmp_path, docs, **settings):
    write_docs(tmp_path / "train.spacy", docs)
    mixture = make_mixture({"mine": {"path": str(tmp_path), **settings}, "absent": {"path": None}})
    return [gold.Labels.read(example.reference) for example in mixture(english)]


def marked(text="The flood of complaints soared in the house."):
    doc = english(text)
    gold.set_phrases(doc, [(1, 2)])
    gold.set_metaphors(doc, {4: False})
    return doc


@pytest.mark.parametrize(("amount", "passages"), [(0.25, 2), (1, 8), (2.5, 20)])
def test_a_source_is_drawn_in_its_amount(tmp_path, amount, passages):
    assert len(mixture_of(tmp_path, [marked()] * 8, amount=amount)) == passages


def test_a_source_teaches_only_what_it_names(tmp_path):
    (labels,) = mixture_of(tmp_path, [marked()], teaches=["phrase", "word_class"])
    assert set(labels.targets) == {"phrase", "word_class"}
    classes = np.array(OUTPUTS["word_class"].labels)[labels.targets["word_class"].argmax(axis=1)]
    assert classes[:5].tolist() == ["OTHER", "NOUN", "OTHER", "NOUN", "VERB"]


def test_rehearsal_fills_the_gaps_and_only_given_labels_weigh_more(tmp_path):
    (labels,) = mixture_of(tmp_path, [marked()], rehearse=True, weight=3)
    metaphors = labels.targets["metaphor"]
    assert (metaphors[1], metaphors[4]) == (1, 0) and 0 < metaphors[3] < 0.2
    assert labels.weights["metaphor"].tolist() == [1, 1, 1, 1, 3, 1, 1, 1, 1]
    assert labels.labelled("mwe").all()


def test_another_scheme_has_its_own_output_and_half_a_say(tmp_path):
    (labels,) = mixture_of(tmp_path, [marked()], rehearse=True, scheme="strict")
    assert labels.targets["strict"][4] == 0 and labels.labelled("strict").sum() == 1
    assert 0.3 < labels.targets["metaphor"][4] <= 0.5


def test_a_misspelt_setting_is_named():
    with pytest.raises(InputError, match=r"mine has the settings.*wieght"):
        make_mixture({"mine": {"path": "x", "wieght": 2}})


def test_twins_are_pulled_together_except_on_the_names(tmp_path):
    docs = [marked("The flood of bankers soared."), marked("The flood of letters soared.")]
    write_docs(tmp_path / "train.spacy", docs)
    random.seed(0)
    examples = list(make_mixture({"mine": {"path": str(tmp_path), "twins": True}})(english))
    examples.sort(key=lambda example: "letters" not in example.text)
    assert len({example.text for example in examples}) == 3

    outputs = [OUTPUTS["metaphor"], OUTPUTS["novelty"]]
    aligned = [gold.align_targets(example, outputs) for example in examples]
    targets = {
        name: gold.Target(*map(np.concatenate, zip(*(each[name] for each in aligned), strict=True)))
        for name in aligned[0]
    }
    logits = np.repeat(np.float32([5, 1, 3]), 6)[:, None]
    plain, pulled = (
        MetaphorLoss(twin_weight=weight)(
            [example.predicted for example in examples], Schema.of(["metaphor"]), logits, targets
        )
        for weight in (0, 3)
    )
    # Three words have a label, and five of each twin's six tokens are 2 apart.
    assert pulled.value - plain.value == pytest.approx(5 * 2**2)
    pull = (pulled.gradient - plain.gradient).reshape(3, 6)
    np.testing.assert_allclose(pull, np.outer([0, -4, 4], [1, 1, 1, 0, 1, 1]), atol=1e-5)
