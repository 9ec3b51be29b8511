"""Phrases, idioms and domains in every output."""

import json
from pathlib import Path

import conllu
import pytest
import spacy
from spacy.tokens import DocBin

from spacy_metaphor.analysis.records.saved import is_saved, read_records
from spacy_metaphor.errors import InputError

pytestmark = pytest.mark.usefixtures("rigged")

TEXT = (
    "Prices soared off the path. We are drowning in debt.\n\n"
    "He spilled all the beans, and slept like a rock. Letters flooded us, and a drain flooded."
)
PHRASES = ["drowning in debt", "like a rock", "flooded us"]


@pytest.fixture(autouse=True)
def text_file(put):
    put("a.txt", TEXT)


def bracketed(out):
    return [line.partition("[")[2].partition("]")[0] for line in out.splitlines() if "[" in line]


def test_the_terminal_shows_phrases_and_idioms(run):
    out = run("annotate", "a.txt").out
    assert bracketed(out) == [PHRASES[0], "spilled all the beans", *PHRASES[1:]]
    _, _, phrase, _, idiom, form, simile, *_, others, totals = out.splitlines()
    assert phrase.split()[:3] == ["0.90", "phrase", "WATER"] and simile.split()[1] == "simile"
    assert (
        idiom.split()[1] == "idiom"
        and "= spill the beans" in form
        and others == "Also flagged: soared, flooded"
    )
    assert totals == "3 phrases and 1 idiom; 6 metaphors in 27 words"
    assert bracketed(run("annotate", "a.txt", "--rows", "Phrases").out) == PHRASES


def test_rows_of_phrases(run, rows):
    run("annotate", "a.txt", "-o", "out.csv", "--rows", "phrases")
    table = rows("out.csv")
    assert [TEXT[int(r["start"]) : int(r["end"])] for r in table] == PHRASES
    names = ("phrase", "kind", "domain", "score", "novelty", "label")
    assert [[row[name] for name in names] for row in table[:2]] == [
        ["drowning in debt", "METAPHOR", "WATER", "0.9", "0.4", "1"],
        ["like a rock", "SIMILE", "SUBSTANCE", "0.8", "0.3", "1"],
    ]


def test_rows_of_idioms(run, rows):
    run("annotate", "a.txt", "-o", "out.csv", "--rows", "idioms")
    (row,) = rows("out.csv")
    assert (row["idiom"], row["form"]) == ("spilled all the beans", "spill the beans")
    assert row["left"].endswith("He") and row["right"].startswith(", and slept")


def test_rows_of_words_name_their_phrase_and_idiom(run, rows):
    run("annotate", "a.txt", "-o", "out.csv", "--all-words", "--summary", "s.csv")
    table = {row["word"]: row for row in rows("out.csv")}
    names = ("lemma", "word_class", "domain", "phrase")
    assert [table["drowning"][name] for name in names] == ["drown", "VERB", "WATER", PHRASES[0]]
    assert {word for word, row in table.items() if row["idiom"]} == {
        "spilled",
        "all",
        "the",
        "beans",
    }
    (summary,) = rows("s.csv")
    names = ("phrases", "similes", "idioms", "domain")
    assert [summary[name] for name in names] == ["3", "1", "1", "WATER"]


def test_the_phrase_threshold(run, rows):
    out = run("annotate", "a.txt", "--phrase-threshold", 0.85, "--summary", "s.csv").out
    assert bracketed(out) == ["drowning in debt", "spilled all the beans"]
    assert [rows("s.csv")[0][name] for name in ("phrase_threshold", "metaphors")] == ["0.85", "6"]


def test_a_phrase_goes_with_its_last_metaphor(run, rows):
    run("annotate", "a.txt", "-o", "out.csv", "--rows", "phrases", "--min-novelty", 0.35)
    assert [row["phrase"] for row in rows("out.csv")] == ["drowning in debt"]


def test_saved_records_hold_what_a_later_question_needs(run):
    run("annotate", "a.txt", "-o", "out.jsonl")
    assert is_saved(Path("out.jsonl"))
    (record,) = read_records(Path("out.jsonl"))
    assert [TEXT[p["start"] : p["end"]] for p in record["phrases"]] == PHRASES
    assert [TEXT[a:b] for a, b in record["idioms"][0]["ranges"]] == ["spilled all the beans"]
    assert record["metaphors"][0].items() >= {("lemma", "soar"), ("domain", "HEIGHT")}
    assert [TEXT[at : at + 2] for at in record["sentences"]] == ["Pr", "We", "He", "Le"]
    assert record["lemmas"]["flood"] == 2 and record["lemmas"]["path"] == 1
    assert sum(record["lemmas"].values()) == record["counts"]["words"]


