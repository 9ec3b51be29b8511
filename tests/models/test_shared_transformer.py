"""Both pipes as listeners on one spacy-transformers component."""

import pytest
import spacy
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from .corpus import SENTENCES, make_examples, scores

LISTENER = {
    "@architectures": "spacy-transformers.TransformerListener.v1",
    "pooling": {"@layers": "reduce_mean.v1"},
}


@pytest.mark.parametrize("head", ["Linear", "GCN"])
def test_heads_share_a_transformer_with_the_mwe_tagger(head, english, tiny_encoder, tmp_path):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    frozen = ["tok2vec", "parser"]
    for name in frozen:
        nlp.add_pipe(name, source=english)
    transformer = nlp.add_pipe("transformer", config={"model": {"name": str(tiny_encoder)}})
    for name, architecture in (("mwe_tagger", "Linear"), ("metaphor_detector", head)):
        model = {"@architectures": f"spacy_metaphor.{architecture}.v1", "tok2vec": LISTENER}
        nlp.add_pipe(name, config={"model": model})
    with nlp.select_pipes(disable=frozen):
        nlp.initialize(lambda: make_examples(nlp))
    weights = transformer.model.transformer.encoder.layer[0].output.dense.weight
    before = weights.detach().clone()

    examples = [*make_examples(nlp), Example(nlp.make_doc(""), nlp.make_doc(""))]
    optimizer = Adam(0.003, L2=0.0)
    for _ in range(60):
        annotates = [*frozen, "transformer", "mwe_tagger"]
        nlp.update(examples, sgd=optimizer, exclude=frozen, annotates=annotates)

    assert not weights.equal(before)
    results = nlp.evaluate(make_examples(nlp))
    assert results["spans_metaphor_f"] > 0.7
    assert results["spans_mwe_f"] == 1
    nlp.to_disk(tmp_path)
    texts = [*SENTENCES, "", " "]
    for saved, live in zip(spacy.load(tmp_path).pipe(texts), nlp.pipe(texts), strict=True):
        assert scores(saved) == pytest.approx(scores(live), abs=1e-5)
