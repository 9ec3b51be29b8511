"""The command on the real weights."""

import json
from copy import copy
from importlib.metadata import version
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.analysis import Collection, Document, annotate, annotator
from spacy_metaphor.analysis.labels import read_labelled
from spacy_metaphor.analysis.records import rounded
from spacy_metaphor.analysis.result_files import SUFFIXES
from spacy_metaphor.analysis.writing.spreadsheet import unescape

SPEECHES = Path(__file__).parents[2] / "examples" / "speeches"


@pytest.mark.parametrize("vocabulary", [0, 50_000])
def test_rows_are_the_pipelines_metaphors(run, rows, nlp, monkeypatch, vocabulary):
    monkeypatch.setattr(annotator, "_VOCABULARY", vocabulary)
    monkeypatch.setattr(annotator, "_BATCH", 1_000)
    assert not run("annotate", SPEECHES, "-o", "out.csv").failed
    found = [(row["source"], int(row["start"]), float(row["score"])) for row in rows("out.csv")]
    assert len(found) > 50
    assert found == [
        (path.as_posix(), token.idx, rounded(token._.metaphor_score))
        for path in sorted(SPEECHES.iterdir())
        for token in nlp(path.read_text("utf-8"))._.metaphors
    ]


@pytest.mark.parametrize(("more", "flooded"), [([], "WATER"), (["--replace-domains"], "")])
def test_a_users_own_domains(run, put, rows, more, flooded):
    put("a.txt", "Prices soared. Complaints flooded the office.")
    put("mine.csv", "Lemma;Domain\nsoar;birds\n")
    run("annotate", "a.txt", "-o", "out.csv", "--summary", "s.csv", "--domains", "mine.csv", *more)
    domains = {row["word"]: row["domain"] for row in rows("out.csv")}
    assert (domains["soared"], domains["flooded"]) == ("BIRDS", flooded)
    name = rows("s.csv")[0]["domain_lexicon"]
    assert "mine.csv" in name and ("bundled" in name) == bool(flooded)


def test_the_demo_shows_a_phrase_a_simile_and_an_idiom(run):
    lines = run("annotate", SPEECHES.with_name("sample.txt")).out.splitlines()
    assert {line.split()[1] for line in lines if "[" in line} == {"phrase", "simile", "idiom"}


def test_a_users_own_idioms(run, put, rows):
    put("mine.txt", "spill the lentils\n")
    options = ["--rows", "idioms", "--idioms", "mine.txt", "--summary", "s.csv"]
    text = "He finally spilled the lentils about the secret plan."
    run("annotate", "--text", text, "-o", "out.csv", *options)
    assert [row["form"] for row in rows("out.csv")] == ["spill the lentils"]
    assert rows("s.csv")[0]["idiom_list"] == "bundled + mine.txt"
    assert rows("s.csv")[0]["onnxruntime"] == version("onnxruntime")


PIECES = ["flooded", "in", "=A1", "'", '"', "-", "\xad", "🙂", "é", "\x00", ",", ".", "a.com"]
PIECES += [" ", " ", "\n", "\n\n", "\t", "\xa0", "\u2028"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_written_with_true_offsets(tmp_path_factory, rows, nlp, text):
    folder = tmp_path_factory.mktemp("outputs")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(annotator, "load_pipeline", lambda name, **options: copy(nlp))
        for suffix in SUFFIXES:
            collection, output = Collection([Document("a", text)]), folder / f"out{suffix}"
            annotate(collection, output, all_words=suffix == ".csv", senses=False)
    table = rows(folder / "out.csv")
    assert all(unescape(r["word"]) == text[int(r["start"]) : int(r["end"])] for r in table)
    record = json.loads((folder / "out.jsonl").read_bytes())
    assert (record["text"], record["counts"]["words"]) == (text, len(table))
    if table:
        (doc,) = read_labelled(folder / "out.csv", nlp)
        assert all(unescape(row["word"]) in doc.text for row in table)


def test_the_gcn_is_named_in_what_it_saves(run):
    pytest.importorskip("en_core_web_sm")
    run("annotate", "--text", "Prices soared.", "--architecture", "gcn", "-o", "gcn.jsonl")
    record = json.loads(Path("gcn.jsonl").read_bytes())
    assert record["model"].endswith("gcn") and record["metaphors"][0]["linked"] == [[0, 6]]
    assert not run("compare", "gcn.jsonl", "--architecture", "gcn").failed
    assert "scored already" in run("compare", "gcn.jsonl", "--architecture", "misnet").err
