import csv
import json
from pathlib import Path

import pytest

from spacy_metaphor import pipelines
from spacy_metaphor.cli.convert import convert
from spacy_metaphor.cli.evaluate import evaluate
from spacy_metaphor.corpora.docbin import write_docs
from spacy_metaphor.corpora.reference import CorpusWord, Sentence, make_doc
from spacy_metaphor.errors import InputError
from spacy_metaphor.evaluation.items import score_word

from .word_list import word_list_pipeline

TABLE = """note,sentence,word_index,label
=a,"Well, well-off prices soared.",3,1
b,They (walked) home,1,0
c,"Well, well-off prices soared.",2,1
d,Birds soared,1,
"""


@pytest.fixture(scope="module")
def models():
    return {
        "good": word_list_pipeline({"soared": (0.9,), "walked": (0.2,)}),
        "bad": word_list_pipeline({"walked": (0.8,)}),
    }


@pytest.fixture
def run(models, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pipelines, "load_pipeline", lambda name, **_: models[name])

    def run(table=TABLE, name="mine.csv", **options):
        Path("mine.csv").write_text(table)
        evaluate("good", [name], output=Path("scores.json"), **options)
        return json.loads(Path("scores.json").read_text())["metaphors"].get(name)

    return run


def sheet(*columns):
    rows = csv.DictReader(Path("items.csv").read_text("utf-8-sig").splitlines())
    return [tuple(row[column] for column in columns) for row in rows]


def test_each_row_comes_back_in_order_with_its_verdict(run):
    report = run(predictions=Path("items.csv"))
    assert [report["all"][key] for key in ("tokens", "p", "r")] == pytest.approx([3, 1, 0.5])
    assert sheet("note", "gold", "predicted", "score") == [
        ("'=a", "1", "1", "0.9000"),
        ("b", "0", "0", "0.2000"),
        ("c", "1", "0", "0.0000"),
        ("d", "", "1", "0.9000"),
    ]
    convert(["mine.csv"])
    assert run(name="corpus/mine.spacy") == report


def test_a_table_without_labels_is_only_scored(run):
    table = "sentence,word_index\nBirds soared,1\n"
    with pytest.raises(InputError, match="--predictions"):
        run(table)
    assert run(table, predictions=Path("items.csv")) is None
    assert sheet("gold", "predicted") == [("", "1")]


def test_predictions_replace_no_file_unasked(run):
    Path("items.csv").write_text("mine")
    with pytest.raises(InputError, match="--overwrite"):
        run(predictions=Path("items.csv"))
    with pytest.raises(InputError, match="is an input"):
        run(predictions=Path("mine.csv"), overwrite=True)


def test_a_corpus_s_items_are_a_table_that_scores_the_same(run, models):
    words = [CorpusWord("more than"), CorpusWord("soared", is_metaphor=True)]
    write_docs(Path("a.spacy"), [make_doc(models["good"].vocab, [Sentence(words)] * 2)])
    report = run(name="a.spacy", predictions=Path("items.csv"))
    assert sheet("sentence", "word_index") == [("more than soared", "2")] * 2
    assert report["intervals"]["f"] is None
    assert run(name="items.csv")["all"] == report["all"]


def test_lemmas_are_computed_where_a_file_has_none(run, models):
    words = [CorpusWord("walks", lemma="walk", is_metaphor=False)]
    write_docs(
        Path("corpus/vua18/train.spacy"), [make_doc(models["good"].vocab, [Sentence(words)])]
    )
    by_lemma = run()["by_lemma"]
    assert (by_lemma["seen"]["tokens"], by_lemma["unseen"]["tokens"]) == (1, 2)


def test_one_word_is_scored_by_its_whitespace_index(models):
    item = score_word(models["good"], "Well, well-off prices soared.", 3)
    assert item.predicted and item.score == pytest.approx(0.9)


def test_intervals_match_the_binomial_and_differences_are_paired(run):
    rows = (f"Item {n} {'soared' if n % 2 else 'walked'},2,1\n" for n in range(100))
    table = "sentence,word_index,label\n" + "".join(rows)
    report = run(table, against="good")
    assert report["intervals"]["r"] == pytest.approx([0.4, 0.6], abs=0.015)
    assert report["against"]["interval"] == [0, 0]
    against = run(table.replace("walked,2,1", "walked,2,0"), against="bad")["against"]
    assert [against["f_difference"], *against["interval"]] == pytest.approx([1, 1, 1])
