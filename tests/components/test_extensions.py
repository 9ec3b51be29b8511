import math
import pickle
import subprocess
import sys

import pytest
from spacy import displacy
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin

from spacy_metaphor.attributes.metaphors import write_domains

# Extensions are global, so these need a process in which no component has been added.
SHARING_NAMES = """
import sys
import spacy
from spacy.tokens import Doc, Span, Token

Token.set_extension("metaphor_novelty", default="hers")
nlp = spacy.blank("de")
doc = nlp("Preise stiegen")
for each in (doc, doc[:], doc[0]):
    assert not {"lemma", "word_class", "idioms", "figures", "mwe", "mwes"} & set(dir(each._))
assert not hasattr(doc._, "idioms") and not hasattr(doc._, "metaphors")
assert doc[0]._.metaphor_novelty == "hers"

stored = Doc(spacy.blank("en").vocab).from_disk(sys.argv[1])
assert len(stored._.metaphors) == 3 and len(stored._.metaphor_phrases) == 2

import spacy_metaphor
Token.set_extension("lemma", default="hers")
spacy_metaphor.register_extensions()
assert stored[5]._.mwe.category == "VID" and stored._.idioms and stored._.figures
assert stored[0]._.lemma == "hers"
"""

UNPICKLING = """
import pickle, sys
from pathlib import Path
from spacy.matcher import Matcher

nlp = pickle.loads(Path(sys.argv[1]).read_bytes())
doc = nlp("Prices soared, and he spilled the beans.")
assert doc._.idioms and doc[1]._.lemma == "soar"
matcher = Matcher(nlp.vocab)
matcher.add("found", [[{"_": {"metaphor_novelty": {">": -2}, "metaphor_score": {">": 0}}}]])
assert [span[0] for span in matcher(doc, as_spans=True)] == doc._.metaphors != []
"""

UNCHANGED = """
import sys
import spacy, spacy.cli, srsly

def libraries():
    names = [name for name in sys.modules if name.split(".")[0] in ("spacy", "srsly")]
    modules = list(map(sys.modules.get, names))
    found = [each for module in modules for each in vars(module).values()]
    classes = [each for each in found if isinstance(each, type)]
    registries = [srsly.msgpack.msgpack_encoders, srsly.msgpack.msgpack_decoders]
    return {
        (id(owner), name): (owner, value)
        for owner in modules + classes + registries
        for name, value in list(vars(owner).items())
        if callable(value) or isinstance(value, property)
    }

before = libraries()
assert not any(name.startswith("spacy_metaphor") for name in sys.modules)
nlp = spacy.blank("en")
nlp.add_pipe("mwe_tagger")
nlp.add_pipe("metaphor_detector")
assert nlp("He spilled the beans.")._.figures
nlp.add_pipe("metaphor_detector", "trainable", config={"model": {
    "@architectures": "spacy_metaphor.Linear.v1",
    "tok2vec": {"@architectures": "spacy.HashEmbedCNN.v2", "width": 8, "depth": 1, "embed_size": 9,
        "window_size": 1, "maxout_pieces": 2, "subword_features": False,
        "pretrained_vectors": None},
}})
after = libraries()
changed = [(owner, key[1]) for key, (owner, value) in before.items() if after[key][1] is not value]
homes = {key: str(getattr(value, "__module__", "")) for key, (_, value) in after.items()}
ours = [key for key, home in homes.items() if home.startswith("spacy_metaphor")]
assert not changed + ours, changed + ours
"""


def run_fresh(script, *arguments):
    command = [sys.executable, "-c", script, *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_names_that_others_may_want_come_only_on_request(rich, tmp_path):
    rich.to_disk(tmp_path / "doc")
    run_fresh(SHARING_NAMES, tmp_path / "doc")


def test_an_unpickled_pipeline_brings_its_extensions_and_works_in_matcher(nlp, tmp_path):
    (tmp_path / "nlp").write_bytes(pickle.dumps(nlp))
    run_fresh(UNPICKLING, tmp_path / "nlp")


def test_spacy_and_srsly_are_unchanged():
    run_fresh(UNCHANGED)


def matched(doc, **values):
    matcher = Matcher(doc.vocab, validate=True)
    matcher.add("found", [[{"_": values}]])
    return " ".join(span.text for span in matcher(doc, as_spans=True))


@pytest.mark.parametrize(
    "values, expected",
    [
        ({"metaphor_novelty": {"<": 0}}, "planted seeds log"),
        ({"metaphor_novelty": {">=": 0}}, ""),
        ({"metaphor_score": {">": 0.5}}, "planted seeds log"),
        ({"metaphor_domain": "PLANT"}, "seeds"),
        ({"metaphor_domain": {"IN": ["PLANT", "WAR"]}}, "seeds"),
        ({"mwe_category": "VID"}, "swept under the rug"),
        ({"mwe_category": {"REGEX": "^V"}}, "swept under the rug"),
        ({"lemma": "feel", "word_class": "VERB"}, "felt"),
    ],
)
def test_matcher(rich, values, expected):
    write_domains(rich, {3: "PLANT"})
    assert matched(rich, **values) == expected
    assert math.isnan(rich[0]._.metaphor_novelty)


def test_matcher_passes_over_tokens_that_were_not_scored(rich_pipeline, rich):
    joined = Doc.from_docs([rich_pipeline.make_doc("Prices soared"), rich])
    assert matched(joined, metaphor_score={">": 0.5}) == "planted seeds log"


@pytest.mark.parametrize(
    "name", ["metaphors", "metaphor_density", "metaphor_phrases", "mwes", "idioms", "figures"]
)
def test_a_doc_without_annotations_says_so(rich_pipeline, rich, name):
    bare = next(DocBin(docs=[rich]).get_docs(rich.vocab))
    for each in (bare, bare[2:], rich_pipeline.make_doc("!")):
        with pytest.raises(ValueError, match=r"has not seen this Doc.*store_user_data"):
            each._.get(name)
    assert not hasattr(bare._, name) and bare[1]._.metaphor_score is None
    assert not rich_pipeline("")._.get(name)


def test_both_pipes_can_share_a_spans_key(scripted):
    shared = {"spans_key": "sc"}
    nlp = scripted(shared, shared, metaphor="spilled", idiom="spilled the beans")
    doc = nlp(nlp("He spilled the beans."))
    spans = {(span.text, span.label_) for span in doc.spans["sc"]}
    assert spans == {("spilled", "METAPHOR"), ("spilled the beans", "VID")}
    assert len(doc.spans["sc"]) == 2
    html = displacy.render(doc, style="span")
    assert "METAPHOR" in html and "VID" in html
