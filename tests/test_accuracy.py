"""Guards the bundled model, on the dev part of the project's own model-labelled text and on MOH-X.

Each floor is about two points under the model's score, for other processors and runtimes.
"""

import os
from pathlib import Path

import pytest

from spacy_metaphor.corpora.marked import read_model_labelled
from spacy_metaphor.corpora.verbs import read_verbs
from spacy_metaphor.evaluation.idioms import report_idioms
from spacy_metaphor.evaluation.meanings import read_given, report_meanings
from spacy_metaphor.evaluation.metaphors import report_phrases
from spacy_metaphor.evaluation.predictions import annotate, make_examples
from spacy_metaphor.evaluation.robustness import group_scores

WRITTEN = Path(__file__).parents[1] / "assets/written"
MOHX = Path(os.getenv("METAPHOR_ASSETS", WRITTEN.parent), "mohx/MOH-X_formatted_svo_cleaned.csv")


def dev_examples(nlp, name):
    docs = read_model_labelled(WRITTEN / f"{name}.jsonl.xz", nlp, lambda row: row["split"] == "dev")
    return list(annotate(nlp, make_examples(nlp, (doc for _, doc in docs))))


@pytest.mark.parametrize(
    ("name", "floor"), [("contrasts", 0.9), ("nouns", 0.9), ("verbs", 0.9), ("people", 0.865)]
)
def test_words(nlp, name, floor):
    scores = nlp.get_pipe("metaphor_detector").score(dev_examples(nlp, name))
    assert scores["spans_metaphor_f"] >= floor


def test_phrases(nlp):
    assert report_phrases(dev_examples(nlp, "verse-and-posts"))["f"] >= 0.765


@pytest.mark.parametrize(("name", "floor"), [("literal-idioms", 0.92), ("bare-idioms", 0.96)])
def test_idioms(nlp, name, floor):
    assert report_idioms(nlp.get_pipe("mwe_tagger"), dev_examples(nlp, name))["f"] >= floor


def test_metaphors_for_people_whichever_group_is_named(nlp):
    scores = group_scores(nlp, "dev")
    assert scores["all"]["f"] >= 0.95 and scores["gap"]["f"] <= 0.1


@pytest.mark.parametrize(("output", "floor"), [("domain", 0.575), ("target", 0.68)])
def test_meanings(nlp, output, floor):
    detector = nlp.get_pipe("metaphor_detector")
    given = read_given(detector, dev_examples(nlp, "verse-and-posts"))
    assert report_meanings(detector.schema.of_images, [given])[output]["accuracy"] >= floor


@pytest.mark.skipif(not MOHX.is_file(), reason="MOH-X is not among the assets")
def test_verbs_that_people_labelled(nlp):
    examples = annotate(nlp, make_examples(nlp, read_verbs(MOHX, nlp.vocab)))
    assert nlp.get_pipe("metaphor_detector").score(examples)["spans_metaphor_f"] >= 0.83
