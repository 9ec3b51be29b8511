import random
from collections import Counter

import numpy as np
import pytest
import spacy

from spacy_metaphor.components import gold
from spacy_metaphor.corpora.docbin import write_docs
from spacy_metaphor.errors import InputError
from spacy_metaphor.evaluation import robustness
from spacy_metaphor.training import groups
from spacy_metaphor.training.registered import make_stream

english = spacy.blank("en")


def test_an_epoch_holds_every_label_once_in_new_passages(tmp_path):
    doc = english("".join(f"Plan {i} fell through. " for i in range(60)))
    gold.set_metaphors(doc, {t.i: t.text == "fell" for t in doc if not t.is_punct})
    gold.set_mwes(doc, [([t.i, t.i + 1], "VPC.full") for t in doc if t.text == "fell"])
    write_docs(tmp_path / "train.spacy", [doc])
    stream = make_stream({"gold": str(tmp_path), "absent": None}, passage_words=40)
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
        next(make_stream({"gold": "nowhere"})(english))
    write_docs(tmp_path / "train.spacy", [english("No labels here.")])
    with pytest.raises(InputError, match="no labels"):
        next(make_stream({"gold": str(tmp_path)})(english))


def test_swapping_changes_names_alike():
    random.seed(0)
    words = groups.swap_group_names(["Bankers", "feed", "on", "other", "bankers"])
    assert words == [words[0], "feed", "on", "other", words[0]] and words[0] != "Bankers"


def test_what_measures_the_group_gap_is_never_trained_on():
    random.seed(0)
    statements = [groups.group_statement(english.vocab) for _ in range(3000)]
    trained = {token.lower_ for doc in statements for token in doc}
    measured = robustness.GROUPS + robustness.VEHICLES + robustness.ROLES
    assert not trained & {phrase.split()[-1].lower() for phrase in measured}
    assert {1.0, 0.0} == {np.nanmax(gold.get_metaphors(doc)) for doc in statements}
