import pytest
import spacy
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_metaphor.components import gold


class Scores(list):
    """Equal within rounding, since the order of torch's sums varies with the batch."""

    def __eq__(self, other):
        return list(self) == pytest.approx(list(other), abs=1e-5)


def make_bundled(request):
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_tagger")
    nlp.add_pipe("metaphor_detector")
    return nlp


def make_trained(request):
    """Torch models that have learnt the one sentence by heart."""
    fix_random_seed(0)
    sentence = request.getfixturevalue("sentence")
    name = str(request.getfixturevalue("tiny_encoder"))
    tok2vec = {"@architectures": "spacy_metaphor.Encoder.v1", "name": name, "dropout": 0.0}
    nlp = spacy.blank("en")
    for factory in ("mwe_tagger", "metaphor_detector"):
        model = {"@architectures": "spacy_metaphor.Linear.v1", "tok2vec": tok2vec}
        nlp.add_pipe(factory, config={"model": model})
    reference = nlp.make_doc(sentence)
    gold.set_metaphors(reference, {token.i: token.text == "flooded" for token in reference})
    gold.set_mwes(reference, [([7, 10], "VPC.full")])
    examples = [Example(nlp.make_doc(sentence), reference)]
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.01))
    for _ in range(40):
        nlp.update(examples, sgd=optimizer)
    return nlp


@pytest.fixture(scope="session", params=[make_bundled, make_trained], ids=["bundled", "trained"])
def pipeline(request):
    return request.param(request)


@pytest.fixture
def doc(pipeline, sentence):
    return pipeline(sentence)


@pytest.fixture(scope="session")
def findings():
    """All that the pipes wrote, in a form to compare."""

    def read(doc):
        tokens = [token for token in doc if not token.is_space]
        return (
            Scores(token._.metaphor_score for token in tokens),
            [token._.is_metaphor for token in tokens],
            [(mwe.text, mwe.category) for mwe in doc._.mwes],
        )

    return read
