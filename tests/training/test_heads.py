import pytest
from spacy.training import Example

from spacy_metaphor import explain
from spacy_metaphor.components import gold
from spacy_metaphor.errors import InputError
from spacy_metaphor.lexicons.senses import Sense
from spacy_metaphor.pipelines import bundle_of, exported_pipeline, parsing_pipeline
from spacy_metaphor.training.heads import fit_gcn, fit_misnet

SENSES = [
    Sense("flood", "VERB", "Angry letters flooded the minister's inbox."),
    Sense("flood", "VERB", "The river flooded the meadow."),
    Sense("gnaw", "VERB", "bite at a bone with the teeth"),
]


def contrary_examples(nlp):
    """They call a metaphor literal, so only a head that has learnt can agree with them."""
    docs = [nlp.make_doc(f"{things} flooded the office.") for things in ("Calls", "Orders") * 40]
    for doc in docs:
        gold.set_metaphors(doc, {1: False, 3: False})
    return [Example(nlp.make_doc(doc.text), doc) for doc in docs]


@pytest.fixture(scope="module")
def refitted(nlp):
    return exported_pipeline(fit_misnet(bundle_of(nlp), contrary_examples(nlp), SENSES))


def test_misnets_head_learns_on_a_frozen_encoder(nlp, refitted):
    assert nlp("Calls flooded the office.")[1]._.is_metaphor
    assert not refitted("Calls flooded the office.")[1]._.is_metaphor
    assert bundle_of(refitted).parts["encoder.onnx"] == bundle_of(nlp).parts["encoder.onnx"]


@pytest.mark.parametrize(
    ("text", "usage"),
    [
        ("Calls FLOODED the office.", SENSES[1].example),
        ("Doubt gnaws at him.", SENSES[2].example),
        ("Prices soared.", ""),
    ],
)
def test_any_form_finds_the_first_literal_usage(refitted, text, usage):
    assert explain(refitted(text)[1], refitted).shares.basic_usage == usage


def test_a_corpus_with_no_labels_gives_no_head(nlp):
    unlabelled = Example(nlp.make_doc("Prices soared."), nlp.make_doc("Prices soared."))
    with pytest.raises(InputError, match="no words labelled"):
        fit_misnet(bundle_of(nlp), [unlabelled], SENSES)


def test_the_gcn_learns_too(nlp):
    bundle = bundle_of(nlp)
    parsing = parsing_pipeline(bundle)
    fitted = fit_gcn(bundle, contrary_examples(parsing), parsing)
    score = exported_pipeline(fitted, "gcn")("Calls flooded the office.")[1]._.metaphor_score
    detector = exported_pipeline(fitted.changed(architectures={})).get_pipe("metaphor_detector")
    assert score < detector.predict([nlp.make_doc("Calls flooded the office.")])[0].scores[1]
