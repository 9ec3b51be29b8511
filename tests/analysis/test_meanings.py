"""Mappings, targets and topics, and the lines behind every count."""

import errno
import json
from collections import Counter
from pathlib import Path

import conllu
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_metaphor.analysis import Collection, Settings, annotate, annotator, compare
from spacy_metaphor.analysis.counting import ITEMS
from spacy_metaphor.analysis.records.from_docs import to_dict
from spacy_metaphor.errors import InputError

pytestmark = pytest.mark.usefixtures("rigged")

SENTENCES = [
    "The economy is drowning in debt.",
    "Prices soared off the path.",
    "Letters flooded us.",
    "He stood like a rock, despite the economy.",
    "She spilled the beans.",
    "Nothing happened.",
]
TEXT = " ".join(SENTENCES)
EACH_IN_ONE_FOLDER = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def saved(run, put):
    put("a.txt", f"{TEXT} Our economy is drowning in debt.")
    run("annotate", "a.txt", "-o", "saved.jsonl")
    return "saved.jsonl"


def counts(table):
    return {row[table.columns[0]]: row["count"] for row in table}


def test_what_is_spoken_of_and_how(saved):
    assert counts(compare(saved, count="mapping")) == {
        "ECONOMY is WATER": 2,
        "COMMUNICATION is WATER": 1,
        "PERSON is SUBSTANCE": 1,
    }
    assert counts(compare(saved, count="target")) == {"economy": 2, "letter": 1, "he": 1}
    assert counts(compare(saved, count="target-domain", only="person")) == {"PERSON": 1}
    assert counts(compare(saved, settings=Settings(min_vividness=2.5))) == {"SUBSTANCE": 1}
    assert counts(compare(saved, settings=Settings(min_confidence=0.9))) == {
        "WATER": 2,
        "SUBSTANCE": 1,
    }


def test_a_domain_that_is_more_likely_wrong_is_not_counted(run, saved, rows):
    record = json.loads(Path(saved).read_bytes())
    record["phrases"][0]["domain_confidence"] = 0.4
    Path(saved).write_text(json.dumps(record))
    table = compare(saved)
    assert counts(table)["WATER"] == 2 and "under 0.5: 1 phrase." in table.notes[-1]
    assert counts(compare(saved, settings=Settings(min_confidence=0)))["WATER"] == 3
    for options, lines in (("--only WATER", 2), ("--rows phrases", 4), ("--min-confidence 0.9", 2)):
        run("annotate", saved, "-o", "out.csv", "--overwrite", *options.split())
        assert len(rows("out.csv")) == lines


def test_mappings_are_drawn_as_targets_by_sources(saved):
    (plot,) = compare(saved, count="mapping").figure().axes
    assert [label.get_text() for label in plot.get_xticklabels()] == ["WATER", "SUBSTANCE"]
    assert plot.get_yticklabels()[0].get_text() == "ECONOMY"
    assert {text.get_position(): text.get_text() for text in plot.texts} == {
        (0.5, 0.5): "2",
        (0.5, 1.5): "1",
        (1.5, 2.5): "1",
    }


def test_targets_are_drawn_by_sources_too(saved):
    (plot,) = compare(saved, count="target").figure().axes
    assert [label.get_text() for label in plot.get_yticklabels()] == ["economy", "letter", "he"]


