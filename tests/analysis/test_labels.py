from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_metaphor.analysis.labels import read_labelled
from spacy_metaphor.components import gold
from spacy_metaphor.errors import InputError

pytestmark = pytest.mark.usefixtures("rigged")

BLANK = spacy.blank("en")
FIRST = "Complaints flooded the café on 3-4 May. =Our rock-solid plan is drowning in debt."
SECOND = "Prices soared."


def labels(doc):
    return [(span.text, span.label_ == gold.METAPHOR) for span in doc.spans[gold.METAPHOR_KEY]]


def metaphors(doc):
    return [word for word, label in labels(doc) if label]


@pytest.fixture
def export(run, put):
    put("texts/a.txt", FIRST)
    put("texts/b.txt", SECOND)
    return lambda *options: run("annotate", "texts", "-o", *options)


def test_a_corrected_concordance_labels_only_its_rows(export, rows, save_rows):
    export("out.csv")
    table = rows("out.csv")
    table[0]["label"], table[2]["label"] = "No", ""
    save_rows("out.csv", table[::-1])
    second, first = read_labelled("out.csv", BLANK)
    assert (first.text, second.text) == (FIRST, SECOND)
    assert labels(first) == [("flooded", False), ("rock", True), ("solid", True), ("in", True)]
    assert first.user_data["id"] == "texts/a.txt"


def test_every_word_survives_being_saved_by_excel(export, rows, save_rows):
    export("out.csv", "--all-words")
    table = rows("out.csv")
    for row in table:
        row["word"] = row["word"].replace("3-4", "03-Apr")
        row["label"] = "TRUE" if row["label"] == "1" or row["word"] == "plan" else "FALSE"
    save_rows("out.csv", table, "cp1252", ";")
    first, second = read_labelled("out.csv", BLANK)
    assert first.text == FIRST
    assert metaphors(first) == ["flooded", "rock", "solid", "plan", "drowning", "in"]
    assert labels(second) == [("Prices", False), ("soared", True)]


def test_offsets_with_thousands_marks_and_accents_saved_apart(run, put, rows, save_rows):
    put("a.txt", "x" * 1000 + " The café flooded us.")
    run("annotate", "a.txt", "-o", "out.csv")
    (row,) = rows("out.csv")
    row = {name: f"{int(cell):,}" if cell.isdigit() else cell for name, cell in row.items()}
    save_rows("out.csv", [row | {"left": "The cafe\u0301"}])
    (doc,) = read_labelled("out.csv", BLANK)
    assert (doc.text, metaphors(doc)) == ("The café flooded us.", ["flooded"])


def test_text_that_no_row_shows_becomes_a_paragraph_break(run, put):
    put("a.txt", "Prices soared. " + "Nothing else happened. " * 30 + "Letters flooded us.")
    run("annotate", "a.txt", "-o", "out.csv")
    (doc,) = read_labelled("out.csv", BLANK)
    assert metaphors(doc) == ["soared", "flooded"]
    assert doc.text.count("\n\n") == 1


@pytest.mark.parametrize("name", ["out.conllu", "out.conllup", "out.cupt", "out.spacy"])
def test_other_exports_read_back(export, name):
    export(name)
    first, second = read_labelled(name, BLANK)
    assert first.text.strip() == FIRST
    assert metaphors(first) == ["flooded", "rock", "solid", "drowning", "in"]
    assert labels(second) == [("Prices", False), ("soared", True)]


@pytest.mark.parametrize("name", ["labels.csv", "labels.conllu", "labels.spacy"])
def test_files_that_release_0_1_wrote_read_back(name):
    (doc,) = read_labelled(Path(__file__).with_name("released") / name, BLANK)
    assert doc.text.startswith("Complaints flooded the café, so")
    assert metaphors(doc) == ["flooded", "called", "soared"]


@pytest.mark.parametrize(
    "content",
    [
        "Prices\t0\nsoared\t1\n.\t_\n\nBirds\t0\nsoared\t0\n",
        "word label\r\nPrices O\r\nsoared B-METAPHOR\r\n. _\r\n\r\n\r\nBirds O\r\nsoared O",
        "# a note\n1\tPrices\tNOUN\tno\n2\tsoared\tVERB\tyes\n3\t.\tPUNCT\t\n\t\t\t\n"
        "1\tBirds\tNOUN\tno\n2\tsoared\tVERB\tno\n",
    ],
)
@pytest.mark.parametrize("name", ["labels.conll", "labels.tsv"])
def test_columns(put, content, name):
    assert list(map(labels, read_labelled(put(name, content), BLANK))) == [
        [("Prices", False), ("soared", True)],
        [("Birds", False), ("soared", False)],
    ]


def test_columns_keep_marked_documents_whole(put):
    path = put("a.conll", "# newdoc\nA 0\n\nB 1\n\n-DOCSTART- O\n\nC 0\n")
    assert [doc.text for doc in read_labelled(path, BLANK)] == ["A B ", "C "]


def test_gold_spans_in_a_docbin(tmp_path):
    doc = BLANK(SECOND)
    gold.set_metaphors(doc, {1: True})
    DocBin(docs=[doc, BLANK("Unlabelled.")]).to_disk(tmp_path / "a.spacy")
    assert list(map(labels, read_labelled(tmp_path / "a.spacy", BLANK))) == [[("soared", True)]]


HEADER = "source,start,end,left,word,right,label,context_start,context_end\n"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.conll", "Prices 0\nsoared maybe\n", 'line 2 has the label "maybe"'),
        ("a.conll", "Prices\n", "line 1 needs a word"),
        ("a.conll", "Prices _\n", "no word in it has a label"),
        ("a.csv", "word,label\nsoared,1\n", "lacks the columns source, start"),
        ("a.csv", "word,verdict\nsoared,1\n", "no column named label"),
        ("a.csv", HEADER + "a,x,6,,soared,,1,0,6\n", "data row 1 has damaged offsets"),
        ("a.spacy", "not a DocBin", "not a readable .spacy"),
    ],
)
def test_mistakes_are_named(put, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_labelled(put(name, content), BLANK)
