import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_metaphor import explain, to_dict
from spacy_metaphor.cli.export import ship
from spacy_metaphor.errors import InputError
from spacy_metaphor.pipelines import exported_pipeline, load_pipeline, save_exported
from spacy_metaphor.runtime.bundle import shipped_bundle

SENTENCES = [
    "Prices soared.",
    "Hope withered.",
    "The cat slept.",
    "Her temper is a volcano, and she spilled the beans.",
    "We fought inflation while doubt gnawed at the council.",
    "Rain",
    "",
    "🙂\n\n",
    "Time crawled by. " * 60,
]
TEXTS = st.lists(st.lists(st.sampled_from(SENTENCES), max_size=3).map(" ".join), max_size=12)


@pytest.fixture(scope="module")
def gcn():
    return load_pipeline("bundled", architecture="gcn")


def everything(doc):
    meanings = [
        (p._.metaphor_vividness, p._.metaphor_target_confidence, p._.metaphor_domain_confidence)
        for p in doc._.metaphor_phrases
    ]
    return [token._.metaphor_score for token in doc], meanings, len(doc) and to_dict(doc)


@settings(max_examples=25)
@given(texts=TEXTS)
def test_results_are_exactly_the_same_alone_and_in_any_batch(nlp, texts):
    assert list(map(everything, nlp.pipe(texts))) == [everything(nlp(text)) for text in texts]


@settings(max_examples=8)
@given(texts=TEXTS)
def test_so_are_the_gcns(gcn, texts):
    detector = gcn.get_pipe("metaphor_detector")
    docs = list(gcn.pipe(texts, disable=["metaphor_detector"]))
    assert detector.predict(docs) == [detector.predict([doc])[0] for doc in docs]


def test_the_gcn_reads_the_arcs_and_gives_the_other_outputs(gcn):
    detector, doc = gcn.get_pipe("metaphor_detector"), gcn(SENTENCES[4])
    assert "fought" in [phrase.text for phrase in doc._.metaphor_phrases]
    assert detector.version.endswith("gcn") and explain(doc[1], gcn).shares is None
    before = detector.predict([doc])[0].scores
    for token in doc[2:]:
        token.head = doc[1]
    assert detector.predict([doc])[0].scores != before


def test_the_gcn_says_what_it_lacks():
    for nlp, lacking in [
        (spacy.blank("en"), "parser"),
        (spacy.load("en_core_web_sm"), "mwe_tagger"),
    ]:
        nlp.add_pipe("metaphor_detector", config={"architecture": "gcn"})
        with pytest.raises(ValueError, match=lacking):
            nlp("Prices soared.")
    with pytest.raises(ValueError, match='"misnet" or "gcn"'):
        spacy.blank("en").add_pipe("metaphor_detector", config={"architecture": "bert"})


def test_a_pipeline_holds_its_bundle_once_even_when_saved_over_another(nlp, tmp_path):
    save_exported(shipped_bundle().changed(name="other"), tmp_path)
    nlp.to_disk(tmp_path)
    assert len([file for file in tmp_path.rglob("*") if file.stat().st_size > 10**6]) == 1
    alone = spacy.load(tmp_path, exclude=["mwe_tagger"])
    assert alone.get_pipe("metaphor_detector").version == shipped_bundle().version


def test_a_pipe_saved_alone_takes_its_bundle_along(nlp, tmp_path):
    nlp.get_pipe("metaphor_detector").to_disk(tmp_path / "detector")
    (tmp_path / "detector").rename(tmp_path / "moved")
    assert spacy.blank("en").add_pipe("metaphor_detector").from_disk(tmp_path / "moved").version


def test_a_saved_pipeline_reads_with_its_own_lists(tmp_path):
    lists = {
        "idioms.tsv": b"form\tgrade\tverbal\tmeaning\tregister\nred goat\talways\t0\ta lie\t\n",
        "domains.tsv": b"lemma\tword_class\tdomain\tsecond_domain\ngoat\t\tFARM\t\n",
    }
    save_exported(shipped_bundle().changed(lists), tmp_path)
    nlp = spacy.load(tmp_path, config={"components": {"metaphor_detector": {"threshold": 0.0}}})
    assert [each.meaning for each in nlp("A red goat spilled the beans.")._.idioms] == ["a lie"]
    assert nlp("The goat ate grass.")[1]._.metaphor_domain == "FARM"


def test_calibration_stays_with_its_head():
    bundle = shipped_bundle().calibrated({"metaphor": {"threshold": 0.77}}, "gcn")
    default, gcn = (
        exported_pipeline(bundle, name).get_pipe("metaphor_detector") for name in (None, "gcn")
    )
    assert gcn.threshold == 0.77 != default.threshold


def test_another_head_keeps_a_saved_pipelines_lists_and_limits(tmp_path):
    (lexicon := tmp_path / "mine.csv").write_text("lemma,domain\nflood,WEATHER\n")
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_tagger", config={"idioms": ["yak shaving"]})
    config = {"domains": str(lexicon), "threshold": 0.123, "content_words_only": True}
    nlp.add_pipe("metaphor_detector", config=config)
    nlp.to_disk(tmp_path / "saved")
    lexicon.unlink()
    other = load_pipeline(tmp_path / "saved", architecture="gcn")
    detector = other.get_pipe("metaphor_detector")
    assert detector.version.endswith("gcn")
    assert (detector.threshold, detector.content_words_only) == (0.123, True)
    assert detector.domain_lexicon.domains_of("flood") == ("WEATHER",)
    assert [row[0] for row in other.get_pipe("mwe_tagger").user_list.rows] == ["yak shaving"]


def test_a_model_that_lacks_an_output_is_not_shipped(tmp_path):
    save_exported(shipped_bundle().changed(architectures={}), tmp_path / "bare.zip")
    with pytest.raises(InputError, match="lacks misnet, gcn"):
        ship(str(tmp_path / "bare.zip"), tmp_path / "bundled")
    assert not (tmp_path / "bundled").exists()
