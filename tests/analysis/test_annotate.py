import json
from pathlib import Path

import conllu
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin
from spacy.training.converters import conllu_to_docs

from spacy_metaphor.analysis import annotator
from spacy_metaphor.analysis.records import cut
from spacy_metaphor.corpora.parseme import read_mwe_corpus

pytestmark = pytest.mark.usefixtures("rigged")

TEXT = (
    "Complaints flooded us 🙂, so they called the launch off.\n\n"
    "Our rock-solid firm is drowning in debt, and devo-\nured it."
)
WORDS = ["flooded", "rock-solid", "drowning", "in", "devo-\nured"]


@pytest.fixture(autouse=True)
def text_file(put):
    put("a.txt", TEXT)


@pytest.mark.parametrize("source", [["a.txt"], ["--text", TEXT], [], ["-"]])
def test_prints_metaphors_in_context(run, source):
    result = run("annotate", *source, "--rows", "words", stdin=TEXT.encode("utf-16"))
    assert not result.failed
    (line,) = (line for line in result.out.splitlines() if "[flooded]" in line)
    assert line.split()[:5] == ["0.95", "+0.10", "WATER", "Complaints", "[flooded]"]
    assert result.out.endswith("5 metaphors in 19 words\n")


def test_concordance(run, rows):
    assert not run("annotate", "a.txt", "-o", "new/out.csv").failed
    assert Path("new/out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    table = rows("new/out.csv")
    assert [row["word"] for row in table] == WORDS
    assert [TEXT[int(row["start"]) : int(row["end"])] for row in table] == WORDS
    assert [table[i]["lemma"] for i in (0, 1, 4)] == ["flood", "rock-solid", "devour"]
    assert (table[1]["score"], table[1]["novelty"]) == ("0.8", "0.2")
    ids = [row["phrase_id"] for row in table]
    assert ids[2] == ids[3] and len(set(ids)) == 4


def test_all_words_shows_mwes_and_literal_words(run, rows):
    run("annotate", "a.txt", "-o", "out.csv", "--all-words")
    table = rows("out.csv")
    assert len(table) == 19
    assert [(r["word"], r["mwe"], r["label"]) for r in table if r["mwe_category"]] == [
        ("called", "called off", "0"),
        ("off", "called off", "0"),
    ]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--threshold", "0.88"], ["flooded", "devo-\nured"]),
        (["--content-words-only"], [word for word in WORDS if word != "in"]),
        (["--min-novelty", "0.32"], ["drowning", "devo-\nured"]),
    ],
)
@pytest.mark.parametrize("saved", [False, True])
def test_settings(run, rows, options, words, saved):
    if saved:
        annotator.load_pipeline(None).to_disk("model")
    run("annotate", "a.txt", "-o", "out.csv", *options, *(["--model", "model"] * saved))
    assert [row["word"] for row in rows("out.csv")] == words


def test_summary_and_carried_columns(run, put, rows):
    put("b.csv", "text,score,Note\n=SUM(A1) soared,-3,@home\n,,empty\n=SUM(A1) soared,1,x\n")
    put("about.csv", "file,note,party\na,first,red\n")
    options = ["--summary", "s.csv", "--metadata", "about.csv", "--threshold", "0.5"]
    result = run("annotate", "a.txt", "b.csv", "-o", "out.csv", *options)
    assert "b.csv#3 = b.csv#1" in result.err and "no text (1): b.csv#2" in result.err
    first, second, empty, repeat = rows("s.csv")
    names = ("words", "content_words", "metaphors", "content_metaphors", "threshold", "party")
    assert [first[name] for name in names] == ["19", "10", "5", "4", "0.5", "red"]
    assert first["model"] and empty["words"] == "0" and repeat["duplicate_of"] == "b.csv#1"
    assert (second["note"], second["score"]) == ("'@home", "-3")
    row = rows("out.csv")[5]
    assert (row["left"], row["score"], row["input_score"]) == ("'=SUM(A1)", "0.9", "-3")


def test_json_lines(run, put):
    put("b.txt", "One\u2028line.")
    run("annotate", "a.txt", "b.txt", "-o", "out.jsonl")
    first, second = map(json.loads, Path("out.jsonl").read_text("utf-8").splitlines())
    assert [first["text"][m["start"] : m["end"]] for m in first["metaphors"]] == WORDS
    assert [TEXT[a:b] for a, b in first["mwes"][0]["ranges"]] == ["called", "off"]
    assert (second["text"], second["metaphors"]) == ("One\u2028line.", [])


def test_conllu_plus(run):
    run("annotate", "a.txt", "-o", "out.conllup")
    first, second = conllu.parse(Path("out.conllup").read_text("utf-8"))
    assert first.metadata["newdoc id"] == "a.txt"
    assert [(t["form"], t["parseme:mwe"]) for t in first if t["parseme:mwe"] != "*"] == [
        ("called", "1:VPC.full"),
        ("off", "1"),
    ]
    assert [t["form"] for t in first if t["misc"].get("Metaphor") == "Yes"] == ["flooded"]
    for token in [*first, *second]:
        start, end = map(int, token["misc"]["TokenRange"].split(":"))
        assert TEXT[start:end] == token["form"]


def test_docbin(run):
    nlp = annotator.load_pipeline(None)
    run("annotate", "a.txt", "-o", "out.spacy")
    (doc,) = DocBin().from_disk("out.spacy").get_docs(spacy.blank("en").vocab)
    assert (doc.text, doc.user_data["source"]) == (TEXT, "a.txt")
    assert [t.i for t in doc._.metaphors] == [t.i for t in nlp(TEXT)._.metaphors]
    assert [mwe.text for mwe in doc._.mwes] == ["called off"]