def test_near_keeps_what_is_near_the_topic(run, rows):
    options = ["--near", "price,letter*,inflation", "--summary", "s.csv"]
    result = run("annotate", "a.txt", "-o", "out.csv", *options)
    assert 'No text has the topic word "inflation"' in result.err
    found = [(row["word"], row["topic_word"]) for row in rows("out.csv")]
    assert found == [("soared", "Prices"), ("flooded", "Letters"), ("flooded", "Letters")]
    names = ("metaphors", "phrases", "idioms", "words", "near")
    assert [rows("s.csv")[0][name] for name in names] == ["3", "1", "0", "27", options[1]]
    result = run("annotate", "a.txt", "-o", "none.csv", "--near", "inflation")
    assert result.failed and "no hits" in result.err and not Path("none.csv").exists()


@pytest.mark.parametrize("about", ["debt", "slept, letters"])
def test_a_saved_record_answers_a_topic_as_a_new_run_does(run, about):
    run("annotate", "a.txt", "-o", "all.jsonl")
    run("annotate", "a.txt", "-o", "some.jsonl", "--near", about)
    run("annotate", "all.jsonl", "-o", "again.jsonl", "--near", about)
    whole, narrow, again = (
        next(read_records(Path(f"{n}.jsonl"))) for n in ("all", "some", "again")
    )
    assert narrow["phrases"] and narrow["counts"] != whole["counts"] and again == narrow


def test_other_json_lines_are_told_apart(run, put):
    assert not is_saved(put("posts.jsonl", json.dumps({"source": "a", "text": "We ate."})))
    old = Path(__file__).with_name("released") / "labels.jsonl"
    with pytest.raises(InputError, match=r"line 1 lacks idioms, .* earlier release"):
        list(read_records(old))
    run("annotate", "a.txt", "-o", "out.jsonl")
    with pytest.raises(InputError, match="line 2 is damaged"):
        list(read_records(put("cut.jsonl", (Path("out.jsonl").read_bytes() * 2)[:-9])))


def test_conllu_and_docbin_carry_them(run):
    run("annotate", "a.txt", "-o", "out.conllu")
    _, second, third, _ = conllu.parse(Path("out.conllu").read_text("utf-8"))
    drowning = second[2]
    assert (drowning["lemma"], drowning["upos"]) == ("drown", "VERB")
    assert drowning["misc"]["Domain"] == drowning["misc"]["PhraseDomain"] == "WATER"
    assert [t["misc"].get("Phrase") for t in second] == [None, None, "1:METAPHOR", "1", "1", None]
    assert [t["misc"]["Idiom"] for t in third if "Idiom" in t["misc"]] == [
        "1:spill the beans",
        *"111",
    ]
    run("annotate", "a.txt", "-o", "out.spacy")
    (doc,) = DocBin().from_disk("out.spacy").get_docs(spacy.blank("en").vocab)
    assert [span.text for span in doc._.metaphor_phrases] == PHRASES
    assert doc._.idioms[0].form == "spill the beans" and doc[1]._.metaphor_domain == "HEIGHT"


@pytest.mark.usefixtures("version_1")
def test_a_model_that_marks_only_words(run, rows):
    out = run("annotate", "a.txt", "--summary", "s.csv").out
    assert bracketed(out)[:2] == ["soared", "drowning"] and "phrase" not in out
    assert [rows("s.csv")[0][name] for name in ("metaphors", "phrases", "idioms")] == ["6", "", ""]
    for option in ("--rows phrases", "--rows idioms", "--phrase-threshold 0.5", "--idioms a.txt"):
        result = run("annotate", "a.txt", "-o", "out.csv", *option.split())
        assert result.failed and "has no output for" in result.err
    assert not Path("out.csv").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--replace-domains", "give --domains too"),
        ("--domains a.txt", "Can't read the domain lexicon a.txt"),
        ("--phrase-threshold 2", "from 0 to 1"),
        ("--rows similes", "one of words, phrases, idioms"),
        ("--rows phrases -o out.jsonl", "is for .csv"),
        ("--rows phrases -o out.csv --all-words", "whose rows are words"),
    ],
)
def test_mistakes_are_named(run, arguments, cause):
    assert cause in run("annotate", "a.txt", *arguments.split()).err