def test_a_figure_that_cannot_be_written_is_named(run, saved, monkeypatch):
    def fill_the_disk(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    result = run("compare", saved, "-o", "table.csv", "--figure", "chart.pdf")
    assert "Cannot finish chart.pdf: No space" in result.err and Path("table.csv").exists()


def test_about_goes_by_the_target_and_near_by_distance(saved):
    assert counts(compare(saved, settings=Settings(about="economy"))) == {"WATER": 2}
    assert counts(compare(saved, settings=Settings(near="economy"))) == {"WATER": 2, "SUBSTANCE": 1}
    with pytest.raises(InputError, match="no metaphor is said of it"):
        compare(saved, settings=Settings(about="prices"))


def test_every_format_has_meanings(run, saved, rows):
    out = run("annotate", saved).out
    assert "said of: economy (" in out and "ECONOMY (" in out and "; vividness 2.1" in out
    assert "= spill the beans (informal): " in out
    for options in ("--rows phrases -o p.csv", "--rows idioms -o i.csv", "-o w.csv", "-o c.conllu"):
        assert not run("annotate", saved, *options.split()).failed
    phrase, (idiom,) = rows("p.csv")[0], rows("i.csv")
    assert (phrase["target"], phrase["target_domain"]) == ("economy", "ECONOMY")
    # The scripted words say 2, and a phrase of three gains a little.
    assert float(phrase["vividness"]) == 2.1098 and float(phrase["domain_confidence"]) > 0.9
    assert idiom["meaning"] and idiom["register"] and rows("w.csv")[0]["phrase_target"] == "economy"
    words = {
        t["form"]: t["misc"] for s in conllu.parse(Path("c.conllu").read_text("utf-8")) for t in s
    }
    assert words["drowning"].items() >= {("Target", "economy"), ("Vividness", "2.1098")}
    assert words["spilled"]["IdiomMeaning"]
    run("annotate", saved, "--summary", "s.csv")
    assert rows("s.csv")[0]["mapping"] == "ECONOMY is WATER"


def test_to_dict_is_the_saved_record(saved):
    record = json.loads(Path(saved).read_text("utf-8"))
    for name in ("source", "columns", "duplicate_of", "model", "settings"):
        del record[name]
    assert to_dict(annotator.load_pipeline(None)(record["text"])) == record


def test_a_sample_is_seeded_and_lines_can_be_sorted(run, put, rows):
    put("a.txt", " ".join(SENTENCES * 20))
    run("annotate", "a.txt", "-o", "saved.jsonl")

    def listed(inputs, *options):
        run("annotate", inputs, "--rows", "phrases", "-o", "out.csv", "--overwrite", *options)
        return rows("out.csv")

    sample = listed("saved.jsonl", "--sample", 7)
    assert len(sample) == 7 and sample[0]["sample"] == "random 7 of 60, seed 0"
    assert sample == listed("a.txt", "--sample", 7)
    other = listed("saved.jsonl", "--sample", 7, "--seed", 1)
    assert [row["start"] for row in other] != [row["start"] for row in sample]
    assert [row["phrase"] for row in listed("saved.jsonl", "--sort", "doubt")[::20]] == [
        "flooded us",
        "like a rock",
        "drowning in debt",
    ]
    assert listed("saved.jsonl", "--sort", "vividness")[0]["phrase"] == "like a rock"
    assert run("annotate", "saved.jsonl", "--sample", 2).out.endswith("2 of 60 lines\n")


def test_saved_findings_are_never_scored_again(run, saved, monkeypatch, rows):
    outputs = ("-o a.csv", "--all-words -o b.csv", "-o c.conllu", "-o d.spacy", "-o e.html")
    commands = [*(f"annotate {each}" for each in outputs), "sample -o f.csv"]
    run("annotate", "a.txt", "-o", "scored.csv")
    monkeypatch.delattr(annotator, "load_pipeline")
    for command in commands:
        assert not run(*command.split(), saved).failed
    annotate(Collection.read(saved), "python.csv")
    assert rows("a.csv") == rows("python.csv") == rows("scored.csv")
    flagged = [row["word"] for row in rows("b.csv") if row["label"] == "1"]
    assert flagged == [row["word"] for row in rows("a.csv")]


def test_no_carried_column_multiplies_a_sheet(run, put, rows):
    put("a.jsonl", json.dumps({"text": TEXT, "id": "7", "raw": "x" * 100_000}))
    result = run("annotate", "a.jsonl", "-o", "out.csv", "--summary", "s.csv")
    assert 'cells of "raw" are cut short' in result.err and Path("out.csv").stat().st_size < 5_000
    assert rows("out.csv")[0]["id"] == "7" and len(rows("s.csv")[0]["raw"]) == 100_000


def test_saved_findings_have_the_columns_and_notes_of_texts(run, put):
    put("texts/rows.csv", f'text,party\n"{TEXT}",Labour\n"{TEXT}",Tory\n')
    put("texts/a.txt", SENTENCES[0])
    put("texts/b.txt", SENTENCES[2])
    put("old.csv", "file,party,year\nrows.csv,Green,1990\na.txt,Whig,1990\n")
    put("new.csv", "file,party,year\nrows.csv,Red,2001\na.txt,Blue,2002\n")
    run("annotate", "texts", "-o", "bare.jsonl")
    run("annotate", "texts", "-o", "old.jsonl", "--metadata", "old.csv")

    def result(inputs, *metadata):
        found = run("compare", inputs, "--by", "party", "--by", "year", *metadata)
        return found.out, [
            line for line in found.err.splitlines() if "Dupl" in line or "row (" in line
        ]

    expected = result("texts", "--metadata", "new.csv")
    assert "Labour, 2001" in expected[0] and "Blue, 2002" in expected[0] and len(expected[1]) == 2
    for name in ("bare.jsonl", "old.jsonl"):
        assert result(name, "--metadata", "new.csv") == expected
    assert result("old.jsonl") == result("texts", "--metadata", "old.csv")


@st.composite
def questions(draw):
    count = draw(st.sampled_from(list(ITEMS)))
    limits = {
        "threshold": st.sampled_from([0.78, 0.88]),
        "content_words_only": st.just(True),
        "min_novelty": st.sampled_from([0.05, 0.35]),
        "min_vividness": st.sampled_from([1.8, 2.5]),
        "min_confidence": st.sampled_from([0, 0.9]),
        "domains": st.just("mine.csv"),
        "corrections": st.just("sheet.csv"),
        draw(st.sampled_from(["about", "near"])): st.sampled_from(["econom*", "letter,he"]),
    }
    chosen = draw(st.sets(st.sampled_from(sorted(limits)), max_size=3))
    return {
        "count": count,
        "unit": draw(st.sampled_from(ITEMS[count][0])),
        "where": draw(st.sampled_from([[], ["side=a"]])),
        "settings": Settings(**{name: draw(limits[name]) for name in sorted(chosen)}),
    }


@pytest.fixture
def corpus(run, put, rows, save_rows):
    texts = (" ".join(SENTENCES[n:] + SENTENCES[: n // 2]) for n in range(6))
    save_rows("posts.csv", [{"text": text, "side": "ab"[n % 2]} for n, text in enumerate(texts)])
    put("mine.csv", "lemma,domain\nflood,WEATHER\nsoar,BIRD\n")
    run("annotate", "posts.csv", "-o", "saved.jsonl")
    run("annotate", "posts.csv", "--rows", "phrases", "-o", "sheet.csv")
    sheet = rows("sheet.csv")
    sheet[0]["label"], sheet[1]["domain"], sheet[2]["target"] = "0", "WAR", "economy"
    save_rows("sheet.csv", [*sheet[:4], {"phrase": "soared", "domain": "BIRD", "target": "Prices"}])


def answer(inputs, question):
    try:
        return compare(inputs, "side", **question)
    except InputError as error:
        assert "no hits" in str(error)
        return None


@EACH_IN_ONE_FOLDER
@given(questions())
def test_texts_and_saved_findings_give_one_table(corpus, question):
    scored, saved = answer("posts.csv", question), answer("saved.jsonl", question)
    assert scored == saved
    assert scored is None or (scored.provenance, scored.notes) == (saved.provenance, saved.notes)


@EACH_IN_ONE_FOLDER
@given(questions(), st.integers(0, 9))
def test_the_lines_listed_are_those_counted(corpus, rows, question, pick):
    if not (table := answer("saved.jsonl", question)):
        return
    column, options = question["count"].replace("-", "_"), dict(question)
    only = table[pick % len(table)].get(column, "") if pick % 3 else ""
    annotate(
        "saved.jsonl", "out.csv", rows=options.pop("unit"), only=only, overwrite=True, **options
    )
    counted = Counter[tuple[str, str]]()
    for row in table:
        if only in ("", row.get(column)):
            counted[row["side"], "1"] += row["checked"]
            counted[row["side"], "0"] += row["count"] - row["checked"]
    assert Counter((row["side"], row["checked"]) for row in rows("out.csv")) == +counted
