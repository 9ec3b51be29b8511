import math
import pickle

import pytest
import spacy
from spacy.tokens import Doc
from spacy.vocab import Vocab

import spacy_metaphor
from spacy_metaphor import explanation
from spacy_metaphor.attributes.expressions import MWE, Idiom, write_idioms, write_mwes
from spacy_metaphor.attributes.metaphors import Meaning, Phrase, write_domains, write_phrases
from spacy_metaphor.attributes.storage import write_columns
from spacy_metaphor.cli.explain import explain as command
from spacy_metaphor.errors import InputError
from spacy_metaphor.lexicons.senses import Sense

from .models.corpus import initialize, write_corpus

TEXT = "It was late. Doubt flooded her mind. She left."
FLOODED = 5


@pytest.fixture(autouse=True)
def wordnet(monkeypatch):
    """Its example names what it was asked."""

    def basic_sense(lemma, word_class, domain):
        return Sense(lemma, word_class, f"of {domain}", "take in food")

    monkeypatch.setattr(explanation, "basic_sense", basic_sense)


@pytest.fixture(scope="module", params=["misnet", "misnet-single-pass"])
def misnet(request, tmp_path_factory, tiny_encoder):
    nlp = initialize(request.param, write_corpus(tmp_path_factory.mktemp("corpus")), tiny_encoder)
    nlp.get_pipe("metaphor_detector").cfg.update(scale=2.5, shift=-0.75)
    return nlp


def scored(words, heads, deps):
    doc = Doc(Vocab(), words.split(), heads=heads, deps=deps.split())
    write_columns(doc, metaphor_score=[0.9] * len(doc), is_metaphor=[True] * len(doc))
    return doc


def logit(token):
    return math.log(token._.metaphor_score / (1 - token._.metaphor_score))


def test_tells_evidence_from_suggestion():
    doc = scored("Debt ate profits up", [1, 1, 1, 1], "nsubj ROOT dobj prt")
    doc[1].pos_ = "VERB"
    write_domains(doc, {1: "FOOD"})
    write_mwes(doc, [MWE((doc[1], doc[3]), "VPC.full", 0.8)])
    assert str(spacy_metaphor.explain(doc[1])).splitlines() == [
        "ate: metaphor",
        "  The model's evidence",
        "    score          0.90",
        "    source domain  FOOD",
        "  Its place in the sentence",
        "    expression     ate up (VPC.full)",
        "    subject        Debt",
        "    object         profits",
        "  A dictionary's suggestion (WordNet), not the model's evidence",
        "    basic sense    eat (verb): take in food",
        "    example        of FOOD",
    ]


def test_a_figure_shows_its_meaning_and_its_strongest_word():
    doc = scored("Debt ate profits up", [1, 1, 1, 1], "nsubj ROOT dobj prt")
    doc[0]._.metaphor_score, doc[1]._.metaphor_score = 0.99, 0.95
    meaning = Meaning(0, "MONEY", 1.8, 0.7, 0.6, 0.5)
    write_phrases(doc, [Phrase(1, 2, "METAPHOR", 0.75, "FOOD", meaning)])
    write_idioms(doc, [Idiom((doc[1], doc[3]), "eat up", 0.8, "use all of", "informal")])
    (figure,) = doc._.figures
    assert str(spacy_metaphor.explain(figure)).splitlines()[:11] == [
        "ate profits up: idiom",
        "  The idiom",
        "    score          0.80",
        "    form           eat up (informal)",
        "    meaning        use all of",
        "    target         Debt (confidence 0.70)",
        "    source domain  FOOD (confidence 0.60)",
        "    target domain  MONEY (confidence 0.50)",
        "    vividness      1.8, from 1 (worn) to 3 (striking)",
        '  The model\'s evidence for its strongest word, "ate"',
        "    score          0.95",
    ]
    of_word = spacy_metaphor.explain(doc[3])
    assert of_word.figure == figure and 'In the idiom "ate profits up"' in str(of_word)
    assert spacy_metaphor.explain(doc[0]).figure is None


