import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.attributes.metaphors import Phrase
from spacy_metaphor.cli.domains import domains as export
from spacy_metaphor.components.domains import assign_domains
from spacy_metaphor.errors import InputError
from spacy_metaphor.lexicons.domains import DomainLexicon, Entry, read_domains

OURS = DomainLexicon()
ROWS = [("crazy", "", "MADNESS", ""), ("storm", "VERB", "WAR", ""), ("flood", "", "", "")]


def write(tmp_path, text, name="own.csv", encoding="utf-8"):
    (tmp_path / name).write_text(text, encoding)
    return tmp_path / name


def assign(text, phrases=(), lexicon=OURS):
    doc = spacy.blank("en")(text)
    phrases = [Phrase(start, end, "METAPHOR", 0.9) for start, end in phrases]
    scores, classes = [0.9] * len(doc), [""] * len(doc)
    found, phrases = assign_domains(lexicon, doc, range(len(doc)), phrases, scores, classes)
    return {doc[i].text: domain for i, domain in found.items()}, [each.domain for each in phrases]


def test_our_lexicon_is_tidy():
    entries = DomainLexicon().entries
    assert len({name for entry in entries for name in entry[2:] if name}) == 36
    assert len({entry[:2] for entry in entries}) == len(entries)
    assert all(entry.domain != entry.second_domain for entry in entries if entry.second_domain)
    assert all(entry.lemma.isalpha() for entry in entries)


@pytest.mark.parametrize(
    ("word", "word_class", "domain"),
    [
        ("Besieged", "VERB", "WAR"),
        ("wolves", "", "ANIMAL"),
        ("Sharks", "PROPN", "ANIMAL"),
        ("bears", "NOUN", "ANIMAL"),
        ("bears", "VERB", "FORCE"),
        ("ground", "", "NATURE"),
        ("ground", "VERB", "MACHINE"),
        ("frozen", "ADJ", "FIRE"),
        ("in", "OTHER", None),
        ("like", "OTHER", None),
        ("zorble", "NOUN", None),
    ],
)
def test_lookup(word, word_class, domain):
    assert next(iter(OURS.domains_of(word, word_class)), None) == domain


@pytest.mark.parametrize(
    ("word", "stem"),
    [
        ("craziness", "crazy"),
        ("crazily", "crazy"),
        ("unsinkable", "sink"),
        ("foggy", "fog"),
        ("wolflike", "wolf"),
        ("colourless", "color"),
        ("paralysing", "paralyze"),
    ],
)
def test_derived_forms(word, stem):
    assert DomainLexicon([(stem, "", "X", "")], replace=True).domains_of(word, "ADJ") == ("X",)


def test_a_short_stem_is_chance():
    assert DomainLexicon([("car", "", "X", "")], replace=True).domains_of("carless") == ()


@given(st.text(max_size=30), st.sampled_from(["", "NOUN", "VERB", "ADJ", "PROPN", "OTHER"]))
def test_any_word_has_two_domains_at_most(word, word_class):
    domains = OURS.domains_of(word, word_class)
    assert len(domains) <= 2 and all(domains)


def test_own_rows_extend_or_replace_ours():
    extended, alone = DomainLexicon(ROWS), DomainLexicon(ROWS, replace=True)
    for lexicon in (extended, alone, pickle.loads(pickle.dumps(extended))):
        assert lexicon.domains_of("crazier", "ADJ") == ("MADNESS",)
        assert lexicon.domains_of("stormed", "VERB") == ("WAR",)
        assert lexicon.domains_of("flooded", "VERB") == ()
    assert extended.domains_of("storm", "NOUN") == ("NATURE",)
    assert alone.domains_of("storm", "NOUN") == ()


def test_name_follows_the_rows_but_not_their_order():
    name = DomainLexicon(ROWS, source="folder/own.csv").name
    assert name.startswith(f"{OURS.name} + own.csv (")
    assert name == DomainLexicon(ROWS[::-1], source="own.csv").name
    assert name != DomainLexicon(ROWS[1:], source="own.csv").name
    assert "bundled" not in DomainLexicon(ROWS, replace=True).name


def test_a_phrase_chooses_between_two_domains():
    assert assign("a train crash")[0]["crash"] == "HARM"
    assert assign("a truck crash", [(0, 3)]) == (
        {"truck": "VEHICLE", "crash": "VEHICLE"},
        ["VEHICLE"],
    )


def test_a_phrase_takes_its_most_telling_domain():
    assert assign("took a beating in it", [(0, 3), (3, 5)])[1] == ["HARM", ""]


def test_hyphenated_entry():
    lexicon = DomainLexicon([("cold-blooded", "", "ANIMAL", "")])
    assert assign("cold-blooded", lexicon=lexicon)[0] == {"cold": "ANIMAL", "blooded": "ANIMAL"}
    assert assign("ice-cold", lexicon=lexicon)[0]["cold"] == "FIRE"


def test_spreadsheet_as_people_save_it(tmp_path):
    text = "My words\n\nWord;POS;Source Domain;Notes\n Crash ;noun;vehicle;x\n;;;\ncrash;N;Harm;\n"
    path = write(tmp_path, f"{text}sauté;;food;\nflood;;;\n", encoding="utf-16")
    assert read_domains(path) == [
        Entry("crash", "NOUN", "VEHICLE", "HARM"),
        Entry("sauté", "", "FOOD", ""),
        Entry("flood", "", "", ""),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lemma,field\nstorm,WAR", 'needs a "domain" column, but has only lemma, field'),
        ("storm,WAR\nflood,WATER", "lemma"),
        ("lemma,domain\n", "no entries"),
        ("lemma,domain\n,WAR", "domain WAR but no lemma"),
        ("lemma,domain\nperfect storm,WAR", '"perfect storm" is not one word'),
        ("lemma,pos,domain\nstorm,thing,WAR", 'word class "THING"'),
        ("lemma,domain\nbar,A\nbar,B\nbar,C", '"bar" has the domains A, B, C'),
    ],
)
def test_malformed_spreadsheet(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"own\.csv: .*{message}"):
        read_domains(write(tmp_path, text))


def test_missing_spreadsheet(tmp_path):
    with pytest.raises(InputError, match=r"none\.csv: No such file"):
        read_domains(tmp_path / "none.csv")


def test_export_reads_back_and_replaces_nothing(tmp_path):
    export(tmp_path / "ours.csv")
    assert read_domains(tmp_path / "ours.csv") == OURS.entries
    with pytest.raises(InputError, match="exists"):
        export(tmp_path / "ours.csv")
    with pytest.raises(InputError, match=r"name a \.csv file"):
        export(tmp_path / "ours.xlsx")


def test_a_saved_pipeline_carries_its_lexicon(tmp_path):
    path = write(tmp_path, "lemma,domain\nsoar,FLIGHT")
    nlp = spacy.blank("en")
    nlp.add_pipe("metaphor_detector", config={"domains": str(path), "replace_domains": True})
    nlp.to_disk(tmp_path / "model")
    path.unlink()
    assert spacy.load(tmp_path / "model")("Prices soared.")[1]._.metaphor_domain == "FLIGHT"
    export(path, str(tmp_path / "model"))
    assert read_domains(path) == [Entry("soar", "", "FLIGHT", "")]
