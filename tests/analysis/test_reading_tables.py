"""Finding the header, the separator and the column of texts."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.analysis import Collection
from spacy_metaphor.errors import InputError

A, B = "We are drowning in debt.", "Prices soared, and wages sank."


def json_lines(*records):
    return "\n".join(map(json.dumps, records))


@pytest.mark.parametrize(
    ("name", "content", "column"),
    [
        ("a.csv", f'id,type,body\n1,text,{A}\n2,text,"{B}"\n', "body"),
        ("a.csv", f'comments,review\n14,{A}\n3,"{B}"\n', "review"),
        ("a.csv", f'tweet,content\n1.2e+18,{A}\nt3_ab9,"{B}"\n', "content"),
        ("a.csv", f'comment,body\n,{A}\n,"{B}"\n', "body"),
        ("a.csv", f'Wave 2, spring\n\nid,text\n1,{A}\n2,"{B}"\n', "text"),
        ("a.csv", f'By:,Zoë\nid,text\n1,{A}\n2,"{B}"\n', "text"),
        ("a.csv", f'id,text\n1,{A}\nid,text\n2,"{B}"\n', "text"),
        ("a.csv", f'field,text\nStart Date,{A}\nResponse ID,"{B}"\n', "text"),
        ("a.csv", f"Name, in full, please;text\nAl;{A}\nBo;{B}\n", "text"),
        ("a.csv", f'"Name;\nage",text\nAl,{A}\nBo,"{B}"\n', "text"),
        ("a.csv", f"id|text\n1|{A}\n2|{B}\n", "text"),
        ("a.csv", f'StartDate,text\nStart Date,How was it?\n2020,{A}\n2021,"{B}"\n', "text"),
        ("a.csv", f'ID,text\n,Open-Ended Response\n1,{A}\n2,"{B}"\n', "text"),
        ("a.csv", f'text,full_text\nWe are…,{A}\nPrices soared…,"{B}"\n', "full_text"),
        ("a.tsv", f'"id"\t"text"\n1\t"{A}"\n2\t"{B}"\n', "text"),
        ("a.json", json.dumps([{"Text": A}, {"Text": B}], indent=1), "Text"),
        ("a.txt", f'id\tText\n1\t{A}\n2\t"{B}"\n', "Text"),
        ("a.json", json.dumps([A, B]), "text"),
        ("a.json", json.dumps({"users": [{"n": 1}], "data": [{"text": A}, {"text": B}]}), "text"),
        ("a.json", json.dumps({"comments": [{"body": A}, {"body": B}]}), "body"),
        ("a.json", json_lines({"text": A}, {"text": B}), "text"),
    ],
)
def test_the_column_of_texts_is_found_and_named(put, name, content, column):
    collection = Collection.read(put(name, content))
    assert not collection.errors
    assert [document.text for document in collection] == [A, B]
    assert list(collection.text_columns) == [column]


def test_a_cut_off_text_gives_way_to_the_whole(put):
    records = {"text": "We are…", "extended_tweet": {"full_text": A}}, {"text": B}
    assert [d.text for d in Collection.read(put("a.jsonl", json_lines(*records)))] == [A, B]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", f"id,kind,story,\n1,post,{A},check\n", "found: id / kind / story"),
        ("a.csv", f"id,type,story\n\n1,text,{A}\n", "found: id / type / story"),
        ("a.csv", f"post,story\nSenior manager,{A}\n", "could be in post or story"),
        ("a.csv", f"text,body\nTRUE,{A}\n", "could be in text or body"),
        ("a.csv", "text\n" + "NA\n" * 9 + "1\n2,5\n", "holds no text"),
        ("a.csv", "id,message\n1,2020-01-05T10:00:00Z\n", "holds no text"),
        ("a.csv", "id,post\n1,https://example.org/some-long-story\n", "holds no text"),
        ("a.csv", "id,post\n1,0b0e7c1a-dead-beef-aaaa-5f0e7c1a9c11\n", "holds no text"),
        ("a.csv", "post,likes\nBxYzAbc,3\nCqWeRty,4\n", "holds no text"),
        ("a.csv", "comments,caption\nNA,Prices soared\n4,We sank\n", "could be in caption"),
        ("a.csv", "response,Q2\nYes,It sank\nNo,Prices soared\n", "could be in Q2"),
        ("a.csv", "id,post\n1,5 Jan 2020\n", "holds no text"),
        ("a.json", json.dumps({"message": "All found", "data": [{"text": A}]}), "rows of data"),
        ("a.csv", "id;text\n1;['Prices', 'soared']\n", "holds no text"),
        ("a.jsonl", json_lines({"text": A}, {"text": B}, {"text": ["Prices"]}), "in row 3"),
    ],
)
def test_what_is_no_text_is_never_scored(put, name, content, cause):
    collection = Collection.read(put(name, content))
    (error,) = collection.errors
    assert cause in error and "--text-column" in error
    assert not len(collection)


def test_a_table_without_rows_is_named(put):
    (warning,) = Collection.read([put("a.csv", "id,text\n"), put("b.csv", f"text\n{A}")]).warnings
    assert warning.startswith("Tables with no rows (1)") and "a.csv" in warning


def test_numbers_are_refused_even_by_name(put):
    path = put("a.csv", f"likes,story\n14,{A}\n")
    (error,) = Collection.read(path, text_column="likes").errors
    assert "could be in story" in error


# A text that is wholly in quotation marks loses them, as a spreadsheet writes it so.
@given(st.lists(st.text('ab ,;"').map("{}a".format), min_size=1, max_size=6), st.booleans())
def test_unquoted_tsv_keeps_every_row(tmp_path_factory, texts, text_first):
    path = tmp_path_factory.mktemp("table") / "a.tsv"
    rows = [(text, "x") if text_first else ("x", text) for text in ["text", *texts]]
    path.write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
    assert [document.text for document in Collection.read(path)] == texts


@pytest.mark.parametrize("names", [("a.txt", "a.md"), ("2020/a.txt", "2021/a.txt")])
def test_a_metadata_row_may_not_fit_two_files(put, names):
    files = [put(name, A) for name in names]
    with pytest.raises(InputError, match=f"fits both .*{names[0]} and .*{names[1]}"):
        Collection.read(files, metadata=put("about.csv", "file,party\na,red\n"))
    table = put("about.csv", "file,party\n{},red\n{},blue\n".format(*names))
    assert [d.columns["party"] for d in Collection.read(files, metadata=table)] == ["red", "blue"]


def test_only_our_own_results_are_passed_over(rigged, run, put, tmp_path):
    put("in/a.csv", f"source,start,end,text\nBBC,1,2,{A}\n", "utf-8-sig")
    put("in/b.csv", f"source,words,text\nBBC,5,{A}\n", "utf-8-sig")
    put("in/c.csv", f"item,left,text\n1,yes,{A}\n", "utf-8-sig")
    put("in/d.jsonl", json_lines({"source": "chat", "model": "a model", "text": A}))
    put("in/e.html", f"<title>Metaphor report</title><p>{A}")
    for name in ("out.csv", "out.jsonl"):
        assert not run("annotate", "in", "-o", f"in/{name}").failed
    assert not run("annotate", "in", "-o", "in/out.html", "--no-senses").failed
    assert not run("annotate", "in", "--summary", "in/summary.csv").failed
    assert not run("sample", "in", "-o", "in/sheet.csv").failed
    collection = Collection.read(tmp_path / "in")
    assert not collection.errors
    assert [document.text for document in collection] == [A] * 5
    assert "own results (6)" in collection.warnings[-1]
