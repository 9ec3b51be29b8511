import math

import pytest
import spacy
from spacy import displacy


def with_detector(**settings):
    nlp = spacy.blank("en")
    nlp.add_pipe("metaphor_detector", config=settings)
    return nlp


def test_a_metaphor_and_a_gappy_expression_are_found(doc):
    flooded, office, called, launch, off = (doc[i] for i in (1, 3, 7, 9, 10))
    assert flooded._.is_metaphor is True and office._.is_metaphor is False
    assert type(flooded._.metaphor_score) is float
    assert 0 < office._.metaphor_score < 0.5 < flooded._.metaphor_score <= 1
    (mwe,) = doc._.mwes
    assert (mwe.tokens, mwe.text, mwe.category) == ((called, off), "called off", "VPC.full")
    assert 0.5 < mwe.score <= 1
    assert called._.mwe == off._.mwe == mwe and launch._.mwe is None


def test_spans_see_only_their_own_tokens(doc):
    assert doc[:4]._.metaphors == [doc[1]] and doc[2:4]._.metaphors == []
    assert doc[6:]._.mwes == doc._.mwes
    assert doc[6:9]._.mwes == doc[8:]._.mwes == doc[3:3]._.mwes == []


def test_density_leaves_out_punctuation_whitespace_and_urls(nlp):
    doc = nlp("Complaints flooded the office!\n\n(https://example.com)")
    assert doc._.metaphor_density == 1 / 4
    assert doc[:2]._.metaphor_density == 1 / 2
    assert doc[4:]._.metaphor_density == 0


def test_only_metaphors_have_novelty(nlp, sentence):
    doc, detector = nlp(sentence), nlp.get_pipe("metaphor_detector")
    predicted = detector.predict([doc])[0].novelty
    stored = {t.i: t._.metaphor_novelty for t in doc if not math.isnan(t._.metaphor_novelty)}
    assert 1 in stored and stored == {t.i: predicted[t.i] for t in doc._.metaphors}


def test_a_rare_metaphor_is_fresher_than_a_worn_one():
    doc = with_detector(threshold=0)("I see your point. Envy gnawed his soul.")
    assert doc[6]._.metaphor_novelty > doc[3]._.metaphor_novelty + 0.2


def test_the_lowest_threshold_flags_every_word_and_nothing_else():
    doc = with_detector(threshold=0)("Rain,\n\nrain 🙂 at www.example.com!")
    assert [token.text for token in doc._.metaphors] == ["Rain", "rain", "at"]


@pytest.mark.parametrize("base", ["blank:en", "en_core_web_sm"])
def test_content_words_only_works_with_and_without_a_tagger(base):
    nlp = spacy.load(base)
    nlp.add_pipe("metaphor_detector", config={"content_words_only": True, "threshold": 0})
    doc = nlp("They make progress in this field and take the lead.")
    assert " ".join(token.text for token in doc._.metaphors) == "make progress field take lead"


def test_spans_are_written_only_on_request(nlp, sentence):
    assert not nlp(sentence).spans
    asked = with_detector(spans_key="metaphors")
    asked.add_pipe("mwe_tagger", config={"spans_key": "mwes"})
    doc = asked(sentence)
    assert [span[0] for span in doc.spans["metaphors"]] == doc._.metaphors
    assert [(span.text, span.id_) for span in doc.spans["mwes"]] == [("called", "1"), ("off", "1")]
    assert "METAPHOR" in displacy.render(doc, style="span", options={"spans_key": "metaphors"})


def test_two_detectors_keep_their_own_settings(sentence):
    nlp = with_detector(threshold=0, spans_key="loose")
    nlp.add_pipe("metaphor_detector", "strict", config={"threshold": 0.6, "spans_key": "strict"})
    doc = nlp(sentence)
    assert len(doc.spans["loose"]) == 10 > len(doc.spans["strict"]) > 0
    assert [span[0] for span in doc.spans["strict"]] == doc._.metaphors
    assert math.isnan(doc[0]._.metaphor_novelty)


def test_other_components_do_not_move_the_scores(nlp, sentence, findings):
    parsed = spacy.load("en_core_web_sm")
    parsed.add_pipe("metaphor_detector")
    parsed.add_pipe("mwe_tagger")
    text = f"{sentence} " * 30
    assert findings(parsed(text)) == findings(nlp(text))
