import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.encoding.sentences import sentence_ranges


def phrases(doc):
    return [(span.text, span.label_) for span in doc._.metaphor_phrases]


@pytest.mark.parametrize(
    "text, in_phrase, expected",
    [
        ("She planted the seeds of doubt", "planted the seeds", ["planted the seeds"]),
        ("She planted the\nseeds", "planted the seeds", ["planted the\nseeds"]),
        ("A rock-solid case", "rock solid", ["rock-solid"]),
        ("A rock - seeds too", "rock seeds", ["rock", "seeds"]),
        ("A rock. Seeds too", "rock seeds .", ["rock", "Seeds"]),
        ("A rock\n\nSeeds too", "rock seeds", ["rock", "Seeds"]),
        ("Only the rest, and seeds", "the rest seeds", ["seeds"]),
    ],
)
def test_a_phrase_is_a_run_with_a_flagged_word(scripted, text, in_phrase, expected):
    doc = scripted(metaphor="rock seeds", phrase=in_phrase)(text)
    assert phrases(doc) == [(each, "METAPHOR") for each in expected]


@pytest.mark.parametrize(
    "text, in_phrase, expected",
    [
        ("He slept like a log", "like a log", [("like a log", "SIMILE")]),
        ("He slept like a log", "a log", [("like a log", "SIMILE")]),
        ("He slept like\na log", "a log", [("like\na log", "SIMILE")]),
        ("It is as cold as ice", "as cold as ice", [("as cold as ice", "SIMILE")]),
        ("It is as cold as ice", "ice", [("as cold as ice", "SIMILE")]),
        ("It is cold as ice", "as ice", [("cold as ice", "SIMILE")]),
        ("He stood as though ice", "ice", [("as though ice", "SIMILE")]),
        ("It serves as a log", "as a log", [("as a log", "METAPHOR")]),
        ("Rain as well as ice", "ice", [("ice", "METAPHOR")]),
        ("An ice-like log", "ice like log", [("ice-like log", "METAPHOR")]),
        ("It spread like ice", "spread like ice", [("spread", "METAPHOR"), ("like ice", "SIMILE")]),
    ],
)
def test_a_simile_begins_at_its_marker(scripted, text, in_phrase, expected):
    assert (
        phrases(scripted(metaphor="log ice spread", phrase=in_phrase, ADJ="cold")(text)) == expected
    )


def test_the_verb_like_is_no_marker(scripted):
    doc = scripted(metaphor="sharks", phrase="sharks", VERB="like")("Banks like sharks")
    assert phrases(doc) == [("sharks", "METAPHOR")]


def test_the_score_is_the_mean_and_the_threshold_a_setting(scripted):
    nlp = scripted({"phrase_threshold": 0.01}, metaphor="seeds", phrase="seeds")
    (span,) = nlp("Tiny seeds.")._.metaphor_phrases
    assert (span.text, span._.metaphor_score) == ("Tiny seeds", pytest.approx(0.5))
    assert span[:1]._.metaphor_score is None
    nlp.get_pipe("metaphor_detector").phrase_threshold = 0.99
    assert nlp("Tiny seeds.")._.metaphor_phrases == []
    with pytest.raises(ValueError, match="phrase_threshold is a probability"):
        scripted({"phrase_threshold": 50})


@pytest.fixture(scope="module")
def eager(scripted):
    return scripted(metaphor="ice", phrase="ice like as a . -", ADJ="cold")


@given(
    st.lists(
        st.sampled_from(["ice ", "ice", "like ", "as ", "if ", "a ", "cold ", "-", ". ", "\n"])
    )
)
def test_phrases_are_flagged_apart_and_inside_a_sentence(eager, pieces):
    doc = eager("".join(pieces))
    free_from = 0
    for span in doc._.metaphor_phrases:
        assert span._.metaphors and span.start >= free_from
        assert any(start <= span.start and span.end <= end for start, end in sentence_ranges(doc))
        free_from = span.end


def test_words_and_phrases_get_domains(rich):
    assert [token._.metaphor_domain for token in rich[:4]] == ["", "PLANT", "", "PLANT"]
    assert rich._.metaphor_phrases[0]._.metaphor_domain == "PLANT"
    assert rich[:4]._.metaphor_domain == ""


def test_a_users_domains_are_saved_with_the_pipeline(scripted, tmp_path):
    (path := tmp_path / "own.csv").write_text("lemma,domain\nseed,BIRDS\n")
    settings = {"domains": str(path), "replace_domains": True}
    scripted(settings, metaphor="planted seeds").to_disk(tmp_path / "saved")
    path.unlink()
    doc = spacy.load(tmp_path / "saved")("planted seeds")
    assert [token._.metaphor_domain for token in doc] == ["", "BIRDS"]
    with pytest.raises(ValueError, match=r"own\.csv"):
        scripted(settings)("planted seeds")
    with pytest.raises(ValueError, match="set domains too"):
        scripted({"replace_domains": True})


def test_a_model_without_the_output_says_so(scripted, rich):
    nlp = scripted(outputs=["metaphor", "mwe"])
    doc = nlp(rich)
    assert nlp.get_pipe("metaphor_detector").phrase_threshold is None
    with pytest.raises(ValueError, match="has no phrase output"):
        doc._.metaphor_phrases  # noqa: B018
    with pytest.raises(ValueError, match="has no idiom output"):
        doc[:3]._.idioms  # noqa: B018


@pytest.mark.parametrize("name", ["metaphor_phrases", "idioms"])
def test_an_unscored_doc_says_so(name):
    with pytest.raises(ValueError, match="has not seen this Doc"):
        spacy.blank("en")("Prices soared.")._.get(name)