def test_docbin_with_nothing_found_still_gives_json(run):
    run("annotate", "--text", "We ate.", "-o", "out.spacy")
    (doc,) = DocBin().from_disk("out.spacy").get_docs(spacy.blank("en").vocab)
    names = ["is_metaphor", "metaphor_score", "metaphor_novelty", "mwe_link"]
    assert set(doc.to_json(underscore=names)["underscore_token"]) == set(names)


def test_spacy_convert_reads_conllu(run, put):
    for name in ("texts/a b.txt", "texts/a/b.txt"):
        put(name, TEXT.replace("firm", "cafe\u0301"))
    run("annotate", "texts", "-o", "out.conllu")
    written = Path("out.conllu").read_text("utf-8")
    assert [len(doc) for doc in conllu_to_docs(written, n_sents=1, no_print=True)] == [12, 15] * 2
    sentences = conllu.parse(written)
    ids = {sentence.metadata["sent_id"] for sentence in sentences}
    assert len(ids) == 4 and not set("/ ") & set("".join(ids)) and "café" in written
    assert [t["misc"]["MWE"] for t in sentences[0] if "MWE" in t["misc"]] == ["1:VPC.full", "1"]


def test_cupt_is_a_parseme_corpus(run):
    run("annotate", "a.txt", "-o", "out.cupt")
    first, _ = read_mwe_corpus(Path("out.cupt"), spacy.blank("en").vocab)
    assert [span.text for span in first.spans["mwe"]] == ["called", "off"]
    assert "# source_sent_id = . . a.txt-1\n" in Path("out.cupt").read_text("utf-8")


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl", "out.conllu"])
def test_a_text_past_the_length_limit_gives_the_same_output(run, put, monkeypatch, name):
    put("a.txt", "\n\n".join([TEXT] * 20))
    run("annotate", "a.txt", "-o", f"whole/{name}", "--summary", "whole/s.csv")
    load = annotator.load_pipeline

    def load_limited(name, **options):
        nlp = load(name, **options)
        nlp.max_length = 300
        return nlp

    monkeypatch.setattr(annotator, "load_pipeline", load_limited)
    monkeypatch.setattr(annotator, "_VOCABULARY", 0)
    run("annotate", "a.txt", "-o", f"parts/{name}", "--summary", "parts/s.csv")
    for file in (name, "s.csv"):
        assert Path("parts", file).read_bytes() == Path("whole", file).read_bytes()


@given(st.text("ab .\n"), st.integers(1, 20))
def test_cuts_cover_the_text(text, size):
    parts = [text[start:end] for start, end in cut(text, size)]
    assert "".join(parts) == text and max(map(len, parts)) <= size


def test_the_rest_are_done_when_a_file_is_unreadable(run, put, rows):
    put("bad.docx", "plain")
    result = run("annotate", "bad.docx", "missing.txt", "a.txt", "-o", "out.csv")
    assert result.failed
    assert "bad.docx: it is not" in result.err and "missing.txt: No such file" in result.err
    assert len(rows("out.csv")) == len(WORDS)


def test_earlier_results_in_the_folder_are_not_read_as_texts(run, rows):
    run("annotate", ".", "-o", "out.jsonl")
    for _ in range(2):
        assert not run("annotate", ".", "-o", "out.csv", "--summary", "s.csv", "--overwrite").failed
    assert [row["source"] for row in rows("s.csv")] == ["a.txt"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.txt -o out.pdf", "must end in one of"),
        (". -o b.csv", "b.csv is one of the inputs"),
        ("a.txt --metadata about.csv --summary about.csv", "about.csv is one of the inputs"),
        ("a.txt -o out.csv --summary out.csv", "different names"),
        ("a.txt -o a.txt/out.csv", "Cannot write in the folder"),
        ("a.txt -o out.html --group-by party", "--metadata"),
        ("b.csv -o out.html --group-by party", "The columns are: id"),
        ("a.txt -o out.html --all-words", "is for .csv"),
        ("a.txt --metadata b.csv", "two different rows for 1"),
        ("a.txt --threshold 50", "from 0 to 1"),
        ("a.txt --min-novelty 2", "from -1 to 1"),
        ("a.txt --model nowhere", "neither a saved pipeline"),
        ("a.txt --model blank:en", "has no metaphor_detector"),
        ("a.txt --encoding klingon", "cp1252"),
        ("a.txt --encoding ascii", "not ascii throughout"),
        ("a.txt -o out.html --ray auto", "writes shards"),
        ("missing.txt -o out.csv", "No documents were read"),
    ],
)
def test_mistakes_are_named_and_write_nothing(run, put, tmp_path, arguments, cause):
    put("b.csv", "id,text\n1,One\n1,Two\n")
    put("about.csv", "file,party\na.txt,red\n")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = run("annotate", *arguments.split())
    assert result.failed and cause in result.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_conllu_keeps_a_pipelines_parse(run):
    pytest.importorskip("en_core_web_sm")
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    nlp.add_pipe("metaphor_detector")
    nlp.to_disk("model")
    run("annotate", "--text", "Prices  soared. We left.", "-o", "out.conllu", "--model", "model")
    first, _ = conllu.parse(Path("out.conllu").read_text("utf-8"))
    assert [(t["lemma"], t["upos"], t["head"], t["deprel"]) for t in first[:2]] == [
        ("price", "NOUN", 2, "nsubj"),
        ("soar", "VERB", 0, "root"),
    ]
