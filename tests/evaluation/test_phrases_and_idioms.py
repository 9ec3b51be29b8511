import numpy as np
import pytest
import spacy
from spacy.training import Example
from thinc.api import Model

from spacy_metaphor.attributes.metaphors import Phrase, write_phrases
from spacy_metaphor.attributes.storage import write_columns
from spacy_metaphor.components import gold
from spacy_metaphor.corpora.marked import idiom_doc
from spacy_metaphor.evaluation.idioms import report_idioms
from spacy_metaphor.evaluation.metaphors import report_phrases
from spacy_metaphor.evaluation.mwes import report_mwes
from spacy_metaphor.evaluation.predictions import annotate, make_examples
from spacy_metaphor.schema import Schema

english = spacy.blank("en")


def test_phrases_are_scored_over_words_and_not_marks():
    reference, doc = (english("They planted the seeds, alas, of doubt") for _ in range(2))
    gold.set_phrases(reference, [(1, 4)])
    write_columns(doc, is_metaphor=[token.text == "seeds" for token in doc])
    write_phrases(doc, [Phrase(3, 6, "METAPHOR", 0.9)])
    scores = report_phrases([Example(doc, reference)])
    assert (scores["tokens"], scores["p"], scores["r"]) == pytest.approx((7, 1 / 2, 1 / 3))


@spacy.registry.architectures("tests.IdiomsUnlessCooking.v1")
def build_tagger():
    schema = Schema.of(["mwe", "idiom"])

    def forward(model, inputs, is_train):
        rows = ([9, *[0] * 8, -5 if "stove" in doc.text else 5] for doc in inputs[0])
        return [np.array([r] * len(d), "f") for r, d in zip(rows, inputs[0], strict=True)], None

    return Model("idioms", forward, attrs={"schema": schema.to_dict()})


def test_an_idiom_that_the_list_lacks_counts_as_missed():
    nlp = spacy.blank("en")
    model = {"@architectures": "tests.IdiomsUnlessCooking.v1"}
    tagger = nlp.add_pipe("mwe_tagger", config={"model": model})
    uses = {
        "He spilled the beans at last": True,
        "He spilled the beans on the stove": False,
        "He spilled the beans on the floor": False,
        "He painted the moths at last": True,
    }
    examples = [
        Example(nlp(text), idiom_doc(nlp, text, (3, 20), yes)) for text, yes in uses.items()
    ]
    scores = report_idioms(tagger, examples)
    assert [scores[key] for key in ("p", "r", "proposed")] == pytest.approx([0.5, 0.5, 0.5])
    assert scores["p_at_fixed_recall"] is None
    assert report_idioms(tagger, examples[:2])["p_at_fixed_recall"] == 1


def test_idioms_that_the_gold_leaves_out_are_errors_and_are_also_counted_apart(nlp):
    doc = nlp.make_doc("After the leak he let the cat out of the bag. They called the launch off.")
    gold.set_mwes(doc, [([13, 16], "VPC.full")])
    report = report_mwes(list(annotate(nlp, make_examples(nlp, [doc]))), seen=set())
    assert (report["p"], report["unmarked_idioms"]) == (0.5, {"count": 1, "f_without": 1})
