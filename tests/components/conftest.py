import json
import pickle

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from thinc.api import Adam, Model, fix_random_seed

from spacy_metaphor.attributes.copying import span_as_doc, stored_names
from spacy_metaphor.attributes.expressions import get_idioms, has_idioms
from spacy_metaphor.attributes.metaphors import get_phrases, has_phrases
from spacy_metaphor.components import gold
from spacy_metaphor.encoding.plain import plain_form
from spacy_metaphor.schema import OUTPUTS, Schema


class Scores(list):
    """Equal within rounding, since the order of torch's sums varies with the batch."""

    def __eq__(self, other):
        return list(self) == pytest.approx(list(other), abs=1e-5)


def answer_from_script(model, inputs, is_train):
    schema, script = Schema.from_dict(model.attrs["schema"]), model.attrs["script"]
    outputs = [np.full((len(doc), schema.width), -4, dtype="f") for doc in inputs[0]]
    for doc, rows in zip(inputs[0], outputs, strict=True):
        for output in schema:
            columns = schema.take(rows, output.name)
            if output.labels:
                columns[:, 0] = 0
            for column, label in enumerate(output.labels or [output.name]):
                for token in doc:
                    if token.lower_ in script.get(label, "").split():
                        columns[token.i, column] = 4
    return outputs, list


@spacy.registry.architectures("tests.Scripted.v1")
def build_scripted(task: str, script: dict):
    schema = (
        Schema.of(script.get("outputs", Schema.of(OUTPUTS).of_words.columns))
        .for_task(task)
        .to_dict()
    )
    return Model("scripted", answer_from_script, attrs={"schema": schema, "script": script})


@pytest.fixture(scope="session")
def scripted():
    """Makes a pipeline with every output. Each output or class is sure of the words given to it."""

    def make(detector=None, tagger=None, nlp=None, **script):
        nlp = nlp or spacy.blank("en")
        pipes = [("mwe_tagger", "mwe", tagger), ("metaphor_detector", "metaphor", detector)]
        for factory, task, settings in pipes:
            model = {"@architectures": "tests.Scripted.v1", "task": task, "script": script}
            nlp.add_pipe(factory, config={"model": model} | (settings or {}))
        return nlp

    return make


@pytest.fixture(scope="session")
def rich_pipeline(scripted):
    words = "planted the seeds like a log"
    idiom = "swept under the rug"
    return scripted(metaphor="planted seeds log", phrase=words, idiom=idiom, VERB="planted felt")


@pytest.fixture
def rich(rich_pipeline):
    """A Doc with a phrase, an idiom with a gap, a simile and word classes."""
    return rich_pipeline("He planted the seeds, swept it under the rug and felt like a log.")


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

    def plain(found):
        return " ".join(map(plain_form, found.text.split())).lower()

    def read(doc):
        tokens = [token for token in doc if not token.is_space]
        phrases = get_phrases(doc) if has_phrases(doc) else []
        idioms = get_idioms(doc) if has_idioms(doc) else []
        return (
            Scores(token._.metaphor_score for token in tokens),
            [token._.is_metaphor for token in tokens],
            [(mwe.text, mwe.category) for mwe in doc._.mwes],
            [(token._.metaphor_domain, token._.metaphor_word_class) for token in tokens],
            [(plain(s), s.label_, s._.metaphor_score, s._.metaphor_domain) for s in phrases],
            [(plain(idiom), idiom.form, idiom.score) for idiom in idioms],
        )

    return read


def through_docbin(doc):
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin(store_user_data=True).from_bytes(data).get_docs(doc.vocab))


def through_json(doc, names=None):
    data = doc.to_json(underscore=names or stored_names(doc))
    return Doc(doc.vocab).from_json(json.loads(json.dumps(data)))


@pytest.fixture(
    params=[
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: doc[:].as_doc(copy_user_data=True),
        lambda doc: span_as_doc(doc[:]),
        Doc.copy,
        through_docbin,
        through_json,
    ]
)
def carry(request):
    """Each way in which a Doc is stored or copied."""
    return request.param


@pytest.fixture(name="through_json")
def json_fixture():
    return through_json
