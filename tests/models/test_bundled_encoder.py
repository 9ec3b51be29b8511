import torch

from spacy_metaphor.models.student.restore import read_student
from spacy_metaphor.models.transformer import Transformer
from spacy_metaphor.runtime.encoder import encoding_pass
from spacy_metaphor.runtime.reader import find_bundle
from spacy_metaphor.schema import sigmoid


def test_it_has_the_bundled_weights_no_dropout_and_its_lowest_layers_frozen(nlp, sentence):
    encoder = Transformer({"pretrained": "bundled"}, frozen=3).train()
    doc = nlp(sentence)
    encoding = encoder.tokenizer.encode([doc], iter([160]))
    vectors = encoder(encoding.windows)

    weights = read_student(find_bundle("bundled"))[1]
    scores = (vectors @ weights["head.weight"][0] + weights["head.bias"][0]).sigmoid()
    with encoding_pass(find_bundle("bundled"), [doc], threads=1) as encoded:
        linear = sigmoid(encoded.wait().rows[1, 0])
    assert abs(scores[encoding.rows[encoding.tokens == 1]].mean().item() - linear) < 0.1
    assert torch.equal(vectors, encoder(encoding.windows))

    scores.sum().backward()
    layers = [encoder.network.embeddings, *encoder.network.encoder.layer]
    learning = [any(each.grad is not None for each in layer.parameters()) for layer in layers]
    assert learning == [False] * 3 + [True] * 10
