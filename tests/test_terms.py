import spacy
from spacy.cli.package import generate_readme
from spacy.schemas import ModelMetaSchema, validate

from spacy_metaphor.terms import sources


def test_a_saved_pipeline_carries_the_terms_once(tmp_path):
    nlp = spacy.blank("en")
    nlp.meta["sources"] = ["Our own corpus"]
    nlp.add_pipe("mwe_tagger")
    nlp.add_pipe("metaphor_detector")
    nlp.to_disk(tmp_path)
    meta = spacy.load(tmp_path).meta
    assert meta["sources"] == [{"name": "Our own corpus"}, *sources()]
    assert not validate(ModelMetaSchema, meta)
    readme = generate_readme(meta)
    assert "weights, and any trained from them: Non-commercial use only" in readme
    assert "idioms: CC BY-SA 4.0" in readme and "Copyright 2006 by Princeton" in readme
    assert len(sources()) == 6
