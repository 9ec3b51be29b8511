import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.util import load_model_from_config

from spacy_metaphor.components.idioms import choose_proposals
from spacy_metaphor.lexicons.idioms import IdiomEntry, IdiomMatcher, parse_entries, read_entries
from spacy_metaphor.lexicons.lists import package_lists

tokenize = spacy.blank("en").make_doc
lists = package_lists("en")


def proposed(text):
    doc = tokenize(text)
    return {
        (
            each.entry.form,
            " ".join(doc[i].text for i in each.indices if not doc[i].is_space),
            each.kind,
        )
        for each in lists.idioms.propose(doc)
    }


@pytest.mark.parametrize(
    "text, form, words, kind",
    [
        ("He SPILT the beans.", "spill the beans", "SPILT the beans", "idiom"),
        ("Don't spill the\nbeans", "spill the beans", "spill the beans", "idiom"),
        ("She spilled all the beans", "spill the beans", "spilled all the beans", "by-context"),
        ("I spilt the old dry beans", "spill the beans", "spilt the old dry beans", "loose"),
        ("He broke the thin ice", "break the ice", "broke the thin ice", "loose"),
        ("The beans had been spilled", "spill the beans", "The beans had been spilled", "passive"),
        ("Are you pulling my leg?", "pull someone's leg", "pulling my leg", "idiom"),
        ("I pulled old Al’s leg", "pull someone's leg", "pulled old Al ’s leg", "idiom"),
        (
            "We swept the mess under the rug",
            "sweep something under the rug",
            "swept under the rug",
            "idiom",
        ),
        ("They take us for granted", "take for granted", "take for granted", "by-context"),
        ("It took its toll", "take its toll", "took its toll", "idiom"),
        ("They took their toll", "take its toll", "took their toll", "idiom"),
        ("Roll your sleeves up", "roll up your sleeves", "Roll your sleeves up", "by-context"),
        ("A tongue-in-cheek reply", "tongue in cheek", "tongue - in - cheek", "idiom"),
        ("Two red herrings", "red herring", "red herrings", "by-context"),
        ("A labour of love", "labor of love", "labour of love", "idiom"),
        ("He kept his head", "keep your head", "kept his head", "mostly-literal"),
        ("Don't let the old dog go", "let someone go", "let go", "mostly-literal"),
        ("We met head-on", "head-on", "head - on", "by-context"),
        ("Talk behind their backs", "behind someone's back", "behind their backs", "by-context"),
        ("Two no-brainers", "no-brainer", "no - brainers", "by-context"),
        ("There was the rub", "there's the rub", "There was the rub", "by-context"),
        ("Hook line and sinker", "hook, line, and sinker", "Hook line and sinker", "idiom"),
    ],
)
def test_uses_are_proposed(text, form, words, kind):
    assert (form, words, kind) in proposed(text)


@pytest.mark.parametrize(
    "text",
    [
        "Mop the spill. The beans burn.",
        "A spill\n\nThe beans",
        "The beans were spilling",
        "",
        "up to",
        # An object that is a clitic, or runs into another clause.
        "Let's go",
        "It gave me what I needed to go",
        "The ice that we got broken",
        # An article or owner left out, where little else marks the idiom.
        "They'd go",
        "Thanks for asking",
        "Glue takes time",
        # Any change to words that are mostly literal.
        "Who is that man",
        "You dropped your glove",
        "On the kitchen table",
        "The gloves were dropped",
        # Another number or degree of the one content word.
        "Hand down the jar",
        "For better pay",
        # Hyphens that the form has and the text lacks, and the reverse.
        "A head on a stick",
        "In the red-brick house",
    ],
)
def test_words_that_only_meet_are_not_proposed(text):
    assert not proposed(text)


def test_every_listed_idiom_matches_its_own_form():
    entries = parse_entries(lists.text("idioms"))
    assert len({entry.form.lower() for entry in entries}) == len(entries)
    for entry in entries:
        # spaCy doesn't split every hyphen: "Catch-22".
        found = proposed(entry.form) | proposed(entry.form.replace("-", " "))
        assert entry.form in {form for form, _, _ in found}


WORDS = "one's someone something the a not and , of up be it kick bucket you oneself its".split()  # noqa: SIM905
phrases = st.lists(st.sampled_from(WORDS), min_size=2, max_size=5).map(" ".join)


@given(phrases, st.booleans(), st.lists(phrases).map(" ".join))
def test_any_form_gives_sound_proposals(form, verbal, text):
    doc = tokenize(f"{text} {form}")
    for proposal in IdiomMatcher([IdiomEntry(form, "idiom", verbal)]).propose(doc):
        assert proposal.indices == tuple(sorted(set(proposal.indices) & set(range(len(doc)))))
        assert proposal.indices


def test_the_model_decides_by_kind(scripted):
    nlp = scripted(idiom="spilled beans")
    (idiom,) = nlp("He spilled the beans.")._.idioms
    assert (idiom.text, idiom.form) == ("spilled the beans", "spill the beans")
    assert idiom.score == pytest.approx(0.66, abs=0.01)
    assert nlp("He spilled the old dry beans. She kicked the bucket.")._.idioms == []


