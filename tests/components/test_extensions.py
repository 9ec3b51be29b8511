import subprocess
import sys

import pytest
from spacy import displacy
from spacy.matcher import Matcher

from spacy_metaphor.attributes import write_domains

# Extensions are global, so this needs a process in which no component has been added.
SHARING_NAMES = """
import sys
import spacy
from spacy.tokens import Doc, Span, Token

Token.set_extension("metaphor_novelty", default="hers")
Span.set_extension("mwes", default="hers")
nlp = spacy.blank("en")

stored = Doc(nlp.vocab).from_disk(sys.argv[1])
assert stored[5]._.mwe.category == "VID" and len(stored._.metaphors) == 3
assert stored._.mwes and stored._.idioms and stored._.metaphor_phrases

Token.set_extension("mwe", default="hers")
Doc.set_extension("idioms", default="hers")
doc = spacy.blank("en")("Prices soared")
assert doc[0]._.mwe == doc[0]._.metaphor_novelty == doc[:]._.mwes == doc._.idioms == "hers"

nlp.add_pipe("mwe_tagger")
Token.set_extension("lemma", default="hers")
assert doc[0]._.mwe is None and doc._.idioms == doc[0]._.lemma == "hers"
"""


def test_a_users_own_extensions_are_left_alone(rich, tmp_path):
    rich.to_disk(tmp_path / "doc")
    command = [sys.executable, "-c", SHARING_NAMES, tmp_path / "doc"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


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
    assert rich[0]._.metaphor_novelty is None


def test_matcher_on_an_unscored_doc(rich_pipeline):
    assert matched(rich_pipeline.make_doc("Prices soared"), metaphor_score={"<": 0.5}) == ""


def test_both_pipes_can_share_a_spans_key(scripted):
    shared = {"spans_key": "sc"}
    nlp = scripted(shared, shared, metaphor="spilled", idiom="spilled the beans")
    doc = nlp(nlp("He spilled the beans."))
    spans = {(span.text, span.label_) for span in doc.spans["sc"]}
    assert spans == {("spilled", "METAPHOR"), ("spilled the beans", "VID")}
    assert len(doc.spans["sc"]) == 2
    html = displacy.render(doc, style="span")
    assert "METAPHOR" in html and "VID" in html