@pytest.mark.parametrize(
    ("words", "heads", "deps", "expected"),
    [
        ("Lawyers are sharks", [1, 1, 1], "nsubj ROOT attr", ("Lawyers", None)),
        ("Hopes were crushed", [2, 2, 2], "nsubjpass auxpass ROOT", (None, "Hopes")),
        ("Prices began sinking", [1, 1, 1], "nsubj ROOT xcomp", ("Prices", None)),
        ("She told him to fight", [1, 1, 1, 4, 1], "nsubj ROOT dobj aux xcomp", ("him", None)),
    ],
)
def test_subject_and_object_of_the_last_word(words, heads, deps, expected):
    found = spacy_metaphor.explain(scored(words, heads, deps)[-1])
    assert tuple(token and token.text for token in (found.subject, found.object)) == expected


@pytest.mark.parametrize("merged", ["", "before", "after"])
def test_the_bundled_model_gives_shares_with_no_parse(nlp, merged):
    doc = nlp.make_doc(TEXT) if merged == "before" else nlp(TEXT)
    if merged:
        with doc.retokenize() as retokenizer:
            retokenizer.merge(doc[FLOODED - 1 : FLOODED + 1])
    token = (nlp(doc) if merged == "before" else doc)[FLOODED - bool(merged)]
    found = spacy_metaphor.explain(token)
    assert found.subject is found.object is None and found.basic_sense.lemma == "flood"
    assert sum(found.shares[:4]) == pytest.approx(logit(token), abs=0.01)
    assert "flood" in found.shares.basic_usage and 0 < found.shares.distance < 2


def test_shares_add_up_to_the_calibrated_score_in_context(misnet):
    doc = misnet(TEXT)
    for token in doc:
        shares = spacy_metaphor.explain(token).shares
        assert (
            shares is None
            if token.is_punct
            else sum(shares[:4]) == pytest.approx(logit(token), abs=1e-4)
        )
    found = spacy_metaphor.explain(doc[FLOODED])
    assert found.shares.basic_usage == "The river flooded the barn."
    assert f"MIP            {found.shares.mip:+.2f}" in str(found)


def test_no_shares_from_a_model_that_did_not_give_the_score(misnet):
    token = misnet(TEXT)[FLOODED]
    token._.metaphor_score /= 2
    assert spacy_metaphor.explain(token).shares is None


def test_shares_from_a_detector_sourced_into_another_pipeline(misnet):
    other = spacy.load("en_core_web_sm", exclude=["parser", "ner"])
    other.add_pipe("metaphor_detector", source=misnet)
    token = other(TEXT)[FLOODED]
    assert sum(spacy_metaphor.explain(token).shares[:4]) == pytest.approx(logit(token), abs=1e-4)


def test_restored_doc_needs_its_pipeline(misnet):
    token = pickle.loads(pickle.dumps(misnet(TEXT)))[FLOODED]
    assert spacy_metaphor.explain(token).shares is None
    assert sum(spacy_metaphor.explain(token, misnet).shares[:4]) == pytest.approx(
        logit(token), abs=1e-4
    )


def test_bad_arguments(nlp):
    with pytest.raises(InputError, match="takes a token"):
        spacy_metaphor.explain("flooded")
    with pytest.raises(InputError, match="no phrase or figure"):
        spacy_metaphor.explain(nlp(TEXT)[:4])
    with pytest.raises(InputError, match="no metaphor score"):
        spacy_metaphor.explain(nlp.make_doc(TEXT)[0])


def test_command_explains_the_metaphors(capsys):
    command("He attacked my argument.")
    output = capsys.readouterr().out
    assert "attacked: metaphor" in output and "subject        He" in output
    assert "argument:" not in output


def test_command_with_a_saved_misnet(misnet, tmp_path, capsys):
    misnet.to_disk(tmp_path)
    command(TEXT, word="Flooded", model=str(tmp_path))
    assert f"log-odds       {logit(misnet(TEXT)[FLOODED]):+.2f}" in capsys.readouterr().out


def test_command_mistakes(tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    for arguments, message in [
        ((" ", None, "bundled"), "no words"),
        ((TEXT, "river", "bundled"), '"river" is not a word of the text'),
        ((TEXT, None, str(tmp_path)), "has no metaphor_detector"),
    ]:
        with pytest.raises(InputError, match=message):
            command(*arguments)