def test_a_kind_that_a_model_has_no_threshold_for_counts_as_loose():
    thresholds = {"idiom": 0.1, "loose": 0.8}
    (proposal,) = lists.idioms.propose(tokenize("On the table"))
    assert choose_proposals([(proposal, 0.7)], thresholds) == []
    assert choose_proposals([(proposal, 0.7)], thresholds | {"mostly-literal": 0.6})
    assert choose_proposals([(proposal, 0.9)], thresholds)


def test_a_verbal_idiom_is_a_whole_mwe(scripted):
    script = {"LVC.full": "make", "later": "mistake", "idiom": "make no mistake red herring"}
    doc = scripted(**script)("Make no mistake: a red herring.")
    assert [idiom.text for idiom in doc._.idioms] == ["Make no mistake", "red herring"]
    assert [(mwe.text, mwe.category) for mwe in doc._.mwes] == [("Make no mistake", "VID")]


def test_the_longer_of_two_overlapping_idioms_is_kept(scripted):
    text = "on top of the world"
    assert [idiom.form for idiom in scripted(idiom=text)(text)._.idioms] == [text]


@pytest.mark.parametrize(
    "name, content",
    [
        ("own.txt", "Feed the purple goat\n\npaper, ink and llamas\n"),
        ("own.csv", 'Notes;Form\nx;Feed the purple goat\n;"paper, ink and llamas"\n'),
    ],
)
def test_a_users_list_is_saved_with_the_pipeline(scripted, tmp_path, name, content):
    (path := tmp_path / name).write_text(content, "utf-8-sig")
    nlp = scripted(tagger={"idioms": str(path)}, idiom="fed goat paper llamas spilled beans")
    nlp.to_disk(tmp_path / "saved")
    data = nlp.to_bytes()
    path.unlink()
    copies = spacy.load(tmp_path / "saved"), load_model_from_config(nlp.config).from_bytes(data)
    for each in (nlp, *copies):
        doc = each("We fed the purple goat paper, ink and llamas. He spilled the beans.")
        assert len(doc._.idioms) == 3 and doc._.idioms[0].form == "Feed the purple goat"
        assert [mwe.text for mwe in doc._.mwes] == ["fed the purple goat", "spilled the beans"]
    other = {"components": {"mwe_tagger": {"idioms": ["purple goat"]}}}
    doc = spacy.load(tmp_path / "saved", config=other)("We fed the purple goat.")
    assert [idiom.form for idiom in doc._.idioms] == ["purple goat"]


def test_the_grade_always_overrules_the_model(scripted, tmp_path):
    (tmp_path / "own.csv").write_text("form,grade,verbal\nred herring,always,\n")
    nlp = scripted()
    assert nlp("Red herrings")._.idioms == []
    nlp.get_pipe("mwe_tagger").add_idioms(tmp_path / "own.csv")
    assert [idiom.form for idiom in nlp("Red herrings")._.idioms] == ["red herring"]


def test_every_listed_idiom_has_a_meaning_and_a_register():
    entries = parse_entries(lists.text("idioms"))
    assert all(entry.meaning and "i" not in entry.meaning.split() for entry in entries)
    registers = {"neutral", "informal", "vulgar", "formal", "dated"}
    assert {entry.register for entry in entries} == registers


def test_an_idiom_has_its_meaning_from_either_list(scripted, tmp_path):
    (tmp_path / "own.csv").write_text('Form,Register,Meaning\nred goat,Informal,"a fuss, a row"\n')
    nlp = scripted(tagger={"idioms": str(tmp_path / "own.csv")}, idiom="red goat spilled beans")
    for each in (nlp, load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())):
        own, listed = each("The red goat spilled the beans.")._.idioms
        assert (own.meaning, own.register) == ("a fuss, a row", "informal")
        assert "secret" in listed.meaning and listed.register == "informal"


def test_rows_saved_without_meanings_still_serve(scripted):
    nlp = scripted(idiom="red goat")
    nlp.get_pipe("mwe_tagger").user_list.rows = [["red goat", "idiom", False]]
    (idiom,) = nlp("A red goat")._.idioms
    assert (idiom.form, idiom.meaning, idiom.register) == ("red goat", "", "")


def test_a_list_as_a_mac_and_pandas_write_it(tmp_path):
    (tmp_path / "own.csv").write_text("form,verbal\nsip one’s cafe\u0301,0.0\n", "utf-8")
    assert read_entries(tmp_path / "own.csv") == [("sip one's café", "idiom", False, "", "")]


@pytest.mark.parametrize(
    "content, message",
    [
        (None, "No such file"),
        ("form,grade\n", "no entries"),
        ("word,grade\nred goat,idiom\n", "form"),
        ("form,grade\ngoat,idiom\n", "two words"),
        ("form,grade\nred goat,often\n", 'grade "often"'),
        ("form,verbal\nred goat,maybe\n", "Use 1 or 0"),
    ],
)
def test_a_bad_list_is_named(tmp_path, content, message):
    if content:
        (tmp_path / "own.csv").write_text(content)
    with pytest.raises(ValueError, match=f"own.csv.*{message}"):
        read_entries(tmp_path / "own.csv")


def test_a_list_needs_a_model_with_the_output(scripted):
    nlp = scripted(tagger={"idioms": ["red goat"]}, outputs=["metaphor", "mwe"])
    with pytest.raises(ValueError, match="no idiom output"):
        nlp("A red goat")
